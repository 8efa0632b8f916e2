#include <math.h>

#include "snow.h"
#include "support/check.h"

/* A level square of the given half width. */
static vrc_instance add_square(vrc_scene *scene, float half, float y)
{
    static const vrc_vec3 corners[] = {{-1, 0, -1}, {1, 0, -1}, {1, 0, 1},
                                       {-1, 0, -1}, {1, 0, 1},  {-1, 0, 1}};
    const vrc_mesh_desc desc = {
        .struct_size = sizeof desc, .vertex_count = 6, .triangle_count = 2, .positions = corners};
    const vrc_mat4 place =
        vrc_mat4_compose((vrc_vec3){0, y, 0}, vrc_quat_identity(), (vrc_vec3){half, 1, half});
    vrc_mesh *mesh;
    vrc_instance instance;
    assert_ok(vrc_mesh_create(&desc, &mesh, NULL));
    assert_ok(vrc_scene_add(scene, mesh, &place, &instance));
    vrc_mesh_destroy(mesh);
    return instance;
}

/* Flakes slant by at most 1 in 2, so none gets 1 m in under a roof that is 2 m up. */
static bool is_sheltered(vrc_vec3 p) { return p.y < 1.99f && fabsf(p.x) < 3 && fabsf(p.z) < 3; }

static void snow_settles_on_the_roof_and_the_ground_but_not_indoors(void **state)
{
    (void)state;
    static snow s;
    vrc_scene *scene;
    assert_ok(vrc_scene_create(NULL, &scene, NULL));
    add_square(scene, 50, 0);
    const vrc_instance roof = add_square(scene, 4, 2);
    for (int step = 0; step < 40; step++) {
        snow_step(&s, scene, (vrc_sphere){{0, 1, 0}, 8}, 0.1f);
        for (size_t i = 0; i < FALLING_FLAKES; i++)
            if (is_falling(&s.flakes[i]))
                assert_true(s.flakes[i].origin.y > 0 && !is_sheltered(s.flakes[i].origin));
    }

    size_t on_roof = 0;
    for (size_t i = 0; i < snow_settled_count(&s); i++) {
        const bool is_on_roof = s.settled[i].instance.index == roof.index;
        vrc_mat4 to_world;
        assert_true(vrc_scene_transform(scene, s.settled[i].instance, &to_world));
        const vrc_vec3 position = vrc_mat4_transform_point(&to_world, s.settled[i].position);
        assert_near(position.y, is_on_roof ? 2 : 0, 1e-4);
        assert_false(is_sheltered(position));
        on_roof += is_on_roof;
    }
    /* The roof is a quarter of the area. */
    assert_between((double)on_roof / (double)snow_settled_count(&s), 0.15, 0.35);
    vrc_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(snow_settles_on_the_roof_and_the_ground_but_not_indoors)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
