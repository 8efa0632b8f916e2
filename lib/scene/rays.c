/* Rays against a scene. A ray goes into each mesh's space, and keeps its t there, to find candidates. These
 * are tested in the world, where instances meet: an inverse is rounded, and would open the seams. */
#include "core/top_k.h"
#include "scene/query.h"
#include "shape/triangle_ray.h"

typedef struct ray_query {
    vrc_query query; /* Its limit is the nearest hit's t. */
    vrc_ray ray;
    vrc_hit *hit;    /* The nearest so far; NULL when any hit will do. */
    uint64_t rank;   /* Of that hit. */
    vrc_top_k *list; /* Only for all hits. */
    bool wants_total;
    vrc_instance main; /* Only for a batch: the instance that has already answered. */
} ray_query;

#define NO_RANK UINT64_MAX

enum { FEWEST_BATCHED = 16 /* A mesh casts fewer rays than this one by one. */ };

static bool is_nearest(const ray_query *q, float t, uint32_t number)
{
    return t < q->query.collector.limit ||
           (t == q->query.collector.limit && vrc_triangle_order(q->query.instance, number) < q->rank);
}

static void note_nearest(ray_query *q, float t, uint32_t number)
{
    q->query.collector.limit = t;
    q->rank = vrc_triangle_order(q->query.instance, number);
}

static bool cross_in_world(const vrc_ray *ray, const vrc_instance_transform *p, const vrc_triangle *corners,
                           vrc_ray_intersection *intersection)
{
    const vrc_permuted_ray turned = vrc_permute_ray(d3(0, 0, 0), d3_from(ray->direction));
    dvec3 seen[3];
    vrc_world_corners(p, corners, d3_from(ray->origin), seen);
    if (!vrc_intersect_triangle(&turned, seen, intersection)) return false;
    intersection->back_face = intersection->back_face != p->is_mirrored;
    return true;
}

/* A distorted instance loses its shape to rounding in the world, and stays closed only in its own space. */
static bool cross_in_mesh(const vrc_ray *ray, const vrc_instance_transform *p, const vrc_triangle *corners,
                          vrc_ray_intersection *intersection)
{
    const vrc_permuted_ray turned = vrc_permute_ray(vrc_local_point(p, d3_from(ray->origin)),
                                                    vrc_local_direction(p, d3_from(ray->direction)));
    const dvec3 own[3] = {d3_from(corners->a), d3_from(corners->b), d3_from(corners->c)};
    return vrc_intersect_triangle(&turned, own, intersection);
}

static bool try_triangle(vrc_collector *collector, const vrc_triangle *corners, uint32_t number, float least)
{
    (void)least;
    ray_query *q = (ray_query *)collector;
    const vrc_instance_transform *p = &q->query.slot->placement;
    vrc_ray_intersection intersection;
    if (!(VRC_UNLIKELY(p->is_distorted) ? cross_in_mesh(&q->ray, p, corners, &intersection)
                                        : cross_in_world(&q->ray, p, corners, &intersection)))
        return true;
    const float t = (float)intersection.t;
    if (t < vrc_ray_start(&q->ray) || !is_nearest(q, t, number)) return true;
    if ((intersection.back_face && vrc_wants_front_faces(&q->query)) || !vrc_accepts(&q->query, number))
        return true;

    note_nearest(q, t, number);
    if (!q->hit) return false;
    const dvec3 normal = vrc_world_normal(p, vrc_area_normal(corners));
    vrc_write_ray_hit(&q->ray, &intersection, vrc_unit_normal(normal), number, q->query.instance, q->hit);
    return true;
}

/* Whether the mesh's own, faster calls give the answer for the instance being searched. */
static bool is_plain(const vrc_query *query)
{
    return query->slot->placement.is_identity && !query->filter.accept && !vrc_wants_front_faces(query);
}

