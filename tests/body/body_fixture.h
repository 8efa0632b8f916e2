/* A scene and a system for one test, and measures of the bodies in it. */
#ifndef TESTS_BODY_BODY_FIXTURE_H
#define TESTS_BODY_BODY_FIXTURE_H

#include "math/vec3.h"
#include "support/check.h"
#include "support/soup.h"

#include <string.h>

#define GRAVITY 9.81
#define STILL v3(0, 0, 0)
#define FRAME (1.0f / 60)
#define CUBE "box cube -.25 -.25 -.25 .25 .25 .25\n"

typedef struct body_fixture {
    vrc_scene *scene;
    vrc_body_system *system;
} body_fixture;

/* Defines a test that has an empty fixture `f`, and lists it. */
#define BODY_TEST(name)                                                                                      \
    static void name##_on(body_fixture *f);                                                                  \
    static void name(void **state) { name##_on(*state); }                                                    \
    static void name##_on(body_fixture *f)
#define WITH_FIXTURE(name) cmocka_unit_test_setup_teardown(name, fixture_setup, fixture_teardown)

int fixture_setup(void **state);
int fixture_teardown(void **state);

/* Destroys all bodies and restarts the clock. */
void fixture_clear(body_fixture *f);

/* A quad at y = 0, reaching 50 m each way. */
vrc_instance fixture_add_floor(body_fixture *f);
vrc_instance fixture_add_box(body_fixture *f, vrc_vec3 min, vrc_vec3 max);

/* A body from the statements of a skeleton file or, for "NAME.skeleton", from one that the rally ships. */
vrc_body *fixture_add_body_with(body_fixture *f, const char *statements, vrc_body_desc desc);
vrc_body *fixture_add_body(body_fixture *f, const char *statements, vrc_vec3 position, vrc_vec3 velocity);

void fixture_run(body_fixture *f, double seconds);

/* A rotation about an axis, and then a translation. */
vrc_mat4 placed(vrc_vec3 position, vrc_vec3 axis, float angle);

vrc_vec3 center_of(const vrc_body *body);
double distance_between(const vrc_body *body, uint32_t a, uint32_t b);

/* The box around the particles' centres. */
vrc_aabb bounds_of(const vrc_body *body);

/* Of its fastest particle. */
double top_speed_of(const vrc_body *body);

/* Kinetic and potential, in joules. */
double energy_of(const vrc_body *body);

/* The largest relative difference between a bone's length and its length in another body. */
double strain_of(const vrc_body *body, const vrc_body *at_rest);

/* The largest penetration depth of a particle or bone in the scene. */
double depth_of(const body_fixture *f, const vrc_body *body);

#endif
