/* The velocity that a walker gets from its ground, and loses to walls. */
#include "walker/machines.h"

/* A platform that moves along x at 3 m/s, in fixed ticks. With a tick of zero it moves at every step. */
typedef struct conveyor {
    test_instance *deck;
    double tick, time;
    rng frames;
    double frame, jitter;
} conveyor;

static void convey(walker_fixture *f, conveyor *c, double seconds)
{
    for (const double end = f->time + seconds; f->time < end; step(f)) {
        f->dt = c->frame * (1 + c->jitter * random_between(&c->frames, -1, 1));
        while (c->time < next_time(f) && c->time + c->tick <= next_time(f)) {
            c->time = c->tick > 0 ? c->time + c->tick : next_time(f);
            const affine pose = translation(3 * c->time, 0, 0);
            move_instance(f, c->deck, &pose);
        }
    }
}

static conveyor board(walker_fixture *f, double tick, double jitter, bool has_walls)
{
    reset_fixture(f);
    if (has_walls) add_wall(f, 0.31, -2, 0.31, 2);
    const conveyor c = {add_block_instance(f, -2, 2, -0.2, 0), tick, 0, {7}, f->variant->dt, jitter};
    start(f, 0, 0, 0);
    return c;
}

static void a_jump_lands_on_its_spot_at_any_ratio_of_rates(void **state)
{
    const double ticks[] = {0, 1.0 / 20, 1.0 / 50, 1.0 / 240};
    walker_fixture *f = *state;
    for (size_t i = 0; i < 4 * COUNT_OF(ticks); i++) {
        conveyor c = board(f, ticks[i / 4], i & 1 ? 0.5 : 0, i & 2);
        convey(f, &c, 0.5 + 0.007 * (double)i);
        jump(f, 4);
        convey(f, &c, 1.1);
        assert_true(f->has_left_ground && report(f)->grounded);
        assert_near(f->position.x, 3 * c.time, 0.1);
    }
}

static void a_platform_that_has_stopped_gives_no_velocity(void **state)
{
    const double ticks[] = {0, 1.0 / 50};
    walker_fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(ticks); i++) {
        conveyor c = board(f, ticks[i], 0, false);
        convey(f, &c, 0.5);
        run(f, 2 * ticks[i]);
        jump(f, 4);
        run(f, 1);
        assert_true(f->has_left_ground);
        assert_near(f->position.x, 3 * c.time, 0.002);
    }
}

static void a_wall_takes_the_momentum_that_goes_into_it(void **state)
{
    walker_fixture *f = *state;
    test_instance *cart = add_block_instance(f, -1, 1, -0.2, 0);
    soup_add_box(&f->pending, v3(2, -2, -9), v3(2.2f, 3, 9));
    start(f, 0, 0, 0);
    while (f->time < 2) step_with(f, cart, translation(5 * next_time(f), 0, next_time(f)));
    assert_between(f->position.y, -20, -6);
    assert_near(f->position.x, 1.7, 0.005);
    assert_near(f->position.z, f->time, 0.06); /* Far away, a move is rounded by 0.035 m/s. */
}

static void a_trapdoor_lets_it_fall_straight(void **state)
{
    const double durations[] = {0.02, 0.1, 0.4};
    walker_fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(durations); i++) {
        reset_fixture(f);
        test_instance *leaf = add_block_instance(f, 0, 2, -0.1, 0);
        start(f, 1.5, 0, 0);
        while (f->time < 1) step_with(f, leaf, rotation_z(-1.57 * fmin(next_time(f) / durations[i], 1)));
        assert_near(f->position.x, 1.5, 0.005);
        assert_near(f->position.y, -9.81 * f->time * f->time / 2, 0.05);
    }
}

static void it_stays_on_a_lift_that_starts_abruptly_but_not_on_a_floor_that_drops(void **state)
{
    const double speeds[] = {1, 5, 20};
    walker_fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        reset_fixture(f);
        test_instance *lift = add_block_instance(f, -2, 2, -0.2, 0);
        start(f, 0, 0, 0);
        while (f->time < 1) step_with(f, lift, translation(0, -speeds[i] * next_time(f), 0));
        const bool drops = speeds[i] > 10;
        assert_int_equal(f->has_left_ground, drops);
        assert_near(f->position.y, drops ? -9.81 * f->time * f->time / 2 : -speeds[i] * f->time, 0.05);
    }
}

static void a_lift_that_gathers_speed_keeps_it_at_any_speed(void **state)
{
    walker_fixture *f = *state;
    test_instance *lift = add_block_instance(f, -2, 2, -0.2, 0);
    start(f, 0, 0, 0);
    while (f->time < 3) step_with(f, lift, translation(0, -4 * next_time(f) * next_time(f), 0));
    assert_false(f->has_left_ground);
}

static void a_restored_walker_jumps_as_the_saved_one_does(void **state)
{
    walker_fixture *f = *state;
    conveyor c = board(f, 1.0 / 50, 0.5, false);
    convey(f, &c, 0.5);
    vrc_walker_state saved, ends[2];
    assert_ok(vrc_walker_save(f->walker, &saved));
    const conveyor then = c;
    const double time = f->time;
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        jump(f, 4);
        convey(f, &c, 0.5);
        assert_ok(vrc_walker_save(f->walker, &ends[i]));
        c = then, f->time = time;
        const affine pose = translation(3 * c.time, 0, 0);
        move_instance(f, c.deck, &pose);
        assert_ok(vrc_walker_restore(f->walker, f->scene, &saved));
    }
    assert_memory_equal(&ends[0], &ends[1], sizeof *ends);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        walker_test(a_jump_lands_on_its_spot_at_any_ratio_of_rates),
        walker_test(a_platform_that_has_stopped_gives_no_velocity),
        walker_test(a_wall_takes_the_momentum_that_goes_into_it),
        walker_test(a_trapdoor_lets_it_fall_straight),
        walker_test(it_stays_on_a_lift_that_starts_abruptly_but_not_on_a_floor_that_drops),
        walker_test(a_lift_that_gathers_speed_keeps_it_at_any_speed),
        walker_test(a_restored_walker_jumps_as_the_saved_one_does),
    };
    return run_walker_tests(tests, COUNT_OF(tests));
}
