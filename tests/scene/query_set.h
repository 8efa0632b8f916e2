/* Runs every scene query at once, to test the properties that all of them share. */
#ifndef TESTS_QUERY_SET_H
#define TESTS_QUERY_SET_H

#include <vrcollide/vrcollide.h>

typedef struct query_set {
    vrc_ray ray;
    vrc_sphere sphere;
    vrc_capsule capsule;
    vrc_obb obb;
    vrc_vec3 motion, point, eye;
    float max_distance;
    vrc_aabb box;
    vrc_frustum frustum;
    vrc_instance a, b;
} query_set;

/* Masks of the queries, grouped by their input. */
enum {
    QUERY_RAYS = 0xf,
    QUERY_SPHERE = 0x7 << 4,
    QUERY_CAPSULE = 0x7 << 7,
    QUERY_SWEEPS = 1 << 4 | 1 << 7,
    QUERY_OBB = 0x3 << 10,
    QUERY_POINT = 1 << 12,
    QUERY_BOX = 0x7 << 13,
    QUERY_FRUSTUM = 0x3 << 16,
    QUERY_EYE = 1 << 17,
    QUERY_PAIR = 0x3 << 18,
    QUERY_ALL = (1 << 20) - 1
};

#define QUERY_CAPACITY 4

/* What a query does not write is zero. */
typedef struct query_results {
    uint64_t found; /* A bit for each query that found something. */
    size_t totals[10];
    vrc_hit hits[5], all_hits[QUERY_CAPACITY];
    vrc_contact contacts[3][QUERY_CAPACITY];
    vrc_scene_triangle triangles[QUERY_CAPACITY];
    vrc_instance instances[3][QUERY_CAPACITY];
    vrc_movement movements[QUERY_CAPACITY];
    vrc_triangle_pair pairs[QUERY_CAPACITY];
} query_results;

/* Shapes 1 to 2 m across that overlap a point, and a ray and a motion that pass down through it. */
query_set query_set_at(vrc_vec3 point, vrc_instance a, vrc_instance b);

/* It asserts nothing, so any thread may call it. */
void run_query_set(const vrc_scene *scene, const query_set *p, const vrc_filter *filter, query_results *out);

#endif
