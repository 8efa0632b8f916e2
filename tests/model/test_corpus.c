/* Public .x files against the tables that an independent reader made of them. */
#include "core/file.h"
#include "core/memory.h"
#include "invariants.h"
#include "models.h"

#include <stdlib.h>
#include <string.h>

enum { TRIANGLES, BOX_MIN, BOX_MAX = BOX_MIN + 3, MIN_AREA = BOX_MAX + 3, MAX_AREA, COLUMN_COUNT };

static vrc_allocator heap;

static const char *path_of(const char *folder, const char *name)
{
    static char path[4096];
    snprintf(path, sizeof path, "%s/%s/%s", VRC_X_FILES, folder, name);
    return path;
}

static char *read_table(const char *folder, const char *name)
{
    char *text;
    size_t size;
    vrc_read_file(path_of(folder, name), &heap, SIZE_MAX, &text, &size, NULL);
    return text;
}

static void check_geometry(const vrc_model *model, char *row)
{
    double expected[COLUMN_COUNT], max_coordinate = 0;
    for (int i = 0; i < COLUMN_COUNT; i++) expected[i] = strtod(row, &row);
    for (int i = BOX_MIN; i < MIN_AREA; i++) max_coordinate = fmax(max_coordinate, fabs(expected[i]));
    const model_totals totals = totals_of(model);
    const vrc_aabb box = vrc_model_bounds(model);
    assert_int_equal(totals.triangles, expected[TRIANGLES]);
    assert_vec3_near(box.min, expected[BOX_MIN], expected[BOX_MIN + 1], expected[BOX_MIN + 2],
                     5e-5 * max_coordinate);
    assert_vec3_near(box.max, expected[BOX_MAX], expected[BOX_MAX + 1], expected[BOX_MAX + 2],
                     5e-5 * max_coordinate);
    assert_between(totals.area, expected[MIN_AREA] * (1 - 5e-4), expected[MAX_AREA] * (1 + 5e-4));
}

/* Reads a name up to the end of its line, with %XX for odd bytes. */
static void decode_name(const char *text, char *out)
{
    while (!strchr("\r\n", *text)) {
        const bool is_code = *text == '%' && text[1] && text[2];
        *out++ = (char)(is_code ? strtol((char[]){text[1], text[2], '\0'}, NULL, 16) : *text);
        text += is_code ? 3 : 1;
    }
    *out = '\0';
}

static void check_textures(const vrc_model *model, const char *file, const char *table)
{
    const size_t count = vrc_model_material_count(model);
    size_t unlisted = 0;
    for (size_t i = 0; i < count; i++) unlisted += *vrc_model_material(model, i)->texture != '\0';

    char key[256], name[1024];
    const int key_length = snprintf(key, sizeof key, "\n%s\t", file);
    for (const char *row = strstr(table, key); row; row = strstr(row + 1, key)) {
        decode_name(row + key_length, name);
        size_t uses = 0;
        for (size_t i = 0; i < count; i++) uses += !strcmp(vrc_model_material(model, i)->texture, name);
        if (!uses) fail_msg("no material has the texture %s", name);
        unlisted -= uses;
    }
    assert_int_equal(unlisted, 0);
}

/* The mirror image has the same area, and the same volume if its fronts have been kept. */
static void check_default_coordinates(const char *path, const vrc_model *original)
{
    vrc_model *model;
    assert_ok(vrc_model_load(path, NULL, &model, NULL));
    assert_string_equal(violated_invariant(model), "");
    const vrc_aabb box = vrc_model_bounds(model), original_box = vrc_model_bounds(original);
    assert_vec3_near(box.min, original_box.min.x, original_box.min.y, -original_box.max.z, 0);
    const model_totals totals = totals_of(model), expected = totals_of(original);
    assert_near(totals.area, expected.area, 1e-9 * expected.area);
    assert_near(totals.volume, expected.volume, 1e-9 * pow(expected.area, 1.5));
    vrc_model_destroy(model);
}

static void check_file(const char *folder, const char *file, char *row, const char *textures)
{
    print_message("%s\n", file);
    const char *path = path_of(folder, file);
    vrc_model *model;
    vrc_error error;
    const vrc_status status = vrc_model_load(path, &keep_coordinates, &model, &error);
    if (!strncmp(row, "refuse", strlen("refuse"))) {
        assert_int_equal(status, VRC_ERROR_FORMAT);
        assert_contains(error.message, file);
        assert_true(error.line > 0 || error.offset > 0);
        return;
    }
    if (status != VRC_OK) fail_msg("%s", error.message);
    assert_string_equal(violated_invariant(model), "");
    check_geometry(model, row);
    check_textures(model, file, textures);
    check_default_coordinates(path, model);
    vrc_model_destroy(model);
}

static void check_folder(void **state)
{
    const char *folder = *state;
    char *expected = read_table(folder, "expected.tsv"), *textures = read_table(folder, "textures.tsv");
    assert_true(expected && textures);
    size_t file_count = 0;
    strtok(expected, "\n");
    for (char *file; (file = strtok(NULL, "\t")) != NULL; file_count++)
        check_file(folder, file, strtok(NULL, "\n"), textures);
    assert_true(file_count > 0);
    vrc_release(&heap, expected);
    vrc_release(&heap, textures);
}

int main(void)
{
    vrc_choose_allocator(NULL, &heap, NULL);
    char *table = read_table("real", "expected.tsv");
    if (!table) return TEST_SKIPPED;
    vrc_release(&heap, table);

    const struct CMUnitTest tests[] = {cmocka_unit_test_prestate(check_folder, "real"),
                                       cmocka_unit_test_prestate(check_folder, "cases")};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
