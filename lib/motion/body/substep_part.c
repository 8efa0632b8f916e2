#include "motion/body/substep_part.h"

bool vrc_substep_part_next(vrc_substep_part *part)
{
    if (!vrc_scene_part_next(&part->of)) return false;
    const vrc_body_system *system = part->body->system;
    for (uint32_t end = 0; end < 2; end++)
        part->to_scene[end] = vrc_scene_part_between(
            &part->of, (double)(system->substep_in_call + end) / system->substeps_in_call, 1);
    return true;
}

affine vrc_substep_part_motion(const vrc_substep_part *part)
{
    const affine from_scene = affine_inverse(&part->to_scene[1]);
    return affine_then(&part->to_scene[0], &from_scene);
}

vrc_contact_constraint vrc_substep_part_contact(const vrc_substep_part *part, vrc_surface_point at,
                                                double radius)
{
    vrc_contact_constraint contact = {
        .instance = at.instance, .friction = part->body->constants.friction, .size = radius};
    dvec3 point = d3_from(at.position), facing = d3_from(at.normal);
    if (part->of.path) {
        const affine to_start = affine_inverse(&part->to_scene[0]),
                     to_end = affine_inverse(&part->to_scene[1]);
        const dvec3 before = affine_point(&to_start, point);
        point = affine_point(&to_end, point);
        facing = affine_unrotate(&part->to_scene[1], facing);
        contact.is_on_mover = true;
        contact.surface_delta = d3_sub(point, before);
    }
    contact.point = point;
    contact.normal = d3_unit_or(facing, d3(0, 1, 0));
    contact.plane_offset = d3_dot(contact.normal, point) + radius;
    return contact;
}
