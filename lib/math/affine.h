/* Affine transforms in double precision. Public calls work in these and round once at the end. */
#ifndef VRC_MATH_AFFINE_H
#define VRC_MATH_AFFINE_H

#include "math/dvec3.h"

typedef struct affine {
    dvec3 x, y, z; /* The columns of the linear part. */
    dvec3 origin;
} affine;

static inline affine affine_identity(void) { return (affine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}}; }

/* Whether the last row is 0 0 0 1. A general inverse in floats keeps the zeros, but gets the one as a
 * quotient of two determinants that were rounded differently. */
static inline bool has_affine_last_row(const vrc_mat4 *matrix)
{
    const float *m = matrix->m;
    return m[3] == 0 && m[7] == 0 && m[11] == 0 && fabsf(m[15] - 1) <= 1e-4f;
}

/* The top three rows of a matrix; the identity for NULL. */
static inline affine affine_from(const vrc_mat4 *matrix)
{
    if (!matrix) return affine_identity();
    const float *m = matrix->m;
    return (affine){{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

static inline vrc_mat4 affine_round(const affine *a)
{
    const vrc_vec3 x = d3_round(a->x), y = d3_round(a->y), z = d3_round(a->z), o = d3_round(a->origin);
    return (vrc_mat4){{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, o.x, o.y, o.z, 1}};
}

static inline dvec3 affine_direction(const affine *a, dvec3 v)
{
    return d3_add_scaled(d3_add_scaled(d3_scale(a->x, v.x), a->y, v.y), a->z, v.z);
}

static inline dvec3 affine_point(const affine *a, dvec3 p)
{
    return d3_add(affine_direction(a, p), a->origin);
}

/* A direction times the transpose, which undoes a rotation. */
static inline dvec3 affine_unrotate(const affine *a, dvec3 v)
{
    return d3(d3_dot(a->x, v), d3_dot(a->y, v), d3_dot(a->z, v));
}

/* The transpose of the linear part, with the given translation. */
static inline affine affine_transpose(const affine *a, dvec3 origin)
{
    return (affine){{a->x.x, a->y.x, a->z.x}, {a->x.y, a->y.y, a->z.y}, {a->x.z, a->y.z, a->z.z}, origin};
}

/* The inverse transpose of the axes, times their determinant. */
static inline affine affine_cofactors(const affine *a)
{
    return (affine){d3_cross(a->y, a->z), d3_cross(a->z, a->x), d3_cross(a->x, a->y), {0, 0, 0}};
}

static inline double affine_determinant(const affine *a) { return d3_dot(a->x, d3_cross(a->y, a->z)); }

/* The determinant must not be zero. */
static inline affine affine_inverse(const affine *a)
{
    const affine rows = affine_cofactors(a);
    const double scale = 1 / affine_determinant(a);
    const dvec3 x = d3_scale(rows.x, scale), y = d3_scale(rows.y, scale), z = d3_scale(rows.z, scale);
    affine inverse = {{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}, {0, 0, 0}};
    inverse.origin = d3_negate(affine_direction(&inverse, a->origin));
    return inverse;
}

/* The transform that applies `first`, then `second`. */
static inline affine affine_then(const affine *first, const affine *second)
{
    return (affine){affine_direction(second, first->x), affine_direction(second, first->y),
                    affine_direction(second, first->z), affine_point(second, first->origin)};
}

/* Writes the inverse transpose of the linear part. False if that part is singular at float precision, or not
 * finite. */
bool vrc_affine_invert_axes(const affine *a, affine *transposed);

/* The rotation of a quaternion of any length; the identity for zero. */
affine vrc_affine_from_quat(vrc_quat rotation);

/* The rigid frame whose z lies along `z` and whose y is nearest to `up`. Either may be zero. */
affine vrc_affine_facing(dvec3 origin, dvec3 z, dvec3 up);

#endif
