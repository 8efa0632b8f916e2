/* Standing positions, teleport arcs, head penetration and cameras. */
#include "walker/walker_fixture.h"

static vrc_sphere world_sphere(const walker_fixture *f, double x, double y, double z, double radius)
{
    return (vrc_sphere){world_point(f, d3(x, y, z)), (float)(radius * f->variant->scale)};
}

static double head_depth(const walker_fixture *f, double x, double y, dvec3 *allowed)
{
    const vrc_sphere head = world_sphere(f, x, y, 0, 0.1);
    vrc_vec3 stop;
    const float depth = vrc_walker_head_depth(f->walker, f->scene, &head, NULL, &stop);
    *allowed = local_point(f, stop);
    return depth / f->variant->scale;
}

static void a_head_leans_over_a_table_but_not_through_a_wall(void **state)
{
    walker_fixture *f = *state;
    dvec3 allowed;
    add_floor(f);
    add_block(f, 0, 1, 0, 0.75);
    start(f, -0.32, 0, 0);
    assert_near(head_depth(f, 0.2, 1.3, &allowed), 0, 0);
    assert_near(allowed.x, 0.2, 0.001);
    assert_true(is_still(f));

    add_wall(f, 0, -2, 0, 2);
    add_instance(f, NULL);
    assert_near(head_depth(f, -0.15, 1.7, &allowed), 0, 0);
    const double offsets[] = {-0.05, 0.2, 2};
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        assert_near(head_depth(f, offsets[i], 1.3, &allowed), offsets[i] + 0.1, 0.002);
        assert_near(allowed.x, -0.1, 0.002);
    }
}

static void a_camera_stays_out_of_walls(void **state)
{
    walker_fixture *f = *state;
    add_floor(f);
    add_wall(f, 1, -5, 1, 5);
    start(f, 0, 0, 0);
    const vrc_sphere behind = world_sphere(f, 4, 2.5, 1, 0.2), free = world_sphere(f, -4, 2.5, 1, 0.2);
    const dvec3 stopped = local_point(f, vrc_walker_follow_camera(f->walker, f->scene, &behind, NULL));
    assert_near(stopped.x, 0.8, 0.002);
    assert_near(stopped.z, 0.2, 0.002);
    const vrc_vec3 camera = vrc_walker_follow_camera(f->walker, f->scene, &free, NULL);
    assert_memory_equal(&camera, &free.center, sizeof camera);
}

/* Throws an arc from (-3, 1, 0) that comes down to y = 0 at x after 0.6 s. */
static bool throw_at(const walker_fixture *f, double x, vrc_landing *landing)
{
    const dvec3 velocity = d3((x + 3) / 0.6, (4.905 * 0.36 - 1) / 0.6, 0);
    const vrc_arc arc = {world_point(f, d3(-3, 1, 0)), d3_round(affine_direction(&f->to_world, velocity)),
                         (float)(9.81 * f->variant->scale), 3};
    return vrc_walker_cast_arc(f->walker, f->scene, &arc, NULL, landing);
}

static void an_arc_lands_only_where_one_can_stand(void **state)
{
    walker_fixture *f = *state;
    vrc_landing landing;
    add_floor(f);
    start(f, -3, 0, 0);
    assert_true(throw_at(f, 1, &landing));
    assert_near(landing.hit.t, 0.6, 0.002);
    assert_near(local_point(f, landing.place).x, 1, 0.005);
    assert_between(local_point(f, landing.place).y, 0, 0.002);

    add_block(f, 0, 2, 1.5, 1.6);
    add_instance(f, NULL);
    assert_false(throw_at(f, 1, &landing));
    assert_near(local_point(f, landing.place).x, 1, 0.005);

    add_wall(f, 4, -2, 4, 2);
    add_instance(f, NULL);
    assert_true(throw_at(f, 3.9, &landing));
    assert_near(local_point(f, landing.place).x, 3.7, 0.005);
    assert_false(throw_at(f, 5, &landing));

    add_ramp(f, -1.5, 0, -0.5, 1.732);
    add_instance(f, NULL);
    assert_false(throw_at(f, -1.2, &landing));
    assert_near(local_normal(f, landing.hit.normal).y, 0.5, 0.001);
}

