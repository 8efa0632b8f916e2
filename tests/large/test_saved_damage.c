/* Loading cut, altered and forged bytes, and loading without memory. */
#include "large/same_results.h"
#include "large/saved_samples.h"
#include "math/vec3.h"
#include "support/counting_allocator.h"
#include "support/soup.h"

#include <stdlib.h>

typedef void sweep(saved_bytes saved, vrc_kernel kernel);

static void sweep_samples(sweep *run)
{
    const vrc_kernel kernels[] = {VRC_KERNEL_SCALAR, VRC_KERNEL_BEST};
    for (size_t i = 0; i < COUNT_OF(kernels) * saved_sample_count; i++) {
        vrc_mesh *mesh = make_sample(&saved_samples[i / 2], kernels[i % 2]);
        const saved_bytes saved = save_mesh(mesh);
        run(saved, kernels[i % 2]);
        free(saved.data);
        vrc_mesh_destroy(mesh);
    }
}

static vrc_error refusal_of(saved_bytes saved, const vrc_build_desc *desc)
{
    vrc_error error;
    vrc_mesh *mesh = (vrc_mesh *)&error;
    const vrc_status status = vrc_mesh_load_memory(saved.data, saved.size, desc, &mesh, &error);
    assert_holds(status != VRC_OK && status == error.status && !mesh && error.message[0]);
    return error;
}

static void cut_at_every_length(saved_bytes saved, vrc_kernel kernel)
{
    (void)kernel;
    for (size_t size = 0; size < saved.size; size++) {
        const saved_bytes cut = copy_bytes(saved.data, size);
        assert_int_equal(refusal_of(cut, NULL).status, VRC_ERROR_FORMAT);
        fit_checksum(cut);
        refusal_of(cut, NULL);
        free(cut.data);
    }
}

static void alter_every_byte(saved_bytes saved, vrc_kernel kernel)
{
    (void)kernel;
    for (size_t i = 0; i < 2 * saved.size; i++) {
        const uint8_t change = (uint8_t)(i % 2 ? 0xff : 1 << i / 2 % 7);
        saved.data[i / 2] ^= change;
        const vrc_status status = refusal_of(saved, NULL).status;
        assert_true(status == VRC_ERROR_FORMAT ||
                    (i / 8 == SAVED_VERSION / 4 && status == VRC_ERROR_UNSUPPORTED));
        saved.data[i / 2] ^= change;
    }
}

static void *allocate_within_limit(void *limit, size_t size)
{
    assert_holds(size <= *(const size_t *)limit);
    return malloc(size);
}

static void release_block(void *user, void *block)
{
    (void)user;
    free(block);
}

static void load_forged(saved_bytes saved, vrc_kernel kernel, bool queries)
{
    size_t limit = 65536 + 64 * saved.size;
    const vrc_allocator allocator = {allocate_within_limit, release_block, &limit};
    const vrc_build_desc desc = {.struct_size = sizeof desc, .kernel = kernel, .allocator = &allocator};
    fit_checksum(saved);
    vrc_mesh *mesh;
    const vrc_status status = vrc_mesh_load_memory(saved.data, saved.size, &desc, &mesh, NULL);
    assert_true(status == VRC_OK || status == VRC_ERROR_FORMAT || status == VRC_ERROR_UNSUPPORTED);
    if (mesh && queries) exercise_mesh(mesh);
    vrc_mesh_destroy(mesh);
}

/* Each word gets each value. For speed, the mesh is queried after only some of them. */
static void forge_every_word(saved_bytes saved, vrc_kernel kernel)
{
    rng r = {saved.size};
    for (size_t offset = 0; offset < saved.size - SAVED_CHECKSUM_BYTES; offset += 4) {
        const uint32_t word = saved_word(saved, offset);
        const uint32_t values[] = {0,          word + 1,   word - 1,  word ^ 0x80000000u,
                                   0x5d000000, 0x7f7fffff, UINT32_MAX};
        for (size_t i = 0; i < COUNT_OF(values); i++) {
            set_saved_word(saved, offset, values[i]);
            load_forged(saved, kernel, random_below(&r, 1000) < trial_count(15));
        }
        set_saved_word(saved, offset, word);
    }
}

