/* GJK, EPA and the convex sweep, against the closed forms for boxes and capsules. Half of the cases lie on a
 * coarse lattice, which makes them touch, and makes edges and faces parallel or degenerate. */
#include "shape/gjk.h"
#include "support/property.h"
#include "support/reference.h"

static vrc_vec3 draw_point(rng *r, float reach, bool on_lattice)
{
    const vrc_vec3 p = random_point(r, reach);
    return on_lattice ? v3(roundf(2 * p.x) / 2, roundf(2 * p.y) / 2, roundf(2 * p.z) / 2) : p;
}

static vrc_triangle draw_triangle(rng *r, bool on_lattice)
{
    vrc_triangle t;
    t.a = draw_point(r, 2, on_lattice);
    t.b = draw_point(r, 2, on_lattice);
    t.c = draw_point(r, random_below(r, 8) ? 2 : 200, on_lattice);
    return t;
}

static void a_box_has_the_depth_of_the_separating_axis_test(void **state)
{
    (void)state;
    rng r = {1};
    size_t contacts = 0;
    for (size_t trial = 0; trial < trial_count(40000); trial++) {
        name_case(settings, trial);
        const bool on_lattice = trial % 2;
        vrc_obb box = {.half_size = v3_abs(draw_point(&r, 1.5f, on_lattice)), .rotation = {0, 0, 0, 1}};
        if (!on_lattice) box.rotation = vrc_quat_from_axis_angle(random_direction(&r), 2);
        const vrc_triangle corners = draw_triangle(&r, on_lattice);
        vrc_vec3 points[8];
        for (int i = 0; i < 8; i++)
            points[i] =
                v3(i & 1 ? box.half_size.x : -box.half_size.x, i & 2 ? box.half_size.y : -box.half_size.y,
                   i & 4 ? box.half_size.z : -box.half_size.z);
        const affine map = vrc_affine_from_quat(box.rotation);
        vrc_dhull a = vrc_dhull_of_points(points, 8, &map), b;
        vrc_dtriangle triangle;
        vrc_dtriangle_from(&corners, d3(0, 0, 0), &triangle);
        vrc_dhull_of_triangle(&triangle, &b);

        vrc_contact expected;
        const bool touches = vrc_obb_triangle_contact(&box, &corners, &expected);
        const vrc_closest_points found = vrc_dhull_closest_points(&a, &b);
        const dtriangle reference = reference_triangle(NULL, &corners);
        assert_holds(vrc_dhulls_are_within(&a, &b, 0) == touches && (found.distance <= 0) == touches);
        assert_at_most(reference_point_to_triangle(found.point, &reference), 1e-9);
        if (touches) assert_at_most(fabs(found.distance + expected.depth), 1e-6);
        contacts += touches;

        /* Moved out by the depth, or in by the distance, the box just touches. */
        const dvec3 direction = d3_unit_or(found.direction, d3(NAN, NAN, NAN));
        a.map.origin = d3_scale(direction, -found.distance);
        const dvec3 gap =
            d3_sub(vrc_dhull_support(&a, d3_negate(direction)), vrc_dhull_support(&b, direction));
        assert_at_most(fabs(d3_dot(gap, direction)), 1e-8);
        assert_holds(vrc_dhulls_are_within(&a, &b, 1e-8));
    }
    assert_holds(contacts > trial_count(40000) / 4);
}

static void a_segment_with_a_radius_sweeps_like_a_capsule(void **state)
{
    (void)state;
    rng r = {2};
    size_t hits = 0;
    for (size_t trial = 0; trial < trial_count(60000); trial++) {
        name_case(settings, trial);
        const bool on_lattice = trial % 2;
        const vrc_vec3 half = draw_point(&r, 0.7f, on_lattice), points[2] = {v3_negate(half), half};
        const float radius = (float)random_below(&r, 3) / 4;
        const vrc_vec3 start = draw_point(&r, 4, on_lattice);
        const dvec3 motion = d3_from(v3_sub(draw_point(&r, 2, on_lattice), v3_scale(start, 1.5f)));
        const vrc_triangle corners = draw_triangle(&r, on_lattice);
        const affine identity = affine_identity();
        vrc_dhull a = vrc_dhull_of_points(points, 2, &identity), b;
        vrc_dtriangle triangle;
        vrc_dtriangle_from(&corners, d3_from(start), &triangle);
        vrc_dhull_of_triangle(&triangle, &b);
        const dtriangle reference = {{triangle.corner[0], triangle.corner[1], triangle.corner[2]}};
        const dvec3 first = d3_from(points[0]), second = d3_from(points[1]);
        const double distance = reference_segment_to_triangle(first, second, &reference);
        assert_at_most(fabs(double_max(vrc_dhull_closest_points(&a, &b).distance, 0) - distance), 1e-9);
        if (vrc_dhulls_are_within(&a, &b, radius)) continue;

        vrc_toi toi;
        const bool has_hit = vrc_sweep_dhull(&a, motion, &b, radius, VRC_SWEEP_END, &toi);
        const dvec3 travelled = d3_scale(motion, has_hit ? toi.t : 1);
        const double nearest =
            reference_sweep_to_triangle(first, second, d3_scale(travelled, 1 - 1e-6), &reference);
        assert_holds(nearest > 0 && nearest > radius - 1e-9);
        if (!has_hit) continue;
        hits++;
        assert_at_most(fabs(reference_segment_to_triangle(d3_add(first, travelled), d3_add(second, travelled),
                                                          &reference) -
                            radius),
                       1e-8);
        assert_at_most(reference_point_to_triangle(toi.closest.point, &reference), 1e-9);
        assert_at_most(d3_dot(d3_unit_or(toi.closest.direction, d3(NAN, NAN, NAN)), motion), 1e-3);
    }
    assert_holds(hits > trial_count(60000) / 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_has_the_depth_of_the_separating_axis_test),
        cmocka_unit_test(a_segment_with_a_radius_sweeps_like_a_capsule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
