/* The walker's frame: the world, rotated about its origin so that the walker's up is +y. The pose and all of
 * the walker's geometry are in this frame. A frame maps to the world. NULL is the identity, which costs
 * nothing. */
#ifndef VRC_MOTION_WALKER_FRAME_H
#define VRC_MOTION_WALKER_FRAME_H

#include "math/affine.h"
#include "motion/walker/upright_capsule.h"
#include "scene/instance_path.h"
#include "scene/near_triangles.h"

/* Returns the frame of an up direction, which is `storage` or NULL. */
const affine *vrc_frame_of(vrc_vec3 up, affine *storage);

/* These serve for points and directions alike. */
static inline dvec3 vrc_to_world(const affine *frame, dvec3 v)
{
    return frame ? affine_direction(frame, v) : v;
}
static inline dvec3 vrc_to_frame(const affine *frame, dvec3 v)
{
    return frame ? affine_unrotate(frame, v) : v;
}
static inline vrc_vec3 vrc_round_to_world(const affine *frame, dvec3 v)
{
    return d3_round(vrc_to_world(frame, v));
}
static inline dvec3 vrc_read_in_frame(const affine *frame, vrc_vec3 v)
{
    return vrc_to_frame(frame, d3_from(v));
}

/* Reads a velocity. One that is horizontal but for its rounding to floats becomes exactly so. */
static inline dvec3 vrc_read_velocity(const affine *frame, vrc_vec3 velocity)
{
    dvec3 v = vrc_read_in_frame(frame, velocity);
    if (frame && fabs(v.y) < 8 * FLT_EPSILON * d3_max_abs(v)) v.y = 0;
    return v;
}

static inline vrc_region vrc_region_of(const vrc_upright_capsule *capsule)
{
    const dvec3 base = capsule->base;
    return (vrc_region){d3(base.x, base.y + capsule->radius, base.z),
                        d3(base.x, base.y + capsule->height - capsule->radius, base.z), capsule->radius};
}

static inline vrc_region vrc_world_region(const affine *frame, const vrc_upright_capsule *capsule)
{
    const vrc_region region = vrc_region_of(capsule);
    return (vrc_region){vrc_to_world(frame, region.a), vrc_to_world(frame, region.b), region.radius};
}

static inline vrc_aabb vrc_capsule_world_aabb(const affine *frame, const vrc_upright_capsule *capsule)
{
    if (!frame) return vrc_upright_bounds(capsule);
    const double radius = capsule->radius;
    return aabb_around(
        affine_direction(frame, vrc_upright_center(capsule)),
        d3_add_scaled(d3(radius, radius, radius), d3_abs(frame->y), capsule->height / 2 - radius));
}

static inline vrc_world_dtriangle vrc_triangle_in_frame(const affine *frame, const vrc_near_triangle *t)
{
    vrc_world_dtriangle result = {{d3_from(t->corners.a), d3_from(t->corners.b), d3_from(t->corners.c)},
                                  {t->instance, t->triangle},
                                  t->radius};
    for (int i = 0; frame && i < 3; i++) result.corner[i] = affine_unrotate(frame, result.corner[i]);
    return result;
}

/* The sides of the AABB, in the frame, around an AABB of the world. */
dvec3 vrc_size_in_frame(const affine *frame, vrc_aabb aabb);

/* A map of the world, as a map of the frame. */
affine vrc_map_in_frame(const affine *frame, affine map);

/* vrc_instance_path_between and vrc_instance_path_velocity, in the frame. */
static inline affine vrc_path_in_frame(const affine *frame, vrc_instance_path *path, double start, double end)
{
    return vrc_map_in_frame(frame, vrc_instance_path_between(path, start, end));
}
dvec3 vrc_path_velocity_in_frame(const affine *frame, vrc_instance_path *path, double time, dvec3 point,
                                 dvec3 *spin);

#endif
