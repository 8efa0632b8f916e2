/* The ball's state. The mass cancels, so impulses are changes of velocity and energies are per kilogram. */
#ifndef VRC_MOTION_BALL_BALL_INTERNAL_H
#define VRC_MOTION_BALL_BALL_INTERNAL_H

#include "motion/mover_clocks.h"

#include <vrcollide/ball.h>

/* A solid sphere's moment of inertia, over its mass and the square of its radius. */
#define BALL_INERTIA 0.4

enum { BALL_MAX_IMPACTS = 32, BALL_MAX_CRUSHERS = 8 };

typedef struct ball_material {
    double restitution, friction, rolling_resistance;
} ball_material;

typedef struct ball_motion {
    dvec3 velocity;
    dvec3 spin_times_radius; /* Has the units of a velocity. */
} ball_motion;

/* A unit quaternion. */
typedef struct ball_orientation {
    dvec3 axis;
    double w;
} ball_orientation;

/* See crushers.h. */
typedef struct ball_crusher {
    vrc_instance instance;
    bool has_passed;  /* Over the ball's centre. */
    vrc_vec3 outside; /* Then: where the centre was before, in the crusher's mesh space. */
} ball_crusher;

/* The ground that the ball rides. See platform.h. */
typedef struct ball_platform {
    vrc_instance instance;
    vrc_move_clock clock;
    float airborne_time;
    double tick;     /* The seconds that one move stands for. */
    dvec3 last_move; /* Its displacement at the ball. */
} ball_platform;

struct vrc_ball {
    vrc_allocator allocator;
    vrc_filter filter;
    double radius;
    ball_material material;

    dvec3 position;
    ball_motion motion;
    ball_orientation orientation;

    vrc_scene_sync sync;
    vrc_mover_clocks clocks;
    ball_platform platform;
    ball_crusher crushers[BALL_MAX_CRUSHERS];
    size_t crusher_count;
    double rebound_time; /* For so many more seconds, a mover's impact counts as a repeated one. */

    vrc_ball_report report;
    vrc_ball_impact impacts[BALL_MAX_IMPACTS];
    size_t impact_count;
};

/* False for a NaN too. */
static inline bool ball_in_range(dvec3 v)
{
    return fabs(v.x) <= VRC_MAX_COORDINATE && fabs(v.y) <= VRC_MAX_COORDINATE &&
           fabs(v.z) <= VRC_MAX_COORDINATE;
}

static inline ball_motion ball_lerp_motion(const ball_motion *a, const ball_motion *b, double fraction)
{
    return (ball_motion){
        d3_add_scaled(a->velocity, d3_sub(b->velocity, a->velocity), fraction),
        d3_add_scaled(a->spin_times_radius, d3_sub(b->spin_times_radius, a->spin_times_radius), fraction)};
}

static inline double ball_kinetic_energy(const ball_motion *m)
{
    return (d3_dot(m->velocity, m->velocity) +
            BALL_INERTIA * d3_dot(m->spin_times_radius, m->spin_times_radius)) /
           2;
}

static inline void ball_limit_energy(ball_motion *motion, double max_energy)
{
    const double energy = ball_kinetic_energy(motion);
    if (energy <= max_energy || energy == 0) return;
    const double scale = sqrt(double_max(max_energy, 0) / energy);
    *motion = (ball_motion){d3_scale(motion->velocity, scale), d3_scale(motion->spin_times_radius, scale)};
}

static inline ball_orientation ball_orientation_from(dvec3 axis, double w)
{
    const double length = sqrt(d3_dot(axis, axis) + w * w);
    if (length == 0) return (ball_orientation){{0, 0, 0}, 1};
    return (ball_orientation){d3_scale(axis, 1 / length), w / length};
}

/* Writes the position, the motion and the orientation to the report. */
void vrc_ball_update_report(vrc_ball *ball);

/* Runs one step, and writes the impacts and the report's ground. Returns false if the ball leaves the
 * coordinate range; its state is then invalid. */
bool vrc_ball_simulate(vrc_ball *ball, const vrc_scene *scene, dvec3 gravity, double dt);

#endif
