#include "motion/walker/local_scene.h"

#include "math/vec3.h"
#include "scene/filter.h"
#include "shape/bounds.h"

vrc_status vrc_local_scene_init(vrc_local_scene *local, const vrc_scene *scene, const vrc_filter *filter)
{
    *local = (vrc_local_scene){.scene = scene};
    if (!scene) return VRC_ERROR_INVALID_ARGUMENT;
    const vrc_status status = vrc_read_filter(filter, &local->filter, NULL);
    local->filter.flags = 0;
    return status;
}

/* A filter with a callback never compares equal, because the callback's answers can change. */
static bool filters_equal(const vrc_filter *a, const vrc_filter *b)
{
    return !a->accept && !b->accept && a->layers == b->layers && vrc_same_instance(a->ignore, b->ignore) &&
           vrc_same_instance(a->only, b->only);
}

bool vrc_triangle_cache_sync(vrc_triangle_cache *cache, const vrc_local_scene *local)
{
    const uint64_t revision = vrc_scene_revision(local->scene);
    if (cache->scene == local->scene && cache->revision == revision &&
        filters_equal(&cache->filter, &local->filter))
        return false;
    cache->scene = local->scene;
    cache->revision = revision;
    cache->filter = local->filter;
    cache->has_box = false;
    return true;
}

static bool cache_covers(const vrc_triangle_cache *cache, const vrc_upright_capsule *capsule)
{
    const vrc_vec3 low = cache->box.min, high = cache->box.max;
    const dvec3 base = capsule->base;
    return cache->has_box && low.x <= base.x - capsule->radius && base.x + capsule->radius <= high.x &&
           low.z <= base.z - capsule->radius && base.z + capsule->radius <= high.z && low.y <= base.y &&
           base.y + capsule->height <= high.y;
}

static bool cache_triangle(void *user, const vrc_scene_triangle *triangle)
{
    vrc_triangle_cache *cache = user;
    cache->overflowed = cache->count == VRC_TRIANGLE_CACHE_CAPACITY;
    if (cache->overflowed) return false;
    cache->bounds[cache->count] = aabb_of_triangle(&triangle->corners);
    cache->triangles[cache->count++] = *triangle;
    return true;
}

/* Returns whether all the triangles fit. */
static bool fetch(vrc_triangle_cache *cache, const vrc_upright_capsule *needed, dvec3 heading, double margin)
{
    vrc_upright_capsule wanted = vrc_upright_expanded(needed, margin);
    /* The shift is less than the margin, so the box still covers `needed`. */
    wanted.base = d3_add_scaled(wanted.base, d3_unit_or(heading, d3(0, 0, 0)), 0.9 * margin);
    cache->box = vrc_upright_bounds(&wanted);
    cache->has_box = true;
    cache->overflowed = false;
    cache->count = 0;
    vrc_scene_visit_triangles(cache->scene, &cache->box, &cache->filter, cache_triangle, cache);
    return !cache->overflowed;
}

/* Uses a small margin after a scene change or an overflow, because either is likely to recur. */
void vrc_triangle_cache_prefetch(vrc_triangle_cache *cache, const vrc_upright_capsule *needed, dvec3 heading)
{
    if (cache_covers(cache, needed)) return;
    if (cache->has_box && !cache->overflowed && fetch(cache, needed, heading, needed->radius)) return;
    fetch(cache, needed, heading, needed->radius / 6);
}

typedef struct visit_context {
    const vrc_local_scene *local;
    const vrc_upright_capsule *region;
    vrc_dtriangle_visitor *visit;
    void *user;
    affine back; /* From a moving instance's current transform to that at the time fraction. */
} visit_context;

static vrc_world_dtriangle to_dtriangle(const vrc_scene_triangle *t)
{
    return (vrc_world_dtriangle){{d3_from(t->corners.a), d3_from(t->corners.b), d3_from(t->corners.c)},
                                 {t->instance, t->triangle}};
}

static bool overlaps_aabb(const vrc_upright_capsule *capsule, const vrc_aabb *box)
{
    const dvec3 base = capsule->base;
    const double bottom = base.y + capsule->radius, top = base.y + capsule->height - capsule->radius;
    const dvec3 apart = d3(base.x - double_clamp(base.x, box->min.x, box->max.x),
                           double_max(double_max(box->min.y - top, bottom - box->max.y), 0),
                           base.z - double_clamp(base.z, box->min.z, box->max.z));
    return d3_dot(apart, apart) <= capsule->radius * capsule->radius;
}

