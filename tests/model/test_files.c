/* Loading by path, and what callers can get wrong. */
#include "models.h"
#include "text.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

static void a_path_may_be_any_utf8(void **state)
{
    (void)state;
    const char *path = "h\xc3\xa4user \xe5\xae\xb6 %s.x";
    text t = text_of_sample("text.x");
    text_repeat(&t, "Frame Filler { }\n", 10000);
    text_save(&t, "plain.x");
#ifdef _WIN32
    const wchar_t *native = L"h\u00e4user \u5bb6 %s.x";
    _wremove(native);
    assert_int_equal(_wrename(L"plain.x", native), 0);
#else
    assert_int_equal(rename("plain.x", path), 0);
#endif
    vrc_model *model, *expected = load_text(t.bytes);
    assert_ok(vrc_model_load(path, &keep_coordinates, &model, NULL));
    assert_same_model(model, expected);
    vrc_model_destroy(model);
    vrc_model_destroy(expected);
    free(t.bytes);
}

static void a_message_names_the_file(void **state)
{
    (void)state;
    assert_refused(vrc_model_load, "absent.x", NULL, VRC_ERROR_IO, "absent.x: no such file");
    assert_refused(vrc_model_load, SAMPLES, NULL, VRC_ERROR_IO, "files: is a folder");
    assert_refused(vrc_model_load, "", NULL, VRC_ERROR_IO, "empty");
    assert_refused(vrc_model_load, NULL, NULL, VRC_ERROR_INVALID_ARGUMENT, "NULL");

    text t = {0};
    text_add(&t, X_HEADER "\nMesh { what }");
    text_save(&t, "broken.x");
    assert_refused(vrc_model_load, "broken.x", NULL, VRC_ERROR_FORMAT,
                   "broken.x: line 3: expected the count of vertices");
    free(t.bytes);

    text path = {0};
    text_repeat(&path, "./", 300);
    text_add(&path, "absent.x");
    assert_refused(vrc_model_load, path.bytes, NULL, VRC_ERROR_IO, "./absent.x: ");
    free(path.bytes);
}

static void a_vec_file_of_the_wrong_size_is_known_by_its_name(void **state)
{
    (void)state;
    text t = text_of_sample("points.vec");
    text_add(&t, "\x1a");
    text_save(&t, "long.VEC");
    vrc_model *model;
    assert_ok(vrc_model_load("long.VEC", NULL, &model, NULL));
    assert_int_equal(vrc_model_part(model, 0)->vertex_count, 2);
    assert_contains(vrc_model_warning(model, 0), "byte 16: ");
    vrc_model_destroy(model);

    t.size = 15;
    text_save(&t, "short.vec");
    assert_refused(vrc_model_load, "short.vec", NULL, VRC_ERROR_FORMAT,
                   "byte 15: the file ends before its 2 points");
    t.bytes[3] = 1;
    text_save(&t, "short.vec");
    assert_refused(vrc_model_load, "short.vec", NULL, VRC_ERROR_FORMAT, "not a .vec file");
    t.size = 3;
    text_save(&t, "short.vec");
    assert_refused(vrc_model_load, "short.vec", NULL, VRC_ERROR_FORMAT, "within the .vec header");
    free(t.bytes);
}

static void every_failed_allocation_is_handled(void **state)
{
    (void)state;
    assert_handles_failed_allocations(vrc_model_load, SAMPLES "/bzip.x");
}

/* The number lies just above the middle between two floats, so it takes the path through strtof. */
static void the_locale_does_not_matter(void **state)
{
    (void)state;
    static const char *const locales[] = {"de_DE", "de_DE.UTF-8", "German"};
    for (size_t i = 0; i < COUNT_OF(locales) && !setlocale(LC_NUMERIC, locales[i]); i++) continue;
    if (*localeconv()->decimal_point != ',') skip();
    vrc_model *model =
        load_text(X_HEADER "Mesh { 1; 1.5; 2.5e-1; 1.00000005960464477539062500001;; 1; 3;0,0,0;; }");
    setlocale(LC_NUMERIC, "C");
    assert_vec3_near(vrc_model_part(model, 0)->positions[0], 1.5, 0.25, 1 + 0x1p-23, 0);
    vrc_model_destroy(model);
}

static void bad_arguments_are_refused(void **state)
{
    (void)state;
    vrc_model *model;
    assert_int_equal(vrc_model_load(SAMPLES "/text.x", NULL, NULL, NULL), VRC_ERROR_INVALID_ARGUMENT);
    assert_int_equal(vrc_model_load_memory(X_HEADER, 16, NULL, NULL, NULL), VRC_ERROR_INVALID_ARGUMENT);
    assert_int_equal(vrc_model_load_memory(NULL, 16, NULL, &model, NULL), VRC_ERROR_INVALID_ARGUMENT);
    const vrc_allocator no_functions = {0};
    const vrc_load_desc descs[] = {{0},
                                   {.struct_size = sizeof *descs, .flags = 2},
                                   {.struct_size = sizeof *descs, .allocator = &no_functions}};
    for (size_t i = 0; i < COUNT_OF(descs); i++) load_error(X_HEADER, &descs[i], VRC_ERROR_INVALID_ARGUMENT);

    const vrc_load_desc unlimited = {sizeof unlimited, 0,        UINT32_MAX,
                                     UINT32_MAX,       SIZE_MAX, .max_inflated_size = SIZE_MAX};
    assert_ok(vrc_model_load(SAMPLES "/tzip.x", &unlimited, &model, NULL));
    vrc_model_destroy(model);
}

static void accessors_accept_null_and_out_of_range_indices(void **state)
{
    (void)state;
    vrc_model *const models[] = {NULL, load_text(X_HEADER "Frame { { Lost } Mesh {" TRIANGLE "} }")};
    for (size_t count = 0; count < 2; count++) {
        vrc_model *model = models[count];
        assert_true(vrc_model_part_count(model) == count && vrc_model_frame_count(model) == count &&
                    vrc_model_material_count(model) == count && vrc_model_warning_count(model) == count);
        assert_false(vrc_model_part(model, count) || vrc_model_frame(model, count) ||
                     vrc_model_material(model, count) || vrc_model_warning(model, SIZE_MAX));
        assert_int_equal(vrc_model_bounds(model).min.x <= vrc_model_bounds(model).max.x, count);
        vrc_model_destroy(model);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_may_be_any_utf8),
        cmocka_unit_test(a_message_names_the_file),
        cmocka_unit_test(a_vec_file_of_the_wrong_size_is_known_by_its_name),
        cmocka_unit_test(every_failed_allocation_is_handled),
        cmocka_unit_test(the_locale_does_not_matter),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(accessors_accept_null_and_out_of_range_indices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
