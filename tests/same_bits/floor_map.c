#include "math/vec3.h"
#include "parts.h"
#include "support/soup.h"

void hash_floor_map(uint64_t *hash, vrc_kernel kernel)
{
    rng r = {19};
    soup boxes = {0};
    soup_add_box(&boxes, v3(-3, -1, -3), v3(3, 0, 3));
    for (int i = 0; i < 12; i++) {
        const vrc_vec3 center = random_point(&r, 2.5f), half = v3_abs(random_point(&r, 0.9f));
        soup_add_box(&boxes, v3(center.x - half.x, 0, center.z - half.z),
                     v3(center.x + half.x, 1.5f * half.y, center.z + half.z));
    }
    vrc_scene *scene;
    assert_ok(vrc_scene_create(&(vrc_scene_desc){.struct_size = sizeof(vrc_scene_desc), .kernel = kernel},
                               &scene, NULL));
    const vrc_mat4 tilt = vrc_mat4_rotation(v3(0.1f, 1, 0), 0.5f);
    soup_place_on_kernel(&boxes, scene, &tilt, kernel);

    vrc_floor_map *map;
    assert_ok(vrc_floor_map_create(scene, NULL, &map, NULL));
    for (size_t i = 0; i < vrc_floor_map_cell_count(map); i++) MIX(hash, *vrc_floor_map_cell(map, i));
    for (size_t i = 0; i < vrc_floor_map_region_count(map); i++) MIX(hash, *vrc_floor_map_region(map, i));
    vrc_floor_barrier barriers[8] = {{.kind = 0}};
    size_t total;
    assert_ok(vrc_floor_map_find_barriers(map, scene, 0, 0, barriers, COUNT_OF(barriers), &total));
    MIX(hash, barriers);
    assert_true(total > 0);
    vrc_floor_map_destroy(map);
    vrc_scene_destroy(scene);
}
