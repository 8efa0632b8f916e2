/* The scene that queries and motion are hashed in: a walled yard 16 m square with a bumpy floor, stairs, a
 * ramp, stretched, sheared and mirrored rocks, and a platform that turns and rises. */
#ifndef TESTS_SAME_BITS_LEVEL_H
#define TESTS_SAME_BITS_LEVEL_H

#include "support/random.h"

typedef struct level {
    vrc_scene *scene;
    vrc_instance platform;
} level;

/* Free it with vrc_scene_destroy(). */
level make_level(vrc_kernel kernel);

void move_platform(const level *l, int frame);

/* Somewhere in the yard, from just under the floor to above the rocks. */
vrc_vec3 random_position(rng *r);

#endif
