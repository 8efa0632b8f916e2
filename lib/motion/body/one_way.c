#include "motion/body/one_way.h"

#include "motion/body/scene_collision.h"
#include "scene/edits.h"
#include "scene/filter.h"

/* A particle is in front of a plane when its centre is this many radii above it. */
static const double FRONT_HEIGHT = 0.5;

static bool passes(const vrc_filter *filter, vrc_instance instance, uint32_t triangle)
{
    return !filter->accept || filter->accept(filter->user, instance, triangle);
}

static bool is_one_way_surface(const vrc_scene *scene, vrc_instance instance)
{
    return vrc_scene_flags(scene, instance) & VRC_INSTANCE_ONE_WAY &&
           !(vrc_mesh_flags(vrc_scene_mesh(scene, instance)) & VRC_MESH_SOLID);
}

static bool accept_two_sided(void *user, vrc_instance instance, uint32_t triangle)
{
    const vrc_two_sided_filter *f = user;
    return !is_one_way_surface(f->scene, instance) && passes(f->inner, instance, triangle);
}

const vrc_filter *vrc_without_one_way(vrc_two_sided_filter *storage, const vrc_scene *scene,
                                      const vrc_filter *inner)
{
    *storage = (vrc_two_sided_filter){*inner, inner, scene};
    storage->filter.flags &= ~VRC_FILTER_ONE_WAY;
    storage->filter.accept = accept_two_sided;
    storage->filter.user = storage;
    return &storage->filter;
}

typedef struct passage_search {
    const vrc_substep_part *part;
    vrc_aabb bounds; /* Of the body's path, in the scene as it is now. */
    bool is_passing;
    /* The present triangle. */
    vrc_instance instance;
    bool is_mirrored;
    dvec3 corners[3], normal;
    dvec3 winding; /* The normal that the order of the corners gives. */
} passage_search;

static dvec3 in_scene(const passage_search *s, dvec3 point)
{
    return vrc_substep_to_scene(s->part, point, 0);
}

static double height_of(const passage_search *s, dvec3 point)
{
    return d3_dot(s->normal, d3_sub(in_scene(s, point), s->corners[0]));
}

static bool projects_inside(const passage_search *s, dvec3 point)
{
    const dvec3 p = in_scene(s, point);
    for (int i = 0; i < 3; i++) {
        const dvec3 from = s->corners[i], to = s->corners[(i + 1) % 3];
        if (d3_dot(d3_cross(d3_sub(to, from), d3_sub(p, from)), s->winding) < 0) return false;
    }
    return true;
}

/* Whether the body lies on the triangle's instance, and not on a lower floor of it. */
static bool is_supported(const passage_search *s)
{
    const vrc_body *body = s->part->body;
    for (const vrc_body_capsule *c = body->capsules; c < body->capsules + body->capsule_count; c++)
        for (const vrc_contact_constraint *t = c->contacts; t < c->contacts + c->contact_count; t++) {
            if (!vrc_same_instance(t->instance, s->instance)) continue;
            const double height = height_of(s, t->point);
            if (height > -c->radius || height_of(s, d3_add(t->point, t->normal)) < height) return true;
        }
    return false;
}

/* Whether a bone crosses the triangle, while the centre of mass is behind it. */
static bool hangs_through(const passage_search *s)
{
    const vrc_body *body = s->part->body;
    for (size_t i = body->count.particles; i < body->capsule_count; i++) {
        const dvec3 a = body->capsules[i].a->start, b = body->capsules[i].b->start;
        const double from = height_of(s, a), to = height_of(s, b);
        if ((from < 0) != (to < 0) && projects_inside(s, d3_add_scaled(a, d3_sub(b, a), from / (from - to))))
            return height_of(s, d3_from(vrc_body_position(body, VRC_WHOLE_BODY))) < 0;
    }
    return false;
}

static void list_triangle(vrc_passage *passage, vrc_instance instance, uint32_t triangle)
{
    if (passage->count < VRC_MAX_PASSED_TRIANGLES)
        passage->triangles[passage->count] = vrc_triangle_order(instance, triangle);
    if (!passage->count || instance.index < passage->first_index) passage->first_index = instance.index;
    if (!passage->count || instance.index > passage->last_index) passage->last_index = instance.index;
    passage->count++;
}

