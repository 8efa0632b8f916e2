#include "math/vec3.h"
#include "parts.h"
#include "support/soup.h"

#include <vrcollide/height_field.h>

enum { COLUMNS = 37, ROWS = 21, QUERY_COUNT = 200 };

static void add_terrain(vrc_scene *scene, vrc_kernel kernel, rng *r)
{
    float heights[ROWS * COLUMNS];
    for (size_t i = 0; i < COUNT_OF(heights); i++) heights[i] = i % 53 ? random_between(r, -1, 0) : NAN;
    const vrc_height_field_desc desc = {.struct_size = sizeof desc,
                                        .columns = COLUMNS,
                                        .rows = ROWS,
                                        .cell_size = 0.3f,
                                        .heights = heights,
                                        .first_column = -COLUMNS / 2,
                                        .first_row = -ROWS / 2,
                                        .kernel = kernel};
    vrc_mesh *mesh;
    assert_ok(vrc_mesh_create_height_field(&desc, &mesh, NULL));
    assert_ok(vrc_scene_add(scene, mesh, NULL, NULL));
    vrc_mesh_destroy(mesh);
}

static void add_compact_globe(vrc_scene *scene, vrc_kernel kernel, rng *r)
{
    soup s = {0};
    soup_add_globe(&s, 6, 0.5f, r);
    vrc_mesh_desc desc = soup_desc(&s);
    desc.kernel = kernel, desc.flags = VRC_MESH_COMPACT;
    vrc_mesh *mesh;
    assert_ok(vrc_mesh_create(&desc, &mesh, NULL));
    assert_ok(vrc_scene_add(scene, mesh, NULL, NULL));
    vrc_mesh_destroy(mesh);
    soup_free(&s);
}

void hash_packed_meshes(uint64_t *hash, vrc_kernel kernel)
{
    rng r = {18};
    vrc_scene *scene;
    assert_ok(vrc_scene_create(&(vrc_scene_desc){sizeof(vrc_scene_desc), .kernel = kernel}, &scene, NULL));
    add_terrain(scene, kernel, &r);
    add_compact_globe(scene, kernel, &r);
    size_t hit_counts[2] = {0};
    for (int i = 0; i < QUERY_COUNT; i++) {
        const vrc_sphere sphere = {random_point(&r, 3), 0.2f};
        const vrc_ray ray = {sphere.center, 0, random_point(&r, 3), INFINITY};
        vrc_hit hits[3] = {{0}};
        hit_counts[vrc_scene_cast_ray(scene, &ray, NULL, &hits[0]) && hits[0].position.y > 0]++;
        mix_count(hash, vrc_scene_sweep_sphere(scene, &sphere, ray.direction, NULL, &hits[1]));
        assert_true(vrc_scene_closest_point(scene, sphere.center, INFINITY, NULL, &hits[2]));
        MIX(hash, hits);
    }
    assert_true(hit_counts[0] > 5 && hit_counts[1] > 5);
    vrc_scene_destroy(scene);
}
