#include "motion/floor_map/walk.h"

#include "math/vec3.h"
#include "scene/filter.h"

/* In radii per second: just under the longest substep in each 1/30 s. For the default walker it is 1.8 m/s.
 */
static const double SPEED = 5.99;

/* In radii per second squared. For the default walker it is 9.81 m/s^2. */
static const double GRAVITY = 9.81 / 0.3;

/* A move that gains less than this fraction of its length ends a walk. */
static const double MIN_PROGRESS = 1.0 / 64;

/* A walk has this many moves more than a straight line takes, to slide around corners. */
enum { EXTRA_MOVES = 5 };

/* A fall is stepped in times that grow to a limit, in seconds. All steps together take over a minute. */
static const double FIRST_FALL_TIME = 1.0 / 32, MAX_FALL_TIME = 1;
enum { MAX_FALL_STEPS = 72 };

/* A move covers at most this many radii, so that a walker that leaves the ground is noticed. */
static const double MAX_MOVE = 1.5;

/* The widest gap between two samples of ground in a clear line, in radii. */
static const double MAX_GAP = 1;

void vrc_walk_configure(const vrc_walk *walk, vrc_walker_desc desc)
{
    desc.gravity = (float)double_min(GRAVITY * desc.radius, 1e6);
    vrc_walker_configure(walk->walker, &desc, NULL);
}

static void step(const vrc_walk *walk, dvec3 velocity, double time)
{
    vrc_walker_request request = {
        .input = {.velocity = d3_round(velocity)}, .filter = walk->rules->filter, .time = time};
    vrc_walker_begin_step(walk->walker, walk->scene, &request);
    vrc_walker_end_step(walk->walker, walk->scene, &request, false);
}

static double tolerance_at(const vrc_walker_params *params, vrc_vec3 position)
{
    return 2 * params->skin + 4 * FLT_EPSILON * v3_max_abs(position);
}

static dvec3 way_to(const vrc_walk *walk, vrc_vec3 target)
{
    const vrc_vec3 position = walk->walker->report.position;
    return d3((double)target.x - position.x, 0, (double)target.z - position.z);
}

vrc_stance vrc_walk_stance(const vrc_walk *walk)
{
    return (vrc_stance){walk->walker->report.position, (float)walk->walker->pose.contact.point.y};
}

/* The most by which the contacts of one stance differ in height. */
static double contact_tolerance(const vrc_walker_params *params, vrc_vec3 position)
{
    return params->step_height + tolerance_at(params, position) * params->slope_tan;
}

bool vrc_walk_is_at(const vrc_walk *walk, vrc_stance stance)
{
    /* On an edge, a small move sideways changes the height by much more. */
    const vrc_walker_params *params = &walk->walker->params;
    const vrc_stance now = vrc_walk_stance(walk);
    const double tolerance = tolerance_at(params, stance.position);
    return d3_length(way_to(walk, stance.position)) <= tolerance &&
           fabsf(stance.position.y - now.position.y) <= tolerance + params->radius / 8 &&
           fabsf(stance.contact_y - now.contact_y) <= contact_tolerance(params, stance.position);
}

/* Lets a fall that began at the height `top` end. Returns whether the walker then stands. */
static bool land(const vrc_walk *walk, double top)
{
    const vrc_walker_report *report = &walk->walker->report;
    const vrc_aabb *bounds = &walk->rules->bounds;
    const double bottom =
        report->grounded ? bounds->min.y : double_max(top - walk->rules->max_drop, bounds->min.y);
    double time = FIRST_FALL_TIME;
    for (int i = 0;
         i < MAX_FALL_STEPS && !report->grounded && !report->crushed && report->position.y >= bottom; i++) {
        step(walk, d3(0, 0, 0), time);
        time = double_min(2 * time, MAX_FALL_TIME);
    }
    const vrc_vec3 p = report->position;
    return report->grounded && !report->crushed && p.y >= bottom && p.y <= bounds->max.y &&
           p.x >= bounds->min.x && p.x <= bounds->max.x && p.z >= bounds->min.z && p.z <= bounds->max.z;
}

bool vrc_walk_start(const vrc_walk *walk, vrc_stance stance)
{
    vrc_walker *walker = walk->walker;
    if (vrc_walker_teleport(walker, stance.position) != VRC_OK) return false;

    /* An emptied cache is refilled for a short way only. */
    walker->cache.scene = walk->scene;
    vrc_triangle_cache_empty(&walker->cache);

    /* A landing might miss an edge that the walker can stand on, or find one that it could not step to. */
    walker->pose.ground_state = VRC_ON_GROUND;
    walker->pose.contact = (vrc_ground_contact){
        .point = d3(stance.position.x, stance.contact_y, stance.position.z), .normal = {0, 1, 0}};
    step(walk, d3(0, 0, 0), FIRST_FALL_TIME);
    return land(walk, stance.position.y) && vrc_walk_is_at(walk, stance);
}

