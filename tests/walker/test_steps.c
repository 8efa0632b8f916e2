/* Stairs, steps and ledges. */
#include "walker/walker_fixture.h"

static void stair_climbing_is_frame_rate_independent(void **state)
{
    const double rates[] = {10, 15, 60, 144, 300, 1000};
    walker_fixture *f = *state;
    add_floor(f);
    add_stairs(f, 0.28, 0.18, 10);
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        f->dt = 1 / rates[i];
        start(f, -1, 0, 0);
        set_velocity(f, 1.5, 0);
        run(f, 4);
        assert_near(f->position.y, 1.8, 0.002);
        assert_near(f->position.x, 5, 0.02);
        assert_false(f->has_left_ground);
    }
}

static void stairs_can_be_climbed_slowly(void **state)
{
    walker_fixture *f = *state;
    add_floor(f);
    add_stairs(f, 0.28, 0.18, 10);
    start(f, -0.35, 0, 0);
    set_velocity(f, 0.1, 0);
    run(f, 30);
    assert_near(f->position.y, 1.8, 0.002);
}

static void descend(walker_fixture *f, double top, double speed, double sideways)
{
    start(f, 4, top, -4 * sideways / 3);
    set_velocity(f, -speed, speed * sideways / 2);
    while (f->position.x > -1 && f->time < 5.5 / speed) {
        step(f);
        assert_between(f->position.y - f->previous.y, -2, 0.002);
    }
    assert_between(f->position.x, -2.05, -0.8);
    assert_between(f->position.y, 0, 0.002);
    assert_false(f->has_left_ground);
}

static void stairs_of_every_pitch_go_up_and_down(void **state)
{
    const double pitches[][2] = {{0.28, 0.18}, {0.2, 0.22}, {0.15, 0.3}, {0.45, 0.34}, {0.1, 0.05}};
    walker_fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(pitches); i++) {
        const int count = i == 0 ? 10 : 6;
        const double top = count * pitches[i][1];
        reset_fixture(f);
        add_floor(f);
        add_stairs(f, pitches[i][0], pitches[i][1], count);
        descend(f, top, 1.5, 0);
        descend(f, top, 8, 1);
        start(f, -1, 0, -1);
        set_velocity(f, 5, 2);
        run(f, 1);
        assert_near(f->position.y, top, 0.002);
        assert_near(f->position.z, 1, 0.01);
        assert_false(f->has_left_ground);
    }
}

static void open_stairs_can_be_climbed_against_a_wall(void **state)
{
    walker_fixture *f = *state;
    add_floor(f);
    add_wall(f, -2, 1, 6, 1);
    for (int i = 0; i < 5; i++)
        add_block(f, 0.25 * i, i < 4 ? 0.25 * i + 0.28 : 6, 0.2 * i + 0.16, 0.2 * i + 0.2);
    start(f, -1, 0, 0.6);
    set_velocity(f, 2, 2);
    run(f, 2);
    assert_near(f->position.x, 3, 0.02);
    assert_near(f->position.y, 1, 0.002);
    assert_false(f->has_left_ground);
}

/* Walks along x while pressing towards +z, and must keep its speed along x. */
static void climb_against_side(walker_fixture *f, double top)
{
    const double velocities[][2] = {{1.5, 0.3}, {1.5, 2.5}, {4, 4}};
    for (size_t i = 0; i < COUNT_OF(velocities); i++) {
        start(f, -1.5, 0, 0);
        set_velocity(f, velocities[i][0], velocities[i][1]);
        run(f, 6 / velocities[i][0]);
        assert_near(f->position.y, top, 0.003);
        assert_between(f->position.x, 4.2, 4.8);
        assert_false(f->has_left_ground);
    }
}

