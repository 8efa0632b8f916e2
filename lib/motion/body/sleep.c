/* Falling asleep at rest, and waking when the scene changes. */
#include "motion/body/surroundings.h"

enum { MAX_HASHED = 16 };

/* Changes when an instance near the body comes, goes or moves. Zero when there are too many to tell. */
static uint64_t hash_neighbours(const vrc_body *body)
{
    const vrc_aabb box = vrc_body_box_around(body, 0);
    const vrc_filter filter = vrc_body_filter(body);
    vrc_instance instances[MAX_HASHED];
    size_t total = 0;
    vrc_scene_instances_in_box(body->system->scene, &box, &filter, instances, MAX_HASHED, &total);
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
    const vrc_filter filter = vrc_body_filter(body);
    uint64_t hash = VRC_HASH_START;
    vrc_contact contacts[MAX_HASHED];
    for (size_t i = 0; i < body->limb_count + body->count.boxes; i++) {
        size_t count;
        if (i < body->limb_count) {
            const vrc_limb *limb = &body->limbs[i];
            const vrc_capsule shape = {d3_round(limb->a->start), d3_round(limb->b->start),
                                       (float)(1.1 * limb->radius)};
            count =
                vrc_scene_capsule_contacts(body->system->scene, &shape, &filter, contacts, MAX_HASHED, NULL);
        } else {
            vrc_obb shape;
            vrc_body_box(body, (uint32_t)(i - body->limb_count), &shape);
            shape.half_size = vrc_vec3_scale(shape.half_size, 1.02f);
            count = vrc_scene_obb_contacts(body->system->scene, &shape, &filter, contacts, MAX_HASHED, NULL);
        }
        hash = vrc_hash_bytes(hash, contacts, count * sizeof *contacts);
    }
    return hash;
}

static void note_surroundings(vrc_body *body)
{
    body->neighbours_hash = hash_neighbours(body);
    body->support_hash = hash_support(body);
}

/* Whether a mover touches a limb at any time in its passage. */
static bool is_run_over(const vrc_body *body, const vrc_instance_motion *passage)
{
    vrc_filter filter = vrc_body_filter(body);
    filter.only = passage->instance;
    for (const vrc_limb *limb = body->limbs; limb < body->limbs + body->limb_count; limb++) {
        const dvec3 a = vrc_instance_motion_carry(passage, limb->a->start, 0, 1);
        const dvec3 b = vrc_instance_motion_carry(passage, limb->b->start, 0, 1);
        const vrc_capsule shape = {d3_round(a), d3_round(b), (float)(1.1 * limb->radius)};
        if (vrc_scene_sweep_capsule(body->system->scene, &shape, d3_round(d3_sub(limb->a->start, a)), &filter,
                                    NULL))
            return true;
    }
    return false;
}

void vrc_body_check_sleep(vrc_body *body)
{
    if (body->support_hash == 0) note_surroundings(body);
    bool disturbed = false;
    for (size_t i = 0; i < body->mover_count && !disturbed; i++)
        disturbed = is_run_over(body, &body->movers[i].passage);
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
        body->particles[i].velocity = body->extras[i].force = body->extras[i].owed = d3(0, 0, 0);
    body->bounds = vrc_bounds_of(body->particles, body->count.particles);
    body->is_asleep = true;
    body->is_pushed = false;
    body->support_hash = 0; /* The next step takes it, since only a step has a scene. */
    return VRC_OK;
}

vrc_status vrc_body_wake(vrc_body *body)
{
    if (!body) return VRC_ERROR_INVALID_ARGUMENT;
    body->is_asleep = body->has_settled = false;
    body->resting_steps = 0;
    return VRC_OK;
}

/* Stands in for the rolling resistance and joint friction that particles lack: on the ground, a rocking too
 * slow to lift a limb by its radius dies away. The body's momentum is kept. */
static void calm(vrc_body *body)
{
    dvec3 mean = d3(0, 0, 0);
    double square = 0;
    for (size_t i = 0; i < body->count.particles; i++) {
        const dvec3 velocity = body->particles[i].velocity;
        mean = d3_add_scaled(mean, velocity, body->extras[i].mass);
        square += body->extras[i].mass * d3_dot(velocity, velocity);
    }
    mean = d3_scale(mean, 1 / body->mass);
    const double spread = square / body->mass - d3_dot(mean, mean);
    if (spread > d3_length(body->constants.gravity) * body->thinnest / 2) return;
    for (vrc_particle *p = body->particles; p < body->particles + body->count.particles; p++)
        p->velocity = d3_add_scaled(p->velocity, d3_sub(mean, p->velocity), 8 * body->system->step);
}

/* Counts the steps for which every particle has stayed near one place. */
static bool has_rested(vrc_body *body)
{
    /* Too little to see, and far less than it would fall. */
    const double nearby = double_min(body->thickest / 25, 5e-4 * d3_length(body->constants.gravity) + 1e-6);
    const vrc_particle *end = body->particles + body->count.particles;
    bool is_still = body->resting_steps > 0;
    for (const vrc_particle *p = body->particles; p < end && is_still; p++) {
        const dvec3 off = d3_sub(p->position, p->settled);
        is_still = d3_dot(off, off) <= nearby * nearby;
    }
    if (!is_still) {
        for (vrc_particle *p = body->particles; p < end; p++) p->settled = p->position;
        body->resting_steps = 0;
    }
    if (body->resting_steps < body->system->rate) body->resting_steps++;
    return 2 * body->resting_steps > body->system->rate && !body->options.force &&
           !(body->options.flags & VRC_BODY_STAYS_AWAKE);
}

void vrc_island_consider_sleep(vrc_body *leader)
{
    const bool is_last = leader->system->step_in_call + 1 == leader->system->steps_in_call;
    bool all_rested = true;
    for (vrc_body *body = leader; body; body = body->next_in_island) {
        if (body->touching_count) calm(body);
        all_rested &= has_rested(body);
        all_rested &= is_last || body->mover_count == 0; /* A mover may yet hit it in this call. */
    }
    for (vrc_body *body = leader; body && all_rested; body = body->next_in_island) {
        vrc_body_sleep(body);
        note_surroundings(body);
        body->has_settled = true;
    }
}
