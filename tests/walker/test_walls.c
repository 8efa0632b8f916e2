/* Floors, walls, corners and ceilings. */
#include "walker/walker_fixture.h"

static void cross_tiles(walker_fixture *f)
{
    start(f, -4, 0, 0);
    set_velocity(f, 3, 0);
    run(f, 2.5);
    assert_near(f->position.x, 3.5, 0.02);
    assert_near(f->position.z, 0, 0.005);
    assert_between(f->max_position.y - f->min_position.y, 0, 0.002);
    assert_between(f->position.y, 0, 0.002);
    assert_false(f->has_left_ground);
}

static void internal_floor_edges_do_not_stop_it(void **state)
{
    walker_fixture *f = *state;
    soup_add_tiles(&f->pending, v3(-5, 0, -1), v3(0.5f, 0, 0), v3(0, 0, 0.5f), 20, 4);
    cross_tiles(f);

    reset_fixture(f);
    for (int x = -10; x < 10; x++)
        for (int z = -1; z < 1; z++) {
            const affine place = translation(x * 0.5, 0, z * 0.5);
            soup_add_box(&f->pending, v3(0, -0.5f, 0), v3(0.5f, 0, 0.5f));
            add_instance(f, &place);
        }
    cross_tiles(f);
}

static void huge_and_tiny_triangles_are_floors_too(void **state)
{
    walker_fixture *f = *state;
    soup_add_tiles(&f->pending, v3(-1e5f, 0, -1e5f), v3(2e5f, 0, 0), v3(0, 0, 2e5f), 1, 1);
    cross_tiles(f);

    reset_fixture(f);
    f->dt = 0.1;
    soup_add_tiles(&f->pending, v3(-4.5f, 0, -0.15f), v3(0.025f, 0, 0), v3(0, 0, 0.025f), 340, 12);
    cross_tiles(f);
}

static void slide_along_wall(walker_fixture *f)
{
    add_floor(f);
    start(f, -8, 0, 0.32);
    set_velocity(f, 2, -2);
    while (f->time < 5) {
        step(f);
        assert_near(f->position.x - f->previous.x, 2 * f->dt, 0.2 * f->dt);
        assert_between(f->position.z, 0.295, 0.325);
        assert_between(f->position.y, 0, 0.002);
    }
    assert_false(f->has_left_ground);
}

static void internal_wall_edges_do_not_stop_it(void **state)
{
    walker_fixture *f = *state;
    soup_add_tiles(&f->pending, v3(-10, 0, 0), v3(0.5f, 0, 0), v3(0, 3, 0), 40, 1);
    slide_along_wall(f);
}

static void a_wall_of_stacked_boxes_is_not_climbed(void **state)
{
    walker_fixture *f = *state;
    for (int x = -9; x < 3; x += 2)
        for (int y = 0; y < 8; y++)
            soup_add_box(&f->pending, v3((float)x, 0.29f * (float)y, -0.2f),
                         v3((float)x + 2, 0.29f * (float)(y + 1), 0));
    slide_along_wall(f);
}

static void corners_neither_jitter_nor_trap_it(void **state)
{
    const struct {
        double degrees, low, high;
    } corners[] = {
        {10, -3.68, -3.38}, {30, -1.24, -1.13}, {90, -0.46, -0.41}, {150, -0.34, -0.30}, {7, -4.97, -4.9}};
    walker_fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        const double half = corners[i].degrees * DEGREES / 2;
        reset_fixture(f);
        add_floor(f);
        add_wall(f, 0, 0, -10 * cos(half), 10 * sin(half));
        add_wall(f, 0, 0, -10 * cos(half), -10 * sin(half));
        start(f, -6, 0, corners[i].degrees < 10 ? 0.05 : 0.1);
        set_velocity(f, 3, 0);
        run(f, 4);
        assert_true(is_still(f));
        assert_between(f->position.x, corners[i].low, corners[i].high);
        set_velocity(f, -3, 0);
        step(f);
        assert_near(f->position.x - f->previous.x, -3 * f->dt, 0.001);
    }
}

static void a_gap_lets_through_only_what_fits(void **state)
{
    const double widths[] = {0.4, 0.59, 0.62}, speeds[] = {1, 3.5, 20};
    walker_fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(widths) * COUNT_OF(speeds); i++) {
        const double half = widths[i / 3] / 2;
        reset_fixture(f);
        add_floor(f);
        add_wall(f, 0, half, 0, 5);
        add_wall(f, 0, -half, 0, -5);
        start(f, -0.5, 0, 0.1);
        set_velocity(f, speeds[i % 3], 0);
        run(f, 1.5);
        if (half > 0.3)
            assert_between(f->position.x, 0.5, 30);
        else
            assert_true(is_still(f) && f->position.x < 0);
    }
}

