/* The calls that read a body's positions and transforms. */
#include "motion/body/body_internal.h"
#include "motion/body/solver.h"

bool vrc_body_is_crushed(const vrc_body *body) { return body && body->is_crushed; }

bool vrc_body_is_asleep(const vrc_body *body) { return body && body->is_asleep; }

uint32_t vrc_body_count(const vrc_body *body, vrc_item_kind kind)
{
    return body ? vrc_count_items(&body->count, kind) : 0;
}

float vrc_body_mass(const vrc_body *body, uint32_t particle)
{
    if (body && particle == VRC_WHOLE_BODY) return (float)body->mass;
    return body && particle < body->count.particles ? (float)body->extras[particle].mass : 0;
}

/* A particle's position or velocity, or the mean by mass. */
static vrc_vec3 read_vector(const vrc_body *body, uint32_t particle, bool wants_velocity)
{
    dvec3 sum = d3(0, 0, 0);
    const bool is_whole = particle == VRC_WHOLE_BODY;
    for (size_t i = is_whole ? 0 : particle; body && i < body->count.particles; i++) {
        const dvec3 value = wants_velocity ? body->particles[i].velocity : body->particles[i].start;
        if (!is_whole) return d3_round(value);
        sum = d3_add_scaled(sum, value, body->extras[i].mass / body->mass);
    }
    return d3_round(sum);
}

vrc_vec3 vrc_body_position(const vrc_body *body, uint32_t particle)
{
    return read_vector(body, particle, false);
}

vrc_vec3 vrc_body_velocity(const vrc_body *body, uint32_t particle)
{
    return read_vector(body, particle, true);
}

bool vrc_body_particle(const vrc_body *body, uint32_t particle, vrc_sphere *out)
{
    if (!body || !out || particle >= body->count.particles) return false;
    *out = (vrc_sphere){d3_round(body->particles[particle].start), (float)body->particles[particle].radius};
    return true;
}

bool vrc_body_bone(const vrc_body *body, uint32_t bone, vrc_capsule *out)
{
    if (!body || !out || bone >= body->count.bones) return false;
    const vrc_body_capsule *capsule = &body->capsules[body->count.particles + bone];
    *out = (vrc_capsule){d3_round(capsule->a->start), d3_round(capsule->b->start), (float)capsule->radius};
    return true;
}

bool vrc_body_box(const vrc_body *body, uint32_t box, vrc_obb *out)
{
    if (!body || !out || box >= body->count.boxes) return false;
    const affine frame = vrc_box_frame(&body->boxes[box], true);
    const vrc_mat4 matrix = affine_round(&frame);
    const double r = body->boxes[box].radius;
    *out = (vrc_obb){d3_round(frame.origin), d3_round(d3_add(body->boxes[box].half, d3(r, r, r))),
                     vrc_quat_from_mat4(&matrix)};
    return true;
}

static affine box_motion(const vrc_rigid_box *box)
{
    affine frame = vrc_box_frame(box, true);
    frame.origin = affine_point(&frame, d3_negate(box->rest_center));
    return frame;
}

/* The rigid transform that takes three particles from the rest pose to where they are. */
static affine triangle_motion(const vrc_body *body, size_t a, size_t b, size_t c)
{
    const vrc_particle_extra *e = body->extras;
    const vrc_particle *p = body->particles;
    const affine then =
        vrc_affine_facing(e[a].rest, d3_sub(e[b].rest, e[a].rest), d3_sub(e[c].rest, e[a].rest));
    const affine now =
        vrc_affine_facing(p[a].start, d3_sub(p[b].start, p[a].start), d3_sub(p[c].start, p[a].start));
    affine motion = {.x = affine_direction(&now, affine_unrotate(&then, d3(1, 0, 0))),
                     .y = affine_direction(&now, affine_unrotate(&then, d3(0, 1, 0))),
                     .z = affine_direction(&now, affine_unrotate(&then, d3(0, 0, 1)))};
    motion.origin = d3_sub(now.origin, affine_direction(&motion, then.origin));
    return motion;
}

affine vrc_body_frame(const vrc_body *body)
{
    if (body->count.boxes) return box_motion(&body->boxes[0]);
    return triangle_motion(body, body->axis_particles[0], body->axis_particles[1], body->axis_particles[2]);
}

bool vrc_body_transform(const vrc_body *body, vrc_mat4 *out)
{
    if (!body || !out) return false;
    const affine frame = vrc_body_frame(body);
    *out = affine_round(&frame);
    return true;
}

bool vrc_body_box_transform(const vrc_body *body, uint32_t box, vrc_mat4 *out)
{
    if (!body || !out || box >= body->count.boxes) return false;
    const affine frame = box_motion(&body->boxes[box]);
    *out = affine_round(&frame);
    return true;
}

/* Rotates `side`, which is perpendicular to `from`, by the shortest arc from `from` to `to`. */
static dvec3 swing(dvec3 side, dvec3 from, dvec3 to)
{
    const double divisor = 1 + d3_dot(from, to);
    return divisor > 1e-9 ? d3_add_scaled(side, d3_add(from, to), -d3_dot(side, to) / divisor) : side;
}

bool vrc_body_bone_transform(const vrc_body *body, uint32_t bone, vrc_mat4 *out)
{
    if (!body || !out || bone >= body->count.bones) return false;
    const vrc_body_capsule *capsule = &body->capsules[body->count.particles + bone];
    const size_t a = (size_t)(capsule->a - body->particles), b = (size_t)(capsule->b - body->particles);
    const uint32_t third = body->roll_particles[bone];
    const affine motion = third == VRC_NOT_FOUND ? vrc_body_frame(body) : triangle_motion(body, a, b, third);

    const dvec3 up = d3(0, 1, 0), rest = d3_unit_or(d3_sub(body->extras[b].rest, body->extras[a].rest), up);
    const dvec3 turned = affine_direction(&motion, rest);
    const dvec3 along = d3_unit_or(d3_sub(capsule->b->start, capsule->a->start), turned);
    const dvec3 side = swing(affine_direction(&motion, swing(d3(1, 0, 0), up, rest)), turned, along);
    const affine f = vrc_affine_facing(capsule->a->start, along, side);
    *out = affine_round(&(affine){f.y, f.z, f.x, f.origin});
    return true;
}
