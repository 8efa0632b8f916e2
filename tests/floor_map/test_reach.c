/* What can be reached, and the barriers in the way. Each building has its start at x = -2. */
#include "site.h"

static void assert_reach(const site *s, float x, float y, vrc_reach expected)
{
    assert_holds(reach_between(s, region_at(s, -2, 0, 0), region_at(s, x, y, 0)) == expected);
}

/* Returns whether the region at (x, y) has a barrier, with its position in the building's frame. */
static bool find_barrier(const site *s, float x, float y, vrc_floor_barrier *out)
{
    vrc_floor_barrier barriers[16];
    size_t total;
    assert_ok(vrc_floor_map_find_barriers(s->map, s->scene, region_at(s, -2, 0, 0)->index, 2, barriers,
                                          COUNT_OF(barriers), &total));
    assert_holds(total <= COUNT_OF(barriers));
    for (size_t i = 0; i < total; i++) {
        if (barriers[i].to != region_at(s, x, y, 0)->index) continue;
        *out = barriers[i];
        out->position = to_site(s, out->position);
        return true;
    }
    return false;
}

static vrc_floor_barrier assert_barrier(const site *s, float x, float y, vrc_barrier_kind kind, double limit)
{
    vrc_floor_barrier barrier;
    assert_reach(s, x, y, VRC_REACH_NONE);
    assert_holds(find_barrier(s, x, y, &barrier));
    name_floats("limit", &barrier.limit, sizeof barrier.limit);
    assert_holds(barrier.kind == kind);
    assert_near(barrier.limit, limit, 0.01);
    assert_holds(barrier.triangle != VRC_NO_TRIANGLE);
    return barrier;
}

static void open_two_rooms(site *s, size_t trial, float thickness, float width, float height)
{
    site_open(s, trial);
    add_room(s, -4, thickness + 3);
    add_partition(s, 0, thickness, width, height);
    site_map(s);
}

/* The free band in the opening is 2 cm wide, and the cells are 25 cm. */
static void an_opening_just_wide_enough_passes_on_any_grid(void **state)
{
    (void)state;
    static const float thicknesses[] = {0.001f, 0.2f, 4};
    for (size_t trial = 0; trial < trial_count(60); trial++) {
        site s;
        open_two_rooms(&s, trial, thicknesses[trial % 3], 0.62f, 2);
        assert_reach(&s, thicknesses[trial % 3] + 2, 0, VRC_REACH_TWO_WAY);
        site_close(&s);
    }
}

static void an_opening_just_too_narrow_is_a_barrier_on_any_grid(void **state)
{
    (void)state;
    static const float thicknesses[] = {0.001f, 0.2f, 4};
    for (size_t trial = 0; trial < trial_count(30); trial++) {
        site s;
        const float thickness = thicknesses[trial % 3], width = trial % 5 == 4 ? 0.35f : 0.59f;
        open_two_rooms(&s, trial, thickness, width, 2);
        const vrc_floor_barrier barrier = assert_barrier(&s, thickness + 2, 0, VRC_BARRIER_NARROW, width);
        assert_vec3_near(barrier.position, -0.15, 0, 0.4, 0.2);
        assert_int_equal(barrier.from, region_at(&s, -2, 0, 0)->index);
        site_close(&s);
    }
}

static void a_lintel_is_a_barrier_below_the_walkers_height(void **state)
{
    (void)state;
    for (size_t trial = 0; trial < trial_count(12); trial++) {
        site s;
        open_two_rooms(&s, trial, 0.2f, 1, 1.82f);
        assert_reach(&s, 2, 0, VRC_REACH_TWO_WAY);
        site_close(&s);

        const float height = trial % 3 == 0 ? 1.78f : 1.1f, width = trial % 3 == 2 ? 0.45f : 1;
        open_two_rooms(&s, trial, 0.2f, width, height);
        assert_near(assert_barrier(&s, 2, 0, VRC_BARRIER_LOW, height).position.x, -0.15, 0.2);
        site_close(&s);
    }
}

