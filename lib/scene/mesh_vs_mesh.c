/* Mesh against mesh: both trees are walked at once, always opening the larger box. */
#include "core/top_k.h"
#include "scene/query.h"

/* One of the two meshes, and how the other sees it. */
typedef struct side {
    const vrc_mesh *mesh;
    const vrc_instance_transform *placement;
    vrc_instance instance;
    affine map; /* Into the other's space. */
    vrc_query_transform to_other;
    float scale; /* About how long a unit of its space is in the world. */
} side;

typedef struct pair_query {
    side sides[2];
    vrc_filter filter;
    vrc_top_k *list; /* NULL when the first pair ends the walk. */
} pair_query;

/* A node or a leaf. */
typedef struct branch {
    vrc_aabb box, seen; /* In its own mesh's space, and in the other's. */
    uint32_t link;
} branch;

/* The exact test sees corners that were rounded in the world, so the margin covers that too. */
static void relate(side *from, const side *to)
{
    const affine pose = vrc_pose_affine(&from->placement->pose),
                 other = vrc_pose_affine(&to->placement->pose);
    const affine from_world = affine_inverse(&other), map = affine_then(&pose, &from_world);
    const double spread =
        (d3_max_abs(map.x) + d3_max_abs(map.y) + d3_max_abs(map.z)) * aabb_max_abs(from->mesh->bounds);
    const float rounding = aabb_max_abs(from->placement->bounds) * to->placement->largest_stretch;
    from->map = map;
    from->to_other = vrc_make_query_transform(&map, (float)spread, rounding);
    from->scale = (float)(d3_length(pose.x) + d3_length(pose.y) + d3_length(pose.z));
}

static void see_range(const float row[4], vrc_vec3 middle, vrc_vec3 half, float margin, float *low,
                      float *high)
{
    const vrc_vec3 axis = {row[0], row[1], row[2]};
    const float at = v3_dot(axis, middle) + row[3], reach = v3_dot(v3_abs(axis), half) + margin;
    /* Where meshes differ so much in size that floats overflow, everything may touch. */
    *low = float_max(at - reach, -FLT_MAX);
    *high = float_min(at + reach, FLT_MAX);
}

static vrc_aabb seen_by_other(const side *s, vrc_aabb box)
{
    const vrc_vec3 half = v3_scale(v3_sub(box.max, box.min), 0.5f), middle = v3_add(box.min, half);
    vrc_aabb seen;
    see_range(s->to_other.rows[0], middle, half, s->to_other.margin, &seen.min.x, &seen.max.x);
    see_range(s->to_other.rows[1], middle, half, s->to_other.margin, &seen.min.y, &seen.max.y);
    see_range(s->to_other.rows[2], middle, half, s->to_other.margin, &seen.min.z, &seen.max.z);
    return seen;
}

static branch make_branch(const side *s, vrc_aabb box, uint32_t link)
{
    return (branch){box, seen_by_other(s, box), link};
}

/* One triangle of a side, on its way through the other. */
typedef struct probe {
    int side;
    uint32_t number;
    vrc_triangle in_world;
    vrc_slab_set slabs; /* In the other's space. */
} probe;

static const vrc_query_transform in_place = {.is_translation = true};

static void take_triangle(const pair_query *q, int which, const float *leaf, unsigned lane, probe *p)
{
    const side *s = &q->sides[which];
    const vrc_triangle corners = vrc_leaf_triangle(leaf, s->mesh->bvh.width, lane);
    p->side = which;
    p->number = vrc_leaf_indices(leaf, s->mesh->bvh.width)[lane];
    p->in_world = vrc_world_triangle(s->placement, &corners);
}

static bool accepts(const pair_query *q, int which, uint32_t triangle)
{
    return !q->filter.accept || q->filter.accept(q->filter.user, q->sides[which].instance, triangle);
}

/* The exact test of a probe against some lanes of a leaf. Here and below, false means that a pair ended the
 * walk. */
