#include "math/vec3.h"
#include "support/check.h"
#include "support/random.h"
#include "support/reference.h"

static void spheres_touch_overlap_and_nest(void **state)
{
    (void)state;
    const vrc_sphere fixed = {{1, 1, 1}, 2};
    vrc_contact contact;
    assert_true(vrc_sphere_sphere(&(vrc_sphere){{4, 5, 1}, 3}, &fixed));
    assert_false(vrc_sphere_sphere(&(vrc_sphere){{4, 5, 1}, 2.999999f}, &fixed));
    assert_false(vrc_sphere_sphere(&(vrc_sphere){{3e-30f, 0, 0}, 1e-30f}, &(vrc_sphere){{0, 0, 0}, 1e-30f}));
    assert_true(vrc_sphere_sphere_contact(&(vrc_sphere){{4, 5, 1}, 3.5f}, &fixed, &contact));
    assert_near(contact.depth, 0.5, 0);
    assert_vec3_near(contact.normal, 0.6, 0.8, 0, 1e-7);
    assert_vec3_near(contact.position, 2.2, 2.6, 1, 2e-7);
    assert_true(vrc_sphere_sphere_contact(&(vrc_sphere){{1, 1, 1}, 1}, &fixed, &contact));
    assert_near(contact.depth, 3, 0);
    assert_vec3_near(contact.normal, 0, 1, 0, 0);
}

static double capsule_separation(const vrc_capsule *a, dvec3 shift, const vrc_capsule *b)
{
    return reference_segment_to_segment(d3_add(d3_from(a->a), shift), d3_add(d3_from(a->b), shift),
                                        d3_from(b->a), d3_from(b->b)) -
           a->radius - b->radius;
}

/* On a coarse grid, segments are often parallel, crossing, collinear or degenerate. */
static vrc_vec3 random_end(rng *r, bool on_grid)
{
    const vrc_vec3 p = random_point(r, 1);
    return on_grid ? v3(roundf(p.x) * 0.7f, roundf(p.y) * 0.3f, roundf(p.z)) : p;
}

static void a_capsule_moved_by_its_contact_just_touches(void **state)
{
    (void)state;
    rng r = {3};
    for (int i = 0; i < 10000; i++) {
        vrc_capsule pair[2];
        for (int k = 0; k < 2; k++) {
            pair[k].a = random_end(&r, i % 2);
            pair[k].b = random_end(&r, i % 2);
            pair[k].radius = random_between(&r, 0, 0.5f);
        }
        vrc_contact contact;
        const double separation = capsule_separation(&pair[0], d3(0, 0, 0), &pair[1]);
        assert_int_equal(vrc_capsule_capsule_contact(&pair[0], &pair[1], &contact), separation <= 0);
        if (separation > 0) continue;
        assert_near(contact.depth, -separation, 1e-6);
        assert_near(capsule_separation(&pair[0], d3_scale(d3_from(contact.normal), contact.depth), &pair[1]),
                    0, 1e-6);
        assert_near(
            reference_point_to_segment(d3_from(contact.position), d3_from(pair[1].a), d3_from(pair[1].b)),
            pair[1].radius, 1e-6);
    }
}

static void closest_points_lie_on_the_shape_at_the_least_distance(void **state)
{
    (void)state;
    rng r = {4};
    for (int i = 0; i < 10000; i++) {
        vrc_vec3 p[4];
        for (int k = 0; k < 4; k++) p[k] = random_end(&r, i % 2);
        const vrc_triangle triangle = {p[0], p[1], p[2]};
        const dtriangle face = reference_triangle(NULL, &triangle);
        vrc_hit hit;
        assert_true(vrc_triangle_closest_point(&triangle, p[3], &hit));
        assert_near(hit.t, reference_point_to_triangle(d3_from(p[3]), &face), 1e-6);
        assert_near(vrc_vec3_distance(v3_add_scaled(hit.position, hit.normal, hit.t), p[3]), 0, 1e-6);
        const vrc_vec3 weighted =
            v3_add_scaled(v3_add_scaled(p[0], v3_sub(p[1], p[0]), hit.u), v3_sub(p[2], p[0]), hit.v);
        assert_near(vrc_vec3_distance(weighted, hit.position), 0, 1e-6);

        const vrc_vec3 on_edge = vrc_segment_closest_point(p[0], p[1], p[3]);
        assert_near(reference_point_to_segment(d3_from(on_edge), face.corner[0], face.corner[1]), 0, 1e-6);
        assert_near(vrc_vec3_distance(on_edge, p[3]),
                    reference_point_to_segment(d3_from(p[3]), face.corner[0], face.corner[1]), 1e-6);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spheres_touch_overlap_and_nest),
        cmocka_unit_test(a_capsule_moved_by_its_contact_just_touches),
        cmocka_unit_test(closest_points_lie_on_the_shape_at_the_least_distance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
