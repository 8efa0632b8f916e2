/* Slopes, jumps and falls. */
#include "walker/walker_fixture.h"

static void add_slope(walker_fixture *f, double degrees)
{
    add_ramp(f, 0, 0, 8 * cos(degrees * DEGREES), 8 * sin(degrees * DEGREES));
}

static void assert_rests(walker_fixture *f)
{
    run(f, 0.5);
    reset_tracking(f);
    run(f, f->dt < 0.005 ? 1 : 10);
    assert_between(d3_length(d3_sub(f->max_position, f->min_position)), 0, 0.001);
    assert_false(f->has_left_ground);
}

static void it_does_not_slide_at_rest(void **state)
{
    const double slopes[] = {10, 30, 44, 45}, overhangs[] = {0, 0.1, 0.25};
    walker_fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(slopes); i++) {
        const double angle = slopes[i] * DEGREES;
        reset_fixture(f);
        add_slope(f, slopes[i]);
        start(f, 2, 2 * tan(angle) + 1, 0);
        assert_rests(f);
        assert_near(f->position.x, 2, 0.001);
        assert_near(local_normal(f, report(f)->ground_normal).y, cos(angle), 0.001);
    }
    reset_fixture(f);
    add_floor(f);
    add_block(f, 0, 2, 0, 0.5);
    for (size_t i = 0; i < COUNT_OF(overhangs); i++) {
        start(f, -overhangs[i], 1, 0);
        assert_rests(f);
        assert_near(f->position.x, -overhangs[i], 0.001);
    }
}

static void steep_slopes_are_walls(void **state)
{
    const double slopes[] = {46, 50, 60, 85};
    walker_fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(slopes); i++) {
        reset_fixture(f);
        add_floor(f);
        add_slope(f, slopes[i]);
        start(f, -1, 0, -1);
        set_velocity(f, 3, 0);
        run(f, 0.5);
        assert_true(is_still(f));
        set_velocity(f, 3, 1);
        run(f, 1);
        assert_near(f->position.z, 0, 0.005);
        assert_between(f->max_position.y, 0, 0.002);
        assert_false(f->has_left_ground);
    }
}

static void steep_slopes_are_slid_down_and_cannot_be_jumped_up(void **state)
{
    walker_fixture *f = *state;
    add_floor(f);
    add_slope(f, 60);
    spawn(f, 3.6, 7, 0);
    run(f, 1);
    assert_false(report(f)->grounded);
    run(f, 1);
    assert_between(f->position.y, 0, 0.002);
    assert_true(is_still(f));

    set_velocity(f, 3, 0);
    while (f->time < 4) {
        jump(f, 4);
        step(f);
    }
    assert_between(f->max_position.y, 0.7, 0.83);
}

static void it_walks_off_a_ledge_while_pressing_against_a_steep_slope(void **state)
{
    const double heights[] = {0.4, 1}, speeds[] = {0.5, 2};
    walker_fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(heights) * COUNT_OF(speeds); i++) {
        reset_fixture(f);
        add_floor(f);
        add_slope(f, 70);
        soup_add_box(&f->pending, v3(-2, 0, -2), v3(1, (float)heights[i / 2], -1));
        start(f, -0.5, heights[i / 2], -1.3);
        set_velocity(f, speeds[i % 2] / 2, speeds[i % 2]);
        run(f, 2.5 / speeds[i % 2]);
        assert_between(f->position.y, 0, 0.002);
        assert_between(f->position.z, 1.1, 1.6);
    }
}

static void a_low_steep_slope_is_a_step(void **state)
{
    walker_fixture *f = *state;
    add_floor(f);
    add_ramp(f, 0, 0, 0.31, 0.33);
    add_ramp(f, 0.31, 0.33, 5, 0.33);
    start(f, -0.5, 0, 0);
    for (int direction = 1; direction >= -1; direction -= 2) {
        set_velocity(f, 2 * direction, 0);
        run(f, 1);
        assert_near(f->position.x, 0.5 + direction, 0.005);
        assert_false(f->has_left_ground);
    }
}