static void an_arc_may_miss(void **state)
{
    walker_fixture *f = *state;
    vrc_landing landing;
    spawn(f, 0, 0, 0);
    assert_false(throw_at(f, 0, &landing));
    assert_int_equal(landing.hit.triangle, VRC_NO_TRIANGLE);
    assert_near(local_point(f, landing.place).x, 12, 0.001);
}

/* Where it can stand, the walker is teleported, and must stay. */
static bool try_standing(walker_fixture *f, double x, double y, double z)
{
    vrc_vec3 place;
    if (!vrc_walker_can_stand(f->walker, f->scene, world_point(f, d3(x, y, z)), NULL, &place)) return false;
    assert_ok(vrc_walker_teleport(f->walker, place));
    assert_between(penetration_depth(f), 0, 0.001);
    run(f, 0.1);
    assert_between(d3_length(d3_sub(f->position, local_point(f, place))), 0, 0.002);
    assert_true(report(f)->grounded && !report(f)->crouched);
    return true;
}

static void can_stand_needs_ground_and_space(void **state)
{
    walker_fixture *f = *state;
    add_floor(f);
    add_stairs(f, 0.28, 0.18, 10);
    add_ramp(f, -10, 0, -8, 1.6);
    add_wall(f, -20, 0, -15, 0);
    add_wall(f, -20, 0, -20, 5);
    add_wall(f, -30, 0, -30, 5);
    add_wall(f, -30.5, 0, -30.5, 5);
    start(f, -3, 0, 0);
    assert_true(try_standing(f, -3, 0.3, 0) && try_standing(f, -3, -0.3, 0));
    assert_false(try_standing(f, -3, 0.5, 0) || try_standing(f, 100, 0, 0));
    for (int i = 0; i < 10; i++) assert_true(try_standing(f, 0.57 + 0.028 * i, 0.54, 0));
    assert_true(try_standing(f, -9, 0.8, 0));
    assert_true(try_standing(f, -19.98, 0, 0.02));
    assert_near(hypot(f->position.x + 19.7, f->position.z - 0.3), 0, 0.005);
    assert_false(try_standing(f, -30.1, 0, 2));
}

static void an_arc_from_a_hand_behind_a_wall_is_refused(void **state)
{
    const struct {
        double thickness, wall_height, hand_x, hand_y;
        bool is_allowed;
    } cases[] = {{0, 3, 0.3, 1.3, false},   {0.2, 3, 0.3, 1.3, false}, {0.2, 3, 0.1, 1.3, false},
                 {0, 3, 0.005, 0.1, false}, {0, 3, 5, 2.2, false},     {0.1, 1, 0.3, 1.3, true},
                 {0.05, 1, 0.3, 0.9, true}};
    walker_fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        reset_fixture(f);
        add_floor(f);
        add_block(f, 0, cases[i].thickness, 0, cases[i].wall_height);
        start(f, -0.31, 0, 0);
        const vrc_arc arc = {world_point(f, d3(cases[i].hand_x, cases[i].hand_y, 0)),
                             d3_round(affine_direction(&f->to_world, d3(5, 1, 0))),
                             (float)(9.81 * f->variant->scale), 3};
        vrc_landing landing;
        assert_int_equal(vrc_walker_cast_arc(f->walker, f->scene, &arc, NULL, &landing), cases[i].is_allowed);
        assert_int_not_equal(landing.hit.triangle, VRC_NO_TRIANGLE);
    }
}

