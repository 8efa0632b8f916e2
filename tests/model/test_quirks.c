/* Rare parts of the .x format, and faults of converters. */
#include "models.h"
#include "text.h"

#include <stdlib.h>

#define GUID(digit) " <0000000" #digit "-1111-2222-3333-444444444444> "
#define WIDE_TRIANGLE " 3; 0;0;0;, 0;3;0;, 8;0;0;; 1; 3;0,1,2;; "

static void assert_area(const char *file, double area, size_t warnings)
{
    vrc_model *model = load_text(file);
    assert_near(totals_of(model).area, area, 0);
    assert_int_equal(vrc_model_warning_count(model), warnings);
    vrc_model_destroy(model);
}

static void an_empty_mesh_may_have_filler(void **state)
{
    (void)state;
    assert_area(X_HEADER "Mesh { 0; 0.0; 0.0; 0.25;; } Mesh {" TRIANGLE "}", 6, 1);
    assert_area(X_HEADER "Mesh { 0; 7.0; -1.5; 2.0;; 0;; } Mesh {" TRIANGLE "}", 6, 1);
    assert_area(X_HEADER "Mesh { 0; 1;2;3;; 0; 3;0,0,0;; Note { 1; } } Mesh {" TRIANGLE "}", 6, 1);
    load_error(X_HEADER "Mesh { 0; 0;0;0;, 0;3;0;, 4;0;0;; 1; 3;0,1,2;; }", NULL, VRC_ERROR_FORMAT);
}

static void a_file_name_loses_its_line_ends_and_typographic_quotes(void **state)
{
    (void)state;
    static const char *const spellings[] = {"\"my tile.png\n\"", "\"my tile.png\r\"", "\"\r\n my tile.png\"",
                                            "\xe2\x80\x9cmy tile.png\xe2\x80\x9d"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        text t = {0};
        text_add(&t,
                 X_HEADER "Mesh {" TRIANGLE "MeshMaterialList { 1; 1; 0; Material {" WHITE
                          "TextureFilename { %s; } } } }",
                 spellings[i]);
        vrc_model *model = load_text(t.bytes);
        assert_string_equal(vrc_model_part(model, 0)->material->texture, "my tile.png");
        assert_int_equal(vrc_model_warning_count(model), 0);
        vrc_model_destroy(model);
        free(t.bytes);
    }
}

/* The frame moves the narrow triangle to end at 104, and the wide one to end at 108. */
static void a_guid_decides_between_objects_of_one_name(void **state)
{
    (void)state;
    static const char *const cases[][3] = {{"m {" GUID(1), "m {" GUID(2), "m" GUID(1)},
                                           {"a {" GUID(1), "m {" GUID(2), "m" GUID(1)},
                                           {"a {" GUID(1), "b {" GUID(1), "a" GUID(1)},
                                           {"a {", "b {", "a" GUID(1)}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        text t = {0};
        text_add(
            &t, X_HEADER "Mesh %s" TRIANGLE "} Mesh %s" WIDE_TRIANGLE "} Frame {" MOVED(100, 0, 0) "{ %s } }",
            cases[i][0], cases[i][1], cases[i][2]);
        vrc_model *model = load_text(t.bytes);
        assert_near(vrc_model_bounds(model).max.x, 104, 0);
        vrc_model_destroy(model);
        free(t.bytes);
    }
}

static void a_standard_template_may_be_renamed(void **state)
{
    (void)state;
    assert_area(X_HEADER "template Shape { <3D82AB44-62DA-11cf-AB39-0020AF71E433> DWORD n; [...] }\n"
                         "template Node { <3d82ab46-62da-11cf-ab39-0020af71e433> [...] }\n"
                         "template Other {" GUID(1) "[...] }\n"
                                                    "Node { shape {" TRIANGLE "} } Other {" TRIANGLE "}",
                6, 0);
}

static vrc_model *load_packed(unsigned type, unsigned usage, unsigned size, const char *words)
{
    text t = {0};
    text_add(&t, X_HEADER "Mesh {" TRIANGLE "DeclData { 1; %u;0;%u;0;; %u; %s, %s, %s; } }", type, usage,
             3 * size, words, words, words);
    vrc_model *model = load_text(t.bytes);
    free(t.bytes);
    return model;
}

static void packed_attributes_are_read(void **state)
{
    (void)state;
    static const struct {
        unsigned type, size;
        const char *words;
        float u, v;
    } cases[] = {{15, 1, "3087023104", 1, -0.5f},       /* 0xb8003c00 */
                 {16, 2, "1207959553, 0", 0x1p-24f, 8}, /* 0x48000001 */
                 {6, 1, "4294836227", 3, -2},           /* 0xfffe0003 */
                 {9, 1, "2147516415", 1, -1},           /* 0x80007fff */
                 {11, 1, "4294901760", 0, 1}};          /* 0xffff0000 */
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        vrc_model *model = load_packed(cases[i].type, 5, cases[i].size, cases[i].words);
        assert_near(vrc_model_part(model, 0)->texcoords[0], cases[i].u, 0);
        assert_near(vrc_model_part(model, 0)->texcoords[1], cases[i].v, 0);
        vrc_model_destroy(model);
    }
    vrc_model *model = load_packed(14, 3, 1, "525312"); /* 0x201 << 10 */
    assert_vec3_near(vrc_model_part(model, 0)->normals[0], 0, -1, 0, 0);
    vrc_model_destroy(model);
    model = load_packed(8, 10, 1, "4278190335"); /* 0xff0000ff */
    assert_memory_equal(vrc_model_part(model, 0)->colors, ((float[]){1, 0, 0, 1}), sizeof(float[4]));
    vrc_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_mesh_may_have_filler),
        cmocka_unit_test(a_file_name_loses_its_line_ends_and_typographic_quotes),
        cmocka_unit_test(a_guid_decides_between_objects_of_one_name),
        cmocka_unit_test(a_standard_template_may_be_renamed),
        cmocka_unit_test(packed_attributes_are_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
