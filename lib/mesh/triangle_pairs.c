/* Simultaneous traversal of two BVHs, which always descends into the larger of two subtrees. Its functions
 * return false if a visit ended the traversal. */
#include "mesh/triangle_pairs.h"

#include "mesh/reader.h"
#include "mesh/split_triangles.h"
#include "mesh/subtree_obb.h"

/* A subtree whose AABB has this much of its parent's size is loose: descending does not shrink it. */
#define LOOSE_FRACTION 0.8f

/* An exact test takes as long as fitting an OBB to this many triangles. */
enum { FITS_PER_TEST = 2 };

/* A node or a leaf. */
typedef struct subtree {
    vrc_aabb box, in_other; /* In its own mesh's space, and in the other's. */
    uint32_t ref;
    bool is_leaf, is_loose;
    double obb_size;     /* The number of triangles in `obb`, or zero while there is none. */
    double fit_cost;     /* The budget that the next attempt to fit `obb` waits for. */
    vrc_subtree_obb obb; /* In the first mesh's space. */
} subtree;

static const vrc_query_transform identity = {.is_translation = true};

static void transform_interval(const float row[4], vrc_vec3 center, vrc_vec3 half, float margin, float *low,
                               float *high)
{
    const vrc_vec3 axis = {row[0], row[1], row[2]};
    const float at = v3_dot(axis, center) + row[3], extent = v3_dot(v3_abs(axis), half) + margin;
    /* If the meshes differ so much in size that floats overflow, the interval covers everything. */
    *low = float_max(at - extent, -FLT_MAX);
    *high = float_min(at + extent, FLT_MAX);
}

static vrc_aabb aabb_in_other(const vrc_pair_side *s, vrc_aabb box)
{
    const vrc_vec3 half = v3_scale(v3_sub(box.max, box.min), 0.5f), center = v3_add(box.min, half);
    vrc_aabb out;
    transform_interval(s->to_other.rows[0], center, half, s->to_other.margin, &out.min.x, &out.max.x);
    transform_interval(s->to_other.rows[1], center, half, s->to_other.margin, &out.min.y, &out.max.y);
    transform_interval(s->to_other.rows[2], center, half, s->to_other.margin, &out.min.z, &out.max.z);
    return out;
}

static float extent_of(vrc_aabb box)
{
    const vrc_vec3 size = v3_sub(box.max, box.min);
    return size.x + size.y + size.z;
}

static void init_subtree(subtree *tree, const vrc_pair_side *s, vrc_aabb box, uint32_t ref,
                         float parent_extent)
{
    tree->box = box;
    tree->in_other = aabb_in_other(s, box);
    tree->ref = ref;
    tree->is_leaf = vrc_is_mesh_leaf(s->mesh, ref);
    tree->is_loose = extent_of(box) > LOOSE_FRACTION * parent_extent;
    tree->obb_size = 0;
    tree->fit_cost = s->mesh->bvh.width;
}

static bool has_obb(vrc_pair_query *q, int which, subtree *tree)
{
    if (tree->obb_size > 0) return true;
    const vrc_pair_side *s = &q->sides[which];
    /* Small fits wait until a large one that was put off is paid for, or they would keep the budget low. */
    const double budget = q->fit_budget;
    q->fit_reserve = double_max(q->fit_reserve, tree->fit_cost);
    if (q->fit_reserve > budget) return false;
    q->fit_reserve = 0;
    if (!vrc_fit_subtree_obb(s->mesh, tree->ref, which ? &s->map : NULL, &q->fit_budget, &tree->obb)) {
        /* The size of a subtree is not stored. Doubling bounds the work that failed attempts waste. */
        tree->fit_cost = 2 * budget;
        return false;
    }
    tree->obb_size = budget - q->fit_budget;
    return true;
}

/* Fitting is paid for by the exact tests that have been run and by those that OBBs have saved. So it costs
 * little where AABBs do well. */
