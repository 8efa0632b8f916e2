/* The scene during one substep, with moving instances interpolated between their transforms. */
#include "motion/body/scene_collision.h"

vrc_aabb vrc_body_padded_bounds(const vrc_body *body, double margin)
{
    const dvec3 padding = d3(margin, margin, margin);
    return (vrc_aabb){d3_round(d3_sub(body->bounds.low, padding)),
                      d3_round(d3_add(body->bounds.high, padding))};
}

/* The substeps lag behind the caller's clock. A moving instance must lag equally, or its speed would appear
 * to jump. An instance fast enough to cross a capsule in that time must instead arrive within this call. */
static vrc_mover schedule(const vrc_body *body, const vrc_instance_motion *motion)
{
    const vrc_body_system *system = body->system;
    const double span = system->substeps_in_call + system->lag - system->revision_lag;
    const dvec3 here = body->particles[0].start;
    const double distance = d3_length(d3_sub(vrc_instance_motion_carry(motion, here, 0, 1), here));
    if (system->revision_lag > span || distance > span * body->min_radius / 2)
        return (vrc_mover){*motion, 0, 1.0 / system->substeps_in_call};
    return (vrc_mover){*motion, -system->revision_lag / span, 1 / span};
}

void vrc_body_find_movers(vrc_body *body, const vrc_scene *scene)
{
    const double duration = body->system->substeps_in_call * body->system->substep_time;
    double speed = 0;
    for (size_t i = 0; i < body->count.particles; i++)
        speed = double_max(speed, d3_length(body->particles[i].velocity));
    speed += d3_length(body->constants.gravity) * duration;

    body->bounds = vrc_bounds_of(body->particles, body->count.particles);
    const vrc_aabb query_box = vrc_body_padded_bounds(body, speed * duration);
    vrc_instance_motion motions[VRC_MAX_INSTANCE_MOTIONS];
    const size_t count =
        vrc_find_instance_motions(scene, body->system->revision, &query_box, &body->filter, motions);
    for (size_t i = 0; i < count && i < VRC_BODY_MAX_MOVERS; i++)
        body->movers[body->mover_count++] = schedule(body, &motions[i]);
}

static bool accept_static(void *user, vrc_instance instance, uint32_t triangle)
{
    const vrc_body *body = user;
    for (size_t i = 0; i < body->mover_count; i++)
        if (vrc_same_instance(body->movers[i].motion.instance, instance)) return false;
    return !body->filter.accept || body->filter.accept(body->filter.user, instance, triangle);
}

vrc_scene_slice vrc_body_slice(vrc_body *body, size_t index)
{
    vrc_scene_slice slice = {body, body->system->scene, body->filter, NULL, 0, 1};
    if (index > 0) {
        const vrc_mover *mover = &body->movers[index - 1];
        slice.filter.only = mover->motion.instance;
        slice.motion = &mover->motion;
        slice.start =
            mover->first_time_fraction + mover->fraction_per_substep * body->system->substep_in_call;
        slice.end = slice.start + mover->fraction_per_substep;
    } else if (body->mover_count) {
        slice.filter.accept = accept_static;
        slice.filter.user = body;
    }
    return slice;
}

dvec3 vrc_slice_to_scene(const vrc_scene_slice *slice, dvec3 point, double fraction)
{
    if (!slice->motion) return point;
    return vrc_instance_motion_carry(slice->motion, point,
                                     slice->start + (slice->end - slice->start) * fraction, 1);
}

vrc_contact_constraint vrc_slice_contact(const vrc_scene_slice *slice, vrc_vec3 position, vrc_vec3 normal,
                                         double radius)
{
    vrc_contact_constraint contact = {.friction = slice->body->constants.friction, .size = radius};
    dvec3 point = d3_from(position), facing = d3_from(normal);
    if (slice->motion) {
        const dvec3 before = vrc_instance_motion_carry(slice->motion, point, 1, slice->start);
        const dvec3 ahead = vrc_instance_motion_carry(slice->motion, d3_add(point, facing), 1, slice->end);
        point = vrc_instance_motion_carry(slice->motion, point, 1, slice->end);
        facing = d3_sub(ahead, point);
        contact.surface_delta = d3_sub(point, before);
    }
    contact.point = point;
    contact.normal = d3_unit_or(facing, d3(0, 1, 0));
    contact.plane_offset = d3_dot(contact.normal, point) + radius;
    return contact;
}
