/* Comparing two meshes of the same triangles through every query. */
#ifndef TESTS_LARGE_SAME_RESULTS_H
#define TESTS_LARGE_SAME_RESULTS_H

#include "scene/query_set.h"
#include "support/property.h"

/* A scene with the mesh's kernel and two instances of it: one in place, and one rotated about its centre. */
typedef struct placed_mesh {
    vrc_scene *scene;
    vrc_instance in_place, rotated;
} placed_mesh;

/* `scene` is NULL if the mesh is too large to be placed. */
placed_mesh place_mesh(const vrc_mesh *mesh);

/* Shapes of many sizes around a point. Only some sets test the two instances against each other. */
query_set queries_near(const placed_mesh *placed, vrc_vec3 point, rng *r);

/* Checks that the meshes have the same triangles and bounds, and that `trials` sets of queries on their
 * surfaces give the same bits. */
void assert_same_results(const vrc_mesh *a, const vrc_mesh *b, size_t trials);

#endif