static void a_wall_has_no_barrier_and_a_row_of_rooms_has_one_each(void **state)
{
    (void)state;
    site s;
    site_open(&s, 3);
    add_room(&s, -4, 9);
    add_partition(&s, 0, 0.1f, 0.5f, 2);
    add_partition(&s, 3, 3.1f, 1, 1.5f);
    add_box(&s, 6, 6.001f, 0, 3, -2, 2);
    site_map(&s);
    vrc_floor_barrier barrier;
    assert_barrier(&s, 1.5f, 0, VRC_BARRIER_NARROW, 0.5);
    assert_int_equal(assert_barrier(&s, 4.5f, 0, VRC_BARRIER_LOW, 1.5).from,
                     region_at(&s, 1.5f, 0, 0)->index);
    assert_reach(&s, 7.5f, 0, VRC_REACH_NONE);
    assert_false(find_barrier(&s, 7.5f, 0, &barrier));
    site_close(&s);
}

static void a_step_is_a_barrier_above_the_step_height(void **state)
{
    (void)state;
    static const struct {
        float step_height, rise;
    } cases[] = {{0.35f, 0.34f}, {0.35f, 0.37f}, {0.35f, 1.1f}, {0.02f, 0.015f},
                 {0.02f, 0.04f}, {0.02f, 0.15f}, {0, 0.05f}};
    for (size_t trial = 0; trial < trial_count(10) * COUNT_OF(cases); trial++) {
        const float rise = cases[trial % COUNT_OF(cases)].rise;
        site s;
        site_open(&s, trial / COUNT_OF(cases));
        s.walker.step_height = cases[trial % COUNT_OF(cases)].step_height;
        s.walker.flags = s.walker.step_height > 0 ? 0 : VRC_WALKER_NO_STEPS;
        add_room(&s, -4, 4);
        add_box(&s, 0, 4, 0, rise, -2, 2);
        name_floats("step height and rise", &cases[trial % COUNT_OF(cases)], sizeof *cases);
        site_map(&s);
        if (rise < s.walker.step_height) {
            assert_reach(&s, 2, rise, VRC_REACH_TWO_WAY);
        } else {
            assert_near(assert_barrier(&s, 2, rise, VRC_BARRIER_HIGH, rise).position.x, -0.2, 0.15);
            assert_holds(reach_between(&s, region_at(&s, 2, rise, 0), region_at(&s, -2, 0, 0)) ==
                         VRC_REACH_ONE_WAY);
        }
        site_close(&s);
    }
}

/* At some shifts, the centres of a whole row of columns are where the walker has only just climbed the edge.
 */
static void a_step_above_the_radius_is_climbed_at_every_shift_of_the_grid(void **state)
{
    (void)state;
    for (int i = 0; i < 125; i++) {
        site s;
        site_open(&s, 0);
        add_box(&s, -2.5f, 1, -1, 0, -0.3f, 0.3f);
        add_box(&s, 0.002f * (float)i, 1, 0, 0.34f, -0.3f, 0.3f);
        site_map(&s);
        assert_reach(&s, 0.7f, 0.34f, VRC_REACH_TWO_WAY);
        site_close(&s);
    }
}

static void stairs_pass_a_walker_and_stop_a_wheelchair(void **state)
{
    (void)state;
    for (size_t trial = 0; trial < trial_count(12); trial++) {
        site s;
        site_open(&s, trial);
        add_room(&s, -4, 5);
        for (int i = 0; i < 6; i++) { /* Some have open risers. */
            const float top = 0.18f * (float)(i + 1), x = 0.26f * (float)i;
            add_box(&s, x, i < 5 ? x + 0.28f : 5, trial % 3 ? 0 : top - 0.04f, top, -2, 2);
        }
        site_map(&s);
        assert_reach(&s, 3, 1.08f, VRC_REACH_TWO_WAY);
        s.walker.step_height = 0.02f;
        site_map(&s);
        assert_near(assert_barrier(&s, 3, 1.08f, VRC_BARRIER_HIGH, 0.18).position.x, -0.28, 0.05);
        site_close(&s);
    }
}