static bool obbs_are_apart(vrc_pair_query *q, subtree *first, subtree *second)
{
    if (!first->is_loose || !second->is_loose || !has_obb(q, 0, first) || !has_obb(q, 1, second))
        return false;
    const double margin =
        q->sides[1].to_other.margin + VRC_AABB_MARGIN * aabb_max_abs(q->sides[0].mesh->bounds);
    if (!vrc_subtree_obbs_are_apart(&first->obb, &second->obb, margin)) return false;
    q->fit_budget += first->obb_size * second->obb_size / q->sides[0].mesh->bvh.width;
    return true;
}

static bool visit_candidates(vrc_pair_query *q, const vrc_mesh *mesh, const float *leaf, uint32_t lanes)
{
    for (; lanes; lanes &= lanes - 1) {
        const unsigned lane = vrc_lowest_bit(lanes), width = mesh->bvh.width;
        const uint32_t index = vrc_unique_index(mesh, vrc_leaf_indices(leaf, width)[lane]);
        if (index == VRC_NO_TRIANGLE) continue;
        const vrc_triangle corners = vrc_leaf_triangle(leaf, width, lane);
        q->fit_budget += FITS_PER_TEST;
        if (!q->visit_candidate(q, &corners, index)) return false;
    }
    return true;
}

/* Visits the triangles below `ref` that may overlap the slabs. */
static bool traverse_slabs(vrc_pair_query *q, int which, const vrc_slab_set *slabs, uint32_t ref)
{
    const vrc_mesh *mesh = q->sides[which].mesh;
    if (vrc_is_mesh_leaf(mesh, ref)) {
        const float *leaf = vrc_read_rows(mesh, ref, &q->rooms[which]);
        float boxes[6 * VRC_MAX_WIDTH];
        mesh->kernel->leaf_aabbs(leaf, &identity, boxes);
        return visit_candidates(q, mesh, leaf, mesh->kernel->children_in_slabs(boxes, slabs));
    }
    const float *node = vrc_read_rows(mesh, ref, &q->rooms[which]);
    for (uint32_t lanes = mesh->kernel->children_in_slabs(node, slabs); lanes; lanes &= lanes - 1)
        if (!traverse_slabs(q, which, slabs, vrc_node_refs(node, mesh->bvh.width)[vrc_lowest_bit(lanes)]))
            return false;
    return true;
}

/* One slab is parallel to the triangle's plane. The other three are each parallel to an axis and to the
 * longer of the edges ab and ac. */
static void fit_slabs(const vrc_pair_side *s, const vrc_triangle *corners, vrc_slab_set *slabs)
{
    const dvec3 a = affine_point(&s->map, d3_from(corners->a)),
                b = affine_point(&s->map, d3_from(corners->b)),
                c = affine_point(&s->map, d3_from(corners->c));
    const dvec3 ab = d3_sub(b, a), ac = d3_sub(c, a), e = d3_dot(ab, ab) > d3_dot(ac, ac) ? ab : ac;
    const dvec3 normals[VRC_SLAB_COUNT] = {d3_cross(ab, ac), {0, e.z, -e.y}, {-e.z, 0, e.x}, {e.y, -e.x, 0}};
    for (int i = 0; i < VRC_SLAB_COUNT; i++) {
        slabs->direction[i] = d3_round(d3_scale(normals[i], 1 / (d3_max_abs(normals[i]) + DBL_MIN)));
        const dvec3 n = d3_from(slabs->direction[i]);
        const double at_a = d3_dot(n, a), at_b = d3_dot(n, b), at_c = d3_dot(n, c),
                     margin = 4 * s->to_other.margin;
        slabs->low[i] = (float)(double_min(double_min(at_a, at_b), at_c) - margin);
        slabs->high[i] = (float)(double_max(double_max(at_a, at_b), at_c) + margin);
    }
}

