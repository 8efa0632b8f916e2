/* The ways in which one model can be written, and the messages for what cannot be read. */
#include "models.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

static void assert_reads_as_sample(text variant)
{
    const text sample = text_of_sample("text.x");
    vrc_model *expected = load_text(sample.bytes), *model = load_bytes(variant.bytes, variant.size);
    assert_same_model(model, expected);
    vrc_model_destroy(model);
    vrc_model_destroy(expected);
    free(sample.bytes);
    free(variant.bytes);
}

static void every_encoding_gives_the_same_model(void **state)
{
    (void)state;
    static const char *const names[] = {"binary.x", "binary64.x", "tzip.x", "tzip_full_blocks.x", "bzip.x"};
    for (size_t i = 0; i < COUNT_OF(names); i++) assert_reads_as_sample(text_of_sample(names[i]));
}

static void every_spelling_gives_the_same_model(void **state)
{
    (void)state;
    static const char *const changes[][2] = {{"\n", "\r\n"},
                                             {"\n", "\r"},
                                             {"\n", " \t\n\n"},
                                             {" ", "\t"},
                                             {"\n", "\xc2\xa0\n\xc2\xa0\xc2\xa0"},
                                             {"\n", "\xa0\n\xa0"},
                                             {"\n", "\n\xe3\x80\x80\xe2\x80\x8b"},
                                             {"Mesh ", "Mesh\xc2\xa0"},
                                             {" {", "\xe2\x80\xaf{"},
                                             {" {", "\xa0{"},
                                             {";", "\xc2\xa0"},
                                             {"xof ", "xof\xc2\xa0"},
                                             {".png\"", ".png\r\n  \""},
                                             {"xof ", "\xef\xbb\xbfxof "},
                                             {"xof ", "My house\r\n\r\n// 2 floors\n  xof "},
                                             {"xof 0303txt 0032", "XOF 0302 TXT0064"},
                                             {";", ","},
                                             {",", ";;"},
                                             {";", " "},
                                             {";\n", "; # a { brace\n"},
                                             {";\n", "// a \" quote }\n"},
                                             {";\n", ";#12 values\n"},
                                             {";\n", "; #3 values {x y z}\n"},
                                             {"{\n", "{\n#2 was here }\n"},
                                             {" {", " #1st try\n{"},
                                             {";\n", "; /* a { brace,\n and a \" quote **/"},
                                             {"template ", "template\n"},
                                             {" {", "{"},
                                             {" {", "\n{\n"},
                                             {"Frame", "FRAME"},
                                             {"TextureFilename", "TextureFileName"},
                                             {"4.0;", "4;"},
                                             {"4.0;", "+.4E+001;"},
                                             {"4.0;", "4.;"},
                                             {"0.5;", "0.50000000000000000000000000;"},
                                             {"6; 0, 1,", "6.0; 0.000000, +1,"},
                                             {"1.0;;\n", "1.0;\n"},
                                             {"{ <fedcba98-7654-3210-fedc", "{ < FEDCBA98-7654-3210-FEDC"},
                                             {"{ <fedcba98", "{ Floor <fedcba98"},
                                             {"} } }\n", "} } }\n\x1a"},
                                             {"} } }\n", "} } }"}};
    const text sample = text_of_sample("text.x");
    for (size_t i = 0; i < COUNT_OF(changes); i++)
        assert_reads_as_sample(text_replacing(sample.bytes, changes[i][0], changes[i][1]));
    free(sample.bytes);
}

/* The window moves every 64 KiB. This puts its edges at places all through the sample. */
static void tokens_may_span_a_refill(void **state)
{
    (void)state;
    const text sample = text_of_sample("text.x");
    for (size_t edge = 65536 - 4160; edge <= 65536; edge += 4160) {
        for (size_t shift = 0; shift < sample.size; shift += 7) {
            text padded = {0};
            text_add(&padded, X_HEADER "//");
            text_repeat(&padded, "padding ", (edge - shift) / 8);
            text_repeat(&padded, " ", (edge - shift) % 8);
            text_repeat(&padded, sample.bytes + 16, 1);
            assert_reads_as_sample(padded);
        }
    }
    free(sample.bytes);
}

