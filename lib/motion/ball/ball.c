/* The ball's public calls. */
#include "motion/ball/ball_internal.h"

#include "core/desc.h"
#include "core/error.h"
#include "core/memory.h"
#include "scene/filter.h"

#include <string.h>

static const double DEFAULT_RADIUS = 0.5, DEFAULT_FRICTION = 0.8;

static bool is_between(float value, float low, float high) { return value >= low && value <= high; }

/* What is wrong with a descriptor, or NULL. */
static const char *validate_desc(const vrc_ball_desc *desc)
{
    const vrc_quat q = desc->orientation;
    if (!ball_in_range(d3_from(desc->position))) return "position is not finite or is beyond 1e18";
    if (!ball_in_range(d3_from(desc->velocity))) return "velocity is not finite or is beyond 1e18";
    if (!ball_in_range(d3_from(desc->spin))) return "spin is not finite or is beyond 1e18";
    if (!ball_in_range(d3(q.x, q.y, q.z)) || !ball_in_range(d3(q.w, 0, 0)))
        return "orientation is not finite or is beyond 1e18";
    if (desc->radius != 0 && !is_between(desc->radius, 1e-6f, 1e6f)) return "radius is not from 1e-6 to 1e6";
    if (!is_between(desc->restitution, 0, 1)) return "restitution is not from 0 to 1";
    if (!is_between(desc->friction, 0, VRC_MAX_COORDINATE)) return "friction is not from 0 to 1e18";
    if (!is_between(desc->rolling_resistance, 0, VRC_MAX_COORDINATE))
        return "rolling_resistance is not from 0 to 1e18";
    return NULL;
}

static vrc_status read_ball_desc(const vrc_ball_desc *user, vrc_ball_desc *desc, vrc_error *error)
{
    if (!user) return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "the vrc_ball_desc is NULL");
    const vrc_status status = vrc_read_desc(user, desc, sizeof *desc, "vrc_ball_desc", error);
    if (status != VRC_OK) return status;
    if (desc->flags & ~(uint64_t)VRC_BALL_NO_FRICTION)
        return vrc_fail(error, VRC_ERROR_UNSUPPORTED, "the ball's flags have a bit that this version lacks");
    const char *fault = validate_desc(desc);
    return fault ? vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "the ball's %s", fault) : VRC_OK;
}

void vrc_ball_update_report(vrc_ball *ball)
{
    const vrc_vec3 axis = d3_round(ball->orientation.axis);
    ball->report.position = d3_round(ball->position);
    ball->report.velocity = d3_round(ball->motion.velocity);
    ball->report.spin = d3_round(d3_scale(ball->motion.spin_times_radius, 1 / ball->radius));
    ball->report.orientation = (vrc_quat){axis.x, axis.y, axis.z, (float)ball->orientation.w};
}

static void start(vrc_ball *ball, const vrc_ball_desc *desc)
{
    const vrc_quat q = desc->orientation;
    const double friction = desc->friction > 0 ? desc->friction : DEFAULT_FRICTION;
    ball->radius = desc->radius > 0 ? desc->radius : DEFAULT_RADIUS;
    ball->material = (ball_material){desc->restitution, desc->flags & VRC_BALL_NO_FRICTION ? 0 : friction,
                                     desc->rolling_resistance};
    ball->orientation = ball_orientation_from(d3(q.x, q.y, q.z), q.w);
    vrc_ball_teleport(ball, desc->position);
    vrc_ball_set_motion(ball, desc->velocity, desc->spin);
}

vrc_status vrc_ball_create(const vrc_ball_desc *user_desc, vrc_ball **out, vrc_error *error)
{
    vrc_clear_error(error);
    if (!out) return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "out is NULL");
    *out = NULL;

    vrc_ball_desc desc;
    vrc_filter filter;
    vrc_allocator allocator;
    vrc_status status = read_ball_desc(user_desc, &desc, error);
    if (status == VRC_OK) status = vrc_read_filter(desc.filter, &filter, error);
    if (status == VRC_OK) status = vrc_choose_allocator(desc.allocator, &allocator, error);
    if (status != VRC_OK) return status;

    vrc_ball *ball = vrc_allocate_zeroed(&allocator, 1, sizeof *ball);
    if (!ball) return vrc_fail(error, VRC_ERROR_OUT_OF_MEMORY, "no memory for the ball");
    ball->allocator = allocator;
    ball->filter = filter;
    start(ball, &desc);
    *out = ball;
    return VRC_OK;
}

void vrc_ball_destroy(vrc_ball *ball)
{
    if (ball) vrc_release(&ball->allocator, ball);
}

vrc_status vrc_ball_step(vrc_ball *ball, const vrc_scene *scene, vrc_vec3 gravity, float dt)
{
    if (!ball || !scene || !d3_fits_float(d3_from(gravity)) || !is_between(dt, 0, FLT_MAX))
        return VRC_ERROR_INVALID_ARGUMENT;

    vrc_ball next = *ball;
    next.impact_count = 0;
    if (dt > 0 && !vrc_ball_simulate(&next, scene, d3_from(gravity), dt)) return VRC_ERROR_LIMIT;
    vrc_ball_update_report(&next);
    *ball = next;
    return VRC_OK;
}

vrc_vec3 vrc_ball_position(const vrc_ball *ball)
{
    return ball ? ball->report.position : (vrc_vec3){0, 0, 0};
}

vrc_vec3 vrc_ball_velocity(const vrc_ball *ball)
{
    return ball ? ball->report.velocity : (vrc_vec3){0, 0, 0};
}

const vrc_ball_report *vrc_ball_get_report(const vrc_ball *ball) { return ball ? &ball->report : NULL; }

size_t vrc_ball_impacts(const vrc_ball *ball, vrc_ball_impact *impacts, size_t capacity, size_t *total)
{
    if (total) *total = ball ? ball->impact_count : 0;
    if (!ball || !impacts) return 0;
    const size_t count = ball->impact_count < capacity ? ball->impact_count : capacity;
    memcpy(impacts, ball->impacts, count * sizeof *impacts);
    return count;
}

vrc_status vrc_ball_teleport(vrc_ball *ball, vrc_vec3 position)
{
    if (!ball || !ball_in_range(d3_from(position))) return VRC_ERROR_INVALID_ARGUMENT;
    ball->position = d3_from(position);
    ball->motion = (ball_motion){{0, 0, 0}, {0, 0, 0}};
    vrc_scene_sync_place(&ball->sync);
    ball->platform = (ball_platform){0};
    ball->clocks.count = 0;
    ball->crusher_count = 0;
    ball->rebound_time = 0;
    ball->impact_count = 0;
    ball->report = (vrc_ball_report){.ground_triangle = VRC_NO_TRIANGLE};
    vrc_ball_update_report(ball);
    return VRC_OK;
}

vrc_status vrc_ball_set_motion(vrc_ball *ball, vrc_vec3 velocity, vrc_vec3 spin)
{
    if (!ball || !ball_in_range(d3_from(velocity)) || !ball_in_range(d3_from(spin)))
        return VRC_ERROR_INVALID_ARGUMENT;
    ball->motion = (ball_motion){d3_from(velocity), d3_scale(d3_from(spin), ball->radius)};
    vrc_ball_update_report(ball);
    return VRC_OK;
}

vrc_status vrc_ball_set_filter(vrc_ball *ball, const vrc_filter *filter)
{
    vrc_filter copy;
    const vrc_status status = ball ? vrc_read_filter(filter, &copy, NULL) : VRC_ERROR_INVALID_ARGUMENT;
    if (status == VRC_OK) ball->filter = copy;
    return status;
}
