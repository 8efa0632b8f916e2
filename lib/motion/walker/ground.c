#include "motion/walker/ground.h"

/* The thin capsule's radius, in walker radii, and the number of tests. They are one thin radius apart. */
static const double TREAD_TEST_RADIUS = 0.25;
enum { TREAD_TEST_COUNT = 6 };

/* The tests move aside at most this often, from walls that meet the step at an angle of at least this sine.
 */
enum { MAX_TREAD_SHIFTS = 2 };
static const double MIN_SHIFT_GAIN = 0.25;

/* A contact whose normal has a greater y than this is straight below the capsule. */
static const double MIN_LEVEL_NORMAL_Y = 1 - 1e-9;

/* Steep hits are sorted into this many sectors by the direction of their normals. */
enum { SECTOR_COUNT = 8 };

/* A crouched or crushed capsule can be lower than the step height. It must not step up through a surface
 * over it, which a substep can bring this many radii below its top. */
static const double OVERHEAD_MARGIN = 0.25;

/* A falling walker slides off an edge whose contact normal has a smaller y than this. */
static const double MIN_LANDING_NORMAL_Y = 0.2;

/* The results that a query must find. Finding fewer is faster in a dense mesh. */
enum { FIND_HIGHEST = 1, FIND_WALKABLE = 2, FIND_ALL = 3 };

/* A downward cast of a capsule against the triangles under it. */
typedef struct ground_query {
    const vrc_walker_params *params;
    vrc_upright_capsule capsule;
    const vrc_ground_contact *from; /* May be NULL. */
    double lowest;                  /* Hits with a lower base are ignored. */
    double edge_top;                /* An edge is reachable up to this base height. */
    double slope_top;               /* A face is reachable up to this base height. */
    double step_top;                /* Above those, the limit on the contact point's height. */
    double overhead;                /* A contact point above this is never reachable. */
    vrc_drop_hit highest, walkable; /* The highest hit, and the highest within the slope limit. */
    vrc_world_dtriangle highest_triangle;
    vrc_drop_hit *steep; /* If not NULL, receives the highest steep hit in each sector. */
    unsigned wanted;     /* FIND_ bits. */
    double cutoff;       /* No hit with a lower base can change what is wanted. */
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
    if (hit->point.y > q->overhead) return false;
    if (hit->height <= (hit->on_edge ? q->edge_top : q->slope_top)) return true;
    return hit->point.y <= q->step_top + (q->from ? double_max(rise_towards(q->from, hit->point), 0) : 0);
}

static bool is_above(const vrc_drop_hit *a, const vrc_drop_hit *b)
{
    return a->height > b->height || (a->height == b->height && vrc_triangle_id_less(a->id, b->id));
}

static int sector_of(dvec3 normal)
{
    return (normal.x > 0) + 2 * (normal.z > 0) + 4 * (fabs(normal.x) > fabs(normal.z));
}

/* A triangle's range along one horizontal axis, relative to the capsule's axis. */
typedef struct extent {
    double low, high, nearest, furthest; /* The last two are distances. */
} extent;

static extent extent_of(double a, double b, double c, double origin)
{
    const double low = double_min(double_min(a, b), c) - origin,
                 high = double_max(double_max(a, b), c) - origin;
    return (extent){low, high, double_max(double_max(low, -high), 0), double_max(-low, high)};
}

/* Whether every sector that a contact within the extents can be in has a hit above `height`. */
static bool is_below_sectors(const ground_query *q, const extent *x, const extent *z, double height)
{
    const double slop = q->params->linear_slop;
    for (int i = 0; i < SECTOR_COUNT; i++) {
        const bool can_be_in = (i & 1 ? x->low < slop : x->high > -slop) &&
                               (i & 2 ? z->low < slop : z->high > -slop) &&
                               (i & 4 ? x->furthest + slop > z->nearest : z->furthest + slop > x->nearest);
        if (can_be_in && q->steep[i].height <= height) return false;
    }
    return true;
}

/* Tests the AABB of a small triangle. The lower hemisphere hits the triangle no higher than it hits that, and
 * no closer to its axis. */
