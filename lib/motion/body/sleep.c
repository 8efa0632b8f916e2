/* Falling asleep at rest, and waking when the scene changes. */
#include "motion/body/broad_phase.h"
#include "motion/body/scene_collision.h"
#include "scene/edits.h"

#include <string.h>

/* The solver never quite converges in a heap or in a crushed body, so these creep. They count as still at
 * this many times the usual speed: 5 cm/s at most, under Earth's gravity. */
static const double HEAP_TOLERANCE = 5;

/* The deepest contact with one of a body's shapes: its capsules, and then its boxes. */
static bool touches_shape(const vrc_body *body, size_t shape, const vrc_filter *filter, vrc_contact *deepest)
{
    if (shape < body->capsule_count) {
        const vrc_body_capsule *capsule = &body->capsules[shape];
        const vrc_capsule query = {d3_round(capsule->a->start), d3_round(capsule->b->start),
                                   (float)(1.1 * capsule->radius)};
        return vrc_scene_capsule_contacts(body->system->scene, &query, filter, deepest, 1, NULL);
    }
    vrc_obb query;
    vrc_body_box(body, (uint32_t)(shape - body->capsule_count), &query);
    query.half_size = vrc_vec3_scale(query.half_size, 1.02f);
    return vrc_scene_obb_contacts(body->system->scene, &query, filter, deepest, 1, NULL);
}

typedef struct support_search {
    const vrc_body *body;
    size_t shape;
    uint64_t hash; /* A sum, since instances come in no fixed order. */
} support_search;

/* A filter's callback, so that it sees any number of instances. */
static bool add_support(void *user, vrc_instance instance, uint32_t triangle)
{
    support_search *s = user;
    vrc_filter filter = s->body->filter;
    filter.only = instance;
    vrc_contact deepest;
    if ((filter.accept && !filter.accept(filter.user, instance, triangle)) ||
        !touches_shape(s->body, s->shape, &filter, &deepest))
        return false;
    uint32_t words[4 + sizeof(vrc_pose) / 4] = {(uint32_t)s->shape, instance.index, instance.generation};
    memcpy(&words[3], &deepest.depth, sizeof deepest.depth);
    memcpy(&words[4], vrc_scene_pose(s->body->system->scene, instance), sizeof(vrc_pose));
    uint64_t hash = VRC_HASH_START;
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        hash = (hash ^ words[i]) * UINT64_C(0x9e3779b97f4a7c15);
        hash ^= hash >> 32;
    }
    s->hash += hash;
    return false;
}

/* Changes when an instance starts or ceases to touch the body, or touches it and is moved or reshaped. */
static uint64_t hash_support(const vrc_body *body)
{
    support_search search = {body, 0, VRC_HASH_START};
    vrc_filter visitor = body->filter;
    visitor.accept = add_support;
    visitor.user = &search;
    for (size_t i = 0; i < body->capsule_count + body->count.boxes; i++) {
        const daabb bounds =
            i < body->capsule_count
                ? vrc_capsule_bounds(&body->capsules[i])
                : vrc_bounds_of(body->boxes[i - body->capsule_count].corners, VRC_BOX_CORNERS);
        const vrc_aabb aabb = vrc_padded_aabb(bounds, 0);
        search.shape = i;
        vrc_scene_instances_in_box(body->system->scene, &aabb, &visitor, NULL, 0, NULL);
    }
    return search.hash;
}

/* Whether a mover touches one of the body's capsules at any time in this call. */
static bool is_hit_by_mover(const vrc_body *body)
{
    for (const vrc_body_capsule *capsule = body->capsules; capsule < body->capsules + body->capsule_count;
         capsule++) {
        const vrc_capsule shape = {d3_round(capsule->a->start), d3_round(capsule->b->start),
                                   (float)(1.1 * capsule->radius)};
        vrc_scene_part part;
        vrc_scene_part_first(&part, &body->local, vrc_padded_aabb(vrc_capsule_bounds(capsule), 0));
        while (vrc_scene_part_next(&part))
            if (vrc_scene_part_sweep(&part, &shape, d3(0, 0, 0), 0, 1, NULL)) return true;
    }
    return false;
}

