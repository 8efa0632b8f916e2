/* Collision of a box's faces with the scene. The box's edges are capsules, so this handles only the vertices
 * that fit between them, such as the top of a post. */
#include "motion/body/one_way.h"
#include "motion/body/scene_collision.h"
#include "scene/inside.h"

static affine frame_in_scene(const vrc_substep_part *part, const vrc_rigid_box *box, bool at_start)
{
    const affine world = vrc_box_frame(box, at_start);
    const int end = at_start ? 0 : 1;
    const dvec3 center = vrc_substep_to_scene(part, world.origin, end);
    return vrc_affine_facing(center,
                             d3_sub(vrc_substep_to_scene(part, d3_add(world.origin, world.z), end), center),
                             d3_sub(vrc_substep_to_scene(part, d3_add(world.origin, world.y), end), center));
}

static vrc_obb obb_of(const affine *frame, dvec3 half)
{
    const vrc_mat4 matrix = affine_round(frame);
    return (vrc_obb){d3_round(frame->origin), d3_round(half), vrc_quat_from_mat4(&matrix)};
}

static dvec3 to_local(const affine *frame, vrc_vec3 point)
{
    return affine_unrotate(frame, d3_sub(d3_from(point), frame->origin));
}

/* A point of the scene, with the box face that it touches and its position in the box's frame. */
typedef struct face_point {
    vrc_vec3 position;
    dvec3 local;
    int axis;
    vrc_instance instance;
} face_point;

static dvec3 inward_normal(const affine *frame, const face_point *at)
{
    const dvec3 direction = at->axis == 0 ? frame->x : at->axis == 1 ? frame->y : frame->z;
    return d3_component(at->local, at->axis) > 0 ? d3_negate(direction) : direction;
}

/* The corners of a sphere's or a capsule's triangle are the centres of spheres of this radius. */
static double corner_radius(const vrc_scene *scene, const vrc_scene_triangle *triangle)
{
    return v3_equal(triangle->corners.b, triangle->corners.c) ? vrc_instance_radius(scene, triangle->instance)
                                                              : 0;
}

/* Moves the centre of a sphere to its point that is nearest to the face. */
static face_point nearest_to_face(const affine *frame, face_point at, double radius)
{
    if (radius == 0) return at;
    const dvec3 offset = d3_scale(inward_normal(frame, &at), radius);
    at.position = d3_round(d3_add(d3_from(at.position), offset));
    at.local = d3_add(at.local, affine_unrotate(frame, offset));
    return at;
}

static void add_face_contact(const vrc_substep_part *part, vrc_rigid_box *box, const affine *frame,
                             face_point at)
{
    const dvec3 inward = inward_normal(frame, &at);
    if (box->contact_count < VRC_MAX_SHAPE_CONTACTS) box->contact_count++;
    vrc_contact_constraint *contact = &box->contacts[box->contact_count - 1];
    *contact = vrc_substep_part_contact(part, (vrc_surface_point){at.position, d3_round(inward), at.instance},
                                        box->radius);
    vrc_constraint_add_face(contact, box, at.axis, at.local, 1);
    vrc_constraint_prepare(contact, part->body->system->substep_time);
}

/* Triangles come in no fixed order, so ties are broken by position to stay deterministic. */
static bool wins_tie(const face_point *first, const face_point *second)
{
    const vrc_vec3 a = first->position, b = second->position;
    return a.x != b.x   ? a.x < b.x
           : a.y != b.y ? a.y < b.y
           : a.z != b.z ? a.z < b.z
                        : first->instance.index < second->instance.index;
}

enum { FACE_QUADRANTS = 24, VISITS_PER_TOUCH = 8 /* As costly as one triangle that a capsule touches. */ };

/* The search for the nearest vertex over each quadrant of each face. Four of those can support a face. */
typedef struct vertex_search {
    affine frame;
    dvec3 half, reach;
    size_t visits;
    double heights[FACE_QUADRANTS];
    face_point nearest[FACE_QUADRANTS];
    const vrc_scene *scene;
} vertex_search;

