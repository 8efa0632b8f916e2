/* Version 2 of the format: solids, saved meshes, height fields and instance flags. */
#include "fake_reader.h"
#include "support/check.h"
#include "support/counting_allocator.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SAMPLE WORLD_FILES "/version_2/geometry.world"

/* NaN where there is nothing below. */
static float height_at(vrc_world *world, float x, float z)
{
    const vrc_ray down = {{x, 64, z}, 0, {0, -1, 0}, INFINITY};
    const vrc_filter all = {.flags = VRC_FILTER_SENSORS};
    vrc_hit hit;
    return vrc_scene_cast_ray(vrc_world_scene(world), &down, &all, &hit) ? hit.position.y : NAN;
}

static void the_frozen_sample_keeps_its_meaning(void **state)
{
    (void)state;
    static const struct {
        float top;
        vrc_mesh_kind kind;
        bool is_solid, has_model;
        uint64_t flags;
    } objects[] = {{1.5f, VRC_MESH_KIND_SPHERE, true, false, 0},
                   {2, VRC_MESH_KIND_CAPSULE, true, false, 0},
                   {4, VRC_MESH_KIND_BOX, true, false, VRC_INSTANCE_SENSOR},
                   {3, VRC_MESH_KIND_HULL, true, true, 0},
                   {3, VRC_MESH_KIND_TRIANGLES, true, true, 0},
                   {3, VRC_MESH_KIND_TRIANGLES, false, false, 0},
                   {6, VRC_MESH_KIND_HEIGHT_FIELD, false, false, VRC_INSTANCE_ONE_WAY},
                   {1, VRC_MESH_KIND_CAPSULE, true, true, 0}};
    for (uint32_t flags = 0; flags <= VRC_WORLD_COLLISION_ONLY; flags++) {
        vrc_world *world;
        assert_ok(vrc_world_load(SAMPLE, &(vrc_world_desc){.struct_size = 8, .flags = flags}, &world, NULL));
        assert_int_equal(vrc_world_object_count(world), COUNT_OF(objects));
        for (size_t i = 0; i < COUNT_OF(objects); i++) {
            const vrc_world_object *object = vrc_world_object_at(world, i);
            const vrc_mesh *mesh = object->model->collision_mesh;
            assert_near(height_at(world, 10 * (float)i, 0), objects[i].top, 1e-5);
            assert_int_equal(vrc_mesh_get_kind(mesh), objects[i].kind);
            assert_int_equal(vrc_mesh_flags(mesh), objects[i].is_solid ? VRC_MESH_SOLID : 0);
            assert_int_equal(vrc_scene_flags(vrc_world_scene(world), object->instance), objects[i].flags);
            assert_int_equal(vrc_scene_flags(vrc_world_visible_scene(world), object->visible_instance), 0);
            assert_int_equal(object->model->model != NULL, objects[i].has_model && !flags);
            assert_int_equal(object->model->mesh != NULL, !flags);
        }
        assert_ptr_equal(vrc_world_find_model(world, "shell")->model,
                         vrc_world_find_model(world, "block")->model);
        assert_string_equal(vrc_world_find_model(world, "ball")->path, "");
        assert_vec3_near(vrc_world_bounds(world).min, -1.5, -1.5, -3, 1e-5);
        vrc_world_destroy(world);
    }
}

static void each_allocation_may_fail(void **state)
{
    (void)state;
    counting_allocator counter;
    const vrc_world_desc desc = {.struct_size = sizeof desc, .allocator = &counter.allocator};
    for (size_t fail_at = 1, is_done = false; !is_done; fail_at++) {
        counting_allocator_init(&counter, fail_at);
        vrc_world *world;
        const vrc_status status = vrc_world_load(SAMPLE, &desc, &world, NULL);
        is_done = counter.requests < fail_at;
        assert_int_equal(status, is_done ? VRC_OK : VRC_ERROR_OUT_OF_MEMORY);
        vrc_world_destroy(world);
        assert_int_equal(counter.live_blocks, 0);
    }
}

/* Every file has these bytes. As an image they are 3 by 2 pixels. */
typedef struct one_file {
    const void *bytes;
    size_t size;
    int reads;
} one_file;

static vrc_status read_copy(void *user, const char *path, vrc_world_data *out, vrc_error *error)
{
    (void)path, (void)error;
    one_file *file = user;
    file->reads++;
    void *copy = malloc(file->size + 1);
    assert_non_null(copy);
    *out = (vrc_world_data){memcpy(copy, file->bytes, file->size), file->size, 3, 2, free};
    return VRC_OK;
}

static vrc_status load(const char *lines, one_file *file, vrc_world **world, vrc_error *error)
{
    char text[256];
    snprintf(text, sizeof text, "world 2\nmodel a %s\nobject a", lines);
    const vrc_world_desc desc = {
        .struct_size = sizeof desc, .user = file, .read_file = read_copy, .read_image = read_copy};
    return vrc_world_load_memory(text, strlen(text), NULL, &desc, world, error);
}

static void every_type_of_sample_gives_the_same_heights(void **state)
{
    (void)state;
    static const uint16_t pixels[] = {0, 0, 0, 0, 0x8001, 0};
    const struct {
        const char *geometry;
        one_file file;
        double height;
    } cases[] = {
        {"heightfield f height 8", {pixels, sizeof pixels, 0}, 8.0 * 0x8001 / 0xffff},
        {"heightfield f raw uint8", {"\0\0\0\x33", 4, 0}, 0.2},
        {"HEIGHTFIELD f Raw UInt16\n height 8", {"\0\0\0\0\0\0\x01\x80", 8, 0}, 8.0 * 0x8001 / 0xffff},
        {"heightfield f raw uint16be 2, 2", {"\0\0\0\0\0\0\x01\x80", 8, 0}, 1.0 * 0x0180 / 0xffff},
        {"heightfield f height 2 raw float32", {"\0\0\xc0\x7f\0\0\0\0\0\0\0\0\0\0\x20\xc0", 16, 0}, -5}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        one_file file = cases[i].file;
        vrc_world *world;
        assert_ok(load(cases[i].geometry, &file, &world, NULL));
        assert_near(height_at(world, 0.75f, 0.75f), cases[i].height / 2, 1e-5);
        assert_int_equal(isnan(height_at(world, 0.25f, 0.25f)) != 0, cases[i].height < 0);
        vrc_world_destroy(world);
    }
}

