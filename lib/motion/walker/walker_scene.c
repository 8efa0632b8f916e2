#include "motion/walker/walker_scene.h"

#include "math/vec3.h"
#include "motion/walker/one_way.h"
#include "scene/filter.h"
#include "shape/bounds.h"

/* With more candidates than this in the cache, the BVH finds the deepest triangle sooner. */
enum { MAX_OVERLAP_CANDIDATES = 96 };

vrc_status vrc_walker_scene_init(vrc_walker_scene *local, const vrc_scene *scene, const vrc_filter *filter)
{
    *local = (vrc_walker_scene){.scene = scene};
    if (!scene) return VRC_ERROR_INVALID_ARGUMENT;
    const vrc_status status = vrc_read_filter(filter, &local->filter, NULL);
    local->filter.flags = 0;
    return status;
}

bool vrc_walker_scene_cast_ray(const vrc_walker_scene *local, const vrc_ray *ray, vrc_hit *hit)
{
    vrc_filter filter = local->filter;
    filter.flags |= VRC_FILTER_ONE_WAY;
    return vrc_scene_cast_ray(local->scene, ray, &filter, hit);
}

bool vrc_walker_scene_visit_parts(const vrc_walker_scene *local, const vrc_upright_capsule *region,
                                  vrc_part_visitor *visit, void *user)
{
    if (!local->moving) return visit(user, &local->filter, NULL);
    vrc_scene_part part;
    vrc_scene_part_first(&part, local->moving, vrc_capsule_world_aabb(local->frame, region));
    if (local->parts != VRC_MOVERS && local->parts != VRC_ONE_MOVER && !visit(user, &part.filter, NULL))
        return false;
    while (local->parts != VRC_STATIC_PART && vrc_scene_part_next(&part)) {
        if (local->parts == VRC_ONE_MOVER && !vrc_same_instance(part.path->instance, local->mover)) continue;
        const affine to_now = vrc_scene_part_between(&part, local->time, 1);
        if (!visit(user, &part.filter, &to_now)) return false;
    }
    return true;
}

typedef struct visit_context {
    const vrc_walker_scene *local;
    const vrc_upright_capsule *region;
    vrc_dtriangle_visitor *visit;
    void *user;
    size_t max_candidates;
    const double *lowest; /* NULL unless a capsule is lowered through the region. */
    double limit; /* On the distance from the region's axis. A visitor may lower it; below zero it ends. */

    affine back;    /* From a mover's current transform to that at the time, */
    double stretch; /* and a bound on the scale of its inverse. */
} visit_context;

static bool is_met(const vrc_walker_scene *local, const vrc_near_triangle *triangle)
{
    if (local->is_one_way_only) return triangle->is_one_way;
    return !triangle->is_one_way || vrc_meets_one_way(local, triangle);
}

static bool is_within(vrc_region axis, double limit, const vrc_triangle_cache *cache, size_t i)
{
    const dvec3 apart =
        d3(axis.a.x - double_clamp(axis.a.x, cache->low[0][i], cache->high[0][i]),
           double_max(double_max(cache->low[1][i] - axis.b.y, axis.a.y - cache->high[1][i]), 0),
           axis.a.z - double_clamp(axis.a.z, cache->low[2][i], cache->high[2][i]));
    return d3_dot(apart, apart) <= limit * limit;
}

static double on_static_triangle(void *user, const vrc_near_triangle *triangle, double lower_bound)
{
    (void)lower_bound;
    const visit_context *v = user;
    if (!is_met(v->local, triangle)) return v->limit;
    const vrc_world_dtriangle world = vrc_triangle_in_frame(v->local->frame, triangle);
    v->visit(v->user, &world);
    return v->limit;
}

static double on_moving_triangle(void *user, const vrc_near_triangle *triangle, double lower_bound)
{
    (void)lower_bound;
    const visit_context *v = user;
    if (!is_met(v->local, triangle)) return v->limit * v->stretch;
    vrc_world_dtriangle world = vrc_triangle_in_frame(v->local->frame, triangle);
    world.radius = (float)(world.radius / v->stretch);
    for (int i = 0; i < 3; i++) world.corner[i] = affine_point(&v->back, world.corner[i]);
    v->visit(v->user, &world);
    return v->limit * v->stretch;
}

/* Gershgorin's bound on the largest singular value. It is exact for a rigid map. */
static double max_stretch(const affine *map)
{
    const double xy = fabs(d3_dot(map->x, map->y)), xz = fabs(d3_dot(map->x, map->z)),
                 yz = fabs(d3_dot(map->y, map->z));
    return sqrt(double_max(double_max(d3_dot(map->x, map->x) + xy + xz, d3_dot(map->y, map->y) + xy + yz),
                           d3_dot(map->z, map->z) + xz + yz));
}

static void visit_mover(visit_context *v, const vrc_filter *filter, const affine *to_now)
{
    const vrc_region then = vrc_world_region(v->local->frame, v->region);
    v->back = vrc_map_in_frame(v->local->frame, affine_inverse(to_now));
    v->stretch = max_stretch(to_now);
    const vrc_region now = {affine_point(to_now, then.a), affine_point(to_now, then.b),
                            v->limit * v->stretch};
    vrc_visit_near_triangles(v->local->scene, filter, now, on_moving_triangle, v);
}

/* Lists the triangles whose AABBs touch a box, and returns the list's end. It has no branches, because the
 * tests are unpredictable. The first loop runs over whole vectors of four. */
