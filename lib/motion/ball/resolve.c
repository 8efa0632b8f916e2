/* Contact resolution for the ball: depenetration, impacts and crushing. */
#include "motion/ball/crushers.h"
#include "motion/ball/planes.h"
#include "motion/ball/platform.h"
#include "motion/ball/response.h"
#include "motion/ball/stepper.h"

/* The restitution threshold is the sum of two terms. The first is the speed gained by falling for
 * SETTLING_TIME * sqrt(radius / gravity), which is 1.5 substeps. The second is GRAZING times the ball's
 * speed, which covers rounding errors when there is no gravity. */
static const double SETTLING_TIME = 0.06, GRAZING = 1e-5;

/* A mover gives the ball at most this many times its own speed. A wedge that would eject it faster crushes
 * it. */
static const double MAX_SPEED_RATIO = 4;

/* The first impact of a mover may add twice its speed. Further ones within this many seconds of the last keep
 * to that ratio, or a ball that bounces in a closing gap would gain speed without bound. */
static const double REBOUND_TIME = 1;

enum { MAX_PUSHES = 8, SQUEEZE_BISECTIONS = 12 };

static void find_contacts(ball_stepper *s)
{
    vrc_ball_find_contacts(&s->scene, s->time, &s->contacts);
    s->driven |= ball_any_moving(&s->contacts);
    ball_platform *platform = &s->ball->platform;
    for (size_t i = 0; i < s->contacts.count; i++)
        if (vrc_same_instance(s->contacts.at[i].instance, platform->instance))
            platform->airborne_time = -(float)s->time;
}

/* The velocity that the ball would have if it were attached to a contact's surface. */
static dvec3 attached_velocity(const ball_stepper *s, const ball_contact *contact)
{
    return vrc_ball_surface_motion(&s->scene, contact, s->ball->position, s->time).velocity;
}

/* Whether the contact surfaces have no relative motion, and so are not closing on the ball. */
static bool move_together(const ball_stepper *s)
{
    const dvec3 first = attached_velocity(s, &s->contacts.at[0]);
    for (size_t i = 1; i < s->contacts.count; i++) {
        const double relative_travel =
            d3_length(d3_sub(attached_velocity(s, &s->contacts.at[i]), first)) * s->scene.dt;
        if (relative_travel > vrc_ball_linear_slop(s->ball) / 2) return false;
    }
    return true;
}

/* Handles contacts that cannot all be satisfied, by yielding to the mover that supports the ball least.
 * Returns false if the surfaces are not closing. */
static bool yield_to_mover(ball_stepper *s)
{
    s->ball->report.crushed = true;
    if (move_together(s)) return false;
    const ball_contact *worst = NULL;
    for (size_t i = 0; i < s->contacts.count; i++) {
        const ball_contact *contact = &s->contacts.at[i];
        if (contact->is_moving &&
            (!worst || d3_dot(d3_sub(contact->normal, worst->normal), s->scene.gravity) > 0))
            worst = contact;
    }
    if (!worst || !vrc_ball_yield_to(&s->scene, worst->instance, s->time)) return false;
    find_contacts(s);
    return true;
}

/* The shortest push out of the contacts, when all but those of crushers may keep a penetration of `squeeze`.
 */
static bool solve_push(const ball_stepper *s, double squeeze, ball_push *push)
{
    double needed[BALL_MAX_CONTACTS];
    for (size_t i = 0; i < s->contacts.count; i++)
        needed[i] = -s->contacts.at[i].separation - (s->contacts.at[i].is_crusher ? 0 : squeeze);
    const double scale = ball_max_penetration(&s->contacts) + 10 * vrc_ball_linear_slop(s->ball);
    return vrc_ball_solve_planes(&s->contacts, needed, scale, push) &&
           (d3_length(push->total) <= MAX_SPEED_RATIO * scale || move_together(s));
}

/* Squeezes the ball as little as it can to keep the crushers out of its core. False when there is no room
 * even for that, or no crusher. */
static bool solve_squeezed_push(const ball_stepper *s, ball_push *push)
{
    bool has_crusher = false;
    for (size_t i = 0; i < s->contacts.count; i++) has_crusher |= s->contacts.at[i].is_crusher;
    double too_little = 0, enough = (1 - BALL_CORE) * s->ball->radius;
    if (!has_crusher || !solve_push(s, enough, push)) return false;
    for (int i = 0; i < SQUEEZE_BISECTIONS; i++) {
        const double squeeze = (too_little + enough) / 2;
        *(solve_push(s, squeeze, push) ? &enough : &too_little) = squeeze;
    }
    return solve_push(s, enough, push);
}

/* Finds the contacts, and moves the ball out of them by the shortest translation. Each push is too short to
 * take the centre through a surface that was not a contact. A depth within rounding error is left. */
