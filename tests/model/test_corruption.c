/* Small files of each encoding: truncated, altered, and loaded with too little memory. */
#include "invariants.h"
#include "models.h"
#include "support/counting_allocator.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

static const char *const samples[] = {"text.x", "binary.x", "binary64.x", "tzip.x", "bzip.x", "points.vec"};

/* Returns the status, after checking that the result is valid and that nothing leaks. The bytes are copied so
 * that a sanitizer detects a read past their end. */
static vrc_status try_loading(const char *bytes, size_t size, size_t fail_at, size_t max_memory)
{
    counting_allocator counter;
    counting_allocator_init(&counter, fail_at);
    const vrc_load_desc desc = {
        .struct_size = sizeof desc, .max_memory = max_memory, .allocator = &counter.allocator};
    char *copy = malloc(size ? size : 1);
    if (!copy) abort();
    vrc_model *model;
    vrc_error error;
    const vrc_status status = vrc_model_load_memory(memcpy(copy, bytes, size), size, &desc, &model, &error);
    free(copy);

    assert_int_equal(error.status, status);
    assert_int_equal(model != NULL, status == VRC_OK);
    assert_int_equal(*error.message != '\0', status != VRC_OK);
    assert_int_equal(status == VRC_ERROR_OUT_OF_MEMORY, fail_at > 0 && counter.requests >= fail_at);
    assert_string_equal(violated_invariant(model), "");
    vrc_model_destroy(model);
    assert_int_equal(counter.live_blocks, 0);
    return status;
}

/* Only truncation between two top-level objects leaves a valid file. */
static void every_truncation_is_handled(void **state)
{
    (void)state;
    for (size_t s = 0; s < COUNT_OF(samples); s++) {
        const text file = text_of_sample(samples[s]);
        size_t loaded = 0;
        for (size_t size = 0; size < file.size; size++) {
            const vrc_status status = try_loading(file.bytes, size, 0, 0);
            assert_true(status == VRC_OK || status == VRC_ERROR_FORMAT);
            loaded += status == VRC_OK;
        }
        assert_true(loaded <= (strstr(samples[s], "zip") ? 0 : file.size / 10));
        free(file.bytes);
    }
}

static void every_altered_byte_is_handled(void **state)
{
    (void)state;
    for (size_t s = 0; s < COUNT_OF(samples); s++) {
        const text file = text_of_sample(samples[s]);
        for (size_t at = 0; at < file.size; at++) {
            const char original = file.bytes[at];
            const char changes[] = {(char)(original ^ 1), (char)~original, "\0{}\"9-#\x7f"[at % 8]};
            for (size_t c = 0; c < sizeof changes; c++) {
                file.bytes[at] = changes[c];
                try_loading(file.bytes, file.size, 0, 1 << 24);
            }
            file.bytes[at] = original;
        }
        free(file.bytes);
    }
}

static void fail_each_allocation(const text *file)
{
    size_t fail_at = 1;
    while (try_loading(file->bytes, file->size, fail_at, 0) == VRC_ERROR_OUT_OF_MEMORY) fail_at++;
    assert_true(fail_at > 5);
    assert_ok(try_loading(file->bytes, file->size, fail_at, 0));
    free(file->bytes);
}

static void every_failed_allocation_is_handled(void **state)
{
    (void)state;
    for (size_t s = 0; s < COUNT_OF(samples); s++) {
        const text file = text_of_sample(samples[s]);
        fail_each_allocation(&file);
    }
}

/* Large arrays have blocks of their own, and lists that grow are moved. */
static void failed_allocations_in_large_meshes_are_handled(void **state)
{
    (void)state;
    static const char *const children[] = {"", "MeshTextureCoords { 1; }",
                                           "MeshMaterialList { 2; 2; 0, 1; { Lost } Material { 1; } }"};
    text file = {0};
    text_add(&file, X_HEADER);
    for (size_t i = 0; i < COUNT_OF(children); i++) {
        text_add(&file, "Frame { FrameTransformMatrix { -1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1 } Mesh { 600;");
        text_repeat(&file, "0;0;0;, 4;2;0;, 0;4;0;, 1;2;0;,", 150);
        text_add(&file, "600;");
        for (unsigned f = 0; f < 600; f++) text_add(&file, i ? "4; 0,1,2,%u;," : "3; 0,1,%u;,", f);
        text_add(&file, "%s } }", children[i]);
    }
    text_repeat(&file, "Frame Empty { { Nothing } }", 150);
    fail_each_allocation(&file);
}

static void every_memory_limit_is_handled(void **state)
{
    (void)state;
    const text file = text_of_sample("bzip.x");
    size_t limit = 1;
    for (vrc_status status; (status = try_loading(file.bytes, file.size, 0, limit)) != VRC_OK; limit += 199)
        assert_int_equal(status, VRC_ERROR_LIMIT);
    assert_between(limit, 1000, 500000);
    free(file.bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_truncation_is_handled),
                                       cmocka_unit_test(every_altered_byte_is_handled),
                                       cmocka_unit_test(every_failed_allocation_is_handled),
                                       cmocka_unit_test(failed_allocations_in_large_meshes_are_handled),
                                       cmocka_unit_test(every_memory_limit_is_handled)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