static bool meet_lanes(const pair_query *q, const probe *p, const float *leaf, uint32_t lanes)
{
    for (; lanes; lanes &= lanes - 1) {
        probe other;
        take_triangle(q, !p->side, leaf, vrc_lowest_bit(lanes), &other);
        const vrc_triangle_pair pair = {p->side ? other.number : p->number,
                                        p->side ? p->number : other.number};
        if (!vrc_triangle_triangle(&p->in_world, &other.in_world) || !accepts(q, 0, pair.a) ||
            !accepts(q, 1, pair.b))
            continue;
        if (!q->list) return false;
        vrc_top_k_push(q->list, &pair);
    }
    return true;
}

static bool probe_below(const pair_query *q, const probe *p, uint32_t link)
{
    const vrc_mesh *mesh = q->sides[!p->side].mesh;
    if (vrc_ref_is_leaf(link)) {
        const float *leaf = vrc_bvh_leaf_at(&mesh->bvh, link);
        float boxes[6 * VRC_MAX_WIDTH];
        mesh->kernel->leaf_aabbs(leaf, &in_place, boxes);
        return meet_lanes(q, p, leaf, mesh->kernel->children_in_slabs(boxes, &p->slabs));
    }
    const float *node = vrc_bvh_node_at(&mesh->bvh, link);
    for (uint32_t lanes = mesh->kernel->children_in_slabs(node, &p->slabs); lanes; lanes &= lanes - 1)
        if (!probe_below(q, p, vrc_node_refs(node, mesh->bvh.width)[vrc_lowest_bit(lanes)])) return false;
    return true;
}

/* The bands are along the triangle's plane, and along its longest edge as each axis sees it. */
static void fit_bands(const side *s, const vrc_triangle *corners, vrc_slab_set *slabs)
{
    const dvec3 a = affine_point(&s->map, d3_from(corners->a)),
                b = affine_point(&s->map, d3_from(corners->b)),
                c = affine_point(&s->map, d3_from(corners->c));
    const dvec3 ab = d3_sub(b, a), ac = d3_sub(c, a), e = d3_dot(ab, ab) > d3_dot(ac, ac) ? ab : ac;
    const dvec3 across[VRC_SLAB_COUNT] = {d3_cross(ab, ac), {0, e.z, -e.y}, {-e.z, 0, e.x}, {e.y, -e.x, 0}};
    for (int i = 0; i < VRC_SLAB_COUNT; i++) {
        slabs->direction[i] = d3_round(d3_scale(across[i], 1 / (d3_max_abs(across[i]) + DBL_MIN)));
        const dvec3 n = d3_from(slabs->direction[i]);
        const double at_a = d3_dot(n, a), at_b = d3_dot(n, b), at_c = d3_dot(n, c),
                     margin = 4 * s->to_other.margin;
        slabs->low[i] = (float)(double_min(double_min(at_a, at_b), at_c) - margin);
        slabs->high[i] = (float)(double_max(double_max(at_a, at_b), at_c) + margin);
    }
}

/* Opens a leaf that is larger than the branch that it meets, and sends its triangles in one by one. */
static bool open_leaf(const pair_query *q, int which, uint32_t link, const branch *other)
{
    const side *s = &q->sides[which];
    const vrc_mesh *other_mesh = q->sides[!which].mesh;
    const float *leaf = vrc_bvh_leaf_at(&s->mesh->bvh, link);
    float boxes[6 * VRC_MAX_WIDTH], other_boxes[6 * VRC_MAX_WIDTH];
    s->mesh->kernel->leaf_aabbs(leaf, &s->to_other, boxes);
    uint32_t lanes = s->mesh->kernel->children_in_aabb(boxes, &other->box);
    const float *other_leaf =
        lanes && vrc_ref_is_leaf(other->link) ? vrc_bvh_leaf_at(&other_mesh->bvh, other->link) : NULL;
    if (other_leaf) other_mesh->kernel->leaf_aabbs(other_leaf, &in_place, other_boxes);

    for (; lanes; lanes &= lanes - 1) {
        const unsigned lane = vrc_lowest_bit(lanes);
        probe p;
        p.slabs.box = vrc_node_aabb(boxes, s->mesh->bvh.width, lane);
        uint32_t found =
            other_leaf ? other_mesh->kernel->children_in_aabb(other_boxes, &p.slabs.box) : UINT32_MAX;
        if (!found) continue;
        take_triangle(q, which, leaf, lane, &p);
        /* Fitting the bands costs about as much as one exact test. */
        if (found & (found - 1)) {
            const vrc_triangle corners = vrc_leaf_triangle(leaf, s->mesh->bvh.width, lane);
            fit_bands(s, &corners, &p.slabs);
            if (other_leaf) found = other_mesh->kernel->children_in_slabs(other_boxes, &p.slabs);
        }
        if (!(other_leaf ? meet_lanes(q, &p, other_leaf, found) : probe_below(q, &p, other->link)))
            return false;
    }
    return true;
}