static void a_ramp_is_a_barrier_above_the_slope_limit(void **state)
{
    (void)state;
    static const struct {
        float limit, slope, rise;
    } cases[] = {{45, 43, 1}, {45, 50, 1}, {5, 4, 0.3f}, {5, 8, 0.3f}};
    for (size_t trial = 0; trial < 4 * COUNT_OF(cases); trial++) {
        const float slope = VRC_RADIANS(cases[trial % 4].slope), rise = cases[trial % 4].rise,
                    run = rise / tanf(slope);
        site s;
        site_open(&s, trial / 4);
        s.walker.max_slope = VRC_RADIANS(cases[trial % 4].limit);
        s.walker.step_height = 0.02f;
        add_room(&s, -4, run + 3);
        soup_add_quad(&s.pending, v3(0, 0, -2), v3(0, 0, 2), v3(run, rise, 2), v3(run, rise, -2));
        add_box(&s, run, run + 3, 0, rise, -2, 2);
        site_map(&s);
        if (slope < s.walker.max_slope)
            assert_reach(&s, run + 2, rise, VRC_REACH_TWO_WAY);
        else
            assert_barrier(&s, run + 2, rise, VRC_BARRIER_STEEP, slope);
        site_close(&s);
    }
}

static void a_drop_is_one_way_up_to_max_drop(void **state)
{
    (void)state;
    for (size_t trial = 0; trial < trial_count(8); trial++) {
        site s;
        site_open(&s, trial);
        add_box(&s, -4, 0, -5, 0, -2, 2);
        add_box(&s, 0, 4, -5, -4, -2, 2);
        s.desc.max_drop = trial % 3 ? 4.2f : 0;
        site_map(&s);
        assert_reach(&s, 2, -4, VRC_REACH_ONE_WAY);
        s.desc.max_drop = 3.6f;
        site_map(&s);
        assert_reach(&s, 2, -4, VRC_REACH_NONE);
        site_close(&s);
    }
}

/* The roof beside it can be dropped from as well. */
static void a_mezzanine_is_too_high_by_its_drop_and_a_roof_has_no_barrier(void **state)
{
    (void)state;
    for (size_t trial = 0; trial < trial_count(8); trial++) {
        site s;
        site_open(&s, trial);
        s.desc.max_drop = trial % 2 ? 1 : 0;
        add_box(&s, -6, 9, -1, 0, -4, 4);
        add_box(&s, 0, 3, 2.6f, 2.8f, -2, 2);
        add_box(&s, 0, 8, 6, 6.2f, -2, 2);
        site_map(&s);
        vrc_floor_barrier barrier = assert_barrier(&s, 1.5f, 2.8f, VRC_BARRIER_HIGH, 2.8);
        assert_near(barrier.position.y, 0, 0.01);
        assert_between(barrier.position.x, -1, 4);
        assert_holds(!find_barrier(&s, 5, 6.2f, &barrier));
        site_close(&s);
    }
}

/* No column's ray meets the floor in the gap. With large cells, the gap lies between two columns. */
static void a_gap_in_the_floor_is_crossed_only_if_the_walker_spans_it(void **state)
{
    (void)state;
    for (size_t trial = 0; trial < trial_count(16); trial++) {
        const float gap = trial % 4 < 2 ? 0.27f : 1.15f;
        site s;
        site_open(&s, trial);
        s.desc.cell_size = trial % 3 == 2 ? 1.2f : 0;
        add_box(&s, -4, 0, -1, 0, -2, 2);
        add_box(&s, gap, 4, -1, 0, -2, 2);
        site_map(&s);
        assert_reach(&s, 2.5f, 0, gap < 0.5f ? VRC_REACH_TWO_WAY : VRC_REACH_NONE);
        site_close(&s);
    }
}

static void filters_sensors_and_attached_walkers_do_not_block(void **state)
{
    (void)state;
    site s;
    open_two_rooms(&s, 2, 0.2f, 0.8f, 2);
    vrc_walker *guard;
    assert_ok(vrc_walker_create(
        &(vrc_walker_desc){.struct_size = sizeof(vrc_walker_desc), .position = to_world(&s, 0.1f, 0, 0.4f)},
        &guard, NULL));
    assert_ok(vrc_walker_attach(guard, s.scene, NULL, NULL));
    add_box(&s, 0, 0.05f, 0, 2, 0, 0.8f);
    const vrc_instance door = site_place(&s);
    site_map(&s);
    assert_reach(&s, 2, 0, VRC_REACH_NONE);

    s.desc.filter = &(vrc_filter){.ignore = door};
    site_map(&s);
    assert_reach(&s, 2, 0, VRC_REACH_TWO_WAY);
    s.desc.filter = NULL;
    assert_ok(vrc_scene_set_flags(s.scene, door, VRC_INSTANCE_SENSOR));
    site_map(&s);
    assert_reach(&s, 2, 0, VRC_REACH_TWO_WAY);
    vrc_walker_destroy(guard);
    site_close(&s);
}

