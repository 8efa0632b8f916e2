/* Attached walkers of the default size in one scene, and the worst that any step has done to them. */
#ifndef TESTS_WALKER_CROWD_FIXTURE_H
#define TESTS_WALKER_CROWD_FIXTURE_H

#include "math/vec3.h"
#include "support/check.h"
#include "support/counting_allocator.h"
#include "support/soup.h"

enum { MAX_CROWD = 200 };

#define CROWD_DT (1.0f / 60)
#define CROWD_WIDTH 0.6

typedef struct crowd {
    counting_allocator memory; /* Of the scene and the walkers. */
    vrc_scene *scene;
    vrc_instance floor; /* At y = 0. */
    const vrc_tasks *tasks;
    size_t count;
    vrc_walker *walkers[MAX_CROWD];
    vrc_instance instances[MAX_CROWD];
    vrc_walker_input inputs[MAX_CROWD];
    double max_overlap, max_height, max_speed;
} crowd;

void crowd_open(crowd *c);

/* Also checks that all memory has been freed. */
void crowd_close(crowd *c);

int crowd_setup(void **state);
int crowd_teardown(void **state);
#define crowd_test(test) cmocka_unit_test_setup_teardown(test, crowd_setup, crowd_teardown)

vrc_instance crowd_add_box(crowd *c, vrc_vec3 min, vrc_vec3 max);
vrc_walker *crowd_add(crowd *c, vrc_vec3 position, vrc_vec3 velocity);

/* Rows of `columns` walkers along z, 0.7 m apart, that go back from x = -1. */
void crowd_add_rows(crowd *c, size_t count, size_t columns);

/* A wall from x = 0 to 0.2, with a door around z = 0. */
void crowd_add_door(crowd *c, float width);

/* A cube with sides of 0.6, in a new system. */
vrc_body *crowd_add_crate(vrc_body_system **system, vrc_vec3 center);

/* Heads every walker for the middle of the door, and then away from it. Returns how many are through. */
size_t crowd_head_for_door(crowd *c, float speed);

/* Also checks that the step allocates nothing. */
void crowd_step(crowd *c, float dt);
void crowd_run(crowd *c, float seconds, float dt);

static inline vrc_vec3 crowd_position(const crowd *c, size_t i) { return vrc_walker_position(c->walkers[i]); }

/* The deepest overlap of two upright walkers, by brute force. */
double crowd_overlap(const crowd *c);

void assert_same_crowds(const crowd *a, const crowd *b);

#endif