static bool is_irrelevant(const ground_query *q, const vrc_world_dtriangle *triangle)
{
    const dvec3 *corner = triangle->corner;
    const extent x = extent_of(corner[0].x, corner[1].x, corner[2].x, q->capsule.base.x);
    const extent z = extent_of(corner[0].z, corner[1].z, corner[2].z, q->capsule.base.z);
    const double radius = q->capsule.radius, aside_squared = x.nearest * x.nearest + z.nearest * z.nearest;
    const double over = sqrt(double_max(radius * radius - aside_squared, 0)) + q->params->linear_slop;
    const double height = double_max(double_max(corner[0].y, corner[1].y), corner[2].y) + over - radius;
    if (height < q->cutoff) return true;
    if (q->wanted == FIND_HIGHEST || over >= radius * q->params->slope_cos) return false;
    if (q->wanted == FIND_WALKABLE) return true;
    return height < q->highest.height && (!q->steep || is_below_sectors(q, &x, &z, height));
}

static void test_triangle(void *user, const vrc_world_dtriangle *triangle)
{
    ground_query *q = user;
    vrc_drop_hit hit;
    if (is_irrelevant(q, triangle) || !vrc_upright_drop(triangle, &q->capsule, q->cutoff, &hit) ||
        !is_reachable(q, &hit))
        return;
    if (is_above(&hit, &q->highest)) {
        q->highest = hit;
        q->highest_triangle = *triangle;
    }
    vrc_drop_hit *best = &q->walkable;
    if (!is_walkable(q->params, hit.normal)) best = q->steep ? &q->steep[sector_of(hit.normal)] : NULL;
    if (best && is_above(&hit, best)) *best = hit;
    const double needed = q->wanted == FIND_HIGHEST ? q->highest.height : q->walkable.height;
    q->cutoff = double_max(q->lowest, needed - q->params->linear_slop);
}

/* The base height up to which the capsule passes every reachable contact. */
static double top_of_reach(const ground_query *q)
{
    double top = q->step_top - q->capsule.radius;
    if (q->from && q->from->normal.y < 1) {
        const dvec3 normal = q->from->normal;
        const double rise_in_radius = q->capsule.radius * d3_length(d3(normal.x, 0, normal.z)) / normal.y;
        top += double_max(rise_towards(q->from, q->capsule.base) + rise_in_radius, 0);
    }
    return double_max(top, q->slope_top);
}

/* Finds what the lower hemisphere hits as the base descends to `q->lowest`. */
static bool run_query(const vrc_walker_scene *local, ground_query *q, unsigned wanted)
{
    const double radius = q->capsule.radius;
    const vrc_upright_capsule region = {d3(q->capsule.base.x, q->lowest, q->capsule.base.z), radius,
                                        double_max(top_of_reach(q) - q->lowest, 0) + 2 * radius};
    q->highest.height = q->walkable.height = -INFINITY;
    for (int i = 0; q->steep && i < SECTOR_COUNT; i++) q->steep[i].height = -INFINITY;
    q->wanted = wanted;
    q->cutoff = q->lowest;
    vrc_walker_scene_visit_down(local, &region, &q->cutoff, test_triangle, q);
    return is_found(&q->highest);
}

static double step_top_above(const vrc_walker_params *params, double height)
{
    return height + params->step_height + params->skin / 2;
}

