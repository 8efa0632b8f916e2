/* What is particular to height fields. test_kinds.c compares their results with a plain mesh's. */
#include "large/saved_bytes.h"
#include "large/terrain.h"
#include "math/aabb.h"
#include "support/counting_allocator.h"
#include "support/property.h"

#include <stdlib.h>

static vrc_ray ray_down(float x, float z) { return (vrc_ray){{x, 100, z}, 0, {0, -1, 0}, INFINITY}; }

static void hits_have_the_documented_triangles(void **state)
{
    (void)state;
    const float heights[] = {0, 0, 0, 0, 4, 0, NAN, 0, 0};
    vrc_mesh *mesh =
        terrain_mesh(&(vrc_height_field_desc){sizeof(vrc_height_field_desc), 3, 3, .heights = heights});
    assert_int_equal(vrc_mesh_get_kind(mesh), VRC_MESH_KIND_HEIGHT_FIELD);
    assert_int_equal(vrc_mesh_triangle_count(mesh), 8);
    static const struct {
        float x, z, y;
        uint32_t triangle;
    } cases[] = {{0.25f, 0.25f, 0, 0},
                 {0.75f, 0.75f, 2, 1},
                 {1.25f, 0.25f, 1, 2},
                 {1.75f, 1.75f, 0, 7},
                 {0.25f, 1.25f, 0, VRC_NO_TRIANGLE},
                 {0.75f, 1.75f, 0, VRC_NO_TRIANGLE},
                 {2.25f, 1, 0, VRC_NO_TRIANGLE}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const vrc_ray ray = ray_down(cases[i].x, cases[i].z);
        vrc_hit hit = {.triangle = VRC_NO_TRIANGLE};
        const bool is_hit = vrc_mesh_cast_ray(mesh, &ray, &hit);
        assert_int_equal(hit.triangle, cases[i].triangle);
        assert_true(hit.position.y == cases[i].y && !hit.back_face &&
                    is_hit == vrc_mesh_blocks_ray(mesh, &ray));
    }
    vrc_mesh_destroy(mesh);
}

static void a_field_of_holes_is_empty(void **state)
{
    (void)state;
    const float heights[] = {1, NAN, 1, 1, NAN, 1};
    vrc_mesh *mesh =
        terrain_mesh(&(vrc_height_field_desc){sizeof(vrc_height_field_desc), 3, 2, .heights = heights});
    const vrc_ray ray = ray_down(0.1f, 0.1f);
    assert_int_equal(vrc_mesh_triangle_count(mesh), 0);
    assert_true(aabb_is_empty(vrc_mesh_bounds(mesh)) && !vrc_mesh_blocks_ray(mesh, &ray));
    exercise_mesh(mesh);
    vrc_mesh_destroy(mesh);
}

/* The heights are unaligned, column by column, and with the rows in reverse. */
static void strides_are_followed_and_the_shape_is_given_back(void **state)
{
    (void)state;
    enum { COLUMNS = 5, ROWS = 3, GAP = 6, LAST_ROW = 1 + (ROWS - 1) * GAP };
    vrc_height_field_desc desc = random_terrain(COLUMNS, ROWS, 0, 1, &(rng){1}),
                          shape = {.struct_size = sizeof shape};
    const float *heights = desc.heights;
    char bytes[1 + COLUMNS * ROWS * GAP];
    for (size_t i = 0; i < (size_t)COLUMNS * ROWS; i++)
        memcpy(bytes + LAST_ROW + i % COLUMNS * ROWS * GAP - i / COLUMNS * GAP, heights + i, sizeof *heights);
    desc.heights = (const float *)(const void *)(bytes + LAST_ROW);
    desc.column_stride = ROWS * GAP, desc.row_stride = -GAP;
    desc.cell_size = 0, desc.first_column = -7, desc.first_row = 9;
    vrc_mesh *mesh = terrain_mesh(&desc);
    assert_true(vrc_mesh_height_field(mesh, &shape));
    assert_true(shape.columns == COLUMNS && shape.rows == ROWS && shape.cell_size == 1 &&
                shape.first_column == -7 && shape.first_row == 9 && !shape.column_stride &&
                !shape.row_stride);
    assert_same_bits(shape.heights, heights, (size_t)COLUMNS * ROWS);
    vrc_mesh_destroy(mesh);
    free((float *)heights);

    mesh = soup_mesh(&(soup){0}, VRC_KERNEL_BEST);
    assert_false(vrc_mesh_height_field(mesh, &shape) || vrc_mesh_height_field(NULL, &shape));
    vrc_mesh_destroy(mesh);
}

static void assert_refused(vrc_height_field_desc desc, vrc_status status, const char *cause)
{
    vrc_mesh *mesh;
    vrc_error error;
    assert_int_equal(vrc_mesh_create_height_field(&desc, &mesh, &error), status);
    assert_true(!mesh && strstr(error.message, cause));
}

