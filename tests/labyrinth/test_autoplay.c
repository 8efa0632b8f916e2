/* Autoplay on awkward and on generated boards. It must never fall. */
#include "autoplay.h"
#include "boards.h"
#include "support/random.h"

#include <stdlib.h>

/* False when there is no route. */
static bool solves(const char *text)
{
    board b = board_from(text);
    autoplayer p = {.route = route_find(&b)};
    if (p.route.count > 0) {
        game g = game_create(&b);
        while (!g.is_won && g.falls == 0 && g.time < 2.0 * b.columns * b.rows)
            game_tick(&g, autoplay_steer(&p, &g));
        if (!g.is_won) fail_msg("%d falls after %.1f s on\n%s", g.falls, g.time, text);
        game_destroy(&g);
    }
    free(p.route.turns);
    board_free(&b);
    return p.route.count > 0;
}

static void solves_awkward_boards(void **state)
{
    (void)state;
    assert_true(solves("34"));
    assert_true(solves("4\n1\n1"));
    assert_true(solves("41113104"));
    assert_true(solves("31000\n01100\n00110\n00011\n00004"));
    assert_true(solves("3111111111111111111111110\n0000000000000000000000010\n4111111111111111111111110"));
    assert_true(solves("300000\n010001\n001010\n000104"));
}

static void knows_when_there_is_no_route(void **state)
{
    (void)state;
    const char *const texts[] = {"311", "324", "304", "32\n24", "32\n04"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) assert_false(solves(texts[i]));
}

static void crosses_many_chunks(void **state)
{
    (void)state;
    enum { LENGTH = 150 };
    char text[3 * (LENGTH + 1)];
    memset(text, '0', sizeof text);
    memset(text + LENGTH + 1, '1', LENGTH - 1);
    text[LENGTH] = text[2 * LENGTH + 1] = '\n';
    text[3 * LENGTH] = '4';
    text[3 * LENGTH + 2] = '\0';
    assert_true(solves(text));
}

static void solves_generated_boards(void **state)
{
    (void)state;
    enum { SIDE = 9 };
    const char *const mixes[] = {"00111", "02111", "22111", "01"};
    rng random = {20};
    for (int solved = 0; solved < 60;) {
        const char *mix = mixes[solved % 4];
        char text[SIDE * (SIDE + 1)];
        for (size_t i = 0; i < sizeof text; i++) text[i] = mix[random_below(&random, (uint32_t)strlen(mix))];
        for (int row = 1; row < SIDE; row++) text[row * (SIDE + 1) - 1] = '\n';
        text[sizeof text - 1] = '\0';
        text[solved % 3 ? 0 : sizeof text - 2] = '3';
        text[solved % 3 ? sizeof text - 2 : 0] = '4';
        solved += solves(text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solves_awkward_boards),
        cmocka_unit_test(knows_when_there_is_no_route),
        cmocka_unit_test(crosses_many_chunks),
        cmocka_unit_test(solves_generated_boards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