static void odd_names_are_kept(void **state)
{
    (void)state;
    static const char *const names[] = {
        "2nd",     "frm-0.5-2.0SS2", "Box[3]",       "Left door",      "Box #25",
        "Box_#25", "3\"_pipe",       "<root>",       "Mesh",           "nan",
        "%s%n",    "caf\xe9",        "\xe3\x83\x9e", "\x83}\x83\x65",  "\x83{\x81[\x83\x93",
        "\x96{",   "\x88\xa0\xe0}",  "Box #2 copy",  "a\xe3\x80\x80z", "voil\xc3\xa0"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        text t = {0};
        text_add(&t, X_HEADER "Mesh %s{" TRIANGLE "}\nFrame %s {{%s}}\nAnimation {\n{ %s }\n}", names[i],
                 names[i], names[i], names[i]);
        vrc_model *model = load_text(t.bytes);
        assert_int_equal(vrc_model_warning_count(model), 0);
        assert_int_equal(vrc_model_part_count(model), 1);
        assert_int_equal(vrc_model_part(model, 0)->frame, 0);
        assert_string_equal(vrc_model_part(model, 0)->name, names[i]);
        assert_string_equal(vrc_model_frame(model, 0)->name, names[i]);
        vrc_model_destroy(model);
        free(t.bytes);
    }
}

static void strings_are_kept_as_they_are(void **state)
{
    (void)state;
    static const char *const strings[] = {"", "C:\\maps\\", "..\\\\a.png", "a {b} #1 // c;.png",
                                          "\x95\\\x83}.png"};
    for (size_t i = 0; i < COUNT_OF(strings); i++) {
        text t = {0};
        text_add(&t,
                 X_HEADER "Note { \"%s\"; } Mesh {" TRIANGLE "MeshMaterialList { 1; 1; 0; Material {" WHITE
                          "TextureFilename{\"%s\";} } } }",
                 strings[i], strings[i]);
        vrc_model *model = load_text(t.bytes);
        assert_string_equal(vrc_model_part(model, 0)->material->texture, strings[i]);
        vrc_model_destroy(model);
        free(t.bytes);
    }
}

static void a_missing_quote_keeps_the_texture_and_the_meshes(void **state)
{
    (void)state;
    static const char *const spellings[] = {"\"2 a.png;", "2 a.png\";", "2 a.png ;", "\n\"2 a.png\n",
                                            "2 a.png"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        text t = {0};
        text_add(&t, X_HEADER);
        for (int mesh = 0; mesh < 2; mesh++)
            text_add(&t,
                     "Mesh {" TRIANGLE "MeshMaterialList { 1; 1; 0; Material {" WHITE
                     "TextureFilename { %s } } } }\n",
                     spellings[i]);
        vrc_model *model = load_text(t.bytes);
        assert_near(totals_of(model).area, 12, 0);
        assert_string_equal(vrc_model_part(model, 1)->material->texture, "2 a.png");
        assert_contains(vrc_model_warning(model, 0), "lacks a quote");
        vrc_model_destroy(model);
        free(t.bytes);
    }
}

static void stray_content_is_skipped_with_a_warning(void **state)
{
    (void)state;
    static const char *const files[] = {X_HEADER "Mesh {" TRIANGLE "} }",
                                        X_HEADER "My first model\nMesh {" TRIANGLE "}",
                                        X_HEADER "Mesh {" TRIANGLE "} the end",
                                        X_HEADER "Frame { 1; 2; Mesh {" TRIANGLE "} }",
                                        X_HEADER "3Dthing { a { } } Mesh {" TRIANGLE "}",
                                        X_HEADER "Group { Mesh 2nd {" TRIANGLE "} } Mesh {" TRIANGLE "}",
                                        X_HEADER "Mesh {" TRIANGLE "{ Normals } }",
                                        X_HEADER "Mesh {" TRIANGLE "} MeshMaterialList { 0; 0; }",
                                        X_HEADER
                                        "Mesh { 4; 0;0;0;, 0;3;0;, -1.#IND00;1e39;0;, 4;0;0;; 1; 3;0,1,3;; }",
                                        X_HEADER "PatchMesh { 0; } Mesh {" TRIANGLE "}",
                                        X_HEADER "Mesh { } Mesh { 0; } Mesh {" TRIANGLE "}",
                                        X_HEADER "Mesh {" TRIANGLE "Frame { } }"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        vrc_model *model = load_text(files[i]);
        assert_near(totals_of(model).area, 6, 0);
        assert_contains(vrc_model_warning(model, 0), "line 2: ");
        vrc_model_destroy(model);
    }
}

