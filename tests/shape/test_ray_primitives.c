#include "math/vec3.h"
#include "support/check.h"
#include "support/reference.h"
#include "support/soup.h"

static vrc_ray ray_from(vrc_vec3 origin, vrc_vec3 direction)
{
    return (vrc_ray){origin, 0, direction, INFINITY};
}

static void a_plane_is_hit_from_either_side(void **state)
{
    (void)state;
    const vrc_plane plane = {{0, 1, 0}, 2};
    vrc_hit hit;
    for (int side = -1; side <= 1; side += 2) {
        const vrc_ray ray = ray_from(v3(0, 2 + 3 * (float)side, 0), v3(1, -2 * (float)side, 0));
        assert_true(vrc_ray_plane(&ray, &plane, &hit));
        assert_near(hit.t, 1.5, 0);
        assert_vec3_near(hit.position, 1.5, 2, 0, 0);
        assert_vec3_near(hit.normal, 0, side, 0, 0);
        assert_int_equal(hit.back_face, side < 0);
    }
    const vrc_ray misses[] = {ray_from(v3(0, 3, 0), v3(0, 1, 0)),
                              ray_from(v3(0, 2, 0), v3(1, 0, 0)),
                              {{0, 3, 0}, 0, {0, -1, 0}, 0.99f},
                              ray_from(v3(0, 3, 0), v3(1, -1e-44f, 0))};
    for (size_t i = 0; i < COUNT_OF(misses); i++) assert_false(vrc_ray_plane(&misses[i], &plane, NULL));
}

static void a_small_far_sphere_is_hit_where_it_is(void **state)
{
    (void)state;
    const vrc_sphere sphere = {{0, 0, -10000}, 0.01f};
    vrc_ray ray = ray_from(v3(0.009f, 0, 0), v3(0, 0, -1));
    vrc_hit hit;
    assert_true(vrc_ray_sphere(&ray, &sphere, &hit));
    assert_near(hit.t, 10000 - 0.01 * sqrt(0.19), 0.0005);
    assert_vec3_near(hit.normal, 0.9, 0, sqrt(0.19), 1e-6);
    ray.origin.x = 0.01f;
    assert_true(vrc_ray_sphere(&ray, &sphere, NULL));
    ray.origin.x = 0.011f;
    assert_false(vrc_ray_sphere(&ray, &sphere, NULL));
}

static void rays_that_start_on_or_in_a_solid(void **state)
{
    (void)state;
    const vrc_sphere sphere = {{0, 0, 0}, 2};
    const vrc_aabb box = {{-2, -2, -2}, {2, 2, 2}};
    const struct {
        float start, t_min, t;
        bool leaves;
    } cases[] = {
        {-2, 0, 0, false}, {1, 0, 1, true}, {2, 0, 0, true}, {-5, 4, 7, true}, {5, -INFINITY, -7, false}};
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        const vrc_ray ray = {{cases[i / 2].start, 0, 0}, cases[i / 2].t_min, {1, 0, 0}, INFINITY};
        vrc_hit hit;
        assert_true(i % 2 ? vrc_ray_sphere(&ray, &sphere, &hit) : vrc_ray_aabb(&ray, &box, &hit));
        assert_near(hit.t, cases[i / 2].t, 0);
        assert_int_equal(hit.back_face, cases[i / 2].leaves);
        assert_vec3_near(hit.normal, -1, 0, 0, 0);
    }
}

static void flat_solids_and_grazing_rays_count(void **state)
{
    (void)state;
    const vrc_ray ray = ray_from(v3(1, 1, 5), v3(-0.0f, 0, -2));
    const vrc_aabb flat = {{0, 0, 1}, {1, 1, 1}}, beside = {{0, 0, 0}, {0.999f, 1, 1}},
                   empty = {{0, 0, 1}, {1, 1, 0}};
    vrc_hit hit;
    assert_true(vrc_ray_aabb(&ray, &flat, &hit));
    assert_near(hit.t, 2, 0);
    assert_false(vrc_ray_aabb(&ray, &beside, NULL) || vrc_ray_aabb(&ray, &empty, NULL));
    assert_true(vrc_ray_sphere(&ray, &(vrc_sphere){{1, 1, 1}, 0}, &hit));
    assert_vec3_near(hit.normal, 0, 0, 1, 0);
}

