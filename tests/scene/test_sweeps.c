/* Sweeps and closest points against brute force. */
#include "math/vec3.h"
#include "scene_fixture.h"

typedef struct sweep {
    vrc_capsule shape;
    vrc_vec3 motion;
    bool is_sphere;
} sweep;

/* A sweep's segment after a fraction of its motion. */
typedef struct segment {
    dvec3 a, b;
} segment;

static segment segment_at(const sweep *w, double t)
{
    const dvec3 shift = d3_scale(d3_from(w->motion), t);
    return (segment){d3_add(d3_from(w->shape.a), shift), d3_add(d3_from(w->shape.b), shift)};
}

static double distance_at(const sweep *w, double t, const brute_triangle *triangle)
{
    const segment axis = segment_at(w, t);
    return reference_segment_to_triangle(axis.a, axis.b, &triangle->corners);
}

/* The least initial distance to a surface on which the shape may slide over `other`: one that it rests on, or
 * one as far away as the plane of `other`. The radius if there is none. */
static double support_distance(const brute *all, const sweep *w, const brute_triangle *other)
{
    const segment axis = segment_at(w, 0);
    const dvec3 low = reference_min(axis.a, axis.b), high = reference_max(axis.a, axis.b);
    const double to_plane =
        fabs(d3_dot(other->front, d3_sub(capsule_center(&w->shape), other->corners.corner[0]))) -
        fabs(d3_dot(other->front, d3_sub(axis.b, axis.a))) / 2;
    double least = w->shape.radius;
    for (const brute_triangle *support = all->triangles; support < all->triangles + all->count; support++) {
        if (!brute_is_near(support, low, high, w->shape.radius)) continue;
        const double distance = distance_at(w, 0, support);
        if (distance >= w->shape.radius * 15 / 16 - all->error_bound ||
            fabs(distance - to_plane) <= all->error_bound)
            least = double_min(least, distance);
    }
    return least;
}

/* Up to `t`, no triangle comes closer than the radius. If the sweep may leave surfaces, a triangle comes no
 * closer than it is at the start, or than the shape's support is. */
static void check_path_is_clear(const brute *all, const sweep *w, double t)
{
    const segment from = segment_at(w, 0), to = segment_at(w, t);
    const dvec3 low = reference_min(reference_min(from.a, from.b), reference_min(to.a, to.b));
    const dvec3 high = reference_max(reference_max(from.a, from.b), reference_max(to.a, to.b));
    for (const brute_triangle *other = all->triangles; other < all->triangles + all->count; other++) {
        if (!brute_is_near(other, low, high, w->shape.radius)) continue;
        if (!brute_must_see(all, other, capsule_center(&w->shape))) continue;
        const double at_start = distance_at(w, 0, other);
        const bool may_leave = brute_has_flag(all, VRC_FILTER_IGNORE_LEAVING);
        const double min_distance =
            may_leave ? double_min(support_distance(all, w, other), at_start) : w->shape.radius;
        assert_at_most(min_distance - all->error_bound,
                       reference_sweep_to_triangle(from.a, from.b, d3_sub(to.a, from.a), &other->corners));
        if (may_leave && at_start <= all->error_bound) continue;
        assert_holds(!reference_crosses(from.a, to.a, &other->corners, all->error_bound));
        assert_holds(!reference_crosses(from.b, to.b, &other->corners, all->error_bound));
    }
}

static void check_is_deepest(const brute *all, const sweep *w, double distance)
{
    const segment axis = segment_at(w, 0);
    const dvec3 low = reference_min(axis.a, axis.b), high = reference_max(axis.a, axis.b);
    for (const brute_triangle *other = all->triangles; other < all->triangles + all->count; other++)
        if (brute_is_near(other, low, high, distance) &&
            brute_must_see(all, other, capsule_center(&w->shape)))
            assert_at_most(distance, distance_at(w, 0, other) + all->error_bound);
}

/* A point on the side of the triangle where the shape stays, or in its plane if the side is uncertain. */
static dvec3 viewpoint_of(const brute *all, const sweep *w, const vrc_hit *hit)
{
    const brute_triangle *triangle = brute_find(all, hit->instance, hit->triangle);
    const segment from = segment_at(w, 0), to = segment_at(w, hit->t);
    const int votes = brute_side(all, triangle, from.a) + brute_side(all, triangle, from.b) +
                      brute_side(all, triangle, to.a) + brute_side(all, triangle, to.b);
    return votes == 4 || votes == -4 ? to.a : triangle->corners.corner[0];
}

