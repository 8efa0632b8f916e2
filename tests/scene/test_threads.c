/* Many threads on one scene, one mesh and one build. Run it under ThreadSanitizer to find data races. */
#include "query_set.h"
#include "scene_fixture.h"

#include <pthread.h>

#define THREAD_COUNT 8
#define QUERY_SET_COUNT 60
#define INSTANCE_COUNT 200

typedef struct thread_range {
    void (*work)(void *context, uint32_t index);
    void *context;
    uint32_t first, count;
} thread_range;

static void *run_range(void *argument)
{
    const thread_range *s = argument;
    for (uint32_t i = s->first; i < s->count; i += THREAD_COUNT) s->work(s->context, i);
    return NULL;
}

static void run_on_threads(void *user, void (*work)(void *context, uint32_t index), void *context,
                           uint32_t count)
{
    (void)user;
    pthread_t threads[THREAD_COUNT];
    thread_range ranges[THREAD_COUNT];
    for (uint32_t i = 0; i < THREAD_COUNT; i++) {
        ranges[i] = (thread_range){work, context, i, count};
        assert_int_equal(pthread_create(&threads[i], NULL, run_range, &ranges[i]), 0);
    }
    for (uint32_t i = 0; i < THREAD_COUNT; i++) assert_int_equal(pthread_join(threads[i], NULL), 0);
}

typedef struct concurrent_queries {
    vrc_scene *scene;
    query_set queries[QUERY_SET_COUNT];
    query_results found[THREAD_COUNT][QUERY_SET_COUNT];
} concurrent_queries;

static void run_every_query_set(void *context, uint32_t thread)
{
    concurrent_queries *s = context;
    for (size_t i = 0; i < QUERY_SET_COUNT; i++)
        run_query_set(s->scene, &s->queries[i], NULL, &s->found[thread][i]);
}

static vrc_mesh *make_globe(uint32_t cells, const vrc_tasks *tasks)
{
    soup globe = {0};
    soup_add_globe(&globe, cells, 0.1f, &(rng){1});
    vrc_mesh_desc desc = soup_desc(&globe);
    desc.tasks = tasks;
    vrc_mesh *mesh;
    assert_ok(vrc_mesh_create(&desc, &mesh, NULL));
    soup_free(&globe);
    return mesh;
}

/* The threads start right after the edits, to catch any work that an edit defers to the next query. */
static void concurrent_queries_match_serial_ones(void **state)
{
    (void)state;
    static concurrent_queries s;
    rng r = {2};
    vrc_mesh *mesh = make_globe(3, NULL);
    vrc_instance instances[INSTANCE_COUNT];
    s.scene = create_scene(VRC_KERNEL_BEST, NULL);
    for (size_t i = 0; i < INSTANCE_COUNT; i++) assert_ok(vrc_scene_add(s.scene, mesh, NULL, &instances[i]));
    for (size_t i = 0; i < INSTANCE_COUNT; i++) {
        const vrc_vec3 position = random_point(&r, 4);
        const vrc_mat4 transform = random_transform(1, position, &r);
        assert_ok(vrc_scene_move(s.scene, instances[i], &transform));
        if (i < QUERY_SET_COUNT) s.queries[i] = query_set_at(position, instances[i], instances[i + 1]);
    }
    run_on_threads(NULL, run_every_query_set, &s, THREAD_COUNT);

    uint64_t found = 0;
    for (size_t i = 0; i < QUERY_SET_COUNT; i++) {
        query_results expected;
        run_query_set(s.scene, &s.queries[i], NULL, &expected);
        found |= expected.found;
        for (size_t thread = 0; thread < THREAD_COUNT; thread++)
            assert_same_bits(&s.found[thread][i], &expected, 1);
    }
    assert_int_equal(found, QUERY_ALL);
    vrc_scene_destroy(s.scene);
    vrc_mesh_destroy(mesh);
}

typedef struct shared_mesh {
    const vrc_mesh *mesh;
    bool hit[1000];
} shared_mesh;

static void use_in_a_scene_of_its_own(void *context, uint32_t index)
{
    shared_mesh *l = context;
    const vrc_ray ray = {{0, 0, 0}, 0, random_direction(&(rng){index}), INFINITY};
    vrc_scene *scene;
    l->hit[index] = vrc_scene_create(NULL, &scene, NULL) == VRC_OK &&
                    vrc_scene_add(scene, l->mesh, NULL, NULL) == VRC_OK &&
                    vrc_scene_blocks_ray(scene, &ray, NULL) && vrc_mesh_blocks_ray(l->mesh, &ray);
    vrc_scene_destroy(scene);
}

static void threads_build_a_mesh_and_share_it_among_their_scenes(void **state)
{
    (void)state;
    vrc_mesh *alone = make_globe(80, NULL), *mesh = make_globe(80, &(vrc_tasks){run_on_threads, NULL});
    assert_int_equal(vrc_mesh_memory(mesh), vrc_mesh_memory(alone));
    shared_mesh l = {.mesh = mesh};
    run_on_threads(NULL, use_in_a_scene_of_its_own, &l, COUNT_OF(l.hit));
    for (size_t i = 0; i < COUNT_OF(l.hit); i++) assert_true(l.hit[i]);
    vrc_mesh_destroy(mesh);
    vrc_mesh_destroy(alone);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(concurrent_queries_match_serial_ones),
        cmocka_unit_test(threads_build_a_mesh_and_share_it_among_their_scenes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
