#include "motion/walker/walker_scene.h"

#include "math/vec3.h"
#include "scene/filter.h"
#include "shape/bounds.h"

vrc_status vrc_walker_scene_init(vrc_walker_scene *local, const vrc_scene *scene, const vrc_filter *filter)
{
    *local = (vrc_walker_scene){.scene = scene};
    if (!scene) return VRC_ERROR_INVALID_ARGUMENT;
    const vrc_status status = vrc_read_filter(filter, &local->filter, NULL);
    local->filter.flags = 0;
    return status;
}

typedef struct visit_context {
    const vrc_walker_scene *local;
    const vrc_upright_capsule *region;
    vrc_dtriangle_visitor *visit;
    void *user;
    const vrc_filter *static_filter; /* Rejects the movers' triangles in the cache. NULL if there are none. */
    affine back;                     /* From a moving instance's current transform to that at the time. */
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
    const vrc_filter *filter = v->static_filter;
    if (filter && !filter->accept(filter->user, triangle->instance, triangle->triangle)) return;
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

static void visit_mover(visit_context *v, const vrc_scene_part *part)
{
    const affine forward = vrc_scene_part_between(part, v->local->time, 1);
    const vrc_aabb box = transformed_bounds(&forward, v->region);
    v->back = affine_inverse(&forward);
    vrc_scene_visit_triangles(v->local->scene, &box, &part->filter, on_moving_triangle, v);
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

static bool is_selected(const vrc_walker_scene *local, vrc_instance instance)
{
    const vrc_instance only = local->filter.only;
    return vrc_same_instance(only, (vrc_instance){0, 0}) || vrc_same_instance(only, instance);
}

static void visit_static_part(visit_context *v, const vrc_filter *filter, const vrc_aabb *box)
{
    const vrc_triangle_cache *cache = v->local->cache;
    if (cache && vrc_triangle_cache_holds(cache, v->region)) {
        if (filter->accept != v->local->filter.accept) v->static_filter = filter;
        visit_cache(v, cache, box);
    } else {
        vrc_scene_visit_triangles(v->local->scene, box, filter, on_static_triangle, v);
    }
}

void vrc_walker_scene_visit(const vrc_walker_scene *local, const vrc_upright_capsule *region,
                            vrc_dtriangle_visitor *visit, void *user)
{
    visit_context v = {.local = local, .region = region, .visit = visit, .user = user};
    const vrc_aabb box = vrc_upright_bounds(region);
    if (!local->moving) {
        visit_static_part(&v, &local->filter, &box);
        return;
    }
    vrc_scene_part part;
    vrc_scene_part_first(&part, local->moving, box);
    part.filter.only = local->filter.only;
    visit_static_part(&v, &part.filter, &box);
    while (vrc_scene_part_next(&part))
        if (is_selected(local, part.path->instance)) visit_mover(&v, &part);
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

bool vrc_walker_scene_overlap(const vrc_walker_scene *local, const vrc_upright_capsule *capsule,
                              double linear_slop, vrc_world_dtriangle *deepest)
{
    deepest_query q = {.capsule = capsule, .limit = -linear_slop};
    vrc_walker_scene_visit(local, capsule, keep_deepest, &q);
    if (deepest) *deepest = q.deepest;
    return q.min_separation < 0;
}
