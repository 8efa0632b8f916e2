/* Moving platforms, pushes and crushes. */
#include "walker/machines.h"

/* Long runs are cut short at the highest rates. */
static double capped_duration(const walker_fixture *f, double seconds) { return fmin(seconds, 5000 * f->dt); }

static void it_rides_a_lift(void **state)
{
    const double rates[] = {1, 2.5};
    walker_fixture *f = *state;
    test_instance *lift = add_block_instance(f, -2, 2, -0.2, 0);
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        const affine home = affine_identity();
        move_instance(f, lift, &home);
        start(f, 0.5, 0, 0.5);
        while (f->time < capped_duration(f, 20 / rates[i])) {
            const double height = 2 - 2 * cos(rates[i] * next_time(f));
            step_with(f, lift, translation(0, height, 0));
            assert_between(f->position.y - height, 0, 0.003);
        }
        assert_between(hypot(f->position.x - 0.5, f->position.z - 0.5), 0, 0.002);
        assert_false(f->has_left_ground);
        assert_int_equal(report(f)->ground.index, lift->instance.index);
    }
}

static void it_rides_a_turntable_and_reports_the_turn(void **state)
{
    walker_fixture *f = *state;
    test_instance *table = add_block_instance(f, -4, 4, -0.2, 0);
    start(f, 3, 0, 0);
    double turned = 0;
    while (f->time < capped_duration(f, 60)) {
        step_with(f, table, rotation_y(next_time(f)));
        turned += report(f)->turn;
        assert_between(hypot(f->position.x - 3 * cos(f->time), f->position.z + 3 * sin(f->time)), 0, 0.002);
    }
    assert_near(turned, f->variant->mirrored ? -f->time : f->time, 0.001);
    assert_false(f->has_left_ground);
}

static void it_rides_a_turntable_level_with_the_floor(void **state)
{
    walker_fixture *f = *state;
    add_floor(f);
    add_instance(f, NULL);
    test_instance *table = add_block_instance(f, -4, 4, -0.2, 0);
    start(f, 3, 0, 0);
    while (f->time < 1) step_with(f, table, rotation_y(next_time(f)));
    assert_between(hypot(f->position.x - 3 * cos(f->time), f->position.z + 3 * sin(f->time)), 0, 0.002);
}

static void a_level_belt_beside_it_does_not_carry_it(void **state)
{
    walker_fixture *f = *state;
    add_floor(f);
    add_instance(f, NULL);
    test_instance *belt = add_block_instance(f, 0.02, 2, -0.2, 0);
    start(f, 0, 0, 0);
    while (f->time < 1) step_with(f, belt, translation(0, 0, next_time(f)));
    assert_near(f->position.z, 0, 0.001);
}

static void it_stays_on_a_deck_that_rolls(void **state)
{
    walker_fixture *f = *state;
    test_instance *deck = add_block_instance(f, -4, 4, -0.2, 0);
    start(f, 2, 0, 0);
    while (f->time < 3.14) {
        const double roll = 0.5 * sin(2 * next_time(f));
        step_with(f, deck, rotation_z(roll));
        assert_near(local_normal(f, report(f)->ground_normal).y, cos(roll), 0.001);
    }
    assert_near(hypot(f->position.x, f->position.y + 0.3), hypot(2, 0.3015), 0.002);
    assert_false(f->has_left_ground);
}

static void it_walks_and_jumps_in_a_fast_carriage(void **state)
{
    walker_fixture *f = *state;
    add_block(f, -2.2, -2, 0, 3);
    add_block(f, 2, 2.2, 0, 3);
    test_instance *carriage = add_block_instance(f, -2, 2, -0.2, 0);
    start(f, 0, 0, 0);
    set_velocity(f, 1, 0);
    while (f->time < 0.999) step_with(f, carriage, translation(30 * next_time(f), 0, 0));
    assert_near(f->position.x - 30 * f->time, f->time, 0.005);
    const double aboard = f->position.x - 30 * f->time;
    set_velocity(f, 0, 0);
    jump(f, 4);
    while (f->time < 2) step_with(f, carriage, translation(30 * next_time(f), 0, 0));
    assert_near(f->max_position.y, 0.81, 0.02);
    assert_near(f->position.x - 30 * f->time, aboard, 0.05);
}

static void a_lift_catches_a_falling_walker(void **state)
{
    walker_fixture *f = *state;
    add_ramp(f, -2, 0, 2, 0);
    const affine home = affine_identity();
    test_instance *lift = add_instance(f, &home);
    spawn(f, 0, 10, 0);
    while (f->time < 1) step_with(f, lift, translation(0, 40 * next_time(f), 0));
    assert_near(f->position.y, 40 * f->time, 0.003);
    assert_true(report(f)->grounded);
}

