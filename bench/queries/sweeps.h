/* Shape casts that start near a surface without overlapping it. */
#ifndef BENCH_SWEEPS_H
#define BENCH_SWEEPS_H

#include "harness/comparison.h"
#include "inputs/sweep.h"
#include "scenes/scenes.h"

/* `ours` holds the scene. A half height of zero makes spheres. Give the result to free(). */
sweep *make_sweeps(const bench_scene *scene, const vrc_scene *ours, float half_height, size_t count);

solver sweep_spheres, sweep_capsules;

#endif
