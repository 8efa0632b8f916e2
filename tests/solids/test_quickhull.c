/* The hull is closed, and has every point behind every face, by exact tests. */
#include "core/memory.h"
#include "math/vec3.h"
#include "mesh/quickhull.h"
#include "shape/predicates.h"
#include "support/property.h"

enum { MAX_POINTS = 300 };

static void check_hull(const vrc_vec3 *points, uint32_t count)
{
    vrc_allocator allocator;
    assert_ok(vrc_choose_allocator(NULL, &allocator, NULL));
    uint32_t *indices, triangle_count;
    assert_ok(vrc_quickhull(points, count, &allocator, &indices, &triangle_count, NULL));
    static int uses[MAX_POINTS][MAX_POINTS];
    memset(uses, 0, sizeof uses);
    for (const uint32_t *t = indices; t < indices + 3 * triangle_count; t += 3) {
        const vrc_exact_plane plane = vrc_exact_plane_through(&points[t[0]], &points[t[1]], &points[t[2]]);
        int lowest = 0;
        for (uint32_t i = 0; i < count; i++) {
            const int side = vrc_side_of_plane(&plane, &points[i]);
            assert_holds(side <= 0);
            lowest = side < lowest ? side : lowest;
        }
        assert_holds(lowest < 0);
        for (int k = 0; k < 3; k++) uses[t[k]][t[(k + 1) % 3]]++;
    }
    for (const uint32_t *t = indices; t < indices + 3 * triangle_count; t += 3)
        for (int k = 0; k < 3; k++)
            assert_holds(uses[t[k]][t[(k + 1) % 3]] == 1 && uses[t[(k + 1) % 3]][t[k]] == 1);
    vrc_release(&allocator, indices);
}

static vrc_vec3 draw_point(size_t kind, rng *r)
{
    const vrc_vec3 p = random_point(r, 1), on_lattice = v3(roundf(2 * p.x), roundf(2 * p.y), roundf(2 * p.z));
    switch (kind) {
    case 0: return p;
    case 1: return random_direction(r);
    case 2: return on_lattice;
    case 3: return v3(cosf(3 * p.x), p.y > 0 ? 1 : -1, sinf(3 * p.x));
    default: return v3(p.x, 1e-3f * on_lattice.y, p.z);
    }
}

static void any_set_gets_its_exact_hull(void **state)
{
    (void)state;
    rng r = {1};
    for (size_t trial = 0; trial < trial_count(300); trial++) {
        name_case(settings, trial);
        vrc_vec3 points[MAX_POINTS];
        const uint32_t count = 20 + random_below(&r, MAX_POINTS - 20);
        const vrc_mat4 turn = vrc_mat4_rotation(random_direction(&r), (float)(trial % 2));
        for (uint32_t i = 0; i < count; i++)
            points[i] = vrc_mat4_transform_point(&turn, draw_point(trial % 5, &r));
        check_hull(points, count);
    }
}

static void a_flat_set_is_refused_with_the_cause(void **state)
{
    (void)state;
    static const char *const causes[] = {"none", "at one place", "on one line", "in one plane"};
    vrc_allocator allocator;
    assert_ok(vrc_choose_allocator(NULL, &allocator, NULL));
    rng r = {2};
    for (int trial = 0; trial < 200; trial++) {
        const int kind = trial % 4;
        const vrc_mat4 turn = vrc_mat4_rotation(random_direction(&r), 1);
        vrc_vec3 points[30];
        for (int i = 0; i < 30; i++) {
            const vrc_vec3 p = random_point(&r, 1);
            points[i] = vrc_mat4_transform_point(&turn, v3(kind > 1 ? p.x : 1, kind > 2 ? p.y : 1, 3));
        }
        uint32_t *indices, count;
        vrc_error error;
        assert_int_equal(vrc_quickhull(points, kind ? 30 : 0, &allocator, &indices, &count, &error),
                         VRC_ERROR_INVALID_ARGUMENT);
        assert_contains(error.message, causes[kind]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_set_gets_its_exact_hull),
        cmocka_unit_test(a_flat_set_is_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
