#include "motion/body/substep_part.h"

VRC_INLINE void add_point(daabb *bounds, dvec3 p)
{
    const dvec3 low = bounds->low, high = bounds->high;
    bounds->low = d3(double_min(low.x, p.x), double_min(low.y, p.y), double_min(low.z, p.z));
    bounds->high = d3(double_max(high.x, p.x), double_max(high.y, p.y), double_max(high.z, p.z));
}

vrc_aabb vrc_hull_aabb(const vrc_swept_hull *hull, double margin)
{
    daabb bounds = {hull->first->start, hull->first->start};
    for (ptrdiff_t i = 0; i < hull->count; i++) {
        const vrc_particle *p = hull->first + i * hull->stride;
        add_point(&bounds, p->start);
        add_point(&bounds, p->position);
    }
    return vrc_padded_aabb(bounds, hull->radius + margin);
}

static void find_slabs(vrc_mover_frame *frame)
{
    const affine pose = vrc_pose_affine(frame->path.end), to_mesh = affine_inverse(&pose);
    const affine rows = affine_transpose(&to_mesh, d3(0, 0, 0));
    const affine scale = {{1 / d3_length(rows.x), 0, 0},
                          {0, 1 / d3_length(rows.y), 0},
                          {0, 0, 1 / d3_length(rows.z)},
                          {0, 0, 0}};
    frame->present_to_slabs = affine_then(&to_mesh, &scale);
    frame->slabs = (daabb){affine_point(&scale, d3_from(frame->path.mesh_bounds.min)),
                           affine_point(&scale, d3_from(frame->path.mesh_bounds.max))};
}

static void set_substep(vrc_mover_frame *frame, const vrc_body_system *system, bool follows_last)
{
    frame->substep = system->substep_in_call;
    if (follows_last) {
        frame->to_scene[0] = frame->to_scene[1];
        frame->from_scene[0] = frame->from_scene[1];
        frame->to_slabs[0] = frame->to_slabs[1];
    }
    for (uint32_t end = follows_last; end < 2; end++) {
        frame->to_scene[end] = vrc_instance_path_between(
            &frame->path, (double)(frame->substep + end) / system->substeps_in_call, 1);
        frame->from_scene[end] = affine_inverse(&frame->to_scene[end]);
        frame->to_slabs[end] = affine_then(&frame->to_scene[end], &frame->present_to_slabs);
    }
}

static vrc_mover_frame *find_frame(const vrc_body *body, vrc_instance instance)
{
    vrc_body_system *system = body->system;
    vrc_mover_frame *frame = &system->mover_frames[instance.index % VRC_MOVER_FRAMES];
    if (frame->opening != body->opening || frame->path.instance.index != instance.index) {
        frame->opening = vrc_local_scene_path(&body->local, instance, &frame->path) ? body->opening : 0;
        if (!frame->opening) return NULL;
        find_slabs(frame);
        set_substep(frame, system, false);
    } else if (frame->substep != system->substep_in_call) {
        set_substep(frame, system, frame->substep + 1 == system->substep_in_call);
    }
    return frame;
}

bool vrc_mover_is_near(const vrc_mover_frame *mover, const vrc_swept_hull *hull)
{
    daabb bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (ptrdiff_t i = 0; i < hull->count; i++) {
        const vrc_particle *p = hull->first + i * hull->stride;
        add_point(&bounds, affine_point(&mover->to_slabs[0], p->start));
        add_point(&bounds, affine_point(&mover->to_slabs[1], p->position));
    }
    const dvec3 above = d3_sub(bounds.low, mover->slabs.high), below = d3_sub(mover->slabs.low, bounds.high);
    return double_max(double_max(above.x, double_max(above.y, above.z)),
                      double_max(below.x, double_max(below.y, below.z))) <= hull->radius;
}

bool vrc_substep_part_next(vrc_substep_part *part)
{
    for (const vrc_instance *instance; (instance = vrc_scene_part_next_mover(&part->of));) {
        vrc_mover_frame *frame = find_frame(part->body, *instance);
        if (!frame || !vrc_mover_is_near(frame, &part->hull)) continue;
        part->mover = frame;
        vrc_scene_part_select(&part->of, &frame->path);
        return true;
    }
    return false;
}

static double squared_travel(const vrc_mover_frame *mover, const vrc_particle *p)
{
    const dvec3 delta =
        d3_sub(affine_point(&mover->to_scene[1], p->position), affine_point(&mover->to_scene[0], p->start));
    return d3_dot(delta, delta);
}

double vrc_mover_travel(const vrc_mover_frame *mover, const vrc_body_capsule *capsule)
{
    const double a = squared_travel(mover, capsule->a);
    return sqrt(capsule->a == capsule->b ? a : double_max(a, squared_travel(mover, capsule->b)));
}

affine vrc_substep_part_motion(const vrc_substep_part *part, dvec3 center)
{
    const affine motion = affine_then(&part->mover->to_scene[0], &part->mover->from_scene[1]);
    affine rigid = vrc_affine_facing(d3(0, 0, 0), motion.z, motion.y);
    rigid.origin = d3_sub(affine_point(&motion, center), affine_direction(&rigid, center));
    return rigid;
}

static void set_plane(vrc_contact_constraint *contact, dvec3 point, dvec3 facing)
{
    contact->point = point;
    contact->normal = d3_unit_or(facing, d3(0, 1, 0));
    contact->plane_offset = d3_dot(contact->normal, point) + contact->size;
}

/* From a point and a normal of the mover in its present pose. */
static void set_mover_plane(vrc_contact_constraint *contact, const vrc_mover_frame *mover, dvec3 point,
                            dvec3 facing)
{
    set_plane(contact, affine_point(&mover->from_scene[1], point),
              affine_unrotate(&mover->to_scene[1], facing));
    contact->is_on_mover = true;
    contact->surface_delta = d3_sub(contact->point, affine_point(&mover->from_scene[0], point));
}

vrc_contact_constraint vrc_substep_part_contact(const vrc_substep_part *part, vrc_surface_point at,
                                                double radius)
{
    vrc_contact_constraint contact = {
        .instance = at.instance, .friction = part->body->constants.friction, .size = radius};
    if (part->mover)
        set_mover_plane(&contact, part->mover, d3_from(at.position), d3_from(at.normal));
    else
        set_plane(&contact, d3_from(at.position), d3_from(at.normal));
    return contact;
}

void vrc_mover_advance_contact(const vrc_mover_frame *mover, vrc_contact_constraint *contact)
{
    set_mover_plane(contact, mover, affine_point(&mover->to_scene[0], contact->point),
                    affine_unrotate(&mover->from_scene[0], contact->normal));
}
