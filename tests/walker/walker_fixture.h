/* A walker and its scene. A test describes both near the origin and at ordinary size. It runs once for each
 * variant: rotated, tilted, mirrored, scaled, far away or subdivided. Steps are checked for penetration. */
#ifndef TESTS_WALKER_WALKER_FIXTURE_H
#define TESTS_WALKER_WALKER_FIXTURE_H

#include "math/affine.h"
#include "math/vec3.h"
#include "support/check.h"
#include "support/soup.h"

#define FRAME (1.0 / 60)
#define DEGREES (3.14159265358979323846 / 180)

typedef struct variant {
    const char *name;
    double yaw, scale;
    dvec3 offset;
    bool mirrored;
    bool is_subdivided; /* Triangles are split unevenly, with T-junctions and mixed winding. */
    bool is_instanced;  /* Instance transforms place the triangles, which are otherwise in world space. */
    vrc_vec3 up;
    double dt;
} variant;

typedef struct test_instance {
    vrc_instance instance;
    soup triangles;
    vrc_mat4 transform;
} test_instance;

typedef struct walker_fixture {
    const variant *variant;
    affine to_world, from_world;
    vrc_scene *scene;
    test_instance instances[128];
    size_t instance_count;
    soup pending;

    vrc_walker_desc desc; /* Set sizes here before starting. */
    vrc_walker *walker;
    vrc_walker_input input; /* A jump lasts one step. */
    double dt, time;
    dvec3 position, previous;         /* After and before the last step. */
    dvec3 min_position, max_position; /* Since reset_tracking(). */
    bool has_left_ground;             /* Since reset_tracking(). */
    bool may_penetrate;
} walker_fixture;

/* Runs tests made with walker_test() in every variant, and returns how many failed. */
int run_walker_tests(const struct CMUnitTest *tests, size_t count);
int setup_fixture(void **state);
int teardown_fixture(void **state);
#define walker_test(test) cmocka_unit_test_setup_teardown(test, setup_fixture, teardown_fixture)

/* Removes the walker and all geometry, for the next case of a test. */
void reset_fixture(walker_fixture *f);

/* These add to the pending triangles. Blocks and ramps span z from -2 to 2. */
void add_floor(walker_fixture *f);
void add_block(walker_fixture *f, double x0, double x1, double y0, double y1);
void add_ramp(walker_fixture *f, double x0, double y0, double x1, double y1);
void add_wall(walker_fixture *f, double x0, double z0, double x1, double z1);
void add_stairs(walker_fixture *f, double run, double rise, int count);

/* Makes an instance of the pending triangles. `transform` may be NULL. */
test_instance *add_instance(walker_fixture *f, const affine *transform);
void move_instance(walker_fixture *f, test_instance *p, const affine *transform);
affine translation(double x, double y, double z);
affine rotation_y(double angle);

vrc_vec3 world_point(const walker_fixture *f, dvec3 point);
dvec3 local_point(const walker_fixture *f, vrc_vec3 point);
vrc_vec3 world_vector(const walker_fixture *f, dvec3 vector);
dvec3 local_vector(const walker_fixture *f, vrc_vec3 vector);
dvec3 local_normal(const walker_fixture *f, vrc_vec3 normal);

/* Adds the pending triangles and creates the walker. start() also runs it for half a second. */
void spawn(walker_fixture *f, double x, double y, double z);
void start(walker_fixture *f, double x, double y, double z);

void set_velocity(walker_fixture *f, double x, double z);
void jump(walker_fixture *f, double speed);
void step(walker_fixture *f);
void run(walker_fixture *f, double seconds);
void reset_tracking(walker_fixture *f);
const vrc_walker_report *report(const walker_fixture *f);

/* The body's greatest penetration depth, by brute force. */
double penetration_depth(const walker_fixture *f);

/* Runs for a second, and tells whether the walker stayed grounded and within a millimetre. */
bool is_still(walker_fixture *f);

#endif