static void find_vertex(vertex_search *s, vrc_vec3 corner, double radius, vrc_instance instance)
{
    const dvec3 local = to_local(&s->frame, corner), out = d3_sub(d3_abs(local), s->half);
    if ((out.x > 0) + (out.y > 0) + (out.z > 0) != 1) return;
    const face_point at = nearest_to_face(
        &s->frame, (face_point){corner, local, (out.y > 0) + 2 * (out.z > 0), instance}, radius);
    const double height = d3_component(out, at.axis) - radius;
    const int quadrant = 8 * at.axis + (local.x > 0) + 2 * (local.y > 0) + 4 * (local.z > 0);
    if (height <= 0 || height > d3_component(s->reach, at.axis) || height > s->heights[quadrant] ||
        (height == s->heights[quadrant] && !wins_tie(&at, &s->nearest[quadrant])))
        return;
    s->heights[quadrant] = height;
    s->nearest[quadrant] = at;
}

static bool find_vertices(void *user, const vrc_scene_triangle *triangle)
{
    vertex_search *s = user;
    const double radius = corner_radius(s->scene, triangle);
    s->visits++;
    find_vertex(s, triangle->corners.a, radius, triangle->instance);
    find_vertex(s, triangle->corners.b, radius, triangle->instance);
    find_vertex(s, triangle->corners.c, radius, triangle->instance);
    return true;
}

void vrc_box_find_contacts(const vrc_substep_part *part, vrc_rigid_box *box)
{
    vertex_search s;
    s.frame = frame_in_scene(part, box, true);
    s.half = box->half;
    s.visits = 0;
    s.scene = part->scene;
    const dvec3 travel =
        affine_unrotate(&s.frame, d3_sub(frame_in_scene(part, box, false).origin, s.frame.origin));
    const double r = 1.5 * box->radius;
    s.reach = d3_add(d3_abs(travel), d3(r, r, r));
    for (int i = 0; i < FACE_QUADRANTS; i++) s.heights[i] = INFINITY;

    const affine spread = {d3_abs(s.frame.x), d3_abs(s.frame.y), d3_abs(s.frame.z), s.frame.origin};
    const vrc_aabb bounds = aabb_around(s.frame.origin, affine_direction(&spread, d3_add(s.half, s.reach)));
    vrc_scene_visit_triangles(part->scene, &bounds, &part->of.filter, find_vertices, &s);
    part->body->work += s.visits / VISITS_PER_TOUCH;
    while (box->contact_count < VRC_MAX_SHAPE_CONTACTS) {
        int lowest = 0;
        for (int i = 1; i < FACE_QUADRANTS; i++)
            if (s.heights[i] < s.heights[lowest]) lowest = i;
        if (s.heights[lowest] == INFINITY) return;
        add_face_contact(part, box, &s.frame, s.nearest[lowest]);
        s.heights[lowest] = INFINITY;
    }
}

/* The search for the first triangle vertex that enters the box spanned by the corner particles. */
typedef struct vertex_sweep {
    affine start, end;
    dvec3 half;
    double skin;     /* How far outside the corner particles a vertex is stopped. */
    double fraction; /* Of the substep. */
    face_point first;
    bool is_fast; /* Otherwise there was no search. */
    const vrc_scene *scene;
} vertex_sweep;

static void sweep_vertex(vertex_sweep *s, vrc_vec3 corner, double radius, vrc_instance instance)
{
    const dvec3 from = to_local(&s->start, corner), delta = d3_sub(to_local(&s->end, corner), from);
    for (int axis = 0; axis < 3; axis++) {
        const double height = d3_component(from, axis),
                     above_core = fabs(height) - d3_component(s->half, axis) - radius;
        const double separation = above_core - double_min(s->skin, 0.9 * above_core);
        const double approach = height > 0 ? -d3_component(delta, axis) : d3_component(delta, axis);
        if (above_core < 0 || approach <= separation) continue;
        const dvec3 local = d3_add_scaled(from, delta, separation / approach),
                    out = d3_sub(d3_abs(local), s->half);
        const face_point at = nearest_to_face(&s->start, (face_point){corner, local, axis, instance}, radius);
        const double fraction = separation / approach;
        if (d3_component(out, (axis + 1) % 3) > 0 || d3_component(out, (axis + 2) % 3) > 0 ||
            fraction > s->fraction || (fraction == s->fraction && !wins_tie(&at, &s->first)))
            continue;
        s->fraction = fraction;
        s->first = at;
    }
}