void vrc_body_check_sleep(vrc_body *body)
{
    const uint64_t support = hash_support(body);
    if ((body->support_hash && support != body->support_hash) || (body->has_movers && is_hit_by_mover(body)))
        vrc_body_wake(body);
    body->support_hash = support;
}

vrc_status vrc_body_sleep(vrc_body *body)
{
    if (!body) return VRC_ERROR_INVALID_ARGUMENT;
    for (size_t i = 0; i < body->count.particles; i++)
        body->particles[i].velocity = body->extras[i].force = body->extras[i].pending_impulse = d3(0, 0, 0);
    body->bounds = vrc_bounds_of(body->particles, body->count.particles);
    vrc_refit_body(body);
    vrc_body_invalidate_contacts(body);
    body->is_asleep = true;
    body->has_forces = body->has_tree = false;
    body->support_hash = 0; /* The next step computes it, since only a step has a scene. */
    return VRC_OK;
}

vrc_status vrc_body_wake(vrc_body *body)
{
    if (!body) return VRC_ERROR_INVALID_ARGUMENT;
    body->system->settled_count -= body->has_settled;
    body->is_asleep = body->has_settled = false;
    body->resting_substeps = 0;
    return VRC_OK;
}

/* Replaces the rolling resistance and joint friction that particles lack. On the ground, it damps rocking
 * that is too slow to lift a capsule by its radius. Linear momentum is conserved. */
static void damp_rocking(vrc_body *body)
{
    dvec3 mean = d3(0, 0, 0);
    double weighted_speed_squared = 0;
    for (size_t i = 0; i < body->count.particles; i++) {
        const dvec3 velocity = body->particles[i].velocity;
        mean = d3_add_scaled(mean, velocity, body->extras[i].mass);
        weighted_speed_squared += body->extras[i].mass * d3_dot(velocity, velocity);
    }
    mean = d3_scale(mean, 1 / body->mass);
    const double variance = weighted_speed_squared / body->mass - d3_dot(mean, mean);
    if (variance > d3_length(body->constants.gravity) * body->min_radius / 2) return;
    for (vrc_particle *p = body->particles; p < body->particles + body->count.particles; p++)
        p->velocity = d3_add_scaled(p->velocity, d3_sub(mean, p->velocity), 8 * body->system->substep_time);
}

/* Counts the substeps for which every particle has stayed near one position. True once the body may sleep. */
static bool has_rested(vrc_body *body, double scale)
{
    /* Too small to see, and far less than the distance of a free fall. */
    const double threshold =
        scale * double_min(body->max_radius / 25, 5e-4 * d3_length(body->constants.gravity) + 1e-6);
    const vrc_particle *end = body->particles + body->count.particles;
    bool is_still = body->resting_substeps > 0;
    for (const vrc_particle *p = body->particles; p < end && is_still; p++) {
        const dvec3 off = d3_sub(p->position, p->sleep_position);
        is_still = d3_dot(off, off) <= threshold * threshold;
    }
    /* The reference is renewed, so that bodies which creep are all at rest at the same time. */
    const uint32_t window = body->system->rate / 2;
    if (!is_still) body->resting_substeps = 0;
    if (body->resting_substeps % window == 0)
        for (vrc_particle *p = body->particles; p < end; p++) p->sleep_position = p->position;
    if (++body->resting_substeps > 2 * window) body->resting_substeps -= window;
    return body->resting_substeps > window && !body->options.force &&
           !(body->options.flags & VRC_BODY_STAYS_AWAKE);
}

void vrc_island_consider_sleep(vrc_body *root)
{
    const bool is_last = root->system->substep_in_call + 1 == root->system->substeps_in_call;
    bool all_rested = true, is_heap = false;
    for (vrc_body *body = root; body; body = body->next_in_island)
        is_heap |= body->touching_count && root->next_in_island;
    for (vrc_body *body = root; body; body = body->next_in_island) {
        if (body->touching_count || is_heap) damp_rocking(body);
        all_rested &= has_rested(body, is_heap || body->cramped_substeps ? HEAP_TOLERANCE : 1);
        all_rested &= is_last || !body->has_movers; /* A moving instance may still hit it. */
    }
    for (vrc_body *body = root; body && all_rested; body = body->next_in_island) {
        vrc_body_sleep(body);
        body->support_hash = hash_support(body);
        body->has_settled = true;
        body->system->settled_count++;
    }
}
