/* A loaded mesh is compared with the one that was saved. */
#include "large/same_results.h"
#include "large/saved_samples.h"
#include "mesh/split_level.h"
#include "support/counting_allocator.h"

#include <stdlib.h>
#include <vrcollide/solid.h>

/* A load that uses the cache allocates the mesh, its block, a boundary and one bit set. A build needs more.
 */
enum { MAX_REQUESTS_WITH_CACHE = 4 };

static vrc_mesh *load(saved_bytes saved, vrc_kernel kernel, uint64_t flags)
{
    const vrc_build_desc desc = {.struct_size = sizeof desc, .kernel = kernel, .flags = flags};
    vrc_mesh *mesh;
    assert_ok(vrc_mesh_load_memory(saved.data, saved.size, &desc, &mesh, NULL));
    return mesh;
}

static bool uses_cache(saved_bytes saved, vrc_kernel kernel)
{
    counting_allocator counter;
    counting_allocator_init(&counter, 0);
    const vrc_build_desc desc = {
        .struct_size = sizeof desc, .kernel = kernel, .allocator = &counter.allocator};
    vrc_mesh *mesh;
    assert_ok(vrc_mesh_load_memory(saved.data, saved.size, &desc, &mesh, NULL));
    vrc_mesh_destroy(mesh);
    return counter.requests <= MAX_REQUESTS_WITH_CACHE;
}

static void assert_saves_to(const vrc_mesh *mesh, saved_bytes expected)
{
    const saved_bytes saved = save_mesh(mesh);
    assert_int_equal(saved.size, expected.size);
    assert_same_bits(saved.data, expected.data, saved.size);
    free(saved.data);
}

/* `saved` is loaded on the kernel of `original`, and must become that mesh in every way. */
static void assert_loads_as(saved_bytes saved, const vrc_mesh *original)
{
    vrc_mesh *loaded = load(saved, vrc_mesh_kernel(original), 0);
    assert_int_equal(vrc_mesh_kernel(loaded), vrc_mesh_kernel(original));
    assert_int_equal(vrc_mesh_get_kind(loaded), vrc_mesh_get_kind(original));
    assert_int_equal(vrc_mesh_flags(loaded), vrc_mesh_flags(original));
    assert_same_results(original, loaded, trial_count(8));
    vrc_mesh_destroy(loaded);
}

static void assert_round_trip(const vrc_mesh *mesh)
{
    const saved_bytes saved = save_mesh(mesh);
    assert_loads_as(saved, mesh);
    vrc_mesh *loaded = load(saved, vrc_mesh_kernel(mesh), 0);
    assert_int_equal(vrc_mesh_memory(loaded), vrc_mesh_memory(mesh));
    assert_saves_to(loaded, saved);
    assert_true(saved_word(saved, SAVED_CACHE_SIZE) == 0 || vrc_mesh_flags(mesh) & VRC_MESH_COMPACT ||
                uses_cache(saved, vrc_mesh_kernel(mesh)));
    vrc_mesh_destroy(loaded);
    free(saved.data);
}

static void load_each_kind_from_each_kernel(vrc_kernel kernel)
{
    const kernel_list writers = supported_kernels();
    for (size_t i = 0; i < saved_sample_count; i++) {
        vrc_mesh *mesh = make_sample(&saved_samples[i], kernel);
        assert_round_trip(mesh);
        for (size_t k = 0; k < writers.count; k++) {
            vrc_mesh *other = make_sample(&saved_samples[i], writers.kernels[k]);
            const saved_bytes saved = save_mesh(other);
            assert_loads_as(saved, mesh);
            free(saved.data);
            vrc_mesh_destroy(other);
        }
        vrc_mesh_destroy(mesh);
    }
}

