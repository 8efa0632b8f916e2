/* Many instances of one scene, rotated and scaled at random, in a cube. */
#ifndef BENCH_RANDOM_INSTANCES_H
#define BENCH_RANDOM_INSTANCES_H

#include "inputs/rays.h"
#include "support/random.h"

/* Each copy is 2 to 4 m across. Give the result to free_random_instances(). */
ray_scene make_random_instances(const bench_scene *scene, size_t count, uint64_t seed);
void free_random_instances(ray_scene *instances);

/* Scales a scene, rotates it at random about its center, and puts that at `position`. */
vrc_mat4 random_placement(const bench_scene *scene, float scale, vrc_vec3 position, rng *r);

/* vrc_scene_cast_ray() with the full hit record. */
solver cast_scene_rays;

#endif
