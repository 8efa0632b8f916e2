/* Raycasts against a scene. The ray is transformed to each mesh's space, with t unchanged, to find candidate
 * triangles. Candidates are tested in world space, because the rounding of the inverse transform would open
 * cracks between adjacent instances. */
#include "core/top_k.h"
#include "mesh/split_triangles.h"
#include "scene/one_way.h"
#include "shape/triangle_ray.h"

typedef struct ray_query {
    vrc_query query; /* collector.limit is the closest hit's t. */
    vrc_ray ray;
    vrc_hit *hit;    /* The closest hit so far; NULL for an any-hit query. */
    uint64_t order;  /* That hit's vrc_triangle_order. */
    vrc_top_k *list; /* Only for an all-hits query. */
    bool wants_total;
} ray_query;

#define NO_HIT UINT64_MAX

VRC_INLINE bool culls_back_faces(const vrc_query *query)
{
    return (query->filter.flags & (VRC_FILTER_FRONT_FACES | VRC_FILTER_ONE_WAY)) &&
           (vrc_wants_front_faces(query) || vrc_is_one_way(query));
}

static bool is_closest(const ray_query *q, float t, uint32_t triangle_index)
{
    return t < q->query.collector.limit || (t == q->query.collector.limit &&
                                            vrc_triangle_order(q->query.instance, triangle_index) < q->order);
}

static void set_closest(ray_query *q, float t, uint32_t triangle_index)
{
    q->query.collector.limit = t;
    q->order = vrc_triangle_order(q->query.instance, triangle_index);
}

static bool intersect_in_world(const vrc_ray *ray, const vrc_instance_transform *xf,
                               const vrc_triangle *corners, vrc_ray_intersection *intersection)
{
    const vrc_permuted_ray permuted = vrc_permute_ray(d3(0, 0, 0), d3_from(ray->direction));
    dvec3 world[3];
    vrc_world_corners(xf, corners, d3_from(ray->origin), world);
    if (!vrc_intersect_triangle(&permuted, world, intersection)) return false;
    intersection->back_face = intersection->back_face != xf->is_mirrored;
    return true;
}

/* An ill-conditioned instance is deformed by world-space rounding, and is watertight only in mesh space. */
static bool intersect_in_mesh(const vrc_ray *ray, const vrc_instance_transform *xf,
                              const vrc_triangle *corners, vrc_ray_intersection *intersection)
{
    const vrc_permuted_ray permuted = vrc_permute_ray(vrc_local_point(xf, d3_from(ray->origin)),
                                                      vrc_local_direction(xf, d3_from(ray->direction)));
    const dvec3 local[3] = {d3_from(corners->a), d3_from(corners->b), d3_from(corners->c)};
    return vrc_intersect_triangle(&permuted, local, intersection);
}

static bool test_triangle(vrc_collector *collector, const vrc_triangle *corners, uint32_t triangle_index,
                          float lower_bound)
{
    (void)lower_bound;
    ray_query *q = (ray_query *)collector;
    const vrc_instance_transform *xf = &q->query.slot->transform;
    vrc_ray_intersection intersection;
    if (!(VRC_UNLIKELY(xf->is_ill_conditioned) ? intersect_in_mesh(&q->ray, xf, corners, &intersection)
                                               : intersect_in_world(&q->ray, xf, corners, &intersection)))
        return true;
    const float t = (float)intersection.t;
    if (t < vrc_ray_start(&q->ray) || !is_closest(q, t, triangle_index)) return true;
    if ((intersection.back_face && culls_back_faces(&q->query)) || !vrc_accepts(&q->query, triangle_index))
        return true;

    set_closest(q, t, triangle_index);
    if (!q->hit) return false;
    const dvec3 normal = vrc_world_normal(xf, vrc_area_normal(corners));
    vrc_write_ray_hit(&q->ray, &intersection, vrc_unit_normal(normal), triangle_index, q->query.instance,
                      q->hit);
    return true;
}

