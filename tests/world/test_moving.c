#include "fake_reader.h"
#include "support/check.h"

#include <math.h>

static vrc_world *load_lift(void)
{
    vrc_world *world;
    assert_ok(
        fake_reader_load("world 1\nmodel a a.x\ngroup lift\ngroup arm parent lift position 10 0 0\n"
                         "object a name hand parent arm position 0 1 0\nobject a name cabin parent lift\n"
                         "object a name ground position 20 0 0",
                         &world, NULL));
    return world;
}

static float height_at(const vrc_scene *scene, float x)
{
    vrc_hit hit;
    assert_true(vrc_scene_cast_ray(scene, &(vrc_ray){{x, 100, 0}, 0, {0, -1, 0}, INFINITY}, NULL, &hit));
    return hit.position.y;
}

static void check_heights(vrc_world *world, float lift)
{
    const vrc_scene *scenes[] = {vrc_world_scene(world), vrc_world_visible_scene(world)};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        assert_near(height_at(scenes[i], 0), lift, 0);
        assert_near(height_at(scenes[i], 10), lift + 1, 0);
        assert_near(height_at(scenes[i], 20), 0, 0);
    }
    assert_near(vrc_world_find_object(world, "hand")->transform.m[13], lift + 1, 0);
}

static void descendants_move_with_an_object(void **state)
{
    (void)state;
    vrc_world *world = load_lift();
    const vrc_scene *scene = vrc_world_scene(world);
    const vrc_world_object *lift = vrc_world_find_object(world, "lift");
    const vrc_mat4 up = vrc_mat4_translation((vrc_vec3){0, 3, 0});
    const vrc_aabb everywhere = {{-99, -99, -99}, {99, 99, 99}};
    const uint64_t revision = vrc_scene_revision(scene);
    vrc_movement movements[3];
    assert_ok(vrc_world_move(world, lift, &up));
    check_heights(world, 3);
    assert_int_equal(vrc_scene_movements(scene, revision, &everywhere, NULL, movements, 3, NULL), 2);
    assert_ok(vrc_world_teleport(world, lift, NULL));
    check_heights(world, 0);
    assert_int_equal(vrc_scene_movements(scene, revision, &everywhere, NULL, movements, 3, NULL), 0);
    vrc_world_destroy(world);
}

static void a_refused_move_changes_nothing(void **state)
{
    (void)state;
    vrc_world *world = load_lift(), *other = load_lift();
    const vrc_world_object *lift = vrc_world_find_object(world, "lift");
    const vrc_mat4 refused[] = {vrc_mat4_scaling((vrc_vec3){1, 0, 1}),
                                vrc_mat4_translation((vrc_vec3){NAN, 0, 0}), vrc_mat4_perspective(1, 1, 1, 9),
                                vrc_mat4_scaling((vrc_vec3){2e17f, 1, 1})}; /* Too far only for the arm. */
    const uint64_t revision = vrc_scene_revision(vrc_world_scene(world));
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_int_equal(vrc_world_move(world, lift, &refused[i]), VRC_ERROR_INVALID_ARGUMENT);
    assert_int_equal(vrc_world_move(other, lift, NULL), VRC_ERROR_INVALID_ARGUMENT);
    assert_int_equal(vrc_world_move(NULL, lift, NULL), VRC_ERROR_INVALID_ARGUMENT);
    assert_int_equal(vrc_world_move(world, NULL, NULL), VRC_ERROR_INVALID_ARGUMENT);
    assert_int_equal(vrc_scene_revision(vrc_world_scene(world)), revision);
    check_heights(world, 0);
    assert_null(vrc_world_instance_object(world, vrc_world_scene(other),
                                          vrc_world_find_object(other, "hand")->instance));
    vrc_world_destroy(world);
    vrc_world_destroy(other);
}

static void an_instance_of_the_caller_is_not_taken_for_a_removed_one(void **state)
{
    (void)state;
    vrc_world *world = load_lift();
    vrc_scene *scene = vrc_world_scene(world);
    const vrc_world_object *cabin = vrc_world_find_object(world, "cabin");
    assert_ok(vrc_scene_remove(scene, cabin->instance));
    assert_null(vrc_world_instance_object(world, scene, cabin->instance));
    for (int i = 0; i < 2; i++) {
        vrc_instance own;
        assert_ok(vrc_scene_add(scene, cabin->model->mesh, NULL, &own));
        assert_null(vrc_world_instance_object(world, scene, own));
    }
    const vrc_mat4 up = vrc_mat4_translation((vrc_vec3){0, 3, 0});
    assert_ok(vrc_world_move(world, cabin->parent, &up));
    assert_near(height_at(scene, 0), 0, 0);
    assert_near(height_at(scene, 10), 4, 0);
    vrc_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(descendants_move_with_an_object),
        cmocka_unit_test(a_refused_move_changes_nothing),
        cmocka_unit_test(an_instance_of_the_caller_is_not_taken_for_a_removed_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
