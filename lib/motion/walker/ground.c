#include "motion/walker/ground.h"

#include "motion/walker/tread.h"

/* A crouched or crushed capsule can be lower than the step height. It must not step up through a surface
 * over it, which a substep can bring this many radii below its top. */
static const double OVERHEAD_MARGIN = 0.25;

/* A falling walker slides off an edge whose contact normal has a smaller y than this. */
static const double MIN_LANDING_NORMAL_Y = 0.2;

static double step_top_above(const vrc_walker_params *params, double height)
{
    return height + params->step_height + params->skin / 2;
}

/* Whether the edge that a query found has ground within the step height below it. */
static bool has_ground_below(const vrc_walker_env *env, const vrc_ground_query *outer)
{
    const double bottom = outer->highest.point.y - step_top_above(env->params, 0);
    vrc_ground_query q = *outer;
    q.steep = NULL;
    q.lowest = bottom - q.capsule.radius;
    vrc_run_ground_query(&env->local, &q, VRC_FIND_WALKABLE);
    return q.walkable.height > -INFINITY && q.walkable.point.y >= bottom;
}

static bool is_step_down(const vrc_walker_params *params, const vrc_ground_contact *from,
                         const vrc_drop_hit *hit)
{
    return step_top_above(params, hit->point.y) >=
           from->point.y + double_min(vrc_rise_towards(from, hit->point), 0);
}

/* The highest steep hit above `bottom` that is not part of the wall that a query found, or NULL. */
static const vrc_drop_hit *highest_beside_wall(const vrc_ground_query *q, double bottom)
{
    const vrc_drop_hit *best = NULL;
    for (const vrc_drop_hit *hit = q->steep; hit < q->steep + VRC_SECTOR_COUNT; hit++)
        if (hit->height > bottom && !vrc_is_same_side(hit->normal, q->highest.normal) &&
            (!best || vrc_hit_is_above(hit, best)))
            best = hit;
    return best;
}

static bool find_when_grounded(const vrc_walker_env *env, vrc_ground_query *q, double height,
                               vrc_ground_result *out)
{
    const vrc_walker_params *params = env->params;
    const double slope_bottom = q->lowest;
    if (!vrc_run_ground_query(&env->local, q, VRC_FIND_ALL)) {
        q->lowest -= params->step_height + q->capsule.radius;
        if (!vrc_run_ground_query(&env->local, q, VRC_FIND_ALL)) return false;
    }

    out->ground = q->highest;
    const bool is_drop = q->highest.height < slope_bottom;
    if (is_drop && !is_step_down(params, q->from, &q->highest)) return false;
    /* A rise beyond the slope limit is a step, even if it ends with a walkable normal. */
    const bool is_step_up = q->highest.on_edge && q->highest.height > q->slope_top;
    if (vrc_is_walkable(params, q->highest.normal) && !is_step_up) return true;
    if (vrc_has_tread(env, q)) return !is_drop || has_ground_below(env, q);

    /* The highest hit is a wall, which will push the walker back over the step or the ground that it is
     * following. The edge of a steep face may be only a seam of that wall, and must not lift the walker. */
    const double max_seam = height + vrc_seam_height(params);
    out->has_wall = q->highest.height > max_seam;
    out->wall = q->highest_triangle;
    const vrc_drop_hit *step = highest_beside_wall(q, double_max(slope_bottom, q->walkable.height));
    if (step) {
        out->ground = q->highest = *step;
        if (vrc_has_tread(env, q)) return true;
    }
    if (q->walkable.height < slope_bottom) return false;
    out->ground = q->highest = q->walkable;
    if (q->walkable.height <= (vrc_is_walkable(params, q->walkable.face) ? q->slope_top : max_seam))
        return true;
    return q->walkable.on_edge && vrc_has_tread(env, q);
}

static bool find_when_airborne(const vrc_walker_env *env, vrc_ground_query *q, dvec3 heading,
                               vrc_drop_hit *out)
{
    if (!vrc_run_ground_query(&env->local, q, VRC_FIND_ALL)) return false;
    if (q->walkable.height >= q->highest.height - q->params->linear_slop) {
        *out = q->walkable;
        return true;
    }
    *out = q->highest;
    if (out->normal.y < MIN_LANDING_NORMAL_Y || !vrc_has_tread(env, q)) return false;
    return d3_dot(heading, out->normal) <= 0 || has_ground_below(env, q);
}

void vrc_find_ground(const vrc_walker_env *env, const vrc_upright_capsule *capsule,
                     const vrc_ground_approach *approach, vrc_ground_result *out)
{
    const vrc_walker_params *params = env->params;
    const double seam_height = vrc_seam_height(params),
                 slope = approach->run * params->slope_tan + seam_height;
    vrc_drop_hit steep[VRC_SECTOR_COUNT];
    vrc_ground_query q;
    q.params = params;
    q.capsule = *capsule;
    q.from = approach->contact;
    q.steep = q.from ? steep : NULL;
    q.slope_top = approach->height + slope;
    q.overhead = approach->height + capsule->height - OVERHEAD_MARGIN * capsule->radius;
    out->has_wall = false;
    if (q.from) {
        q.lowest = approach->height - slope;
        q.edge_top = -INFINITY;
        q.step_top = step_top_above(params, q.from->point.y);
        out->has_ground = find_when_grounded(env, &q, approach->height, out);
    } else {
        q.lowest = capsule->base.y - seam_height;
        q.edge_top = q.slope_top;
        q.step_top = -INFINITY;
        out->has_ground = find_when_airborne(env, &q, approach->heading, &out->ground);
    }
}

vrc_ground_contact vrc_ground_contact_from(const vrc_walker_params *params, const vrc_drop_hit *hit)
{
    return (vrc_ground_contact){hit->point, vrc_is_walkable(params, hit->face) ? hit->face : d3(0, 1, 0),
                                hit->id};
}