static void check_contact(const brute *all, const sweep *w, const vrc_hit *hit)
{
    assert_holds(hit->t >= 0 && hit->t <= 1);
    const brute_triangle *triangle = brute_check_hit(all, hit, viewpoint_of(all, w, hit));
    assert_holds(brute_may_see(all, triangle, capsule_center(&w->shape)));
    const double distance = distance_at(w, hit->t, triangle);
    assert_at_most(distance, w->shape.radius + all->error_bound);
    if (hit->t == 0 && !brute_has_flag(all, VRC_FILTER_IGNORE_LEAVING)) check_is_deepest(all, w, distance);
    if (distance <= all->error_bound) return;

    const segment axis = segment_at(w, hit->t);
    const dvec3 on_axis = d3_add_scaled(d3_from(hit->position), d3_from(hit->normal), distance);
    assert_at_most(reference_point_to_segment(on_axis, axis.a, axis.b), 2 * all->error_bound);
    assert_at_most(distance, reference_point_to_triangle(on_axis, &triangle->corners) + 2 * all->error_bound);
    if (hit->t > 0 || brute_has_flag(all, VRC_FILTER_IGNORE_LEAVING)) {
        const dvec3 heading = d3_unit_or(d3_from(w->motion), d3(0, 0, 0));
        assert_at_most(d3_dot(d3_from(hit->normal), heading), 2 * all->error_bound / distance);
    }
}

static void check_sweep(const brute *all, const sweep *w, bool hits, const vrc_hit *hit)
{
    if (hits) check_contact(all, w, hit);
    if (!hits || hit->t > 0) check_path_is_clear(all, w, hits ? hit->t : 1);
}

static bool sweep_scene(const scene_fixture *s, size_t k, const sweep *w, vrc_hit *hit)
{
    const vrc_sphere sphere = {w->shape.a, w->shape.radius};
    return w->is_sphere ? vrc_scene_sweep_sphere(s->scenes[k], &sphere, w->motion, s->all.filter, hit)
                        : vrc_scene_sweep_capsule(s->scenes[k], &w->shape, w->motion, s->all.filter, hit);
}

static bool sweep_every_scene(const scene_fixture *s, const sweep *w, vrc_hit *hit)
{
    *hit = missed();
    const bool hits = sweep_scene(s, 0, w, hit);
    assert_holds(hits == (hit->triangle != VRC_NO_TRIANGLE));
    check_sweep(&s->all, w, hits, hit);
    for (size_t k = 0; k < s->scene_count; k++) {
        vrc_hit other = missed();
        assert_holds(sweep_scene(s, k, w, &other) == hits && sweep_scene(s, k, w, NULL) == hits);
        assert_same_bits(&other, hit, 1);
    }
    return hits;
}

static sweep next_sweep(scene_fixture *s, bool is_sphere)
{
    sweep w = {.shape = random_capsule(s, is_sphere), .is_sphere = is_sphere};
    const uint32_t kind = random_below(&s->random, 12);
    const vrc_vec3 direction = edge_case_direction(&s->random);
    w.motion = v3_scale(direction, random_length(s, 0, kind == 0 ? 1e-5f : 3));
    if (kind == 1) w.motion = v3(0, 0, 0);
    if (kind == 2) w.motion = v3_sub(w.shape.b, w.shape.a);
    if (kind >= 6) {
        /* The shape starts further back, and ends at or beyond its original position. */
        w.shape.a = v3_sub(w.shape.a, w.motion);
        w.shape.b = v3_sub(w.shape.b, w.motion);
        w.motion = v3_scale(w.motion, kind % 2 ? 1 : 1.5f);
    }
    name_floats("shape and motion", &w, offsetof(sweep, is_sphere));
    return w;
}

/* After a hit the shape slides on from where it stopped, so that later sweeps start in contact. */
static bool try_sliding(scene_fixture *s, bool is_sphere)
{
    sweep w = next_sweep(s, is_sphere);
    vrc_hit hit;
    bool travelled = false;
    for (int slide = 0; sweep_every_scene(s, &w, &hit) && hit.t > 0 && slide < 2; slide++) {
        travelled = true;
        w.shape.a = v3_add_scaled(w.shape.a, w.motion, hit.t);
        w.shape.b = v3_add_scaled(w.shape.b, w.motion, hit.t);
        w.motion = v3_add_scaled(w.motion, hit.normal, -v3_dot(w.motion, hit.normal));
        name_floats("then", &w, offsetof(sweep, is_sphere));
    }
    return travelled;
}

