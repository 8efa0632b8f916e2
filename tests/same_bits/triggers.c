#include "level.h"
#include "math/vec3.h"
#include "parts.h"

#include <vrcollide/solid.h>

void hash_triggers(uint64_t *hash, vrc_kernel kernel)
{
    rng r = {16};
    const level l = make_level(kernel);
    const vrc_build_desc build = {.struct_size = sizeof build, .kernel = kernel};
    vrc_mesh *meshes[2];
    assert_ok(vrc_mesh_create_box(&(vrc_obb){.half_size = {1, 2, 0.75f}}, &build, &meshes[0], NULL));
    assert_ok(vrc_mesh_create_capsule(&(vrc_capsule){{0, 0, 0}, {1, 1, 0}, 1}, &build, &meshes[1], NULL));
    for (int i = 0; i < 20; i++) {
        const vrc_mat4 transform = vrc_mat4_translation(random_position(&r));
        const vrc_instance_desc desc = {sizeof desc, 0, &transform, 0, VRC_INSTANCE_SENSOR};
        assert_ok(vrc_scene_add_with(l.scene, meshes[i % 2], &desc, NULL));
    }
    size_t found = 0;
    for (int i = 0; i < 300; i++) {
        const vrc_vec3 start = random_position(&r), motion = random_point(&r, (float)(i % 4));
        const vrc_capsule capsule = {start, v3_add(start, v3(0, 0.5f, 0)), 0.25f};
        vrc_instance touched[8] = {{0, 0}};
        found += mix_count(hash, vrc_scene_instances_touching(l.scene, &capsule, motion, NULL, touched,
                                                              COUNT_OF(touched), NULL));
        MIX(hash, touched);
    }
    assert_true(found > 100);
    for (int i = 0; i < 2; i++) vrc_mesh_destroy(meshes[i]);
    vrc_scene_destroy(l.scene);
}
