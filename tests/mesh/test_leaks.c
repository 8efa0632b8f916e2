/* Watertightness: no ray escapes a closed mesh. With VRC_TEST_EFFORT=100 each kernel casts over 10
 * million rays at globes, and as many at a BVH with spatial splits. An argument selects the tests whose names
 * match it, such as '*split*'. */
#include "mesh/split_triangles.h"
#include "support/seams.h"

#define BATCH_SIZE 1000

/* The hits on a round globe are at t = 1. The small triangles around it are beyond this. */
#define BEFORE_CLUTTER 1.05f

/* Adds small triangles around a round globe, which makes the builder split the globe's large ones. */
static void add_clutter(soup *s, rng *r)
{
    for (int i = 0; i < 2000; i++) {
        const vrc_vec3 direction = random_direction(r),
                       a = v3_scale(direction, random_between(r, 1.15f, 1.3f));
        soup_add(s, a, v3_add(a, v3(0.02f, 0, 0)), v3_add(a, v3(0, 0.02f, 0.02f)));
    }
}

static uint32_t count_split_triangles(const vrc_mesh *mesh, uint32_t among)
{
    uint32_t count = 0;
    for (uint32_t i = 0; mesh->split_bits && i < among; i++) count += vrc_is_bit_set(mesh->split_bits, i);
    return count;
}

static void cast_from_inside(const setting *where, uint32_t cells, bool is_split, const kernel_list *list)
{
    rng r = {cells};
    soup all = {0};
    soup_add_globe(&all, cells, is_split ? 0 : 0.5f, &r);
    const uint32_t globe_count = all.count;
    if (is_split) add_clutter(&all, &r);
    soup_scale_and_shift(&all, where->scale, where->center);
    const soup globe = {all.triangles, globe_count, globe_count};
    vrc_mesh *meshes[KERNEL_COUNT];
    for (size_t k = 0; k < list->count; k++) {
        meshes[k] = soup_mesh(&all, list->kernels[k]);
        assert_holds(!is_split || count_split_triangles(meshes[k], globe_count) > globe_count / 2);
    }

    for (size_t trial = 0; trial < trial_count(is_split ? 15 : 5); trial++) {
        vrc_ray rays[BATCH_SIZE];
        vrc_hit hits[BATCH_SIZE];
        aim_at_seams(&globe, NULL, where, trial % 2, &r, rays, BATCH_SIZE);
        for (size_t i = 0; is_split && i < BATCH_SIZE; i++) rays[i].t_max = BEFORE_CLUTTER;
        for (size_t k = 0; k < list->count; k++) {
            for (size_t i = 0; i < BATCH_SIZE; i++) {
                const bool is_hit = vrc_mesh_cast_ray(meshes[k], &rays[i], hits);
                const bool is_blocked = vrc_mesh_blocks_ray(meshes[k], &rays[i]);
                if (is_hit && is_blocked) continue;
                name_case(where, trial);
                name_floats("ray", &rays[i], sizeof *rays);
                assert_holds(is_hit);
                assert_holds(is_blocked);
            }
            name_case(where, trial);
            assert_holds(vrc_mesh_cast_rays(meshes[k], rays, BATCH_SIZE, hits) == BATCH_SIZE);
        }
    }
    for (size_t k = 0; k < list->count; k++) vrc_mesh_destroy(meshes[k]);
    soup_free(&all);
}

static void no_ray_escapes_through_a_corner_or_an_edge(void **state)
{
    (void)state;
    static const uint32_t cells[] = {1, 4, 24};
    const kernel_list list = supported_kernels();
    for (size_t i = 0; i < SETTING_COUNT; i++)
        for (size_t j = 0; j < COUNT_OF(cells); j++) cast_from_inside(&settings[i], cells[j], false, &list);
}

static void no_ray_escapes_a_split_bvh(void **state)
{
    (void)state;
    const kernel_list list = supported_kernels();
    for (size_t i = 0; i < SETTING_COUNT; i++) cast_from_inside(&settings[i], 1, true, &list);
}

/* A ray from the centre hits a globe once, however many triangles share the hit point. */
static void a_shared_edge_or_corner_is_one_hit(void **state)
{
    (void)state;
    for (const setting *where = settings; where < settings + SETTING_COUNT; where++) {
        rng r = {7};
        soup globe = {0};
        soup_add_globe(&globe, 6, 0.3f, &r);
        soup_scale_and_shift(&globe, where->scale, where->center);
        vrc_mesh *mesh = soup_mesh(&globe, VRC_KERNEL_BEST);
        for (size_t trial = 0; trial < trial_count(2000); trial++) {
            vrc_ray ray;
            aim_at_seams(&globe, NULL, where, true, &r, &ray, 1);
            name_case(where, trial);
            name_floats("ray", &ray, sizeof ray);
            size_t total = 0;
            vrc_mesh_cast_ray_all(mesh, &ray, NULL, 0, &total);
            assert_holds(total == 1);
        }
        vrc_mesh_destroy(mesh);
        soup_free(&globe);
    }
}

int main(int argc, char **argv)
{
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_ray_escapes_through_a_corner_or_an_edge),
                                       cmocka_unit_test(no_ray_escapes_a_split_bvh),
                                       cmocka_unit_test(a_shared_edge_or_corner_is_one_hit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