/* The wall rises from x = 0 and leans over the floor at negative x, by `lean` for each unit of height. */
static void check_places_under_wall(walker_fixture *f, double lean)
{
    for (int i = 0; i < 40; i++) {
        const double x = -0.01 - 0.002 * i * i, headroom_x = -1.5 * lean - 0.3 * hypot(1, lean);
        const vrc_arc arc = {world_point(f, d3(-9, 0.5, 0)),
                             d3_round(affine_direction(&f->to_world, d3(x + 9, -0.5, 0))), 0, 2};
        vrc_landing landing;
        vrc_vec3 place;
        const bool lands = vrc_walker_cast_arc(f->walker, f->scene, &arc, NULL, &landing);
        if (lands) assert_between(local_point(f, landing.place).x, -9, headroom_x);
        if (x < headroom_x) assert_true(lands);
        if (vrc_walker_can_stand(f->walker, f->scene, world_point(f, d3(x, 0, 0)), NULL, &place))
            assert_between(local_point(f, place).x, -9, headroom_x);
    }
}

static void no_place_is_behind_an_overhang(void **state)
{
    const double thicknesses[] = {0, 0.02, 0.2};
    walker_fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(thicknesses); i++)
        for (int degrees = 0; degrees <= 75; degrees += 5) {
            const double lean = tan(degrees * DEGREES), width = thicknesses[i] / cos(degrees * DEGREES);
            reset_fixture(f);
            add_floor(f);
            add_ramp(f, 0, 0, -5 * lean, 5);
            add_ramp(f, width, 0, width - 5 * lean, 5);
            spawn(f, -9, 0, 0);
            check_places_under_wall(f, lean);
        }
}

static void a_point_in_a_step_or_under_a_nosing_has_a_place(void **state)
{
    walker_fixture *f = *state;
    add_floor(f);
    add_block(f, 0, 2, 0, 0.18);
    add_block(f, -0.04, 0, 0.15, 0.18);
    start(f, -3, 0, 0);
    assert_true(try_standing(f, 1, 0, 0));
    assert_near(f->position.y, 0.18, 0.003);
    assert_true(try_standing(f, -0.02, 0, 0));
}

static void find_place_prefers_a_house_to_open_ground(void **state)
{
    walker_fixture *f = *state;
    spawn(f, 0, 0, 0);
    assert_false(vrc_walker_find_place(f->walker, f->scene, NULL, NULL));

    add_floor(f);
    soup_add_box(&f->pending, v3(-4, 3, -4), v3(4, 3.2f, 4));
    soup_add_box(&f->pending, v3(-1, 0, -1), v3(1, 3, 1));
    for (int side = -4; side <= 4; side += 8) {
        soup_add_box(&f->pending, v3((float)side - 0.1f, 0, -4), v3((float)side + 0.1f, 3, 4));
        soup_add_box(&f->pending, v3(-4, 0, (float)side - 0.1f), v3(4, 3, (float)side + 0.1f));
    }
    add_instance(f, NULL);
    vrc_vec3 place;
    assert_true(vrc_walker_find_place(f->walker, f->scene, NULL, &place));
    const dvec3 position = local_point(f, place);
    assert_between(fmax(fabs(position.x), fabs(position.z)), 1.3, 3.6);
    assert_between(position.y, 0, 0.002);
}

static void find_place_finds_distant_islands(void **state)
{
    walker_fixture *f = *state;
    add_block(f, -300, -296, 0, 1);
    soup_add_box(&f->pending, v3(300, 0, 300), v3(304, 1, 304));
    spawn(f, 0, 0, 0);
    vrc_vec3 place;
    assert_true(vrc_walker_find_place(f->walker, f->scene, NULL, &place));
    assert_near(local_point(f, place).y, 1, 0.002);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        walker_test(a_head_leans_over_a_table_but_not_through_a_wall),
        walker_test(a_camera_stays_out_of_walls),
        walker_test(an_arc_lands_only_where_one_can_stand),
        walker_test(an_arc_may_miss),
        walker_test(can_stand_needs_ground_and_space),
        walker_test(an_arc_from_a_hand_behind_a_wall_is_refused),
        walker_test(no_place_is_behind_an_overhang),
        walker_test(a_point_in_a_step_or_under_a_nosing_has_a_place),
        walker_test(find_place_prefers_a_house_to_open_ground),
        walker_test(find_place_finds_distant_islands),
    };
    return run_walker_tests(tests, COUNT_OF(tests));
}