static void fail_each_allocation(saved_bytes saved, vrc_kernel kernel)
{
    const vrc_kernel readers[] = {kernel, kernel == VRC_KERNEL_BEST ? VRC_KERNEL_SCALAR : VRC_KERNEL_BEST};
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        vrc_status status = VRC_ERROR_OUT_OF_MEMORY;
        for (size_t fail_at = 1; status != VRC_OK; fail_at++) {
            counting_allocator counter;
            counting_allocator_init(&counter, fail_at);
            const vrc_build_desc desc = {
                .struct_size = sizeof desc, .kernel = readers[i], .allocator = &counter.allocator};
            vrc_mesh *mesh;
            status = vrc_mesh_load_memory(saved.data, saved.size, &desc, &mesh, NULL);
            assert_int_equal(status, counter.requests < fail_at ? VRC_OK : VRC_ERROR_OUT_OF_MEMORY);
            vrc_mesh_destroy(mesh);
            assert_int_equal(counter.live_blocks, 0);
        }
    }
}

/* Without splits, the cache holds only a topology. So no forged word in it can change a result. */
static void a_forged_unsplit_bvh_changes_no_result(void **state)
{
    (void)state;
    const saved_bytes saved = read_frozen_sample("deformable");
    const vrc_build_desc desc = {.struct_size = sizeof desc, .kernel = VRC_KERNEL_SCALAR};
    vrc_mesh *original, *forged;
    assert_ok(vrc_mesh_load_memory(saved.data, saved.size, &desc, &original, NULL));
    for (size_t offset = saved_cache_offset(saved); offset < saved.size - SAVED_CHECKSUM_BYTES; offset += 4) {
        const uint32_t word = saved_word(saved, offset);
        for (uint32_t bit = 0; bit < 32; bit += bit == 3 ? 27 : 1) {
            set_saved_word(saved, offset, word ^ 1u << bit);
            fit_checksum(saved);
            assert_ok(vrc_mesh_load_memory(saved.data, saved.size, &desc, &forged, NULL));
            assert_same_results(original, forged, 2);
            vrc_mesh_destroy(forged);
        }
        set_saved_word(saved, offset, word);
    }
    vrc_mesh_destroy(original);
    free(saved.data);
}

/* Replaces the cache by a chain of nodes. Each has the next node and then a leaf of one triangle. */
static saved_bytes with_chain(const vrc_mesh *mesh, uint32_t depth)
{
    const saved_bytes saved = save_mesh(mesh);
    size_t offset = saved_cache_offset(saved);
    const uint32_t cache_size = 4 * (6 + depth + 2 * (depth + 1));
    const size_t size = offset + cache_size + SAVED_CHECKSUM_BYTES;
    const saved_bytes chain = {calloc(size, 1), size};
    assert_holds(chain.data);
    memcpy(chain.data, saved.data, offset + 8);
    set_saved_word(chain, SAVED_CACHE_SIZE, cache_size);
    set_saved_word(chain, offset + 8, depth);
    set_saved_word(chain, offset + 12, depth + 1);
    offset += 24;
    for (uint32_t i = 0; i < depth; i++, offset += 4) set_saved_word(chain, offset, 2);
    for (uint32_t i = 0; i <= depth; i++, offset += 8) {
        set_saved_word(chain, offset, 0x80000001);
        set_saved_word(chain, offset + 4, i);
    }
    fit_checksum(chain);
    free(saved.data);
    return chain;
}

static bool record_depth(void *deepest, const vrc_tree_node *node)
{
    if (node->depth > *(uint32_t *)deepest) *(uint32_t *)deepest = node->depth;
    return true;
}

/* The triangles nearly coincide, so that a traversal pushes an entry on every level. */
static void load_deep_trees(vrc_kernel kernel)
{
    for (uint32_t depth = 95; depth <= 96; depth++) {
        soup s = {0};
        for (uint32_t i = 0; i <= depth; i++)
            soup_add(&s, v3(0, (float)i / 1024, 0), v3(0, 1, 1), v3(1, -1, 0));
        vrc_mesh *built = soup_mesh(&s, kernel), *loaded;
        const saved_bytes chain = with_chain(built, depth);
        const vrc_build_desc desc = {.struct_size = sizeof desc, .kernel = kernel};
        assert_ok(vrc_mesh_load_memory(chain.data, chain.size, &desc, &loaded, NULL));
        uint32_t deepest = 0;
        vrc_mesh_visit_tree(loaded, record_depth, &deepest);
        assert_true(depth == 95 ? deepest == 95 : deepest < 95);
        assert_same_results(built, loaded, 8);
        exercise_mesh(loaded);
        vrc_mesh_destroy(loaded);
        vrc_mesh_destroy(built);
        free(chain.data);
        soup_free(&s);
    }
}

