/* Shape casts that start near a surface without overlapping it. */
#ifndef BENCH_SWEEPS_H
#define BENCH_SWEEPS_H

#include "harness/comparison.h"
#include "inputs/sweep.h"
#include "scenes/scenes.h"

/* `ours` holds the scene. A half height of zero makes spheres. Give the result to free(). */
sweep *make_sweeps(const bench_scene *scene, const vrc_scene *ours, float half_height, size_t count);

solver sweep_spheres, sweep_capsules;

typedef struct sweep_shape {
    const char *name;
    float half_height;
    solver *solve;
} sweep_shape;

enum { SWEEP_SHAPE_COUNT = 2 };
extern const sweep_shape sweep_shapes[SWEEP_SHAPE_COUNT];

/* A comparison whose queries come from make_sweeps. Give them to free(). */
comparison open_sweep_comparison(const bench *b, const bench_scene *scene, const vrc_scene *ours,
                                 const sweep_shape *shape);

#endif
