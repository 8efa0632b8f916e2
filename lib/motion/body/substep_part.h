/* A part of a body's local scene during one substep: all that is static, or one mover. */
#ifndef VRC_MOTION_BODY_SUBSTEP_PART_H
#define VRC_MOTION_BODY_SUBSTEP_PART_H

#include "motion/body/types.h"

typedef struct vrc_substep_part {
    vrc_body *body;
    const vrc_scene *scene;
    vrc_scene_part of;
    affine to_scene[2]; /* For a mover: from the substep's start and end to its present pose. */
} vrc_substep_part;

/* Loops over the parts within a margin of some bounds, as vrc_scene_part_first does. */
VRC_INLINE void vrc_substep_part_first(vrc_substep_part *part, vrc_body *body, daabb bounds, double margin)
{
    part->body = body;
    part->scene = body->local.scene;
    vrc_scene_part_first(&part->of, &body->local,
                         body->local.is_static ? aabb_empty() : vrc_padded_aabb(bounds, margin));
}

bool vrc_substep_part_next(vrc_substep_part *part);

/* Takes a point at the substep's start (0) or end (1) to the scene as it is now, for a query. */
static inline dvec3 vrc_substep_to_scene(const vrc_substep_part *part, dvec3 point, int end)
{
    return part->of.path ? affine_point(&part->to_scene[end], point) : point;
}

/* How a mover's points move in the substep. */
affine vrc_substep_part_motion(const vrc_substep_part *part);

/* A point of the scene as it is now. */
typedef struct vrc_surface_point {
    vrc_vec3 position, normal;
    vrc_instance instance;
} vrc_surface_point;

/* A contact constraint, without particles yet, that keeps `radius` from a point of the part. */
vrc_contact_constraint vrc_substep_part_contact(const vrc_substep_part *part, vrc_surface_point at,
                                                double radius);

#endif
