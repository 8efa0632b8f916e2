/* The way that a moved instance took between two steps, for whatever rides it or is pushed by it.
 * A moment on the way is a fraction: 0 at the old transform and 1 at the present one. */
#ifndef VRC_MOTION_INSTANCE_MOTION_H
#define VRC_MOTION_INSTANCE_MOTION_H

#include "math/affine.h"

#include <vrcollide/scene.h>

typedef struct vrc_instance_motion {
    vrc_instance instance;
    affine delta; /* Takes a point of the instance from where it was to where it is, in world space. */
} vrc_instance_motion;

enum { VRC_MAX_INSTANCE_MOTIONS = 32 };

static inline bool vrc_same_instance(vrc_instance a, vrc_instance b)
{
    return a.index == b.index && a.generation == b.generation;
}

/* False for a move that has no way between its ends, such as a half turn or a mirroring. Treat that as a
 * teleport. */
bool vrc_instance_motion_from(const vrc_movement *movement, vrc_instance_motion *out);

/* The passages since `revision` that may have crossed `box`, in order of instance. Returns how many. */
static inline size_t vrc_find_instance_motions(const vrc_scene *scene, uint64_t revision, const vrc_aabb *box,
                                               const vrc_filter *filter,
                                               vrc_instance_motion passages[VRC_MAX_INSTANCE_MOTIONS])
{
    vrc_movement movements[VRC_MAX_INSTANCE_MOTIONS];
    const size_t moved =
        vrc_scene_movements(scene, revision, box, filter, movements, VRC_MAX_INSTANCE_MOTIONS, NULL);
    size_t count = 0;
    for (size_t i = 0; i < moved; i++) count += vrc_instance_motion_from(&movements[i], &passages[count]);
    return count;
}

/* The map from where the instance's points are at one moment to where they are at another, earlier or
 * later. A turning instance stays rigid and keeps its hinge. With an `end` of 1 it takes a query made at
 * the moment `start` to the scene as it is now; with a `start` of 1 it brings the answer back. */
affine vrc_instance_motion_between(const vrc_instance_motion *passage, double start, double end);

/* Where a point fixed to the instance at the moment `start` is at the moment `end`. */
dvec3 vrc_instance_motion_carry(const vrc_instance_motion *passage, dvec3 point, double start, double end);

/* Sweeps a sphere, which moves by `motion` from the moment `start` to `end`, against the passing instance
 * alone. The hit is in world space at its own moment. The relative path is taken as straight, so divide a
 * large turn; the radius is kept, so a move that stretches the instance is only approximated. */
static inline bool vrc_instance_motion_sweep_sphere(const vrc_instance_motion *passage,
                                                    const vrc_scene *scene, double start, double end,
                                                    const vrc_sphere *sphere, dvec3 motion, vrc_filter filter,
                                                    vrc_hit *hit)
{
    const dvec3 center = d3_from(sphere->center);
    const dvec3 from = vrc_instance_motion_carry(passage, center, start, 1);
    const dvec3 to = vrc_instance_motion_carry(passage, d3_add(center, motion), end, 1);
    const vrc_sphere now = {d3_round(from), sphere->radius};
    filter.struct_size = sizeof filter;
    filter.only = passage->instance;
    if (!vrc_scene_sweep_sphere(scene, &now, d3_round(d3_sub(to, from)), &filter, hit)) return false;

    const affine back = vrc_instance_motion_between(passage, 1, start + (end - start) * hit->t);
    const dvec3 normal = d3_from(hit->normal), face = d3_from(hit->face_normal);
    hit->position = d3_round(affine_point(&back, d3_from(hit->position)));
    hit->normal = d3_round(d3_unit_or(affine_direction(&back, normal), normal));
    hit->face_normal = d3_round(d3_unit_or(affine_direction(&back, face), face));
    return true;
}

#endif
