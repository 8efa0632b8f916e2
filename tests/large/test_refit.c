/* A refitted mesh is compared with a new mesh of the same triangles. */
#include "large/same_results.h"
#include "mesh/split_level.h"
#include "support/counting_allocator.h"

#include <stdlib.h>
#include <vrcollide/saved_mesh.h>

static vrc_mesh *deformable_mesh(vrc_mesh_desc desc, vrc_kernel kernel)
{
    desc.flags = VRC_MESH_DEFORMABLE, desc.kernel = kernel;
    vrc_mesh *mesh;
    assert_ok(vrc_mesh_create(&desc, &mesh, NULL));
    return mesh;
}

static void refit_and_compare(vrc_mesh *mesh, vrc_mesh_desc desc)
{
    assert_ok(vrc_mesh_refit(mesh, &desc, NULL));
    desc.kernel = vrc_mesh_kernel(mesh);
    vrc_mesh *fresh;
    assert_ok(vrc_mesh_create(&desc, &fresh, NULL));
    assert_same_results(mesh, fresh, trial_count(32));
    vrc_mesh_destroy(fresh);
}

/* Each refit moves the small triangles to unrelated places, at another scale and offset. */
static void refit_through_all_settings(vrc_kernel kernel)
{
    rng r = {1};
    vrc_mesh *mesh = NULL;
    for (size_t i = 0; i <= SETTING_COUNT; i++) {
        const setting *where = &settings[i % SETTING_COUNT];
        name_case(where, i);
        soup s = {0};
        soup_add_level(&s, 900, &r);
        soup_scale_and_shift(&s, where->scale, where->center);
        if (!mesh) mesh = deformable_mesh(soup_desc(&s), kernel);
        refit_and_compare(mesh, soup_desc(&s));
        soup_free(&s);
    }
    vrc_mesh_destroy(mesh);
}

static void refit_small_meshes(vrc_kernel kernel)
{
    rng r = {2};
    for (uint32_t count = 0; count < 36; count++) {
        soup s = {0};
        for (uint32_t i = 0; i < count; i++) soup_add(&s, v3(0, 0, 0), v3(0, 0, 0), v3(0, 0, 0));
        vrc_mesh *mesh = deformable_mesh(soup_desc(&s), kernel);
        s.count = 0;
        soup_add_scattered(&s, count, 2, 1, &r);
        refit_and_compare(mesh, soup_desc(&s));
        vrc_mesh_destroy(mesh);
        soup_free(&s);
    }
}

enum { SIDE = 12, VERTICES = SIDE * SIDE, CORNERS = 6 * (SIDE - 1) * (SIDE - 1) };

/* The arrays are at odd addresses, and end with their allocations, so that ASan sees a read past the end. */
static void refit_a_grid(vrc_mesh **mesh, uint32_t stride, uint32_t index_size, rng *r)
{
    unsigned char *positions = malloc(1 + (VERTICES - 1) * (size_t)stride + sizeof(vrc_vec3));
    unsigned char *indices = malloc(1 + CORNERS * (size_t)index_size);
    assert_holds(positions && indices);
    for (size_t i = 0; i < VERTICES; i++) {
        const size_t row = i / SIDE;
        const vrc_vec3 p = v3_add(v3((float)(i % SIDE), 0, (float)row), random_point(r, 0.4f));
        memcpy(positions + 1 + i * stride, &p, sizeof p);
    }
    for (size_t i = 0; i < CORNERS; i++) {
        static const uint32_t offsets[6] = {0, SIDE, 1, 1, SIDE, SIDE + 1};
        const uint32_t cell = (uint32_t)i / 6, large = cell + cell / (SIDE - 1) + offsets[i % 6];
        const uint16_t small = (uint16_t)large;
        memcpy(indices + 1 + i * index_size, index_size == 2 ? (const void *)&small : &large, index_size);
    }
    const vrc_mesh_desc desc = {.struct_size = sizeof desc,
                                .vertex_count = VERTICES,
                                .triangle_count = CORNERS / 3,
                                .position_stride = stride,
                                .positions = positions + 1,
                                .indices = indices + 1,
                                .index_size = index_size};
    if (!*mesh) *mesh = deformable_mesh(desc, VRC_KERNEL_BEST);
    refit_and_compare(*mesh, desc);
    free(indices);
    free(positions);
}

static void any_stride_and_index_size_is_read(void **state)
{
    (void)state;
    rng r = {3};
    vrc_mesh *mesh = NULL;
    for (uint32_t stride = 12; stride < 34; stride += 7)
        for (uint32_t index_size = 2; index_size <= 4; index_size += 2)
            refit_a_grid(&mesh, stride, index_size, &r);
    vrc_mesh_destroy(mesh);
}

static void run_backwards(void *user, void (*task)(void *, uint32_t), void *context, uint32_t count)
{
    *(uint32_t *)user += count;
    while (count) task(context, --count);
}

