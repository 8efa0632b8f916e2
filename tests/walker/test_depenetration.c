/* Depenetration at the start, and starting in a scene that has already moved. */
#include "walker/walker_fixture.h"

static void an_initial_overlap_is_resolved(void **state)
{
    const struct {
        double x, y, end_x;
    } starts[] = {{-2, -0.1, -2}, {-0.1, 0, -0.3}, {-0.1, -0.1, -0.3},
                  {-2, -0.6, -2}, {0.05, 0, -0.3}, {0.16, -0.1, 0.5}};
    walker_fixture *f = *state;
    add_floor(f);
    add_block(f, 0, 0.2, 0, 3);
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        spawn(f, starts[i].x, starts[i].y, 0);
        run(f, 0.5);
        assert_near(f->position.x, starts[i].end_x, 0.005);
        assert_near(f->position.z, 0, 0.005);
        assert_between(f->max_position.y, 0, 0.002);
        assert_true(report(f)->grounded);
    }
}

static void it_crouches_when_it_starts_under_a_low_ceiling(void **state)
{
    walker_fixture *f = *state;
    add_floor(f);
    add_block(f, -2, 2, 1.3, 1.4);
    start(f, 0, 0, 0);
    assert_true(report(f)->crouched && is_still(f) && f->position.y < 0.002);
}

static void it_rises_from_deep_in_a_floor(void **state)
{
    const double depths[] = {0.8, 1.2, 1.4};
    walker_fixture *f = *state;
    for (size_t i = 0; i < 2 * COUNT_OF(depths); i++) {
        reset_fixture(f);
        if (i % 2)
            add_floor(f);
        else
            add_block(f, -2, 2, -3, 0);
        start(f, 0, -depths[i / 2], 0);
        assert_between(f->position.y, 0, 0.002);
        assert_true(report(f)->grounded && !report(f)->crouched);
    }
}

static void leaving_a_deep_overlap_gives_no_velocity(void **state)
{
    walker_fixture *f = *state;
    add_block(f, -2, 2, -3, 0);
    spawn(f, 0, -1.2, 0);
    step(f);
    assert_between(f->position.y, -0.002, 0.1);
    assert_between(d3_length(local_vector(f, report(f)->velocity)) * f->dt, 0, 0.1);
}

/* The closest free position is then inside the wall, which only the winding shows. */
static void it_leaves_a_thick_wall_when_its_center_is_inside(void **state)
{
    const double starts[] = {0, 0.1, 0.2};
    walker_fixture *f = *state;
    if (f->variant->is_subdivided || f->variant->mirrored) return;
    add_floor(f);
    add_block(f, 0, 1.2, 0, 3);
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        start(f, starts[i], 0, 0);
        assert_near(f->position.x, -0.3, 0.005);
        assert_between(f->position.y, 0, 0.002);
    }
}

static void it_stays_in_a_room_that_is_wound_like_a_solid(void **state)
{
    const struct {
        double width, x, y;
    } rooms[] = {{1, 0.5, -0.1}, {1, 0.28, 0}, {2, 0.1, -0.1}};
    walker_fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(rooms); i++) {
        reset_fixture(f);
        add_block(f, 0, rooms[i].width, 0, 2.5);
        start(f, rooms[i].x, rooms[i].y, 0);
        assert_near(f->position.x, fmax(rooms[i].x, 0.3), 0.005);
        assert_true(is_still(f));
    }
}

/* The ways in which the end of a passage is closed. */
typedef enum barrier { THICK_WALL, THIN_WALL, REVERSED_WALL, FENCE, RAILING, BARRIER_COUNT } barrier;

static void add_dead_end(walker_fixture *f, barrier kind)
{
    add_floor(f);
    soup_add_box(&f->pending, v3(-9, -0.05f, 0.4f), v3(0, 3, 1.5f));
    soup_add_box(&f->pending, v3(-9, 0, -9), v3(0, 3, -0.4f));
    if (kind == THICK_WALL) add_block(f, 0, 0.2, 0, 3);
    if (kind == THIN_WALL) add_wall(f, 0, -2, 0, 2);
    if (kind == REVERSED_WALL) add_wall(f, 0, 2, 0, -2);
    if (kind == FENCE) add_block(f, 0, 0.02, 0, 0.7);
    for (int i = -4; kind == RAILING && i < 4; i++) add_wall(f, 0, 0.12 * i + 0.05, 0, 0.12 * i + 0.07);
}

static void a_crate_that_hems_it_in_does_not_put_it_behind_a_wall(void **state)
{
    const double depths[] = {0.05, 0.2, 0.4};
    walker_fixture *f = *state;
    for (size_t i = 0; i < BARRIER_COUNT * COUNT_OF(depths); i++) {
        reset_fixture(f);
        add_dead_end(f, (barrier)(i % BARRIER_COUNT));
        start(f, -0.302, 0, 0);
        f->may_penetrate = true;
        soup_add_box(&f->pending, v3(-3, 0, -0.35f),
                     v3((float)(depths[i / BARRIER_COUNT] - 0.61), 2.9f, 0.35f));
        add_ramp(f, -9, 3, 0, 3);
        add_instance(f, NULL);
        for (int j = 0; j < 3; j++) step(f);
        assert_true(report(f)->crushed || i / BARRIER_COUNT == 2 || i % BARRIER_COUNT == FENCE);
        assert_between(f->max_position.x, -3, -0.14);
        assert_between(f->max_position.y, 0, 1.2);
        assert_near(f->position.z, 0, 0.26);
    }
}

static void it_shrinks_when_it_starts_in_a_narrow_gap_or_a_crawl_space(void **state)
{
    walker_fixture *f = *state;
    for (int is_low = 0; is_low < 2; is_low++) {
        reset_fixture(f);
        add_floor(f);
        if (is_low) {
            soup_add_box(&f->pending, v3(-9, 1, -9), v3(9, 1.1f, 9));
        } else {
            soup_add_box(&f->pending, v3(-0.35f, 0, -9), v3(-0.25f, 2, 9));
            soup_add_box(&f->pending, v3(0.25f, 0, -9), v3(0.35f, 2, 9));
        }
        start(f, 0, 0, 0);
        assert_true(report(f)->crushed);
        assert_between(d3_length(f->position), 0, 0.05);
    }
}

static void moves_before_its_first_step_do_not_carry_it(void **state)
{
    walker_fixture *f = *state;
    const affine away = translation(30, 5, 0), home = affine_identity();
    add_block(f, -2, 2, -0.2, 0);
    test_instance *platform = add_instance(f, &away);
    spawn(f, 0, 0, 0);
    move_instance(f, platform, &home);
    run(f, 0.5);
    assert_between(d3_length(f->position), 0, 0.002);
    assert_true(is_still(f));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        walker_test(an_initial_overlap_is_resolved),
        walker_test(it_crouches_when_it_starts_under_a_low_ceiling),
        walker_test(it_rises_from_deep_in_a_floor),
        walker_test(leaving_a_deep_overlap_gives_no_velocity),
        walker_test(it_leaves_a_thick_wall_when_its_center_is_inside),
        walker_test(it_stays_in_a_room_that_is_wound_like_a_solid),
        walker_test(a_crate_that_hems_it_in_does_not_put_it_behind_a_wall),
        walker_test(it_shrinks_when_it_starts_in_a_narrow_gap_or_a_crawl_space),
        walker_test(moves_before_its_first_step_do_not_carry_it),
    };
    return run_walker_tests(tests, COUNT_OF(tests));
}
