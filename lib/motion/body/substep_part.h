/* A part of a body's local scene during one substep: all that is static, or one mover. */
#ifndef VRC_MOTION_BODY_SUBSTEP_PART_H
#define VRC_MOTION_BODY_SUBSTEP_PART_H

#include "motion/body/types.h"

/* The paths of some particles in a substep, and a distance around them. */
typedef struct vrc_swept_hull {
    const vrc_particle *first;
    ptrdiff_t count, stride;
    double radius;
} vrc_swept_hull;

/* A hull reaches twice its shape's radius, which covers the contact margin. */
static inline vrc_swept_hull vrc_capsule_hull(const vrc_body_capsule *capsule)
{
    return (vrc_swept_hull){capsule->a, 1 + (capsule->a != capsule->b), capsule->b - capsule->a,
                            2 * capsule->radius};
}

static inline vrc_swept_hull vrc_box_hull(const vrc_rigid_box *box)
{
    return (vrc_swept_hull){box->corners, VRC_BOX_CORNERS, 1, 2 * box->radius};
}

static inline vrc_swept_hull vrc_body_hull(const vrc_body *body)
{
    return (vrc_swept_hull){body->particles, (ptrdiff_t)body->count.particles, 1, 2 * body->max_radius};
}

typedef struct vrc_substep_part {
    vrc_body *body;
    const vrc_scene *scene;
    vrc_swept_hull hull;
    const vrc_mover_frame *mover; /* NULL for all that is static. Valid until any loop's next mover. */
    vrc_scene_part of;
} vrc_substep_part;

/* An AABB around a hull and a margin. */
vrc_aabb vrc_hull_aabb(const vrc_swept_hull *hull, double margin);

/* Loops over the parts that can touch a hull, as vrc_scene_part_first does. Queries of the static part may
 * reach `margin` beyond the hull. */
VRC_INLINE void vrc_substep_part_first(vrc_substep_part *part, vrc_body *body, vrc_swept_hull hull,
                                       double margin)
{
    part->body = body;
    part->scene = body->local.scene;
    part->hull = hull;
    part->mover = NULL;
    vrc_scene_part_first(&part->of, &body->local,
                         body->local.is_static ? aabb_empty() : vrc_hull_aabb(&part->hull, margin));
}

bool vrc_substep_part_next(vrc_substep_part *part);

/* Whether a mover may touch a hull in this substep. */
bool vrc_mover_is_near(const vrc_mover_frame *mover, const vrc_swept_hull *hull);

/* How far the faster end of a capsule moves in this substep, relative to a mover. */
double vrc_mover_travel(const vrc_mover_frame *mover, const vrc_body_capsule *capsule);

/* Takes a point at the substep's start (0) or end (1) to the scene as it is now, for a query. */
static inline dvec3 vrc_substep_to_scene(const vrc_substep_part *part, dvec3 point, int end)
{
    return part->mover ? affine_point(&part->mover->to_scene[end], point) : point;
}

/* The rigid motion that follows a mover in the substep. If the mover stretches, it is exact at `center`. */
affine vrc_substep_part_motion(const vrc_substep_part *part, dvec3 center);

/* A point of the scene as it is now. */
typedef struct vrc_surface_point {
    vrc_vec3 position, normal;
    vrc_instance instance;
} vrc_surface_point;

/* A contact constraint, without particles yet, that keeps `radius` from a point of the part. */
vrc_contact_constraint vrc_substep_part_contact(const vrc_substep_part *part, vrc_surface_point at,
                                                double radius);

/* Moves a contact of the last substep along with its mover. */
void vrc_mover_advance_contact(const vrc_mover_frame *mover, vrc_contact_constraint *contact);

#endif
