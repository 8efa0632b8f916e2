/* Nearest points of points, segments and triangles, in double precision. Every query of a sphere or a capsule
 * at rest decides with these. */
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

/* A triangle measured from the centre of the shape that it is tested against. */
typedef struct vrc_dtriangle {
    dvec3 corner[3];
    dvec3 edge[3];    /* From each corner to the next. */
    dvec3 normal;     /* Of unit length by the right-hand rule; zero for a triangle too thin to have one. */
    bool has_area;    /* Whether it has a normal. */
    bool is_mirrored; /* Whether the front is the side opposite the normal. */
    double size;      /* The corners' largest coordinate, which rounding is relative to. */
} vrc_dtriangle;

/* Where a pill's axis and a face are nearest, or meet. */
typedef struct vrc_closest_points {
    double distance; /* When the axis pierces the face, minus how far it must move to come out. */
    dvec3 point;     /* On the face. */
    dvec3
        direction; /* From the face towards the axis, of any length. It may be zero on a face with no area. */
} vrc_closest_points;

typedef struct vrc_point_pair {
    dvec3 first, second;
} vrc_point_pair;

static inline vrc_capsule vrc_capsule_of_sphere(const vrc_sphere *sphere)
{
    return (vrc_capsule){sphere->center, sphere->center, sphere->radius};
}

/* False for NULL, a negative radius, or a value beyond VRC_MAX_COORDINATE. */
static inline bool vrc_make_dcapsule(const vrc_capsule *capsule, vrc_dcapsule *pill)
{
    if (!vrc_capsule_is_valid(capsule)) return false;
    const dvec3 a = d3_from(capsule->a), half = d3_scale(d3_sub(d3_from(capsule->b), a), 0.5);
    *pill = (vrc_dcapsule){d3_add(a, half), half, capsule->radius, d3_dot(half, half) > 0};
    return true;
}

void vrc_make_dtriangle(dvec3 a, dvec3 b, dvec3 c, bool is_mirrored, vrc_dtriangle *face);

/* The face of a caller's triangle, from `center`. False for NULL or a value beyond VRC_MAX_COORDINATE. */
bool vrc_dtriangle_from(const vrc_triangle *triangle, dvec3 center, vrc_dtriangle *face);

/* Whether the shape's centre is behind the face. */
static inline bool vrc_dtriangle_is_back_facing(const vrc_dtriangle *face)
{
    const double height = d3_dot(face->normal, face->corner[0]);
    return (face->is_mirrored ? -height : height) > 0;
}

/* Whether a point lies straight above or below a face that has an area. */
bool vrc_dtriangle_covers(const vrc_dtriangle *face, dvec3 point);

dvec3 vrc_closest_on_segment(dvec3 point, dvec3 a, dvec3 b);

/* The nearest points of the segment from a to b and of the one from c to d. */
vrc_point_pair vrc_closest_on_segments(dvec3 a, dvec3 b, dvec3 c, dvec3 d);

vrc_closest_points vrc_dcapsule_closest_points(const vrc_dcapsule *pill, const vrc_dtriangle *face);

/* Rounding the distance makes a shape that touches in the caller's floats touch here too. */
static inline bool vrc_is_touching(const vrc_dcapsule *pill, const vrc_closest_points *touch)
{
    return (float)touch->distance <= pill->radius;
}

/* These fill in everything but the triangle's number and the instance, which become zero. */
void vrc_write_contact(const vrc_dcapsule *pill, const vrc_dtriangle *face, const vrc_closest_points *touch,
                       vrc_contact *contact);
void vrc_write_capsule_hit(const vrc_dcapsule *pill, const vrc_dtriangle *face,
                           const vrc_closest_points *touch, float t, vrc_hit *hit);

/* Where the point of a segment nearest to `point` is, from 0 at a to 1 at b. */
static inline double vrc_segment_fraction(dvec3 a, dvec3 b, dvec3 point)
{
    const dvec3 along = d3_sub(b, a);
    const double square = d3_dot(along, along);
    return square > 0 ? double_clamp(d3_dot(d3_sub(point, a), along) / square, 0, 1) : 0;
}

#endif
