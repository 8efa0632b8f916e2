/* Creating meshes from the caller's arrays, and rejecting invalid descriptors. */
#include "math/vec3.h"
#include "split_level.h"
#include "support/counting_allocator.h"
#include "support/kernels.h"
#include "support/property.h"
#include "support/soup.h"

#include <stdlib.h>

static const vrc_vec3 square[] = {{0, 0, 0}, {1, 0, 0}, {1, 2, 0}, {0, 2, 0}};
static const uint32_t square_indices[] = {0, 1, 2, 0, 2, 3};
static const vrc_mesh_desc square_desc = {.struct_size = sizeof(vrc_mesh_desc),
                                          .vertex_count = 4,
                                          .triangle_count = 2,
                                          .positions = square,
                                          .indices = square_indices};

static void check_triangles(const vrc_mesh *mesh, const soup *expected)
{
    vrc_triangle *copies = calloc(expected->count + 1, sizeof *copies);
    assert_holds(copies);
    assert_int_equal(vrc_mesh_triangle_count(mesh), expected->count);
    assert_int_equal(vrc_mesh_copy_triangles(mesh, copies, expected->count + 1), expected->count);
    assert_same_bits(copies, expected->triangles, expected->count);
    free(copies);
}

static void check_refused(const vrc_mesh_desc *desc, vrc_status status, const char *text)
{
    vrc_error error;
    vrc_mesh *mesh = (vrc_mesh *)&error;
    assert_int_equal(vrc_mesh_create(desc, &mesh, &error), status);
    assert_null(mesh);
    assert_int_equal(error.status, status);
    assert_contains(error.message, text);
    assert_int_equal(vrc_mesh_create(desc, &mesh, NULL), status);
}

/* Each array ends with its last value, so that a sanitizer sees a read past it. The gaps hold NaNs. */
static vrc_mesh *create_with_layout(const soup *s, uint32_t stride, uint32_t index_size, size_t shift)
{
    const uint32_t count = 3 * s->count;
    const size_t position_bytes = shift + (size_t)(count - 1) * stride + sizeof(vrc_vec3);
    char *positions = malloc(position_bytes),
         *indices = malloc(shift + (size_t)count * index_size + !index_size);
    assert_holds(positions && indices);
    memset(positions, 0xff, position_bytes);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t wide = index_size ? count - 1 - i : i;
        const uint16_t narrow = (uint16_t)wide;
        memcpy(positions + shift + (size_t)wide * stride, (const char *)s->triangles + i * sizeof(vrc_vec3),
               sizeof(vrc_vec3));
        memcpy(indices + shift + (size_t)i * index_size, index_size == 2 ? (const void *)&narrow : &wide,
               index_size);
    }
    vrc_mesh_desc desc = soup_desc(s);
    desc.positions = positions + shift;
    desc.position_stride = stride;
    desc.indices = index_size ? indices + shift : NULL;
    desc.index_size = index_size;
    vrc_mesh *mesh;
    assert_ok(vrc_mesh_create(&desc, &mesh, NULL));
    free(positions);
    free(indices);
    return mesh;
}

static void any_stride_index_size_and_alignment_is_read(void **state)
{
    (void)state;
    static const uint32_t strides[] = {12, 13, 16, 20, 32, 301};
    soup s = {0};
    soup_add_scattered(&s, 70, 5, 1, &(rng){1});
    for (size_t i = 0; i < COUNT_OF(strides); i++)
        for (uint32_t index_size = 0; index_size <= 4; index_size += 2)
            for (size_t shift = 0; shift < 4; shift++) {
                vrc_mesh *mesh = create_with_layout(&s, strides[i], index_size, shift);
                check_triangles(mesh, &s);
                vrc_mesh_destroy(mesh);
            }
    soup_free(&s);
}

static void sixteen_bit_indices_are_unsigned(void **state)
{
    (void)state;
    soup s = {0};
    soup_add_scattered(&s, UINT16_MAX / 3, 50, 1, &(rng){2});
    vrc_mesh *mesh = create_with_layout(&s, 12, 2, 0);
    check_triangles(mesh, &s);
    vrc_mesh_destroy(mesh);
    soup_free(&s);
}