static void a_wall_pushes_it_at_any_speed(void **state)
{
    const double speeds[] = {1, 40};
    walker_fixture *f = *state;
    for (size_t i = 0; i < 2 * COUNT_OF(speeds); i++) {
        const affine home = affine_identity();
        const double speed = speeds[i / 2];
        reset_fixture(f);
        add_wall(f, -0.5, -2, -0.5, 2);
        test_instance *wall = add_instance(f, &home);
        add_floor(f);
        start(f, 0, 0, 0);
        set_velocity(f, i % 2 ? -3 : 0, 0);
        while (f->time < 1) step_with(f, wall, translation(speed * next_time(f), 0, 0));
        assert_near(f->position.x, speed * f->time - 0.2, 0.005);
        assert_near(f->position.z, 0, 0.005);
        assert_false(f->has_left_ground || report(f)->crushed);
    }
}

static void a_wall_pushes_it_up_a_step(void **state)
{
    walker_fixture *f = *state;
    test_instance *wall = add_block_instance(f, -1, -0.5, 0, 3);
    add_floor(f);
    add_block(f, 0.5, 5, 0, 0.3);
    start(f, 0, 0, 0);
    while (f->time < 2) {
        step_with(f, wall, translation(next_time(f), 0, 0));
        assert_false(report(f)->crushed);
    }
    assert_near(f->position.x, f->time - 0.2, 0.005);
    assert_near(f->position.y, 0.3, 0.003);
}

static void a_rotating_door_pushes_it(void **state)
{
    walker_fixture *f = *state;
    const affine home = affine_identity();
    add_wall(f, 0, 0, 6, 0);
    test_instance *door = add_instance(f, &home);
    add_floor(f);
    start(f, 1, 0, -0.5);
    while (f->time < 0.3) {
        step_with(f, door, rotation_y(8 * next_time(f)));
        assert_between(-f->position.x * sin(8 * f->time) - f->position.z * cos(8 * f->time), 0.299, 0.5);
    }
}

/* Moves an instance to an offset and back in two seconds. Returns whether that crushed the walker. */
static bool press(walker_fixture *f, test_instance *p, double x, double y)
{
    bool was_crushed = false;
    reset_tracking(f);
    while (f->time < 2.1) {
        const double fraction = fmax(fmin(1.2 - 1.2 * fabs(next_time(f) - 1), 1), 0);
        step_with(f, p, translation(x * fraction, y * fraction, 0));
        was_crushed |= report(f)->crushed;
    }
    assert_false(report(f)->crushed);
    return was_crushed;
}

static void it_recovers_after_a_crush(void **state)
{
    const double lowest[] = {1.85, 1.5, 0.5, 0};
    walker_fixture *f = *state;
    test_instance *slab = add_block_instance(f, -2, 2, 2.5, 2.7);
    add_floor(f);
    start(f, 0.3, 0, 0.2);
    for (size_t i = 0; i < COUNT_OF(lowest); i++) {
        f->may_penetrate = lowest[i] < 0.3;
        assert_int_equal(press(f, slab, 0, lowest[i] - 2.5), lowest[i] < 1.8);
        assert_between(f->min_position.y, 0, 0.002);
        assert_between(f->max_position.y, 0, 0.002);
        assert_near(f->position.x, 0.3, 0.002);
        assert_true(is_still(f));
    }
}

static void a_crushed_walker_can_walk_out(void **state)
{
    walker_fixture *f = *state;
    test_instance *slab = add_block_instance(f, -1, 1, 2, 2.2);
    add_floor(f);
    start(f, 0, 0, 0);
    step_with(f, slab, translation(0, -1.2, 0));
    run(f, 0.2);
    assert_true(report(f)->crushed);
    set_velocity(f, 2, 0);
    run(f, 1);
    assert_false(report(f)->crushed);
    assert_between(f->position.x, 1.99, 2.31);
}

static void it_is_not_forced_through_a_wall_or_a_ceiling(void **state)
{
    walker_fixture *f = *state;
    test_instance *wall = add_block_instance(f, -1.2, -1, 0, 3);
    add_floor(f);
    add_wall(f, 1, -2, 1, 2);
    start(f, 0, 0, 0);
    assert_true(press(f, wall, 1.6, 0));
    assert_between(f->position.x, 0.69, 0.7);

    reset_fixture(f);
    test_instance *lift = add_block_instance(f, -2, 2, -0.2, 0);
    add_ramp(f, -2, 3, 2, 3);
    start(f, 0, 0, 0);
    assert_true(press(f, lift, 0, 2));
    assert_between(f->position.y, 0, 0.003);
    assert_false(f->has_left_ground);
}

