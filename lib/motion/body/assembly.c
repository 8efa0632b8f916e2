/* Turns a skeleton into the arrays of a body, all in one block. */
#include "core/memory.h"
#include "motion/body/body_internal.h"

#include <string.h>

/* Gives an array its place in the block, or with no block only measures it. */
static void *carve(char *block, size_t *used, size_t count, size_t item_size)
{
    void *items = block ? block + *used : NULL;
    *used += (count * item_size + 15) / 16 * 16;
    return items;
}

static size_t lay_out(vrc_body *body, char *block)
{
    size_t used = 0;
    carve(block, &used, 1, sizeof *body);
    body->particles = carve(block, &used, body->count.particles, sizeof *body->particles);
    body->links = carve(block, &used, body->count.links, sizeof *body->links);
    body->hinges = carve(block, &used, body->count.hinges, sizeof *body->hinges);
    body->limbs = carve(block, &used, body->limb_count, sizeof *body->limbs);
    body->touching = carve(block, &used, body->limb_count, sizeof(vrc_limb *));
    body->boxes = carve(block, &used, body->count.boxes, sizeof *body->boxes);
    body->touch_store = carve(block, &used, body->limb_count * VRC_LIMB_TOUCHES, sizeof *body->touch_store);
    body->extras = carve(block, &used, body->count.particles, sizeof *body->extras);
    body->roll_particles = carve(block, &used, body->count.bones, sizeof *body->roll_particles);
    body->callback_forces = carve(block, &used, body->count.particles, sizeof *body->callback_forces);
    return used;
}

static void copy_particles(vrc_body *body, const vrc_skeleton *skeleton)
{
    for (size_t i = 0; i < body->count.particles; i++) {
        const vrc_plan_particle *plan = &skeleton->particles[i];
        body->particles[i].radius = plan->radius;
        body->extras[i] =
            (vrc_particle_extra){.rest = plan->position, .mass = plan->mass, .starts_pinned = plan->pinned};
        body->mass += plan->mass;
    }
    for (size_t i = 0; i < body->count.bones; i++) {
        const vrc_plan_bone *bone = &skeleton->bones[i];
        body->particles[bone->a].radius = double_max(body->particles[bone->a].radius, bone->radius);
        body->particles[bone->b].radius = double_max(body->particles[bone->b].radius, bone->radius);
    }
}

static void add_limb(vrc_body *body, size_t *count, size_t a, size_t b, double radius)
{
    body->limbs[*count] = (vrc_limb){.a = &body->particles[a],
                                     .b = &body->particles[b],
                                     .radius = radius,
                                     .touches = &body->touch_store[*count * VRC_LIMB_TOUCHES]};
    ++*count;
    body->thinnest = double_min(body->thinnest, radius);
    body->thickest = double_max(body->thickest, radius);
    if (a == b) return;
    body->limbs[a].is_covered |= body->particles[a].radius <= radius;
    body->limbs[b].is_covered |= body->particles[b].radius <= radius;
}

static void make_limbs(vrc_body *body, const vrc_skeleton *skeleton)
{
    size_t count = 0;
    body->thinnest = INFINITY;
    for (size_t i = 0; i < body->count.particles; i++)
        add_limb(body, &count, i, i, body->particles[i].radius);
    for (size_t i = 0; i < body->count.bones; i++)
        add_limb(body, &count, skeleton->bones[i].a, skeleton->bones[i].b, skeleton->bones[i].radius);
    for (size_t i = 0; i < body->count.boxes; i++) {
        const vrc_plan_box *plan = &skeleton->boxes[i];
        const dvec3 low = body->extras[plan->first].rest, high = body->extras[plan->first + 7].rest;
        const dvec3 half = d3_scale(d3_sub(high, low), 0.5);
        body->boxes[i] = (vrc_box){.corners = &body->particles[plan->first],
                                   .rest_center = d3_add(low, half),
                                   .half = half,
                                   .radius = plan->radius};
        for (size_t corner = 0; corner < VRC_BOX_CORNERS; corner++)
            for (size_t bit = 1; bit < VRC_BOX_CORNERS; bit *= 2)
                if (!(corner & bit))
                    add_limb(body, &count, plan->first + corner, plan->first + corner + bit, plan->radius);
    }
}

static bool is_rod(const vrc_link *link) { return link && link->shortest == link->longest; }

/* Finds for each bone a particle that forms a rigid triangle with it. To stay linear it looks only at the
 * first few rods of each end. */
static bool find_roll_particles(vrc_body *body, const vrc_skeleton *skeleton, const vrc_allocator *allocator)
{
    enum { FEW = 7 };
    struct neighbours {
        uint32_t count, particles[FEW];
    } *all = vrc_allocate_zeroed(allocator, body->count.particles, sizeof *all);
    if (!all) return false;
    for (size_t i = 0; i < body->count.links; i++) {
        const vrc_link *link = &skeleton->links[i];
        if (is_rod(link) && all[link->a].count < FEW) all[link->a].particles[all[link->a].count++] = link->b;
        if (is_rod(link) && all[link->b].count < FEW) all[link->b].particles[all[link->b].count++] = link->a;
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

/* Neighbours in a skeleton tend to share a particle, so each would wait for the one before. Dealt out at a
 * stride, several are in the processor at once. */
static void deal_links(vrc_body *body, const vrc_skeleton *skeleton)
{
    enum { STRIDE = 7 };
    size_t count = 0;
    for (size_t first = 0; first < STRIDE; first++)
        for (size_t i = first; i < body->count.links; i += STRIDE) body->links[count++] = skeleton->links[i];
}

vrc_body *vrc_body_assemble(const vrc_skeleton *skeleton, const vrc_allocator *allocator)
{
    const vrc_skeleton_sizes count = skeleton->count;
    vrc_body plan = {.constants = skeleton->constants,
                     .count = count,
                     .limb_count = count.particles + count.bones + VRC_BOX_EDGES * count.boxes};
    vrc_body *body = vrc_allocate_zeroed(allocator, 1, lay_out(&plan, NULL));
    if (!body) return NULL;
    *body = plan;
    lay_out(body, (char *)body);

    copy_particles(body, skeleton);
    deal_links(body, skeleton);
    if (count.hinges) memcpy(body->hinges, skeleton->hinges, count.hinges * sizeof *body->hinges);
    make_limbs(body, skeleton);
    if (!find_roll_particles(body, skeleton, allocator)) {
        vrc_release(allocator, body);
        return NULL;
    }
    find_axis_particles(body, skeleton);
    return body;
}