static bool try_sphere(scene_fixture *s) { return try_sliding(s, true); }
static bool try_capsule(scene_fixture *s) { return try_sliding(s, false); }

/* Sweeps from up to a million times the layout's size away. The hit gets a tolerance for that distance, but
 * the check for missed triangles does not. */
static bool try_distant(scene_fixture *s)
{
    const bool is_sphere = random_below(&s->random, 2);
    sweep w = {.shape = random_capsule(s, is_sphere), .is_sphere = is_sphere};
    const float distance = float_min(ldexpf(s->where->scale, 5 + (int)random_below(&s->random, 16)), 4e17f);
    const vrc_vec3 delta = v3_scale(edge_case_direction(&s->random), distance);
    w.shape.a = v3_sub(w.shape.a, delta);
    w.shape.b = v3_sub(w.shape.b, delta);
    w.motion = v3_scale(delta, 2);
    name_floats("shape and motion", &w, offsetof(sweep, is_sphere));

    const double error_bound = s->all.error_bound;
    vrc_hit hit;
    s->all.error_bound += 2 * FLT_EPSILON * distance;
    const bool hits = sweep_every_scene(s, &w, &hit);
    s->all.error_bound = error_bound;
    if (!hits || hit.t > 0) check_path_is_clear(&s->all, &w, hits ? hit.t : 1);
    return hits;
}

static bool try_one_triangle(scene_fixture *s, const vrc_triangle *triangle)
{
    const sweep w = next_sweep(s, random_below(&s->random, 2));
    const vrc_sphere sphere = {w.shape.a, w.shape.radius};
    vrc_hit hit;
    const bool hits = w.is_sphere ? vrc_sphere_triangle_sweep(&sphere, w.motion, triangle, &hit)
                                  : vrc_capsule_triangle_sweep(&w.shape, w.motion, triangle, &hit);
    check_sweep(&s->all, &w, hits, &hit);
    return hits && hit.t > 0;
}

static void check_closest(const brute *all, vrc_vec3 point, float limit, const vrc_hit *hit)
{
    const sweep still = {.shape = {point, point, 0}};
    check_is_deepest(all, &still, hit ? hit->t : limit);
    if (!hit) return;
    assert_holds(hit->t >= 0 && hit->t <= limit);
    assert_holds(brute_may_see(all, brute_check_hit(all, hit, d3_from(point)), d3_from(point)));
    const dvec3 back = d3_add_scaled(d3_from(hit->position), d3_from(hit->normal), hit->t);
    assert_at_most(distance_between(back, d3_from(point)), all->error_bound);
}

static bool try_closest_point(scene_fixture *s)
{
    const vrc_vec3 point = point_near_surface(s, random_below(&s->random, 2) ? 0.2f : 6);
    float limit = random_below(&s->random, 2) ? INFINITY : random_length(s, 0, 1);
    name_floats("point", &point, sizeof point);
    name_floats("limit", &limit, sizeof limit);
    vrc_hit expected = missed();
    const bool hits = vrc_scene_closest_point(s->scenes[0], point, limit, s->all.filter, &expected);
    check_closest(&s->all, point, limit, hits ? &expected : NULL);
    for (size_t k = 0; k < s->scene_count; k++) {
        vrc_hit hit = missed();
        assert_holds(vrc_scene_closest_point(s->scenes[k], point, limit, s->all.filter, &hit) == hits);
        assert_holds(vrc_scene_closest_point(s->scenes[k], point, limit, s->all.filter, NULL) == hits);
        assert_same_bits(&hit, &expected, 1);
    }
    return hits;
}

PROPERTY(a_sphere_stops_at_its_first_hit, for_each_trial(600, try_sphere))
PROPERTY(a_capsule_stops_at_its_first_hit, for_each_trial(600, try_capsule))
PROPERTY(long_sweeps_do_not_overshoot, for_each_trial(200, try_distant))
PROPERTY(single_triangle_sweeps_match_brute_force, for_each_triangle(3000, try_one_triangle))
PROPERTY(no_surface_is_closer_than_the_closest_point, for_each_trial(600, try_closest_point))

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sphere_stops_at_its_first_hit),
        cmocka_unit_test(a_capsule_stops_at_its_first_hit),
        cmocka_unit_test(long_sweeps_do_not_overshoot),
        cmocka_unit_test(single_triangle_sweeps_match_brute_force),
        cmocka_unit_test(no_surface_is_closer_than_the_closest_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
