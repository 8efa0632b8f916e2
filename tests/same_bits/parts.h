/* The work that the pinned hash covers. Each part does it with one kernel, adds every result to the hash, and
 * checks that there was something to find. Inputs are made with + - * / and square roots alone. */
#ifndef TESTS_SAME_BITS_PARTS_H
#define TESTS_SAME_BITS_PARTS_H

#include "hash.h"
#include "support/check.h"

void hash_mesh_rays(uint64_t *hash, vrc_kernel kernel);
void hash_mesh_batches(uint64_t *hash, vrc_kernel kernel);
void hash_scene_rays(uint64_t *hash, vrc_kernel kernel);
void hash_sweeps(uint64_t *hash, vrc_kernel kernel);
void hash_overlaps(uint64_t *hash, vrc_kernel kernel);
void hash_mesh_pairs(uint64_t *hash, vrc_kernel kernel);
void hash_convex(uint64_t *hash, vrc_kernel kernel);
void hash_triggers(uint64_t *hash, vrc_kernel kernel);
void hash_solids(uint64_t *hash, vrc_kernel kernel);
void hash_saved_meshes(uint64_t *hash, vrc_kernel kernel);
void hash_packed_meshes(uint64_t *hash, vrc_kernel kernel);
void hash_ball_run(uint64_t *hash, vrc_kernel kernel);
void hash_walker(uint64_t *hash, vrc_kernel kernel);
void hash_walker_launches(uint64_t *hash, vrc_kernel kernel);
void hash_crowd(uint64_t *hash, vrc_kernel kernel);
void hash_floor_map(uint64_t *hash, vrc_kernel kernel);
void hash_ragdoll_fall(uint64_t *hash, vrc_kernel kernel);

#endif
