/* Random walks through real game levels. */
#include "support/check.h"
#include "walker/random_walk.h"

#include <stdio.h>

typedef struct real_level {
    const char *path;
    float scale; /* To metres. */
} real_level;

static void random_walk_in_a_level(void **state)
{
    const real_level *level = *state;
    vrc_model *model;
    assert_ok(vrc_model_load(level->path, NULL, &model, NULL));
    random_walk_model(model, level->scale, random_walk_steps(5000));
}

int main(void)
{
    real_level levels[] = {{VRC_X_FILES "/real/blitz_castle.x", 0.05f},
                           {VRC_X_FILES "/real/blitz_fps_interior.x", 8},
                           {VRC_X_FILES "/real/dbpro_hall.x", 0.1f},
                           {VRC_X_FILES "/real/blitz_scare_level.x", 1}};
    FILE *first = fopen(levels[0].path, "rb");
    if (!first) return TEST_SKIPPED;
    fclose(first);

    struct CMUnitTest tests[COUNT_OF(levels)];
    for (size_t i = 0; i < COUNT_OF(levels); i++)
        tests[i] = (struct CMUnitTest){
            .name = levels[i].path, .test_func = random_walk_in_a_level, .initial_state = &levels[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
