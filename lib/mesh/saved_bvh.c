#include "mesh/saved_bvh.h"

#include "core/memory.h"
#include "mesh/block.h"
#include "mesh/edges.h"
#include "mesh/fill_leaf.h"
#include "mesh/reader.h"
#include "mesh/saved_words.h"
#include "mesh/split_triangles.h"

/* Raise it when the cache's words or their meaning change, as with a larger VRC_AABB_MARGIN. It is never 0.
 */
enum { CACHE_VERSION = 1 };

#define LEAF_TAG 0x80000000u

typedef struct cache_header {
    uint32_t width, node_count, leaf_count, has_splits, boundary_count;
} cache_header;

/* Writes a subtree in pre-order, and returns its number of nodes. */
static uint32_t write_subtree(vrc_archive *cache, const vrc_mesh *mesh, uint32_t ref, bool with_aabbs,
                              vrc_unpacked *room)
{
    const vrc_bvh *bvh = &mesh->bvh;
    if (vrc_ref_is_leaf(ref)) {
        const uint32_t *indices = vrc_leaf_indices(vrc_read_rows(mesh, ref, room), bvh->width);
        uint32_t words[1 + VRC_MAX_WIDTH], count = 0;
        for (; count < bvh->width && indices[count] != VRC_NO_TRIANGLE; count++)
            words[1 + count] = indices[count] & ~VRC_WHOLE_TAG;
        words[0] = LEAF_TAG | count;
        vrc_write_words(cache, words, 1 + count);
        return 0;
    }
    const float *node = vrc_bvh_node_at(bvh, ref);
    const uint32_t count = vrc_node_child_count(node, bvh->width);
    uint32_t node_count = 1;
    vrc_write_words(cache, &count, 1);
    for (uint32_t lane = 0; lane < count; lane++) {
        const vrc_aabb box = vrc_node_aabb(node, bvh->width, lane);
        if (with_aabbs) vrc_write_words(cache, &box, VRC_WORDS_IN(box));
        node_count += write_subtree(cache, mesh, vrc_node_refs(node, bvh->width)[lane], with_aabbs, room);
    }
    return node_count;
}

void vrc_write_bvh(vrc_archive *cache, const vrc_mesh *mesh)
{
    if (!mesh->triangle_count) return;
    const vrc_bvh *bvh = &mesh->bvh;
    cache_header h = {bvh->width, 0, mesh->leaf_count, mesh->split_bits != NULL,
                      (uint32_t)mesh->boundary_count};
    vrc_write_words(cache, &(uint32_t){CACHE_VERSION}, 1);
    vrc_archive at_header = *cache;
    vrc_skip_words(cache, VRC_WORDS_IN(h));
    vrc_write_words(cache, mesh->boundary, mesh->boundary_count * VRC_WORDS_IN(vrc_edge));
    vrc_unpacked room;
    h.node_count = write_subtree(cache, mesh, bvh->root, h.has_splits, &room);
    if (h.has_splits) {
        const uint32_t *roots = vrc_node_refs(vrc_bvh_node_at(bvh, mesh->unique_bvh.root), bvh->width);
        h.node_count += write_subtree(cache, mesh, roots[VRC_WHOLE_LANE], false, &room);
    }
    vrc_write_words(&at_header, &h, VRC_WORDS_IN(h));
}

/* The reader makes every ref itself, so the result is a tree within the block. It computes every AABB from
 * the triangles. A saved AABB, which is that of fragments, can only make one smaller. */
typedef struct reader {
    vrc_archive *cache;
    const vrc_mesh_desc *desc;
    vrc_block_writer block;
    uint32_t nodes_left, leaves_left;
    uint32_t *seen,
        *repeated; /* A bit for each triangle that the main BVH has once or more, and twice or more. */
    uint32_t depth;
    bool is_whole; /* Whether it reads the BVH of the whole split triangles. */
} reader;

typedef struct subtree {
    uint32_t ref;
    vrc_aabb bounds; /* Of its whole triangles, without a margin. */
} subtree;

