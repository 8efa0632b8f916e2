/* The saved state of one body. Each part is archived through a copy, which only an applying pass keeps. */
#include "motion/body/state.h"

/* No step comes near these, and no product of a few of them overflows a double. */
static const double MAX_LENGTH = 1e30, MAX_FORCE = 1e40;

enum { CONTACT_BYTES = 9 * 8 + 8 + 1 };

static void archive_particle(vrc_state_pass *pass, const vrc_body *body, size_t index)
{
    vrc_archive *a = &pass->archive;
    vrc_particle p = body->particles[index];
    vrc_particle_extra extra = body->extras[index];
    bool is_pinned = p.inverse_mass == 0;
    vrc_archive_dvec3(a, &p.start, 1e3 * VRC_BODY_MAX_COORDINATE);
    vrc_archive_dvec3(a, &p.velocity, MAX_LENGTH);
    vrc_archive_dvec3(a, &p.sleep_position, MAX_LENGTH);
    vrc_archive_bool(a, &is_pinned);
    vrc_archive_dvec3(a, &extra.pin, 1e3 * VRC_BODY_MAX_COORDINATE);
    vrc_archive_dvec3(a, &extra.force, MAX_FORCE);
    vrc_archive_dvec3(a, &extra.pending_impulse, MAX_FORCE);
    if (!pass->applies) return;
    p.position = p.start;
    p.inverse_mass = is_pinned ? 0 : 1 / extra.mass;
    body->particles[index] = p;
    body->extras[index] = extra;
}

static void archive_contact(vrc_state_pass *pass, const vrc_body *body, const vrc_body_capsule *capsule,
                            size_t index)
{
    vrc_archive *a = &pass->archive;
    vrc_contact_constraint contact = capsule->contacts[index];
    vrc_archive_dvec3(a, &contact.point, MAX_LENGTH);
    vrc_archive_dvec3(a, &contact.normal, 2);
    vrc_archive_dvec3(a, &contact.surface_delta, MAX_LENGTH);
    vrc_archive_instance(a, &contact.instance);
    vrc_archive_bool(a, &contact.is_on_mover);
    if (!pass->applies) return;
    contact.plane_offset = d3_dot(contact.normal, contact.point) + capsule->radius;
    contact.friction = body->constants.friction;
    contact.size = capsule->radius;
    contact.count = 1; /* A bone's weights are found again in each substep. */
    contact.particles[0] = capsule->a;
    contact.weights[0] = 1;
    capsule->contacts[index] = contact;
}

static void archive_capsule(vrc_state_pass *pass, const vrc_body *body, size_t index)
{
    vrc_archive *a = &pass->archive;
    vrc_body_capsule c = body->capsules[index];
    vrc_archive_dvec3(a, &c.cached_a, MAX_LENGTH);
    if (c.a != c.b) {
        vrc_archive_dvec3(a, &c.cached_b, MAX_LENGTH);
        c.edge_risk = (uint8_t)vrc_archive_integer(a, c.edge_risk, 1, VRC_EDGE_NEAR);
        vrc_archive_dvec3(a, &c.edge_normal, 2);
        vrc_archive_double(a, &c.edge_levels[0], MAX_LENGTH);
        vrc_archive_double(a, &c.edge_levels[1], MAX_LENGTH);
    } else {
        c.cached_b = c.cached_a;
    }
    vrc_archive_double(a, &c.cache_radius, MAX_LENGTH);
    vrc_archive_double(a, &c.axis_distance, MAX_LENGTH);
    c.query_cost = (size_t)vrc_archive_integer(a, c.query_cost, 2, UINT16_MAX);
    c.movers = (vrc_mover_cache){.is_near = c.movers.is_near, .radius = -1};
    vrc_archive_bool(a, &c.movers.is_near);
    c.contact_count = (uint32_t)vrc_archive_integer(a, c.contact_count, 1, VRC_MAX_SHAPE_CONTACTS);
    if (c.static_contact_count > c.contact_count) c.static_contact_count = (uint8_t)c.contact_count;
    c.static_contact_count = (uint8_t)vrc_archive_integer(a, c.static_contact_count, 1, c.contact_count);
    for (size_t i = 0; i < c.contact_count; i++) archive_contact(pass, body, &c, i);
    pass->padding += (size_t)(VRC_MAX_SHAPE_CONTACTS - c.contact_count) * CONTACT_BYTES;
    if (pass->applies) body->capsules[index] = c;
}

