/* A library that was built with VRC_USE_ZLIB=OFF. */
#include "models.h"

static void a_compressed_file_is_refused_with_the_cause(void **state)
{
    (void)state;
    const char *const cause = "the file is compressed, and this libvrcollide was built without zlib";
    assert_refused(vrc_model_load, SAMPLES "/tzip.x", NULL, VRC_ERROR_UNSUPPORTED, cause);
    assert_refused(vrc_model_load, SAMPLES "/bzip.x", NULL, VRC_ERROR_UNSUPPORTED, cause);
}

static void text_and_binary_files_still_load(void **state)
{
    (void)state;
    vrc_model *text, *binary;
    assert_ok(vrc_model_load(SAMPLES "/text.x", NULL, &text, NULL));
    assert_ok(vrc_model_load(SAMPLES "/binary.x", NULL, &binary, NULL));
    assert_true(totals_of(text).triangles > 0);
    assert_same_model(text, binary);
    vrc_model_destroy(text);
    vrc_model_destroy(binary);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_compressed_file_is_refused_with_the_cause),
                                       cmocka_unit_test(text_and_binary_files_still_load)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