static void load_levels(vrc_kernel kernel)
{
    static const uint64_t flags[] = {0, VRC_MESH_SOLID, VRC_MESH_DEFORMABLE, VRC_MESH_COMPACT,
                                     VRC_MESH_COMPACT | VRC_MESH_SOLID};
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        name_case(&settings[i], 0);
        soup s = {0};
        soup_add_level(&s, 400 + (uint32_t)i * 8, &(rng){i});
        soup_scale_and_shift(&s, settings[i].scale, settings[i].center);
        vrc_mesh_desc desc = soup_desc(&s);
        desc.kernel = kernel, desc.flags = flags[i % COUNT_OF(flags)];
        vrc_mesh *mesh;
        assert_ok(vrc_mesh_create(&desc, &mesh, NULL));
        assert_true(desc.flags || mesh->split_bits);
        assert_round_trip(mesh);
        vrc_mesh_destroy(mesh);
        soup_free(&s);
    }
}

static void load_frozen_samples(vrc_kernel kernel)
{
    for (size_t i = 0; i < saved_sample_count; i++) {
        const saved_bytes frozen = read_frozen_sample(saved_samples[i].name);
        vrc_mesh *mesh = make_sample(&saved_samples[i], kernel);
        assert_loads_as(frozen, mesh);
        vrc_mesh_destroy(mesh);
        free(frozen.data);
    }
}

/* The file is the sample "triangles" with a cache of version 0, which no release writes or reads. */
static void load_with_unknown_cache(vrc_kernel kernel)
{
    const saved_bytes frozen = read_frozen_sample("unknown_cache");
    vrc_mesh *mesh = make_sample(&saved_samples[1], kernel);
    assert_false(uses_cache(frozen, kernel));
    assert_loads_as(frozen, mesh);
    vrc_mesh_destroy(mesh);
    free(frozen.data);
}

static void the_bytes_are_as_documented(void **state)
{
    (void)state;
    uint8_t expected[88] = {'V',         'R',  'C',         'M',         'E',      'S',
                            'H',         0,    1,           [12] = 1,    [16] = 1, [24] = 16,
                            [42] = 0x80, 0x3f, [47] = 0x40, [50] = 0x40, 0x40,     [55] = 0x3f};
    fit_checksum((saved_bytes){expected, sizeof expected});
    vrc_mesh *sphere;
    assert_ok(vrc_mesh_create_sphere(&(vrc_sphere){{1, 2, 3}, 0.5f}, NULL, &sphere, NULL));
    assert_saves_to(sphere, (saved_bytes){expected, sizeof expected});
    vrc_mesh_destroy(sphere);
}

static void *allocate_dirty(void *user, size_t size)
{
    void *block = malloc(size);
    return block ? memset(block, *(const int *)user, size) : NULL;
}

static void release_dirty(void *user, void *block)
{
    (void)user;
    free(block);
}

/* The second mesh is indexed, has a far vertex that no triangle uses, and gets other uninitialised memory. */
static void equal_meshes_save_to_equal_bytes(void **state)
{
    (void)state;
    enum { SMALL = 500, CORNERS = 3 * (LARGE_TRIANGLES + SMALL) };
    static uint16_t indices[CORNERS];
    static vrc_vec3 reversed[CORNERS + 1] = {[CORNERS] = {1000, 1000, 0}};
    soup s = {0};
    soup_add_level(&s, SMALL, &(rng){1});
    for (size_t i = 0; i < CORNERS; i++) {
        indices[i] = (uint16_t)(CORNERS - 1 - i);
        memcpy(&reversed[indices[i]], (const char *)s.triangles + i * sizeof(vrc_vec3), sizeof(vrc_vec3));
    }
    vrc_mesh *meshes[2];
    int fills[2] = {0, 0xa5};
    for (int i = 0; i < 2; i++) {
        const vrc_allocator allocator = {allocate_dirty, release_dirty, &fills[i]};
        vrc_mesh_desc desc = soup_desc(&s);
        desc.allocator = &allocator, desc.flags = VRC_MESH_SOLID;
        if (i)
            desc.positions = reversed, desc.vertex_count = CORNERS + 1, desc.indices = indices,
            desc.index_size = 2;
        assert_ok(vrc_mesh_create(&desc, &meshes[i], NULL));
    }
    const saved_bytes saved = save_mesh(meshes[0]);
    assert_saves_to(meshes[1], saved);
    assert_loads_as(saved, meshes[1]);
    free(saved.data);
    for (int i = 0; i < 2; i++) vrc_mesh_destroy(meshes[i]);
    soup_free(&s);
}