static void visit_static(const visit_context *v, const vrc_scene_triangle *triangle, const vrc_aabb *bounds)
{
    if (!overlaps_aabb(v->region, bounds)) return;
    for (size_t i = 0; i < v->local->motion_count; i++)
        if (vrc_same_instance(v->local->motions[i].instance, triangle->instance)) return;
    const vrc_world_dtriangle world = to_dtriangle(triangle);
    v->visit(v->user, &world);
}

static bool on_static_triangle(void *user, const vrc_scene_triangle *triangle)
{
    const vrc_aabb bounds = aabb_of_triangle(&triangle->corners);
    visit_static(user, triangle, &bounds);
    return true;
}

static bool on_moving_triangle(void *user, const vrc_scene_triangle *triangle)
{
    const visit_context *v = user;
    vrc_world_dtriangle world = to_dtriangle(triangle);
    for (int i = 0; i < 3; i++) world.corner[i] = affine_point(&v->back, world.corner[i]);
    v->visit(v->user, &world);
    return true;
}

static vrc_aabb transformed_bounds(const affine *map, const vrc_upright_capsule *capsule)
{
    const double half = capsule->height / 2;
    const dvec3 center = affine_point(map, vrc_upright_center(capsule));
    const dvec3 across = d3_scale(d3_add(d3_abs(map->x), d3_abs(map->z)), capsule->radius);
    return aabb_around(center, d3_add_scaled(across, d3_abs(map->y), half));
}

static void visit_moving(visit_context *v, const vrc_instance_motion *moving)
{
    const affine forward = vrc_instance_motion_between(moving, v->local->time_fraction, 1);
    const vrc_aabb box = transformed_bounds(&forward, v->region);
    vrc_filter only = v->local->filter;
    only.only = moving->instance;
    v->back = affine_inverse(&forward);
    vrc_scene_visit_triangles(v->local->scene, &box, &only, on_moving_triangle, v);
}

/* Culls in a branchless loop first, because the box tests are unpredictable. */
static void visit_cache(const visit_context *v, const vrc_triangle_cache *cache, const vrc_aabb *box)
{
    uint16_t candidates[VRC_TRIANGLE_CACHE_CAPACITY], *end = candidates;
    for (size_t i = 0; i < cache->count; i++) {
        const vrc_aabb *b = &cache->bounds[i];
        const vrc_vec3 apart = v3_max(v3_sub(b->min, box->max), v3_sub(box->min, b->max));
        *end = (uint16_t)i;
        end += float_max(float_max(apart.x, apart.y), apart.z) <= 0;
    }
    for (const uint16_t *i = candidates; i < end; i++)
        /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.ArraySubscript): all before `end` is written. */
        visit_static(v, &cache->triangles[*i], &cache->bounds[*i]);
}

void vrc_local_scene_visit(const vrc_local_scene *local, const vrc_upright_capsule *region,
                           vrc_dtriangle_visitor *visit, void *user)
{
    visit_context v = {.local = local, .region = region, .visit = visit, .user = user};
    const vrc_triangle_cache *cache = local->cache;
    const vrc_aabb box = vrc_upright_bounds(region);
    if (cache && !cache->overflowed && cache_covers(cache, region))
        visit_cache(&v, cache, &box);
    else
        vrc_scene_visit_triangles(local->scene, &box, &local->filter, on_static_triangle, &v);
    for (size_t i = 0; i < local->motion_count; i++) visit_moving(&v, &local->motions[i]);
}

typedef struct deepest_query {
    const vrc_upright_capsule *capsule;
    double limit, min_separation;
    vrc_world_dtriangle deepest;
} deepest_query;

static void keep_deepest(void *user, const vrc_world_dtriangle *world)
{
    deepest_query *q = user;
    vrc_separation separation;
    if (!vrc_upright_separation(world, q->capsule, q->limit, &separation) ||
        separation.distance > q->min_separation)
        return;
    if (separation.distance == q->min_separation && !vrc_triangle_id_less(world->id, q->deepest.id)) return;
    q->min_separation = separation.distance;
    q->deepest = *world;
}

bool vrc_local_scene_overlap(const vrc_local_scene *local, const vrc_upright_capsule *capsule,
                             double linear_slop, vrc_world_dtriangle *deepest)
{
    deepest_query q = {.capsule = capsule, .limit = -linear_slop};
    vrc_local_scene_visit(local, capsule, keep_deepest, &q);
    if (deepest) *deepest = q.deepest;
    return q.min_separation < 0;
}