static void stairs_can_be_climbed_against_a_leaning_wall(void **state)
{
    const double degrees[] = {-20, -5, 2, 10}, rises[] = {0.17, 0.32};
    walker_fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(degrees) * COUNT_OF(rises); i++) {
        const float top_z = (float)(1 - 4 * tan(degrees[i / 2] * DEGREES));
        reset_fixture(f);
        add_floor(f);
        add_stairs(f, 0.3, rises[i % 2], 4);
        soup_add_quad(&f->pending, v3(-3, 0, 1), v3(8, 0, 1), v3(8, 4, top_z), v3(-3, 4, top_z));
        climb_against_side(f, 4 * rises[i % 2]);
    }
}

static void stairs_can_be_climbed_against_a_handrail(void **state)
{
    const double heights[] = {0.9, 1.65};
    const affine rising = {{1, 0.6, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
    walker_fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        const float y = (float)heights[i];
        reset_fixture(f);
        soup_add_box(&f->pending, v3(0, y, 0.9f), v3(1.2f, y + 0.05f, 0.95f));
        add_instance(f, &rising);
        soup_add_box(&f->pending, v3(-3, y, 0.9f), v3(0, y + 0.05f, 0.95f));
        add_floor(f);
        add_stairs(f, 0.3, 0.18, 4);
        add_wall(f, -3, 1, 8, 1);
        climb_against_side(f, 0.72);
    }
}

static void a_kerb_that_meets_a_wall_at_a_slant_is_climbed(void **state)
{
    const double degrees[] = {-60, -30, 30, 60}, heights[] = {0.17, 0.32};
    walker_fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(degrees) * COUNT_OF(heights); i++) {
        const double lean = tan(degrees[i / 2] * DEGREES);
        const affine slant = {{1, 0, 0}, {0, 1, 0}, {lean, 0, 1}, {1 - lean, 0, 0}};
        reset_fixture(f);
        add_block(f, 0, 9, 0, heights[i % 2]);
        add_instance(f, &slant);
        add_floor(f);
        add_wall(f, -3, 1, 8, 1);
        climb_against_side(f, heights[i % 2]);
    }
}

static void a_steep_bank_of_narrow_courses_is_a_wall(void **state)
{
    const double treads[] = {0.02, 0.04, 0.06, 0.07}, degrees[] = {40, 50, 70}, speeds[] = {1.5, 3.55};
    walker_fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(treads) * COUNT_OF(degrees); i++) {
        const double tread = treads[i / 3], rise = tread * tan(degrees[i % 3] * DEGREES);
        const int count = (int)(0.8 / rise);
        reset_fixture(f);
        add_floor(f);
        add_stairs(f, tread, rise, count);
        for (size_t j = 0; j < COUNT_OF(speeds); j++) {
            start(f, -0.5, 0, 0);
            set_velocity(f, speeds[j], 0);
            run(f, 2 / speeds[j]);
            if (degrees[i % 3] < 45) {
                assert_near(f->position.y, count * rise, 0.003);
            } else {
                assert_between(f->max_position.y, 0, 0.35);
                assert_true(is_still(f));
            }
        }
    }
}

/* Walks at whatever starts at x = 0, and checks that it ends at the given height. */
static void walk_at_step(walker_fixture *f, double height)
{
    const double speeds[] = {0.2, 1.5, 8};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        start(f, -f->desc.radius - 0.1, 0, 0);
        set_velocity(f, speeds[i], 0);
        run(f, (f->desc.radius + 0.6) / speeds[i]);
        assert_near(f->position.y, height, 0.0035);
        assert_between(f->max_position.y, 0, height + 0.0035);
        assert_false(f->has_left_ground);
        if (height > 0) continue;
        assert_between(f->position.x, -f->desc.radius - 0.005, -0.1);
        assert_true(is_still(f));
    }
}

static vrc_vec3 around_post(double distance, double angle, double y)
{
    return d3_round(d3(distance * cos(angle), y, distance * sin(angle)));
}

