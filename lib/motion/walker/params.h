/* A walker's parameters, and the tolerances derived from them. */
#ifndef VRC_MOTION_WALKER_PARAMS_H
#define VRC_MOTION_WALKER_PARAMS_H

#include "motion/walker/upright_capsule.h"

#include <vrcollide/walker.h>

typedef struct vrc_walker_params {
    double radius, height, crouch_height, eye_height, step_height, gravity, braking, air_braking;
    double slope_cos, slope_tan; /* Of the slope limit. */

    /* The separation kept on all sides. The collision capsule is larger than the body by this much. */
    double skin;

    /* A penetration up to this depth is not an overlap. The capsule rests on ground with no separation and is
     * placed this far from walls, so a wall that it touches is never taken for ground. */
    double linear_slop;

    /* The longest move between two collision tests. Around a corner, a chord of length d deviates from the
     * arc by d^2 / (8 radius), which is radius / 200. */
    double max_substep_distance;
} vrc_walker_params;

/* Validates a descriptor's sizes and fills in the defaults. */
vrc_status vrc_params_from_desc(const vrc_walker_desc *desc, vrc_walker_params *out, vrc_error *error);

/* The collision capsule of a body whose lowest point is at `position`. */
static inline vrc_upright_capsule vrc_params_capsule(const vrc_walker_params *params, dvec3 position,
                                                     double radius, double height)
{
    return (vrc_upright_capsule){d3(position.x, position.y - params->skin, position.z), radius + params->skin,
                                 height + 2 * params->skin};
}

static inline dvec3 vrc_params_position(const vrc_walker_params *params, const vrc_upright_capsule *capsule)
{
    return d3(capsule->base.x, capsule->base.y + params->skin, capsule->base.z);
}

static inline dvec3 vrc_clamp_to_substep(const vrc_walker_params *params, dvec3 delta)
{
    const double length = d3_length(delta);
    return length > params->max_substep_distance ? d3_scale(delta, params->max_substep_distance / length)
                                                 : delta;
}

/* Height differences below this are ignored. */
static inline double vrc_seam_height(const vrc_walker_params *params) { return 32 * params->linear_slop; }

#endif
