/* Embree's refit, for a scene from embree_api::open. */
#ifndef BENCH_EMBREE_REFIT_H
#define BENCH_EMBREE_REFIT_H

#include "peers/embree.h"

/* Like embree_api::build, for a mesh that embree_refit() may change. */
void embree_build_deformable(embree_scene *e, const bench_scene *scene);

/* Reads the scene's positions again. */
void embree_refit(void *e);

#endif
