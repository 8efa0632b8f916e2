#include "motion/walker/ground.h"

/* The thin capsule's radius, in walker radii, and the number of tests. They are one thin radius apart. */
static const double TREAD_TEST_RADIUS = 0.25;
enum { TREAD_TEST_COUNT = 6 };

/* A falling walker slides off an edge whose contact normal has a smaller y than this. */
static const double MIN_LANDING_NORMAL_Y = 0.2;

/* A downward cast of a capsule against the triangles under it. */
typedef struct ground_query {
    const vrc_walker_params *params;
    vrc_upright_capsule capsule;
    const vrc_ground_contact *from; /* May be NULL. */
    double lowest;                  /* Hits with a lower base are ignored. */
    double edge_top;                /* An edge is reachable up to this base height. */
    double slope_top;               /* A face is reachable up to this base height. */
    double step_top;                /* Above those, the limit on the contact point's height. */
    vrc_drop_hit highest, walkable; /* The highest hit, and the highest within the slope limit. */
    vrc_world_dtriangle highest_triangle;
} ground_query;

static bool is_found(const vrc_drop_hit *hit) { return hit->height > -INFINITY; }
static bool is_walkable(const vrc_walker_params *params, dvec3 normal)
{
    return normal.y >= params->slope_cos;
}

/* How far the plane of a ground contact rises between the contact and a point. */
static double rise_towards(const vrc_ground_contact *from, dvec3 point)
{
    const dvec3 delta = d3_sub(point, from->point);
    return -(from->normal.x * delta.x + from->normal.z * delta.z) / from->normal.y;
}

static bool is_reachable(const ground_query *q, const vrc_drop_hit *hit)
{
    if (hit->height <= (hit->on_edge ? q->edge_top : q->slope_top)) return true;
    return hit->point.y <= q->step_top + (q->from ? double_max(rise_towards(q->from, hit->point), 0) : 0);
}

static bool is_above(const vrc_drop_hit *a, const vrc_drop_hit *b)
{
    return a->height > b->height || (a->height == b->height && vrc_triangle_id_less(a->id, b->id));
}

static void test_triangle(void *user, const vrc_world_dtriangle *triangle)
{
    ground_query *q = user;
    vrc_drop_hit hit;
    if (!vrc_upright_drop(triangle, &q->capsule,
                          double_max(q->lowest, q->walkable.height - q->params->linear_slop), &hit) ||
        !is_reachable(q, &hit))
        return;
    if (is_above(&hit, &q->highest)) {
        q->highest = hit;
        q->highest_triangle = *triangle;
    }
    if (is_walkable(q->params, hit.normal) && is_above(&hit, &q->walkable)) q->walkable = hit;
}

/* Finds what the lower hemisphere hits as the base descends from `top` to `q->lowest`. */
static bool run_query(const vrc_local_scene *local, ground_query *q, double top)
{
    const double radius = q->capsule.radius;
    const vrc_upright_capsule region = {d3(q->capsule.base.x, q->lowest, q->capsule.base.z), radius,
                                        double_max(top - q->lowest, 0) + 2 * radius};
    q->highest.height = q->walkable.height = -INFINITY;
    vrc_local_scene_visit(local, &region, test_triangle, q);
    return is_found(&q->highest);
}

static double step_top_above(const vrc_walker_params *params, double height)
{
    return height + params->step_height + params->skin / 2;
}

/* Whether there is a place to stand at a steep contact or just behind it, within the step height. From the
 * air the place must be only slightly above the contact. Otherwise the top of every steep slope would support
 * a walker. */