static void tasks_are_used_and_nothing_is_allocated(void **state)
{
    (void)state;
    counting_allocator counter;
    counting_allocator_init(&counter, 0);
    soup s = {0};
    soup_add_globe(&s, 40, 0.1f, &(rng){4});
    vrc_mesh_desc desc = soup_desc(&s);
    desc.allocator = &counter.allocator;
    vrc_mesh *mesh = deformable_mesh(desc, VRC_KERNEL_BEST);

    uint32_t task_count = 0;
    const vrc_tasks tasks = {run_backwards, &task_count};
    const size_t requests = counter.requests;
    soup_scale_and_shift(&s, -2, v3(1, 2, 3));
    desc.tasks = &tasks;
    assert_ok(vrc_mesh_refit(mesh, &desc, NULL));
    assert_int_equal(counter.requests, requests);
    assert_true(task_count > 1);
    refit_and_compare(mesh, desc);
    vrc_mesh_destroy(mesh);
    soup_free(&s);
}

static void assert_refused(vrc_mesh *mesh, const vrc_mesh_desc *desc, const char *cause)
{
    vrc_error error;
    assert_int_equal(vrc_mesh_refit(mesh, desc, &error), VRC_ERROR_INVALID_ARGUMENT);
    assert_contains(error.message, cause);
}

static void a_refused_refit_changes_nothing(void **state)
{
    (void)state;
    soup s = {0};
    soup_add_globe(&s, 3, 0.1f, &(rng){5});
    vrc_mesh *mesh = deformable_mesh(soup_desc(&s), VRC_KERNEL_BEST), *rigid = soup_mesh(&s, VRC_KERNEL_BEST);
    soup_scale_and_shift(&s, 2, v3(1, 0, 0));
    vrc_mesh_desc desc = soup_desc(&s);

    assert_refused(NULL, &desc, "mesh is NULL");
    assert_refused(mesh, NULL, "desc is NULL");
    assert_refused(rigid, &desc, "VRC_MESH_DEFORMABLE");
    desc.triangle_count--;
    assert_refused(mesh, &desc, "desc has 107 triangles, but the mesh has 108");
    desc.triangle_count++;
    uint32_t indices[3 * 108] = {[3 * 108 - 1] = 3 * 108};
    desc.indices = indices;
    assert_refused(mesh, &desc, "triangle 107 has index 324");
    desc.indices = NULL;
    s.triangles[107].c.z = NAN;
    assert_refused(mesh, &desc, "vertex 323 is not finite");
    s.triangles[107].c.z = 2e18f;
    assert_refused(mesh, &desc, "vertex 323 has a coordinate beyond");

    assert_same_results(mesh, rigid, 32);
    vrc_mesh_destroy(rigid);
    vrc_mesh_destroy(mesh);
    soup_free(&s);
}

/* The scene's cached bounds and margins are those of a mesh of another size, in another place. */
static void query_before_and_after_set_mesh(vrc_kernel kernel)
{
    static const float scales[] = {1e17f, 1e-30f, 0, 1};
    rng r = {6};
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        soup s = {0};
        soup_add_globe(&s, 4, 0.1f, &r);
        vrc_mesh *mesh = deformable_mesh(soup_desc(&s), kernel);
        const placed_mesh placed = place_mesh(mesh);
        soup_scale_and_shift(&s, scales[i], v3(scales[i] * 3, 0, 0));
        const vrc_mesh_desc desc = soup_desc(&s);
        assert_ok(vrc_mesh_refit(mesh, &desc, NULL));
        for (int trial = 0; trial < 32; trial++) {
            query_results results;
            const query_set q = queries_near(&placed, random_point(&r, 1), &r);
            run_query_set(placed.scene, &q, NULL, &results);
        }
        assert_ok(vrc_scene_set_mesh(placed.scene, placed.in_place, mesh));
        const vrc_filter filter = {.struct_size = sizeof filter, .only = placed.in_place};
        assert_true(vrc_scene_overlaps_sphere(placed.scene, &(vrc_sphere){s.triangles[0].a, 0.1f}, &filter));
        vrc_scene_destroy(placed.scene);
        vrc_mesh_destroy(mesh);
        soup_free(&s);
    }
}

PROPERTY(results_are_those_of_a_new_mesh, on_every_kernel(refit_through_all_settings))
PROPERTY(empty_and_small_meshes_are_refitted, on_every_kernel(refit_small_meshes))
PROPERTY(a_scene_is_safe_before_set_mesh_and_right_after_it, on_every_kernel(query_before_and_after_set_mesh))

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(results_are_those_of_a_new_mesh),
                                       cmocka_unit_test(empty_and_small_meshes_are_refitted),
                                       cmocka_unit_test(any_stride_and_index_size_is_read),
                                       cmocka_unit_test(tasks_are_used_and_nothing_is_allocated),
                                       cmocka_unit_test(a_refused_refit_changes_nothing),
                                       cmocka_unit_test(a_scene_is_safe_before_set_mesh_and_right_after_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