static void archive_pose(vrc_archive *a, vrc_pose *pose)
{
    vrc_archive_vec3(a, &pose->x, FLT_MAX);
    vrc_archive_vec3(a, &pose->y, FLT_MAX);
    vrc_archive_vec3(a, &pose->z, FLT_MAX);
    vrc_archive_vec3(a, &pose->origin, FLT_MAX);
}

static void archive_ride(vrc_archive *a, vrc_ride *ride)
{
    vrc_archive_instance(a, &ride->platform);
    vrc_archive_move_clock(a, &ride->clock);
    vrc_archive_float(a, &ride->tick, FLT_MAX);
    vrc_archive_float(a, &ride->call_speed, VRC_BODY_MAX_SPEED);
    vrc_archive_float(a, &ride->tick_speed, VRC_BODY_MAX_SPEED);
    vrc_archive_float(a, &ride->tick_advantage, FLT_MAX);
    vrc_archive_bool(a, &ride->is_carried);
    vrc_archive_bool(a, &ride->has_last_move);
    archive_pose(a, &ride->last_move[0]);
    archive_pose(a, &ride->last_move[1]);
    const affine from = vrc_pose_affine(&ride->last_move[0]), to = vrc_pose_affine(&ride->last_move[1]);
    a->is_valid &= !ride->has_last_move || affine_determinant(&from) * affine_determinant(&to) > 0;
}

static void archive_members(vrc_state_pass *pass, vrc_body *body)
{
    vrc_archive *a = &pass->archive;
    vrc_archive_dvec3(a, &body->constants.gravity, VRC_BODY_MAX_COORDINATE);
    vrc_archive_dvec3(a, &body->bounds.low, MAX_LENGTH);
    vrc_archive_dvec3(a, &body->bounds.high, MAX_LENGTH);
    vrc_archive_dvec3(a, &body->free_center, MAX_LENGTH);
    vrc_archive_double(a, &body->free_radius, MAX_LENGTH);
    bool *const flags[] = {&body->is_free,
                           &body->has_settled,
                           &body->is_asleep,
                           &body->has_forces,
                           &body->is_newly_placed,
                           &body->is_confined,
                           &body->is_crushed,
                           &body->is_strained,
                           &body->is_separating,
                           &body->is_behind_one_way,
                           &body->may_violate_constraints};
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++) vrc_archive_bool(a, flags[i]);
    a->is_valid &= body->is_asleep || !body->has_settled;
    const uint32_t rate = body->system->rate;
    body->cramped_substeps = (uint32_t)vrc_archive_integer(a, body->cramped_substeps, 2, rate);
    body->resting_substeps = (uint32_t)vrc_archive_integer(a, body->resting_substeps, 2, rate);
    vrc_archive_u32(a, &body->min_iterations);
    body->work = (size_t)vrc_archive_integer(a, body->work, 4, UINT32_MAX);
    body->support_hash = vrc_archive_integer(a, body->support_hash, 8, UINT64_MAX);
    /* A substep asks only whether the last one had contacts, before it lists them again. */
    body->touching_count = (size_t)vrc_archive_integer(a, body->touching_count > 0, 1, 1);
    vrc_archive_scene_sync(a, &body->sync, pass->scene);
    archive_ride(a, &body->ride);
    for (uint64_t *word = body->vehicle.parts; word < body->vehicle.parts + VRC_VEHICLE_WORDS; word++)
        *word = vrc_archive_integer(a, *word, 8, UINT64_MAX);
    vrc_archive_mover_clocks(a, &body->clocks);
}

void vrc_archive_body(vrc_state_pass *pass, vrc_body *body)
{
    vrc_body copy = *body;
    archive_members(pass, &copy);
    if (pass->applies) {
        *body = copy;
        body->has_tree = false;
        body->touching[0] = body->capsules;
    }
    for (size_t i = 0; i < body->count.particles; i++) archive_particle(pass, body, i);
    for (size_t i = 0; i < body->capsule_count; i++) archive_capsule(pass, body, i);
}
