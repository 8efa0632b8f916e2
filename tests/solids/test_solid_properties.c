/* Scene queries on randomly placed solids, against distances found by brute force. Half of the trials use
 * lattice points and right angles, which gives parallel, touching and degenerate cases. */
#include "solid_kinds.h"
#include "support/property.h"
#include "support/reference.h"

enum { MAX_FACES = 64, QUERIES = 24 };

typedef struct trial {
    const setting *where;
    rng r;
    bool on_lattice;
    int kind;
    vrc_scene *scene;
    dtriangle faces[MAX_FACES]; /* In world space. A round solid has its axis. */
    size_t face_count;
    double radius, tolerance;
} trial;

static vrc_vec3 draw_vector(trial *t, float reach)
{
    const vrc_vec3 p = random_point(&t->r, 2 * reach);
    return v3_scale(t->on_lattice ? v3(roundf(p.x), roundf(p.y), roundf(p.z)) : p, t->where->scale / 2);
}

static vrc_vec3 draw_point(trial *t) { return v3_add(t->where->center, draw_vector(t, 2)); }

static vrc_capsule draw_capsule(trial *t)
{
    const vrc_vec3 center = draw_point(t);
    const vrc_vec3 half = random_below(&t->r, 2) ? draw_vector(t, 0.6f) : v3(0, 0, 0);
    return (vrc_capsule){v3_sub(center, half), v3_add(center, half), fabsf(draw_vector(t, 0.7f).x)};
}

static void place(trial *t, vrc_kernel kernel)
{
    soup globe = {0};
    if (t->kind == SOLID_MESH) soup_add_globe(&globe, 2, 0.6f, &t->r);
    vrc_mesh *mesh = globe.count ? solid_of_soup(&globe, kernel) : unit_solid(t->kind, kernel);
    const vrc_quat turn =
        t->on_lattice ? vrc_quat_identity() : vrc_quat_from_axis_angle(random_direction(&t->r), 2);
    const float size = t->where->scale * (t->on_lattice ? 1 : random_between(&t->r, 0.5f, 1.5f));
    const float height = t->kind <= CAPSULE ? size : size / 2;
    const vrc_mat4 transform =
        vrc_mat4_compose(t->where->center, turn, v3(random_below(&t->r, 2) ? size : -size, height, size));
    t->scene = empty_scene();
    assert_ok(vrc_scene_add(t->scene, mesh, &transform, NULL));
    if (random_below(&t->r, 2)) /* Another instance makes queries use the broad phase. */
        place_solid(t->scene, BOX, v3_add(t->where->center, v3(0, 99 * size, 0)), size);

    vrc_triangle faces[MAX_FACES];
    t->face_count = vrc_mesh_copy_triangles(mesh, faces, MAX_FACES);
    for (size_t i = 0; i < t->face_count; i++) t->faces[i] = reference_triangle(&transform, &faces[i]);
    t->radius = t->kind <= CAPSULE ? size : 0;
    t->tolerance = 4 * setting_ulp(t->where, 8);
    vrc_mesh_destroy(mesh);
}

/* The distance of a swept segment from the faces, less the solid's radius. */
static double clearance(const trial *t, dvec3 a, dvec3 b, dvec3 motion)
{
    double least = INFINITY;
    for (size_t i = 0; i < t->face_count; i++)
        least = fmin(least, reference_sweep_to_triangle(a, b, motion, &t->faces[i]));
    return least - t->radius;
}

static double signed_distance(const trial *t, dvec3 p)
{
    double least = INFINITY, angle = 0;
    for (const dtriangle *face = t->faces; face < t->faces + t->face_count; face++) {
        least = fmin(least, reference_point_to_triangle(p, face));
        dvec3 v[3];
        for (int i = 0; i < 3; i++) v[i] = d3_unit_or(d3_sub(face->corner[i], p), d3(1, 0, 0));
        angle += atan2(d3_dot(v[0], d3_cross(v[1], v[2])),
                       1 + d3_dot(v[0], v[1]) + d3_dot(v[1], v[2]) + d3_dot(v[2], v[0]));
    }
    return t->radius > 0 ? least - t->radius : fabs(angle) > 3.14 ? -least : least;
}

static dvec3 center_of(const vrc_capsule *c) { return d3_scale(d3_add(d3_from(c->a), d3_from(c->b)), 0.5); }

