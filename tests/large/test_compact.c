/* What is particular to compact meshes. test_kinds.c compares their results with a plain mesh's. */
#include "large/same_results.h"
#include "math/vec3.h"
#include "support/soup.h"

static vrc_mesh *compact_mesh(const soup *s, vrc_kernel kernel)
{
    vrc_mesh_desc desc = soup_desc(s);
    desc.kernel = kernel, desc.flags = VRC_MESH_COMPACT;
    vrc_mesh *mesh;
    assert_ok(vrc_mesh_create(&desc, &mesh, NULL));
    return mesh;
}

static void check_memory(vrc_kernel kernel)
{
    soup s = {0};
    soup_add_globe(&s, 24, 0.02f, &(rng){1});
    vrc_mesh *mesh = compact_mesh(&s, kernel);
    const bool is_wide = kernel == VRC_KERNEL_AVX2 || kernel == VRC_KERNEL_AVX512;
    assert_at_most((double)vrc_mesh_memory(mesh) / s.count, is_wide ? 24 : 30);
    vrc_mesh_destroy(mesh);
    soup_free(&s);
}

/* A pair of equal triangles shares a leaf. The pairs' indices differ by the limits of each size of offset.
 * The other triangles share no vertex, so their leaves are the longest. Some differ only in the sign of a
 * zero. */
static void check_distant_indices(vrc_kernel kernel)
{
    static const uint32_t distances[] = {254, 255, 256, 65534, 65535, 65536};
    soup s = {0};
    for (uint32_t i = 0; i < 65536 + 8; i++) {
        const vrc_vec3 p = v3((float)(i % 256), i % 2 ? -0.0f : 0, (float)(i >> 8));
        soup_add(&s, p, v3_add(p, v3(0, 0.25f, 0.5f)), v3_add(p, v3(0.5f, 0.25f, 0)));
    }
    for (uint32_t i = 0; i < COUNT_OF(distances); i++) {
        const vrc_vec3 p = v3(1000 * (float)(i + 1) * (float)(i + 1), 0, 0);
        s.triangles[i] = s.triangles[i + distances[i]] = (vrc_triangle){p, v3(p.x, 1, 0), v3(p.x, 0, 1)};
        s.triangles[i].a.y = -0.0f;
    }
    vrc_mesh *plain = soup_mesh(&s, VRC_KERNEL_BEST), *compact = compact_mesh(&s, kernel);
    assert_same_results(plain, compact, 0);
    vrc_mesh_destroy(plain), vrc_mesh_destroy(compact);
    soup_free(&s);
}

PROPERTY(a_triangle_takes_at_most_24_bytes_on_wide_kernels, on_every_kernel(check_memory))
PROPERTY(distant_indices_and_signed_zeros_are_kept, on_every_kernel(check_distant_indices))

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_triangle_takes_at_most_24_bytes_on_wide_kernels),
                                       cmocka_unit_test(distant_indices_and_signed_zeros_are_kept)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