/* Whether the mesh's own, faster raycast gives the right result for the current instance. */
static bool can_use_mesh_path(const vrc_query *query)
{
    return query->slot->transform.is_identity && !query->filter.accept && !culls_back_faces(query);
}

static bool cast_by_mesh_path(ray_query *q, const vrc_mesh *mesh)
{
    vrc_ray ray = q->ray;
    ray.t_max = q->query.collector.limit;
    if (!q->hit) {
        if (vrc_mesh_any_hit(mesh, &ray)) q->order = 0;
        return q->order == NO_HIT;
    }
    vrc_hit hit;
    if (vrc_mesh_closest_hit(mesh, &ray, &hit) && is_closest(q, hit.t, hit.triangle)) {
        set_closest(q, hit.t, hit.triangle);
        *q->hit = hit;
        q->hit->instance = q->query.instance;
    }
    return true;
}

static bool cast_at_round(ray_query *q, const vrc_mesh *mesh)
{
    const vrc_round round = vrc_world_round(&q->query.slot->transform, mesh, d3_from(q->ray.origin));
    vrc_hit hit;
    if (!vrc_cast_at_round(&q->ray, &round, !culls_back_faces(&q->query), &hit) || !is_closest(q, hit.t, 0) ||
        !vrc_accepts(&q->query, 0))
        return true;
    set_closest(q, hit.t, 0);
    if (!q->hit) return false;
    *q->hit = hit;
    q->hit->instance = q->query.instance;
    return true;
}

static bool cast_at_mesh(ray_query *q)
{
    const vrc_mesh *mesh = q->query.slot->mesh;
    if (VRC_UNLIKELY(vrc_mesh_is_round(mesh))) return cast_at_round(q, mesh);
    if (can_use_mesh_path(&q->query)) return cast_by_mesh_path(q, mesh);
    const vrc_instance_transform *xf = &q->query.slot->transform;
    const dvec3 origin = vrc_local_point(xf, d3_from(q->ray.origin));
    const dvec3 direction = vrc_local_direction(xf, d3_from(q->ray.direction));

    /* An extreme scale can take the ray outside the range of the float ray-AABB test. */
    const double length = d3_max_abs(direction);
    if (VRC_UNLIKELY(d3_max_abs(origin) > VRC_MAX_COORDINATE || length > FLT_MAX || length < 0x1p-100))
        return vrc_visit_every_triangle(mesh, &q->query.collector);
    const vrc_ray local = {d3_round(origin), q->ray.t_min, d3_round(direction), q->query.collector.limit};
    return vrc_mesh_ray_triangles(mesh, &local, q->query.filter.accept ? VRC_VISIT_ONCE : VRC_VISIT_COPIES,
                                  &q->query.collector);
}

static bool visit_instance(vrc_collector *collector, uint32_t index)
{
    ray_query *q = (ray_query *)collector;
    return !vrc_enter_instance(&q->query, index) || cast_at_mesh(q);
}

typedef bool instance_visitor(vrc_collector *collector, uint32_t index);

/* False for a ray that is not valid. */
VRC_INLINE bool init_ray_query(ray_query *q, const vrc_ray *ray, instance_visitor *visit)
{
    q->order = NO_HIT;
    if (!ray || !vrc_ray_is_valid(ray)) return false;
    q->ray = *ray;
    q->query.collector = (vrc_collector){vrc_ray_end(ray), test_triangle, visit};
    return true;
}

static void cast(ray_query *q, const vrc_ray *ray, instance_visitor *visit)
{
    if (!init_ray_query(q, ray, visit)) return;
    if (q->query.single_instance != VRC_NO_SLOT)
        q->query.collector.visit_instance(&q->query.collector, q->query.single_instance);
    else
        q->query.scene->kernel->ray_instances(&q->query.scene->instance_bvh.bvh, ray, &q->query.collector);
}

