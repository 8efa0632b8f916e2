/* Raycasts with known results. */
#include "math/vec3.h"
#include "support/brute_force_rays.h"

static const vrc_triangle unit_triangle = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
static const vrc_ray at_unit_triangle = {{0.25f, 0.5f, 2}, 0, {0, 0, -4}, INFINITY};

static vrc_mesh *mesh_of(vrc_triangle triangle, vrc_kernel kernel)
{
    return soup_mesh(&(soup){&triangle, 1, 1}, kernel);
}

static vrc_mesh *take_mesh(soup *s, vrc_kernel kernel)
{
    vrc_mesh *mesh = soup_mesh(s, kernel);
    soup_free(s);
    return mesh;
}

static void fill_the_record(vrc_kernel kernel)
{
    vrc_mesh *mesh = mesh_of(unit_triangle, kernel);
    for (uint32_t behind = 0; behind < 2; behind++) {
        const float side = behind ? -1 : 1;
        const vrc_ray ray = {{0.25f, 0.5f, 2 * side}, 0, {0, 0, -4 * side}, INFINITY};
        vrc_hit hit;
        memset(&hit, 0x55, sizeof hit);
        assert_true(vrc_mesh_cast_ray(mesh, &ray, &hit));
        assert_true(hit.t == 0.5f && hit.u == 0.25f && hit.v == 0.5f);
        assert_vec3_near(hit.position, 0.25, 0.5, 0, 0);
        assert_vec3_near(hit.normal, 0, 0, side, 0);
        assert_vec3_near(hit.face_normal, 0, 0, side, 0);
        assert_true(hit.triangle == 0 && hit.back_face == behind);
        assert_true(hit.instance.index == 0 && hit.instance.generation == 0);
    }
    vrc_mesh_destroy(mesh);
}

static void hit_every_size(vrc_kernel kernel)
{
    for (int power = -36; power <= 17; power++) {
        const float leg = powf(10, (float)power);
        const vrc_triangle triangle = {{0, 0, 0}, {leg, 0, 0}, {0, leg, 0}};
        vrc_mesh *mesh = mesh_of(triangle, kernel);
        vrc_ray ray = {{leg / 4, leg / 4, 1}, 0, {0, 0, -1}, INFINITY};
        vrc_hit hit;
        assert_true(vrc_ray_triangle(&ray, &triangle, NULL));
        assert_true(vrc_mesh_cast_ray(mesh, &ray, &hit));
        assert_true(hit.t == 1 && hit.u == 0.25f && hit.v == 0.25f);
        assert_vec3_near(hit.normal, 0, 0, 1, 0);
        ray.origin.x = leg * 0.76f;
        assert_false(vrc_mesh_blocks_ray(mesh, &ray));
        vrc_mesh_destroy(mesh);
    }
}

static void take_every_length_of_direction(vrc_kernel kernel)
{
    vrc_mesh *mesh = mesh_of(unit_triangle, kernel);
    for (int power = -149; power <= 127; power++) {
        /* The nearer start keeps t finite for a direction that is denormal. */
        const int height = power < -100 ? -60 : 1;
        const vrc_ray ray = {{0.25f, 0.5f, ldexpf(1, height)}, 0, {0, 0, -ldexpf(1, power)}, INFINITY};
        vrc_hit hit;
        assert_true(vrc_mesh_cast_ray(mesh, &ray, &hit));
        assert_true(hit.t == ldexpf(1, height - power));
        assert_true(vrc_mesh_blocks_ray(mesh, &ray));
    }
    vrc_mesh_destroy(mesh);
}

static void count_touching(vrc_kernel kernel)
{
    static const vrc_ray touching[] = {
        {{0, 0, 1}, 0, {0, 0, -1}, INFINITY},      {{1, 0, 1}, 0, {0, 0, -1}, 1},
        {{0.5f, 0.5f, 1}, 1, {0, 0, -1}, 1},       {{0, 0.5f, -1}, 0, {-0.0f, 0, 1}, INFINITY},
        {{0.2f, 0.2f, 0}, 0, {1, 2, 3}, INFINITY}, {{0.2f, 0.2f, 0}, 0, {1, 2, -3}, 0},
        {{3, 4, 5}, 0, {-3, -3, -5}, INFINITY},    {{0.2f, 0.2f, 1}, -2, {0, 0, 1}, -1},
    };
    vrc_mesh *mesh = mesh_of(unit_triangle, kernel);
    for (size_t i = 0; i < COUNT_OF(touching); i++) assert_true(vrc_mesh_blocks_ray(mesh, &touching[i]));
    vrc_mesh_destroy(mesh);
}

static void cross_a_cubes_diagonals(vrc_kernel kernel)
{
    static const vrc_ray rays[] = {
        {{0, 0, 5}, 0, {0, 0, -1}, INFINITY},
        {{0.3f, 5, 0.3f}, 0, {0, -1, 0}, INFINITY},
        {{3, 3, 3}, 0, {-0.1f, -0.1f, -0.1f}, INFINITY},
        {{3, 3, 0.2f}, 0, {-0.7f, -0.7f, 0}, INFINITY},
    };
    soup s = {0};
    soup_add_box(&s, v3(-1, -1, -1), v3(1, 1, 1));
    vrc_mesh *mesh = take_mesh(&s, kernel);
    for (size_t i = 0; i < COUNT_OF(rays); i++) {
        vrc_hit hits[12];
        assert_int_equal(vrc_mesh_cast_ray_all(mesh, &rays[i], hits, COUNT_OF(hits), NULL), 2);
        assert_true(hits[0].t < hits[1].t && !hits[0].back_face && hits[1].back_face);
    }
    vrc_mesh_destroy(mesh);
}

