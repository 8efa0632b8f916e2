/* Convex sweeps, overlaps and contacts, and the distance between instances, against brute force. */
#include "convex_shapes.h"

enum { MAX_POINTS = 6, INSTANCE_COUNT = 3 };

/* One set of instances on every kernel. The scalar kernel's scene is first. */
typedef struct world {
    vrc_scene *scenes[KERNEL_COUNT];
    size_t count;
    brute all;
    vrc_instance instances[INSTANCE_COUNT];
} world;

static world make_world(const setting *where, uint32_t triangle_count, float spread, rng *r)
{
    const kernel_list kernels = supported_kernels();
    world w = {.count = kernels.count, .all.error_bound = 4 * setting_ulp(where, 8)};
    for (size_t k = 0; k < w.count; k++) w.scenes[k] = new_scene(kernels.kernels[k]);
    for (size_t i = 0; i < INSTANCE_COUNT; i++) {
        soup s = {0};
        soup_add_scattered(&s, triangle_count + (uint32_t)i / 2, 2, 0.7f, r);
        const vrc_mat4 transform = random_affine(r, where->scale, setting_point(where, spread, r));
        for (size_t k = 0; k < w.count; k++) {
            vrc_mesh *mesh = soup_mesh(&s, kernels.kernels[k]);
            assert_ok(vrc_scene_add(w.scenes[k], mesh, &transform, &w.instances[i]));
            vrc_mesh_destroy(mesh);
        }
        brute_add(&w.all, &s, &transform, w.instances[i]);
        soup_free(&s);
    }
    return w;
}

static void free_world(world *w)
{
    for (size_t k = 0; k < w->count; k++) vrc_scene_destroy(w->scenes[k]);
    brute_free(&w->all);
}

/* A convex shape, with its points in world space too. */
typedef struct shape {
    vrc_vec3 points[MAX_POINTS];
    vrc_convex convex;
    vrc_mat4 transform;
    dvec3 world[MAX_POINTS], center;
} shape;

static void draw_shape(shape *s, const setting *where, rng *r)
{
    s->convex = (vrc_convex){s->points, 1 + random_below(r, MAX_POINTS), 0};
    if (random_below(r, 2)) s->convex.radius = where->scale * random_between(r, 0, 0.3f);
    s->transform = random_affine(r, where->scale, setting_point(where, 3, r));
    if (!random_below(r, 8)) s->transform.m[0] = s->transform.m[1] = s->transform.m[2] = 0;
    s->center = d3(0, 0, 0);
    for (uint32_t i = 0; i < s->convex.count; i++) {
        s->points[i] = i && !random_below(r, 8) ? s->points[i - 1] : random_point(r, 0.5f);
        s->world[i] = reference_transform(&s->transform, d3_from(s->points[i]));
        s->center = d3_add_scaled(s->center, s->world[i], 1.0 / s->convex.count);
    }
}

static double volume(dvec3 a, dvec3 b, dvec3 c, dvec3 p)
{
    return d3_dot(d3_cross(d3_sub(b, a), d3_sub(c, a)), d3_sub(p, a));
}

static bool is_in_tetrahedron(dvec3 a, dvec3 b, dvec3 c, dvec3 d, dvec3 p)
{
    const double whole = volume(a, b, c, d), size = distance_between(a, p);
    return fabs(whole) > 1e-9 * size * size * size && volume(p, b, c, d) * whole > 0 &&
           volume(a, p, c, d) * whole > 0 && volume(a, b, p, d) * whole > 0 && volume(a, b, c, p) * whole > 0;
}

/* The distance of a triangle from the hull of some points, from every triple and quadruple of them. */
static double hull_distance(const dvec3 *p, uint32_t count, const dtriangle *triangle)
{
    double distance = INFINITY;
    for (uint32_t a = 0; a < count; a++)
        for (uint32_t b = a + (count > 2); b < count; b++)
            for (uint32_t c = b + (count > 2); c < count; c++) {
                distance = fmin(distance,
                                reference_triangle_to_triangle(&(dtriangle){{p[a], p[b], p[c]}}, triangle));
                for (uint32_t d = c + 1; d < count; d++)
                    if (is_in_tetrahedron(p[a], p[b], p[c], p[d], triangle->corner[0])) return 0;
            }
    return distance;
}

