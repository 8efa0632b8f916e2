/* Ground detection.
 *
 * A contact is ground if its normal is within the slope limit. A steeper contact is also ground if a thin
 * capsule could stand at it or just behind it. That test distinguishes the edge of a step, with any bevel,
 * from a steep slope, a skirting board, a seam in a wall or a bank of narrow courses. Step heights are
 * measured between contact points, because the lower hemisphere would otherwise climb more than the limit. */
#ifndef VRC_MOTION_WALKER_GROUND_H
#define VRC_MOTION_WALKER_GROUND_H

#include "motion/walker/params.h"
#include "motion/walker/walker_scene.h"

/* What every collision query of a walker needs. */
typedef struct vrc_walker_env {
    const vrc_walker_params *params;
    vrc_walker_scene local;
    struct vrc_neighbours *neighbours; /* The other walkers that block a slide. May be NULL. */
} vrc_walker_env;

/* The tolerance lets a walker be put with its position on a platform, which is one skin too low. */
static inline vrc_one_way_origin vrc_one_way_origin_at(const vrc_walker_params *params,
                                                       const vrc_upright_capsule *capsule)
{
    return (vrc_one_way_origin){.capsule = capsule, .tolerance = 2 * params->skin};
}

typedef struct vrc_ground_contact {
    dvec3 point;  /* The contact point. */
    dvec3 normal; /* The ground normal, always within the slope limit. */
    vrc_triangle_id id;
} vrc_ground_contact;

/* The move that brings a capsule to the position being tested. */
typedef struct vrc_ground_approach {
    double height;                     /* Of the base before the move. */
    double run;                        /* The longest horizontal distance of the move. */
    const vrc_ground_contact *contact; /* The ground before the move; NULL in the air. */
    dvec3 heading;                     /* The horizontal direction. Used only in the air. */
} vrc_ground_approach;

typedef struct vrc_ground_result {
    bool has_ground, has_wall;
    vrc_drop_hit ground;
    vrc_world_dtriangle wall; /* Above the ground and within the step height, but with no tread. */
} vrc_ground_result;

/* Whether two contact normals are within 26 degrees of each other, seen from above. */
static inline bool vrc_is_same_side(dvec3 a, dvec3 b)
{
    const double min_cos = 0.9, dot = a.x * b.x + a.z * b.z;
    return dot > 0 && dot * dot > min_cos * min_cos * (a.x * a.x + a.z * a.z) * (b.x * b.x + b.z * b.z);
}

/* Finds the ground that supports a capsule after a move. From the air, it finds only ground at or above the
 * capsule's base. The capsule may still overlap other triangles there. */
void vrc_find_ground(const vrc_walker_env *env, const vrc_upright_capsule *capsule,
                     const vrc_ground_approach *approach, vrc_ground_result *out);

vrc_ground_contact vrc_ground_contact_from(const vrc_walker_params *params, const vrc_drop_hit *hit);

#endif
