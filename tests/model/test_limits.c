/* Files that are too deep or too large, and files that only look so. */
#include "models.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#define LIMITED(...) (&(vrc_load_desc){.struct_size = sizeof(vrc_load_desc), __VA_ARGS__})

static vrc_status status_of(const text *t, const vrc_load_desc *desc)
{
    vrc_model *model;
    const vrc_status status = vrc_model_load_memory(t->bytes, t->size, desc, &model, NULL);
    vrc_model_destroy(model);
    return status;
}

static void assert_over_limit(text t, const vrc_load_desc *desc, const char *cause)
{
    const vrc_error error = load_error(t.bytes, desc, VRC_ERROR_LIMIT);
    assert_contains(error.message, cause);
    free(t.bytes);
}

static text nested(const char *opening, size_t depth)
{
    text t = {0};
    text_add(&t, X_HEADER);
    text_repeat(&t, opening, depth);
    text_repeat(&t, "}", depth);
    return t;
}

/* Each frame places the one before it so many times. */
static text chain(const char *first, unsigned length, unsigned times)
{
    text t = {0};
    text_add(&t, X_HEADER "Frame F0 { %s }", first);
    for (unsigned i = 1; i < length; i++) {
        text_add(&t, "Frame F%u {", i);
        for (unsigned k = 0; k < times; k++) text_add(&t, "{ F%u }", i - 1);
        text_add(&t, "}");
    }
    return t;
}

static void a_million_nested_objects_are_refused(void **state)
{
    (void)state;
    assert_over_limit(nested("Frame {", 1000000), NULL, "nest deeper than the limit of 16384");
    assert_over_limit(nested("Unknown {", 1000000), NULL, "nest deeper");
    assert_over_limit(chain("", 20000, 1), NULL, "nest deeper");
}

static void any_depth_may_be_allowed(void **state)
{
    (void)state;
    const text files[] = {nested("Frame {", 100000), chain("", 100000, 1)};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_ok(status_of(&files[i], LIMITED(.max_depth = 100000)));
        assert_over_limit(files[i], LIMITED(.max_depth = 99999), "limit of 99999");
    }
}

static void a_frame_that_contains_itself_is_refused(void **state)
{
    (void)state;
    static const char *const files[] = {X_HEADER "Frame A { { A } }",
                                        X_HEADER "Frame A { { B } } Frame B { { A } }",
                                        X_HEADER "Frame { Frame A { Frame { { A } } } }"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const vrc_error error = load_error(files[i], NULL, VRC_ERROR_FORMAT);
        assert_contains(error.message, "line 2: frame \"A\" contains itself");
    }
}

/* The low memory limit shows that they are refused before the graph is flattened. */
static void exponential_instancing_is_refused(void **state)
{
    (void)state;
    assert_over_limit(chain("Mesh {" TRIANGLE "}", 60, 2), LIMITED(.max_memory = 1 << 20), "more triangles");
    assert_over_limit(chain("", 60, 2), LIMITED(.max_memory = 1 << 20), "4 billion frames");
    assert_over_limit(chain("", 30, 2), NULL, "more memory");
}

static void triangles_count_as_often_as_they_are_placed(void **state)
{
    (void)state;
    const text t = chain("Mesh {" TWO_TRIANGLES "}", 4, 3);
    assert_ok(status_of(&t, LIMITED(.max_triangles = 54)));
    assert_over_limit(t, LIMITED(.max_triangles = 53), "limit of 53");

    const text points = text_of_sample("points.vec");
    assert_int_equal(status_of(&points, LIMITED(.max_triangles = 1)), VRC_ERROR_LIMIT);
    free(points.bytes);
}

static void the_inflated_size_is_limited_whatever_the_file_states(void **state)
{
    (void)state;
    const text plain = text_of_sample("text.x"), compressed = text_of_sample("tzip.x");
    assert_ok(status_of(&compressed, LIMITED(.max_inflated_size = plain.size)));
    assert_int_equal(status_of(&compressed, LIMITED(.max_inflated_size = plain.size - 1)), VRC_ERROR_LIMIT);
    compressed.bytes[17] = 0;
    assert_int_equal(status_of(&compressed, LIMITED(.max_inflated_size = plain.size - 1)), VRC_ERROR_LIMIT);
    compressed.bytes[19] = 0x7f;
    assert_int_equal(status_of(&compressed, NULL), VRC_ERROR_LIMIT);
    free(compressed.bytes);
    free(plain.bytes);
}

static void a_decompression_bomb_is_refused(void **state)
{
    (void)state;
    unsigned char spaces[32768], block[256] = {0x00, 0x80, 0, 0};
    uLongf size = sizeof block - 4;
    assert_int_equal(compress(block + 4, &size, memset(spaces, ' ', sizeof spaces), sizeof spaces), Z_OK);
    block[4] = 'C'; /* In place of zlib's header. Its checksum, at the end, is left off. */
    block[5] = 'K';
    block[2] = (unsigned char)(size - 4);

    text t = {0};
    text_append(&t, "xof 0303tzip0032\0\0\0\0", 20);
    for (int i = 0; i < 10000; i++) text_append(&t, block, size);
    vrc_model *model;
    vrc_error error;
    assert_int_equal(vrc_model_load_memory(t.bytes, t.size, NULL, &model, &error), VRC_ERROR_FORMAT);
    assert_contains(error.message, "far more than the size that it states");
    free(t.bytes);
}

static text with_run(const char *before, const char *part, size_t count, const char *after)
{
    text t = {0};
    text_add(&t, X_HEADER "%s", before);
    text_repeat(&t, part, count);
    text_add(&t, "%s", after);
    return t;
}

static void only_names_are_limited_in_length(void **state)
{
    (void)state;
    assert_over_limit(with_run("Frame ", "n", 4097, "{}"), NULL, "longer than the limit of 4096");
    const text files[] = {with_run("Frame ", "n", 4096, "{}"), with_run("Note { \"", "}", 200000, "\" }"),
                          with_run("//", "{", 200000, "\n"), with_run("Mesh { 0", ";", 200000, "0 }")};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_ok(status_of(&files[i], NULL));
        free(files[i].bytes);
    }
}

static void warnings_stop_at_a_hundred(void **state)
{
    (void)state;
    const text t = with_run("Frame {", "{ Lost\x1b[2J }", 500, "}");
    vrc_model *model = load_text(t.bytes);
    assert_int_equal(vrc_model_warning_count(model), 101);
    assert_string_equal(vrc_model_warning(model, 100), "there were more warnings");
    vrc_model_destroy(model);
    free(t.bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_million_nested_objects_are_refused),
        cmocka_unit_test(any_depth_may_be_allowed),
        cmocka_unit_test(a_frame_that_contains_itself_is_refused),
        cmocka_unit_test(exponential_instancing_is_refused),
        cmocka_unit_test(triangles_count_as_often_as_they_are_placed),
        cmocka_unit_test(the_inflated_size_is_limited_whatever_the_file_states),
        cmocka_unit_test(a_decompression_bomb_is_refused),
        cmocka_unit_test(only_names_are_limited_in_length),
        cmocka_unit_test(warnings_stop_at_a_hundred),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