static void it_slides_round_a_post_that_it_grazes(void **state)
{
    walker_fixture *f = *state;
    add_floor(f);
    soup_add_box(&f->pending, v3(0, 0, -0.05f), v3(0.05f, 2, 0));
    for (int i = 0; i < 10; i++) {
        const double speed = 1.1 + 0.7 * i;
        spawn(f, -0.4, 0, 0.3 - 0.021 * i);
        set_velocity(f, speed, 0);
        run(f, 1.2 / speed);
        assert_between(f->position.x, 0.2, 1.2);
        assert_between(f->position.z, 0.299, 0.305);
    }
}

static void the_whole_body_collides(void **state)
{
    const double heights[][2] = {{1.4, 1.6}, {0.72, 0.76}};
    walker_fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        reset_fixture(f);
        add_floor(f);
        add_block(f, 0, 1, heights[i][0], heights[i][1]);
        start(f, -2, 0, 0);
        set_velocity(f, 3, 0);
        run(f, 1);
        assert_true(is_still(f));
        assert_near(f->position.x, -0.3, 0.005);
    }
}

static void it_slides_along_a_sloping_ceiling(void **state)
{
    walker_fixture *f = *state;
    add_floor(f);
    add_ramp(f, -2, 2.3, 4, 0.8);
    start(f, -2, 0, -1.5);
    set_velocity(f, 3, 1);
    run(f, 2);
    assert_near(f->position.z, 0.5, 0.005);
    assert_near(f->position.x, -0.045, 0.015);
    assert_false(f->has_left_ground);
}

static void nothing_tunnels(void **state)
{
    walker_fixture *f = *state;
    f->dt = 0.1;
    add_floor(f);
    add_wall(f, 5, -5, 5, 5);
    spawn(f, 0, 500, 0);
    run(f, 10);
    assert_near(f->position.y, 9.5, 0.01);
    run(f, 1);
    assert_between(f->min_position.y, 0, 0.002);
    const double speeds[] = {200, 1e4, 1e30};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        start(f, 0, 0, 0);
        set_velocity(f, speeds[i], 0);
        run(f, 0.2);
        assert_between(f->max_position.x, 4.69, 4.7);
    }
}

static void crouching_stands_up_only_where_there_is_room(void **state)
{
    walker_fixture *f = *state;
    add_floor(f);
    add_block(f, 0, 2, 1.2, 1.3);
    start(f, -1, 0, 0);
    set_velocity(f, 2, 0);
    f->input.crouch = 1;
    run(f, 1);
    f->input.crouch = 0;
    step(f);
    assert_true(report(f)->crouched && f->position.x > 0.99);
    assert_between(local_point(f, report(f)->eye).y, 0.9, 1.08);
    run(f, 1.5);
    assert_false(report(f)->crouched || report(f)->crushed);
    assert_near(local_point(f, report(f)->eye).y, 1.656, 0.005);
}

static bool is_not(void *user, vrc_instance instance, uint32_t triangle)
{
    (void)triangle;
    return instance.index != *(const uint32_t *)user;
}

static void filtered_instances_are_not_solid(void **state)
{
    walker_fixture *f = *state;
    add_wall(f, 0, -2, 0, 2);
    const vrc_instance door = add_instance(f, NULL)->instance;
    assert_ok(vrc_scene_set_layers(f->scene, door, 2));
    add_floor(f);
    uint32_t index = door.index;
    const vrc_filter filters[] = {{.struct_size = sizeof(vrc_filter), .layers = 1},
                                  {.struct_size = sizeof(vrc_filter), .ignore = door},
                                  {.struct_size = sizeof(vrc_filter), .accept = is_not, .user = &index}};
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        f->input.filter = NULL;
        start(f, -0.5, 0, 0);
        set_velocity(f, 2, 0);
        run(f, 0.5);
        assert_near(f->position.x, -0.3, 0.005);
        f->input.filter = &filters[i];
        f->may_penetrate = true;
        run(f, 0.5);
        assert_near(f->position.x, 0.7, 0.005);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        walker_test(internal_floor_edges_do_not_stop_it),
        walker_test(huge_and_tiny_triangles_are_floors_too),
        walker_test(internal_wall_edges_do_not_stop_it),
        walker_test(a_wall_of_stacked_boxes_is_not_climbed),
        walker_test(corners_neither_jitter_nor_trap_it),
        walker_test(a_gap_lets_through_only_what_fits),
        walker_test(it_slides_round_a_post_that_it_grazes),
        walker_test(the_whole_body_collides),
        walker_test(it_slides_along_a_sloping_ceiling),
        walker_test(nothing_tunnels),
        walker_test(crouching_stands_up_only_where_there_is_room),
        walker_test(filtered_instances_are_not_solid),
    };
    return run_walker_tests(tests, COUNT_OF(tests));
}
