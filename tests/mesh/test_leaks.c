/* Watertightness: no ray escapes a closed mesh. With VRC_TEST_EFFORT=100 each kernel casts over 10
 * million. */
#include "support/seams.h"

#define BATCH_SIZE 1000

static void cast_from_inside(const setting *where, uint32_t cells, const kernel_list *list)
{
    rng r = {cells};
    soup globe = {0};
    soup_add_globe(&globe, cells, 0.5f, &r);
    soup_scale_and_shift(&globe, where->scale, where->center);
    vrc_mesh *meshes[KERNEL_COUNT];
    for (size_t k = 0; k < list->count; k++) meshes[k] = soup_mesh(&globe, list->kernels[k]);

    for (size_t trial = 0; trial < trial_count(5); trial++) {
        vrc_ray rays[BATCH_SIZE];
        vrc_hit hits[BATCH_SIZE];
        aim_at_seams(&globe, NULL, where, trial % 2, &r, rays, BATCH_SIZE);
        for (size_t k = 0; k < list->count; k++) {
            for (size_t i = 0; i < BATCH_SIZE; i++) {
                name_case(where, trial);
                name_floats("ray", &rays[i], sizeof *rays);
                assert_holds(vrc_mesh_cast_ray(meshes[k], &rays[i], hits));
                assert_holds(vrc_mesh_blocks_ray(meshes[k], &rays[i]));
            }
            name_case(where, trial);
            assert_holds(vrc_mesh_cast_rays(meshes[k], rays, BATCH_SIZE, hits) == BATCH_SIZE);
        }
    }
    for (size_t k = 0; k < list->count; k++) vrc_mesh_destroy(meshes[k]);
    soup_free(&globe);
}

static void no_ray_escapes_through_a_corner_or_an_edge(void **state)
{
    (void)state;
    static const uint32_t cells[] = {1, 4, 24};
    const kernel_list list = supported_kernels();
    for (size_t i = 0; i < SETTING_COUNT; i++)
        for (size_t j = 0; j < COUNT_OF(cells); j++) cast_from_inside(&settings[i], cells[j], &list);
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

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_ray_escapes_through_a_corner_or_an_edge),
                                       cmocka_unit_test(a_shared_edge_or_corner_is_one_hit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