static void assert_forgery_refused(const char *name, size_t offset, uint32_t word, vrc_status status,
                                   const char *cause)
{
    const saved_bytes saved = read_frozen_sample(name);
    set_saved_word(saved, offset, word);
    fit_checksum(saved);
    const vrc_error error = refusal_of(saved, NULL);
    assert_int_equal(error.status, status);
    assert_contains(error.message, cause);
    free(saved.data);
}

static void each_refusal_names_its_cause(void **state)
{
    (void)state;
    const vrc_status format = VRC_ERROR_FORMAT, unsupported = VRC_ERROR_UNSUPPORTED;
    assert_forgery_refused("box", 0, 0x20666f78, format, "not a saved mesh");
    assert_forgery_refused("box", SAVED_VERSION, 2, unsupported, "version 2 needs a newer");
    assert_forgery_refused("box", SAVED_KIND, 99, unsupported, "kind that needs a newer");
    assert_forgery_refused("box", SAVED_FLAGS + 4, 1, unsupported, "flag that needs a newer");
    assert_forgery_refused("box", SAVED_FLAGS, 0, format, "do not suit its kind");
    assert_forgery_refused("box", SAVED_KIND, VRC_MESH_KIND_SPHERE, format, "wrong size");
    assert_forgery_refused("box", SAVED_GEOMETRY_SIZE, 32, format, "followed by 8 more bytes");
    assert_forgery_refused("box", SAVED_CACHE_SIZE + 4, UINT32_MAX, format, "cut short");
    assert_forgery_refused("solid", SAVED_HEADER_BYTES, VRC_MAX_TRIANGLES, format, "wrong size");
    assert_forgery_refused("solid", SAVED_HEADER_BYTES + 16, UINT32_MAX, format, "vertex 1 is not finite");
    assert_forgery_refused("sphere", SAVED_HEADER_BYTES + 12, 0xbf800000, format, "negative size");
}

static void bad_options_are_not_blamed_on_the_bytes(void **state)
{
    (void)state;
    const saved_bytes saved = read_frozen_sample("hull");
    const vrc_build_desc descs[] = {{.struct_size = sizeof *descs, .flags = VRC_MESH_DEFORMABLE},
                                    {.struct_size = sizeof *descs, .allocator = &(vrc_allocator){0}},
                                    {.struct_size = sizeof *descs, .tasks = &(vrc_tasks){0}}};
    for (size_t i = 0; i < COUNT_OF(descs); i++)
        assert_int_equal(refusal_of(saved, &descs[i]).status, VRC_ERROR_INVALID_ARGUMENT);
    assert_int_equal(refusal_of((saved_bytes){NULL, saved.size}, NULL).status, VRC_ERROR_INVALID_ARGUMENT);
    free(saved.data);
}

PROPERTY(cut_bytes_are_refused, sweep_samples(cut_at_every_length))
PROPERTY(altered_bytes_are_refused, sweep_samples(alter_every_byte))
PROPERTY(forged_bytes_are_refused_or_safe, sweep_samples(forge_every_word))
PROPERTY(a_failed_allocation_leaks_nothing, sweep_samples(fail_each_allocation))
PROPERTY(the_deepest_bvh_is_safe_and_a_deeper_one_is_rebuilt, on_every_kernel(load_deep_trees))

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(cut_bytes_are_refused),
                                       cmocka_unit_test(altered_bytes_are_refused),
                                       cmocka_unit_test(forged_bytes_are_refused_or_safe),
                                       cmocka_unit_test(a_failed_allocation_leaks_nothing),
                                       cmocka_unit_test(a_forged_unsplit_bvh_changes_no_result),
                                       cmocka_unit_test(the_deepest_bvh_is_safe_and_a_deeper_one_is_rebuilt),
                                       cmocka_unit_test(each_refusal_names_its_cause),
                                       cmocka_unit_test(bad_options_are_not_blamed_on_the_bytes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