/* Tests each triangle of a leaf against a smaller subtree of the other mesh. */
static bool traverse_leaf(vrc_pair_query *q, int which, uint32_t ref, const subtree *other)
{
    const vrc_pair_side *s = &q->sides[which];
    const vrc_mesh *other_mesh = q->sides[!which].mesh;
    const float *leaf = vrc_read_rows(s->mesh, ref, &q->rooms[which]);
    float boxes[6 * VRC_MAX_WIDTH], other_boxes[6 * VRC_MAX_WIDTH];
    s->mesh->kernel->leaf_aabbs(leaf, &s->to_other, boxes);
    uint32_t lanes = s->mesh->kernel->children_in_aabb(boxes, &other->box);
    const float *other_leaf =
        lanes && other->is_leaf ? vrc_read_rows(other_mesh, other->ref, &q->rooms[!which]) : NULL;
    if (other_leaf) other_mesh->kernel->leaf_aabbs(other_leaf, &identity, other_boxes);

    for (; lanes; lanes &= lanes - 1) {
        const unsigned lane = vrc_lowest_bit(lanes);
        const uint32_t index = vrc_unique_index(s->mesh, vrc_leaf_indices(leaf, s->mesh->bvh.width)[lane]);
        if (index == VRC_NO_TRIANGLE) continue;
        vrc_slab_set slabs;
        slabs.box = vrc_node_aabb(boxes, s->mesh->bvh.width, lane);
        uint32_t found =
            other_leaf ? other_mesh->kernel->children_in_aabb(other_boxes, &slabs.box) : UINT32_MAX;
        if (!found) continue;
        const vrc_triangle corners = vrc_leaf_triangle(leaf, s->mesh->bvh.width, lane);
        q->begin_triangle(q, which, &corners, index);
        /* Fitting the slabs costs about as much as one exact test. */
        if (found & (found - 1)) {
            fit_slabs(s, &corners, &slabs);
            if (other_leaf) found = other_mesh->kernel->children_in_slabs(other_boxes, &slabs);
        }
        if (!(other_leaf ? visit_candidates(q, other_mesh, other_leaf, found)
                         : traverse_slabs(q, !which, &slabs, other->ref)))
            return false;
    }
    return true;
}

/* Descending into a leaf costs more than descending into a node, so a leaf counts as half its size. */
static float size_of(const vrc_pair_side *s, const subtree *b)
{
    return extent_of(b->box) * s->scale * (b->is_leaf ? 0.5f : 1);
}

static bool traverse_pair(vrc_pair_query *q, subtree *first, subtree *second)
{
    if (obbs_are_apart(q, first, second)) return true;
    const int which = first->obb_size > 0 && second->obb_size > 0
                          ? second->obb_size > first->obb_size
                          : size_of(&q->sides[1], second) > size_of(&q->sides[0], first);
    subtree *larger = which ? second : first, *other = which ? first : second;
    if (larger->is_leaf) return traverse_leaf(q, which, larger->ref, other);

    const vrc_mesh *mesh = q->sides[which].mesh;
    const float *node = vrc_read_rows(mesh, larger->ref, &q->rooms[which]);
    for (uint32_t lanes = mesh->kernel->children_in_aabb(node, &other->in_other); lanes; lanes &= lanes - 1) {
        const unsigned lane = vrc_lowest_bit(lanes), width = mesh->bvh.width;
        subtree child;
        init_subtree(&child, &q->sides[which], vrc_node_aabb(node, width, lane),
                     vrc_node_refs(node, width)[lane], extent_of(larger->box));
        if (aabb_overlaps(child.in_other, other->box) &&
            !traverse_pair(q, which ? first : &child, which ? &child : second))
            return false;
    }
    return true;
}

bool vrc_visit_triangle_pairs(vrc_pair_query *query)
{
    const vrc_pair_side *a = &query->sides[0], *b = &query->sides[1];
    vrc_unpacked rooms[2];
    query->rooms = rooms;
    subtree first, second;
    query->fit_budget = query->fit_reserve = 0;
    init_subtree(&first, a, a->mesh->bounds, a->mesh->unique_bvh.root, INFINITY);
    init_subtree(&second, b, b->mesh->bounds, b->mesh->unique_bvh.root, INFINITY);
    const bool is_complete = traverse_pair(query, &first, &second);
    query->rooms = NULL;
    return is_complete;
}
