/* A ball in a scene of its own, and the shapes that its tests share. */
#ifndef TESTS_BALL_BALL_FIXTURE_H
#define TESTS_BALL_BALL_FIXTURE_H

#include "math/dvec3.h"
#include "support/check.h"
#include "support/soup.h"

#define G 9.81

typedef struct ball_fixture {
    vrc_scene *scene;
    vrc_ball *ball;
    vrc_vec3 gravity;
    double radius;
    const vrc_ball_report *now;
} ball_fixture;

static inline vrc_vec3 xyz(double x, double y, double z) { return d3_round(d3(x, y, z)); }
static inline double length_of(vrc_vec3 v) { return d3_length(d3_from(v)); }
static inline double radians(double degrees) { return degrees * 3.14159265358979323846 / 180; }

/* The scene starts empty. The descriptor needs a radius but no struct_size. */
ball_fixture fixture_create(vrc_ball_desc desc);
void fixture_destroy(ball_fixture *f);

/* Sets the ball rolling on level ground. */
void fixture_roll(ball_fixture *f, vrc_vec3 velocity);

/* One step, and the steps of so many seconds, at a rate in hertz. */
void fixture_step(ball_fixture *f, double rate);
void fixture_run(ball_fixture *f, double seconds, double rate);

/* Per kilogram, and zero at rest at the origin. */
double fixture_energy(const ball_fixture *f);

/* The ball's penetration depth. */
double fixture_depth(const ball_fixture *f);

/* A square at y = 0 of `count` by `count` tiles around the origin, wound both ways. */
vrc_instance fixture_add_floor(ball_fixture *f, double half_width, uint32_t count, const vrc_mat4 *transform);

vrc_instance fixture_add_box(ball_fixture *f, vrc_vec3 min, vrc_vec3 max);

/* Two upright walls that meet along the y axis and open towards -x. */
void fixture_add_corner(ball_fixture *f, double degrees);

/* Adds the surface between two level circles around the y axis. */
void add_band(soup *s, double radius, double y, double other_radius, double other_y, int sides);

#endif