static bool visit_triangle(void *user, const vrc_scene_triangle *triangle)
{
    passage_search *s = user;
    vrc_body *body = s->part->body;
    s->corners[0] = d3_from(triangle->corners.a);
    s->corners[1] = d3_from(triangle->corners.b);
    s->corners[2] = d3_from(triangle->corners.c);
    s->winding = d3_cross(d3_sub(s->corners[1], s->corners[0]), d3_sub(s->corners[2], s->corners[0]));
    if (d3_max_abs(s->winding) == 0) return true;
    s->normal = d3_unit_or(s->is_mirrored ? d3_negate(s->winding) : s->winding, d3(0, 1, 0));

    bool is_behind = false, is_under = false;
    for (const vrc_particle *p = body->particles; p < body->particles + body->count.particles; p++) {
        if (height_of(s, p->start) >= FRONT_HEIGHT * p->radius) continue;
        is_behind = true;
        is_under = is_under || projects_inside(s, p->start);
    }
    if (!is_behind) return true;
    list_triangle(&body->passage, triangle->instance, triangle->triangle);
    s->is_passing = s->is_passing || (is_under && !is_supported(s)) || hangs_through(s);
    return true;
}

/* A filter's callback, so that it sees any number of instances. */
static bool visit_instance(void *user, vrc_instance instance, uint32_t triangle)
{
    (void)triangle;
    passage_search *s = user;
    const vrc_scene *scene = s->part->scene;
    if (!is_one_way_surface(scene, instance)) return false;
    const affine pose = vrc_pose_affine(vrc_scene_pose(scene, instance));
    s->instance = instance;
    s->is_mirrored = affine_determinant(&pose) < 0;
    vrc_filter both_sides = s->part->of.filter;
    both_sides.only = instance;
    both_sides.flags = 0;
    vrc_scene_visit_triangles(scene, &s->bounds, &both_sides, visit_triangle, s);
    return false;
}

static bool accept_unpassed(void *user, vrc_instance instance, uint32_t triangle)
{
    const vrc_body *body = user;
    const vrc_passage *passage = &body->passage;
    if (instance.index >= passage->first_index && instance.index <= passage->last_index) {
        const bool is_complete = passage->count <= VRC_MAX_PASSED_TRIANGLES;
        if (!is_complete && is_one_way_surface(body->system->scene, instance)) return false;
        for (size_t i = 0; is_complete && i < passage->count; i++)
            if (passage->triangles[i] == vrc_triangle_order(instance, triangle)) return false;
    }
    return passes(&body->filter, instance, triangle);
}

static vrc_aabb bounds_in_scene(const vrc_substep_part *part)
{
    const vrc_body *body = part->body;
    if (!part->mover) return vrc_padded_aabb(body->bounds, body->max_radius);
    const dvec3 first = vrc_substep_to_scene(part, body->particles->start, 0);
    daabb bounds = {first, first};
    for (const vrc_particle *p = body->particles; p < body->particles + body->count.particles; p++)
        vrc_bounds_add(&bounds, &(vrc_particle){.start = vrc_substep_to_scene(part, p->start, 0),
                                                .position = vrc_substep_to_scene(part, p->position, 1),
                                                .radius = p->radius});
    return vrc_padded_aabb(bounds, body->max_radius);
}

static bool is_passing(vrc_body *body)
{
    vrc_substep_part part;
    passage_search search = {.part = &part};
    vrc_substep_part_first(&part, body, vrc_body_hull(body), body->max_radius);
    do {
        vrc_filter visitor = part.of.filter;
        visitor.accept = visit_instance;
        visitor.user = &search;
        search.bounds = bounds_in_scene(&part);
        vrc_scene_instances_in_box(part.scene, &search.bounds, &visitor, NULL, 0, NULL);
    } while (vrc_substep_part_next(&part));
    return search.is_passing;
}

void vrc_body_update_passage(vrc_body *body)
{
    body->local.filter = body->filter;
    body->passage.count = 0;
    if (!body->is_free && is_passing(body)) {
        body->local.filter.accept = accept_unpassed;
        body->local.filter.user = body;
    }
    /* A cache does not know of the triangles that its capsule was behind. */
    if (body->is_behind_one_way || body->passage.count) vrc_body_invalidate_contacts(body);
    body->is_behind_one_way = body->passage.count > 0;
}