/* The gap between a triangle and the volume that a shape sweeps between two displacements. It is infinite if
 * it is plainly more than rounding. */
static double gap_to(const world *w, const shape *s, dvec3 from, dvec3 to, const brute_triangle *t)
{
    dvec3 points[2 * MAX_POINTS], low = d3(INFINITY, INFINITY, INFINITY), high = d3_negate(low);
    const uint32_t n = s->convex.count, count = distance_between(from, to) > 0 ? 2 * n : n;
    for (uint32_t i = 0; i < count; i++) {
        points[i] = d3_add(s->world[i % n], i < n ? from : to);
        low = reference_min(low, points[i]), high = reference_max(high, points[i]);
    }
    if (!brute_is_near(t, low, high, s->convex.radius + 4 * w->all.error_bound)) return INFINITY;
    return hull_distance(points, count, &t->corners) - s->convex.radius;
}

static bool accepts_odd(void *user, vrc_instance instance, uint32_t triangle)
{
    (void)user;
    return (instance.index + triangle) % 2;
}

static vrc_filter draw_filter(rng *r)
{
    vrc_filter filter = {.struct_size = sizeof filter,
                         .flags = random_below(r, 4) ? 0 : VRC_FILTER_FRONT_FACES};
    if (!random_below(r, 4)) filter.accept = accepts_odd;
    return filter;
}

static size_t check_contacts(const world *w, const shape *s)
{
    vrc_contact contacts[256], others[COUNT_OF(contacts)];
    const vrc_filter *filter = w->all.filter;
    const size_t count = vrc_scene_convex_contacts(w->scenes[0], &s->convex, &s->transform, filter, contacts,
                                                   COUNT_OF(contacts), NULL);
    for (size_t k = 0; k < w->count; k++) {
        assert_holds(vrc_scene_overlaps_convex(w->scenes[k], &s->convex, &s->transform, filter) ==
                     (count > 0));
        assert_holds(vrc_scene_convex_contacts(w->scenes[k], &s->convex, &s->transform, filter, others,
                                               COUNT_OF(others), NULL) == count);
        assert_same_bits(contacts, others, count);
    }
    const dvec3 still = d3(0, 0, 0);
    for (const brute_triangle *t = w->all.triangles; t < w->all.triangles + w->all.count; t++) {
        const vrc_contact *found = NULL;
        for (size_t i = 0; i < count; i++)
            if (brute_find(&w->all, contacts[i].instance, contacts[i].triangle) == t) {
                assert_holds(!found && (i == 0 || contacts[i].depth <= contacts[i - 1].depth));
                found = &contacts[i];
            }
        const double gap = gap_to(w, s, still, still, t);
        assert_holds(found ? gap <= w->all.error_bound && brute_may_see(&w->all, t, s->center)
                           : gap > 0 || !brute_must_see(&w->all, t, s->center));
        if (!found) continue;
        assert_at_most(reference_point_to_triangle(d3_from(found->position), &t->corners),
                       w->all.error_bound);
        const dvec3 out = d3_scale(d3_from(found->normal), found->depth);
        assert_at_most(fabs(gap_to(w, s, out, out, t)), w->all.error_bound);
    }
    return count;
}

