/* The scene as a body sees it during one inner step, when moved instances are still on their way. */
#include "motion/body/surroundings.h"

vrc_filter vrc_body_filter(const vrc_body *body) { return body->filter; }

vrc_aabb vrc_body_box_around(const vrc_body *body, double margin)
{
    const dvec3 spare = d3(margin, margin, margin);
    return (vrc_aabb){d3_round(d3_sub(body->bounds.low, spare)), d3_round(d3_add(body->bounds.high, spare))};
}

/* The inner steps lag behind the caller's clock, and a mover must lag with them or it would seem to jerk.
 * But one that is fast enough to cross a limb in that time has to arrive within this call. */
static vrc_mover schedule(const vrc_body *body, const vrc_instance_motion *passage)
{
    const vrc_body_system *system = body->system;
    const double span = system->steps_in_call + system->lag - system->revision_lag;
    const dvec3 here = body->particles[0].start;
    const double distance = d3_length(d3_sub(vrc_instance_motion_carry(passage, here, 0, 1), here));
    if (system->revision_lag > span || distance > span * body->thinnest / 2)
        return (vrc_mover){*passage, 0, 1.0 / system->steps_in_call};
    return (vrc_mover){*passage, -system->revision_lag / span, 1 / span};
}

void vrc_body_find_movers(vrc_body *body, const vrc_scene *scene)
{
    const double duration = body->system->steps_in_call * body->system->step;
    double speed = 0;
    for (size_t i = 0; i < body->count.particles; i++)
        speed = double_max(speed, d3_length(body->particles[i].velocity));
    speed += d3_length(body->constants.gravity) * duration;

    body->bounds = vrc_bounds_of(body->particles, body->count.particles);
    const vrc_aabb reach = vrc_body_box_around(body, speed * duration);
    const vrc_filter filter = vrc_body_filter(body);
    vrc_instance_motion passages[VRC_MAX_INSTANCE_MOTIONS];
    const size_t count = vrc_find_instance_motions(scene, body->system->revision, &reach, &filter, passages);
    for (size_t i = 0; i < count && i < VRC_BODY_MOVERS; i++)
        body->movers[body->mover_count++] = schedule(body, &passages[i]);
}

static bool stands_still(void *user, vrc_instance instance, uint32_t triangle)
{
    const vrc_body *body = user;
    for (size_t i = 0; i < body->mover_count; i++)
        if (vrc_same_instance(body->movers[i].passage.instance, instance)) return false;
    return !body->filter.accept || body->filter.accept(body->filter.user, instance, triangle);
}

vrc_view vrc_body_view(vrc_body *body, size_t index)
{
    vrc_view view = {body, body->system->scene, vrc_body_filter(body), NULL, 0, 1};
    if (index > 0) {
        const vrc_mover *mover = &body->movers[index - 1];
        view.filter.only = mover->passage.instance;
        view.passage = &mover->passage;
        view.start = mover->first_moment + mover->moments_per_step * body->system->step_in_call;
        view.end = view.start + mover->moments_per_step;
    } else if (body->mover_count) {
        view.filter.accept = stands_still;
        view.filter.user = body;
    }
    return view;
}

dvec3 vrc_view_to_scene(const vrc_view *view, dvec3 point, double fraction)
{
    if (!view->passage) return point;
    return vrc_instance_motion_carry(view->passage, point, view->start + (view->end - view->start) * fraction,
                                     1);
}

vrc_body_touch vrc_view_touch(const vrc_view *view, vrc_vec3 position, vrc_vec3 normal, double radius)
{
    vrc_body_touch touch = {.friction = view->body->constants.friction, .size = radius};
    dvec3 point = d3_from(position), facing = d3_from(normal);
    if (view->passage) {
        const dvec3 before = vrc_instance_motion_carry(view->passage, point, 1, view->start);
        const dvec3 ahead = vrc_instance_motion_carry(view->passage, d3_add(point, facing), 1, view->end);
        point = vrc_instance_motion_carry(view->passage, point, 1, view->end);
        facing = d3_sub(ahead, point);
        touch.drift = d3_sub(point, before);
    }
    touch.point = point;
    touch.normal = d3_unit_or(facing, d3(0, 1, 0));
    touch.level = d3_dot(touch.normal, point) + radius;
    return touch;
}