static void getters_describe_the_mesh(void **state)
{
    (void)state;
    const vrc_vec3 with_unused[] = {square[0], square[1], square[2], square[3], {9, 9, 9}};
    vrc_mesh_desc desc = square_desc;
    desc.positions = with_unused;
    desc.vertex_count = COUNT_OF(with_unused);
    vrc_mesh *mesh;
    vrc_error error = {.status = VRC_ERROR_IO, .message = "stale"};
    assert_ok(vrc_mesh_create(&desc, &mesh, &error));
    assert_true(error.status == VRC_OK && error.message[0] == '\0');
    assert_vec3_near(vrc_mesh_bounds(mesh).min, 0, 0, 0, 0);
    assert_vec3_near(vrc_mesh_bounds(mesh).max, 1, 2, 0, 0);
    assert_int_not_equal(vrc_mesh_kernel(mesh), VRC_KERNEL_BEST);
    assert_string_equal(vrc_kernel_name(vrc_mesh_kernel(mesh)), vrc_kernel_name(VRC_KERNEL_BEST));

    vrc_triangle copies[2] = {0};
    assert_int_equal(vrc_mesh_copy_triangles(mesh, copies, 1), 1);
    assert_true(copies[0].c.y == 2 && copies[1].c.y == 0);
    assert_int_equal(vrc_mesh_copy_triangles(mesh, NULL, 2), 0);
    vrc_mesh_destroy(mesh);
}

static void an_empty_mesh_is_valid_and_null_is_harmless(void **state)
{
    (void)state;
    vrc_mesh *meshes[] = {soup_mesh(&(soup){0}, VRC_KERNEL_BEST), NULL};
    assert_int_equal(vrc_mesh_memory(NULL), 0);
    assert_int_equal(vrc_mesh_kernel(NULL), VRC_KERNEL_BEST);
    for (size_t i = 0; i < COUNT_OF(meshes); i++) {
        vrc_triangle copy;
        assert_int_equal(vrc_mesh_triangle_count(meshes[i]), 0);
        assert_true(vrc_mesh_bounds(meshes[i]).min.x > vrc_mesh_bounds(meshes[i]).max.x);
        assert_int_equal(vrc_mesh_copy_triangles(meshes[i], &copy, 1), 0);
        vrc_mesh_destroy(meshes[i]);
    }
}

static void a_kernel_is_used_or_refused(void **state)
{
    (void)state;
    vrc_mesh_desc desc = square_desc;
    for (size_t i = 0; i < KERNEL_COUNT; i++) {
        desc.kernel = all_kernels[i];
        if (!vrc_kernel_is_supported(desc.kernel)) {
            check_refused(&desc, VRC_ERROR_UNSUPPORTED, vrc_kernel_name(desc.kernel));
            continue;
        }
        vrc_mesh *mesh;
        assert_ok(vrc_mesh_create(&desc, &mesh, NULL));
        assert_int_equal(vrc_mesh_kernel(mesh), desc.kernel);
        vrc_mesh_destroy(mesh);
    }
}

static void a_bad_vertex_or_index_is_named(void **state)
{
    (void)state;
    for (size_t i = 0; i < invalid_variant_count(sizeof(vrc_vec3)); i++) {
        vrc_vec3 positions[] = {square[0], square[1], square[2], square[3]};
        set_invalid_float(&positions[3], i);
        vrc_mesh_desc desc = square_desc;
        desc.positions = positions;
        check_refused(&desc, VRC_ERROR_INVALID_ARGUMENT, "vertex 3");
    }
    vrc_mesh_desc desc = square_desc;
    desc.indices = (const uint32_t[]){0, 1, 2, 0, 2, 4};
    check_refused(&desc, VRC_ERROR_INVALID_ARGUMENT, "triangle 1 has index 4");
    desc.indices = (const uint32_t[]){UINT32_MAX, 1, 2, 0, 2, 3};
    check_refused(&desc, VRC_ERROR_INVALID_ARGUMENT, "triangle 0 has index 4294967295");
    desc.index_size = 2;
    desc.indices = (const uint16_t[]){0, 1, 2, 0, UINT16_MAX, 3};
    check_refused(&desc, VRC_ERROR_INVALID_ARGUMENT, "triangle 1 has index 65535");
}

#define check_refused_with(member, value, status, text)                                                      \
    do {                                                                                                     \
        vrc_mesh_desc desc = square_desc;                                                                    \
        desc.member = (value);                                                                               \
        check_refused(&desc, (status), (text));                                                              \
    } while (0)

