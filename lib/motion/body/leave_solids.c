/* Moves a body out of a solid that it was placed in, or that was placed around it. */
#include "motion/body/one_way.h"
#include "motion/body/scene_collision.h"
#include "motion/solid_exit.h"
#include "scene/inside.h"

static double support(const void *object, dvec3 direction)
{
    const vrc_body *body = object;
    double farthest = -INFINITY;
    for (const vrc_particle *p = body->particles; p < body->particles + body->count.particles; p++)
        farthest = double_max(farthest, d3_dot(direction, p->start) + p->radius);
    return farthest;
}

/* A body that hangs over a solid may have its centre of mass in it, but no particle. */
static bool can_leave(const vrc_body *body, vrc_instance solid)
{
    bool is_inside = false;
    for (const vrc_particle *p = body->particles; p < body->particles + body->count.particles; p++) {
        if (p->inverse_mass == 0) return false;
        is_inside = is_inside || vrc_instance_contains(body->system->scene, solid, p->start);
    }
    return is_inside;
}

void vrc_body_leave_solids(vrc_body *body)
{
    const vrc_aabb bounds = vrc_padded_aabb(body->bounds, 0);
    if (!body->is_newly_placed && (body->local.is_static || !vrc_body_sees_edit_in(body, &bounds))) return;
    vrc_two_sided_filter two_sided;
    body->local.filter = *vrc_without_one_way(&two_sided, body->system->scene, &body->filter);
    for (int i = 0; i < VRC_MAX_SOLID_EXITS; i++) {
        const vrc_enclosed enclosed = {&body->local, vrc_body_position(body, VRC_WHOLE_BODY),
                                       body->constants.gravity, support, body};
        vrc_instance solid;
        dvec3 shift;
        if (!vrc_find_exit_shift(&enclosed, &solid, &shift) || !can_leave(body, solid)) break;
        for (vrc_particle *p = body->particles; p < body->particles + body->count.particles; p++)
            p->position = p->start = d3_add(p->start, shift);
        body->bounds = vrc_bounds_of(body->particles, body->count.particles);
        body->has_tree = false;
        vrc_body_invalidate_contacts(body);
    }
    body->local.filter = body->filter;
}
