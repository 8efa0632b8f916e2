/* Falling asleep at rest, and waking when the scene changes. */
#include "motion/body/scene_collision.h"

enum { MAX_HASHED = 16 };

/* Changes when an instance near the body is added, removed or moved. Zero if there are too many to hash. */
static uint64_t hash_neighbours(const vrc_body *body)
{
    const vrc_aabb box = vrc_body_padded_bounds(body, 0);
    vrc_instance instances[MAX_HASHED];
    size_t total = 0;
    vrc_scene_instances_in_box(body->system->scene, &box, &body->filter, instances, MAX_HASHED, &total);
    if (total > MAX_HASHED) return 0;
    uint64_t hash = VRC_HASH_START;
    for (size_t i = 0; i < total; i++) {
        vrc_mat4 transform;
        vrc_scene_transform(body->system->scene, instances[i], &transform);
        hash = vrc_hash_bytes(vrc_hash_bytes(hash, &instances[i], sizeof instances[i]), &transform,
                              sizeof transform);
    }
    return hash;
}

/* Changes when anything that the body touches does. */
static uint64_t hash_support(const vrc_body *body)
{
    uint64_t hash = VRC_HASH_START;
    vrc_contact contacts[MAX_HASHED];
    for (size_t i = 0; i < body->capsule_count + body->count.boxes; i++) {
        size_t count;
        if (i < body->capsule_count) {
            const vrc_body_capsule *capsule = &body->capsules[i];
            const vrc_capsule shape = {d3_round(capsule->a->start), d3_round(capsule->b->start),
                                       (float)(1.1 * capsule->radius)};
            count = vrc_scene_capsule_contacts(body->system->scene, &shape, &body->filter, contacts,
                                               MAX_HASHED, NULL);
        } else {
            vrc_obb shape;
            vrc_body_box(body, (uint32_t)(i - body->capsule_count), &shape);
            shape.half_size = vrc_vec3_scale(shape.half_size, 1.02f);
            count = vrc_scene_obb_contacts(body->system->scene, &shape, &body->filter, contacts, MAX_HASHED,
                                           NULL);
        }
        hash = vrc_hash_bytes(hash, contacts, count * sizeof *contacts);
    }
    return hash;
}

static void store_hashes(vrc_body *body)
{
    body->neighbours_hash = hash_neighbours(body);
    body->support_hash = hash_support(body);
}

/* Whether a moving instance touches one of the body's capsules at any time during its motion. */
static bool is_hit_by(const vrc_body *body, const vrc_instance_motion *motion)
{
    vrc_filter filter = body->filter;
    filter.only = motion->instance;
    for (const vrc_body_capsule *capsule = body->capsules; capsule < body->capsules + body->capsule_count;
         capsule++) {
        const dvec3 a = vrc_instance_motion_carry(motion, capsule->a->start, 0, 1);
        const dvec3 b = vrc_instance_motion_carry(motion, capsule->b->start, 0, 1);
        const vrc_capsule shape = {d3_round(a), d3_round(b), (float)(1.1 * capsule->radius)};
        if (vrc_scene_sweep_capsule(body->system->scene, &shape, d3_round(d3_sub(capsule->a->start, a)),
                                    &filter, NULL))
            return true;
    }
    return false;
}

void vrc_body_check_sleep(vrc_body *body)
{
    if (body->support_hash == 0) store_hashes(body);
    bool disturbed = false;
    for (size_t i = 0; i < body->mover_count && !disturbed; i++)
        disturbed = is_hit_by(body, &body->movers[i].motion);
    const uint64_t neighbours = hash_neighbours(body);
    if (!disturbed && (neighbours == 0 || neighbours != body->neighbours_hash))
        disturbed = hash_support(body) != body->support_hash;
    body->neighbours_hash = neighbours;
    if (disturbed) vrc_body_wake(body);
}

vrc_status vrc_body_sleep(vrc_body *body)
{
    if (!body) return VRC_ERROR_INVALID_ARGUMENT;
    for (size_t i = 0; i < body->count.particles; i++)
        body->particles[i].velocity = body->extras[i].force = body->extras[i].pending_impulse = d3(0, 0, 0);
    body->bounds = vrc_bounds_of(body->particles, body->count.particles);
    body->is_asleep = true;
    body->has_forces = false;
    body->support_hash = 0; /* The next step computes it, since only a step has a scene. */
    return VRC_OK;
}

vrc_status vrc_body_wake(vrc_body *body)
{
    if (!body) return VRC_ERROR_INVALID_ARGUMENT;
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
static bool has_rested(vrc_body *body)
{
    /* Too small to see, and far less than the distance of a free fall. */
    const double threshold =
        double_min(body->max_radius / 25, 5e-4 * d3_length(body->constants.gravity) + 1e-6);
    const vrc_particle *end = body->particles + body->count.particles;
    bool is_still = body->resting_substeps > 0;
    for (const vrc_particle *p = body->particles; p < end && is_still; p++) {
        const dvec3 off = d3_sub(p->position, p->sleep_position);
        is_still = d3_dot(off, off) <= threshold * threshold;
    }
    if (!is_still) {
        for (vrc_particle *p = body->particles; p < end; p++) p->sleep_position = p->position;
        body->resting_substeps = 0;
    }
    if (body->resting_substeps < body->system->rate) body->resting_substeps++;
    return 2 * body->resting_substeps > body->system->rate && !body->options.force &&
           !(body->options.flags & VRC_BODY_STAYS_AWAKE);
}

void vrc_island_consider_sleep(vrc_body *root)
{
    const bool is_last = root->system->substep_in_call + 1 == root->system->substeps_in_call;
    bool all_rested = true;
    for (vrc_body *body = root; body; body = body->next_in_island) {
        if (body->touching_count) damp_rocking(body);
        all_rested &= has_rested(body);
        all_rested &= is_last || body->mover_count == 0; /* A moving instance may still hit it. */
    }
    for (vrc_body *body = root; body && all_rested; body = body->next_in_island) {
        vrc_body_sleep(body);
        store_hashes(body);
        body->has_settled = true;
    }
}