vrc_walk_end vrc_walk_towards(const vrc_walk *walk, vrc_vec3 target)
{
    const vrc_walker *walker = walk->walker;
    const double radius = walker->params.radius, speed = SPEED * radius;
    const double tolerance = tolerance_at(&walker->params, target);
    double distance = d3_length(way_to(walk, target));
    const int moves = EXTRA_MOVES + (int)double_min(distance / (MAX_MOVE * radius), 1e6);
    for (int i = 0; i <= moves && distance > tolerance; i++) {
        const double length = double_min(distance, MAX_MOVE * radius), top = walker->report.position.y;
        step(walk, d3_scale(way_to(walk, target), speed / distance), length / speed);
        if (walker->report.landing_speed > 0 && top - walker->report.position.y > walk->rules->max_drop)
            return VRC_WALK_LOST;
        if (!land(walk, top)) return VRC_WALK_LOST;
        const double before = distance;
        distance = d3_length(way_to(walk, target));
        if (before - distance < MIN_PROGRESS * length) break;
    }
    return distance <= tolerance ? VRC_WALK_ARRIVED : VRC_WALK_STOPPED;
}

bool vrc_walk_to(const vrc_walk *walk, vrc_stance stance)
{
    return vrc_walk_towards(walk, stance.position) == VRC_WALK_ARRIVED && vrc_walk_is_at(walk, stance);
}

/* The body with half its skin, raised by the rounding error, so that it is clear of the ground under it. */
static vrc_capsule capsule_at(const vrc_walker_params *params, vrc_vec3 position)
{
    const double low = position.y + params->radius + 2 * FLT_EPSILON * (fabsf(position.y) + params->radius);
    const double high = double_max(position.y + params->height - params->radius, low);
    return (vrc_capsule){v3(position.x, (float)low, position.z), v3(position.x, (float)high, position.z),
                         (float)(params->radius + params->skin / 2)};
}

bool vrc_walk_fits(const vrc_walk *walk, vrc_vec3 position)
{
    const vrc_capsule capsule = capsule_at(&walk->walker->params, position);
    return !vrc_scene_overlaps_capsule(walk->scene, &capsule, &walk->rules->filter);
}

static bool has_ground_between(const vrc_walk *walk, vrc_vec3 from, vrc_vec3 motion, double run)
{
    const vrc_walker_params *params = &walk->walker->params;
    const int gaps = 1 + (int)double_min(run / (MAX_GAP * params->radius), 1e6);
    vrc_filter filter = walk->rules->filter;
    filter.flags |= VRC_FILTER_ONE_WAY;
    for (int i = 1; i < gaps; i++) {
        vrc_sphere foot = {v3_add_scaled(from, motion, (float)i / (float)gaps),
                           (float)(params->radius + 4 * params->skin)};
        foot.center.y += (float)params->radius;
        if (!vrc_scene_overlaps_sphere(walk->scene, &foot, &filter)) return false;
    }
    return true;
}

bool vrc_walk_is_clear(const vrc_walk *walk, vrc_vec3 from, vrc_vec3 to)
{
    const vrc_walker_params *params = &walk->walker->params;
    const vrc_vec3 motion = v3_sub(to, from);
    const double run = d3_length(d3(motion.x, 0, motion.z));
    const vrc_capsule capsule = capsule_at(params, from);
    return fabsf(motion.y) <= run * params->slope_tan &&
           !vrc_scene_sweep_capsule(walk->scene, &capsule, motion, &walk->rules->filter, NULL) &&
           has_ground_between(walk, from, motion, run);
}

double vrc_walk_max_rise(const vrc_walker_params *params, double length)
{
    return params->step_height + length * params->slope_tan;
}

static bool accept_two_way(void *user, vrc_instance instance, uint32_t triangle)
{
    const vrc_walk *walk = user;
    const vrc_filter *filter = &walk->rules->filter;
    return !(vrc_scene_flags(walk->scene, instance) & VRC_INSTANCE_ONE_WAY) &&
           (!filter->accept || filter->accept(filter->user, instance, triangle));
}

/* Whatever the walker's height there, its straight part spans the tested capsule. Something that touches the
 * thinner capsule is within one radius of every point within `distance`. */
bool vrc_walk_is_blocked(const vrc_walk *walk, vrc_vec3 center, double distance)
{
    const vrc_walker_params *params = &walk->walker->params;
    const double radius = params->radius - distance;
    const double low = vrc_walk_max_rise(params, 2 * distance) + params->radius;
    const double high = params->height - params->radius - params->step_height;
    if (radius <= 0 || low > high) return false;
    const vrc_capsule core = {v3(center.x, (float)(center.y + low), center.z),
                              v3(center.x, (float)(center.y + high), center.z), (float)radius};
    vrc_filter filter = walk->rules->filter;
    filter.accept = accept_two_way;
    filter.user = (void *)walk;
    return vrc_scene_overlaps_capsule(walk->scene, &core, &filter);
}