static void tell_close_sheets_apart(vrc_kernel kernel)
{
    enum { SHEETS = 3000 };
    soup s = {0};
    for (int i = 0; i < SHEETS; i++)
        soup_add_tiles(&s, v3(0, 0, 1e-5f * (float)i), v3(1, 0, 0), v3(0, 1, 0), 1, 1);
    vrc_mesh *mesh = take_mesh(&s, kernel);
    vrc_hit hits[5];
    size_t total;
    const vrc_ray ray = {{0.5f, 0.5f, -1}, 0, {0, 0, 1}, INFINITY};
    assert_int_equal(vrc_mesh_cast_ray_all(mesh, &ray, hits, COUNT_OF(hits), &total), COUNT_OF(hits));
    assert_int_equal(total, SHEETS);
    for (size_t i = 0; i < COUNT_OF(hits); i++) assert_int_equal(hits[i].triangle, 2 * i);
    vrc_mesh_destroy(mesh);
}

static void skip_degenerate_triangles(vrc_kernel kernel)
{
    soup s = {0};
    soup_add(&s, v3(0.3f, 0.5f, 1), v3(0.3f, 0.5f, 1), v3(0.3f, 0.5f, 1));
    soup_add(&s, v3(0, 0, 1), v3(1, 1, 1), v3(2, 2, 1));
    soup_add(&s, v3(0, 0, 1), v3(1, 1, 1), v3(0, 0, 1));
    soup_add(&s, unit_triangle.a, unit_triangle.b, unit_triangle.c);
    vrc_mesh *mesh = take_mesh(&s, kernel);
    vrc_hit hit;
    assert_true(vrc_mesh_cast_ray(mesh, &at_unit_triangle, &hit));
    assert_int_equal(hit.triangle, 3);
    vrc_mesh_destroy(mesh);
}

static void check_finds_nothing(const vrc_mesh *mesh, const vrc_ray *ray)
{
    const vrc_hit miss = missed(), before = {.t = 7};
    vrc_hit hit = before;
    size_t total = 1;
    assert_false(vrc_mesh_cast_ray(mesh, ray, &hit));
    assert_false(vrc_mesh_blocks_ray(mesh, ray));
    assert_int_equal(vrc_mesh_cast_ray_all(mesh, ray, &hit, 1, &total), 0);
    assert_int_equal(total, 0);
    assert_same_bits(&hit, &before, 1);
    assert_int_equal(vrc_mesh_cast_rays(mesh, ray, 1, &hit), 0);
    assert_same_bits(&hit, &miss, 1);
}

static void miss_with_invalid_input(vrc_kernel kernel)
{
    vrc_mesh *mesh = mesh_of(unit_triangle, kernel), *empty = soup_mesh(&(soup){0}, kernel);
    vrc_ray rays[IMPOSSIBLE_RAY_COUNT];
    make_invalid_rays(at_unit_triangle, rays);
    for (size_t i = 0; i < COUNT_OF(rays); i++) {
        check_finds_nothing(mesh, &rays[i]);
        assert_false(vrc_ray_triangle(&rays[i], &unit_triangle, NULL));
    }
    check_finds_nothing(mesh, NULL);
    check_finds_nothing(NULL, &at_unit_triangle);
    check_finds_nothing(empty, &at_unit_triangle);
    assert_int_equal(vrc_mesh_cast_rays(mesh, &at_unit_triangle, 1, NULL), 0);
    assert_int_equal(vrc_mesh_cast_rays(mesh, NULL, 0, NULL), 0);
    assert_int_equal(vrc_mesh_cast_ray_all(mesh, &at_unit_triangle, NULL, 5, NULL), 0);
    vrc_mesh_destroy(empty);
    vrc_mesh_destroy(mesh);
}

static void an_invalid_triangle_is_missed(void **state)
{
    (void)state;
    assert_false(vrc_ray_triangle(NULL, &unit_triangle, NULL));
    assert_false(vrc_ray_triangle(&at_unit_triangle, NULL, NULL));
    for (size_t i = 0; i < invalid_variant_count(sizeof unit_triangle); i++) {
        vrc_triangle triangle = unit_triangle;
        set_invalid_float(&triangle, i);
        assert_false(vrc_ray_triangle(&at_unit_triangle, &triangle, NULL));
    }
}

PROPERTY(a_hit_fills_the_whole_record, on_every_kernel(fill_the_record))
PROPERTY(triangles_of_every_size_are_hit, on_every_kernel(hit_every_size))
PROPERTY(directions_of_every_length_hit, on_every_kernel(take_every_length_of_direction))
PROPERTY(touching_is_a_hit, on_every_kernel(count_touching))
PROPERTY(a_cube_is_two_surfaces_through_any_seam, on_every_kernel(cross_a_cubes_diagonals))
PROPERTY(close_sheets_are_each_a_surface, on_every_kernel(tell_close_sheets_apart))
PROPERTY(degenerate_triangles_keep_their_indices, on_every_kernel(skip_degenerate_triangles))
PROPERTY(invalid_input_finds_nothing, on_every_kernel(miss_with_invalid_input))

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_invalid_triangle_is_missed),
        cmocka_unit_test(a_hit_fills_the_whole_record),
        cmocka_unit_test(triangles_of_every_size_are_hit),
        cmocka_unit_test(directions_of_every_length_hit),
        cmocka_unit_test(touching_is_a_hit),
        cmocka_unit_test(a_cube_is_two_surfaces_through_any_seam),
        cmocka_unit_test(close_sheets_are_each_a_surface),
        cmocka_unit_test(degenerate_triangles_keep_their_indices),
        cmocka_unit_test(invalid_input_finds_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
