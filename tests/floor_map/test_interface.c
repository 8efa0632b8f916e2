/* Options, limits, progress and failures. */
#include "site.h"
#include "support/counting_allocator.h"

static void open_two_rooms(site *s)
{
    site_open(s, 0);
    add_room(s, -2, 2);
    add_partition(s, 0, 0.1f, 0.5f, 2);
    site_place(s);
}

static void assert_refused(const site *s, vrc_status status, const char *cause)
{
    vrc_floor_map *map;
    vrc_error error;
    assert_int_equal(vrc_floor_map_create(s->scene, &s->desc, &map, &error), status);
    assert_null(map);
    assert_contains(error.message, cause);
}

static void bad_options_are_named(void **state)
{
    (void)state;
    site s;
    open_two_rooms(&s);
    const vrc_floor_map_desc valid = s.desc;
    const float sizes[] = {-1, NAN, INFINITY, 1e-6f};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        s.desc.cell_size = sizes[i];
        assert_refused(&s, VRC_ERROR_INVALID_ARGUMENT, "cell_size");
    }
    s.desc = valid;
    s.desc.max_drop = -1;
    assert_refused(&s, VRC_ERROR_INVALID_ARGUMENT, "max_drop");
    s.desc = valid;
    s.desc.bounds = &(vrc_aabb){.max = {1, NAN, 1}};
    assert_refused(&s, VRC_ERROR_INVALID_ARGUMENT, "bounds");
    s.desc = valid;
    s.walker.radius = -1;
    assert_refused(&s, VRC_ERROR_INVALID_ARGUMENT, "radius");
    site_close(&s);
}

static void a_scene_without_floor_gives_an_empty_map(void **state)
{
    (void)state;
    site s;
    site_open(&s, 0);
    for (int i = 0; i < 2; i++) {
        site_map(&s);
        assert_int_equal(vrc_floor_map_cell_count(s.map), 0);
        assert_null(vrc_floor_map_region(s.map, 0));
        assert_null(vrc_floor_map_find_cell(s.map, v3(0, 0, 0)));
        soup_add(&s.pending, v3(0, 0, 0), v3(5, 0, 0), v3(0, 5, 0));
    }
    site_close(&s);
}

static void bounds_select_a_part(void **state)
{
    (void)state;
    site s;
    site_open(&s, 0);
    add_box(&s, -1e5f, 1e5f, -1, 0, -1e5f, 1e5f);
    add_box(&s, -5, 5, 3, 4, -5, 5);
    s.desc.bounds = &(vrc_aabb){{-2, -INFINITY, -1}, {3, 1, 1}};
    site_map(&s);
    assert_int_equal(vrc_floor_map_region_count(s.map), 1);
    assert_near(vrc_floor_map_region(s.map, 0)->covered_area, 10, 1e-4);
    site_close(&s);
}

static void cells_grow_with_the_floor_and_not_with_empty_space(void **state)
{
    (void)state;
    site s;
    open_two_rooms(&s);
    s.desc.max_columns = 10000;
    soup_add(&s.pending, v3(9e4f, 0, 9e4f), v3(9e4f, 0, 90001), v3(90001, 0, 9e4f));
    site_map(&s);
    assert_near(vrc_floor_map_cell_size(s.map), 0.25, 1e-6);

    add_box(&s, -100, 100, -2, -1, -100, 100);
    site_map(&s);
    assert_between(vrc_floor_map_cell_size(s.map), 2, 4);
    assert_near(vrc_floor_map_region(s.map, 0)->area, 40000, 2000);
    s.desc.cell_size = 0.25f;
    assert_refused(&s, VRC_ERROR_LIMIT, "10000 columns");
    site_close(&s);
}

static void record_progress(void *user, float fraction)
{
    float *last = user;
    assert_between(fraction, *last, *last + 0.2);
    *last = fraction;
}

static void progress_rises_to_one(void **state)
{
    (void)state;
    site s;
    open_two_rooms(&s);
    float last = 0;
    s.desc.progress = record_progress;
    s.desc.user = &last;
    site_map(&s);
    assert_near(last, 1, 0);
    site_close(&s);
}

static bool count_down(void *user) { return --*(int *)user == 0; }

static void a_cancelled_build_ends_at_once_and_frees_everything(void **state)
{
    (void)state;
    site s;
    open_two_rooms(&s);
    counting_allocator counter;
    counting_allocator_init(&counter, 0);
    s.desc.allocator = &counter.allocator;
    s.desc.is_cancelled = count_down;
    for (int calls = 1; calls < 300; calls += 23) {
        int left = calls;
        s.desc.user = &left;
        assert_refused(&s, VRC_ERROR_CANCELLED, "cancelled");
        assert_int_equal(left, 0);
        assert_int_equal(counter.live_blocks, 0);
    }
    site_close(&s);
}

static void short_buffers_are_not_overrun(void **state)
{
    (void)state;
    site s;
    open_two_rooms(&s);
    site_map(&s);
    uint8_t reach[1] = {77};
    assert_true(vrc_floor_map_region_count(s.map) > 1);
    assert_near(vrc_floor_map_reach(s.map, 0, reach, 1), 0, 0);
    assert_int_equal(reach[0], 77);
    size_t total;
    vrc_floor_barrier barrier = {.kind = 77};
    assert_ok(vrc_floor_map_find_barriers(s.map, s.scene, 0, 1, &barrier, 0, &total));
    assert_int_equal(total, 1);
    assert_int_equal(barrier.kind, 77);
    site_close(&s);
}

static void each_allocation_may_fail(void **state)
{
    (void)state;
    site s;
    open_two_rooms(&s);
    s.desc.cell_size = 0.4f;
    counting_allocator counter;
    s.desc.allocator = &counter.allocator;
    vrc_status status = VRC_ERROR_OUT_OF_MEMORY;
    for (size_t fail_at = 1; status != VRC_OK; fail_at++) {
        counting_allocator_init(&counter, fail_at);
        vrc_floor_map *map;
        size_t total;
        status = vrc_floor_map_create(s.scene, &s.desc, &map, NULL);
        if (status == VRC_OK) status = vrc_floor_map_find_barriers(map, s.scene, 0, 1, NULL, 0, &total);
        assert_int_equal(status, counter.requests < fail_at ? VRC_OK : VRC_ERROR_OUT_OF_MEMORY);
        vrc_floor_map_destroy(map);
        assert_int_equal(counter.live_blocks, 0);
    }
    site_close(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_options_are_named),
        cmocka_unit_test(a_scene_without_floor_gives_an_empty_map),
        cmocka_unit_test(bounds_select_a_part),
        cmocka_unit_test(cells_grow_with_the_floor_and_not_with_empty_space),
        cmocka_unit_test(progress_rises_to_one),
        cmocka_unit_test(a_cancelled_build_ends_at_once_and_frees_everything),
        cmocka_unit_test(short_buffers_are_not_overrun),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
