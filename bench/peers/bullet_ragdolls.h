/* Bullet's ragdolls: a rigid capsule for each bone, joined by cone-twist constraints. */
#ifndef BENCH_BULLET_RAGDOLLS_H
#define BENCH_BULLET_RAGDOLLS_H

#include "harness/bench.h"
#include "peers/bullet_mesh.h"

/* Copies of one skeleton, thrown at a scene. */
typedef struct ragdoll_setup {
    bullet_mesh *ground;
    const vrc_capsule *bones; /* In the rest pose. Each but the first hangs from the nearest earlier one. */
    size_t bone_count;
    float mass;
    const vrc_mat4 *placements;
    const vrc_vec3 *velocities;
    size_t count;
    unsigned frames; /* Of a sixtieth of a second. */
} ragdoll_setup;

typedef struct bullet_ragdolls bullet_ragdolls;

/* The ground must outlive the result. */
bullet_ragdolls *bullet_ragdolls_create(const ragdoll_setup *t);
void bullet_ragdolls_run(bullet_ragdolls *world);

/* Adds the movers of inputs/movers.h. */
void bullet_ragdolls_add_movers(bullet_ragdolls *world, vrc_vec3 place);

/* Moves the movers to `frame`, takes one step, and returns the center of the first bone. */
vrc_vec3 bullet_ragdolls_step(bullet_ragdolls *world, size_t frame);

vrc_vec3 bullet_ragdolls_center(const bullet_ragdolls *world, size_t index);
void bullet_ragdolls_destroy(bullet_ragdolls *world);

#endif