static void a_one_way_wall_is_passed_from_behind(void **state)
{
    (void)state;
    for (size_t trial = 0; trial < trial_count(8); trial++) {
        site s;
        open_two_rooms(&s, trial, 0.2f, 1.5f, 2);
        soup_add_quad(&s.pending, v3(0, 0, -2), v3(0, 3, -2), v3(0, 3, 2), v3(0, 0, 2));
        assert_ok(vrc_scene_set_flags(s.scene, site_place(&s), VRC_INSTANCE_ONE_WAY));
        site_map(&s);
        assert_reach(&s, 2, 0, VRC_REACH_ONE_WAY);
        site_close(&s);
    }
}

/* A player at 60 Hz among random boxes finds no floor that the map calls unreachable. */
static void random_walks_stay_on_reachable_floor(void **state)
{
    (void)state;
    for (size_t trial = 0; trial < trial_count(24); trial++) {
        site s;
        rng r = {trial + 100};
        site_open(&s, trial);
        add_room(&s, -4, 8);
        for (int i = 0; i < 24; i++) {
            const vrc_vec3 at = random_point(&r, 1), size = v3_abs(random_point(&r, 1.2f));
            const float x = 3 + 4 * at.x, y = i % 4 ? 0 : 1 + at.y, z = 2.2f * at.z - 0.3f;
            add_box(&s, x, x + size.x, y, y + 0.75f * size.y, z, z + size.z);
        }
        site_map(&s);
        s.walker.position = to_world(&s, -2, 0, 0);
        vrc_walker *walker;
        assert_ok(vrc_walker_create(&s.walker, &walker, NULL));
        vrc_walker_input input = {.struct_size = sizeof input};
        const vrc_floor_region *start = region_at(&s, -2, 0, 0);
        for (int i = 0; i < 6000; i++) {
            if (i % 30 == 0) input.velocity = random_point(&r, 1.5f);
            assert_ok(vrc_walker_step(walker, s.scene, &input, 1.0f / 60));
            if (!vrc_walker_is_grounded(walker)) continue;
            const vrc_vec3 p = to_site(&s, vrc_walker_position(walker));
            name_case(&settings[0], trial);
            name_floats("position", &p, sizeof p);
            assert_holds(reach_between(&s, start, region_at(&s, p.x, p.y, p.z)) != VRC_REACH_NONE);
        }
        vrc_walker_destroy(walker);
        site_close(&s);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_opening_just_wide_enough_passes_on_any_grid),
        cmocka_unit_test(an_opening_just_too_narrow_is_a_barrier_on_any_grid),
        cmocka_unit_test(a_lintel_is_a_barrier_below_the_walkers_height),
        cmocka_unit_test(a_wall_has_no_barrier_and_a_row_of_rooms_has_one_each),
        cmocka_unit_test(a_step_is_a_barrier_above_the_step_height),
        cmocka_unit_test(a_step_above_the_radius_is_climbed_at_every_shift_of_the_grid),
        cmocka_unit_test(stairs_pass_a_walker_and_stop_a_wheelchair),
        cmocka_unit_test(a_ramp_is_a_barrier_above_the_slope_limit),
        cmocka_unit_test(a_drop_is_one_way_up_to_max_drop),
        cmocka_unit_test(a_mezzanine_is_too_high_by_its_drop_and_a_roof_has_no_barrier),
        cmocka_unit_test(a_gap_in_the_floor_is_crossed_only_if_the_walker_spans_it),
        cmocka_unit_test(filters_sensors_and_attached_walkers_do_not_block),
        cmocka_unit_test(a_one_way_wall_is_passed_from_behind),
        cmocka_unit_test(random_walks_stay_on_reachable_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
