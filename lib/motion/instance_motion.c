#include "motion/instance_motion.h"

/* The map that takes each point a share of the straight way to its image. */
static affine blend(const affine *map, double share)
{
    const double rest = 1 - share;
    return (affine){d3_add_scaled(d3(rest, 0, 0), map->x, share),
                    d3_add_scaled(d3(0, rest, 0), map->y, share),
                    d3_add_scaled(d3(0, 0, rest), map->z, share), d3_scale(map->origin, share)};
}

/* Whether every blend is safely invertible. Its determinant is a cubic in the share, which for a turn by
 * an angle a is least in the middle, at cos^2(a / 2): the bound refuses turns within 1.2 degrees of a half
 * turn. The other samples catch a half turn that also stretches. */
static bool can_interpolate(const affine *delta)
{
    if (!(affine_determinant(delta) > 0)) return false;
    for (int eighths = 1; eighths < 8; eighths++) {
        const affine between = blend(delta, eighths / 8.0);
        if (!(affine_determinant(&between) > 1e-4)) return false;
    }
    return true;
}

bool vrc_instance_motion_from(const vrc_movement *movement, vrc_instance_motion *out)
{
    const affine from = affine_from(&movement->from), to = affine_from(&movement->to);
    const affine back = affine_inverse(&from);
    *out = (vrc_instance_motion){movement->instance, affine_then(&back, &to)};
    return can_interpolate(&out->delta);
}

/* The map from the moment 0 to another. Blending alone would shrink a turning instance. This quotient of
 * two blends is the Cayley transform of the whole map, scaled by the moment and transformed back, which
 * keeps rigid maps rigid and needs no trigonometry. */
static affine since_start(const vrc_instance_motion *passage, double moment)
{
    if (moment == 1) return passage->delta;
    const affine ahead = blend(&passage->delta, (1 + moment) / 2);
    const affine behind = blend(&passage->delta, (1 - moment) / 2);
    const affine back = affine_inverse(&behind);
    return affine_then(&back, &ahead);
}

affine vrc_instance_motion_between(const vrc_instance_motion *passage, double start, double end)
{
    const affine to_end = since_start(passage, end);
    if (start == 0) return to_end;
    const affine to_start = since_start(passage, start);
    const affine back = affine_inverse(&to_start);
    return affine_then(&back, &to_end);
}

dvec3 vrc_instance_motion_carry(const vrc_instance_motion *passage, dvec3 point, double start, double end)
{
    const affine map = vrc_instance_motion_between(passage, start, end);
    return affine_point(&map, point);
}