/* Keeps 0.7 from the post, and a negative speed goes down. */
static void circle_post(walker_fixture *f, double speed, double seconds)
{
    for (reset_tracking(f); f->time < seconds; step(f)) {
        const double angle = atan2(f->position.z, f->position.x),
                     outwards = 3 * (0.7 - hypot(f->position.x, f->position.z));
        set_velocity(f, outwards * cos(angle) - speed * sin(angle),
                     outwards * sin(angle) + speed * cos(angle));
    }
}

static void a_spiral_stair_goes_up_and_down(void **state)
{
    walker_fixture *f = *state;
    add_floor(f);
    soup_add_box(&f->pending, v3(-0.1f, 0, -0.1f), v3(0.1f, 6, 0.1f));
    for (int i = 0; i < 16; i++) {
        const double y = 0.22 * (i + 1), front = 0.5 * i, back = front + (i < 15 ? 0.55 : 1.5);
        soup_add_quad(&f->pending, around_post(0.1, front, y), around_post(1.3, front, y),
                      around_post(1.3, back, y), around_post(0.1, back, y));
    }
    start(f, 0.5, 0, -0.5);
    circle_post(f, 1.5, 4.25);
    assert_near(f->position.y, 16 * 0.22, 0.003);
    assert_false(f->has_left_ground);
    circle_post(f, -1.5, 4.4);
    assert_between(f->position.y, 0, 0.002);
    assert_false(f->has_left_ground);
}

static void the_step_limit_is_exact(void **state)
{
    const struct {
        float radius, limit;
        double height;
    } steps[] = {{0.3f, 0.35f, 0.05}, {0.3f, 0.35f, 0.33}, {0.3f, 0.35f, 0.35}, {0.3f, 0.35f, 0.355},
                 {0.3f, 0.35f, 0.4},  {0.3f, 0.35f, 0.6},  {0.1f, 0.5f, 0.49},  {0.1f, 0.5f, 0.51},
                 {0.6f, 0.1f, 0.09},  {0.6f, 0.1f, 0.11},  {0.3f, 0, 0.03}};
    walker_fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        const bool is_low = steps[i].height <= steps[i].limit + 1e-6;
        reset_fixture(f);
        f->desc.radius = steps[i].radius;
        f->desc.step_height = steps[i].limit;
        f->desc.flags = steps[i].limit > 0 ? 0 : VRC_WALKER_NO_STEPS;
        add_floor(f);
        add_block(f, 0, 5, 0, steps[i].height);
        walk_at_step(f, is_low ? steps[i].height : 0);
        if (!is_low && steps[i].height > steps[i].radius) assert_near(f->position.x, -steps[i].radius, 0.005);
    }
}

static void the_limit_holds_for_bevelled_steps(void **state)
{
    const double heights[] = {0.2, 0.33, 0.4};
    walker_fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        reset_fixture(f);
        add_floor(f);
        add_ramp(f, 0, 0, 0, heights[i] - 0.12);
        add_ramp(f, 0, heights[i] - 0.12, 0.06, heights[i]);
        add_ramp(f, 0.06, heights[i], 5, heights[i]);
        walk_at_step(f, heights[i] < 0.35 ? heights[i] : 0);
    }
}

static void a_low_board_is_stepped_over(void **state)
{
    walker_fixture *f = *state;
    add_floor(f);
    add_ramp(f, 0, 0, 0, 0.25);
    start(f, -1, 0, 0);
    set_velocity(f, 2, 0);
    run(f, 1);
    assert_near(f->position.x, 1, 0.005);
    assert_false(f->has_left_ground);
}

static void the_limit_holds_going_down(void **state)
{
    const double heights[] = {0.34, 0.37};
    walker_fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        reset_fixture(f);
        f->dt = fmin(f->dt, FRAME);
        add_floor(f);
        add_block(f, 0, 5, 0, heights[i]);
        start(f, 0.5, heights[i], 0);
        set_velocity(f, -2, 0);
        run(f, 1);
        assert_int_equal(f->has_left_ground, heights[i] > 0.35);
        assert_between(f->position.y, 0, 0.002);
    }
}