static void depenetrate(ball_stepper *s)
{
    vrc_ball *ball = s->ball;
    const double slop = vrc_ball_linear_slop(ball), max_push = ball->radius / 2;
    find_contacts(s);
    for (int pushes = 0; pushes < MAX_PUSHES && ball_max_penetration(&s->contacts) > slop / 64; pushes++) {
        ball_push push;
        if (!solve_push(s, 0, &push) && !solve_squeezed_push(s, &push)) {
            if (ball_max_penetration(&s->contacts) > slop / 2 && yield_to_mover(s)) continue;
            return;
        }
        const double length = d3_length(push.total);
        ball->position = d3_add_scaled(ball->position, push.total, length > max_push ? max_push / length : 1);
        if (length <= slop / 4) {
            for (size_t i = 0; i < s->contacts.count; i++)
                s->contacts.at[i].separation += d3_dot(push.total, s->contacts.at[i].normal);
            return;
        }
        find_contacts(s);
    }
}

/* A crusher moves the ball only by depenetration, and gives it no velocity. */
static void drop_crusher_contacts(ball_contacts *contacts)
{
    size_t kept = 0;
    for (size_t i = 0; i < contacts->count; i++)
        if (!contacts->at[i].is_crusher) contacts->at[kept++] = contacts->at[i];
    contacts->count = kept;
}

/* Whether the surfaces close in a wedge so narrow that the ball would have to speed up beyond the ratio. */
static bool is_pinched(const ball_stepper *s)
{
    if (s->contacts.count < 2 || !ball_any_moving(&s->contacts)) return false;
    const dvec3 frame = attached_velocity(s, &s->contacts.at[0]);
    double needed[BALL_MAX_CONTACTS], fastest = 0;
    for (size_t i = 0; i < s->contacts.count; i++) {
        const dvec3 relative = d3_sub(attached_velocity(s, &s->contacts.at[i]), frame);
        needed[i] = d3_dot(relative, s->contacts.at[i].normal);
        fastest = double_max(fastest, d3_length(relative));
    }
    const double limit =
        double_max(MAX_SPEED_RATIO * fastest, d3_length(d3_sub(s->ball->motion.velocity, frame)));
    ball_push escape;
    return !(vrc_ball_solve_planes(&s->contacts, needed, limit, &escape) &&
             d3_length(escape.total) <= limit) &&
           !move_together(s);
}

static dvec3 contact_point(const vrc_ball *ball, const ball_contact *contact)
{
    return d3_add_scaled(ball->position, contact->normal, -(ball->radius + contact->separation));
}

/* Writes the current motion of a contact's surface, and returns the ball's separating speed. */
static double separating_speed(const ball_stepper *s, const ball_contact *contact, ball_motion *surface)
{
    *surface = vrc_ball_surface_motion(&s->scene, contact, contact_point(s->ball, contact), s->time);
    return d3_dot(d3_sub(s->ball->motion.velocity, surface->velocity), contact->normal);
}

static void record_impact(ball_stepper *s, const ball_contact *contact, double speed)
{
    vrc_ball *ball = s->ball;
    if (ball->impact_count == BALL_MAX_IMPACTS) return;
    ball->impacts[ball->impact_count++] = (vrc_ball_impact){(float)s->time,
                                                            (float)double_min(speed, FLT_MAX),
                                                            d3_round(contact_point(ball, contact)),
                                                            d3_round(contact->normal),
                                                            contact->triangle,
                                                            contact->instance};
}

/* The closing speed at first contact, given the depenetration `push`. A sweep lets the ball penetrate
 * slightly, and gravity accelerates it over that depth. Bouncing with the extra speed would never end. */
static double speed_at_first_contact(const ball_stepper *s, dvec3 normal, double closing, dvec3 push)
{
    const double gained = -2 * d3_dot(s->scene.gravity, normal) * double_max(d3_dot(push, normal), 0);
    return closing > 0 && gained > 0 ? sqrt(double_max(closing * closing - gained, 0)) : closing;
}

/* A mover with a tick longer than the step makes a whole move in it, and the ball must keep ahead. After the
 * step the ball has only the energy that the mover's true speed gives. A ridden platform has a correction of
 * its own, which covers all of a vehicle's parts, but not a wedge between them and the level. */
static void limit_to_true_speeds(ball_stepper *s, const ball_velocity_constraint *in_step)
{
    const vrc_ball *ball = s->ball;
    const bool is_riding = ball->platform.tick > 0 && ball->platform.clock.irregular_steps;
    if (!ball_any_moving(&s->contacts) || (is_riding && move_together(s))) return;
    ball_motion motion = ball->motion;
    ball_limit_energy(&motion, s->max_energy);
    ball_velocity_constraint constraints[BALL_MAX_CONTACTS];
    bool has_ticks = s->max_energy < INFINITY;
    for (size_t i = 0; i < s->contacts.count; i++) {
        const ball_contact *contact = &s->contacts.at[i];
        const double scale = contact->is_moving ? vrc_mover_speed_scale(&ball->clocks, contact->instance) : 1;
        has_ticks |= scale < 1;
        constraints[i] = in_step[i];
        constraints[i].surface = ball_lerp_motion(&(ball_motion){0}, &in_step[i].surface, scale);
        const double closing = scale * in_step[i].min_speed - d3_dot(motion.velocity, contact->normal);
        constraints[i].min_speed =
            scale * in_step[i].min_speed + ball->material.restitution * double_max(closing, 0);
    }
    const ball_material material = {.friction = ball->material.friction};
    if (has_ticks && vrc_ball_solve_velocity(&material, &s->contacts, constraints, &motion))
        s->max_energy = ball_kinetic_energy(&motion);
}