static void broken_geometry_is_refused_with_its_line(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"Mesh { 3; 0;0;0;, 0;3;0;, 4;0;0;; 1;\n3;0,1,3;; }", "face 0 uses vertex 3, but the mesh has 3"},
        {"Mesh { 3; 0;0;0;, 0;3;0;, 4;0;0;; 1;\n3;0,1,-1;; }", "uses vertex 4294967295"},
        {"Mesh { 3; 0;0;0;, 0;3;0;, 4;0;0;; 1;\n3;0,1,4294967296;; }", "found \"4294967296\""},
        {"Mesh { 3; 0;0;0;, 0;3;0;, 4;0;0;; 1;\n3;0,1,1.5;; }", "expected the index of a vertex"},
        {"Mesh { 3; 0;0;0;, 0;3;0;, 4;0;0;; 2; 3;0,1,2;;\n}",
         "the count of a face's corners, but found \"}\""},
        {"Mesh { 3; 0;0;0;, 0;3;0;, 4;0;0;; 1;\n4000000000;0,1,2;; }", "more than the rest of the file"},
        {"Mesh { 3; 0;0;0;, 0;3;0;, 4;0;0;;\n4000000000; 3;0,1,2;; }", "the count of faces is 4000000000"},
        {"Mesh { 2; 4;0;0;, 0;3;0;,\n0;0;0;; 1; 3;0,1,2;; }", "more values than its counts"},
        {"Mesh { 2; 1,00;1,00;1,00;,\n1,00;0,00;1,00;; 0; }", "a comma stands for a decimal point"},
        {"Mesh {\n4000000000; 0;0;0;; }", "the count of vertices is 4000000000"},
        {"Mesh { 2; 0;0;0;,\n0;1.#QNAN0;0;;\n1; 3;0,0,1;; }", "vertex 1 is not finite"},
        {"Mesh { 1;\n0;1e39;0;; 1; 3;0,0,0;; }", "vertex 0 is not finite"},
        {"Mesh { 1;\n0;1.2.3;0;; 0; }", "a coordinate of a vertex, but found \"1.2.3\""},
        {"Mesh { 1;\n0.0;0.0;", "but the file ends"},
        {"Frame { Mesh {" TRIANGLE "}\n", "ends before a closing brace"},
        {"Mesh {" TRIANGLE "}\nMesh Second", "ends before a closing brace"},
        {"\n/* open\n\n", "no closing */"},
        {"Note {\n\"open; }\n\n", "no closing quote"},
        {"Frame A {\nFrameTransformMatrix { 1,0,0; } Mesh {" TRIANGLE "} }", "matrix of frame \"A\""},
        {"Frame A {\n" MOVED(nan, 0, 0) "Frame { Mesh {" TRIANGLE "} } }", "matrix of frame \"A\""},
        {"Frame {" MOVED(3e38, 0, 0) "\nFrame B {" MOVED(3e38, 0, 0) "Mesh {" TRIANGLE "} } }",
         "frame \"B\" multiply"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        text t = {0};
        text_add(&t, X_HEADER "%s", cases[i][0]);
        const vrc_error error = load_error(t.bytes, NULL, VRC_ERROR_FORMAT);
        assert_contains(error.message, cases[i][1]);
        assert_contains(error.message, "line 3: ");
        assert_int_equal(error.line, 3);
        free(t.bytes);
    }
}

