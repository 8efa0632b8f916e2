/* The faces of a box against the scene. Its edges are limbs, so this is for what comes between them, such as
 * the top of a post. */
#include "motion/body/surroundings.h"

static affine frame_in_scene(const vrc_view *view, const vrc_box *box, bool at_start)
{
    const affine world = vrc_box_frame(box, at_start);
    const double fraction = at_start ? 0 : 1;
    const dvec3 center = vrc_view_to_scene(view, world.origin, fraction);
    return vrc_affine_facing(
        center, d3_sub(vrc_view_to_scene(view, d3_add(world.origin, world.z), fraction), center),
        d3_sub(vrc_view_to_scene(view, d3_add(world.origin, world.y), fraction), center));
}

static dvec3 seen_from(const affine *frame, vrc_vec3 point)
{
    return affine_unrotate(frame, d3_sub(d3_from(point), frame->origin));
}

/* A point of the scene, and where on which face it presses. */
typedef struct spike {
    vrc_vec3 position;
    dvec3 local;
    int axis;
} spike;

static void add_touch(const vrc_view *view, vrc_box *box, const affine *frame, spike at)
{
    const dvec3 direction = at.axis == 0 ? frame->x : at.axis == 1 ? frame->y : frame->z;
    const dvec3 inward = d3_component(at.local, at.axis) > 0 ? d3_negate(direction) : direction;
    if (box->touch_count < VRC_LIMB_TOUCHES) box->touch_count++;
    vrc_body_touch *touch = &box->touches[box->touch_count - 1];
    *touch = vrc_view_touch(view, at.position, d3_round(inward), box->radius);
    vrc_touch_add_face(touch, box, at.axis, at.local, 1);
    vrc_touch_begin(touch, view->body->system->step);
}

void vrc_box_probe(const vrc_view *view, vrc_box *box)
{
    const affine frame = frame_in_scene(view, box, true);
    const dvec3 travel =
        affine_unrotate(&frame, d3_sub(frame_in_scene(view, box, false).origin, frame.origin));
    const dvec3 half = box->half;
    const double r = 1.5 * box->radius;
    const vrc_mat4 matrix = affine_round(&frame);
    const vrc_obb shape = {d3_round(frame.origin),
                           d3_round(d3_add(d3_add(half, d3_abs(travel)), d3(r, r, r))),
                           vrc_quat_from_mat4(&matrix)};
    vrc_contact contacts[VRC_PROBE_CONTACTS];
    const size_t count =
        vrc_scene_obb_contacts(view->scene, &shape, &view->filter, contacts, VRC_PROBE_CONTACTS, NULL);
    for (size_t i = 0; i < count && box->touch_count < VRC_LIMB_TOUCHES; i++) {
        const dvec3 local = seen_from(&frame, contacts[i].position);
        const bool beyond[3] = {fabs(local.x) > half.x, fabs(local.y) > half.y, fabs(local.z) > half.z};
        if (beyond[0] + beyond[1] + beyond[2] == 1)
            add_touch(view, box, &frame, (spike){contacts[i].position, local, beyond[1] + 2 * beyond[2]});
    }
}

/* The search for the corner of a triangle that first enters the box between the particles. */
typedef struct search {
    affine start, end;
    dvec3 half;
    double fraction; /* Of the inner step. */
    spike first;
} search;

/* Triangles come in no fixed order, so a tie goes by place. */
static bool comes_first(const search *s, double fraction, vrc_vec3 a)
{
    const vrc_vec3 b = s->first.position;
    if (fraction != s->fraction) return fraction < s->fraction;
    return a.x != b.x ? a.x < b.x : a.y != b.y ? a.y < b.y : a.z < b.z;
}

static void follow_corner(search *s, vrc_vec3 corner)
{
    const dvec3 from = seen_from(&s->start, corner), way = d3_sub(seen_from(&s->end, corner), from);
    for (int axis = 0; axis < 3; axis++) {
        const double height = d3_component(from, axis), gap = fabs(height) - d3_component(s->half, axis);
        const double approach = height > 0 ? -d3_component(way, axis) : d3_component(way, axis);
        if (gap < 0 || approach <= gap) continue;
        const dvec3 local = d3_add_scaled(from, way, gap / approach), out = d3_sub(d3_abs(local), s->half);
        if (d3_component(out, (axis + 1) % 3) > 0 || d3_component(out, (axis + 2) % 3) > 0 ||
            !comes_first(s, gap / approach, corner))
            continue;
        s->fraction = gap / approach;
        s->first = (spike){corner, local, axis};
    }
}

static bool follow_triangle(void *user, const vrc_scene_triangle *triangle)
{
    follow_corner(user, triangle->corners.a);
    follow_corner(user, triangle->corners.b);
    follow_corner(user, triangle->corners.c);
    return true;
}

static search find_spike(const vrc_view *view, const vrc_box *box)
{
    vrc_particle corners[VRC_BOX_CORNERS];
    double travel = 0;
    for (int i = 0; i < VRC_BOX_CORNERS; i++) {
        corners[i] = (vrc_particle){.start = vrc_view_to_scene(view, box->corners[i].start, 0),
                                    .position = vrc_view_to_scene(view, box->corners[i].position, 1)};
        travel = double_max(travel, d3_length(vrc_particle_motion(&corners[i])));
    }
    if (travel < box->radius / 2) return (search){.fraction = 1}; /* The probe has seen to that much. */

    search s = {frame_in_scene(view, box, true), frame_in_scene(view, box, false), box->half, .fraction = 1};
    const daabb way = vrc_bounds_of(corners, VRC_BOX_CORNERS);
    const vrc_aabb reach = {d3_round(way.low), d3_round(way.high)};
    vrc_scene_visit_triangles(view->scene, &reach, &view->filter, follow_triangle, &s);
    return s;
}

bool vrc_box_sweep(const vrc_view *view, vrc_box *box)
{
    const search found = find_spike(view, box);
    if (found.fraction < 1) add_touch(view, box, &found.start, found.first);
    return found.fraction < 1;
}

double vrc_box_safe_fraction(const vrc_view *view, const vrc_box *box)
{
    const double fraction = find_spike(view, box).fraction;
    return fraction < 1 ? fraction / 2 : 1;
}