static void check_ray(trial *t)
{
    const vrc_vec3 origin = draw_point(t), direction = draw_vector(t, 1);
    const vrc_ray ray = {origin, 0, direction, 4};
    if (v3_max_abs(direction) == 0) return;
    vrc_hit hit = {0}, batched, all[MAX_FACES];
    const bool has_hit = vrc_scene_cast_ray(t->scene, &ray, NULL, &hit);
    assert_holds(vrc_scene_blocks_ray(t->scene, &ray, NULL) == has_hit);
    assert_holds(vrc_scene_cast_rays(t->scene, &ray, 1, NULL, &batched) == has_hit);
    assert_holds((vrc_scene_cast_ray_all(t->scene, &ray, NULL, all, MAX_FACES, NULL) > 0) == has_hit);
    const dvec3 o = d3_from(origin), motion = d3_scale(d3_from(direction), has_hit ? hit.t : 4);
    const double at_start = signed_distance(t, o);
    for (int i = 1; i <= 8 && fabs(at_start) > t->tolerance; i++)
        assert_at_most(-t->tolerance,
                       copysign(1, at_start) * signed_distance(t, d3_add_scaled(o, motion, i / 8.0)));
    if (!has_hit) return;
    assert_same_bits(&hit, &batched, 1);
    assert_same_bits(&hit, all, 1);
    assert_at_most(fabs(signed_distance(t, d3_from(hit.position))), t->tolerance);
    if (t->on_lattice || fabs(at_start) <= t->tolerance) return; /* A tangent ray has no side. */
    assert_holds(hit.back_face == (at_start < 0));
    assert_at_most(d3_dot(d3_from(hit.normal), d3_from(direction)), 0);
}

static void check_closest_point(trial *t)
{
    const vrc_vec3 point = draw_point(t);
    const double expected = signed_distance(t, d3_from(point));
    vrc_hit hit;
    assert_holds(vrc_scene_closest_point(t->scene, point, INFINITY, NULL, &hit));
    assert_at_most(fabs(hit.t - fabs(expected)), t->tolerance);
    const dvec3 back = d3_add_scaled(d3_from(hit.position), d3_from(hit.normal), hit.t);
    assert_at_most(d3_max_abs(d3_sub(back, d3_from(point))), t->tolerance);
    assert_holds(fabs(expected) <= t->tolerance || hit.back_face == (expected < 0));
}

static void check_contacts(trial *t)
{
    const vrc_capsule c = draw_capsule(t);
    const double inside = signed_distance(t, center_of(&c));
    const double gap = clearance(t, d3_from(c.a), d3_from(c.b), d3(0, 0, 0)) - c.radius;
    vrc_contact contact;
    size_t total;
    vrc_scene_capsule_contacts(t->scene, &c, NULL, &contact, 1, &total);
    assert_holds(vrc_scene_overlaps_capsule(t->scene, &c, NULL) == (total > 0));
    assert_holds(total > 0 ? fmin(gap, inside) <= t->tolerance : fmin(gap, inside) >= -t->tolerance);
    if (!total) return;
    assert_at_most(fabs(signed_distance(t, d3_from(contact.position))), t->tolerance);
    if (t->radius > 0) assert_at_most(fabs(contact.depth + gap), t->tolerance);
    if (t->radius == 0 && inside >= -t->tolerance) return;

    assert_holds(total == 1);
    if (t->radius == 0)
        assert_at_most(fabs(d3_length(d3_sub(d3_from(contact.position), center_of(&c))) + inside),
                       t->tolerance);
    if (t->kind == SOLID_MESH) return; /* One move need not clear a solid that is not convex. */
    const dvec3 out = d3_scale(d3_from(contact.normal), contact.depth);
    assert_at_most(c.radius - clearance(t, d3_add(d3_from(c.a), out), d3_add(d3_from(c.b), out), d3(0, 0, 0)),
                   t->tolerance);
    assert_at_most(-signed_distance(t, d3_add(center_of(&c), out)), t->tolerance);
}

static void check_sweep(trial *t)
{
    const vrc_capsule c = draw_capsule(t);
    const vrc_vec3 motion = draw_vector(t, 4);
    const dvec3 a = d3_from(c.a), b = d3_from(c.b);
    vrc_hit hit = {.t = 1};
    const bool has_hit = vrc_scene_sweep_capsule(t->scene, &c, motion, NULL, &hit);
    vrc_contact contact;
    if (vrc_scene_capsule_contacts(t->scene, &c, NULL, &contact, 1, NULL)) {
        assert_holds(has_hit && hit.t == 0);
        const double inside = signed_distance(t, center_of(&c));
        assert_holds(fabs(inside) <= t->tolerance || hit.back_face == (inside < 0));
        if (inside < -t->tolerance) assert_same_bits(&hit.normal, &contact.normal, 1);
        return;
    }
    const dvec3 moved = d3_scale(d3_from(motion), hit.t);
    assert_at_most(c.radius - clearance(t, a, b, moved), t->tolerance);
    assert_at_most(-signed_distance(t, d3_add(center_of(&c), moved)), t->tolerance);
    if (!has_hit) return;
    assert_at_most(clearance(t, d3_add(a, moved), d3_add(b, moved), d3(0, 0, 0)) - c.radius, t->tolerance);
    const dvec3 on_axis = d3_add_scaled(d3_from(hit.position), d3_from(hit.normal), c.radius);
    assert_at_most(reference_point_to_segment(on_axis, d3_add(a, moved), d3_add(b, moved)), t->tolerance);
    assert_at_most(fabs(signed_distance(t, d3_from(hit.position))), t->tolerance);
    assert_holds(!hit.back_face);
}

