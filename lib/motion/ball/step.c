/* A step is divided into substeps. In each, the ball moves under constant forces until the substep ends or a
 * sweep hits. It then finds its contacts, depenetrates and resolves the impacts. */
#include "math/trig.h"
#include "motion/ball/crushers.h"
#include "motion/ball/platform.h"
#include "motion/ball/stepper.h"
#include "motion/solid_exit.h"
#include "shape/bounds.h"

/* In units of sqrt(radius / gravity), so that accuracy does not depend on the ball's size. In the longest
 * substep a ball falls less than its linear slop, and rolls over an edge by at most 0.04 radians. */
static const double MAX_SUBSTEP_TIME = 0.04;

/* The same bound for rotating surfaces, in radians per substep. */
static const double MAX_SUBSTEP_ANGLE = 0.03;

/* A ball in contact takes this many substeps per radius travelled, so that it detects the end of its support
 * in time. The number of substeps grows by at most the same factor. */
static const double CONTACT_SUBSTEPS = 8;

/* Beyond MAX_SUBSTEPS, substeps grow longer. A ball that exceeds its budget of sweeps loses the rest of the
 * step. */
enum { MAX_SUBSTEPS = 8192, SPARE_SWEEPS = 1024, SWEEPS_PER_SUBSTEP = 16 };

static void rotate(ball_orientation *q, dvec3 rotation)
{
    const double angle = d3_length(rotation);
    if (angle == 0) return;
    const dvec3 axis = d3_scale(rotation, vrc_sin(angle / 2) / angle);
    const double w = vrc_cos(angle / 2);
    const dvec3 product = d3_add_scaled(d3_add_scaled(d3_cross(axis, q->axis), q->axis, w), axis, q->w);
    *q = ball_orientation_from(product, w * q->w - d3_dot(axis, q->axis));
}

/* Moves the ball until the time `end` or the first hit. Returns false if it leaves the coordinate range. */
static bool advance(ball_stepper *s, double end)
{
    vrc_ball *ball = s->ball;
    const double duration = end - s->time;
    const ball_motion after = vrc_ball_motion_after(s, duration),
                      mean = ball_lerp_motion(&ball->motion, &after, 0.5);
    const dvec3 delta = d3_scale(mean.velocity, duration);
    if (!ball_in_range(delta) || !ball_in_range(d3_add(ball->position, delta))) return false;

    /* The sweep starts from the centre rounded to floats. If that error is large, the ball moves there. */
    const dvec3 rounded = d3_from(d3_round(ball->position));
    if (d3_length(d3_sub(rounded, ball->position)) > ball->radius / 4) ball->position = rounded;

    const double swept_radius =
        double_max(ball->radius - ball_max_penetration(&s->contacts) - vrc_ball_linear_slop(ball),
                   BALL_CORE * ball->radius / 2);
    const vrc_vec3 swept = d3_round(delta);
    const double fraction = vrc_ball_sweep(&s->scene, swept_radius, swept, s->time, end);
    ball->position = d3_add_scaled(ball->position, d3_from(swept), fraction);
    rotate(&ball->orientation, d3_scale(mean.spin_times_radius, fraction * duration / ball->radius));
    ball->motion = ball_lerp_motion(&ball->motion, &after, fraction);
    s->time = fraction < 1 ? s->time + fraction * duration : end;
    return ball_in_range(ball->motion.velocity);
}

static bool run_substep(ball_stepper *s, double end)
{
    vrc_ball *ball = s->ball;
    const dvec3 start = ball->position;
    const double energy = ball_kinetic_energy(&ball->motion);
    s->driven = ball_any_moving(&s->contacts);

    if (!advance(s, end)) return false;
    vrc_ball_resolve_contacts(s);
    /* Depenetration from a floor and simultaneous impacts can add energy. */
    if (!s->driven)
        ball_limit_energy(&ball->motion, energy + d3_dot(s->scene.gravity, d3_sub(ball->position, start)));
    return ball_in_range(ball->position) && ball_in_range(ball->motion.velocity);
}

