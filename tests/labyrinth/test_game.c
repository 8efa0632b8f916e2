/* The rules of the labyrinth, played without a window. */
#include "boards.h"
#include "game.h"
#include "support/random.h"

/* Holds a tilt until something happens or the time is up. */
static game_event hold(game *g, tilt target_tilt, float seconds)
{
    game_event event = NO_EVENT;
    for (long ticks = lroundf(seconds / TICK); ticks > 0 && event == NO_EVENT; ticks--)
        event = game_tick(g, target_tilt);
    return event;
}

static void tilts_to_five_degrees_at_sixty_a_second(void **state)
{
    (void)state;
    board b = board_from("3");
    game g = game_create(&b);
    hold(&g, (tilt){0, 0}, 1);
    assert_near(g.time, 0, 0);
    hold(&g, (tilt){1, -2}, 0.05f);
    assert_near(g.tilt.x / DEGREES, 3, 1e-4);
    hold(&g, (tilt){1, -2}, 0.95f);
    assert_near(g.tilt.x / DEGREES, 5, 1e-4);
    assert_near(g.tilt.z / DEGREES, -5, 1e-4);
    assert_near(g.time, 1, 1e-4);
    assert_vec3_near(vrc_ball_position(g.ball), 0.0125, 0.025, -0.0125, 1e-4);
    game_destroy(&g);
    board_free(&b);
}

static void a_fall_returns_the_ball_to_the_start(void **state)
{
    (void)state;
    board b = board_from("3104");
    game g = game_create(&b);
    for (int falls = 1; falls <= 2; falls++) {
        assert_int_equal(hold(&g, (tilt){0.3f, 0}, 5), BALL_FELL);
        assert_near(vrc_ball_position(g.ball).x, 0.0375, 0.0126);
        assert_int_equal(hold(&g, (tilt){0, 0}, 1), NO_EVENT);
        assert_vec3_near(vrc_ball_position(g.ball), -0.1125, 0.025, 0, 1e-4);
        assert_int_equal(g.falls, falls);
    }
    game_restart(&g);
    assert_true(g.falls == 0 && g.time == 0);
    game_destroy(&g);
    board_free(&b);
}

static void the_ball_can_ride_a_rim(void **state)
{
    (void)state;
    board b = board_from("1111111\n1110111\n1111111");
    game g = game_create(&b);
    assert_ok(vrc_ball_teleport(g.ball, (vrc_vec3){-0.1f, BALL_RADIUS, 0.032f}));
    assert_ok(vrc_ball_set_motion(g.ball, (vrc_vec3){0.3f, 0, 0}, (vrc_vec3){0, 0, -0.3f / BALL_RADIUS}));
    float lowest = BALL_RADIUS;
    for (int tick = 0; tick < 80; tick++) {
        assert_int_equal(game_tick(&g, (tilt){0, 0}), NO_EVENT);
        lowest = fminf(lowest, vrc_ball_position(g.ball).y);
    }
    assert_between(BALL_RADIUS - lowest, 0.0003, 0.005);
    assert_near(vrc_ball_position(g.ball).y, BALL_RADIUS, 1e-4);
    assert_between(vrc_ball_velocity(g.ball).z, -0.3, -0.03); /* The rim has swung it round. */
    game_destroy(&g);
    board_free(&b);
}

static void the_goal_stops_the_ball_and_the_clock(void **state)
{
    (void)state;
    board b = board_from("3\n1\n4\n0");
    game g = game_create(&b);
    assert_int_equal(hold(&g, (tilt){0, 1}, 5), GOAL_REACHED);
    const double time = g.time;
    assert_near(time, sqrt(2 * 0.1125 / 0.583) + 0.04, 0.02);
    assert_int_equal(hold(&g, (tilt){0, 1}, 2), NO_EVENT);
    assert_vec3_near(vrc_ball_position(g.ball), 0, 0.025, 0.0375, 1e-4);
    assert_near(g.time, time, 0);
    game_destroy(&g);
    board_free(&b);
}

static void no_speed_takes_the_ball_over_a_wall(void **state)
{
    (void)state;
    board b = board_from("1111121\n1311121\n1111211\n2222114");
    game g = game_create(&b);
    rng random = {1};
    for (int kick = 0; kick < 60; kick++) {
        const vrc_vec3 velocity = random_point(&random, 20);
        assert_ok(vrc_ball_set_motion(g.ball, velocity, random_point(&random, 800)));
        assert_int_equal(hold(&g, (tilt){1, 1}, 0.2f), NO_EVENT);
        const cell c = cell_under(&b, vrc_ball_position(g.ball));
        assert_true(board_at(&b, c) != WALL && c.column < 5 && c.row < 3);
    }
    game_destroy(&g);
    board_free(&b);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tilts_to_five_degrees_at_sixty_a_second),
        cmocka_unit_test(a_fall_returns_the_ball_to_the_start),
        cmocka_unit_test(the_ball_can_ride_a_rim),
        cmocka_unit_test(the_goal_stops_the_ball_and_the_clock),
        cmocka_unit_test(no_speed_takes_the_ball_over_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
