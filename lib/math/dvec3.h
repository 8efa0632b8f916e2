/* Inline vectors in double precision, where no product of a few floats overflows or underflows. */
#ifndef VRC_MATH_DVEC3_H
#define VRC_MATH_DVEC3_H

#include "core/floating_point.h"
#include "math/min_max.h"

#include <float.h>
#include <math.h>
#include <vrcollide/math.h>

typedef struct dvec3 {
    double x, y, z;
} dvec3;

static inline dvec3 d3(double x, double y, double z) { return (dvec3){x, y, z}; }
static inline dvec3 d3_from(vrc_vec3 a) { return d3(a.x, a.y, a.z); }
static inline vrc_vec3 d3_round(dvec3 a) { return (vrc_vec3){(float)a.x, (float)a.y, (float)a.z}; }
static inline dvec3 d3_add(dvec3 a, dvec3 b) { return d3(a.x + b.x, a.y + b.y, a.z + b.z); }
static inline dvec3 d3_sub(dvec3 a, dvec3 b) { return d3(a.x - b.x, a.y - b.y, a.z - b.z); }
static inline dvec3 d3_scale(dvec3 a, double s) { return d3(a.x * s, a.y * s, a.z * s); }
static inline dvec3 d3_negate(dvec3 a) { return d3(-a.x, -a.y, -a.z); }
static inline dvec3 d3_add_scaled(dvec3 a, dvec3 b, double s) { return d3_add(a, d3_scale(b, s)); }
static inline double d3_dot(dvec3 a, dvec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double d3_length(dvec3 a) { return sqrt(d3_dot(a, a)); }

static inline dvec3 d3_cross(dvec3 a, dvec3 b)
{
    return d3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

/* The unit vector along a, or the fallback when a has no length. */
static inline dvec3 d3_unit_or(dvec3 a, dvec3 fallback)
{
    const double length = d3_length(a);
    return length > 0 ? d3_scale(a, 1 / length) : fallback;
}

/* A unit vector perpendicular to a, or the x axis if a is zero. */
static inline dvec3 d3_perpendicular(dvec3 a)
{
    return d3_unit_or(fabs(a.x) > fabs(a.y) ? d3(-a.z, 0, a.x) : d3(0, a.z, -a.y), d3(1, 0, 0));
}

static inline dvec3 d3_abs(dvec3 a) { return d3(fabs(a.x), fabs(a.y), fabs(a.z)); }

/* Whether no coordinate is a NaN or too large for a float. */
static inline bool d3_fits_float(dvec3 a)
{
    return fabs(a.x) <= FLT_MAX && fabs(a.y) <= FLT_MAX && fabs(a.z) <= FLT_MAX;
}

static inline double d3_max_abs(dvec3 a) { return double_max(double_max(fabs(a.x), fabs(a.y)), fabs(a.z)); }

static inline double double_clamp(double a, double low, double high)
{
    return double_min(double_max(a, low), high);
}

static inline double d3_component(dvec3 v, int axis) { return axis == 0 ? v.x : axis == 1 ? v.y : v.z; }

static inline dvec3 d3_clamp_components(dvec3 v, double limit)
{
    if (d3_dot(v, v) <= limit * limit) return v;
    return d3(double_clamp(v.x, -limit, limit), double_clamp(v.y, -limit, limit),
              double_clamp(v.z, -limit, limit));
}

#endif