static bool search_plain_mesh(ray_query *q, const vrc_mesh *mesh)
{
    vrc_ray ray = q->ray;
    ray.t_max = q->query.collector.limit;
    if (!q->hit) {
        if (vrc_mesh_any_hit(mesh, &ray)) q->rank = 0;
        return q->rank == NO_RANK;
    }
    vrc_hit hit;
    if (vrc_mesh_closest_hit(mesh, &ray, &hit) && is_nearest(q, hit.t, hit.triangle)) {
        note_nearest(q, hit.t, hit.triangle);
        *q->hit = hit;
        q->hit->instance = q->query.instance;
    }
    return true;
}

static bool search_mesh(ray_query *q)
{
    const vrc_mesh *mesh = q->query.slot->mesh;
    if (is_plain(&q->query)) return search_plain_mesh(q, mesh);
    const vrc_instance_transform *p = &q->query.slot->placement;
    const dvec3 origin = vrc_local_point(p, d3_from(q->ray.origin));
    const dvec3 direction = vrc_local_direction(p, d3_from(q->ray.direction));

    /* A tiny or a vast instance can take a ray beyond what the floats of its boxes can follow. */
    const double length = d3_max_abs(direction);
    if (VRC_UNLIKELY(d3_max_abs(origin) > VRC_MAX_COORDINATE || length > FLT_MAX || length < 0x1p-100))
        return vrc_visit_every_triangle(mesh, &q->query.collector);
    const vrc_ray local = {d3_round(origin), q->ray.t_min, d3_round(direction), q->query.collector.limit};
    return mesh->kernel->ray_triangles(&mesh->bvh, &local, &q->query.collector);
}

static bool search_instance(vrc_collector *collector, uint32_t index)
{
    ray_query *q = (ray_query *)collector;
    return !vrc_enter_instance(&q->query, index) || search_mesh(q);
}

typedef bool instance_visitor(vrc_collector *collector, uint32_t index);

/* False for a ray that is not valid. */
VRC_INLINE bool aim(ray_query *q, const vrc_ray *ray, instance_visitor *visit)
{
    q->rank = NO_RANK;
    if (!ray || !vrc_ray_is_valid(ray)) return false;
    q->ray = *ray;
    q->query.collector = (vrc_collector){vrc_ray_end(ray), try_triangle, visit};
    return true;
}

static void walk_instances(ray_query *q, const vrc_ray *ray)
{
    if (q->query.single_instance != VRC_NO_SLOT)
        q->query.collector.visit_instance(&q->query.collector, q->query.single_instance);
    else
        q->query.scene->kernel->ray_instances(&q->query.scene->boxes.bvh, ray, &q->query.collector);
}

static void trace(ray_query *q, const vrc_ray *ray, instance_visitor *visit)
{
    if (aim(q, ray, visit)) walk_instances(q, ray);
}

bool vrc_scene_cast_ray(const vrc_scene *scene, const vrc_ray *ray, const vrc_filter *filter, vrc_hit *hit)
{
    ray_query q;
    if (!vrc_begin_query(&q.query, scene, filter)) return false;
    q.hit = hit;
    trace(&q, ray, search_instance);
    return q.rank != NO_RANK;
}

bool vrc_scene_blocks_ray(const vrc_scene *scene, const vrc_ray *ray, const vrc_filter *filter)
{
    return vrc_scene_cast_ray(scene, ray, filter, NULL);
}

/* Enters the instance that spans most of the scene, as a level does among its props. False when there is
 * none, or when its mesh cannot take a batch by itself. */
static bool enter_main_instance(vrc_query *query, size_t ray_count)
{
    uint32_t index = query->single_instance;
    if (index == VRC_NO_SLOT) {
        if (ray_count < FEWEST_BATCHED) return false;
        index = vrc_dynamic_bvh_large_item(&query->scene->boxes);
        const vrc_aabb own = query->scene->slots[index].placement.bounds;
        if (2 * aabb_half_area(own) < aabb_half_area(vrc_scene_bounds(query->scene))) return false;
    }
    return vrc_enter_instance(query, index) && is_plain(query);
}

