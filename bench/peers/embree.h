/* Embree 4 or 3, on one thread. */
#ifndef BENCH_EMBREE_H
#define BENCH_EMBREE_H

#include "harness/comparison.h"
#include "scenes/scenes.h"

typedef enum embree_mode { EMBREE_ROBUST, EMBREE_DEFAULT, EMBREE_MODE_COUNT } embree_mode;

/* A device, with a mesh and perhaps instances of it. */
typedef struct embree_scene embree_scene;

typedef struct embree_api {
    const char *names[EMBREE_MODE_COUNT];
    const char *packet16_name, *packet8_name;

    embree_scene *(*open)(vrc_kernel kernel, embree_mode mode);
    void (*close)(embree_scene *e);
    void (*build)(embree_scene *e, const bench_scene *scene); /* The scene must outlive the mesh. */
    void (*drop_mesh)(embree_scene *e);
    size_t (*memory)(const embree_scene *e); /* Without the scene's arrays, which it only borrows. */

    /* From then on queries see these instances of the mesh. `moving` makes the BVH quick to rebuild. */
    void (*place)(embree_scene *e, const vrc_mat4 *placements, size_t count, bool moving);
    void (*move)(embree_scene *e, const vrc_mat4 *placements);
    void (*drop_instances)(embree_scene *e);

    solver *cast_rays;
    solver *block_rays;     /* Answers 0 or MISS. */
    solver *closest_points; /* The queries are vrc_vec3s. Not for instances. */

    /* Lays rays out as packets of 16 or 8, to be the queries of the next two and then given to free(). */
    void *(*pack)(const vrc_ray *rays, size_t count, unsigned width);
    solver *cast_packets16, *cast_packets8;
} embree_api;

extern const embree_api embree_functions;

/* NULL where Embree is absent or unwanted. */
static inline const embree_api *find_embree(const bench *b)
{
#ifdef BENCH_EMBREE
    if (!bench_get_options(b)->alone) return &embree_functions;
#endif
    (void)b;
    return NULL;
}

/* One mesh in each of Embree's modes. Without `api` it is empty, and the functions below do nothing. */
typedef struct embree_pair {
    const embree_api *api;
    embree_scene *modes[EMBREE_MODE_COUNT];
} embree_pair;

static inline embree_pair embree_pair_build(const bench *b, const bench_scene *scene)
{
    embree_pair pair = {.api = find_embree(b)};
    for (embree_mode mode = 0; pair.api && mode < EMBREE_MODE_COUNT; mode++) {
        pair.modes[mode] = pair.api->open(bench_get_options(b)->kernel, mode);
        pair.api->build(pair.modes[mode], scene);
    }
    return pair;
}

static inline void embree_pair_add_solvers(const embree_pair *pair, comparison *c, solver *solve)
{
    for (embree_mode mode = 0; pair->api && mode < EMBREE_MODE_COUNT; mode++)
        comparison_add_solver(c, pair->api->names[mode], solve, pair->modes[mode], NULL);
}

static inline void embree_pair_close(const embree_pair *pair)
{
    for (embree_mode mode = 0; pair->api && mode < EMBREE_MODE_COUNT; mode++)
        pair->api->close(pair->modes[mode]);
}

#endif