/* Whether a thin capsule stands on a walkable face, or straight above an edge. */
static bool is_plain_tread(const vrc_walker_params *params, const vrc_drop_hit *hit)
{
    return hit->on_edge ? hit->normal.y > MIN_LEVEL_NORMAL_Y : is_walkable(params, hit->normal);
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
static bool is_tread(const vrc_walker_env *env, const ground_query *thin, const dvec3 *edge_below)
{
    const vrc_walker_params *params = env->params;
    const vrc_drop_hit *hit = &thin->highest;
    if (is_plain_tread(params, hit)) return true;
    if (!hit->on_edge) return false;
    if (edge_below) return is_gentle_rise(params, *edge_below, hit->point);
    if (!is_walkable(params, hit->normal)) return false;

    ground_query q = *thin;
    q.capsule.base = hit->point;
    q.step_top = hit->point.y + params->step_height + q.capsule.radius;
    q.lowest = hit->point.y;
    return !run_query(&env->local, &q, FIND_HIGHEST) || is_gentle_rise(params, hit->point, q.highest.point);
}

/* Where a step meets a wall at a slant, the contact is too close to that wall for the thin capsule. This adds
 * to `shift` the distance along the step that clears the wall. Returns false for a wall behind the step. */
static bool shift_from_wall(const ground_query *thin, const vrc_world_dtriangle *wall, dvec3 along,
                            double *shift)
{
    vrc_separation separation;
    vrc_upright_separation(wall, &thin->capsule, INFINITY, &separation);
    const double gain = d3_dot(separation.normal, along);
    if (fabs(gain) < MIN_SHIFT_GAIN) return false;
    *shift += (vrc_seam_height(thin->params) - separation.distance) / gain;
    return fabs(*shift) <= thin->params->radius;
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
                      .overhead = INFINITY,
                      .step_top = outer->from ? outer->step_top : edge->point.y + radius};
    const dvec3 along = d3(inwards.z, 0, -inwards.x);
    double shift = 0;
    for (int i = 0, shifts = 0; i < TREAD_TEST_COUNT;) {
        const dvec3 base = d3_add_scaled(d3_add_scaled(edge->point, inwards, i * radius), along, shift);
        q.capsule = (vrc_upright_capsule){base, radius, outer->capsule.height};
        if (!run_query(&env->local, &q, FIND_HIGHEST)) return false;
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

/* Whether the edge that a query found has ground within the step height below it. */
static bool has_ground_below(const vrc_walker_env *env, const ground_query *outer)
{
    const double bottom = outer->highest.point.y - step_top_above(env->params, 0);
    ground_query q = *outer;
    q.steep = NULL;
    q.lowest = bottom - q.capsule.radius;
    run_query(&env->local, &q, FIND_WALKABLE);
    return is_found(&q.walkable) && q.walkable.point.y >= bottom;
}

static bool is_step_down(const vrc_walker_params *params, const vrc_ground_contact *from,
                         const vrc_drop_hit *hit)
{
    return step_top_above(params, hit->point.y) >=
           from->point.y + double_min(rise_towards(from, hit->point), 0);
}

/* The highest steep hit above `bottom` that is not part of the wall that a query found, or NULL. */
static const vrc_drop_hit *highest_beside_wall(const ground_query *q, double bottom)
{
    const vrc_drop_hit *best = NULL;
    for (const vrc_drop_hit *hit = q->steep; hit < q->steep + SECTOR_COUNT; hit++)
        if (hit->height > bottom && !vrc_is_same_side(hit->normal, q->highest.normal) &&
            (!best || is_above(hit, best)))
            best = hit;
    return best;
}

static bool find_when_grounded(const vrc_walker_env *env, ground_query *q, double height,
                               vrc_ground_result *out)
{
    const vrc_walker_params *params = env->params;
    const double slope_bottom = q->lowest;
    if (!run_query(&env->local, q, FIND_ALL)) {
        q->lowest -= params->step_height + q->capsule.radius;
        if (!run_query(&env->local, q, FIND_ALL)) return false;
    }

    out->ground = q->highest;
    const bool is_drop = q->highest.height < slope_bottom;
    if (is_drop && !is_step_down(params, q->from, &q->highest)) return false;
    /* A rise beyond the slope limit is a step, even if it ends with a walkable normal. */
    const bool is_step_up = q->highest.on_edge && q->highest.height > q->slope_top;
    if (is_walkable(params, q->highest.normal) && !is_step_up) return true;
    if (has_tread(env, q)) return !is_drop || has_ground_below(env, q);

    /* The highest hit is a wall, which will push the walker back over the step or the ground that it is
     * following. The edge of a steep face may be only a seam of that wall, and must not lift the walker. */
    const double max_seam = height + vrc_seam_height(params);
    out->has_wall = q->highest.height > max_seam;
    out->wall = q->highest_triangle;
    const vrc_drop_hit *step = highest_beside_wall(q, double_max(slope_bottom, q->walkable.height));
    if (step) {
        out->ground = q->highest = *step;
        if (has_tread(env, q)) return true;
    }
    if (q->walkable.height < slope_bottom) return false;
    out->ground = q->highest = q->walkable;
    if (q->walkable.height <= (is_walkable(params, q->walkable.face) ? q->slope_top : max_seam)) return true;
    return q->walkable.on_edge && has_tread(env, q);
}

static bool find_when_airborne(const vrc_walker_env *env, ground_query *q, dvec3 heading, vrc_drop_hit *out)
{
    if (!run_query(&env->local, q, FIND_ALL)) return false;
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
    vrc_drop_hit steep[SECTOR_COUNT];
    ground_query q;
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
    return (vrc_ground_contact){hit->point, is_walkable(params, hit->face) ? hit->face : d3(0, 1, 0),
                                hit->id};
}
