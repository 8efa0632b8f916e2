/* The broad phase between bodies: a BVH over the system's list of bodies, which is kept in spatial order. */
#include "motion/body/broad_phase.h"

static double sort_key(const vrc_body *body, int axis)
{
    return d3_component(body->bounds.low, axis) + d3_component(body->bounds.high, axis);
}

static int widest_axis(vrc_body *const *bodies, size_t count)
{
    vrc_aabb centers = aabb_empty();
    for (size_t i = 0; i < count; i++) {
        const vrc_vec3 center = d3_round(d3_add(bodies[i]->bounds.low, bodies[i]->bounds.high));
        centers = aabb_union(centers, (vrc_aabb){center, center});
    }
    const vrc_vec3 size = v3_sub(centers.max, centers.min);
    return size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
}

/* Puts the `rank` lowest bodies first, by Hoare's selection. The pivots are pseudo-random, so that no
 * regular layout makes it quadratic. */
static void select_lowest(vrc_body **bodies, size_t count, ptrdiff_t rank, int axis)
{
    uint64_t random = count;
    for (ptrdiff_t first = 0, last = (ptrdiff_t)count - 1; first < last;) {
        random = random * 6364136223846793005u + 1;
        const double pivot =
            sort_key(bodies[first + (ptrdiff_t)((random >> 33) % (uint64_t)(last - first + 1))], axis);
        ptrdiff_t i = first, k = last;
        while (i <= k) {
            while (sort_key(bodies[i], axis) < pivot) i++;
            while (sort_key(bodies[k], axis) > pivot) k--;
            if (i > k) break;
            vrc_body *swapped = bodies[i];
            bodies[i++] = bodies[k];
            bodies[k--] = swapped;
        }
        if (k < rank) first = i;
        if (rank < i) last = k;
    }
}

static void split_bodies(vrc_body **bodies, size_t count)
{
    if (count <= 2) return;
    const size_t left = vrc_bounds_tree_leaves_for(count) / 2;
    select_lowest(bodies, count, (ptrdiff_t)left, widest_axis(bodies, count));
    split_bodies(bodies, left);
    split_bodies(bodies + left, count - left);
}

void vrc_refit_bodies(vrc_body_system *system)
{
    system->tree.leaf_count = system->body_count ? vrc_bounds_tree_leaves_for(system->body_count) : 0;
    for (size_t i = 0; i < system->body_count; i++)
        *vrc_bounds_tree_leaf(&system->tree, i) = system->bodies[i]->bounds;
    if (system->body_count) vrc_bounds_tree_refit(&system->tree, system->body_count);
}

void vrc_refit_body(const vrc_body *body)
{
    const vrc_bounds_tree *tree = &body->system->tree;
    if (body->system->is_unsorted) return; /* The next step rebuilds it. */
    *vrc_bounds_tree_leaf(tree, body->index) = body->bounds;
    for (size_t node = (tree->leaf_count + body->index) / 2; node > 0; node /= 2)
        tree->nodes[node] = vrc_bounds_union(&tree->nodes[2 * node], &tree->nodes[2 * node + 1]);
}

static void compact_lists(vrc_body_system *system)
{
    size_t count = 0, aged = 0;
    for (size_t i = 0; i < system->body_count; i++) {
        vrc_body *listed = system->bodies[i], *older = system->by_age[i];
        if (listed) system->bodies[listed->index = count++] = listed;
        if (older) system->by_age[older->age_index = aged++] = older;
    }
    system->body_count = count;
    system->gap_count = 0;
}

void vrc_close_body_gaps(vrc_body_system *system)
{
    compact_lists(system);
    vrc_refit_bodies(system);
}

void vrc_sort_bodies(vrc_body_system *system)
{
    if (system->gap_count) compact_lists(system);
    system->is_unsorted = false;
    split_bodies(system->bodies, system->body_count);
    for (size_t i = 0; i < system->body_count; i++) system->bodies[i]->index = i;
    vrc_refit_bodies(system);
}

void vrc_find_body_contacts(vrc_body_system *system)
{
    vrc_refit_bodies(system);
    system->pair_contact_count = 0;
    bool has_sleeper = false;
    for (size_t i = 0; i < system->body_count; i++) {
        vrc_body *body = system->bodies[i];
        body->first_pair_contact = system->pair_contact_count;
        /* Pairs with earlier bodies are done, unless those are asleep. */
        has_sleeper |= body->is_asleep;
        for (size_t cursor = has_sleeper ? 1 : vrc_bounds_tree_skip(system->tree.leaf_count + i), k;
             !body->is_asleep && vrc_bounds_tree_next(&system->tree, &body->bounds, &cursor, &k);) {
            vrc_body *other = system->bodies[k];
            if ((k > i || other->is_asleep) && !(body->options.groups & other->options.groups))
                vrc_collide_bodies(body, other);
        }
        body->pair_contact_count = system->pair_contact_count - body->first_pair_contact;
    }
}

void vrc_body_wake_neighbours(const vrc_body *body)
{
    const vrc_body_system *system = body->system;
    for (size_t cursor = 1, i;
         system->settled_count && vrc_bounds_tree_next(&system->tree, &body->bounds, &cursor, &i);) {
        vrc_body *other = system->bodies[i];
        if (other && other != body && other->has_settled) vrc_body_wake(other);
    }
}
