/* The examples find a texture that a maze or a model names only within an allowed folder. */
#include "models.h"
#include "paths.h"

#include <stdlib.h>

static void a_texture_outside_the_folder_is_not_found(void **state)
{
    (void)state;
    char *inside = find_texture_within(SAMPLES, "C:\\Art\\BZIP.X");
    assert_string_equal(inside, SAMPLES "/bzip.x");
    free(inside);
    assert_true(path_is_file(SAMPLES "/../models.h"));
    assert_null(find_texture_within(SAMPLES, "../models.h"));
    assert_null(find_texture_within(SAMPLES, SAMPLES "/../models.h"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_texture_outside_the_folder_is_not_found)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
