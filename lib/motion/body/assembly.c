/* Turns a skeleton into the arrays of a body, all in one block. */
#include "core/memory.h"
#include "motion/body/body_internal.h"

#include <string.h>

/* Places an array in the block. With a NULL block it only adds up the size. */
static void *place_array(char *block, size_t *used, size_t count, size_t item_size)
{
    void *items = block ? block + *used : NULL;
    *used += (count * item_size + 15) / 16 * 16;
    return items;
}

static size_t lay_out(vrc_body *body, char *block)
{
    size_t used = 0;
    place_array(block, &used, 1, sizeof *body);
    body->particles = place_array(block, &used, body->count.particles, sizeof *body->particles);
    body->links = place_array(block, &used, body->count.links, sizeof *body->links);
    body->hinges = place_array(block, &used, body->count.hinges, sizeof *body->hinges);
    body->capsules = place_array(block, &used, body->capsule_count, sizeof *body->capsules);
    body->touching = place_array(block, &used, body->capsule_count, sizeof(vrc_body_capsule *));
    body->boxes = place_array(block, &used, body->count.boxes, sizeof *body->boxes);
    body->contact_store =
        place_array(block, &used, body->capsule_count * VRC_MAX_SHAPE_CONTACTS, sizeof *body->contact_store);
    body->extras = place_array(block, &used, body->count.particles, sizeof *body->extras);
    body->roll_particles = place_array(block, &used, body->count.bones, sizeof *body->roll_particles);
    body->callback_forces = place_array(block, &used, body->count.particles, sizeof *body->callback_forces);
    body->tree.leaf_count = vrc_bounds_tree_leaves_for(body->capsule_count);
    body->tree.nodes = place_array(block, &used, 2 * body->tree.leaf_count, sizeof *body->tree.nodes);
    body->placed_tree.leaf_count = body->tree.leaf_count;
    body->placed_tree.nodes = place_array(block, &used, 2 * body->tree.leaf_count, sizeof *body->tree.nodes);
    return used;
}

static void copy_particles(vrc_body *body, const vrc_skeleton *skeleton)
{
    for (size_t i = 0; i < body->count.particles; i++) {
        const vrc_skeleton_particle *source = &skeleton->particles[i];
        body->particles[i].radius = source->radius;
        body->extras[i] = (vrc_particle_extra){
            .rest = source->position, .mass = source->mass, .starts_pinned = source->pinned};
        body->mass += source->mass;
    }
    for (size_t i = 0; i < body->count.bones; i++) {
        const vrc_skeleton_bone *bone = &skeleton->bones[i];
        body->particles[bone->a].radius = double_max(body->particles[bone->a].radius, bone->radius);
        body->particles[bone->b].radius = double_max(body->particles[bone->b].radius, bone->radius);
    }
}

static void add_capsule(vrc_body *body, size_t *count, size_t a, size_t b, double radius)
{
    body->capsules[*count] =
        (vrc_body_capsule){.a = &body->particles[a],
                           .b = &body->particles[b],
                           .radius = radius,
                           .contacts = &body->contact_store[*count * VRC_MAX_SHAPE_CONTACTS]};
    ++*count;
    body->min_radius = double_min(body->min_radius, radius);
    body->max_radius = double_max(body->max_radius, radius);
    if (a == b) return;
    body->capsules[a].is_end = body->capsules[b].is_end = true;
    body->capsules[a].is_covered |= body->particles[a].radius <= radius;
    body->capsules[b].is_covered |= body->particles[b].radius <= radius;
}

static void make_capsules(vrc_body *body, const vrc_skeleton *skeleton)
{
    size_t count = 0;
    body->min_radius = INFINITY;
    for (size_t i = 0; i < body->count.particles; i++)
        add_capsule(body, &count, i, i, body->particles[i].radius);
    for (size_t i = 0; i < body->count.bones; i++)
        add_capsule(body, &count, skeleton->bones[i].a, skeleton->bones[i].b, skeleton->bones[i].radius);
    for (size_t i = 0; i < body->count.boxes; i++) {
        const vrc_skeleton_box *source = &skeleton->boxes[i];
        const dvec3 low = body->extras[source->first].rest, high = body->extras[source->first + 7].rest;
        const dvec3 half = d3_scale(d3_sub(high, low), 0.5);
        body->boxes[i] = (vrc_rigid_box){.corners = &body->particles[source->first],
                                         .rest_center = d3_add(low, half),
                                         .half = half,
                                         .radius = source->radius};
        for (size_t corner = 0; corner < VRC_BOX_CORNERS; corner++)
            for (size_t bit = 1; bit < VRC_BOX_CORNERS; bit *= 2)
                if (!(corner & bit))
                    add_capsule(body, &count, source->first + corner, source->first + corner + bit,
                                source->radius);
    }
}