/* Blocks move and rotate in a closed room while the walker runs and jumps in it. */
static void moving_instances_never_push_it_out_of_a_room(void **state)
{
    walker_fixture *f = *state;
    test_instance *blocks[] = {add_block_instance(f, -0.1, 0.1, 0, 2.5),
                               add_block_instance(f, -1, 1, 0, 0.25),
                               add_block_instance(f, -0.5, 0.5, 1, 1.2)};
    soup_add_box(&f->pending, v3(-3, 0, -3), v3(3, 4, 3));
    start(f, 2, 0, 0);
    rng r = {9};
    f->may_penetrate = true;
    for (int frame = 0; frame < 1000; frame++) {
        for (size_t i = 0; i < COUNT_OF(blocks); i++) {
            const double t = next_time(f), rate = 0.7 + (double)i;
            affine pose = rotation_y(t * (2 - rate));
            pose.origin = d3(2.5 * sin(rate * t), (double)i * (1 - cos(t)) / 2, 2 * sin(0.6 * rate * t));
            move_instance(f, blocks[i], &pose);
        }
        if (frame % 20 == 0) {
            const vrc_vec3 direction = random_point(&r, 6);
            set_velocity(f, direction.x, direction.z);
            jump(f, direction.y);
        }
        step(f);
        if (!report(f)->crushed) assert_between(penetration_depth(f), 0, 0.001);
        assert_between(fmax(fabs(f->position.x), fabs(f->position.z)), 0, 2.86);
        assert_between(f->position.y, 0, 3.71);
    }
}

/* The floor is the last of the parts, and the others enclose the walker without touching it. */
static void it_rides_a_vehicle_of_many_parts(void **state)
{
    enum { RAILS = 70 };
    walker_fixture *f = *state;
    const affine home = affine_identity();
    for (int i = 0; i < RAILS; i++) {
        add_ramp(f, -1.1, 0.01 * i, -1, 0.01 * i + 0.5);
        add_ramp(f, 1, 0.01 * i, 1.1, 0.01 * i + 0.5);
        add_instance(f, &home);
    }
    add_block_instance(f, -2, 2, -0.2, 0);
    start(f, 0, 0, 0);
    while (f->time < 0.2) {
        const affine pose = translation(4 * next_time(f), 3 * next_time(f), 0);
        for (size_t i = 0; i <= RAILS; i++) move_instance(f, &f->instances[i], &pose);
        step(f);
    }
    assert_near(f->position.x, 4 * f->time, 0.003);
    assert_between(f->position.y - 3 * f->time, 0, 0.003);
}

static void it_is_carried_and_pushed_through_any_number_of_moves(void **state)
{
    const int counts[] = {5, 12, 100};
    walker_fixture *f = *state;
    for (size_t i = 0; i < 2 * COUNT_OF(counts); i++) {
        const bool is_pushed = i % 2;
        reset_fixture(f);
        test_instance *mover =
            is_pushed ? add_block_instance(f, -0.4, -0.302, 0, 3) : add_block_instance(f, -2, 2, -0.2, 0);
        if (is_pushed) add_floor(f);
        start(f, 0, 0, 0);
        const int moves = 20 * counts[i / 2];
        for (int move = 1; move <= moves; move++) {
            const double fraction = (double)move / moves;
            const affine pose = translation(3 * fraction * fraction, is_pushed ? 0 : fraction, 0);
            move_instance(f, mover, &pose);
            if (move % counts[i / 2] == 0) step(f);
        }
        assert_near(f->position.x, 3, 0.003);
        assert_between(f->position.y - !is_pushed, 0, 0.003);
    }
}

static void a_block_that_goes_round_it_does_not_push_it(void **state)
{
    const affine way[] = {translation(0, 0, 5), translation(5, 0, 5), translation(5, 0, 0)};
    walker_fixture *f = *state;
    test_instance *block = add_block_instance(f, -3, -2, 0, 2);
    add_floor(f);
    start(f, 0, 0, 0);
    for (size_t i = 0; i < COUNT_OF(way); i++) move_instance(f, block, &way[i]);
    step(f);
    assert_near(hypot(f->position.x, f->position.z), 0, 0.001);
}

static void a_moving_wall_strikes_it_in_its_first_step(void **state)
{
    const double strides[] = {0.1, 0.5, 2};
    walker_fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(strides); i++) {
        reset_fixture(f);
        test_instance *wall = add_block_instance(f, -0.02, 0, 0, 3);
        for (int move = 1; move <= 4; move++) {
            const affine pose = translation(move * strides[i], 0, 0);
            move_instance(f, wall, &pose);
        }
        add_floor(f);
        spawn(f, 4 * strides[i] + 0.31, 0, 0);
        step_with(f, wall, translation(5 * strides[i], 0, 0));
        assert_near(f->position.x, 5 * strides[i] + 0.3, 0.005);
    }
}

