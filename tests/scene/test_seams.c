/* Raycasts are watertight between instances, under transforms whose inverses are not exact. */
#include "math/vec3.h"
#include "scene_fixture.h"

enum { SIDE = 3 };

/* A floor at y = 1 + size, of cubes that are scaled, and alternately mirrored or rotated by a right angle. */
static vrc_scene *floor_of_cubes(vrc_kernel kernel, float size)
{
    vrc_mesh *cube = box_mesh(kernel, v3(-1, -1, -1), v3(1, 1, 1));
    vrc_scene *scene = create_scene(kernel, NULL);
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++) {
            const float x = 2 * size * (float)column, z = 2 * size * (float)row;
            const vrc_mat4 mirrored = {{-size, 0, 0, 0, 0, size, 0, 0, 0, 0, size, 0, x, 1, z, 1}};
            const vrc_mat4 rotated = {{0, 0, -size, 0, 0, size, 0, 0, size, 0, 0, 0, x, 1, z, 1}};
            assert_ok(vrc_scene_add(scene, cube, row % 2 ? &mirrored : &rotated, NULL));
        }
    vrc_mesh_destroy(cube);
    return scene;
}

static void check_hit_at(const vrc_scene *scene, vrc_ray ray, float t)
{
    vrc_hit hit;
    assert_holds(vrc_scene_cast_ray(scene, &ray, NULL, &hit));
    assert_holds(hit.t == t);
    assert_holds(vrc_scene_blocks_ray(scene, &ray, NULL));
}

static void aim_at_shared_edges(vrc_kernel kernel)
{
    rng r = {1};
    for (int whole = 3; whole < 110; whole += 2) {
        const float size = (float)whole;
        vrc_scene *scene = floor_of_cubes(kernel, size);
        for (int i = 0; i < 60; i++) {
            vrc_vec3 target = v3(0, 1 + size, 0), direction = v3(0, 0, 0);
            target.x = size * ((float)random_below(&r, 2 * SIDE + 1) - 1);
            target.z = size * ((float)random_below(&r, 2 * SIDE + 1) - 1);
            direction.x = (float)random_below(&r, 9) - 4;
            direction.y = -1 - (float)random_below(&r, 9);
            direction.z = (float)random_below(&r, 9) - 4;
            check_hit_at(scene, (vrc_ray){v3_sub(target, direction), 0, direction, 1}, 1);
            check_hit_at(scene, (vrc_ray){target, 0, v3_negate(direction), INFINITY}, 0);
        }
        vrc_scene_destroy(scene);
    }
}

/* The mesh is scaled and then rotated, so world-space rounding is large along its short axes. */
static void cast_inside_a_long_thin_mesh(vrc_kernel kernel)
{
    soup s = {0};
    rng r = {2};
    soup_add_globe(&s, 3, 0.5f, &r);
    vrc_mesh *mesh = soup_mesh(&s, kernel);
    for (int power = 10; power <= 58; power += 4) {
        const vrc_mat4 transform = vrc_mat4_compose(
            v3(0, 0, 0), vrc_quat_from_axis_angle(random_direction(&r), 1), v3(ldexpf(1, power), 1, 1));
        vrc_scene *scene = create_scene(kernel, NULL);
        assert_ok(vrc_scene_add(scene, mesh, &transform, NULL));
        for (uint32_t i = 0; i < s.count; i++) {
            const vrc_vec3 corner = vrc_mat4_transform_point(&transform, s.triangles[i].a);
            assert_holds(vrc_scene_blocks_ray(scene, &(vrc_ray){{0, 0, 0}, 0, corner, INFINITY}, NULL));
            const vrc_ray across = {{0, 0, 0}, 0, random_direction(&r), INFINITY};
            assert_holds(vrc_scene_blocks_ray(scene, &across, NULL));
        }
        vrc_scene_destroy(scene);
    }
    vrc_mesh_destroy(mesh);
    soup_free(&s);
}

PROPERTY(no_ray_passes_between_instances_that_meet, on_every_kernel(aim_at_shared_edges))
PROPERTY(no_ray_leaves_a_mesh_however_stretched, on_every_kernel(cast_inside_a_long_thin_mesh))

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_ray_passes_between_instances_that_meet),
        cmocka_unit_test(no_ray_leaves_a_mesh_however_stretched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