static bool read_leaf(reader *r, uint32_t count, subtree *out)
{
    const vrc_bvh *bvh = &r->block.mesh->bvh;
    if (!count || count > bvh->width || !r->leaves_left--) return false;
    out->ref = vrc_add_leaf(&r->block);
    float *leaf = vrc_bvh_leaf_at(bvh, out->ref);
    uint32_t *indices = vrc_leaf_indices(leaf, bvh->width);
    for (unsigned lane = 0; lane < bvh->width; lane++) indices[lane] = VRC_NO_TRIANGLE;
    if (!vrc_read_words(r->cache, indices, count)) return false;
    uint32_t *seen = r->is_whole ? r->block.split_bits : r->seen;
    for (uint32_t lane = 0; lane < count; lane++) {
        const uint32_t index = indices[lane];
        if (index >= r->desc->triangle_count) return false;
        if (vrc_is_bit_set(seen, index)) {
            if (r->is_whole) return false;
            r->repeated[index / 32] |= 1u << index % 32;
        }
        seen[index / 32] |= 1u << index % 32;
        if (r->is_whole) indices[lane] |= VRC_WHOLE_TAG;
    }
    out->bounds = vrc_fill_leaf(leaf, bvh->width, r->desc);
    return true;
}

/* A root has depth 1, and is a node. One level is left for the root of unique_bvh. */
static bool read_subtree(reader *r, uint32_t depth, subtree *out)
{
    const vrc_bvh *bvh = &r->block.mesh->bvh;
    uint32_t count;
    if (!vrc_read_words(r->cache, &count, 1)) return false;
    if (count & LEAF_TAG) return depth > 1 && read_leaf(r, count - LEAF_TAG, out);
    if (count < (depth > 1 ? 2u : 1u) || count > bvh->width || depth >= VRC_MAX_DEPTH || !r->nodes_left--)
        return false;
    if (depth > r->depth) r->depth = depth;
    *out = (subtree){vrc_add_node(&r->block), aabb_empty()};
    const bool has_aabbs = r->block.split_bits && !r->is_whole;
    for (uint32_t lane = 0; lane < count; lane++) {
        vrc_aabb saved = {0};
        subtree child;
        if (has_aabbs && !vrc_read_words(r->cache, &saved, VRC_WORDS_IN(saved))) return false;
        if (!read_subtree(r, depth + 1, &child)) return false;
        vrc_aabb box = vrc_aabb_with_margin(child.bounds);
        if (has_aabbs) box = aabb_intersection(box, saved);
        if (aabb_is_empty(box) || aabb_is_empty(saved)) return false;
        vrc_node_set(vrc_bvh_node_at(bvh, out->ref), bvh->width, lane, box, child.ref);
        out->bounds = aabb_union(out->bounds, child.bounds);
    }
    return true;
}

/* Reads what split_triangles.h describes, after the main BVH. */
static bool read_unique_bvh(reader *r)
{
    vrc_mesh *mesh = r->block.mesh;
    mesh->unique_bvh.root = vrc_add_node(&r->block);
    r->is_whole = true;
    subtree whole;
    if (!read_subtree(r, 1, &whole)) return false;
    float *node = vrc_bvh_node_at(&mesh->bvh, mesh->unique_bvh.root);
    vrc_node_set(node, mesh->bvh.width, 1 - VRC_WHOLE_LANE, vrc_aabb_with_margin(mesh->bounds),
                 mesh->bvh.root);
    vrc_node_set(node, mesh->bvh.width, VRC_WHOLE_LANE, vrc_aabb_with_margin(whole.bounds), whole.ref);
    mesh->unique_bvh.depth = r->depth + 1;
    return true;
}

/* Whether each triangle is in the main BVH, and only split ones more than once. */
static bool has_each_triangle(const reader *r)
{
    const uint32_t count = r->desc->triangle_count, *split = r->block.split_bits;
    for (uint32_t word = 0; 32 * word < count; word++) {
        const uint32_t all = count - 32 * word < 32 ? (1u << count % 32) - 1 : UINT32_MAX;
        if (r->seen[word] != all || r->repeated[word] & ~(split ? split[word] : 0)) return false;
    }
    return true;
}