static void the_slope_limit_can_be_chosen(void **state)
{
    const double limits[] = {15, 70};
    walker_fixture *f = *state;
    for (size_t i = 0; i < 2 * COUNT_OF(limits); i++) {
        const bool is_walkable = i % 2;
        reset_fixture(f);
        f->desc.max_slope = (float)(limits[i / 2] * DEGREES);
        add_floor(f);
        add_slope(f, limits[i / 2] + (is_walkable ? -1 : 1));
        start(f, -0.5, 0, 0);
        set_velocity(f, 2, 0);
        run(f, 1);
        assert_true(is_walkable ? fabs(f->position.x - 1.5) < 0.005 : f->max_position.y < 0.002);
    }
}

static void it_keeps_its_heading_and_the_ground_over_a_crest(void **state)
{
    const double speeds[] = {1, 20};
    walker_fixture *f = *state;
    add_floor(f);
    add_ramp(f, 0, 0, 2, 1.7);
    add_ramp(f, 2, 1.7, 4, 0);
    for (size_t i = 0; i < 2 * COUNT_OF(speeds); i++) {
        f->desc.flags = i % 2 ? VRC_WALKER_NO_STEPS : 0;
        start(f, -1, 0, -1.5);
        set_velocity(f, speeds[i / 2], speeds[i / 2] / 2);
        run(f, 6 / speeds[i / 2]);
        assert_near(f->position.x, f->time * speeds[i / 2] - 1, 0.005);
        assert_near(f->position.z, f->position.x / 2 - 1, 0.005);
        assert_false(f->has_left_ground);
    }
}

static void slopes_are_measured_in_world_space(void **state)
{
    const double scales[][2] = {{4, 2}, {-4, 2}, {2, 4}};
    walker_fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        const double direction = scales[i][0] < 0 ? -1 : 1;
        const affine stretch = {{scales[i][0], 0, 0}, {0, scales[i][1], 0}, {0, 0, 1}, {0, 0, 0}};
        reset_fixture(f);
        add_ramp(f, 0, 0, 1, 1);
        add_instance(f, &stretch);
        add_floor(f);
        start(f, -direction, 0, 0);
        set_velocity(f, 2 * direction, 0);
        run(f, 2);
        assert_near(f->position.y, i < 2 ? 1.537 : 0.001, 0.002);
    }
}

static void a_jump_along_a_wall_rises_freely(void **state)
{
    walker_fixture *f = *state;
    add_floor(f);
    for (int i = 0; i < 12; i++) add_block(f, 0, 1, 0.25 * i, 0.25 * (i + 1));
    start(f, -0.31, 0, 0);
    set_velocity(f, 3, 0);
    jump(f, 4);
    while (f->time < 0.7) {
        step(f);
        assert_false(report(f)->grounded);
        assert_near(f->position.y, 0.0015 + 4 * f->time - 4.905 * f->time * f->time, 0.002);
        jump(f, 4);
    }
    jump(f, 0);
    run(f, 0.2);
    assert_true(is_still(f) && f->position.y < 0.002);
}

static void a_ceiling_ends_a_jump(void **state)
{
    walker_fixture *f = *state;
    add_floor(f);
    add_block(f, -3, 3, 2.2, 2.4);
    start(f, 0, 0, 0);
    set_velocity(f, 2, 0);
    jump(f, 4);
    run(f, 0.5);
    assert_between(f->max_position.y, 0.33, 0.405);
    assert_near(f->position.x, 1, 0.005);
    assert_true(report(f)->grounded);
}

static void a_jump_reaches_a_ledge(void **state)
{
    const double heights[] = {0.7, 1.2};
    walker_fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        reset_fixture(f);
        add_floor(f);
        add_block(f, 0, 5, 0, heights[i]);
        start(f, -0.5, 0, 0);
        set_velocity(f, 2, 0);
        jump(f, 4);
        run(f, 1.5);
        assert_near(f->position.y, i == 0 ? heights[i] : 0, 0.002);
    }
}