static bool check_sweep(const world *w, const shape *s, vrc_vec3 motion, bool starts_in_contact)
{
    vrc_hit hit = {.t = 1};
    vrc_filter sliding = *w->all.filter;
    sliding.flags |= VRC_FILTER_IGNORE_LEAVING;
    bool has_hit = false;
    for (int pass = 0; pass < 2; pass++)
        for (size_t k = 0; k < w->count; k++) {
            vrc_hit other = {.t = 1};
            has_hit = vrc_scene_sweep_convex(w->scenes[k], &s->convex, &s->transform, motion,
                                             pass ? w->all.filter : &sliding, &other);
            if (k) assert_same_bits(&hit, &other, 1);
            hit = other;
        }
    if (starts_in_contact) {
        vrc_contact deepest;
        vrc_scene_convex_contacts(w->scenes[0], &s->convex, &s->transform, w->all.filter, &deepest, 1, NULL);
        assert_holds(has_hit && hit.t == 0 &&
                     (deepest.depth == s->convex.radius || deepest.depth < w->all.error_bound ||
                      v3_equal(hit.normal, deepest.normal)));
        return false;
    }
    const dvec3 end = d3_scale(d3_from(motion), hit.t), before = d3_scale(end, 1 - 1e-4);
    for (const brute_triangle *t = w->all.triangles; t < w->all.triangles + w->all.count; t++)
        if (brute_must_see(&w->all, t, s->center)) assert_holds(gap_to(w, s, d3(0, 0, 0), before, t) > 0);
    if (!has_hit) return false;
    const brute_triangle *t = brute_find(&w->all, hit.instance, hit.triangle);
    assert_at_most(fabs(gap_to(w, s, end, end, t)), w->all.error_bound);
    assert_at_most(reference_point_to_triangle(d3_from(hit.position), &t->corners), w->all.error_bound);
    assert_unit(hit.normal);
    /* The normal is that of a separating plane through the position. */
    const dvec3 normal = d3_from(hit.normal), position = d3_from(hit.position);
    for (uint32_t i = 0; i < s->convex.count; i++)
        assert_at_most(s->convex.radius - d3_dot(normal, d3_sub(d3_add(s->world[i], end), position)),
                       2 * w->all.error_bound);
    for (int i = 0; i < 3; i++)
        assert_at_most(d3_dot(normal, d3_sub(t->corners.corner[i], position)), 2 * w->all.error_bound);
    return true;
}

static void queries_agree_with_brute_force(void **state)
{
    (void)state;
    rng r = {1};
    /* With fewer trials, chance decides whether enough of them touch anything. */
    const size_t trials = trial_count(150) > 150 ? trial_count(150) : 150;
    size_t contact_count = 0, hit_count = 0;
    for (const setting *where = settings; where < settings + SETTING_COUNT; where++) {
        world w = make_world(where, 60, 1, &r);
        for (size_t trial = 0; trial < trials; trial++) {
            name_case(where, trial);
            shape s;
            draw_shape(&s, where, &r);
            const vrc_filter filter = draw_filter(&r);
            w.all.filter = &filter;
            const size_t count = check_contacts(&w, &s);
            contact_count += count;
            hit_count += check_sweep(&w, &s, random_point(&r, 2 * where->scale), count > 0);
        }
        free_world(&w);
    }
    assert_holds(contact_count > 2 * trials && hit_count > 2 * trials / 3);
}

static void a_box_sweeps_like_its_corners(void **state)
{
    (void)state;
    rng r = {2};
    world w = make_world(settings, 100, 1, &r);
    for (size_t trial = 0; trial < trial_count(3000); trial++) {
        name_case(settings, trial);
        vrc_obb box = {.center = random_point(&r, 4)};
        box.half_size = v3_abs(random_point(&r, 0.6f));
        if (trial % 2) box.rotation = vrc_quat_from_axis_angle(random_direction(&r), 2);
        const vrc_vec3 motion = random_point(&r, 4);
        vrc_hit hit = {.t = 1};
        const bool has_hit = vrc_scene_sweep_obb(w.scenes[trial % w.count], &box, motion, NULL, &hit);
        assert_holds((hit.t == 0) == vrc_scene_overlaps_obb(w.scenes[0], &box, NULL));
        vrc_vec3 corners[8];
        box_corners(box.half_size, corners);
        const vrc_mat4 transform = vrc_mat4_compose(box.center, box.rotation, v3(1, 1, 1));
        vrc_hit other = {.t = 1};
        assert_holds(vrc_scene_sweep_convex(w.scenes[0], &(vrc_convex){corners, 8, 0}, &transform, motion,
                                            NULL, &other) == has_hit);
        assert_at_most(fabsf((hit.t - other.t) * v3_dot(motion, hit.normal)), 1e-5);
    }
    free_world(&w);
}