static void bad_descriptors_are_refused(void **state)
{
    (void)state;
    const vrc_status invalid = VRC_ERROR_INVALID_ARGUMENT;
    float heights[6] = {0};
    const vrc_height_field_desc good = {sizeof good, 3, 2, .heights = heights};
    vrc_height_field_desc d;
    d = good, d.rows = 1, assert_refused(d, invalid, "at least 2 rows");
    d = good, d.cell_size = -1, assert_refused(d, invalid, "cell_size");
    d = good, d.cell_size = NAN, assert_refused(d, invalid, "cell_size");
    d = good, d.cell_size = 6e17f, assert_refused(d, invalid, "columns reach beyond");
    d = good, d.heights = NULL, assert_refused(d, invalid, "heights");
    d = good, d.row_stride = -3, assert_refused(d, invalid, "stride");
    d = good, d.first_row = 1 << 24, assert_refused(d, VRC_ERROR_LIMIT, "2^24");
    d = good, d.first_column = INT32_MIN, assert_refused(d, VRC_ERROR_LIMIT, "2^24");
    d = good, d.columns = d.rows = 10002, assert_refused(d, VRC_ERROR_LIMIT, "triangles");
    d = good, d.reserved = 1, assert_refused(d, VRC_ERROR_UNSUPPORTED, "reserved");
    for (size_t request = 1; request <= 3; request++) {
        counting_allocator counter;
        counting_allocator_init(&counter, request);
        d = good, d.allocator = &counter.allocator, heights[5] = -INFINITY;
        assert_refused(d, request < 3 ? VRC_ERROR_OUT_OF_MEMORY : invalid,
                       request < 3 ? "memory" : "column 2, row 1");
        assert_int_equal(counter.live_blocks, 0);
    }
}

static void check_memory(vrc_kernel kernel)
{
    static const uint32_t sizes[][2] = {{129, 129}, {200, 150}, {258, 258}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        vrc_height_field_desc desc = random_terrain(sizes[i][0], sizes[i][1], 0, 1, &(rng){i});
        desc.kernel = kernel;
        vrc_mesh *mesh = terrain_mesh(&desc);
        assert_at_most((double)vrc_mesh_memory(mesh) / desc.columns / desc.rows, 6);
        vrc_mesh_destroy(mesh);
        free((float *)desc.heights);
    }
}

enum { TILE_CELLS = 9, SIDE = 2 * TILE_CELLS + 1 };

/* Four tiles of `whole`. They are placed by their first samples, or else by translations. */
static vrc_scene *make_tiles(const vrc_height_field_desc *whole, bool is_translated)
{
    vrc_scene *scene;
    assert_ok(
        vrc_scene_create(&(vrc_scene_desc){sizeof(vrc_scene_desc), .kernel = whole->kernel}, &scene, NULL));
    for (int i = 0; i < 4; i++) {
        const int column = i % 2 * TILE_CELLS, row = i / 2 * TILE_CELLS;
        vrc_height_field_desc tile = *whole;
        tile.columns = tile.rows = TILE_CELLS + 1, tile.row_stride = SIDE * sizeof(float);
        tile.heights += row * SIDE + column, tile.first_column += column, tile.first_row += row;
        const vrc_mat4 place = vrc_mat4_translation(
            v3((float)tile.first_column * tile.cell_size, 0, (float)tile.first_row * tile.cell_size));
        if (is_translated) tile.first_column = tile.first_row = 0;
        vrc_mesh *mesh = terrain_mesh(&tile);
        assert_ok(vrc_scene_add(scene, mesh, is_translated ? &place : NULL, NULL));
        vrc_mesh_destroy(mesh);
    }
    return scene;
}

/* The rays are steeper than the terrain, and aim at the shared edges and their vertices. */
static void check_seams(vrc_kernel kernel)
{
    enum { RAY_COUNT = 256 };
    for (size_t trial = 0; trial < trial_count(12); trial++) {
        rng r = {trial};
        vrc_height_field_desc whole = random_terrain(SIDE, SIDE, 5, 0.05f, &r);
        whole.kernel = kernel, whole.cell_size = trial % 2 ? 0.75f : random_between(&r, 0.3f, 3);
        whole.first_column = (int32_t)random_below(&r, 1u << trial % 12) - TILE_CELLS;
        whole.first_row = -(int32_t)random_below(&r, 1u << trial % 12);
        vrc_scene *scene = make_tiles(&whole, trial % 2);
        soup s = terrain_triangles(&whole);
        vrc_ray rays[RAY_COUNT];
        for (size_t i = 0; i < RAY_COUNT; i++) {
            const uint32_t along = 1 + random_below(&r, SIDE - 3);
            const vrc_triangle *t = &s.triangles[(size_t)2 * (i % 2 ? along * (SIDE - 1) + TILE_CELLS
                                                                    : TILE_CELLS * (SIDE - 1) + along)];
            const vrc_vec3 aim =
                v3_add_scaled(t->a, v3_sub(i % 2 ? t->b : t->c, t->a), i % 3 ? random_between(&r, 0, 1) : 0);
            const vrc_vec3 up = v3_add(v3(0, 4, 0), random_point(&r, i % 5 ? 1 : 0)),
                           origin = v3_add(aim, up);
            rays[i] = (vrc_ray){origin, 0, v3_sub(aim, origin), INFINITY};
            assert_holds(vrc_scene_blocks_ray(scene, &rays[i], NULL));
        }
        vrc_hit hits[RAY_COUNT];
        assert_int_equal(vrc_scene_cast_rays(scene, rays, RAY_COUNT, NULL, hits), RAY_COUNT);
        soup_free(&s);
        vrc_scene_destroy(scene);
        free((float *)whole.heights);
    }
}

PROPERTY(a_sample_takes_at_most_6_bytes, on_every_kernel(check_memory))
PROPERTY(no_ray_passes_between_tiles, on_every_kernel(check_seams))

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(hits_have_the_documented_triangles),
                                       cmocka_unit_test(a_field_of_holes_is_empty),
                                       cmocka_unit_test(strides_are_followed_and_the_shape_is_given_back),
                                       cmocka_unit_test(bad_descriptors_are_refused),
                                       cmocka_unit_test(a_sample_takes_at_most_6_bytes),
                                       cmocka_unit_test(no_ray_passes_between_tiles)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