static void a_bad_descriptor_is_named(void **state)
{
    (void)state;
    const vrc_status invalid = VRC_ERROR_INVALID_ARGUMENT;
    check_refused(NULL, invalid, "desc");
    assert_int_equal(vrc_mesh_create(&square_desc, NULL, NULL), invalid);
    check_refused_with(struct_size, 0, invalid, "struct_size");
    check_refused_with(positions, NULL, invalid, "positions");
    check_refused_with(position_stride, 8, invalid, "position_stride");
    check_refused_with(index_size, 3, invalid, "index_size");
    check_refused_with(indices, NULL, invalid, "vertices");
    check_refused_with(vertex_count, 0, invalid, "out of range");
    check_refused_with(tasks, &(vrc_tasks){0}, invalid, "tasks");
    check_refused_with(allocator, &(vrc_allocator){0}, invalid, "allocator");
    check_refused_with(triangle_count, VRC_MAX_TRIANGLES + 1, VRC_ERROR_LIMIT, "triangles");
    check_refused_with(triangle_count, UINT32_MAX, VRC_ERROR_LIMIT, "triangles");
}

static void older_and_newer_descriptors_are_read(void **state)
{
    (void)state;
    struct {
        vrc_mesh_desc known;
        uint64_t added;
    } desc = {square_desc, 0};
    vrc_mesh *mesh;
    desc.known.struct_size = sizeof desc;
    assert_ok(vrc_mesh_create(&desc.known, &mesh, NULL));
    vrc_mesh_destroy(mesh);
    desc.added = 1;
    check_refused(&desc.known, VRC_ERROR_UNSUPPORTED, "newer");

    desc.known.struct_size = offsetof(vrc_mesh_desc, index_size);
    desc.known.index_size = 3;
    assert_ok(vrc_mesh_create(&desc.known, &mesh, NULL));
    vrc_mesh_destroy(mesh);
}

static void query_without_allocating(const vrc_mesh *mesh, const counting_allocator *counter)
{
    const size_t requests = counter->requests;
    vrc_ray rays[200];
    vrc_hit hits[COUNT_OF(rays)];
    rng r = {4};
    for (size_t i = 0; i < COUNT_OF(rays); i++) {
        rays[i] = (vrc_ray){{0, 0, 0}, 0, random_direction(&r), INFINITY};
        assert_true(vrc_mesh_cast_ray(mesh, &rays[i], hits) && vrc_mesh_blocks_ray(mesh, &rays[i]));
        assert_true(vrc_mesh_cast_ray_all(mesh, &rays[i], hits, COUNT_OF(hits), NULL) > 0);
    }
    assert_int_equal(vrc_mesh_cast_rays(mesh, rays, COUNT_OF(rays), hits), COUNT_OF(rays));
    assert_int_equal(counter->requests, requests);
}

static void fail_each_allocation(vrc_kernel kernel)
{
    soup s = {0};
    soup_add_level(&s, 2500, &(rng){3});
    vrc_mesh *mesh = NULL;
    counting_allocator counter;
    for (size_t fail_at = 1; !mesh; fail_at++) {
        counting_allocator_init(&counter, fail_at);
        vrc_allocator copy = counter.allocator;
        vrc_mesh_desc desc = soup_desc(&s);
        desc.kernel = kernel;
        desc.allocator = &copy;
        const vrc_status status = vrc_mesh_create(&desc, &mesh, NULL);
        memset(&copy, 0, sizeof copy);
        assert_int_equal(status, counter.requests >= fail_at ? VRC_ERROR_OUT_OF_MEMORY : VRC_OK);
        assert_int_equal(counter.live_blocks > 0, status == VRC_OK);
    }
    assert_non_null(mesh->split_bits);
    query_without_allocating(mesh, &counter);
    vrc_mesh_destroy(mesh);
    assert_int_equal(counter.live_blocks, 0);
    soup_free(&s);
}

PROPERTY(the_callers_allocator_is_used_and_may_fail, on_every_kernel(fail_each_allocation))

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_stride_index_size_and_alignment_is_read),
        cmocka_unit_test(sixteen_bit_indices_are_unsigned),
        cmocka_unit_test(getters_describe_the_mesh),
        cmocka_unit_test(an_empty_mesh_is_valid_and_null_is_harmless),
        cmocka_unit_test(a_kernel_is_used_or_refused),
        cmocka_unit_test(a_bad_vertex_or_index_is_named),
        cmocka_unit_test(a_bad_descriptor_is_named),
        cmocka_unit_test(older_and_newer_descriptors_are_read),
        cmocka_unit_test(the_callers_allocator_is_used_and_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
