/* Normal impulses are solved exactly, for all contacts together. Friction is solved by relaxation, within the
 * limits that the normal impulses set. The two alternate until they converge. The result is taken after a
 * normal solve, so it never moves into a contact. */
#include "motion/ball/response.h"

#include "motion/ball/planes.h"

/* One contact converges at once. The error in rolling resistance shrinks by 5/7 per iteration, which gives
 * 1e-7 after this many. */
enum { MAX_ITERATIONS = 48 };

/* The convergence threshold, as a fraction of the problem's speed scale. */
static const double CONVERGED = 1e-9;

typedef struct solver {
    const ball_material *material;
    const ball_contacts *contacts;
    const ball_velocity_constraint *constraints;
    double speed; /* The scale of the problem. */
    ball_motion motion;
    ball_push normal_impulse;
    dvec3 friction[BALL_MAX_CONTACTS], resistance[BALL_MAX_CONTACTS]; /* Accumulated impulses. */
} solver;

/* Adds to an impulse, within a limit on its length, and returns the change. */
static dvec3 accumulate(dvec3 *impulse, dvec3 wanted, double limit)
{
    const dvec3 before = *impulse, sum = d3_add(before, wanted);
    const double length = d3_length(sum);
    *impulse = length > limit ? d3_scale(sum, limit / length) : sum;
    return d3_sub(*impulse, before);
}

static bool solve_normals(solver *s)
{
    const dvec3 free_velocity = d3_sub(s->motion.velocity, s->normal_impulse.total);
    double needed[BALL_MAX_CONTACTS];
    for (size_t i = 0; i < s->contacts->count; i++)
        needed[i] = s->constraints[i].min_speed - d3_dot(free_velocity, s->contacts->at[i].normal);
    if (!vrc_ball_solve_planes(s->contacts, needed, s->speed, &s->normal_impulse)) return false;
    s->motion.velocity = d3_add(free_velocity, s->normal_impulse.total);
    return true;
}

/* This function and the next return the magnitude of the impulse that they apply. */
static double solve_friction(solver *s, size_t i)
{
    const dvec3 normal = s->contacts->at[i].normal;
    const dvec3 point_velocity = d3_add(s->motion.velocity, d3_cross(normal, s->motion.spin_times_radius));
    const dvec3 relative = d3_sub(point_velocity, s->constraints[i].surface.velocity);
    const dvec3 slip = d3_add_scaled(relative, normal, -d3_dot(relative, normal));
    const dvec3 change = accumulate(&s->friction[i], d3_scale(slip, -BALL_INERTIA / (1 + BALL_INERTIA)),
                                    s->material->friction * s->normal_impulse.along[i]);
    s->motion.velocity = d3_add(s->motion.velocity, change);
    s->motion.spin_times_radius =
        d3_add_scaled(s->motion.spin_times_radius, d3_cross(change, normal), 1 / BALL_INERTIA);
    return d3_length(change);
}

static double solve_rolling_resistance(solver *s, size_t i)
{
    const dvec3 relative_spin =
        d3_sub(s->motion.spin_times_radius, s->constraints[i].surface.spin_times_radius);
    const dvec3 change = accumulate(&s->resistance[i], d3_scale(relative_spin, -BALL_INERTIA),
                                    s->material->rolling_resistance * s->normal_impulse.along[i]);
    s->motion.spin_times_radius = d3_add_scaled(s->motion.spin_times_radius, change, 1 / BALL_INERTIA);
    return d3_length(change);
}

bool vrc_ball_solve_velocity(const ball_material *material, const ball_contacts *contacts,
                             const ball_velocity_constraint *constraints, ball_motion *motion)
{
    solver s = {.material = material, .contacts = contacts, .constraints = constraints, .motion = *motion};
    s.speed = d3_length(motion->velocity);
    for (size_t i = 0; i < contacts->count; i++) s.speed += d3_length(constraints[i].surface.velocity);
    if (!solve_normals(&s)) return false;

    for (int iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
        *motion = s.motion;
        double change = 0;
        for (size_t i = 0; i < contacts->count; i++) {
            change += solve_rolling_resistance(&s, i);
            change += solve_friction(&s, i);
        }
        if (change <= CONVERGED * s.speed || !solve_normals(&s)) break;
    }
    return true;
}