bool vrc_scene_cast_ray(const vrc_scene *scene, const vrc_ray *ray, const vrc_filter *filter, vrc_hit *hit)
{
    ray_query q;
    if (!vrc_begin_query(&q.query, scene, filter)) return false;
    q.hit = hit;
    cast(&q, ray, visit_instance);
    return q.order != NO_HIT;
}

bool vrc_scene_blocks_ray(const vrc_scene *scene, const vrc_ray *ray, const vrc_filter *filter)
{
    return vrc_scene_cast_ray(scene, ray, filter, NULL);
}

typedef struct scene_batch {
    vrc_ray_batch base;
    ray_query single;
} scene_batch;

static bool find_target(vrc_ray_batch *batch, uint32_t index, vrc_ray_target *target)
{
    vrc_query *query = &((scene_batch *)batch)->single.query;
    if (!vrc_enter_instance(query, index)) return false;
    const vrc_instance_transform *xf = &query->slot->transform;
    const vrc_mesh *mesh = query->slot->mesh;
    *target = (vrc_ray_target){
        .bvh = xf->is_ill_conditioned || vrc_mesh_is_round(mesh) || vrc_is_one_way(query) ? NULL : &mesh->bvh,
        .pose = can_use_mesh_path(query) ? NULL : &xf->pose,
        .inverse_rows = xf->inverse_row,
        .split_bits = mesh->split_bits,
        .instance = query->instance,
        .is_mirrored = xf->is_mirrored};
    return true;
}

static bool cast_one(vrc_ray_batch *batch, const vrc_ray *ray, vrc_hit *hit)
{
    ray_query *q = &((scene_batch *)batch)->single;
    q->hit = hit;
    cast(q, ray, visit_instance);
    return q->order != NO_HIT;
}

size_t vrc_scene_cast_rays(const vrc_scene *scene, const vrc_ray *rays, size_t count,
                           const vrc_filter *filter, vrc_hit *hits)
{
    scene_batch batch;
    const vrc_query *query = &batch.single.query;
    if (!rays || !hits || !vrc_begin_query(&batch.single.query, scene, filter))
        return vrc_mesh_cast_rays(NULL, NULL, count, hits);
    batch.base = (vrc_ray_batch){.find_target = find_target,
                                 .cast_one = cast_one,
                                 .accept = query->filter.accept,
                                 .user = query->filter.user,
                                 .wants_front_faces = vrc_wants_front_faces(query)};
    if (query->single_instance == VRC_NO_SLOT) {
        batch.base.instances = &scene->instance_bvh.bvh;
        return scene->kernel->cast_batch(&batch.base, rays, count, hits);
    }
    if (!find_target(&batch.base, query->single_instance, &batch.base.target))
        return vrc_mesh_cast_rays(NULL, NULL, count, hits);
    return query->slot->mesh->kernel->cast_batch(&batch.base, rays, count, hits);
}

static bool is_earlier_hit(const void *first, const void *second, const void *context)
{
    (void)context;
    const vrc_hit *a = first, *b = second;
    return a->t != b->t ? a->t < b->t : a->instance.index < b->instance.index;
}

/* If the buffer is full and no total is wanted, hits beyond its last one are culled. */
static float list_limit(const ray_query *q)
{
    const bool is_full = !q->wants_total && q->list->capacity && q->list->pushed >= q->list->capacity;
    return is_full ? ((const vrc_hit *)q->list->items)->t : vrc_ray_end(&q->ray);
}

/* Collects the hits on one instance by repeated closest-hit casts. */
static bool list_instance(vrc_collector *collector, uint32_t index)
{
    ray_query *q = (ray_query *)collector;
    if (!vrc_enter_instance(&q->query, index)) return true;
    const float start = q->ray.t_min;
    for (float last = NAN;; q->ray.t_min = vrc_t_after(q->hit->t)) {
        q->order = NO_HIT;
        collector->limit = list_limit(q);
        cast_at_mesh(q);
        if (q->order == NO_HIT) break;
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
    if (vrc_begin_query(&q.query, scene, filter)) cast(&q, ray, list_instance);
    return vrc_top_k_finish(&list, total);
}
