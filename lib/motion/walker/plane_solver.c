/* Half-spaces are added one at a time. If the best point so far violates the new one, the new best point lies
 * on its plane. That leaves the same problem in one dimension fewer (Seidel, "Small-Dimensional Linear
 * Programming and Convex Hulls Made Easy", 1991). */
#include "motion/walker/plane_solver.h"

/* The orthonormal directions in which the point may no longer move. */
typedef struct fixed_axes {
    dvec3 axis[3];
    int count;
} fixed_axes;

static bool solve(const vrc_half_space *spaces, int count, const fixed_axes *fixed, double linear_slop,
                  dvec3 *point)
{
    const dvec3 target = *point;
    for (int i = 0; i < count; i++) {
        const vrc_half_space *space = &spaces[i];
        if (d3_dot(space->normal, *point) >= space->offset - linear_slop) continue;
        if (fixed->count == 3) return false;

        dvec3 direction = space->normal;
        for (int j = 0; j < fixed->count; j++)
            direction = d3_add_scaled(direction, fixed->axis[j], -d3_dot(direction, fixed->axis[j]));
        const double gain = d3_length(direction);
        if (gain < 1e-7) return false; /* Parallel within rounding error. */

        fixed_axes more = *fixed;
        more.axis[more.count++] = d3_scale(direction, 1 / gain);
        *point =
            d3_add_scaled(target, direction, (space->offset - d3_dot(space->normal, target)) / (gain * gain));
        if (!solve(spaces, i, &more, linear_slop, point)) return false;
    }
    return true;
}

bool vrc_solve_planes(const vrc_half_space *spaces, int count, dvec3 target, double linear_slop, dvec3 *out)
{
    *out = target;
    return solve(spaces, count, &(fixed_axes){.count = 0}, linear_slop, out);
}