static bool search_other_instance(vrc_collector *collector, uint32_t index)
{
    return index == ((ray_query *)collector)->main.index || search_instance(collector, index);
}

/* Goes on from the main instance's answer, which q->hit holds. */
static void trace_others(ray_query *q, const vrc_ray *ray)
{
    if (!aim(q, ray, search_other_instance)) return;
    if (q->hit->triangle != VRC_NO_TRIANGLE) {
        q->query.instance = q->main;
        note_nearest(q, q->hit->t, q->hit->triangle);
    }
    walk_instances(q, ray);
}

static void trace_main_first(ray_query *q, const vrc_ray *rays, size_t count, vrc_hit *hits)
{
    q->main = q->query.instance;
    vrc_mesh_cast_rays(q->query.slot->mesh, rays, count, hits);
    for (size_t i = 0; i < count; i++) {
        q->hit = &hits[i];
        if (hits[i].triangle != VRC_NO_TRIANGLE) hits[i].instance = q->main;
        if (q->query.single_instance == VRC_NO_SLOT) trace_others(q, &rays[i]);
    }
}

static void trace_each(ray_query *q, const vrc_ray *rays, size_t count, vrc_hit *hits)
{
    for (size_t i = 0; i < count; i++) {
        q->hit = &hits[i];
        hits[i] = vrc_miss();
        trace(q, &rays[i], search_instance);
    }
}

size_t vrc_scene_cast_rays(const vrc_scene *scene, const vrc_ray *rays, size_t count,
                           const vrc_filter *filter, vrc_hit *hits)
{
    ray_query q;
    if (!rays || !hits || !vrc_begin_query(&q.query, scene, filter))
        return vrc_mesh_cast_rays(NULL, NULL, count, hits);
    if (enter_main_instance(&q.query, count))
        trace_main_first(&q, rays, count, hits);
    else
        trace_each(&q, rays, count, hits);
    return vrc_count_hits(hits, count);
}

static bool is_earlier_hit(const void *first, const void *second, const void *context)
{
    (void)context;
    const vrc_hit *a = first, *b = second;
    return a->t != b->t ? a->t < b->t : a->instance.index < b->instance.index;
}

/* Once the buffer is full and no count is wanted, nothing behind its last hit matters. */
static float list_limit(const ray_query *q)
{
    const bool is_full = !q->wants_total && q->list->capacity && q->list->offered >= q->list->capacity;
    return is_full ? ((const vrc_hit *)q->list->items)->t : vrc_ray_end(&q->ray);
}

/* Steps from surface to surface of one instance. */
static bool list_instance(vrc_collector *collector, uint32_t index)
{
    ray_query *q = (ray_query *)collector;
    if (!vrc_enter_instance(&q->query, index)) return true;
    const float start = q->ray.t_min;
    for (float last = NAN;; q->ray.t_min = nextafterf(q->hit->t, INFINITY)) {
        q->rank = NO_RANK;
        collector->limit = list_limit(q);
        search_mesh(q);
        if (q->rank == NO_RANK) break;
        if (vrc_same_surface(last, q->hit->t)) continue;
        vrc_top_k_push(q->list, q->hit);
        last = q->hit->t;
    }
    q->ray.t_min = start;
    return true;
}

size_t vrc_scene_cast_ray_all(const vrc_scene *scene, const vrc_ray *ray, const vrc_filter *filter,
                              vrc_hit *hits, size_t capacity, size_t *total)
{
    vrc_top_k list = vrc_top_k_begin(hits, sizeof *hits, capacity, is_earlier_hit);
    vrc_hit hit;
    ray_query q = {.hit = &hit, .list = &list, .wants_total = total != NULL};
    if (vrc_begin_query(&q.query, scene, filter)) trace(&q, ray, list_instance);
    return vrc_top_k_finish(&list, total);
}
