/* The calls that change a body between steps: placing, forces, pins and ties. */
#include "core/memory.h"
#include "math/vec3.h"
#include "motion/body/body_internal.h"
#include "motion/body/broad_phase.h"
#include "motion/body/scene_collision.h"
#include "scene/filter.h"

bool vrc_is_rigid_transform(const vrc_mat4 *transform)
{
    if (!transform) return true;
    const affine a = affine_from(transform);
    const dvec3 x_off = d3_sub(d3_cross(a.y, a.z), a.x);
    return fabs(d3_length(a.y) - 1) < 1e-3 && fabs(d3_length(a.z) - 1) < 1e-3 &&
           fabs(d3_dot(a.y, a.z)) < 1e-3 && d3_length(x_off) < 1e-3 &&
           v3_is_within(d3_round(a.origin), VRC_BODY_MAX_COORDINATE) && has_affine_last_row(transform);
}

static void put_particle(vrc_body *body, size_t i, dvec3 position, dvec3 velocity)
{
    vrc_particle *p = &body->particles[i];
    p->position = p->start = body->extras[i].pin = position;
    p->velocity = velocity;
    body->extras[i].force = body->extras[i].pending_impulse = d3(0, 0, 0);
}

static void reset_caches(vrc_body *body)
{
    body->bounds = vrc_bounds_of(body->particles, body->count.particles);
    body->system->is_unsorted = true;
    body->is_crushed = body->is_strained = body->is_confined = false;
    body->cramped_substeps = 0;
    body->work = 0;
    body->is_separating = body->is_newly_placed = body->may_violate_constraints = true;
    body->sync = (vrc_scene_sync){.placed_in = body->system->scene, .revision = body->system->revision};
    body->ride = (vrc_ride){0};
    body->vehicle = (vrc_vehicle){0};
    body->clocks.count = 0;
    body->min_iterations = 0;
    body->touching_count = 0;
    for (size_t i = 0; i < body->capsule_count; i++) {
        body->capsules[i].axis_distance = 0;
        body->capsules[i].contact_count = body->capsules[i].static_contact_count = 0;
    }
    vrc_body_invalidate_contacts(body);
    vrc_body_wake(body);
}

void vrc_body_take_rest_pose(vrc_body *body, const affine *placement)
{
    const affine rigid = vrc_affine_facing(placement->origin, placement->z, placement->y);
    for (size_t i = 0; i < body->count.particles; i++) {
        const vrc_particle_extra *extra = &body->extras[i];
        put_particle(body, i, affine_point(&rigid, extra->rest), d3(0, 0, 0));
        body->particles[i].inverse_mass = extra->starts_pinned ? 0 : 1 / extra->mass;
    }
    reset_caches(body);
    if (body->options.flags & VRC_BODY_STARTS_ASLEEP) vrc_body_sleep(body);
}

vrc_status vrc_body_reset(vrc_body *body, const vrc_mat4 *transform)
{
    if (!body || !vrc_is_rigid_transform(transform)) return VRC_ERROR_INVALID_ARGUMENT;
    const affine placement = transform ? affine_from(transform) : body->initial_transform;
    vrc_body_wake_neighbours(body);
    vrc_body_take_rest_pose(body, &placement);
    return VRC_OK;
}

vrc_status vrc_body_set_pose(vrc_body *body, const vrc_vec3 *positions, const vrc_vec3 *velocities,
                             uint32_t count)
{
    if (!body || !positions || count != body->count.particles) return VRC_ERROR_INVALID_ARGUMENT;
    for (uint32_t i = 0; i < count; i++)
        if (!v3_is_within(positions[i], VRC_BODY_MAX_COORDINATE) ||
            (velocities && !v3_is_within(velocities[i], VRC_BODY_MAX_SPEED)))
            return VRC_ERROR_INVALID_ARGUMENT;
    vrc_body_wake_neighbours(body);
    for (uint32_t i = 0; i < count; i++)
        put_particle(body, i, d3_from(positions[i]), velocities ? d3_from(velocities[i]) : d3(0, 0, 0));
    reset_caches(body);
    return VRC_OK;
}

static vrc_status apply_force_or_impulse(vrc_body *body, uint32_t particle, vrc_vec3 amount, vrc_axes axes,
                                         bool is_impulse)
{
    const bool is_whole = particle == VRC_WHOLE_BODY;
    if (!body || (!is_whole && particle >= body->count.particles) ||
        !v3_is_within(amount, VRC_BODY_MAX_FORCE) || (axes != VRC_AXES_WORLD && axes != VRC_AXES_BODY))
        return VRC_ERROR_INVALID_ARGUMENT;

    const affine frame = axes == VRC_AXES_BODY ? vrc_body_frame(body) : affine_identity();
    const dvec3 world = affine_direction(&frame, d3_from(amount));
    const size_t first = is_whole ? 0 : particle, end = is_whole ? body->count.particles : first + 1;
    for (size_t i = first; i < end; i++) {
        vrc_particle *p = &body->particles[i];
        const double fraction = is_whole ? body->extras[i].mass / body->mass : 1;
        if (is_impulse)
            p->velocity = d3_clamp_components(d3_add_scaled(p->velocity, world, fraction * p->inverse_mass),
                                              VRC_BODY_MAX_SPEED);
        else
            body->extras[i].force = d3_add_scaled(body->extras[i].force, world, fraction);
    }
    body->has_forces |= !is_impulse;
    return vrc_body_wake(body);
}