static double count_substeps(const ball_stepper *s)
{
    const double for_gravity =
        s->scene.dt * sqrt(d3_length(s->scene.gravity) / s->ball->radius) / MAX_SUBSTEP_TIME;
    const double for_rotation = vrc_ball_max_rotation(&s->scene) / MAX_SUBSTEP_ANGLE;
    return ceil(double_clamp(double_max(for_gravity, for_rotation), 1, MAX_SUBSTEPS));
}

static double next_substep_end(const ball_stepper *s, double longest)
{
    const double speed = s->contacts.count > 0 ? d3_length(s->ball->motion.velocity) : 0;
    const double divisions =
        double_clamp(CONTACT_SUBSTEPS * speed * longest / s->ball->radius, 1, CONTACT_SUBSTEPS);
    const double duration = longest / divisions, end = s->time + duration;
    return end + duration / 64 < s->scene.dt ? end : s->scene.dt;
}

static void report_ground(const ball_stepper *s)
{
    vrc_ball_report *report = &s->ball->report;
    double max_load = 1e-3 * d3_length(s->scene.gravity); /* A vertical wall is not ground. */
    *report = (vrc_ball_report){.ground_triangle = VRC_NO_TRIANGLE, .crushed = report->crushed};
    for (size_t i = 0; i < s->contacts.count; i++) {
        const ball_contact *contact = &s->contacts.at[i];
        const double load = -d3_dot(s->scene.gravity, contact->normal);
        if (load <= max_load) continue;
        max_load = load;
        report->ground_normal = d3_round(contact->normal);
        report->ground = contact->instance;
        report->ground_triangle = contact->triangle;
        report->grounded = true;
    }
}

static double support(const void *object, dvec3 direction)
{
    const vrc_ball *ball = object;
    return d3_dot(direction, ball->position) + ball->radius;
}

static void leave_solids(ball_scene *view)
{
    vrc_ball *ball = view->ball;
    for (int i = 0; i < VRC_MAX_SOLID_EXITS; i++) {
        const vrc_enclosed enclosed = {&view->local, view->start.a, view->gravity, support, ball};
        vrc_instance solid;
        dvec3 shift;
        if (!vrc_local_scene_edited_in(&view->local, &(vrc_aabb){enclosed.center, enclosed.center}) ||
            !vrc_find_exit_shift(&enclosed, &solid, &shift))
            return;
        ball->position = d3_add(ball->position, shift);
        vrc_ball_open_scene(view, ball, view->local.scene, view->gravity, view->dt);
    }
}

bool vrc_ball_simulate(vrc_ball *ball, const vrc_scene *scene, dvec3 gravity, double dt)
{
    ball_stepper s;
    s.ball = ball, s.time = 0, s.driven = false, s.max_energy = INFINITY;
    vrc_ball_open_scene(&s.scene, ball, scene, gravity, dt);
    leave_solids(&s.scene);
    vrc_mover_clocks_advance(&ball->clocks, &s.scene.local, aabb_of_capsule(&s.scene.start), dt);
    const dvec3 jitter = vrc_ball_platform_jitter(&s.scene);
    ball->motion.velocity = d3_add(ball->motion.velocity, jitter);
    ball->report.crushed = ball->crusher_count > 0;
    const double energy = ball_kinetic_energy(&ball->motion);
    vrc_ball_resolve_contacts(&s);
    if (!s.driven) ball_limit_energy(&ball->motion, energy);

    const double substeps = count_substeps(&s);
    for (int left = SPARE_SWEEPS + SWEEPS_PER_SUBSTEP * (int)substeps; left > 0 && s.time < dt; left--)
        if (!run_substep(&s, next_substep_end(&s, dt / substeps))) return false;

    ball->motion.velocity = d3_sub(ball->motion.velocity, jitter);
    ball_limit_energy(&ball->motion, s.max_energy);
    ball->rebound_time = double_max(ball->rebound_time - dt, 0);
    report_ground(&s);
    vrc_ball_update_platform(&s.scene);
    vrc_ball_release_crushers(&s.scene);
    vrc_scene_sync_update(&ball->sync, scene);
    vrc_scene_sync_anchor(&ball->sync, ball->platform.instance);
    for (size_t i = 0; i < s.contacts.count; i++)
        vrc_scene_sync_anchor(&ball->sync, s.contacts.at[i].instance);
    return ball_in_range(ball->motion.velocity);
}
