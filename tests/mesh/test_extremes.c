/* Meshes on which a naive BVH is deep or takes quadratic time to build. The time limit catches that. */
#include "math/vec3.h"
#include "support/property.h"
#include "support/soup.h"

static void add_facing_z(soup *s, vrc_vec3 corner, float leg)
{
    soup_add(s, corner, v3_add(corner, v3(leg, 0, 0)), v3_add(corner, v3(0, leg, 0)));
}

static void check_first_hit(const vrc_mesh *mesh, vrc_ray ray, uint32_t triangle)
{
    vrc_ray rays[17];
    vrc_hit hits[COUNT_OF(rays)];
    for (size_t i = 0; i < COUNT_OF(rays); i++) rays[i] = ray;
    assert_true(vrc_mesh_blocks_ray(mesh, &ray));
    assert_true(vrc_mesh_cast_ray(mesh, &ray, hits));
    assert_int_equal(hits[0].triangle, triangle);
    assert_int_equal(vrc_mesh_cast_rays(mesh, rays, COUNT_OF(rays), hits), COUNT_OF(rays));
    for (size_t i = 0; i < COUNT_OF(rays); i++) assert_int_equal(hits[i].triangle, triangle);
}

static void stack_identical(vrc_kernel kernel, uint32_t count)
{
    soup s = {0};
    for (uint32_t i = 0; i < count; i++) add_facing_z(&s, v3(0, 0, 0), 1);
    vrc_mesh *mesh = soup_mesh(&s, kernel);
    const vrc_ray ray = {{0.25f, 0.25f, 1}, 0, {0, 0, -1}, INFINITY};
    check_first_hit(mesh, ray, 0);
    size_t total;
    vrc_mesh_cast_ray_all(mesh, &ray, NULL, 0, &total);
    assert_int_equal(total, 1);
    assert_false(vrc_mesh_blocks_ray(mesh, &(vrc_ray){{0.75f, 0.75f, 1}, 0, {0, 0, -1}, INFINITY}));
    vrc_mesh_destroy(mesh);
    soup_free(&s);
}

static void stack_some(vrc_kernel kernel) { stack_identical(kernel, 20000); }

static void stack_points(vrc_kernel kernel)
{
    soup s = {0};
    for (uint32_t i = 0; i < 20000; i++) add_facing_z(&s, v3(1, 1, i % 2 ? 1 : (float)i), 0);
    add_facing_z(&s, v3(0, 0, 0), 1);
    vrc_mesh *mesh = soup_mesh(&s, kernel);
    check_first_hit(mesh, (vrc_ray){{0.25f, 0.25f, 9}, 0, {0, 0, -1}, INFINITY}, s.count - 1);
    vrc_mesh_destroy(mesh);
    soup_free(&s);
}

/* Rays from different origins are cast as a stream. In a deep BVH, its stack limits how many are active. */
static void check_ray_stream(const vrc_mesh *mesh)
{
    vrc_ray rays[100];
    vrc_hit hits[COUNT_OF(rays)];
    for (size_t i = 0; i < COUNT_OF(rays); i++)
        rays[i] = (vrc_ray){{1e-33f * (float)i, 1e-31f, 0}, 0, {0, 0, 1}, INFINITY};
    assert_int_equal(vrc_mesh_cast_rays(mesh, rays, COUNT_OF(rays), hits), COUNT_OF(rays));
    for (size_t i = 0; i < COUNT_OF(rays); i++) assert_int_equal(hits[i].triangle, 0);
}

/* Sheets from 1e-30 to 1e17 across, each `ratio` times the last and as far from the origin as it is large. */
static void grow_by(vrc_kernel kernel, float ratio, uint32_t copies)
{
    soup s = {0};
    float size = 1e-30f;
    while (size < 1e17f) {
        for (uint32_t i = 0; i < copies; i++) add_facing_z(&s, v3(0, 0, size), size);
        size *= ratio;
    }
    vrc_mesh *mesh = soup_mesh(&s, kernel);
    for (uint32_t i = 0; i < s.count; i += copies * (1 + s.count / copies / 50)) {
        const float z = s.triangles[i].a.z;
        check_first_hit(mesh, (vrc_ray){{z / 4, z / 4, z * (1 + ratio) / 2}, 0, {0, 0, -1}, INFINITY}, i);
    }
    const vrc_ray through_all = {{1e-31f, 1e-31f, 0}, 0, {0, 0, 1}, INFINITY};
    check_first_hit(mesh, through_all, 0);
    check_ray_stream(mesh);
    size_t total;
    vrc_mesh_cast_ray_all(mesh, &through_all, NULL, 0, &total);
    assert_int_equal(total, s.count / copies);
    vrc_mesh_destroy(mesh);
    soup_free(&s);
}

static void grow_geometrically(vrc_kernel kernel)
{
    grow_by(kernel, 40, 17);
    grow_by(kernel, 2, 1);
    grow_by(kernel, 2, 40);
    grow_by(kernel, 1.01f, 1);
}

/* Every AABB contains the origin, so a ray through it visits the whole BVH. */
static void overlap_at_origin(vrc_kernel kernel)
{
    soup s = {0};
    rng r = {8};
    for (uint32_t i = 0; i < 20000; i++) {
        const vrc_vec3 end = v3_scale(random_direction(&r), ldexpf(1, (int)(i % 50)));
        soup_add(&s, end, v3_negate(end), v3_negate(end));
    }
    add_facing_z(&s, v3(-1, -1, -1), 3);
    vrc_mesh *mesh = soup_mesh(&s, kernel);
    check_first_hit(mesh, (vrc_ray){{1e-3f, 2e-3f, 9}, 0, {0, 0, -1}, INFINITY}, s.count - 1);
    vrc_mesh_destroy(mesh);
    soup_free(&s);
}

static void span_every_coordinate(vrc_kernel kernel)
{
    const float max = VRC_MAX_COORDINATE;
    soup s = {0};
    soup_add_box(&s, v3(-max, -max, -max), v3(max, max, max));
    soup_add_scattered(&s, 500, 1e-40f, 1e-42f, &(rng){9});
    vrc_mesh *mesh = soup_mesh(&s, kernel);
    rng r = {10};
    for (int i = 0; i < 200; i++) {
        const vrc_vec3 origin = random_point(&r, max);
        vrc_hit hit;
        assert_true(vrc_mesh_cast_ray(mesh, &(vrc_ray){origin, 0, random_direction(&r), INFINITY}, &hit));
        assert_near(v3_max_abs(hit.position), max, 1e-6 * max);
        assert_near(v3_length(hit.normal), 1, 1e-6);
    }
    vrc_mesh_destroy(mesh);
    soup_free(&s);
}

PROPERTY(a_million_identical_triangles, stack_identical(VRC_KERNEL_BEST, 1000000))
PROPERTY(identical_triangles_on_every_kernel, on_every_kernel(stack_some))
PROPERTY(triangles_that_are_all_points, on_every_kernel(stack_points))
PROPERTY(sizes_in_geometric_progression, on_every_kernel(grow_geometrically))
PROPERTY(boxes_that_all_overlap, on_every_kernel(overlap_at_origin))
PROPERTY(the_largest_and_smallest_coordinates_together, on_every_kernel(span_every_coordinate))

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_million_identical_triangles),
        cmocka_unit_test(identical_triangles_on_every_kernel),
        cmocka_unit_test(triangles_that_are_all_points),
        cmocka_unit_test(sizes_in_geometric_progression),
        cmocka_unit_test(boxes_that_all_overlap),
        cmocka_unit_test(the_largest_and_smallest_coordinates_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