static void equal_geometry_is_built_once(void **state)
{
    (void)state;
    one_file file = {"abcd", 4, 0};
    vrc_world *world;
    assert_ok(load("heightfield f raw uint8\nmodel b heightfield x/../f cell 1 raw uint8\n"
                   "model c heightfield f raw uint8 cell 2",
                   &file, &world, NULL));
    assert_int_equal(file.reads, 2);
    assert_ptr_equal(vrc_world_model_at(world, 0)->mesh, vrc_world_model_at(world, 1)->mesh);
    assert_near(vrc_mesh_bounds(vrc_world_model_at(world, 2)->mesh).max.x, 2, 0);
    vrc_world_destroy(world);
}

static void tiles_share_the_very_same_edge(void **state)
{
    (void)state;
    one_file file = {"aaaa", 4, 0};
    vrc_world *world;
    assert_ok(load("heightfield f raw uint8 cell 0.3 first 6 -1\n"
                   "model b heightfield f raw uint8 cell 0.3 first 7, -1\nobject b",
                   &file, &world, NULL));
    const vrc_aabb left = vrc_mesh_bounds(vrc_world_model_at(world, 0)->mesh);
    const vrc_aabb right = vrc_mesh_bounds(vrc_world_model_at(world, 1)->mesh);
    assert_vec3_near(left.min, 1.8, 'a' / 255.0, -0.3, 1e-6);
    assert_near(left.max.x, right.min.x, 0);
    assert_near(height_at(world, left.max.x, -0.1f), 'a' / 255.0, 1e-5);
    vrc_world_destroy(world);
}

static void a_mistake_gives_its_line_and_cause(void **state)
{
    (void)state;
    static const char *const mistakes[][2] = {
        {"sphere", "expected a number after 'sphere'"},
        {"sphere -1", "line 2: a size must be above zero"},
        {"box 1 2", "expected a number after '2'"},
        {"capsule 1 1.5", "at least twice its radius"},
        {"sphere 1\nobject a scale 1 2 1", "line 3: the transform has non-uniform scale"},
        {"sphere 1 sensor", "'sensor' is not a property of a model"},
        {"hull", "expected a file after 'hull'"},
        {"saved f", "line 2: f: "},
        {"heightfield f", "line 2: f: 6 bytes are not 3 by 2 samples of 2 bytes"},
        {"heightfield f raw int7", "expected 'uint8'"},
        {"heightfield f raw uint8", "6 bytes are not a square of 1-byte samples"},
        {"heightfield f raw uint8 6 1", "at least 2 columns and 2 rows"},
        {"heightfield f raw uint8 4294967295 4294967295", "6 bytes are not 4294967295 by"},
        {"heightfield f first 0.5 0", "line 2: the first column and row are whole numbers"},
        {"heightfield f first 0 -1e30", "line 2: the first column and row are whole numbers"},
        {"heightfield f first 4", "expected a number after '4'"},
        {"heightfield f cell 1 cell 2", "'cell' is given twice"}};
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        one_file file = {"abcdef", 6, 0};
        vrc_world *world;
        vrc_error error;
        assert_int_equal(load(mistakes[i][0], &file, &world, &error), VRC_ERROR_FORMAT);
        assert_contains(error.message, mistakes[i][1]);
    }
}

static void version_1_keeps_its_meaning(void **state)
{
    (void)state;
    vrc_world *world;
    vrc_error error;
    assert_ok(fake_reader_load("world 1\nmodel a box collision hull\nmodel b saved\nobject a", &world, NULL));
    assert_string_equal(vrc_world_find_model(world, "a")->path, "levels/box");
    assert_non_null(vrc_world_find_model(world, "a")->collision_model);
    vrc_world_destroy(world);
    assert_int_equal(fake_reader_load("world 1\nmodel a sphere 1", &world, &error), VRC_ERROR_FORMAT);
    assert_contains(error.message, "line 2: 'sphere' needs a file that begins with 'world 2'");
    assert_int_equal(fake_reader_load("world 1\nobject a sensor", &world, &error), VRC_ERROR_FORMAT);
    assert_contains(error.message, "'sensor' needs");
}

static void a_program_that_reads_its_own_models_opens_every_file(void **state)
{
    (void)state;
    vrc_world *world;
    vrc_error error;
    assert_int_equal(fake_reader_load("world 2\nmodel a saved f", &world, &error), VRC_ERROR_UNSUPPORTED);
    assert_contains(error.message, "read_file");
    assert_int_equal(fake_reader_load("world 2\nmodel a heightfield f", &world, &error),
                     VRC_ERROR_UNSUPPORTED);
    assert_contains(error.message, "read_image");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_frozen_sample_keeps_its_meaning),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(every_type_of_sample_gives_the_same_heights),
        cmocka_unit_test(equal_geometry_is_built_once),
        cmocka_unit_test(tiles_share_the_very_same_edge),
        cmocka_unit_test(a_mistake_gives_its_line_and_cause),
        cmocka_unit_test(version_1_keeps_its_meaning),
        cmocka_unit_test(a_program_that_reads_its_own_models_opens_every_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
