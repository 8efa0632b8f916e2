/* One scene for each kernel. All get the same random edits, and a plain array records the expected state. */
#ifndef TESTS_SCENE_FIXTURE_H
#define TESTS_SCENE_FIXTURE_H

#include "support/brute_force_rays.h"
#include "support/counting_allocator.h"

#define FIXTURE_SHAPES 7
#define FIXTURE_INSTANCES 12

/* More than a fixture's triangle count. */
#define FIXTURE_CAPACITY 1024

typedef struct test_instance {
    bool present;
    vrc_instance handle; /* Stale, or none, when it is not present. */
    size_t shape;
    vrc_mat4 transform;
    uint32_t layers;
} test_instance;

typedef struct scene_fixture {
    const setting *where;
    rng random;
    counting_allocator counter;
    soup shapes[FIXTURE_SHAPES];
    vrc_mesh *meshes[KERNEL_COUNT][FIXTURE_SHAPES];
    vrc_scene *scenes[KERNEL_COUNT];
    size_t scene_count;
    test_instance instances[FIXTURE_INSTANCES];
    vrc_filter filter;
    brute all; /* The triangles of the instances that pass; its filter is the one to query with. */
} scene_fixture;

/* Calls `try_once` `trials` times in each setting, with edits and new filters in between. `try_once` returns
 * whether its query found anything. The test fails if too few trials do, or if a query allocates. */
void for_each_trial(size_t trials, bool (*try_once)(scene_fixture *s));

/* Like for_each_trial, but with no scenes and one new triangle in each trial. */
void for_each_triangle(size_t trials, bool (*try_once)(scene_fixture *s, const vrc_triangle *triangle));

/* Whether an instance is present and passes the filter's `layers`, `ignore` and `only`. */
bool passes_filter(const scene_fixture *s, const test_instance *a);

/* From `min` to `max` metres, at the setting's scale. */
float random_length(scene_fixture *s, float min, float max);

/* Within `metres` of a corner, an edge or a face along each axis, and sometimes right on it. */
vrc_vec3 point_near_surface(scene_fixture *s, float metres);

/* Anything from a point to a person's size, often upright or along some triangle's edge. */
vrc_capsule random_capsule(scene_fixture *s, bool is_sphere);

/* Rotates, and may mirror, scale and shear. Apart from `scale`, it enlarges by at most about 3. */
vrc_mat4 random_transform(float scale, vrc_vec3 position, rng *r);

vrc_scene *create_scene(vrc_kernel kernel, const vrc_allocator *allocator);
vrc_mesh *box_mesh(vrc_kernel kernel, vrc_vec3 min, vrc_vec3 max);

static inline dvec3 capsule_center(const vrc_capsule *c)
{
    return d3_scale(d3_add(d3_from(c->a), d3_from(c->b)), 0.5);
}

typedef size_t list_query(const scene_fixture *s, const vrc_scene *scene, const void *query, void *items,
                          size_t capacity, size_t *total);
typedef enum kept_part { KEEPS_FIRST, KEEPS_LAST } kept_part;

/* Writes a query's whole list, of up to FIXTURE_CAPACITY items of `size` bytes, and returns its length.
 * Checks that all kernels agree, and that a short buffer gets the right items and is not overrun. */
size_t run_list_query(scene_fixture *s, list_query *list, const void *query, void *items, size_t size,
                      kept_part kept);

#endif
