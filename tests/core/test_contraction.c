/* Fails if the compiler fused multiplications and additions in the library. */
#include "support/check.h"
#include "support/kernels.h"
#include "support/soup.h"

#define CAUSE "the library was compiled with floating-point contraction; build it with -ffp-contract=off"

/* Both products are the same number, so they cancel unless only one is rounded. */
static void equal_products_cancel(void **state)
{
    (void)state;
    const vrc_vec3 v = {0.1f, 0.7f, 1.3f}, cross = vrc_vec3_cross(v, v);
    if (cross.x != 0 || cross.y != 0 || cross.z != 0) fail_msg(CAUSE);
}

/* On x86-64 only the AVX2 and AVX-512 kernels have a fused instruction to contract to. */
static void every_kernel_rounds_like_the_scalar_one(void **state)
{
    (void)state;
    soup s = {0};
    soup_add_box(&s, (vrc_vec3){-1.1f, -1.3f, -1.7f}, (vrc_vec3){1.9f, 2.3f, 2.9f});
    vrc_mesh *scalar = soup_mesh(&s, VRC_KERNEL_SCALAR);
    for (size_t k = 0; k < KERNEL_COUNT; k++) {
        if (!vrc_kernel_is_supported(all_kernels[k])) continue;
        vrc_mesh *mesh = soup_mesh(&s, all_kernels[k]);
        for (int i = 0; i < 100; i++) {
            const vrc_ray ray = {
                {0.1f, 0.2f, 0.3f}, 0, {(float)(i - 50) / 37, 0.7f, (float)(i % 7) / 9}, 100};
            vrc_hit expected, hit;
            assert_true(vrc_mesh_cast_ray(scalar, &ray, &expected));
            if (!vrc_mesh_cast_ray(mesh, &ray, &hit) || hit.t != expected.t)
                fail_msg("the %s kernel differs: probably " CAUSE, vrc_kernel_name(all_kernels[k]));
        }
        vrc_mesh_destroy(mesh);
    }
    vrc_mesh_destroy(scalar);
    soup_free(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_products_cancel),
        cmocka_unit_test(every_kernel_rounds_like_the_scalar_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