static bool read_trees(reader *r)
{
    vrc_mesh *mesh = r->block.mesh;
    subtree main_bvh;
    if (!read_subtree(r, 1, &main_bvh)) return false;
    mesh->bvh.root = main_bvh.ref, mesh->bvh.depth = r->depth, mesh->bounds = main_bvh.bounds;
    mesh->unique_bvh = mesh->bvh;
    if (mesh->split_bits && !read_unique_bvh(r)) return false;
    return !r->nodes_left && !r->leaves_left && r->cache->position == r->cache->size && has_each_triangle(r);
}

static vrc_status load_trees(vrc_archive *cache, const cache_header *h, vrc_mesh *mesh,
                             const vrc_mesh_desc *desc)
{
    /* These limits keep the block's size proportional to the geometry's. A leaf takes at least two words. */
    if (h->leaf_count > 2 * mesh->triangle_count || h->leaf_count > (cache->size - cache->position) / 8 ||
        h->node_count > h->leaf_count)
        return VRC_ERROR_FORMAT;
    const size_t word_count = (mesh->triangle_count + 31) / 32;
    reader r = {.cache = cache, .desc = desc, .nodes_left = h->node_count, .leaves_left = h->leaf_count};
    if (!vrc_allocate_block(&r.block, mesh, h->node_count + h->has_splits, h->leaf_count, h->has_splits))
        return VRC_ERROR_OUT_OF_MEMORY;
    r.seen = vrc_allocate_zeroed(&mesh->allocator, 2 * word_count, sizeof *r.seen);
    if (!r.seen) return VRC_ERROR_OUT_OF_MEMORY;
    r.repeated = r.seen + word_count;
    const bool is_valid = read_trees(&r);
    vrc_release(&mesh->allocator, r.seen);
    return is_valid ? VRC_OK : VRC_ERROR_FORMAT;
}

static vrc_status load_boundary(vrc_archive *cache, uint32_t count, vrc_mesh *mesh)
{
    mesh->is_boundary_loaded = true;
    if (!count) return VRC_OK;
    if (count > (cache->size - cache->position) / sizeof(vrc_edge)) return VRC_ERROR_FORMAT;
    mesh->boundary = vrc_allocate(&mesh->allocator, count, sizeof(vrc_edge));
    if (!mesh->boundary) return VRC_ERROR_OUT_OF_MEMORY;
    mesh->boundary_count = count;
    for (vrc_edge *edge = mesh->boundary; edge < mesh->boundary + count; edge++)
        if (!vrc_read_words(cache, edge, VRC_WORDS_IN(*edge)) || !v3_is_within(edge->a, VRC_MAX_COORDINATE) ||
            !v3_is_within(edge->b, VRC_MAX_COORDINATE))
            return VRC_ERROR_FORMAT;
    return VRC_OK;
}

static vrc_status load_cache(vrc_archive *cache, vrc_mesh *mesh, const vrc_mesh_desc *desc, bool was_solid)
{
    const bool has_boundary = was_solid && vrc_mesh_may_be_open(mesh);
    cache_header h;
    if (!vrc_read_words(cache, &h, VRC_WORDS_IN(h)) || h.has_splits > 1 ||
        (h.boundary_count && !has_boundary))
        return VRC_ERROR_FORMAT;
    const vrc_status status = has_boundary ? load_boundary(cache, h.boundary_count, mesh) : VRC_OK;
    if (status != VRC_OK || h.width != mesh->kernel->width || (h.has_splits && !vrc_mesh_may_split(mesh)))
        return status;
    return load_trees(cache, &h, mesh, desc);
}

bool vrc_load_bvh(vrc_archive *cache, vrc_mesh *mesh, const vrc_mesh_desc *desc, bool was_solid)
{
    uint32_t version;
    if (!mesh->triangle_count || !vrc_read_words(cache, &version, 1) || version != CACHE_VERSION) return true;
    const vrc_mesh begun = *mesh;
    const vrc_status status = load_cache(cache, mesh, desc, was_solid);
    if (status == VRC_OK) return true;
    vrc_release_aligned(&mesh->allocator, mesh->bvh.block);
    vrc_release(&mesh->allocator, mesh->boundary);
    *mesh = begun;
    return status != VRC_ERROR_OUT_OF_MEMORY;
}