/* The first face of the unit cube, under a transform, that a ray meets as two triangles. */
static bool cast_at_faces(vrc_ray ray, const vrc_mat4 *transform, vrc_hit *hit)
{
    bool found = false;
    soup cube = {0};
    soup_add_box(&cube, v3(-1, -1, -1), v3(1, 1, 1));
    for (const vrc_triangle *t = cube.triangles; t < cube.triangles + cube.count; t++) {
        const vrc_triangle face = {vrc_mat4_transform_point(transform, t->a),
                                   vrc_mat4_transform_point(transform, t->b),
                                   vrc_mat4_transform_point(transform, t->c)};
        if (!vrc_ray_triangle(&ray, &face, hit)) continue;
        ray.t_max = hit->t;
        found = true;
    }
    soup_free(&cube);
    return found;
}

static void random_rays_hit_a_box_where_they_hit_its_faces(void **state)
{
    (void)state;
    rng r = {1};
    int hits = 0;
    for (int i = 0; i < 4000; i++) {
        vrc_obb box = {.center = random_point(&r, 1)};
        box.half_size = v3_add(random_point(&r, 0.5f), v3(1, 1, 1));
        if (i % 2) box.rotation = vrc_quat_from_axis_angle(random_direction(&r), (float)i);
        const vrc_aabb aligned = {v3_sub(box.center, box.half_size), v3_add(box.center, box.half_size)};
        const vrc_mat4 transform = vrc_mat4_compose(box.center, box.rotation, box.half_size);
        const vrc_vec3 origin = random_point(&r, 2);
        const vrc_ray ray = ray_from(origin, random_direction(&r));
        vrc_hit hit, expected = {0};
        const bool found = i % 2 ? vrc_ray_obb(&ray, &box, &hit) : vrc_ray_aabb(&ray, &aligned, &hit);
        assert_int_equal(found, cast_at_faces(ray, &transform, &expected));
        if (!found) continue;
        hits++;
        assert_near((hit.t - expected.t) * v3_dot(hit.normal, ray.direction), 0, 2e-6);
        assert_near(vrc_vec3_distance(hit.normal, expected.normal), 0, 2e-6);
    }
    assert_between(hits, 500, 3000);
}

static void random_rays_hit_a_sphere_on_its_surface(void **state)
{
    (void)state;
    rng r = {2};
    for (int i = 0; i < 4000; i++) {
        const float size = ldexpf(1, i % 100 - 50);
        const vrc_sphere sphere = {random_point(&r, size), size};
        const vrc_vec3 origin = random_point(&r, 2 * size);
        const vrc_ray ray = ray_from(origin, random_direction(&r));
        const dvec3 center = d3_from(sphere.center),
                    end = d3_add_scaled(d3_from(origin), d3_from(ray.direction), 9.0 * size);
        vrc_hit hit;
        const bool found = vrc_ray_sphere(&ray, &sphere, &hit);
        assert_int_equal(found, reference_point_to_segment(center, d3_from(origin), end) <= size);
        if (!found) continue;
        assert_int_equal(hit.back_face, vrc_vec3_distance(origin, sphere.center) < size);
        assert_between(v3_dot(hit.normal, ray.direction), -1.001, 0);
        const vrc_vec3 surface = v3_add_scaled(sphere.center, hit.normal, hit.back_face ? -size : size);
        assert_near(vrc_vec3_distance(hit.position, surface) / size, 0, 1e-6);
        assert_near(vrc_vec3_distance(v3_add_scaled(origin, ray.direction, hit.t), surface) / size, 0, 1e-6);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plane_is_hit_from_either_side),
        cmocka_unit_test(a_small_far_sphere_is_hit_where_it_is),
        cmocka_unit_test(rays_that_start_on_or_in_a_solid),
        cmocka_unit_test(flat_solids_and_grazing_rays_count),
        cmocka_unit_test(random_rays_hit_a_box_where_they_hit_its_faces),
        cmocka_unit_test(random_rays_hit_a_sphere_on_its_surface),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