static void saving_writes_all_or_nothing_at_any_address(void **state)
{
    (void)state;
    static uint8_t buffer[16384], untouched[sizeof buffer];
    memset(untouched, 0xee, sizeof untouched);
    assert_int_equal(vrc_mesh_save(NULL, buffer, sizeof buffer), 0);
    for (size_t i = 0; i < saved_sample_count; i++) {
        vrc_mesh *mesh = make_sample(&saved_samples[i], VRC_KERNEL_BEST);
        const saved_bytes saved = save_mesh(mesh);
        const saved_bytes odd = {buffer + 1 + i % 3, saved.size};
        memcpy(buffer, untouched, sizeof buffer);
        assert_int_equal(vrc_mesh_save(mesh, NULL, sizeof buffer), saved.size);
        assert_int_equal(vrc_mesh_save(mesh, odd.data, saved.size - 1), saved.size);
        assert_true(same_bits(buffer, untouched, sizeof buffer));
        assert_int_equal(vrc_mesh_save(mesh, odd.data, saved.size + 8), saved.size);
        assert_same_bits(odd.data, saved.data, saved.size);
        assert_same_bits(odd.data + saved.size, untouched, 8);
        assert_loads_as(odd, mesh);
        free(saved.data);
        vrc_mesh_destroy(mesh);
    }
}

static void flags_are_added_and_a_loaded_mesh_is_refitted(void **state)
{
    (void)state;
    soup s = {0};
    soup_add_level(&s, 500, &(rng){2});
    vrc_mesh *split = split_mesh(&s, VRC_KERNEL_BEST), *solid;
    const saved_bytes saved = save_mesh(split);
    vrc_mesh_desc desc = soup_desc(&s);
    desc.flags = VRC_MESH_SOLID;
    assert_ok(vrc_mesh_create(&desc, &solid, NULL));
    vrc_mesh *as_solid = load(saved, VRC_KERNEL_BEST, VRC_MESH_SOLID);
    assert_same_results(solid, as_solid, 32);

    vrc_mesh *deformable = load(saved, VRC_KERNEL_BEST, VRC_MESH_DEFORMABLE);
    soup_scale_and_shift(&s, -0.5f, v3(1, 2, 3));
    desc.flags = 0;
    assert_ok(vrc_mesh_refit(deformable, &desc, NULL));
    vrc_mesh *fresh = soup_mesh(&s, VRC_KERNEL_BEST);
    assert_same_results(fresh, deformable, 32);
    assert_round_trip(deformable);

    vrc_mesh *const all[] = {split, solid, as_solid, deformable, fresh};
    for (size_t i = 0; i < COUNT_OF(all); i++) vrc_mesh_destroy(all[i]);
    free(saved.data);
    soup_free(&s);
}

PROPERTY(each_kind_loads_on_each_kernel, on_every_kernel(load_each_kind_from_each_kernel))
PROPERTY(levels_load_at_every_scale, on_every_kernel(load_levels))
PROPERTY(the_frozen_samples_load, on_every_kernel(load_frozen_samples))
PROPERTY(an_unknown_cache_is_rebuilt, on_every_kernel(load_with_unknown_cache))

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_kind_loads_on_each_kernel),
                                       cmocka_unit_test(levels_load_at_every_scale),
                                       cmocka_unit_test(the_frozen_samples_load),
                                       cmocka_unit_test(an_unknown_cache_is_rebuilt),
                                       cmocka_unit_test(the_bytes_are_as_documented),
                                       cmocka_unit_test(equal_meshes_save_to_equal_bytes),
                                       cmocka_unit_test(saving_writes_all_or_nothing_at_any_address),
                                       cmocka_unit_test(flags_are_added_and_a_loaded_mesh_is_refitted)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