static void a_step_needs_headroom(void **state)
{
    const double cases[][2] = {{0.18, 2.05}, {0.18, 1.95}, {0.05, 1.83}};
    walker_fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        reset_fixture(f);
        add_floor(f);
        add_block(f, 0, 5, 0, cases[i][0]);
        add_block(f, -3, 5, cases[i][1], 3);
        start(f, -1, 0, 0);
        set_velocity(f, 1.5, 0);
        run(f, 2);
        if (i == 0)
            assert_near(f->position.x, 2, 0.005);
        else
            assert_true(is_still(f) && f->position.x < 0);
    }
}

static void it_does_not_step_up_through_a_shelf_over_it(void **state)
{
    walker_fixture *f = *state;
    f->desc.radius = 0.1f;
    f->desc.height = 0.5f;
    add_floor(f);
    add_ramp(f, 0, 0.33, 1, 0.33);
    start(f, -0.5, 0, 0);
    f->input.crouch = 1;
    set_velocity(f, 1, 0);
    run(f, 2);
    assert_near(f->position.x, 1.5, 0.005);
    assert_between(f->max_position.y, 0, 0.002);
}

static void it_does_not_snap_to_another_storey(void **state)
{
    walker_fixture *f = *state;
    add_floor(f);
    add_block(f, 0, 3, 2.8, 3);
    start(f, -1, 0, 0);
    set_velocity(f, 3, 0);
    run(f, 2);
    assert_between(f->max_position.y, 0, 0.002);

    start(f, 2, 3, 0);
    set_velocity(f, 3, 0);
    while (f->position.y > 0.002 && f->time < 2) {
        step(f);
        assert_near(f->position.x - f->previous.x, 3 * f->dt, 0.001);
    }
    /* It leaves when its round end has rolled to the slope limit, 0.21 past the edge and 0.09 down. */
    assert_between(f->time, 1.21 / 3 + 0.75, 1.21 / 3 + 0.8 + f->dt);
}

static void the_eye_height_is_smoothed_on_steps(void **state)
{
    walker_fixture *f = *state;
    add_floor(f);
    add_stairs(f, 0.6, 0.33, 4);
    start(f, -1, 0, 0);
    for (int direction = 1; direction >= -1; direction -= 2) {
        reset_tracking(f);
        set_velocity(f, 1.5 * direction, 0);
        while (f->time < 3) {
            const double previous = local_point(f, report(f)->eye).y;
            step(f);
            assert_between(direction * (local_point(f, report(f)->eye).y - previous), -1e-4, 2.5 * f->dt);
        }
        assert_near(local_point(f, report(f)->eye).y - f->position.y, 1.656, 0.005);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        walker_test(stair_climbing_is_frame_rate_independent),
        walker_test(stairs_can_be_climbed_slowly),
        walker_test(stairs_of_every_pitch_go_up_and_down),
        walker_test(open_stairs_can_be_climbed_against_a_wall),
        walker_test(stairs_can_be_climbed_against_a_leaning_wall),
        walker_test(stairs_can_be_climbed_against_a_handrail),
        walker_test(a_kerb_that_meets_a_wall_at_a_slant_is_climbed),
        walker_test(a_steep_bank_of_narrow_courses_is_a_wall),
        walker_test(a_spiral_stair_goes_up_and_down),
        walker_test(the_step_limit_is_exact),
        walker_test(the_limit_holds_for_bevelled_steps),
        walker_test(a_low_board_is_stepped_over),
        walker_test(the_limit_holds_going_down),
        walker_test(a_step_needs_headroom),
        walker_test(it_does_not_step_up_through_a_shelf_over_it),
        walker_test(it_does_not_snap_to_another_storey),
        walker_test(the_eye_height_is_smoothed_on_steps),
    };
    return run_walker_tests(tests, COUNT_OF(tests));
}