vrc_status vrc_body_add_force(vrc_body *body, uint32_t particle, vrc_vec3 force, vrc_axes axes)
{
    return apply_force_or_impulse(body, particle, force, axes, false);
}

vrc_status vrc_body_add_impulse(vrc_body *body, uint32_t particle, vrc_vec3 impulse, vrc_axes axes)
{
    return apply_force_or_impulse(body, particle, impulse, axes, true);
}

vrc_status vrc_body_set_gravity(vrc_body *body, vrc_vec3 gravity)
{
    if (!body || !v3_is_within(gravity, VRC_BODY_MAX_COORDINATE)) return VRC_ERROR_INVALID_ARGUMENT;
    body->constants.gravity = d3_from(gravity);
    return vrc_body_wake(body);
}

vrc_status vrc_body_set_filter(vrc_body *body, const vrc_filter *filter)
{
    vrc_filter copy;
    const vrc_status status = body ? vrc_read_filter(filter, &copy, NULL) : VRC_ERROR_INVALID_ARGUMENT;
    if (status != VRC_OK) return status;
    copy.flags = VRC_FILTER_ONE_WAY;
    body->is_newly_placed = true; /* It may be in a surface that has become solid. */
    body->filter = copy;
    vrc_body_invalidate_contacts(body);
    return vrc_body_wake(body);
}

vrc_status vrc_body_pin(vrc_body *body, uint32_t particle, vrc_vec3 position)
{
    if (!body || particle >= body->count.particles || !v3_is_within(position, VRC_BODY_MAX_COORDINATE))
        return VRC_ERROR_INVALID_ARGUMENT;
    body->particles[particle].inverse_mass = 0;
    body->extras[particle].pin = d3_from(position);
    return vrc_body_wake(body);
}

vrc_status vrc_body_unpin(vrc_body *body, uint32_t particle)
{
    if (!body || particle >= body->count.particles) return VRC_ERROR_INVALID_ARGUMENT;
    body->particles[particle].inverse_mass = 1 / body->extras[particle].mass;
    return vrc_body_wake(body);
}

static bool reserve_tie(vrc_body *body)
{
    vrc_tie *ties = vrc_grow(&body->system->allocator, body->ties, &body->tie_capacity, body->tie_count + 1,
                             sizeof *ties);
    if (ties) body->ties = ties;
    return ties != NULL;
}

vrc_status vrc_body_tie(vrc_body *body, uint32_t particle, vrc_body *other, uint32_t other_particle,
                        float shortest, float longest)
{
    if (!body || !other || body == other || body->system != other->system ||
        particle >= body->count.particles || other_particle >= other->count.particles ||
        !vrc_is_length_range(shortest, longest))
        return VRC_ERROR_INVALID_ARGUMENT;
    if (!reserve_tie(body) || !reserve_tie(other)) return VRC_ERROR_OUT_OF_MEMORY;
    body->ties[body->tie_count++] = (vrc_tie){
        .is_owner = true, .other = other, .link = vrc_make_link(particle, other_particle, shortest, longest)};
    other->ties[other->tie_count++] = (vrc_tie){
        .is_owner = false, .other = body, .link = vrc_make_link(other_particle, particle, shortest, longest)};
    body->may_violate_constraints = true;
    vrc_body_wake(other);
    return vrc_body_wake(body);
}

/* Cuts the ties that `owner` stores and that lead to `other`, or to any body for NULL. */
static void remove_ties(vrc_body *owner, const vrc_body *other)
{
    size_t kept = 0;
    for (size_t i = 0; i < owner->tie_count; i++) {
        if (other && owner->ties[i].other != other) {
            owner->ties[kept++] = owner->ties[i];
        } else {
            vrc_body_wake(owner->ties[i].other);
            vrc_body_wake(owner);
        }
    }
    owner->tie_count = kept;
}

vrc_status vrc_body_untie(vrc_body *body, vrc_body *other)
{
    if (!body || (other && other->system != body->system)) return VRC_ERROR_INVALID_ARGUMENT;
    for (size_t i = 0; i < body->tie_count; i++)
        if (!other || body->ties[i].other == other) remove_ties(body->ties[i].other, body);
    remove_ties(body, other);
    return VRC_OK;
}