static bool sweep_vertices(void *user, const vrc_scene_triangle *triangle)
{
    vertex_sweep *s = user;
    const double radius = corner_radius(s->scene, triangle);
    sweep_vertex(s, triangle->corners.a, radius, triangle->instance);
    sweep_vertex(s, triangle->corners.b, radius, triangle->instance);
    sweep_vertex(s, triangle->corners.c, radius, triangle->instance);
    return true;
}

static vertex_sweep find_first_vertex(const vrc_substep_part *part, const vrc_rigid_box *box)
{
    vrc_particle corners[VRC_BOX_CORNERS];
    double travel = 0;
    for (int i = 0; i < VRC_BOX_CORNERS; i++) {
        corners[i] = (vrc_particle){.start = vrc_substep_to_scene(part, box->corners[i].start, 0),
                                    .position = vrc_substep_to_scene(part, box->corners[i].position, 1)};
        travel = double_max(travel, d3_length(vrc_particle_motion(&corners[i])));
    }
    if (travel < box->radius / 2) return (vertex_sweep){.fraction = 1}; /* The contact margin covers this. */

    for (size_t i = 0; i < VRC_BOX_CORNERS; i++)
        part->body->work += part->body->capsules[box->corners + i - part->body->particles].query_cost;
    vertex_sweep s = {frame_in_scene(part, box, true),
                      frame_in_scene(part, box, false),
                      box->half,
                      0.9 * box->radius,
                      .fraction = 1,
                      .is_fast = true,
                      .scene = part->scene};
    const daabb swept = vrc_bounds_of(corners, VRC_BOX_CORNERS);
    const vrc_aabb query_box = {d3_round(swept.low), d3_round(swept.high)};
    vrc_scene_visit_triangles(part->scene, &query_box, &part->of.filter, sweep_vertices, &s);
    return s;
}

static bool core_overlaps(const vrc_substep_part *part, const vrc_rigid_box *box, bool at_start, double skin)
{
    const affine frame = frame_in_scene(part, box, at_start);
    const vrc_obb core = obb_of(&frame, d3_add(box->half, d3(skin, skin, skin)));
    vrc_two_sided_filter two_sided;
    return vrc_scene_overlaps_obb(part->scene, &core,
                                  vrc_without_one_way(&two_sided, part->scene, &part->of.filter));
}

bool vrc_box_is_pierced(const vrc_substep_part *part, const vrc_rigid_box *box)
{
    /* With more than 0.57 radii, the sharp corners would reach out of the rounded ones. */
    const double skin = box->radius / 2;
    return core_overlaps(part, box, false, skin) &&
           (!core_overlaps(part, box, true, skin) ||
            (core_overlaps(part, box, false, 0) && !core_overlaps(part, box, true, 0)));
}

bool vrc_box_sweep(const vrc_substep_part *part, vrc_rigid_box *box)
{
    const vertex_sweep found = find_first_vertex(part, box);
    if (found.fraction < 1) add_face_contact(part, box, &found.start, found.first);
    /* The sweep takes each path as straight, which it is not when the box turns fast. */
    return found.fraction < 1 || (found.is_fast && vrc_box_is_pierced(part, box));
}

double vrc_box_safe_fraction(const vrc_substep_part *part, const vrc_rigid_box *box)
{
    const double fraction = find_first_vertex(part, box).fraction;
    return fraction < 1 ? fraction / 2 : 1;
}
