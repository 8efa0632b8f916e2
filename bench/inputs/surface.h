/* Random points on a scene's surfaces. */
#ifndef BENCH_SURFACE_H
#define BENCH_SURFACE_H

#include "scenes/scenes.h"
#include "support/random.h"

typedef struct surface {
    const bench_scene *scene;
    double *area_up_to; /* The area of each triangle and all before it. */
} surface;

surface surface_measure(const bench_scene *scene);
void surface_free(surface *s);

/* Half of the points are spread by area, which favours walls, and half by triangle, which favours detail. */
vrc_vec3 surface_point(const surface *s, rng *r);

/* Such a point, moved from `min_distance` to `max_distance` in any direction. */
vrc_vec3 surface_point_near(const surface *s, float min_distance, float max_distance, rng *r);

vrc_vec3 random_point_in(vrc_aabb box, rng *r);

/* The length of the box's diagonal. */
float aabb_diagonal(vrc_aabb box);

#endif