/* Cancels the closing speed at each contact, and applies restitution where it is an impact. A ball between
 * opposing contacts cannot bounce. Returns false when it cannot even stop. */
static bool try_impacts(ball_stepper *s, dvec3 push)
{
    vrc_ball *ball = s->ball;
    const double speed = d3_length(ball->motion.velocity);
    const double threshold =
        SETTLING_TIME * sqrt(d3_length(s->scene.gravity) * ball->radius) + GRAZING * speed;
    ball_velocity_constraint constraints[BALL_MAX_CONTACTS];
    double impact_speed[BALL_MAX_CONTACTS], mover_speed = 0;
    bool bounces = false;
    for (size_t i = 0; i < s->contacts.count; i++) {
        const ball_contact *contact = &s->contacts.at[i];
        const double closing = speed_at_first_contact(
            s, contact->normal, -separating_speed(s, contact, &constraints[i].surface), push);
        constraints[i].min_speed = d3_dot(constraints[i].surface.velocity, contact->normal);
        impact_speed[i] = closing > threshold + vrc_ball_platform_allowance(&s->scene, contact) ? closing : 0;
        mover_speed = double_max(mover_speed, d3_length(constraints[i].surface.velocity));
        bounces |= impact_speed[i] * ball->material.restitution > 0;
    }
    const ball_material material = {.friction = ball->material.friction};
    ball_motion stopped = ball->motion, bounced = ball->motion;
    if (!vrc_ball_solve_velocity(&material, &s->contacts, constraints, &stopped)) return false;
    limit_to_true_speeds(s, constraints);
    ball->motion = stopped;

    for (size_t i = 0; i < s->contacts.count; i++) {
        constraints[i].min_speed += ball->material.restitution * impact_speed[i];
        if (impact_speed[i] > 0) record_impact(s, &s->contacts.at[i], impact_speed[i]);
    }
    if (!bounces || !vrc_ball_solve_velocity(&material, &s->contacts, constraints, &bounced)) return true;

    const double low = d3_length(stopped.velocity), high = d3_length(bounced.velocity);
    const double rebound = speed + (ball->rebound_time > s->time ? 0 : 2 * mover_speed);
    const double limit = double_max(double_max(MAX_SPEED_RATIO * mover_speed, rebound), low);
    const bool is_limited = s->driven && high > limit;
    ball->motion = is_limited ? ball_lerp_motion(&stopped, &bounced, (limit - low) / (high - low)) : bounced;
    if (d3_length(ball->motion.velocity) > speed) ball->rebound_time = s->time + REBOUND_TIME;
    return true;
}

void vrc_ball_resolve_contacts(ball_stepper *s)
{
    const dvec3 before = s->ball->position;
    depenetrate(s);
    const dvec3 push = d3_sub(s->ball->position, before);
    for (;;) {
        drop_crusher_contacts(&s->contacts);
        if (s->contacts.count == 0 || (!is_pinched(s) && try_impacts(s, push))) return;
        if (!yield_to_mover(s)) break;
    }
    s->ball->motion.velocity = attached_velocity(s, &s->contacts.at[0]); /* It is jammed. */
}

/* Speculative contacts: each allows the approach speed that just closes its separation. */
ball_motion vrc_ball_motion_after(const ball_stepper *s, double duration)
{
    const vrc_ball *ball = s->ball;
    /* More than three separations cannot all reach zero. Trying would make the ball jitter. */
    const double allowed_separation = s->contacts.count > 3 ? vrc_ball_linear_slop(ball) / 2 : 0;
    ball_velocity_constraint constraints[BALL_MAX_CONTACTS];
    for (size_t i = 0; i < s->contacts.count; i++) {
        const ball_contact *contact = &s->contacts.at[i];
        ball_motion now;
        const double separating = double_max(separating_speed(s, contact, &now), 0);
        const dvec3 ahead = d3_add_scaled(contact_point(ball, contact), ball->motion.velocity, duration);
        constraints[i].surface = vrc_ball_surface_motion(&s->scene, contact, ahead, s->time + duration);
        constraints[i].min_speed = d3_dot(now.velocity, contact->normal) - separating -
                                   2 * double_max(contact->separation - allowed_separation, 0) / duration;
    }
    ball_motion motion = {d3_add_scaled(ball->motion.velocity, s->scene.gravity, duration),
                          ball->motion.spin_times_radius};
    if (s->contacts.count > 0 &&
        !vrc_ball_solve_velocity(&ball->material, &s->contacts, constraints, &motion))
        return ball->motion;
    return motion;
}
