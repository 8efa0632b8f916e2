/* FCL's mesh against mesh. */
#ifndef BENCH_FCL_H
#define BENCH_FCL_H

#include "harness/comparison.h"
#include "scenes/scenes.h"

typedef struct fcl_mesh fcl_mesh;

/* The queries are rigid vrc_mat4s, each of which places a copy of the mesh against the mesh itself. */
typedef struct fcl_api {
    fcl_mesh *(*create)(const bench_scene *scene);
    void (*destroy)(fcl_mesh *mesh);
    solver *count_pairs;
    solver *intersect; /* Answers 1 or 0. */
} fcl_api;

extern const fcl_api fcl_functions;

/* NULL where FCL is absent or unwanted. */
static inline const fcl_api *find_fcl(const bench *b)
{
#ifdef BENCH_FCL
    if (!bench_get_options(b)->alone) return &fcl_functions;
#endif
    (void)b;
    return NULL;
}

#endif
