/* Relaxation in the manner of Jakobsen's "Advanced Character Physics": each constraint in turn moves its
 * particles, in inverse proportion to their masses. Each returns how far off it was, in tolerances. */
#include "core/compiler.h"
#include "math/trig.h"
#include "motion/body/body_internal.h"

VRC_INLINE void nudge(vrc_particle *p, dvec3 direction, double amount)
{
    p->position = d3_add_scaled(p->position, direction, amount * p->inverse_mass);
}

VRC_INLINE double solve_link(const vrc_link *link, vrc_particle *a, vrc_particle *b)
{
    dvec3 along = d3_sub(b->position, a->position);
    const double square = d3_dot(along, along), mobility = a->inverse_mass + b->inverse_mass;
    if ((square >= link->shortest * link->shortest && square <= link->longest * link->longest) ||
        mobility == 0)
        return 0;
    double length = sqrt(square);
    const double excess = length - double_clamp(length, link->shortest, link->longest);
    if (VRC_UNLIKELY(length < 1e-30)) { /* Any way apart will do. */
        along = d3(0, 1, 0);
        length = 1;
    }
    const double amount = excess / (length * mobility);
    nudge(a, along, amount);
    nudge(b, along, -amount);
    return fabs(excess) * link->strictness;
}

/* The angle is the one between two triangles that share the axis, and each particle moves along that
 * angle's gradient, which keeps both momentum and angular momentum. */
static double solve_hinge(const vrc_hinge *hinge, vrc_particle *particles)
{
    vrc_particle *joint = &particles[hinge->joint], *axis = &particles[hinge->axis];
    vrc_particle *base = &particles[hinge->base], *tip = &particles[hinge->tip];
    const dvec3 e = d3_sub(axis->position, joint->position);
    const dvec3 u = d3_sub(base->position, joint->position), v = d3_sub(tip->position, joint->position);
    const dvec3 base_normal = d3_cross(u, e), tip_normal = d3_cross(e, v);
    const double base_square = d3_dot(base_normal, base_normal), tip_square = d3_dot(tip_normal, tip_normal);
    const double scale = sqrt(base_square * tip_square), length = d3_length(e);
    const double cosine = d3_dot(base_normal, tip_normal), sine = d3_dot(base_normal, v) * length;
    const double c = cosine * hinge->middle_cos + sine * hinge->middle_sin; /* From the range's middle. */
    const double s = sine * hinge->middle_cos - cosine * hinge->middle_sin;
    if (!(c < hinge->half_cos * scale && scale > 1e-60)) return 0;

    /* The sine of the excess stands for the excess, up to a size at which the gradient still holds. */
    const bool is_far = c * hinge->half_cos + fabs(s) * hinge->half_sin < 0.9 * scale;
    const double excess = is_far ? 0.45 : (fabs(s) * hinge->half_cos - c * hinge->half_sin) / scale;
    const dvec3 at_base = d3_scale(base_normal, length / base_square);
    const dvec3 at_tip = d3_scale(tip_normal, length / tip_square);
    const dvec3 at_axis = d3_scale(d3_add_scaled(d3_scale(at_base, d3_dot(u, e)), at_tip, d3_dot(v, e)),
                                   -1 / (length * length));
    const dvec3 at_joint = d3_negate(d3_add(d3_add(at_base, at_tip), at_axis));
    const double mobility =
        base->inverse_mass * d3_dot(at_base, at_base) + tip->inverse_mass * d3_dot(at_tip, at_tip) +
        axis->inverse_mass * d3_dot(at_axis, at_axis) + joint->inverse_mass * d3_dot(at_joint, at_joint);
    if (!(mobility > 0)) return 0;
    const double amount = (s > 0 ? -excess : excess) / mobility;
    nudge(base, at_base, amount);
    nudge(tip, at_tip, amount);
    nudge(axis, at_axis, amount);
    nudge(joint, at_joint, amount);
    return excess / (VRC_PI_DOUBLE / 180);
}

void vrc_touch_add_limb(vrc_body_touch *touch, const vrc_limb *limb, double share, double sign)
{
    if (share < 1) {
        touch->particles[touch->count] = limb->a;
        touch->weights[touch->count++] = sign * (1 - share);
    }
    if (share > 0) {
        touch->particles[touch->count] = limb->b;
        touch->weights[touch->count++] = sign * share;
    }
}

void vrc_touch_begin(vrc_body_touch *touch, double step)
{
    dvec3 origin = touch->drift;
    double mobility = 0;
    for (uint32_t i = 0; i < touch->count; i++) {
        origin = d3_add_scaled(origin, touch->particles[i]->start, touch->weights[i]);
        mobility += touch->weights[i] * touch->weights[i] * touch->particles[i]->inverse_mass;
    }
    /* What starts inside comes out by tenths, and at no more than 5 radii a second, or it would be thrown. */
    const double height = d3_dot(touch->normal, origin), depth = touch->level - height;
    touch->target = depth > 0 ? height + double_min(depth / 10, 5 * touch->size * step) : touch->level;
    touch->origin = origin;
    touch->inertia = mobility > 0 ? 1 / mobility : 0;
    touch->strictness = 30 / touch->size;
    touch->push = 0;
    touch->grip = d3(0, 0, 0);
}