static void check_distance(const world *w, vrc_instance a, vrc_instance b)
{
    double expected = INFINITY, to_a = INFINITY, to_b = INFINITY;
    float distance, other;
    vrc_vec3 on[2], other_on[2];
    const vrc_filter *filter = w->all.filter;
    assert_holds(
        vrc_scene_instances_distance(w->scenes[0], a, b, INFINITY, filter, &distance, &on[0], &on[1]));
    const brute_triangle *end = w->all.triangles + w->all.count;
    for (const brute_triangle *s = w->all.triangles; s < end; s++) {
        if (same_instance(s->instance, b))
            to_b = fmin(to_b, reference_point_to_triangle(d3_from(on[1]), &s->corners));
        if (!same_instance(s->instance, a) || !brute_accepts(&w->all, s)) continue;
        to_a = fmin(to_a, reference_point_to_triangle(d3_from(on[0]), &s->corners));
        for (const brute_triangle *t = w->all.triangles; t < end; t++)
            if (same_instance(t->instance, b) && brute_accepts(&w->all, t) &&
                brute_is_near(t, s->low, s->high, expected))
                expected = fmin(expected, reference_triangle_to_triangle(&s->corners, &t->corners));
    }
    assert_at_most(fabs(distance - expected), 1e-6 * expected + 1e-4 * w->all.error_bound);
    assert_at_most(to_a + to_b + fabs(distance_between(d3_from(on[0]), d3_from(on[1])) - expected),
                   2 * w->all.error_bound);
    for (size_t k = 0; k < w->count; k++) {
        assert_holds(vrc_scene_instances_distance(w->scenes[k], b, a, distance, filter, &other, &other_on[1],
                                                  &other_on[0]));
        assert_holds(other == distance && same_bits(on, other_on, sizeof on));
        assert_holds(!vrc_scene_instances_distance(w->scenes[k], a, b, nextafterf(distance, -1), filter, NULL,
                                                   NULL, NULL));
    }
}

static void distances_agree_with_brute_force(void **state)
{
    (void)state;
    rng r = {3};
    for (size_t trial = 0; trial < trial_count(42); trial++) {
        const setting *where = &settings[trial % SETTING_COUNT];
        name_case(where, trial);
        world w = make_world(where, 80, 6, &r);
        const vrc_filter filter = draw_filter(&r);
        w.all.filter = &filter;
        for (size_t i = 0; i < INSTANCE_COUNT; i++)
            check_distance(&w, w.instances[i], w.instances[(i + 1) % INSTANCE_COUNT]);
        assert_holds(!vrc_scene_instances_distance(w.scenes[0], w.instances[0], w.instances[0], 1, NULL, NULL,
                                                   NULL, NULL));
        free_world(&w);
    }
}

static void an_invalid_shape_meets_nothing(void **state)
{
    (void)state;
    rng r = {4};
    world w = make_world(settings, 20, 1, &r);
    struct {
        vrc_vec3 points[8], motion;
        vrc_mat4 transform;
        float radius;
    } valid = {.motion = {1, 0, 0}, .transform = vrc_mat4_identity()}, input;
    box_corners(v3(3, 3, 3), valid.points);
    const size_t variant_count = invalid_variant_count(sizeof input);
    for (size_t variant = 0; variant <= variant_count; variant++) {
        name_case(settings, variant);
        input = valid;
        if (variant < variant_count) set_invalid_float(&input, variant);
        assert_holds(vrc_scene_sweep_convex(w.scenes[0], &(vrc_convex){input.points, 8, input.radius},
                                            &input.transform, input.motion, NULL,
                                            NULL) == (variant == variant_count));
    }
    assert_false(vrc_scene_overlaps_convex(w.scenes[0], &(vrc_convex){valid.points, 0, 9}, NULL, NULL));
    assert_false(vrc_scene_overlaps_convex(w.scenes[0], &(vrc_convex){NULL, 8, 9}, NULL, NULL));
    assert_false(vrc_scene_overlaps_convex(w.scenes[0], &(vrc_convex){valid.points, 8, -1}, NULL, NULL));
    free_world(&w);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queries_agree_with_brute_force),
        cmocka_unit_test(a_box_sweeps_like_its_corners),
        cmocka_unit_test(distances_agree_with_brute_force),
        cmocka_unit_test(an_invalid_shape_meets_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
