#include "motion/walker/tread.h"

/* The thin capsule's radius, in walker radii, and the number of tests. They are one thin radius apart. */
static const double TREAD_TEST_RADIUS = 0.25;
enum { TREAD_TEST_COUNT = 6 };

/* The tests move aside at most this often, from walls that meet the step at an angle of at least this sine.
 */
enum { MAX_TREAD_SHIFTS = 2 };
static const double MIN_SHIFT_GAIN = 0.25;

/* A contact whose normal has a greater y than this is straight below the capsule. */
static const double MIN_LEVEL_NORMAL_Y = 1 - 1e-9;

/* Whether a thin capsule stands on a walkable face, or straight above an edge. */
static bool is_plain_tread(const vrc_walker_params *params, const vrc_drop_hit *hit)
{
    return hit->on_edge ? hit->normal.y > MIN_LEVEL_NORMAL_Y : vrc_is_walkable(params, hit->normal);
}

/* Whether the line between two contact points rises no more steeply than the slope limit. */
static bool is_gentle_rise(const vrc_walker_params *params, dvec3 from, dvec3 to)
{
    const dvec3 delta = d3_sub(to, from);
    return delta.y <= d3_length(d3(delta.x, 0, delta.z)) * params->slope_tan + vrc_seam_height(params);
}

/* Whether the hit of a thin capsule is a tread. On a bank of narrow courses the capsule rests on edges, with
 * normals that say little about the bank. There the rise from one edge to the next decides. `edge_below` is
 * the edge that the capsule is centred on, or NULL. */
static bool is_tread(const vrc_walker_env *env, const vrc_ground_query *thin, const dvec3 *edge_below)
{
    const vrc_walker_params *params = env->params;
    const vrc_drop_hit *hit = &thin->highest;
    if (is_plain_tread(params, hit)) return true;
    if (!hit->on_edge) return false;
    if (edge_below) return is_gentle_rise(params, *edge_below, hit->point);
    if (!vrc_is_walkable(params, hit->normal)) return false;

    vrc_ground_query q = *thin;
    q.capsule.base = hit->point;
    q.step_top = hit->point.y + params->step_height + q.capsule.radius;
    q.lowest = hit->point.y;
    return !vrc_run_ground_query(&env->local, &q, VRC_FIND_HIGHEST) ||
           is_gentle_rise(params, hit->point, q.highest.point);
}

/* Where a step meets a wall at a slant, the contact is too close to that wall for the thin capsule. This adds
 * to `shift` the distance along the step that clears the wall. Returns false for a wall behind the step. */
static bool shift_from_wall(const vrc_ground_query *thin, const vrc_world_dtriangle *wall, dvec3 along,
                            double *shift)
{
    vrc_separation separation;
    vrc_upright_separation(wall, &thin->capsule, INFINITY, &separation);
    const double gain = d3_dot(separation.normal, along);
    if (fabs(gain) < MIN_SHIFT_GAIN) return false;
    *shift += (vrc_seam_height(thin->params) - separation.distance) / gain;
    return fabs(*shift) <= thin->params->radius;
}

bool vrc_has_tread(const vrc_walker_env *env, const vrc_ground_query *outer)
{
    const vrc_walker_params *params = env->params;
    const vrc_drop_hit *edge = &outer->highest;
    const double radius = TREAD_TEST_RADIUS * outer->capsule.radius;
    const dvec3 inwards = d3_unit_or(d3(-edge->normal.x, 0, -edge->normal.z), d3(0, 0, 0));
    vrc_ground_query q = {.params = params,
                          .from = outer->from,
                          .lowest = edge->point.y - radius,
                          .edge_top = -INFINITY,
                          .slope_top = -INFINITY,
                          .overhead = INFINITY,
                          .step_top = outer->from ? outer->step_top : edge->point.y + radius};
    const dvec3 along = d3(inwards.z, 0, -inwards.x);
    double shift = 0;
    for (int i = 0, shifts = 0; i < TREAD_TEST_COUNT;) {
        const dvec3 base = d3_add_scaled(d3_add_scaled(edge->point, inwards, i * radius), along, shift);
        q.capsule = (vrc_upright_capsule){base, radius, outer->capsule.height};
        if (!vrc_run_ground_query(&env->local, &q, VRC_FIND_HIGHEST)) return false;
        q.capsule.base.y = q.highest.height;
        vrc_world_dtriangle wall;
        if (vrc_walker_scene_overlap(&env->local, &q.capsule, params->linear_slop, &wall)) {
            if (shifts++ == MAX_TREAD_SHIFTS || !shift_from_wall(&q, &wall, along, &shift)) return false;
            continue;
        }
        /* After a shift the capsule may be beside the end of a skirting board, which is no tread. */
        const dvec3 *edge_below = i == 0 && edge->on_edge ? &edge->point : NULL;
        if (shifts ? is_plain_tread(params, &q.highest) : is_tread(env, &q, edge_below)) return true;
        i++;
    }
    return false;
}