static void it_stays_aboard_while_it_is_crushed_in_a_vehicle(void **state)
{
    walker_fixture *f = *state;
    test_instance *deck = add_block_instance(f, -2, 2, -0.2, 0), *slab = add_block_instance(f, -2, 2, 2, 4);
    start(f, 0, 0, 0);
    f->may_penetrate = true;
    bool was_crushed = false;
    while (f->time < 1.2) {
        const double x = 5 * next_time(f), drop = double_clamp(4 - 8 * fabs(next_time(f) - 0.5), 0, 1.9);
        const affine pose = translation(x, -drop, 0);
        move_instance(f, slab, &pose);
        step_with(f, deck, translation(x, 0, 0));
        was_crushed |= report(f)->crushed;
    }
    assert_true(was_crushed && !report(f)->crushed);
    assert_near(f->position.x, 5 * f->time, 0.01);
}

/* The walls meet at 6 degrees, so the free place moves ten times as fast as the one that closes in. */
static void a_pinch_does_not_shoot_it_out(void **state)
{
    walker_fixture *f = *state;
    const affine home = affine_identity();
    add_wall(f, -5, 0.9, 5, -0.1);
    test_instance *jaw = add_instance(f, &home);
    add_wall(f, -5, -0.31, 5, -0.31);
    add_floor(f);
    start(f, 0, 0, 0);
    f->dt = FRAME;
    bool was_crushed = false;
    while (f->time < 0.2) {
        step_with(f, jaw, translation(0, 0, -2 * next_time(f)));
        assert_between(d3_length(d3_sub(f->position, f->previous)) / f->dt, 0, 8);
        was_crushed |= report(f)->crushed;
    }
    assert_true(was_crushed);
}

static void it_falls_when_its_ground_is_removed(void **state)
{
    walker_fixture *f = *state;
    test_instance *first = add_block_instance(f, -1, 1, 1.8, 2),
                  *second = add_block_instance(f, -1, 1, 0.8, 1);
    add_floor(f);
    start(f, 0, 2, 0);
    assert_ok(vrc_scene_remove(f->scene, first->instance));
    first->triangles.count = 0;
    run(f, 0.6);
    assert_near(f->position.y, 1, 0.002);
    const affine lift = translation(0, 50, 0), lifted = affine_then(&lift, &f->to_world);
    second->transform = affine_round(&lifted);
    assert_ok(vrc_scene_teleport(f->scene, second->instance, &second->transform));
    run(f, 0.6);
    assert_between(f->position.y, 0, 0.002);
}

static void a_mover_with_several_moves_a_step_pushes_it_after_a_teleport(void **state)
{
    walker_fixture *f = *state;
    test_instance *bat = add_block_instance(f, -0.1, 0, 0, 2);
    add_floor(f);
    start(f, 0, 0, 10);
    assert_ok(vrc_walker_teleport(f->walker, world_point(f, d3(0.4, 0.0015, 0))));
    for (int i = 1; i <= 4; i++) {
        const affine swing = translation(0.4 * i, 0, 0);
        move_instance(f, bat, &swing);
    }
    step(f);
    assert_near(f->position.x, 1.9, 0.005);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        walker_test(a_mover_with_several_moves_a_step_pushes_it_after_a_teleport),
        walker_test(it_rides_a_lift),
        walker_test(it_rides_a_turntable_and_reports_the_turn),
        walker_test(it_rides_a_turntable_level_with_the_floor),
        walker_test(a_level_belt_beside_it_does_not_carry_it),
        walker_test(it_stays_on_a_deck_that_rolls),
        walker_test(it_walks_and_jumps_in_a_fast_carriage),
        walker_test(a_lift_catches_a_falling_walker),
        walker_test(a_wall_pushes_it_at_any_speed),
        walker_test(a_wall_pushes_it_up_a_step),
        walker_test(a_rotating_door_pushes_it),
        walker_test(it_recovers_after_a_crush),
        walker_test(a_crushed_walker_can_walk_out),
        walker_test(it_is_not_forced_through_a_wall_or_a_ceiling),
        walker_test(moving_instances_never_push_it_out_of_a_room),
        walker_test(it_rides_a_vehicle_of_many_parts),
        walker_test(it_is_carried_and_pushed_through_any_number_of_moves),
        walker_test(a_block_that_goes_round_it_does_not_push_it),
        walker_test(a_moving_wall_strikes_it_in_its_first_step),
        walker_test(it_stays_aboard_while_it_is_crushed_in_a_vehicle),
        walker_test(a_pinch_does_not_shoot_it_out),
        walker_test(it_falls_when_its_ground_is_removed),
    };
    return run_walker_tests(tests, COUNT_OF(tests));
}