static bool has_tread(const vrc_walker_env *env, const ground_query *outer)
{
    const vrc_walker_params *params = env->params;
    const vrc_drop_hit *edge = &outer->highest;
    const double radius = TREAD_TEST_RADIUS * outer->capsule.radius;
    const dvec3 inwards = d3_unit_or(d3(-edge->normal.x, 0, -edge->normal.z), d3(0, 0, 0));
    ground_query q = {.params = params,
                      .from = outer->from,
                      .lowest = edge->point.y - radius,
                      .edge_top = -INFINITY,
                      .slope_top = -INFINITY,
                      .step_top = outer->from ? outer->step_top : edge->point.y + radius};
    for (int i = 0; i < TREAD_TEST_COUNT; i++) {
        q.capsule = (vrc_upright_capsule){d3_add_scaled(edge->point, inwards, i * radius), radius,
                                          outer->capsule.height};
        if (!run_query(&env->local, &q, q.step_top)) return false;
        q.capsule.base.y = q.highest.height;
        if (vrc_local_scene_overlap(&env->local, &q.capsule, params->linear_slop, NULL)) return false;
        if (is_walkable(params, q.highest.normal)) return true;
    }
    return false;
}

/* Whether the edge that a query found has ground within the step height below it. */
static bool has_ground_below(const vrc_walker_env *env, const ground_query *outer)
{
    const double bottom = outer->highest.point.y - step_top_above(env->params, 0);
    ground_query q = *outer;
    q.lowest = bottom - q.capsule.radius;
    run_query(&env->local, &q, outer->highest.height);
    return is_found(&q.walkable) && q.walkable.point.y >= bottom;
}

static bool is_step_down(const vrc_walker_params *params, const vrc_ground_contact *from,
                         const vrc_drop_hit *hit)
{
    return step_top_above(params, hit->point.y) >=
           from->point.y + double_min(rise_towards(from, hit->point), 0);
}

static bool find_when_grounded(const vrc_walker_env *env, ground_query *q, double height,
                               vrc_ground_result *out)
{
    const vrc_walker_params *params = env->params;
    const double slope_bottom = q->lowest, top = double_max(q->slope_top, q->step_top - q->capsule.radius);
    if (!run_query(&env->local, q, top)) {
        q->lowest -= params->step_height + q->capsule.radius;
        if (!run_query(&env->local, q, top)) return false;
    }

    out->ground = q->highest;
    const bool is_drop = q->highest.height < slope_bottom;
    if (is_drop && !is_step_down(params, q->from, &q->highest)) return false;
    if (is_walkable(params, q->highest.normal)) return true;
    if (has_tread(env, q)) return !is_drop || has_ground_below(env, q);

    /* The highest hit is a wall, which will push the walker back over the ground that it is following. The
     * edge of a steep face may be only a seam of that wall, and must not lift the walker. */
    const double max_seam = height + vrc_seam_height(params);
    out->has_wall = q->highest.height > max_seam;
    out->wall = q->highest_triangle;
    if (q->walkable.height < slope_bottom) return false;
    out->ground = q->walkable;
    return q->walkable.height <= (is_walkable(params, q->walkable.face) ? q->slope_top : max_seam);
}

static bool find_when_airborne(const vrc_walker_env *env, ground_query *q, dvec3 heading, vrc_drop_hit *out)
{
    if (!run_query(&env->local, q, q->edge_top)) return false;
    if (q->walkable.height >= q->highest.height - q->params->linear_slop) {
        *out = q->walkable;
        return true;
    }
    *out = q->highest;
    if (out->normal.y < MIN_LANDING_NORMAL_Y || !has_tread(env, q)) return false;
    return d3_dot(heading, out->normal) <= 0 || has_ground_below(env, q);
}

void vrc_find_ground(const vrc_walker_env *env, const vrc_upright_capsule *capsule,
                     const vrc_ground_approach *approach, vrc_ground_result *out)
{
    const vrc_walker_params *params = env->params;
    const double seam_height = vrc_seam_height(params),
                 slope = approach->run * params->slope_tan + seam_height;
    ground_query q;
    q.params = params;
    q.capsule = *capsule;
    q.from = approach->contact;
    q.slope_top = approach->height + slope;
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
    return (vrc_ground_contact){hit->point, is_walkable(params, hit->face) ? hit->face : d3(0, 1, 0),
                                hit->id};
}
