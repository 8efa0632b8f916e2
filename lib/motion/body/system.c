/* Creating and destroying systems and their bodies. */
#include "core/desc.h"
#include "core/error.h"
#include "core/memory.h"
#include "math/vec3.h"
#include "motion/body/body_internal.h"
#include "motion/body/broad_phase.h"
#include "motion/body/state.h"
#include "scene/filter.h"

/* Capacity for contacts between bodies, per capsule of the system. A dense pile needs fewer than one. */
enum { PAIR_CONTACTS_PER_CAPSULE = 3 };

/* A restore cannot allocate, so a body has room for this many ties before it is given any. */
enum { RESERVED_TIES = 8 };

vrc_status vrc_body_system_create(const vrc_body_system_desc *desc, vrc_body_system **out, vrc_error *error)
{
    vrc_clear_error(error);
    if (!out) return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "out is NULL");
    *out = NULL;

    vrc_body_system_desc options;
    vrc_body_system empty = {0};
    vrc_status status = vrc_read_desc(desc, &options, sizeof options, "vrc_body_system_desc", error);
    if (status == VRC_OK) status = vrc_choose_allocator(options.allocator, &empty.allocator, error);
    if (status != VRC_OK) return status;
    empty.rate = options.rate ? options.rate : 240;
    if (empty.rate < 30 || empty.rate > 10000)
        return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "the rate must be from 30 to 10000");

    *out = vrc_allocate(&empty.allocator, 1, sizeof empty);
    if (!*out) return vrc_fail(error, VRC_ERROR_OUT_OF_MEMORY, "no memory for the system");
    **out = empty;
    return VRC_OK;
}

static void free_body(vrc_body *body)
{
    const vrc_allocator *allocator = &body->system->allocator;
    vrc_release(allocator, body->ties);
    vrc_release(allocator, body);
}

void vrc_body_system_destroy(vrc_body_system *system)
{
    if (!system) return;
    for (size_t i = 0; i < system->body_count; i++)
        if (system->bodies[i]) free_body(system->bodies[i]);
    vrc_release(&system->allocator, system->tree.nodes);
    vrc_release(&system->allocator, system->bodies);
    vrc_release(&system->allocator, system->by_age);
    vrc_release(&system->allocator, system->pair_contacts);
    vrc_release(&system->allocator, system);
}

double vrc_body_system_time(const vrc_body_system *system)
{
    return system ? (double)system->substeps / system->rate : 0;
}

static vrc_status read_body_desc(const vrc_body_desc *desc, vrc_body_desc *out, vrc_error *error)
{
    const vrc_status invalid = VRC_ERROR_INVALID_ARGUMENT;
    const vrc_status status = vrc_read_desc(desc, out, sizeof *out, "vrc_body_desc", error);
    if (status != VRC_OK) return status;
    if (out->flags & ~(uint32_t)(VRC_BODY_STARTS_ASLEEP | VRC_BODY_STAYS_AWAKE))
        return vrc_fail(error, invalid, "the body's flags hold an unknown bit");
    if (!vrc_skeleton_count(out->skeleton, VRC_ITEM_PARTICLE))
        return vrc_fail(error, invalid, "a body needs a skeleton with at least one particle");
    if (!vrc_is_rigid_transform(out->transform))
        return vrc_fail(error, invalid, "a body's transform must be a rotation and a translation within 1e9");
    if (!v3_is_within(out->velocity, VRC_BODY_MAX_SPEED))
        return vrc_fail(error, invalid, "a body's velocity must be at most 1e6");
    return VRC_OK;
}

static bool reserve_body(vrc_body_system *system, size_t capsules)
{
    const vrc_allocator *allocator = &system->allocator;
    void *bodies = vrc_grow(allocator, system->bodies, &system->body_capacity, system->body_count + 1,
                            sizeof(vrc_body *));
    if (!bodies) return false;
    system->bodies = bodies;
    bodies = vrc_grow(allocator, system->by_age, &system->by_age_capacity, system->body_count + 1,
                      sizeof(vrc_body *));
    if (!bodies) return false;
    system->by_age = bodies;
    daabb *nodes = vrc_grow(allocator, system->tree.nodes, &system->tree_capacity,
                            2 * vrc_bounds_tree_leaves_for(system->body_count + 1), sizeof *nodes);
    if (!nodes) return false;
    system->tree.nodes = nodes;
    const size_t needed = PAIR_CONTACTS_PER_CAPSULE * (system->capsule_total + capsules);
    if (needed <= system->pair_contact_capacity) return true;
    /* They last only for a substep. Copying them would touch memory that is mostly never used. */
    vrc_contact_constraint *contacts =
        vrc_grow(allocator, NULL, &system->pair_contact_capacity, needed, sizeof *contacts);
    if (!contacts) return false;
    vrc_release(allocator, system->pair_contacts);
    system->pair_contacts = contacts;
    return true;
}

vrc_status vrc_body_create(vrc_body_system *system, const vrc_body_desc *desc, vrc_body **out,
                           vrc_error *error)
{
    vrc_clear_error(error);
    if (out) *out = NULL;
    if (!system || !out) return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "the system or out is NULL");
    vrc_body_desc options;
    vrc_filter filter;
    vrc_status status = read_body_desc(desc, &options, error);
    if (status == VRC_OK) status = vrc_read_filter(options.filter, &filter, error);
    if (status != VRC_OK) return status;

    vrc_body *body = vrc_body_assemble(options.skeleton, &system->allocator);
    if (body)
        body->ties = vrc_grow(&system->allocator, NULL, &body->tie_capacity, RESERVED_TIES, sizeof(vrc_tie));
    if (!body || !body->ties || !reserve_body(system, body->capsule_count)) {
        if (body) vrc_release(&system->allocator, body->ties);
        vrc_release(&system->allocator, body);
        return vrc_fail(error, VRC_ERROR_OUT_OF_MEMORY, "no memory for the body");
    }
    body->system = system;
    body->damping = 1;

    body->initial_transform = affine_from(options.transform);
    body->options = options;
    body->options.skeleton = NULL;
    body->options.transform = NULL;
    body->options.filter = NULL;
    body->filter = filter;
    body->filter.flags = VRC_FILTER_ONE_WAY;
    vrc_body_set_identity(body);
    vrc_body_take_rest_pose(body, &body->initial_transform);
    for (size_t i = 0; i < body->count.particles && !body->is_asleep; i++)
        body->particles[i].velocity = d3_from(options.velocity);

    body->index = body->age_index = system->body_count;
    system->by_age[body->age_index] = body;
    system->bodies[system->body_count++] = *out = body;
    system->capsule_total += body->capsule_count;
    return VRC_OK;
}

void vrc_body_destroy(vrc_body *body)
{
    if (!body) return;
    vrc_body_system *system = body->system;
    vrc_body_untie(body, NULL);
    vrc_body_wake_neighbours(body);
    system->bodies[body->index] = system->by_age[body->age_index] = NULL;
    system->is_unsorted = true;
    system->settled_count -= body->has_settled;
    system->capsule_total -= body->capsule_count;
    free_body(body);
    if (2 * ++system->gap_count > system->body_count) vrc_close_body_gaps(system);
}
