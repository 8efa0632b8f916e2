/* One hash over queries and motion is the same on every kernel, compiler, processor and system.
 *
 * usage: test_same_bits         tries every kernel that runs here
 *        test_same_bits KERNEL  tries only the one that the library chooses, which must have this name
 *        test_same_bits --pin   prints a new pinned.inc, after a change that is meant to alter results */
#include "parts.h"
#include "support/kernels.h"

#include <stdio.h>
#include <string.h>

static const uint64_t pinned =
#include "pinned.inc"
    ;

static const struct part {
    const char *name;
    void (*run)(uint64_t *hash, vrc_kernel kernel);
} parts[] = {
    {"mesh rays", hash_mesh_rays},
    {"mesh batches", hash_mesh_batches},
    {"scene rays", hash_scene_rays},
    {"sweeps and closest points", hash_sweeps},
    {"overlaps", hash_overlaps},
    {"mesh pairs", hash_mesh_pairs},
    {"convex shapes", hash_convex},
    {"solids", hash_solids},
    {"triggers", hash_triggers},
    {"floor map", hash_floor_map},
    {"refitted and saved meshes", hash_saved_meshes},
    {"a ball's run", hash_ball_run},
    {"a walker", hash_walker},
    {"a ragdoll's fall", hash_ragdoll_fall},
    {"a launched walker", hash_walker_launches},
    {"height fields and compact meshes", hash_packed_meshes},
    {"a crowd", hash_crowd},
};

/* Logs each part's own hash, which shows where two runs differ. */
static uint64_t hash_all_parts(vrc_kernel kernel)
{
    uint64_t whole = FNV1A_OFFSET_BASIS;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        uint64_t hash = FNV1A_OFFSET_BASIS;
        parts[i].run(&hash, kernel);
        fprintf(stderr, "%-7s %016llx %s\n", vrc_kernel_name(kernel), (unsigned long long)hash,
                parts[i].name);
        MIX(&whole, hash);
    }
    return whole;
}

static void every_kernel_gives_the_pinned_hash(void **state)
{
    (void)state;
    int differing = 0;
    for (size_t k = 0; k < KERNEL_COUNT; k++)
        if (vrc_kernel_is_supported(all_kernels[k])) differing += hash_all_parts(all_kernels[k]) != pinned;
    assert_int_equal(differing, 0);
}

static void the_chosen_kernel_gives_the_pinned_hash(void **expected_name)
{
    assert_string_equal(vrc_kernel_name(VRC_KERNEL_BEST), *expected_name);
    assert_int_equal(hash_all_parts(VRC_KERNEL_BEST), pinned);
}

int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "--pin") == 0) {
        printf("0x%016llxu\n", (unsigned long long)hash_all_parts(VRC_KERNEL_SCALAR));
        return 0;
    }
    const struct CMUnitTest every[] = {cmocka_unit_test(every_kernel_gives_the_pinned_hash)};
    const struct CMUnitTest one[] = {
        cmocka_unit_test_prestate(the_chosen_kernel_gives_the_pinned_hash, argv[1])};
    return argc > 1 ? cmocka_run_group_tests(one, NULL, NULL) : cmocka_run_group_tests(every, NULL, NULL);
}