static void it_can_walk_and_jump_in_a_wedge(void **state)
{
    const affine rising = {{1, 0, 0}, {0, 1, 0}, {0, 0.2, 1}, {0, 0, 0}};
    walker_fixture *f = *state;
    add_ramp(f, 0, 0, 2, 4);
    add_ramp(f, 0, 0, -2, 4);
    add_instance(f, &rising);
    start(f, 0.3, 1.5, 0);
    run(f, 0.5);
    assert_true(is_still(f));
    const dvec3 bottom = f->position;
    set_velocity(f, 0, 1);
    run(f, 1);
    assert_between(f->position.z - bottom.z, 0.9, 1.005);
    set_velocity(f, 0, -1);
    run(f, 1);
    set_velocity(f, 0, 0);
    run(f, 0.3);
    assert_near(f->position.z, bottom.z, 0.1);
    reset_tracking(f);
    jump(f, 4);
    run(f, 1);
    assert_near(f->max_position.y - f->min_position.y, 0.815, 0.015);
}

/* Runs along z, and rises that way. */
static test_instance *add_groove_side(walker_fixture *f, double side, double degrees)
{
    const affine rising = {{1, 0, 0}, {0, 1, 0}, {0, 3 * tan(degrees * DEGREES), 3}, {0, 0, 0}};
    add_ramp(f, 0, 0, 2 * side, 4);
    return add_instance(f, &rising);
}

static void a_sloping_groove_is_walked_like_a_ramp(void **state)
{
    const double degrees[] = {1, 20, 40};
    walker_fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(degrees); i++) {
        reset_fixture(f);
        add_groove_side(f, 1, degrees[i]);
        add_groove_side(f, -1, degrees[i]);
        start(f, 0, 0.7, 0);
        const double from = f->position.z;
        set_velocity(f, 0.3, 2);
        run(f, 1);
        assert_near(f->position.z - from, 2, 0.01);
        set_velocity(f, 0, -2);
        run(f, 1);
        assert_near(f->position.z, from, 0.01);
        assert_false(f->has_left_ground);
    }
}

static void it_slides_when_one_side_of_a_wedge_is_removed(void **state)
{
    walker_fixture *f = *state;
    add_groove_side(f, 1, 0);
    test_instance *side = add_groove_side(f, -1, 0);
    start(f, 0, 0.7, 0);
    set_velocity(f, 1, 0);
    assert_true(is_still(f));
    assert_ok(vrc_scene_remove(f->scene, side->instance));
    side->triangles.count = 0;
    run(f, 0.3);
    assert_false(report(f)->grounded);
    assert_true(f->position.y < f->max_position.y - 0.1);
}

static void without_gravity_it_floats(void **state)
{
    walker_fixture *f = *state;
    f->desc.flags = VRC_WALKER_NO_GRAVITY;
    add_floor(f);
    start(f, 0, 1, 0);
    assert_near(f->position.y, 1, 0.001);
    start(f, 0, 0, 0);
    assert_true(is_still(f));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        walker_test(it_does_not_slide_at_rest),
        walker_test(steep_slopes_are_walls),
        walker_test(steep_slopes_are_slid_down_and_cannot_be_jumped_up),
        walker_test(it_walks_off_a_ledge_while_pressing_against_a_steep_slope),
        walker_test(a_low_steep_slope_is_a_step),
        walker_test(the_slope_limit_can_be_chosen),
        walker_test(it_keeps_its_heading_and_the_ground_over_a_crest),
        walker_test(slopes_are_measured_in_world_space),
        walker_test(a_jump_along_a_wall_rises_freely),
        walker_test(a_ceiling_ends_a_jump),
        walker_test(a_jump_reaches_a_ledge),
        walker_test(it_can_walk_and_jump_in_a_wedge),
        walker_test(a_sloping_groove_is_walked_like_a_ramp),
        walker_test(it_slides_when_one_side_of_a_wedge_is_removed),
        walker_test(without_gravity_it_floats),
    };
    return run_walker_tests(tests, COUNT_OF(tests));
}