static void lines_are_counted_through_a_long_file(void **state)
{
    (void)state;
    static const char *const line_ends[] = {"\n", "\r", "\r\n", " \r\n"};
    for (size_t i = 0; i < COUNT_OF(line_ends); i++) {
        text t = {0};
        text_add(&t, "\nTitle\r\n" X_HEADER "Note { \"two\nlines\" } Mesh { 1;");
        text_repeat(&t, line_ends[i], 100000);
        text_add(&t, "wrong }");
        assert_int_equal(load_error(t.bytes, NULL, VRC_ERROR_FORMAT).line, 100005);
        free(t.bytes);
    }
}

static void other_files_are_refused_by_name(void **state)
{
    (void)state;
    static const char *const cases[][2] = {{"", "empty"},
                                           {"v 0 0 0\n", "not a .x or .vec file"},
                                           {"\xff\xfex", "UTF-16"},
                                           {"xof 0303cmp 0032", "encoding"},
                                           {"xof 0303bin 0016", "float size"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const vrc_error error = load_error(cases[i][0], NULL, VRC_ERROR_FORMAT);
        assert_contains(error.message, cases[i][1]);
    }
}

#define BINARY_MESH_START                                                                                    \
    "xof 0303bin 0032"                                                                                       \
    "\1\0\4\0\0\0"                                                                                           \
    "Mesh"
#define BINARY_NOTHING                                                                                       \
    "\x0a\0"                                                                                                 \
    "\6\0\1\0\0\0\0\0\0\0"                                                                                   \
    "\7\0\0\0\0\0"                                                                                           \
    "\3\0\0\0\0\0"                                                                                           \
    "\x0b\0"

static void a_binary_name_may_be_empty(void **state)
{
    (void)state;
    static const char file[] = BINARY_MESH_START "\1\0\0\0\0\0" BINARY_NOTHING;
    vrc_model *model = load_bytes(file, sizeof file - 1);
    assert_int_equal(vrc_model_warning_count(model), 0);
    vrc_model_destroy(model);
}

static void assert_refused_at_byte(const void *bytes, size_t size, uint64_t offset, const char *cause)
{
    vrc_model *model;
    vrc_error error;
    assert_int_equal(vrc_model_load_memory(bytes, size, NULL, &model, &error), VRC_ERROR_FORMAT);
    assert_int_equal(error.offset, offset);
    assert_int_equal(error.line, 0);
    assert_contains(error.message, cause);
}

static void broken_binary_is_refused_with_its_byte(void **state)
{
    (void)state;
    static const char long_name[] = BINARY_MESH_START "\1\0\xa0\x0f\0\0" BINARY_NOTHING;
    assert_refused_at_byte(long_name, sizeof long_name - 1, 28,
                           "byte 28: a length of 4000 runs past the end");
    static const char no_token[] = BINARY_MESH_START "\x63\0" BINARY_NOTHING;
    assert_refused_at_byte(no_token, sizeof no_token - 1, 26, "99 is not a token");

    const text compressed = text_of_sample("tzip.x");
    assert_refused_at_byte(compressed.bytes, 30, 20, "ends within a compressed block");
    compressed.bytes[26] = '\x07';
    assert_refused_at_byte(compressed.bytes, compressed.size, 20, "a compressed block is broken");
    free(compressed.bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_same_model),
        cmocka_unit_test(every_spelling_gives_the_same_model),
        cmocka_unit_test(tokens_may_span_a_refill),
        cmocka_unit_test(odd_names_are_kept),
        cmocka_unit_test(strings_are_kept_as_they_are),
        cmocka_unit_test(a_missing_quote_keeps_the_texture_and_the_meshes),
        cmocka_unit_test(stray_content_is_skipped_with_a_warning),
        cmocka_unit_test(broken_geometry_is_refused_with_its_line),
        cmocka_unit_test(lines_are_counted_through_a_long_file),
        cmocka_unit_test(other_files_are_refused_by_name),
        cmocka_unit_test(a_binary_name_may_be_empty),
        cmocka_unit_test(broken_binary_is_refused_with_its_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
