/* Determinants, inverses and linear systems, by cofactors in double precision.
 *
 * Changing each element by a fraction e of itself moves the determinant by at most about e times its
 * sensitivity: the sum, over the elements, of |element * cofactor|. Scaling a row or a column scales the
 * determinant and its sensitivity alike, so their ratio tells how near a matrix is to a singular one
 * whatever its units. No product of four floats leaves the range of a double. */
#include "math/affine.h"

/* A float matrix is usually the product of a few others, each adding up to half an epsilon of error. */
#define ELEMENT_ERROR (4.0 * FLT_EPSILON)

/* A determinant below this fraction of its terms is mostly rounding error, 1e-16 of each term. */
#define CANCELLATION_LIMIT 1e-12

static double abs_dot(dvec3 a, dvec3 b) { return d3_dot(d3_abs(a), d3_abs(b)); }

bool vrc_affine_invert_axes(const affine *a, affine *transposed)
{
    const affine c = affine_cofactors(a);
    const double determinant = d3_dot(a->x, c.x);
    const double sensitivity = abs_dot(a->x, c.x) + abs_dot(a->y, c.y) + abs_dot(a->z, c.z);
    if (!(fabs(determinant) > ELEMENT_ERROR * sensitivity)) return false;
    const double factor = 1 / determinant;
    *transposed = (affine){d3_scale(c.x, factor), d3_scale(c.y, factor), d3_scale(c.z, factor), {0, 0, 0}};
    return true;
}

bool vrc_vec3_solve(vrc_vec3 a, vrc_vec3 b, vrc_vec3 c, vrc_vec3 target, vrc_vec3 *out)
{
    const affine columns = {d3_from(a), d3_from(b), d3_from(c), {0, 0, 0}};
    affine rows;
    if (!out || !vrc_affine_invert_axes(&columns, &rows)) return false;
    const dvec3 solution = affine_unrotate(&rows, d3_from(target));
    if (!d3_fits_float(solution)) return false;
    *out = d3_round(solution);
    return true;
}

static bool invert_affine(const vrc_mat4 *m, vrc_mat4 *out)
{
    const affine a = affine_from(m);
    affine rows;
    if (!vrc_affine_invert_axes(&a, &rows)) return false;
    const affine inverse = affine_transpose(&rows, d3_negate(affine_unrotate(&rows, a.origin)));
    if (!d3_fits_float(inverse.x) || !d3_fits_float(inverse.y) || !d3_fits_float(inverse.z) ||
        !d3_fits_float(inverse.origin))
        return false;
    *out = affine_round(&inverse);
    return true;
}

typedef struct cofactor {
    double value;
    double terms; /* The sum of the magnitudes of its terms. */
} cofactor;

static cofactor cofactor_of(const float *m, int element)
{
    static const int others[4][3] = {{1, 2, 3}, {0, 2, 3}, {0, 1, 3}, {0, 1, 2}};
    const int row = element % 4, column = element / 4;
    dvec3 minor[3];
    for (int i = 0; i < 3; i++) {
        const float *v = m + 4 * others[column][i];
        minor[i] = d3(v[others[row][0]], v[others[row][1]], v[others[row][2]]);
    }
    const dvec3 cross = d3_cross(minor[1], minor[2]);
    const double value = d3_dot(minor[0], cross);
    return (cofactor){(row + column) % 2 ? -value : value, abs_dot(minor[0], cross)};
}

double vrc_mat4_determinant(const vrc_mat4 *m)
{
    if (!m) return 1;
    double determinant = 0;
    for (int i = 3; i < 16; i += 4) determinant += m->m[i] * cofactor_of(m->m, i).value;
    return determinant;
}

static bool invert_general(const vrc_mat4 *m, vrc_mat4 *out)
{
    double cofactors[16], sensitivity = 0, terms = 0;
    for (int i = 0; i < 16; i++) {
        const cofactor c = cofactor_of(m->m, i);
        cofactors[i] = c.value;
        sensitivity += fabs(m->m[i] * c.value);
        if (i % 4 == 3) terms += fabsf(m->m[i]) * c.terms;
    }
    const double determinant = vrc_mat4_determinant(m);
    if (!(fabs(determinant) > ELEMENT_ERROR * sensitivity + CANCELLATION_LIMIT * terms)) return false;

    vrc_mat4 transposed;
    for (int i = 0; i < 16; i++) {
        const double element = cofactors[i] / determinant;
        if (!(fabs(element) <= FLT_MAX)) return false;
        transposed.m[i] = (float)element;
    }
    *out = vrc_mat4_transpose(&transposed);
    return true;
}

bool vrc_mat4_inverse(const vrc_mat4 *m, vrc_mat4 *out)
{
    if (!m || !out) return false;
    const bool is_affine = m->m[3] == 0 && m->m[7] == 0 && m->m[11] == 0 && m->m[15] == 1;
    return is_affine ? invert_affine(m, out) : invert_general(m, out);
}
