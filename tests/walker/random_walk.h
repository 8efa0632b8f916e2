/* A seeded random walk through a level, checked by brute force. */
#ifndef TESTS_WALKER_RANDOM_WALK_H
#define TESTS_WALKER_RANDOM_WALK_H

#include "support/soup.h"

/* The number of steps for a level: VRC_WALK_STEPS from the environment, or else `standard`. */
long random_walk_steps(long standard);

/* Puts a closed box around the level and walks in it at 1 to 20 m/s and 15 to 240 Hz, with jumps. Fails the
 * running test if the walker is ever inside something, passes through something, or is trapped. Frees the
 * level. */
void random_walk(soup *level, long steps, uint64_t seed, vrc_walker_desc size);

/* Runs random_walk() in a model scaled by `scale`. Frees the model. */
void random_walk_model(vrc_model *model, float scale, long steps);

#endif
