/* What the cases with walkers and bodies share. */
#ifndef BENCH_QUERIES_AGENTS_H
#define BENCH_QUERIES_AGENTS_H

#include "harness/bench.h"
#include "scenes/scenes.h"
#include "support/random.h"

enum { MAX_BONES = 32 };

/* The default walker. */
vrc_walker *create_walker(vrc_vec3 position);

/* One step of a sixtieth of a second. */
void step_walker(vrc_walker *walker, const vrc_scene *scene, vrc_vec3 velocity);

/* Places to stand on any storey, to be given to free(). They have something overhead if the scene has such
 * places. `scene` holds `level`. */
vrc_vec3 *find_places(const bench_scene *level, const vrc_scene *scene, size_t count, rng *r);

/* The rally's human. */
vrc_skeleton *load_human(void);

/* Writes a skeleton's bones in the rest pose and its mass, and returns the number of bones. */
size_t measure_skeleton(const vrc_skeleton *skeleton, vrc_capsule bones[MAX_BONES], float *mass);

/* Destroys `*system`, which may be NULL, and puts an empty system in its place. */
void renew_system(vrc_body_system **system);

/* A body in its rest pose, with VRC_BODY_ flags. */
vrc_body *create_body(vrc_body_system *system, const vrc_skeleton *skeleton, vrc_vec3 position,
                      uint32_t flags);

/* A box around the origin. */
vrc_mesh *create_box_mesh(const bench *b, vrc_vec3 half_size);

#endif
