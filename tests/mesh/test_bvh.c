/* A mesh's BVH, as vrc_mesh_visit_tree() reports it. */
#include "math/vec3.h"
#include "split_level.h"
#include "support/counting_allocator.h"
#include "support/property.h"
#include "support/soup.h"

#include <stdlib.h>

#define MAX_DEPTH 64

typedef struct node_list {
    vrc_tree_node *nodes;
    size_t count, capacity;
    uint32_t last_depth; /* Children below it are skipped. */
} node_list;

static bool record_node(void *user, const vrc_tree_node *node)
{
    node_list *s = user;
    assert_holds(s->count < s->capacity);
    s->nodes[s->count++] = *node;
    return node->depth < s->last_depth;
}

/* The caller frees the result's nodes. */
static node_list list_nodes(const vrc_mesh *mesh, uint32_t last_depth)
{
    node_list s = {.capacity = 2 * (size_t)vrc_mesh_triangle_count(mesh) + 1, .last_depth = last_depth};
    s.nodes = calloc(s.capacity, sizeof *s.nodes);
    assert_holds(s.nodes);
    vrc_mesh_visit_tree(mesh, record_node, &s);
    return s;
}

static bool contains(vrc_aabb outer, vrc_aabb inner)
{
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && outer.min.z <= inner.min.z &&
           outer.max.x >= inner.max.x && outer.max.y >= inner.max.y && outer.max.z >= inner.max.z;
}

/* Checks the subtree that starts at *next, steps past it, and returns how many triangles it holds. */
static uint32_t check_subtree(const node_list *s, size_t *next, uint32_t depth, vrc_aabb around)
{
    assert_holds(*next < s->count && depth < MAX_DEPTH);
    const vrc_tree_node node = s->nodes[(*next)++];
    assert_int_equal(node.depth, depth);
    assert_true(contains(around, node.bounds));
    assert_true((node.child_count == 0) != (node.triangle_count == 0));
    uint32_t triangle_count = node.triangle_count;
    for (uint32_t i = 0; i < node.child_count; i++)
        triangle_count += check_subtree(s, next, depth + 1, node.bounds);
    return triangle_count;
}

static void check_nodes(const vrc_mesh *mesh)
{
    const node_list s = list_nodes(mesh, MAX_DEPTH), top = list_nodes(mesh, 1);
    size_t next = 0;
    assert_int_equal(check_subtree(&s, &next, 0, s.nodes[0].bounds), vrc_mesh_triangle_count(mesh));
    assert_int_equal(next, s.count);
    assert_true(contains(s.nodes[0].bounds, vrc_mesh_bounds(mesh)));
    assert_int_equal(top.count, 1 + s.nodes[0].child_count);
    free(top.nodes);
    free(s.nodes);
}

static void hold_each_triangle_once(vrc_kernel kernel)
{
    static const uint32_t counts[] = {1, 2, 4, 5, 8, 9, 16, 17, 64, 65, 256, 257, 5000};
    for (size_t i = 0; i < 2 * COUNT_OF(counts); i++) {
        soup triangles = {0};
        if (i % 2)
            soup_add_level(&triangles, counts[i / 2], &(rng){i});
        else
            soup_add_scattered(&triangles, counts[i / 2], 10, 1, &(rng){i});
        vrc_mesh *mesh = soup_mesh(&triangles, kernel);
        check_nodes(mesh);
        vrc_mesh_destroy(mesh);
        soup_free(&triangles);
    }
}

static void an_empty_mesh_has_no_nodes(void **state)
{
    (void)state;
    vrc_mesh *empty = soup_mesh(&(soup){0}, VRC_KERNEL_BEST);
    node_list s = {0};
    vrc_mesh_visit_tree(empty, record_node, &s);
    vrc_mesh_visit_tree(NULL, record_node, &s);
    vrc_mesh_visit_tree(empty, NULL, NULL);
    assert_int_equal(s.count, 0);
    vrc_mesh_destroy(empty);
}

typedef struct scheduler {
    counting_allocator counter;
    uint32_t max_tasks;
} scheduler;

/* The odd tasks backwards and then the even ones forwards. */
static void run_out_of_order(void *user, void (*task)(void *context, uint32_t index), void *context,
                             uint32_t count)
{
    scheduler *s = user;
    const size_t requests = s->counter.requests;
    for (uint32_t i = count; i-- > 0;)
        if (i % 2) task(context, i);
    for (uint32_t i = 0; i < count; i += 2) task(context, i);
    assert_int_equal(s->counter.requests, requests);
    if (count > s->max_tasks) s->max_tasks = count;
}

static void build_with_tasks(vrc_kernel kernel)
{
    soup triangles = {0};
    soup_add_level(&triangles, 70000, &(rng){5});
    scheduler tasks = {.max_tasks = 0};
    counting_allocator_init(&tasks.counter, 0);
    vrc_mesh_desc desc = soup_desc(&triangles);
    desc.kernel = kernel;
    desc.allocator = &tasks.counter.allocator;
    desc.tasks = &(vrc_tasks){run_out_of_order, &tasks};
    vrc_mesh *serial = split_mesh(&triangles, kernel), *parallel;
    assert_ok(vrc_mesh_create(&desc, &parallel, NULL));
    assert_true(tasks.max_tasks > 1);

    assert_int_equal(parallel->block_size, serial->block_size);
    const size_t leaves_from = (size_t)serial->first_leaf / 2 * 2 * VRC_REF_UNIT;
    const size_t leaf_bytes = sizeof(float) * VRC_LEAF_ROWS * serial->bvh.width * serial->leaf_count;
    assert_same_bits(parallel->bvh.block + leaves_from, serial->bvh.block + leaves_from, leaf_bytes);
    const node_list expected = list_nodes(serial, MAX_DEPTH), found = list_nodes(parallel, MAX_DEPTH);
    assert_int_equal(found.count, expected.count);
    assert_same_bits(found.nodes, expected.nodes, expected.count);
    free(found.nodes);
    free(expected.nodes);
    vrc_mesh_destroy(parallel);
    vrc_mesh_destroy(serial);
    soup_free(&triangles);
}

static void check_memory_use(vrc_kernel kernel)
{
    soup triangles = {0};
    soup_add_globe(&triangles, 40, 0.02f, &(rng){7});
    vrc_mesh *mesh = soup_mesh(&triangles, kernel);
    assert_between((double)vrc_mesh_memory(mesh) / triangles.count, 12, 64);
    vrc_mesh_destroy(mesh);
    soup_free(&triangles);
}

PROPERTY(aabbs_nest_and_hold_each_triangle_once, on_every_kernel(hold_each_triangle_once))
PROPERTY(tasks_in_any_order_build_the_same_bvh, on_every_kernel(build_with_tasks))
PROPERTY(a_triangle_takes_at_most_64_bytes, on_every_kernel(check_memory_use))

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_mesh_has_no_nodes),
        cmocka_unit_test(aabbs_nest_and_hold_each_triangle_once),
        cmocka_unit_test(tasks_in_any_order_build_the_same_bvh),
        cmocka_unit_test(a_triangle_takes_at_most_64_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