/* Whether a box, shrunk or grown by a margin, touches the solid. A box mesh gives the distance to a round
 * one. */
static bool box_touches(const trial *t, const vrc_obb *box, double margin)
{
    if (signed_distance(t, d3_from(box->center)) < margin) return true;
    for (size_t i = 0; i < t->face_count; i++)
        if (reference_box_touches(box, t->radius > 0 ? 0 : margin, &t->faces[i])) return true;
    if (t->radius == 0) return false;
    vrc_mesh *mesh;
    vrc_triangle faces[12];
    assert_ok(vrc_mesh_create_box(box, NULL, &mesh, NULL));
    vrc_mesh_copy_triangles(mesh, faces, 12);
    vrc_mesh_destroy(mesh);
    for (size_t i = 0; i < 12; i++) {
        const dtriangle face = reference_triangle(NULL, &faces[i]);
        if (reference_triangle_to_triangle(&face, t->faces) < t->radius + margin) return true;
    }
    return false;
}

static void check_box(trial *t)
{
    vrc_obb box = {.center = draw_point(t)};
    box.half_size = v3_abs(draw_vector(t, 0.8f));
    if (!t->on_lattice) box.rotation = vrc_quat_from_axis_angle(random_direction(&t->r), 1);
    vrc_contact contact;
    size_t total;
    vrc_scene_obb_contacts(t->scene, &box, NULL, &contact, 1, &total);
    assert_holds(vrc_scene_overlaps_obb(t->scene, &box, NULL) == (total > 0));
    assert_holds(box_touches(t, &box, total ? t->tolerance : -t->tolerance) == (total > 0));
    if (!total || (t->radius == 0 && signed_distance(t, d3_from(box.center)) >= -t->tolerance)) return;
    assert_holds(total == 1);
    box.center = v3_add(box.center, v3_scale(contact.normal, contact.depth + 4 * (float)t->tolerance));
    assert_holds(t->kind == SOLID_MESH || !box_touches(t, &box, 0));
}

static void check_pair(trial *t)
{
    const vrc_capsule c = draw_capsule(t);
    vrc_mesh *mesh;
    assert_ok(vrc_mesh_create_capsule(&c, NULL, &mesh, NULL));
    vrc_hit hit;
    assert_holds(vrc_scene_closest_point(t->scene, t->where->center, INFINITY, NULL, &hit));
    const vrc_instance other = place_mesh(t->scene, mesh, v3(0, 0, 0), 1);
    const double gap = fmin(signed_distance(t, center_of(&c)),
                            clearance(t, d3_from(c.a), d3_from(c.b), d3(0, 0, 0)) - c.radius);
    if (fabs(gap) > t->tolerance) {
        assert_holds(vrc_scene_instances_intersect(t->scene, hit.instance, other, NULL) == (gap < 0));
        assert_holds(vrc_scene_instances_intersect(t->scene, other, hit.instance, NULL) == (gap < 0));
    }
    assert_ok(vrc_scene_remove(t->scene, other));
}

static void run_trials(void (*check)(trial *t))
{
    const kernel_list kernels = supported_kernels();
    for (size_t i = 0; i < trial_count(4 * KIND_COUNT * SETTING_COUNT); i++) {
        trial t = {.where = &settings[i % SETTING_COUNT],
                   .r = {i},
                   .on_lattice = i % 2,
                   .kind = (int)(i % KIND_COUNT)};
        name_case(t.where, i);
        place(&t, kernels.kernels[random_below(&t.r, (uint32_t)kernels.count)]);
        for (int query = 0; query < QUERIES; query++) check(&t);
        vrc_scene_destroy(t.scene);
    }
}

PROPERTY(rays_stop_at_the_first_surface, run_trials(check_ray))
PROPERTY(closest_points_are_on_the_surface, run_trials(check_closest_point))
PROPERTY(capsule_contacts_lead_out, run_trials(check_contacts))
PROPERTY(sweeps_stop_at_the_first_touch, run_trials(check_sweep))
PROPERTY(box_contacts_lead_out, run_trials(check_box))
PROPERTY(round_instances_intersect_what_they_touch, run_trials(check_pair))

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_stop_at_the_first_surface),
        cmocka_unit_test(closest_points_are_on_the_surface),
        cmocka_unit_test(capsule_contacts_lead_out),
        cmocka_unit_test(sweeps_stop_at_the_first_touch),
        cmocka_unit_test(box_contacts_lead_out),
        cmocka_unit_test(round_instances_intersect_what_they_touch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
