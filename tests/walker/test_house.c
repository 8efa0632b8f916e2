/* A random walk through a real two-storey house. */
#include "support/check.h"
#include "walker/random_walk.h"

#include <stdio.h>
#include <string.h>
#include <vrcollide/import.h>

static void random_walk_in_a_house(void **state) { random_walk_model(*state, 1, random_walk_steps(5000)); }

int main(void)
{
    vrc_model *house;
    vrc_error error;
    if (vrc_model_import(HOUSE_FILE, NULL, &house, &error) != VRC_OK) {
        puts(error.message);
        return strstr(error.message, "needs IfcConvert") ? TEST_SKIPPED : 1;
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test_prestate(random_walk_in_a_house, house)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
