/* Matrix construction and products, and the transformation of points, directions, normals and AABBs. */
#include "math/aabb.h"
#include "math/affine.h"

#include <string.h>

static const vrc_mat4 identity = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};

static const float *elements(const vrc_mat4 *m) { return m ? m->m : identity.m; }

vrc_mat4 vrc_mat4_identity(void) { return identity; }

vrc_mat4 vrc_mat4_translation(vrc_vec3 offset)
{
    return (vrc_mat4){{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, offset.x, offset.y, offset.z, 1}};
}

vrc_mat4 vrc_mat4_scaling(vrc_vec3 factors)
{
    return (vrc_mat4){{factors.x, 0, 0, 0, 0, factors.y, 0, 0, 0, 0, factors.z, 0, 0, 0, 0, 1}};
}

vrc_mat4 vrc_mat4_shear(float xy, float xz, float yx, float yz, float zx, float zy)
{
    return (vrc_mat4){{1, yx, zx, 0, xy, 1, zy, 0, xz, yz, 1, 0, 0, 0, 0, 1}};
}

vrc_mat4 vrc_mat4_rotation(vrc_vec3 axis, float angle)
{
    const affine rotation = vrc_affine_from_quat(vrc_quat_from_axis_angle(axis, angle));
    return affine_round(&rotation);
}

vrc_mat4 vrc_mat4_compose(vrc_vec3 position, vrc_quat rotation, vrc_vec3 scale)
{
    const affine r = vrc_affine_from_quat(rotation);
    const affine composed = {d3_scale(r.x, scale.x), d3_scale(r.y, scale.y), d3_scale(r.z, scale.z),
                             d3_from(position)};
    return affine_round(&composed);
}

vrc_mat4 vrc_mat4_transpose(const vrc_mat4 *m) { return vrc_mat4_from_row_major(elements(m)); }

vrc_mat4 vrc_mat4_from_row_major(const float *rows)
{
    vrc_mat4 result = identity;
    for (int i = 0; rows && i < 16; i++) result.m[i] = rows[i % 4 * 4 + i / 4];
    return result;
}

void vrc_mat4_to_row_major(const vrc_mat4 *m, float *rows)
{
    const vrc_mat4 transposed = vrc_mat4_transpose(m);
    if (rows) memcpy(rows, transposed.m, sizeof transposed.m);
}

/* One row of a matrix times a column vector. */
static double row_times(const float *m, int row, double x, double y, double z, double w)
{
    return m[row] * x + m[4 + row] * y + m[8 + row] * z + m[12 + row] * w;
}

vrc_mat4 vrc_mat4_multiply(const vrc_mat4 *a, const vrc_mat4 *b)
{
    const float *left = elements(a), *right = elements(b);
    vrc_mat4 result;
    for (int column = 0; column < 16; column += 4) {
        const float *v = right + column;
        for (int row = 0; row < 4; row++)
            result.m[column + row] = (float)row_times(left, row, v[0], v[1], v[2], v[3]);
    }
    return result;
}

vrc_vec3 vrc_mat4_transform_point(const vrc_mat4 *m, vrc_vec3 point)
{
    const affine a = affine_from(m);
    return d3_round(affine_point(&a, d3_from(point)));
}

bool vrc_mat4_project_point(const vrc_mat4 *m, vrc_vec3 point, vrc_vec3 *out)
{
    const double w = row_times(elements(m), 3, point.x, point.y, point.z, 1);
    if (!out || !(w > 0) || !isfinite(w)) return false;
    const affine a = affine_from(m);
    const dvec3 projected = d3_scale(affine_point(&a, d3_from(point)), 1 / w);
    if (!d3_fits_float(projected)) return false;
    *out = d3_round(projected);
    return true;
}

vrc_vec3 vrc_mat4_transform_direction(const vrc_mat4 *m, vrc_vec3 direction)
{
    const affine a = affine_from(m);
    return d3_round(affine_direction(&a, d3_from(direction)));
}

vrc_vec3 vrc_mat4_transform_normal(const vrc_mat4 *m, vrc_vec3 normal)
{
    const affine a = affine_from(m), cofactors = affine_cofactors(&a);
    const dvec3 transformed = affine_direction(&cofactors, d3_from(normal)),
                unit = d3_unit_or(transformed, transformed);
    return d3_round(d3_dot(a.x, cofactors.x) < 0 ? d3_negate(unit) : unit);
}

/* The highest value, rounded up, that a row of the matrix times `sign` takes in a box. */
static float highest_in_box(const float *m, int row, double sign, const vrc_aabb *box)
{
    const float low[3] = {box->min.x, box->min.y, box->min.z}, high[3] = {box->max.x, box->max.y, box->max.z};
    double sum = sign * m[12 + row];
    for (int axis = 0; axis < 3; axis++) {
        const double factor = sign * m[4 * axis + row];
        if (factor != 0) sum += factor * (factor > 0 ? high[axis] : low[axis]); /* A side may be infinite. */
    }
    const float rounded = (float)sum;
    return rounded < sum ? nextafterf(rounded, INFINITY) : rounded;
}

vrc_aabb vrc_mat4_transform_aabb(const vrc_mat4 *m, const vrc_aabb *box)
{
    if (!box || box->min.x > box->max.x || box->min.y > box->max.y || box->min.z > box->max.z)
        return aabb_empty();
    float low[3], high[3];
    for (int row = 0; row < 3; row++) {
        low[row] = -highest_in_box(elements(m), row, -1, box);
        high[row] = highest_in_box(elements(m), row, 1, box);
    }
    return (vrc_aabb){v3(low[0], low[1], low[2]), v3(high[0], high[1], high[2])};
}
