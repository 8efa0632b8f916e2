#include "parts.h"
#include "support/soup.h"

#include <stdlib.h>
#include <vrcollide/saved_mesh.h>

/* Hashes the geometry section, and rays on the mesh after it is loaded and refitted. */
void hash_saved_meshes(uint64_t *hash, vrc_kernel kernel)
{
    rng r = {18};
    soup s = {0};
    soup_add_globe(&s, 6, 0.3f, &r);
    vrc_mesh_desc desc = soup_desc(&s);
    desc.kernel = VRC_KERNEL_SCALAR, desc.flags = VRC_MESH_DEFORMABLE;
    vrc_mesh *saved, *loaded;
    assert_ok(vrc_mesh_create(&desc, &saved, NULL));
    const size_t size = vrc_mesh_save(saved, NULL, 0);
    uint8_t *bytes = malloc(size);
    assert_non_null(bytes);
    assert_int_equal(vrc_mesh_save(saved, bytes, size), size);
    enum { HEADER_BYTES = 40 };
    mix_bytes(hash, bytes + HEADER_BYTES, 4 + s.count * sizeof(vrc_triangle));

    const vrc_build_desc options = {.struct_size = sizeof options, .kernel = kernel};
    assert_ok(vrc_mesh_load_memory(bytes, size, &options, &loaded, NULL));
    for (int i = 0; i < 200; i++) {
        if (i % 50 == 49) {
            soup_scale_and_shift(&s, -1.1f, random_point(&r, 0.1f));
            assert_ok(vrc_mesh_refit(loaded, &desc, NULL));
        }
        const vrc_ray ray = {.direction = random_direction(&r), .t_max = INFINITY};
        const vrc_aabb bounds = vrc_mesh_bounds(loaded);
        vrc_hit hit;
        assert_true(vrc_mesh_cast_ray(loaded, &ray, &hit));
        MIX(hash, hit);
        MIX(hash, bounds);
    }
    free(bytes);
    vrc_mesh_destroy(loaded);
    vrc_mesh_destroy(saved);
    soup_free(&s);
}
