/* Input validation. A valid shape is not NULL, is finite, is within range and has no negative size. */
#ifndef VRC_SHAPE_VALID_H
#define VRC_SHAPE_VALID_H

#include "math/vec3.h"

#include <vrcollide/shape.h>

static inline bool vrc_point_is_valid(vrc_vec3 point) { return v3_is_within(point, VRC_MAX_COORDINATE); }
static inline bool vrc_size_is_valid(float size) { return size >= 0 && size <= VRC_MAX_COORDINATE; }

static inline bool vrc_triangle_is_valid(const vrc_triangle *triangle)
{
    return triangle && vrc_point_is_valid(triangle->a) && vrc_point_is_valid(triangle->b) &&
           vrc_point_is_valid(triangle->c);
}

static inline bool vrc_sphere_is_valid(const vrc_sphere *sphere)
{
    return sphere && vrc_point_is_valid(sphere->center) && vrc_size_is_valid(sphere->radius);
}

static inline bool vrc_capsule_is_valid(const vrc_capsule *capsule)
{
    return capsule && vrc_point_is_valid(capsule->a) && vrc_point_is_valid(capsule->b) &&
           vrc_size_is_valid(capsule->radius);
}

static inline bool vrc_obb_is_valid(const vrc_obb *box)
{
    if (!box) return false;
    const vrc_quat q = box->rotation;
    return vrc_point_is_valid(box->center) && vrc_size_is_valid(box->half_size.x) &&
           vrc_size_is_valid(box->half_size.y) && vrc_size_is_valid(box->half_size.z) &&
           v3_is_finite(v3(q.x, q.y, q.z)) && isfinite(q.w);
}

#endif
