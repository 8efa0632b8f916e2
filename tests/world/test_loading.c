#include "fake_reader.h"
#include "support/check.h"
#include "support/counting_allocator.h"

#include <stdio.h>
#include <string.h>

#define EVERYTHING WORLD_FILES "/everything.world"

static void check_objects(vrc_world *world)
{
    assert_int_equal(vrc_world_object_count(world), 5);
    const vrc_world_object *gate = vrc_world_object_at(world, 0),
                           *lift = vrc_world_find_object(world, "LIFT");
    assert_string_equal(gate->name, "gate");
    assert_true(gate->parent == lift && !lift->model && gate->model == vrc_world_find_model(world, "Tile"));
    assert_vec3_near(vrc_mat4_transform_point(&gate->transform, (vrc_vec3){1, 1, 1}), 6.5, 2, -3, 0);
    assert_near(gate->color[3], 0.4f, 0);
    assert_vec3_near(vrc_mat4_transform_point(&vrc_world_object_at(world, 4)->transform, (vrc_vec3){0, 2, 1}),
                     -9, 4, 2, 0);

    const vrc_scene *solid = vrc_world_scene(world), *visible = vrc_world_visible_scene(world);
    assert_int_equal(vrc_scene_instance_count(solid), 2);
    assert_int_equal(vrc_scene_instance_count(visible), 3);
    assert_int_equal(vrc_scene_layers(solid, vrc_world_find_object(world, "floor")->instance), 6);
    const vrc_ray at_gate = {{6, 5, 0.5f}, 0, {0, -1, 0}, 9}, at_fern = {{21.4f, 5, 0}, 0, {0, -1, 0}, 9};
    vrc_hit hit;
    assert_true(vrc_scene_cast_ray(solid, &at_gate, NULL, &hit));
    assert_near(hit.t, 4, 0);
    assert_ptr_equal(vrc_world_instance_object(world, solid, hit.instance), gate);
    assert_false(vrc_scene_blocks_ray(solid, &at_fern, NULL));
    assert_true(vrc_scene_cast_ray(visible, &at_fern, NULL, &hit));
    assert_string_equal(vrc_world_instance_object(world, visible, hit.instance)->model->name, "tall fern");
}

static void check_places_and_lights(const vrc_world *world)
{
    assert_true(vrc_world_start_count(world) == 1 && vrc_world_waypoint_count(world) == 2);
    assert_vec3_near(vrc_world_start_at(world, 0)->position, 0, 0, 8, 0);
    assert_vec3_near(vrc_world_start_at(world, 0)->direction, -1, 0, 0, 0);
    assert_near(vrc_world_start_at(world, 0)->heading, VRC_PI / 2, 0);
    assert_string_equal(vrc_world_waypoint_at(world, 0)->name, "");
    assert_string_equal(vrc_world_waypoint_at(world, 1)->name, "landing");
    assert_null(vrc_world_waypoint_at(world, 2));

    assert_int_equal(vrc_world_light_count(world), 3);
    const vrc_world_light *sun = vrc_world_light_at(world, 1), *lamp = vrc_world_light_at(world, 2);
    assert_int_equal(vrc_world_light_at(world, 0)->kind, VRC_LIGHT_AMBIENT);
    assert_true(sun->kind == VRC_LIGHT_DIRECTIONAL && lamp->kind == VRC_LIGHT_POINT);
    assert_vec3_near(sun->direction, -0.6, -0.8, 0, 1e-7);
    assert_true(lamp->color[0] == 4 && lamp->color[1] == 2 && lamp->range == 8 && lamp->position.y == 2.5f);
    const vrc_world_fog *fog = vrc_world_get_fog(world);
    assert_true(fog->color[1] == 0.75f && fog->start == 20 && fog->end == 120);
}

static void every_statement_is_loaded(void **state)
{
    (void)state;
    vrc_world *world;
    assert_ok(vrc_world_load(EVERYTHING, NULL, &world, NULL));
    check_objects(world);
    check_places_and_lights(world);
    assert_int_equal(vrc_world_model_count(world), 3);
    assert_string_equal(vrc_world_model_at(world, 1)->path, WORLD_FILES "/models/tile.x");
    assert_ptr_equal(vrc_world_model_at(world, 1)->mesh, vrc_world_model_at(world, 2)->collision_mesh);
    assert_null(vrc_world_model_at(world, 1)->collision_model);
    vrc_world_destroy(world);
}

static void each_file_is_read_once_and_a_server_reads_only_what_is_solid(void **state)
{
    (void)state;
    static const char text[] = "world 1\nmodel a a.x collision low.x\nmodel b ./a.x collision none\n"
                               "model c A.x collision low.x\nobject a\nobject a\nobject b";
    for (uint32_t flags = 0; flags <= VRC_WORLD_COLLISION_ONLY; flags++) {
        fake_reader reader = {0};
        vrc_world_desc desc = fake_reader_desc(&reader);
        desc.flags = flags;
        vrc_world *world;
        assert_ok(vrc_world_load_memory(text, sizeof text, NULL, &desc, &world, NULL));
        assert_int_equal(reader.reads, flags ? 1 : 3);
        assert_int_equal(vrc_scene_instance_count(vrc_world_visible_scene(world)), flags ? 0 : 3);
        const vrc_world_object *object = vrc_world_object_at(world, 1);
        assert_ptr_equal(vrc_scene_mesh(vrc_world_scene(world), object->instance),
                         object->model->collision_mesh);
        assert_ptr_not_equal(object->model->mesh, object->model->collision_mesh);
        assert_null(vrc_world_get_fog(world));
        vrc_world_destroy(world);
    }
}

