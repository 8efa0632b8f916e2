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

/* Holds one velocity for four seconds. In the last, a walker that shakes covers a path much longer than the
 * distance that it gets from where it was. */
static bool shakes(vrc_walker *walker, const vrc_scene *scene, vrc_vec3 velocity, int rate)
{
    const vrc_walker_input input = {.struct_size = sizeof input, .velocity = velocity};
    const float dt = 1 / (float)rate;
    for (int frame = 0; frame < 3 * rate; frame++) assert_ok(vrc_walker_step(walker, scene, &input, dt));
    const vrc_vec3 from = vrc_walker_position(walker);
    float path = 0, extent = 0;
    for (int frame = 0; frame < rate; frame++) {
        assert_ok(vrc_walker_step(walker, scene, &input, dt));
        path += dt * v3_length(vrc_walker_get_report(walker)->velocity);
        extent = fmaxf(extent, v3_length(v3_sub(vrc_walker_position(walker), from)));
    }
    return extent > 0.001f && path > 5 * extent;
}

static void pressing_against_steep_terrain_does_not_shake_it(void **state)
{
    const int rates[] = {30, 60, 90};
    rng r = {6};
    soup level = make_rough_terrain(1.5f, 0, &r);
    vrc_scene *scene;
    (void)state;
    assert_ok(vrc_scene_create(NULL, &scene, NULL));
    soup_place(&level, scene, NULL);
    for (long walk = 0; walk < random_walk_steps(5000) / 16; walk++) {
        vrc_walker_desc desc = {.struct_size = sizeof desc, .position.y = 1.6f};
        desc.radius = random_between(&r, 0.2f, 0.4f);
        desc.position.x = random_between(&r, 5, 15);
        desc.position.z = random_between(&r, 5, 15);
        const float angle = (float)walk, speed = random_between(&r, 1, 5);
        vrc_walker *walker;
        assert_ok(vrc_walker_create(&desc, &walker, NULL));
        if (shakes(walker, scene, v3(speed * cosf(angle), 0, speed * sinf(angle)), rates[walk % 3]))
            fail_msg("walk %ld shakes", walk);
        vrc_walker_destroy(walker);
    }
    vrc_scene_destroy(scene);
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
        cmocka_unit_test(pressing_against_steep_terrain_does_not_shake_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