/* The push and the grip add up over the passes, so that the grip stays within Coulomb's cone and a push
 * that proves needless is taken back. */
VRC_INLINE double solve_touch(vrc_body_touch *touch, uint32_t count)
{
    dvec3 point = d3_scale(touch->particles[0]->position, touch->weights[0]);
    for (uint32_t i = 1; i < count; i++)
        point = d3_add_scaled(point, touch->particles[i]->position, touch->weights[i]);
    const double depth = touch->target - d3_dot(touch->normal, point);
    if ((depth <= 0 && touch->push == 0) || touch->inertia == 0) return 0;

    const double push = double_max(touch->push + depth, 0), most = touch->friction * push;
    const dvec3 moved = d3_sub(point, touch->origin);
    dvec3 grip = d3_sub(touch->grip, d3_add_scaled(moved, touch->normal, -d3_dot(moved, touch->normal)));
    const double square = d3_dot(grip, grip);
    if (square > most * most) grip = d3_scale(grip, most / sqrt(square));

    const double change = push - touch->push;
    const dvec3 shift = d3_add_scaled(d3_sub(grip, touch->grip), touch->normal, change);
    for (uint32_t i = 0; i < count; i++)
        nudge(touch->particles[i], shift, touch->weights[i] * touch->inertia);
    touch->push = push;
    touch->grip = grip;
    return fabs(change) * touch->strictness;
}

/* A lone particle, the usual case, gets code without the loops. */
VRC_INLINE double solve_touches(vrc_body_touch *touches, size_t count)
{
    double worst = 0;
    for (vrc_body_touch *t = touches; t < touches + count; t++)
        worst = double_max(worst, t->count == 1 ? solve_touch(t, 1) : solve_touch(t, t->count));
    return worst;
}

static double solve_shape(vrc_body *body)
{
    vrc_particle *particles = body->particles;
    double worst = 0;
    for (size_t i = 0; i < body->tie_count; i++) {
        const vrc_link *link = &body->ties[i].link;
        vrc_body *other = body->ties[i].other;
        if (!other->is_asleep)
            worst = double_max(worst, solve_link(link, &particles[link->a], &other->particles[link->b]));
    }
    for (size_t i = 0; i < body->count.hinges; i++)
        worst = double_max(worst, solve_hinge(&body->hinges[i], particles));
    for (const vrc_link *link = body->links, *end = link + body->count.links; link < end; link++)
        worst = double_max(worst, solve_link(link, &particles[link->a], &particles[link->b]));
    for (size_t i = 0; i < body->count.boxes; i++)
        worst = double_max(worst, vrc_box_make_rigid(&body->boxes[i]));
    return worst;
}

static double solve_scene_touches(vrc_body *body)
{
    double worst = 0;
    for (vrc_box *box = body->boxes; box < body->boxes + body->count.boxes; box++)
        worst = double_max(worst, solve_touches(box->touches, box->touch_count));
    for (size_t i = body->touching_count; i-- > 0;) {
        const vrc_limb *limb = body->touching[i];
        worst = double_max(worst, solve_touches(limb->touches, limb->touch_count));
    }
    return worst;
}

/* The scene comes last, so that it has the last word. */
static double pass_over(vrc_body *leader)
{
    double worst = 0;
    for (vrc_body *body = leader; body; body = body->next_in_island) {
        vrc_body_touch *pair_touches = body->system->pair_touches + body->first_pair_touch;
        worst = double_max(worst, solve_touches(pair_touches, body->pair_touch_count));
        worst = double_max(worst, solve_shape(body));
    }
    for (vrc_body *body = leader; body; body = body->next_in_island)
        worst = double_max(worst, solve_scene_touches(body));
    return worst;
}

void vrc_solve_island(vrc_body *leader)
{
    double enough = 1;
    uint32_t least = 1, most = 1, passes = 0;
    for (const vrc_body *body = leader; body; body = body->next_in_island) {
        if (body->usual_passes > least) least = body->usual_passes;
        if (body->may_be_misfit) enough = 0.01; /* What is left of its error will become speed. */
        if (body->constants.max_passes > most) most = body->constants.max_passes;
    }
    double worst;
    do worst = pass_over(leader);
    while (++passes < most && (worst > enough || passes < least));

    /* More passes make a body stiffer, so a count that flickered would shake one that is under load. It
     * therefore falls only when the error, which grows as the count shrinks, would stay well in bounds. */
    const uint32_t fewer = passes - (passes + 2) / 4;
    if (worst * passes < 0.4 * fewer) passes = fewer;
    if (enough < 1) passes = 1;
    for (vrc_body *body = leader; body; body = body->next_in_island) body->usual_passes = passes;
}