static void paths_are_relative_to_the_file_unless_absolute(void **state)
{
    (void)state;
    const char *cases[][2] = {
        {"a.x", "levels/a.x"},           {"..\\art\\.\\a#1.x", "levels/../art/a#1.x"},
        {"/art/a.x", "/art/a.x"},        {"C:\\art\\a.x", "C:/art/a.x"},
        {"\\\\disk\\a.x", "//disk/a.x"}, {"\"caf\xc3\xa9 #2.x\"", "levels/caf\xc3\xa9 #2.x"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[64];
        snprintf(text, sizeof text, "world 1\nmodel a %s", cases[i][0]);
        vrc_world *world;
        assert_ok(fake_reader_load(text, &world, NULL));
        assert_string_equal(vrc_world_model_at(world, 0)->path, cases[i][1]);
        vrc_world_destroy(world);
    }
}

static void equivalent_paths_name_one_file(void **state)
{
    (void)state;
    static const struct {
        const char *first, *second;
        int reads;
    } cases[] = {{"a.x", "props/../a.x", 1},        {"a.x", "..\\levels\\a.x", 1},
                 {"../a.x", "b/c/../../../a.x", 1}, {"../../a.x", "../../b/../a.x", 1},
                 {"/b/../a.x", "/a.x", 1},          {"a.x", "../a.x", 2},
                 {"../a.x", "../../../a.x", 2},     {"../a.x", "/../a.x", 2},
                 {"../a.x", "C:/../a.x", 2},        {"a.x", "b/.../a.x", 2},
                 {"/b/a.x", "//b/a.x", 2}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[96];
        snprintf(text, sizeof text, "world 1\nmodel a %s\nmodel b \"%s\"", cases[i].first, cases[i].second);
        fake_reader reader = {0};
        const vrc_world_desc desc = fake_reader_desc(&reader);
        vrc_world *world;
        assert_ok(vrc_world_load_memory(text, strlen(text), "./levels/a.world", &desc, &world, NULL));
        assert_int_equal(reader.reads, cases[i].reads);
        vrc_world_destroy(world);
    }
}

static void a_printed_matrix_may_end_in_nearly_one(void **state)
{
    (void)state;
    vrc_world *world;
    assert_ok(fake_reader_load("world 1\ngroup a matrix 1 0 0 5  0 1 0 0  0 0 1 0  -0 0 -0 0.9999999", &world,
                               NULL));
    const vrc_mat4 *local = &vrc_world_object_at(world, 0)->local;
    assert_true(local->m[12] == 5 && local->m[15] == 1);
    vrc_world_destroy(world);
}

static void rotations_are_yaw_pitch_and_roll_in_degrees(void **state)
{
    (void)state;
    for (int angle = -750; angle <= 750; angle += 75) {
        char text[96];
        snprintf(text, sizeof text, "World 1\r\nGROUP g Rotation %d, %d, 20 scale 1 -2 3\r\n", angle,
                 100 - angle);
        vrc_world *world;
        assert_ok(fake_reader_load(text, &world, NULL));
        const vrc_quat rotation = vrc_quat_from_yaw_pitch_roll(
            VRC_RADIANS((float)angle), VRC_RADIANS((float)(100 - angle)), VRC_RADIANS(20));
        const vrc_mat4 expected = vrc_mat4_compose((vrc_vec3){0, 0, 0}, rotation, (vrc_vec3){1, -2, 3});
        for (int i = 0; i < 16; i++)
            assert_near(vrc_world_object_at(world, 0)->local.m[i], expected.m[i], 1e-5);
        vrc_world_destroy(world);
    }
}

static void a_very_deep_chain_given_backwards_loads(void **state)
{
    (void)state;
    enum { DEPTH = 50000, LINE = 64 };
    char *text = test_malloc((size_t)DEPTH * LINE), *end = text;
    end += snprintf(end, LINE, "world 1\ngroup g0\n");
    for (int i = DEPTH - 1; i > 0; i--)
        end += snprintf(end, LINE, "group g%d parent g%d position 1 0 0\n", i, i - 1);
    vrc_world *world;
    assert_ok(fake_reader_load(text, &world, NULL));
    assert_vec3_near(vrc_mat4_position(&vrc_world_object_at(world, 1)->transform), DEPTH - 1, 0, 0, 0);
    vrc_world_destroy(world);
    test_free(text);
}

static void each_allocation_may_fail(void **state)
{
    (void)state;
    vrc_status status = VRC_ERROR_OUT_OF_MEMORY;
    for (size_t fail_at = 1; status != VRC_OK; fail_at++) {
        counting_allocator counter;
        counting_allocator_init(&counter, fail_at);
        const vrc_world_desc desc = {.struct_size = sizeof desc, .allocator = &counter.allocator};
        vrc_world *world;
        vrc_error error;
        status = vrc_world_load(EVERYTHING, &desc, &world, &error);
        assert_int_equal(status, counter.requests >= fail_at ? VRC_ERROR_OUT_OF_MEMORY : VRC_OK);
        assert_int_equal(error.status, status);
        assert_int_equal(world != NULL, status == VRC_OK);
        vrc_world_destroy(world);
        assert_int_equal(counter.live_blocks, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_statement_is_loaded),
        cmocka_unit_test(each_file_is_read_once_and_a_server_reads_only_what_is_solid),
        cmocka_unit_test(paths_are_relative_to_the_file_unless_absolute),
        cmocka_unit_test(equivalent_paths_name_one_file),
        cmocka_unit_test(a_printed_matrix_may_end_in_nearly_one),
        cmocka_unit_test(rotations_are_yaw_pitch_and_roll_in_degrees),
        cmocka_unit_test(a_very_deep_chain_given_backwards_loads),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
