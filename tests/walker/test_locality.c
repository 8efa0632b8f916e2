/* The work of a step, in counts: it depends only on what is near the walker. */
#include "motion/walker/walker_internal.h"
#include "walker/machines.h"

static bool cache_has_changed(walker_fixture *f)
{
    vrc_triangle_cache *cache = &f->walker->cache;
    const vrc_filter filter = cache->filter;
    return vrc_triangle_cache_sync(cache, f->scene, &filter, &f->walker->pose.capsule);
}

static void only_an_edit_nearby_empties_the_cache(void **state)
{
    walker_fixture *f = *state;
    test_instance *block = add_block_instance(f, 1000, 1001, 0, 1);
    add_floor(f);
    start(f, 0, 0, 0);
    const affine far = translation(1, 0, 0), near = translation(-999.65, 0, 0);
    move_instance(f, block, &far);
    assert_false(cache_has_changed(f));
    move_instance(f, block, &near);
    assert_true(cache_has_changed(f));
}

/* The AABB of every one of these triangles contains the walker. */
static void long_diagonal_triangles_at_a_distance_are_not_cached(void **state)
{
    walker_fixture *f = *state;
    for (int i = 0; i < 600; i++) {
        const float side = i % 2 ? 1.5f : -1.5f, y = 0.003f * (float)i;
        soup_add(&f->pending, v3(side - 20, y, -20), v3(side + 20, y, 20), v3(side + 20, y + 0.01f, 20));
    }
    add_floor(f);
    spawn(f, 0, 0, 0);
    f->may_penetrate = true;
    set_velocity(f, 1, 1);
    run(f, 1);
    assert_near(f->position.x, 1, 0.005);
    assert_between((double)f->walker->cache.count, 1, 40);
}

static bool count_triangle(void *count, vrc_instance instance, uint32_t triangle)
{
    (void)instance, (void)triangle;
    ++*(size_t *)count;
    return true;
}

static void add_rod(walker_fixture *f, vrc_vec3 end, vrc_vec3 along, vrc_vec3 across)
{
    const vrc_vec3 normal = v3_scale(v3_cross(along, across), 1 / v3_length(along));
    vrc_vec3 last = v3_add(end, across);
    for (int i = 1; i <= 24; i++) {
        const float angle = (float)(15 * i * DEGREES);
        const vrc_vec3 next = v3_add_scaled(v3_add_scaled(end, across, cosf(angle)), normal, sinf(angle));
        soup_add_tiles(&f->pending, last, along, v3_sub(next, last), 12, 1);
        last = next;
    }
}

static void leaving_a_chair_tests_fewer_triangles_than_twice_its_own(void **state)
{
    walker_fixture *f = *state;
    for (int i = 0; i < 4; i++)
        add_rod(f, v3(i & 1 ? 0.2f : -0.2f, 0, i & 2 ? 0.2f : -0.2f), v3(0, 0.45f, 0), v3(0.02f, 0, 0));
    for (int i = 0; i < 8; i++) {
        const float x = 0.057f * (float)i - 0.2f;
        add_rod(f, v3(x, 0.45f, -0.2f), v3(0, 0, 0.4f), v3(0.02f, 0, 0));
        add_rod(f, v3(x, 0.45f, 0.2f), v3(0, 0.5f, 0), v3(0.02f, 0, 0));
    }
    const double triangles = f->pending.count;
    add_floor(f);
    size_t count;
    const vrc_filter filter = {.struct_size = sizeof filter, .accept = count_triangle, .user = &count};
    f->input.filter = &filter;
    f->dt = FRAME;
    for (int i = 0; i < 4; i++) {
        spawn(f, i & 1 ? 0.1 : 0, 0, i & 2 ? 0.1 : -0.1);
        count = 0;
        step(f);
        assert_false(report(f)->crushed);
        assert_between((double)count, 1, 2 * triangles);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        walker_test(only_an_edit_nearby_empties_the_cache),
        walker_test(long_diagonal_triangles_at_a_distance_are_not_cached),
        walker_test(leaving_a_chair_tests_fewer_triangles_than_twice_its_own),
    };
    return run_walker_tests(tests, COUNT_OF(tests));
}