static bool is_rod(const vrc_distance_constraint *link) { return link && link->shortest == link->longest; }

/* Finds for each bone a particle that forms a rigid triangle with it. To stay linear it looks only at the
 * first few rods of each end. */
static bool find_roll_particles(vrc_body *body, const vrc_skeleton *skeleton, const vrc_allocator *allocator)
{
    enum { MAX_NEIGHBOURS = 7 };
    struct neighbours {
        uint32_t count, particles[MAX_NEIGHBOURS];
    } *all = vrc_allocate_zeroed(allocator, body->count.particles, sizeof *all);
    if (!all) return false;
    for (size_t i = 0; i < body->count.links; i++) {
        const vrc_distance_constraint *link = &skeleton->links[i];
        if (is_rod(link) && all[link->a].count < MAX_NEIGHBOURS)
            all[link->a].particles[all[link->a].count++] = link->b;
        if (is_rod(link) && all[link->b].count < MAX_NEIGHBOURS)
            all[link->b].particles[all[link->b].count++] = link->a;
    }
    for (size_t i = 0; i < body->count.bones; i++) {
        const uint32_t ends[2] = {skeleton->bones[i].a, skeleton->bones[i].b};
        body->roll_particles[i] = VRC_NOT_FOUND;
        for (int end = 0; end < 2; end++)
            for (uint32_t k = 0; k < all[ends[end]].count && body->roll_particles[i] == VRC_NOT_FOUND; k++) {
                const uint32_t third = all[ends[end]].particles[k];
                if (is_rod(vrc_skeleton_link_between(skeleton, ends[1 - end], third)) &&
                    vrc_skeleton_is_off_line(skeleton, ends[0], ends[1], third))
                    body->roll_particles[i] = third;
            }
    }
    vrc_release(allocator, all);
    return true;
}

static void find_axis_particles(vrc_body *body, const vrc_skeleton *skeleton)
{
    uint32_t *found = body->axis_particles;
    for (size_t i = 0; i < body->count.bones; i++) {
        if (body->roll_particles[i] == VRC_NOT_FOUND) continue;
        found[0] = skeleton->bones[i].a;
        found[1] = skeleton->bones[i].b;
        found[2] = body->roll_particles[i];
        return;
    }
    for (uint32_t i = 1; i < body->count.particles && !found[2]; i++) {
        if (found[1] && vrc_skeleton_is_off_line(skeleton, 0, found[1], i)) found[2] = i;
        if (!found[1] && vrc_skeleton_rod(skeleton, 0, i).longest > 0) found[1] = i;
    }
}

/* Consecutive links tend to share a particle, so solving each would wait for the previous result.
 * Interleaving them lets the processor overlap several. */
static void interleave_links(vrc_body *body, const vrc_skeleton *skeleton)
{
    enum { STRIDE = 7 };
    size_t count = 0;
    for (size_t first = 0; first < STRIDE; first++)
        for (size_t i = first; i < body->count.links; i += STRIDE) body->links[count++] = skeleton->links[i];
}

vrc_body *vrc_body_assemble(const vrc_skeleton *skeleton, const vrc_allocator *allocator)
{
    const vrc_skeleton_sizes count = skeleton->count;
    vrc_body layout = {.constants = skeleton->constants,
                       .count = count,
                       .capsule_count = count.particles + count.bones + VRC_BOX_EDGES * count.boxes};
    vrc_body *body = vrc_allocate_zeroed(allocator, 1, lay_out(&layout, NULL));
    if (!body) return NULL;
    *body = layout;
    lay_out(body, (char *)body);

    copy_particles(body, skeleton);
    interleave_links(body, skeleton);
    if (count.hinges) memcpy(body->hinges, skeleton->hinges, count.hinges * sizeof *body->hinges);
    make_capsules(body, skeleton);
    if (!find_roll_particles(body, skeleton, allocator)) {
        vrc_release(allocator, body);
        return NULL;
    }
    find_axis_particles(body, skeleton);
    return body;
}
