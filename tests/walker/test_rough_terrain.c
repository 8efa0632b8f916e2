/* Random walks through generated levels that are rougher than real ones. */
#include "math/vec3.h"
#include "support/check.h"
#include "walker/random_walk.h"

static void random_walk_in_scattered_triangles(void **state)
{
    soup level = {0};
    rng r = {1};
    soup_add_scattered(&level, 500, 12, 2, &r);
    for (uint32_t i = 0; i < level.count; i++) {
        vrc_triangle *t = &level.triangles[i];
        const float drop = t->a.y * 0.85f;
        t->a.y -= drop;
        t->b.y -= drop;
        t->c.y -= drop;
    }
    random_walk(&level, random_walk_steps(5000), 2, *(const vrc_walker_desc *)*state);
}

enum { SIDE = 40 };

/* Half-metre cells, with corners up to a height that grows by `growth` from row to row. */
static soup make_rough_terrain(float height, float growth, rng *r)
{
    soup level = {0};
    vrc_vec3 grid[SIDE][SIDE];
    for (int x = 0; x < SIDE; x++)
        for (int z = 0; z < SIDE; z++)
            grid[x][z] =
                v3(0.5f * (float)x, random_between(r, 0, height + growth * (float)x), 0.5f * (float)z);
    for (int x = 1; x < SIDE; x++)
        for (int z = 1; z < SIDE; z++)
            soup_add_quad(&level, grid[x - 1][z - 1], grid[x - 1][z], grid[x][z], grid[x][z - 1]);
    return level;
}

static void random_walk_on_rough_terrain(void **state)
{
    soup level = make_rough_terrain(0, 0.03f, &(rng){3});
    random_walk(&level, random_walk_steps(5000), 4, *(const vrc_walker_desc *)*state);
}

/* A constant input may be blocked. If it moved the walker backwards, the walker would jitter. */
static void rough_terrain_never_moves_it_backwards(void **state)
{
    rng r = {5};
    soup level = make_rough_terrain(0.9f, 0, &r);
    vrc_mesh *mesh = soup_mesh(&level, VRC_KERNEL_BEST);
    vrc_scene *scene;
    vrc_walker *walker;
    (void)state;
    assert_ok(vrc_scene_create(NULL, &scene, NULL));
    assert_ok(vrc_scene_add(scene, mesh, NULL, NULL));
    assert_ok(vrc_walker_create(&(vrc_walker_desc){.struct_size = sizeof(vrc_walker_desc)}, &walker, NULL));
    const vrc_walker_report *now = vrc_walker_get_report(walker);
    for (int walk = 0; walk < 150; walk++) {
        const float angle = (float)walk;
        const vrc_walker_input input = {.struct_size = sizeof input,
                                        .velocity = {3 * cosf(angle), 0, 3 * sinf(angle)}};
        assert_ok(vrc_walker_teleport(walker, v3(random_between(&r, 5, 15), 1, random_between(&r, 5, 15))));
        for (int frame = 0; frame < 100; frame++) {
            const bool was_grounded = now->grounded;
            assert_ok(vrc_walker_step(walker, scene, &input, 1.0f / 60));
            if (was_grounded && now->grounded) assert_true(v3_dot(now->velocity, input.velocity) > -0.5f);
        }
    }
    vrc_walker_destroy(walker);
    vrc_scene_destroy(scene);
    vrc_mesh_destroy(mesh);
    soup_free(&level);
}

int main(void)
{
    vrc_walker_desc standard = {0}, ball = {.radius = 0.45f, .height = 0.9f, .step_height = 0.2f},
                    thin = {.radius = 0.12f, .step_height = 0.6f, .max_slope = 1};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(random_walk_in_scattered_triangles, &standard),
        cmocka_unit_test_prestate(random_walk_in_scattered_triangles, &ball),
        cmocka_unit_test_prestate(random_walk_in_scattered_triangles, &thin),
        cmocka_unit_test_prestate(random_walk_on_rough_terrain, &standard),
        cmocka_unit_test_prestate(random_walk_on_rough_terrain, &ball),
        cmocka_unit_test_prestate(random_walk_on_rough_terrain, &thin),
        cmocka_unit_test(rough_terrain_never_moves_it_backwards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
