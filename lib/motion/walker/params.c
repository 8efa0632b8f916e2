#include "motion/walker/params.h"

#include "core/error.h"
#include "math/trig.h"

static const double MAX_LENGTH = 1e6, MIN_RADIUS = 1e-4, MAX_SKIN = 0.0015;
static const double MAX_SLOPE = 85 * VRC_PI_DOUBLE / 180;

/* Keeps ground at the slope limit walkable despite the rounding of its vertices. */
static const double SLOPE_ALLOWANCE = 2e-4;

static double or_default(float value, double fallback) { return value > 0 ? value : fallback; }

static vrc_status check_ranges(const vrc_walker_desc *desc, vrc_error *error)
{
    const struct {
        const char *name;
        float value, max;
    } members[] = {
        {"radius", desc->radius, (float)MAX_LENGTH},
        {"height", desc->height, (float)MAX_LENGTH},
        {"step_height", desc->step_height, (float)MAX_LENGTH},
        {"max_slope (in radians)", desc->max_slope, (float)(VRC_PI_DOUBLE / 2)},
        {"crouch_height", desc->crouch_height, (float)MAX_LENGTH},
        {"eye_height", desc->eye_height, (float)MAX_LENGTH},
        {"gravity", desc->gravity, (float)MAX_LENGTH},
        {"braking", desc->braking, FLT_MAX},
        {"air_braking", desc->air_braking, FLT_MAX},
    };
    for (size_t i = 0; i < sizeof members / sizeof *members; i++)
        if (!(members[i].value >= 0 && members[i].value <= members[i].max))
            return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "%s is %g: it must be from 0 to %g",
                            members[i].name, members[i].value, members[i].max);
    if (desc->flags & ~(uint32_t)(VRC_WALKER_NO_STEPS | VRC_WALKER_NO_GRAVITY))
        return vrc_fail(error, VRC_ERROR_UNSUPPORTED, "flags has a bit that needs a newer libvrcollide");
    return VRC_OK;
}

static vrc_status check_proportions(const vrc_walker_params *params, vrc_error *error)
{
    const char *fault = NULL;
    if (params->radius < (float)MIN_RADIUS)
        fault = "the radius is less than 0.0001";
    else if (params->height < 2 * params->radius)
        fault = "height is less than twice the radius";
    else if (params->crouch_height < 2 * params->radius || params->crouch_height > params->height)
        fault = "crouch_height is not between twice the radius and the height";
    else if (params->eye_height > params->height)
        fault = "eye_height is more than the height";
    return fault ? vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "%s", fault) : VRC_OK;
}

vrc_status vrc_params_from_desc(const vrc_walker_desc *desc, vrc_walker_params *out, vrc_error *error)
{
    const vrc_status status = check_ranges(desc, error);
    if (status != VRC_OK) return status;

    const double radius = or_default(desc->radius, double_min(0.3f, or_default(desc->height, 1.8f) / 2));
    const double height = or_default(desc->height, double_max(1.8f, 2 * radius));
    const double step = double_min(or_default(desc->step_height, 0.35f), 0.75 * height);
    const double slope =
        double_min(or_default(desc->max_slope, VRC_PI_DOUBLE / 4), MAX_SLOPE) + SLOPE_ALLOWANCE;
    const double skin = double_min(radius / 200, MAX_SKIN);
    *out = (vrc_walker_params){
        .radius = radius,
        .height = height,
        .crouch_height = or_default(desc->crouch_height, double_max(0.6 * height, 2 * radius)),
        .eye_height = or_default(desc->eye_height, 0.92 * height),
        .step_height = desc->flags & VRC_WALKER_NO_STEPS ? 0 : step,
        .gravity = desc->flags & VRC_WALKER_NO_GRAVITY ? 0 : or_default(desc->gravity, 9.81),
        .braking = or_default(desc->braking, 2 * or_default(desc->gravity, 9.81)),
        .air_braking = desc->air_braking,
        .slope_cos = vrc_cos(slope),
        .slope_tan = vrc_sin(slope) / vrc_cos(slope),
        .skin = skin,
        .linear_slop = skin / 512,
        .max_substep_distance = radius / 5,
    };
    return check_proportions(out, error);
}
