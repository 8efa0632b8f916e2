#include "mesh/split_triangles.h"

#include <string.h>

enum { BUCKETS = 64 };

/* A collector that passes each triangle on to `target` once. */
typedef struct repeat_filter {
    vrc_collector collector;
    vrc_collector *target;
    const uint32_t *split_bits;
    bool needs_small_bvh; /* Once set, new split triangles are skipped in the main BVH. */

    /* A chained hash set of split triangles. A link is a position in `visited` plus 1, or 0 for none. */
    uint8_t count, first[BUCKETS], next[VRC_REMEMBERED_TRIANGLES];
    uint32_t visited[VRC_REMEMBERED_TRIANGLES];
} repeat_filter;

static bool was_visited(const repeat_filter *f, uint32_t index)
{
    unsigned link = f->first[index % BUCKETS];
    while (link && f->visited[link - 1] != index) link = f->next[link - 1];
    return link != 0;
}

static void remember(repeat_filter *f, uint32_t index)
{
    f->visited[f->count] = index;
    f->next[f->count] = f->first[index % BUCKETS];
    f->first[index % BUCKETS] = ++f->count;
}

static bool visit_if_new(vrc_collector *collector, const vrc_triangle *corners, uint32_t stored_index,
                         float lower_bound)
{
    repeat_filter *f = (repeat_filter *)collector;
    const uint32_t index = stored_index & ~VRC_WHOLE_TAG;
    if (vrc_is_bit_set(f->split_bits, index)) {
        if (was_visited(f, index)) return true;
        if (!(stored_index & VRC_WHOLE_TAG)) {
            f->needs_small_bvh |= f->count == VRC_REMEMBERED_TRIANGLES;
            if (f->needs_small_bvh) return true;
            remember(f, index);
        }
    }
    const bool goes_on = f->target->visit_triangle(f->target, corners, index, lower_bound);
    collector->limit = f->target->limit;
    return goes_on;
}

typedef bool traversal(const vrc_kernel_table *kernel, const vrc_bvh *bvh, const void *query,
                       vrc_collector *collector);

VRC_INLINE bool traverse(const vrc_mesh *mesh, traversal *run, const void *query, vrc_visit_mode mode,
                         vrc_collector *collector)
{
    if (mode == VRC_VISIT_COPIES || !mesh->split_bits) return run(mesh->kernel, &mesh->bvh, query, collector);
    repeat_filter f;
    f.collector = (vrc_collector){.limit = collector->limit, .visit_triangle = visit_if_new};
    f.target = collector, f.split_bits = mesh->split_bits, f.count = 0;
    f.needs_small_bvh = mode == VRC_VISIT_ONCE_BY_AABB;
    memset(f.first, 0, sizeof f.first);
    if (!run(mesh->kernel, &mesh->bvh, query, &f.collector)) return false;
    if (!f.needs_small_bvh) return true;
    vrc_bvh whole = mesh->unique_bvh;
    whole.root = vrc_node_refs(vrc_bvh_node_at(&whole, whole.root), whole.width)[VRC_WHOLE_LANE];
    return run(mesh->kernel, &whole, query, &f.collector);
}

static bool run_ray(const vrc_kernel_table *kernel, const vrc_bvh *bvh, const void *query,
                    vrc_collector *collector)
{
    return kernel->ray_triangles(bvh, query, collector);
}

static bool run_swept(const vrc_kernel_table *kernel, const vrc_bvh *bvh, const void *query,
                      vrc_collector *collector)
{
    return kernel->swept_triangles(bvh, query, collector);
}

static bool run_near(const vrc_kernel_table *kernel, const vrc_bvh *bvh, const void *query,
                     vrc_collector *collector)
{
    return kernel->near_triangles(bvh, query, collector);
}

static bool run_obb(const vrc_kernel_table *kernel, const vrc_bvh *bvh, const void *query,
                    vrc_collector *collector)
{
    return kernel->obb_triangles(bvh, query, collector);
}

bool vrc_mesh_ray_triangles(const vrc_mesh *mesh, const vrc_ray *ray, vrc_visit_mode mode,
                            vrc_collector *collector)
{
    return traverse(mesh, run_ray, ray, mode, collector);
}

bool vrc_mesh_capsule_triangles(const vrc_mesh *mesh, const vrc_capsule_query *query, bool is_sweep,
                                vrc_visit_mode mode, vrc_collector *collector)
{
    return traverse(mesh, is_sweep ? run_swept : run_near, query, mode, collector);
}

bool vrc_mesh_obb_triangles(const vrc_mesh *mesh, const vrc_obb_kernel_query *query, vrc_visit_mode mode,
                            vrc_collector *collector)
{
    return traverse(mesh, run_obb, query, mode, collector);
}
