/* Contact resolution for the ball: depenetration, impacts and crushing. */
#include "motion/ball/planes.h"
#include "motion/ball/response.h"
#include "motion/ball/stepper.h"

/* The restitution threshold is the sum of two terms. The first is the speed gained by falling for
 * SETTLING_TIME * sqrt(radius / gravity), which is 1.5 substeps. The second is GRAZING times the ball's
 * speed, which covers rounding errors when there is no gravity. */
static const double SETTLING_TIME = 0.06, GRAZING = 1e-5;

enum { MAX_PUSHES = 8 };

static void find_contacts(ball_stepper *s)
{
    vrc_ball_find_contacts(&s->local, s->time, &s->contacts);
    s->driven |= ball_any_moving(&s->contacts);
}

/* The velocity that the ball would have if it were attached to a contact's surface. */
static dvec3 attached_velocity(const ball_stepper *s, const ball_contact *contact)
{
    return vrc_ball_surface_motion(&s->local, contact, s->ball->position, s->time).velocity;
}

/* Whether the contact surfaces have no relative motion, and so are not closing on the ball. */
static bool move_together(const ball_stepper *s)
{
    const dvec3 first = attached_velocity(s, &s->contacts.at[0]);
    for (size_t i = 1; i < s->contacts.count; i++) {
        const double relative_travel =
            d3_length(d3_sub(attached_velocity(s, &s->contacts.at[i]), first)) * s->local.dt;
        if (relative_travel > vrc_ball_linear_slop(s->ball) / 2) return false;
    }
    return true;
}

/* Handles contacts that cannot all be satisfied. The moving instance that supports the ball least is ignored
 * from now on, so that it cannot push the ball through a wall. Returns false if the surfaces are not
 * closing. */
static bool ignore_crusher(ball_stepper *s)
{
    s->ball->report.crushed = true;
    if (move_together(s)) return false;
    const ball_contact *crusher = NULL;
    for (size_t i = 0; i < s->contacts.count; i++) {
        const ball_contact *contact = &s->contacts.at[i];
        if (contact->instance_motion &&
            (!crusher || d3_dot(d3_sub(contact->normal, crusher->normal), s->local.gravity) > 0))
            crusher = contact;
    }
    if (!crusher) return false;
    s->local.crushing[crusher->instance_motion - s->local.motions] = true;
    find_contacts(s);
    return true;
}

/* Finds the contacts, and moves the ball out of them by the shortest translation. Each push is too short to
 * take the centre through a surface that was not a contact. A depth within rounding error is left. */
static void depenetrate(ball_stepper *s)
{
    vrc_ball *ball = s->ball;
    const double slop = vrc_ball_linear_slop(ball), max_push = ball->radius / 2;
    find_contacts(s);
    for (int pushes = 0; pushes < MAX_PUSHES && ball_max_penetration(&s->contacts) > slop / 64; pushes++) {
        double needed[BALL_MAX_CONTACTS];
        for (size_t i = 0; i < s->contacts.count; i++) needed[i] = -s->contacts.at[i].separation;
        ball_push push;
        if (!vrc_ball_solve_planes(&s->contacts, needed, ball_max_penetration(&s->contacts) + 10 * slop,
                                   &push)) {
            if (ball_max_penetration(&s->contacts) > slop / 2 && ignore_crusher(s)) continue;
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

static dvec3 contact_point(const vrc_ball *ball, const ball_contact *contact)
{
    return d3_add_scaled(ball->position, contact->normal, -(ball->radius + contact->separation));
}

/* Writes the current motion of a contact's surface, and returns the ball's separating speed. */
static double separating_speed(const ball_stepper *s, const ball_contact *contact, ball_motion *surface)
{
    *surface = vrc_ball_surface_motion(&s->local, contact, contact_point(s->ball, contact), s->time);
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
    const double gained = -2 * d3_dot(s->local.gravity, normal) * double_max(d3_dot(push, normal), 0);
    return closing > 0 && gained > 0 ? sqrt(double_max(closing * closing - gained, 0)) : closing;
}

/* Cancels the closing speed at each contact, and applies restitution where it exceeds the threshold. */
static bool try_impacts(ball_stepper *s, double restitution, dvec3 push)
{
    vrc_ball *ball = s->ball;
    const double threshold = SETTLING_TIME * sqrt(d3_length(s->local.gravity) * ball->radius) +
                             GRAZING * d3_length(ball->motion.velocity);
    ball_velocity_constraint constraints[BALL_MAX_CONTACTS];
    double closing[BALL_MAX_CONTACTS];
    for (size_t i = 0; i < s->contacts.count; i++) {
        const ball_contact *contact = &s->contacts.at[i];
        closing[i] = speed_at_first_contact(s, contact->normal,
                                            -separating_speed(s, contact, &constraints[i].surface), push);
        constraints[i].min_speed = d3_dot(constraints[i].surface.velocity, contact->normal);
        if (closing[i] > threshold) constraints[i].min_speed += restitution * closing[i];
    }
    const ball_material material = {.friction = ball->material.friction};
    if (!vrc_ball_solve_velocity(&material, &s->contacts, constraints, &ball->motion)) return false;
    for (size_t i = 0; i < s->contacts.count; i++)
        if (closing[i] > threshold) record_impact(s, &s->contacts.at[i], closing[i]);
    return true;
}

/* A ball between opposing contacts cannot bounce, so the second attempt has no restitution. A jammed ball
 * moves with the surface. */
static void resolve_impacts(ball_stepper *s, dvec3 push)
{
    while (s->contacts.count > 0 && !try_impacts(s, s->ball->material.restitution, push) &&
           !try_impacts(s, 0, push)) {
        if (ignore_crusher(s)) continue;
        s->ball->motion.velocity = attached_velocity(s, &s->contacts.at[0]);
        return;
    }
}

void vrc_ball_resolve_contacts(ball_stepper *s)
{
    const dvec3 before = s->ball->position;
    depenetrate(s);
    resolve_impacts(s, d3_sub(s->ball->position, before));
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
        constraints[i].surface = vrc_ball_surface_motion(&s->local, contact, ahead, s->time + duration);
        constraints[i].min_speed = d3_dot(now.velocity, contact->normal) - separating -
                                   2 * double_max(contact->separation - allowed_separation, 0) / duration;
    }
    ball_motion motion = {d3_add_scaled(ball->motion.velocity, s->local.gravity, duration),
                          ball->motion.spin_times_radius};
    if (s->contacts.count > 0 &&
        !vrc_ball_solve_velocity(&ball->material, &s->contacts, constraints, &motion))
        return ball->motion;
    return motion;
}