static uint16_t *cull_cache(const vrc_triangle_cache *cache, vrc_aabb box, uint16_t *end)
{
    uint32_t touches[VRC_TRIANGLE_CACHE_CAPACITY];
    const size_t count = cache->count, padded = (count + 3) / 4 * 4;
    for (size_t i = 0; i < padded; i++) {
        const float x = float_max(cache->low[0][i] - box.max.x, box.min.x - cache->high[0][i]);
        const float y = float_max(cache->low[1][i] - box.max.y, box.min.y - cache->high[1][i]);
        const float z = float_max(cache->low[2][i] - box.max.z, box.min.z - cache->high[2][i]);
        touches[i] = float_max(float_max(x, y), z) <= 0;
    }
    for (size_t i = 0; i < count; i++) {
        *end = (uint16_t)i;
        end += touches[i]; /* NOLINT(clang-analyzer-core.uninitialized.*): count is at most padded. */
    }
    return end;
}

/* Returns false if the cache cannot serve the query. */
static bool visit_cache(visit_context *v, const vrc_filter *filter)
{
    const vrc_triangle_cache *cache = v->local->cache;
    if (!cache || cache->overflowed || !vrc_triangle_cache_covers(cache, v->region)) return false;
    uint16_t candidates[VRC_TRIANGLE_CACHE_CAPACITY];
    const uint16_t *end = cull_cache(cache, vrc_upright_bounds(v->region), candidates);
    if ((size_t)(end - candidates) > v->max_candidates) return false;

    /* The cache has the movers' triangles too. The static part's filter rejects them. */
    const vrc_region axis = vrc_region_of(v->region);
    const bool has_movers = filter->accept != cache->filter.accept;
    const bool is_plain =
        !has_movers && !v->local->frame && !cache->has_one_way && !v->local->is_one_way_only;
    for (const uint16_t *i = candidates; i < end && v->limit >= 0; i++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.*): all before `end` is written. */
        const size_t index = *i;
        const vrc_near_triangle *triangle = &cache->triangles[index];
        if (!is_within(axis, v->limit, cache, index)) continue;
        if (is_plain) {
            const vrc_world_dtriangle world = vrc_triangle_in_frame(NULL, triangle);
            v->visit(v->user, &world);
        } else if (!has_movers || filter->accept(filter->user, triangle->instance, triangle->triangle)) {
            on_static_triangle(v, triangle, 0);
        }
    }
    return true;
}

static double on_triangle_below(void *user, const vrc_near_triangle *triangle, double lower_bound)
{
    const visit_context *v = user;
    on_static_triangle(user, triangle, lower_bound);
    const double drop = v->region->height - 2 * v->region->radius;
    return double_clamp(1 - (*v->lowest - v->region->base.y) / drop, 0, 1);
}

static void visit_static(visit_context *v, const vrc_filter *filter)
{
    const vrc_region region = vrc_world_region(v->local->frame, v->region);
    if (v->lowest && v->region->height > 2 * region.radius)
        vrc_visit_swept_triangles(v->local->scene, filter, (vrc_region){region.b, region.b, region.radius},
                                  d3_sub(region.a, region.b), on_triangle_below, v);
    else
        vrc_visit_near_triangles(v->local->scene, filter, region, on_static_triangle, v);
}

static bool visit_part(void *user, const vrc_filter *filter, const affine *to_now)
{
    visit_context *v = user;
    if (to_now)
        visit_mover(v, filter, to_now);
    else if (!visit_cache(v, filter))
        visit_static(v, filter);
    return v->limit >= 0;
}

static void visit_region(visit_context *v, const vrc_walker_scene *local, const vrc_upright_capsule *region,
                         vrc_dtriangle_visitor *visit, void *user)
{
    v->local = local, v->region = region, v->visit = visit, v->user = user;
    v->limit = region->radius;
    if (local->moving)
        vrc_walker_scene_visit_parts(local, region, visit_part, v);
    else
        visit_part(v, &local->filter, NULL);
}

void vrc_walker_scene_visit_down(const vrc_walker_scene *local, const vrc_upright_capsule *region,
                                 const double *lowest, vrc_dtriangle_visitor *visit, void *user)
{
    visit_context v;
    v.max_candidates = VRC_TRIANGLE_CACHE_CAPACITY;
    v.lowest = lowest;
    visit_region(&v, local, region, visit, user);
}

typedef struct deepest_query {
    visit_context visit;
    double linear_slop, min_separation;
    vrc_world_dtriangle *deepest; /* NULL to stop at the first overlap. */
} deepest_query;

/* The limit keeps a margin for rounding, so that no triangle that ties with the deepest is culled. */
static void keep_deepest(void *user, const vrc_world_dtriangle *world)
{
    deepest_query *q = user;
    const vrc_upright_capsule *capsule = q->visit.region;
    vrc_separation separation;
    if (!vrc_upright_separation(world, capsule, -q->linear_slop, &separation) ||
        separation.distance > q->min_separation)
        return;
    if (q->deepest) {
        if (separation.distance == q->min_separation && !vrc_triangle_id_less(world->id, q->deepest->id))
            return;
        *q->deepest = *world;
    }
    q->min_separation = separation.distance;
    q->visit.limit = q->deepest ? double_max(capsule->radius + separation.distance, 0) + q->linear_slop : -1;
}

bool vrc_walker_scene_overlap(const vrc_walker_scene *local, const vrc_upright_capsule *capsule,
                              double linear_slop, vrc_world_dtriangle *deepest)
{
    deepest_query q;
    q.visit.max_candidates = MAX_OVERLAP_CANDIDATES;
    q.visit.lowest = NULL;
    q.linear_slop = linear_slop, q.min_separation = 0, q.deepest = deepest;
    visit_region(&q.visit, local, capsule, keep_deepest, &q);
    return q.min_separation < 0;
}