/* Opening a leaf is dearer than opening a node, so it counts as smaller. */
static float size_of(const side *s, const branch *b)
{
    const vrc_vec3 size = v3_sub(b->box.max, b->box.min);
    return (size.x + size.y + size.z) * s->scale * (vrc_ref_is_leaf(b->link) ? 0.5f : 1);
}

static bool meet(const pair_query *q, const branch *first, const branch *second)
{
    const int which = size_of(&q->sides[1], second) > size_of(&q->sides[0], first);
    const branch *opened = which ? second : first, *other = which ? first : second;
    if (vrc_ref_is_leaf(opened->link)) return open_leaf(q, which, opened->link, other);

    const vrc_mesh *mesh = q->sides[which].mesh;
    const float *node = vrc_bvh_node_at(&mesh->bvh, opened->link);
    for (uint32_t lanes = mesh->kernel->children_in_aabb(node, &other->seen); lanes; lanes &= lanes - 1) {
        const unsigned lane = vrc_lowest_bit(lanes), width = mesh->bvh.width;
        const branch child =
            make_branch(&q->sides[which], vrc_node_aabb(node, width, lane), vrc_node_refs(node, width)[lane]);
        if (aabb_overlaps(child.seen, other->box) &&
            !meet(q, which ? first : &child, which ? &child : second))
            return false;
    }
    return true;
}

/* Without a list, says whether there is a pair. */
static bool find_pairs(const vrc_scene *scene, vrc_instance a, vrc_instance b, const vrc_filter *filter,
                       vrc_top_k *list)
{
    vrc_query query;
    if (a.index == b.index || !vrc_begin_query(&query, scene, filter)) return false;
    query.single_instance = VRC_NO_SLOT;
    pair_query q = {.filter = query.filter, .list = list};
    for (int i = 0; i < 2; i++) {
        const vrc_instance instance = i ? b : a;
        const vrc_instance_hot *slot = vrc_find_slot(scene, instance);
        if (!slot || !slot->mesh->triangle_count || !vrc_enter_instance(&query, instance.index)) return false;
        q.sides[i] = (side){.mesh = slot->mesh, .placement = &slot->placement, .instance = instance};
    }
    if (!aabb_overlaps(vrc_aabb_with_margin(q.sides[0].placement->bounds), q.sides[1].placement->bounds))
        return false;
    branch roots[2];
    for (int i = 0; i < 2; i++) {
        relate(&q.sides[i], &q.sides[!i]);
        roots[i] = make_branch(&q.sides[i], q.sides[i].mesh->bounds, q.sides[i].mesh->bvh.root);
    }
    return !meet(&q, &roots[0], &roots[1]);
}

bool vrc_scene_instances_intersect(const vrc_scene *scene, vrc_instance a, vrc_instance b,
                                   const vrc_filter *filter)
{
    return find_pairs(scene, a, b, filter, NULL);
}

static bool is_earlier_pair(const void *first, const void *second, const void *context)
{
    (void)context;
    const vrc_triangle_pair *p = first, *q = second;
    return p->a != q->a ? p->a < q->a : p->b < q->b;
}

size_t vrc_scene_intersecting_triangles(const vrc_scene *scene, vrc_instance a, vrc_instance b,
                                        const vrc_filter *filter, vrc_triangle_pair *pairs, size_t capacity,
                                        size_t *total)
{
    vrc_top_k list = vrc_top_k_begin(pairs, sizeof *pairs, capacity, is_earlier_pair);
    find_pairs(scene, a, b, filter, &list);
    return vrc_top_k_finish(&list, total);
}
