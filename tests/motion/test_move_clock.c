/* The time that a platform's move stands for, at any ratio of rates. */
#include "motion/move_clock.h"
#include "support/property.h"

static void it_finds_the_tick_under_any_frames(void **state)
{
    (void)state;
    const double ticks[] = {10, 30, 50, 60, 250}, frames[] = {24, 59, 90, 144};
    rng r = {1};
    for (size_t i = 0; i < COUNT_OF(ticks) * COUNT_OF(frames) * 2; i++) {
        const double tick = 1 / ticks[i / 2 % COUNT_OF(ticks)], frame = 1 / frames[i / 2 / COUNT_OF(ticks)];
        vrc_move_clock clock = {0};
        for (double time = 0; time < 12;) {
            const double dt = frame * (i % 2 ? random_between(&r, 0.5f, 1.5f) : 1);
            const uint32_t moves = (uint32_t)(floor((time + dt) / tick) - floor(time / tick));
            const double found = vrc_move_clock_advance(&clock, moves, dt);
            time += dt;
            if (time > 2) assert_near(found, tick, 0.04 * tick);
        }
        assert_near(vrc_move_clock_advance(&clock, 0, 2 * tick), 0, 0);
    }
}

static void a_platform_that_moves_with_the_steps_has_their_times(void **state)
{
    (void)state;
    rng r = {2};
    vrc_move_clock clock = {0};
    for (int step = 0; step < 400; step++) {
        const double dt = random_between(&r, 0.01f, 0.05f);
        const uint32_t moves = (uint32_t)(step / 40 % 2 * (1 + step / 80));
        assert_near(vrc_move_clock_advance(&clock, moves, dt), moves ? dt / moves : 0, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_finds_the_tick_under_any_frames),
        cmocka_unit_test(a_platform_that_moves_with_the_steps_has_their_times),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
