#include "fake_reader.h"
#include "support/check.h"

#include <stdio.h>
#include <string.h>

/* Each follows two good lines. */
static const char *const mistakes[][2] = {
    {"objekt a", "line 3: 'objekt' is neither a statement nor a property of a model"},
    {"object", "line 3: expected a model's name after 'object'"},
    {"object b", "line 3: no model is named 'b'"},
    {"object a object a", "a statement starts its own line"},
    {"object a position 1 2\nobject a", "line 3: expected a number after '2'"},
    {"object a\nposition 1 2 3 4", "line 4: '4' is one number too many for an object"},
    {"object a position 1,5 0 0", "'1,5' holds a comma"},
    {"object a position 1e30 0 0", "'1e30' is too large"},
    {"object a scale 2 scale 3", "'scale' is given twice"},
    {"object a scale 1 0 1", "a scale cannot be zero"},
    {"object a heading 3", "'heading' is not a property of an object"},
    {"object a color 255 0 0", "from 0 to 1"},
    {"object a collision b.x", "only a model names a collision file"},
    {"object a matrix 1 0 0 0 1 0 0 0 1", "12 or 16 numbers, not 9"},
    {"object a matrix 1 0 0 0 0 1 0 0 0 0 1 0 5 6 7 1", "last row must be 0 0 0 1"},
    {"object a matrix 1 0 0 0 0 1 0 0 0 0 1 0 scale 2", "not both"},
    {"object a matrix 1 2 3 0 4 5 6 0 7 8 9 0", "line 3: the transform is singular"},
    {"group g scale 1e12\nobject a parent g position 1e12 0 0", "line 4: the transform"},
    {"object a parent nobody", "no object or group is named 'nobody'"},
    {"object a parent g\ngroup g parent h\ngroup h parent g", "line 4: 'g' is among its own parents"},
    {"group g parent g", "line 3: 'g' is among its own parents"},
    {"group Door\n\nobject a name door", "line 5: the name 'door' is already given on line 3"},
    {"model A b.x", "line 3: the name 'A' is already given on line 2"},
    {"model b my house.x", "put a path that holds a space in double quotes"},
    {"model b \"\"", "expected a file"},
    {"light spot", "expected 'ambient', 'directional' or 'point'"},
    {"light ambient range 3", "not a property of an ambient light"},
    {"light point range -1", "cannot be negative"},
    {"light directional direction 0 0 0", "a direction cannot be zero"},
    {"fog from 200", "'to' must be farther"},
    {"fog\nfog", "line 4: a world has only one fog"},
};

static vrc_error load_error(const char *text, vrc_status expected)
{
    vrc_world *world;
    vrc_error error;
    assert_int_equal(fake_reader_load(text, &world, &error), expected);
    assert_int_equal(fake_reader_load(text, &world, NULL), expected);
    assert_null(world);
    assert_contains(error.message, "levels/a.world: line ");
    return error;
}

static void an_error_gives_its_line_and_cause(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        char text[128];
        snprintf(text, sizeof text, "world 1\nmodel a a.x\n%s\n", mistakes[i][0]);
        const vrc_error error = load_error(text, VRC_ERROR_FORMAT);
        assert_contains(error.message, mistakes[i][1]);
    }
    assert_int_equal(load_error("\nmodel a a.x", VRC_ERROR_FORMAT).line, 2);
    assert_int_equal(load_error("world 1\nwall", VRC_ERROR_FORMAT).line, 2);
    assert_int_equal(load_error("world 3", VRC_ERROR_UNSUPPORTED).line, 1);
}

static void a_model_that_fails_is_named_with_its_line(void **state)
{
    (void)state;
    vrc_error error = load_error("world 1\nmodel a a.x\n collision missing.x", VRC_ERROR_IO);
    assert_string_equal(error.message, "levels/a.world: line 3: missing.x: cannot read the file");

    /* The cause survives a folder that is longer than the message. */
    static const char text[] = "world 1\nmodel a everything.world";
    char path[1024];
    int length = snprintf(path, sizeof path, "%s/", WORLD_FILES);
    for (int i = 0; i < 30; i++)
        length += snprintf(path + length, sizeof path - (size_t)length, "models/../");
    vrc_world *world;
    assert_int_not_equal(vrc_world_load_memory(text, sizeof text, path, NULL, &world, &error), VRC_OK);
    assert_contains(error.message, "../: line 2: everything.world: ");
    assert_int_equal(error.line, 2);
}

static void bad_arguments_are_refused(void **state)
{
    (void)state;
    vrc_world *world;
    vrc_error error;
    assert_int_equal(vrc_world_load(NULL, NULL, &world, NULL), VRC_ERROR_INVALID_ARGUMENT);
    assert_int_equal(vrc_world_load("a", NULL, NULL, NULL), VRC_ERROR_INVALID_ARGUMENT);
    assert_int_equal(vrc_world_load_memory(NULL, 1, NULL, NULL, &world, NULL), VRC_ERROR_INVALID_ARGUMENT);
    assert_int_equal(vrc_world_load_memory(NULL, 0, NULL, NULL, &world, NULL), VRC_ERROR_FORMAT);
    assert_int_equal(vrc_world_load(WORLD_FILES "/none.world", NULL, &world, &error), VRC_ERROR_IO);
    assert_contains(error.message, "none.world");

    const struct {
        vrc_world_desc desc;
        vrc_status status;
    } cases[] = {{{0}, VRC_ERROR_INVALID_ARGUMENT},
                 {{.struct_size = 8, .flags = 2}, VRC_ERROR_UNSUPPORTED},
                 {{sizeof(vrc_world_desc), .tasks = &(vrc_tasks){0}}, VRC_ERROR_INVALID_ARGUMENT},
                 {{sizeof(vrc_world_desc), .max_file_size = 6}, VRC_ERROR_LIMIT}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(vrc_world_load_memory("world 1", 7, NULL, &cases[i].desc, &world, NULL),
                         cases[i].status);
        assert_int_equal(vrc_world_load(WORLD_FILES "/everything.world", &cases[i].desc, &world, NULL),
                         cases[i].status);
        assert_null(world);
    }
}

static void accessors_accept_a_null_world(void **state)
{
    (void)state;
    assert_false(vrc_world_scene(NULL) || vrc_world_visible_scene(NULL) || vrc_world_get_fog(NULL));
    assert_false(vrc_world_object_count(NULL) || vrc_world_object_at(NULL, 0) ||
                 vrc_world_find_object(NULL, "a"));
    assert_false(vrc_world_model_count(NULL) || vrc_world_model_at(NULL, 0) ||
                 vrc_world_find_model(NULL, "a"));
    assert_false(vrc_world_start_count(NULL) || vrc_world_waypoint_count(NULL) ||
                 vrc_world_light_count(NULL));
    assert_false(vrc_world_start_at(NULL, 0) || vrc_world_waypoint_at(NULL, 0) ||
                 vrc_world_light_at(NULL, 0));
    assert_null(vrc_world_instance_object(NULL, NULL, (vrc_instance){0, 0}));
    vrc_world_destroy(NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_error_gives_its_line_and_cause),
        cmocka_unit_test(a_model_that_fails_is_named_with_its_line),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(accessors_accept_a_null_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
