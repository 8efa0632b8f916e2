#include "motion/walker/ground_query.h"

static bool is_reachable(const vrc_ground_query *q, const vrc_drop_hit *hit)
{
    if (hit->point.y > q->overhead) return false;
    if (hit->height <= (hit->on_edge ? q->edge_top : q->slope_top)) return true;
    return hit->point.y <= q->step_top + (q->from ? double_max(vrc_rise_towards(q->from, hit->point), 0) : 0);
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
static bool is_below_sectors(const vrc_ground_query *q, const extent *x, const extent *z, double height)
{
    const double slop = q->params->linear_slop;
    for (int i = 0; i < VRC_SECTOR_COUNT; i++) {
        const bool can_be_in = (i & 1 ? x->low < slop : x->high > -slop) &&
                               (i & 2 ? z->low < slop : z->high > -slop) &&
                               (i & 4 ? x->furthest + slop > z->nearest : z->furthest + slop > x->nearest);
        if (can_be_in && q->steep[i].height <= height) return false;
    }
    return true;
}

/* Tests the AABB of a small triangle. The lower hemisphere hits the triangle no higher than it hits that, and
 * no closer to its axis. */
static bool is_irrelevant(const vrc_ground_query *q, const vrc_world_dtriangle *triangle)
{
    const dvec3 *corner = triangle->corner;
    const extent x = extent_of(corner[0].x, corner[1].x, corner[2].x, q->capsule.base.x);
    const extent z = extent_of(corner[0].z, corner[1].z, corner[2].z, q->capsule.base.z);
    const double radius = q->capsule.radius + triangle->radius,
                 aside_squared = x.nearest * x.nearest + z.nearest * z.nearest;
    const double over = sqrt(double_max(radius * radius - aside_squared, 0)) + q->params->linear_slop;
    const double height =
        double_max(double_max(corner[0].y, corner[1].y), corner[2].y) + over - q->capsule.radius;
    if (height < q->cutoff) return true;
    if (q->wanted == VRC_FIND_HIGHEST || over >= radius * q->params->slope_cos) return false;
    if (q->wanted == VRC_FIND_WALKABLE) return true;
    return height < q->highest.height && (!q->steep || is_below_sectors(q, &x, &z, height));
}

static void test_triangle(void *user, const vrc_world_dtriangle *triangle)
{
    vrc_ground_query *q = user;
    vrc_drop_hit hit;
    if (is_irrelevant(q, triangle) || !vrc_upright_drop(triangle, &q->capsule, q->cutoff, &hit) ||
        !is_reachable(q, &hit))
        return;
    if (vrc_hit_is_above(&hit, &q->highest)) {
        q->highest = hit;
        q->highest_triangle = *triangle;
    }
    vrc_drop_hit *best = &q->walkable;
    if (!vrc_is_walkable(q->params, hit.normal)) best = q->steep ? &q->steep[sector_of(hit.normal)] : NULL;
    if (best == &q->walkable && fabs(hit.height - best->height) <= vrc_seam_height(q->params))
        q->may_be_flush |= !vrc_same_triangle(hit.id, best->id);
    if (best && vrc_hit_is_above(&hit, best)) *best = hit;
    const double needed = q->wanted == VRC_FIND_HIGHEST ? q->highest.height : q->walkable.height;
    q->cutoff = double_max(q->lowest, needed - vrc_seam_height(q->params));
}

/* The base height up to which the capsule passes every reachable contact. */
static double top_of_reach(const vrc_ground_query *q)
{
    double top = q->step_top - q->capsule.radius;
    if (q->from && q->from->normal.y < 1) {
        const dvec3 normal = q->from->normal;
        const double rise_in_radius = q->capsule.radius * d3_length(d3(normal.x, 0, normal.z)) / normal.y;
        top += double_max(vrc_rise_towards(q->from, q->capsule.base) + rise_in_radius, 0);
    }
    return double_max(top, q->slope_top);
}

bool vrc_run_ground_query(const vrc_walker_scene *local, vrc_ground_query *q, unsigned wanted)
{
    const double radius = q->capsule.radius;
    const vrc_upright_capsule region = {d3(q->capsule.base.x, q->lowest, q->capsule.base.z), radius,
                                        double_max(top_of_reach(q) - q->lowest, 0) + 2 * radius};
    q->highest.height = q->walkable.height = -INFINITY;
    for (int i = 0; q->steep && i < VRC_SECTOR_COUNT; i++) q->steep[i].height = -INFINITY;
    q->wanted = wanted;
    q->may_be_flush = false;
    q->cutoff = q->lowest;
    vrc_walker_scene_visit_down(local, &region, &q->cutoff, test_triangle, q);
    q->highest.may_be_flush = q->walkable.may_be_flush = q->may_be_flush;
    return q->highest.height > -INFINITY;
}
