/* Closest points between points, segments and triangles, in double precision. These are the narrow phase of
 * every sphere and capsule overlap. */
#ifndef VRC_SHAPE_DISTANCE_H
#define VRC_SHAPE_DISTANCE_H

#include "math/dvec3.h"
#include "shape/valid.h"

#include <vrcollide/shape.h>

/* A capsule, or a sphere when it has no axis. Its axis runs from center - half to center + half. */
typedef struct vrc_dcapsule {
    dvec3 center, half;
    float radius;
    bool has_axis;
} vrc_dcapsule;

/* A triangle relative to the centre of the query shape. */
typedef struct vrc_dtriangle {
    dvec3 corner[3];
    dvec3 edge[3];    /* From each corner to the next. */
    dvec3 normal;     /* Unit length, by the right-hand rule; zero for a degenerate triangle. */
    bool has_area;    /* False for a degenerate triangle. */
    bool is_mirrored; /* Whether the front is the side opposite the normal. */
    double size;      /* The largest absolute coordinate, which scales the rounding error. */
} vrc_dtriangle;

/* The closest points of a capsule's axis and a triangle. */
typedef struct vrc_closest_points {
    double distance; /* If the axis crosses the triangle, minus its penetration depth. */
    dvec3 point;     /* On the triangle. */
    dvec3 direction; /* Towards the axis, of any length. May be zero for a degenerate triangle. */
} vrc_closest_points;

typedef struct vrc_point_pair {
    dvec3 first, second;
} vrc_point_pair;

static inline vrc_capsule vrc_capsule_of_sphere(const vrc_sphere *sphere)
{
    return (vrc_capsule){sphere->center, sphere->center, sphere->radius};
}

/* False for NULL, a negative radius, or a value beyond VRC_MAX_COORDINATE. */
static inline bool vrc_make_dcapsule(const vrc_capsule *capsule, vrc_dcapsule *dcapsule)
{
    if (!vrc_capsule_is_valid(capsule)) return false;
    const dvec3 a = d3_from(capsule->a), half = d3_scale(d3_sub(d3_from(capsule->b), a), 0.5);
    *dcapsule = (vrc_dcapsule){d3_add(a, half), half, capsule->radius, d3_dot(half, half) > 0};
    return true;
}

void vrc_make_dtriangle(dvec3 a, dvec3 b, dvec3 c, bool is_mirrored, vrc_dtriangle *triangle);

/* Converts a caller's triangle, relative to `center`. False for NULL or a value beyond VRC_MAX_COORDINATE. */
bool vrc_dtriangle_from(const vrc_triangle *triangle, dvec3 center, vrc_dtriangle *dtriangle);

/* Whether the query shape's centre is behind the triangle. */
static inline bool vrc_dtriangle_is_back_facing(const vrc_dtriangle *triangle)
{
    const double height = d3_dot(triangle->normal, triangle->corner[0]);
    return (triangle->is_mirrored ? -height : height) > 0;
}

/* Whether a point projects into the triangle, which must not be degenerate. */
bool vrc_projects_into_dtriangle(const vrc_dtriangle *triangle, dvec3 point);

dvec3 vrc_closest_on_segment(dvec3 point, dvec3 a, dvec3 b);

/* The closest points of the segments ab and cd. */
vrc_point_pair vrc_closest_on_segments(dvec3 a, dvec3 b, dvec3 c, dvec3 d);

vrc_closest_points vrc_dcapsule_closest_points(const vrc_dcapsule *capsule, const vrc_dtriangle *triangle);

/* The distance is rounded, so that a shape that touches in the caller's floats also touches here. */
static inline bool vrc_is_touching(const vrc_dcapsule *capsule, const vrc_closest_points *closest)
{
    return (float)closest->distance <= capsule->radius;
}

/* These set the triangle index and the instance to zero, and fill in the rest. */
void vrc_write_contact(const vrc_dcapsule *capsule, const vrc_dtriangle *triangle,
                       const vrc_closest_points *closest, vrc_contact *contact);
void vrc_write_capsule_hit(const vrc_dcapsule *capsule, const vrc_dtriangle *triangle,
                           const vrc_closest_points *closest, float t, vrc_hit *hit);

/* The parameter of a segment's closest point to `point`, from 0 at a to 1 at b. */
static inline double vrc_segment_fraction(dvec3 a, dvec3 b, dvec3 point)
{
    const dvec3 along = d3_sub(b, a);
    const double length_squared = d3_dot(along, along);
    return length_squared > 0 ? double_clamp(d3_dot(d3_sub(point, a), along) / length_squared, 0, 1) : 0;
}

#endif
