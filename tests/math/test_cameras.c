#include "matrices.h"

static vrc_vec3 project(vrc_mat4 m, vrc_vec3 point)
{
    assert_true(vrc_mat4_project_point(&m, point, &point));
    return point;
}

static void the_view_is_the_inverse_of_a_rigid_camera(void **state)
{
    (void)state;
    rng r = {1};
    for (int i = 0; i < 300; i++) {
        const vrc_vec3 eye = random_point(&r, 5);
        const vrc_vec3 target =
            i % 3 ? random_point(&r, 5) : v3_add_scaled(eye, y_axis, (float)(i / 3 % 3 - 1));
        const vrc_mat4 camera = vrc_mat4_aim(eye, target, y_axis),
                       view = vrc_mat4_look_at(eye, target, y_axis);
        assert_mat4_near(times(view, camera), vrc_mat4_identity(), 2e-6);
        assert_near(vrc_mat4_determinant(&camera), 1, 1e-6);
        assert_vec3_near(apply(view, target), 0, 0, -vrc_vec3_distance(eye, target), 4e-6);
        assert_near(camera.m[1], 0, 1e-7);
        assert_between(camera.m[5], 0, 1);
    }
}

static void projections_take_their_corners_to_those_of_clip_space(void **state)
{
    (void)state;
    const vrc_mat4 perspective = vrc_mat4_perspective(VRC_PI / 2, 2, 1, 10);
    assert_vec3_near(project(perspective, v3(2, -1, -1)), 1, -1, -1, 1e-6);
    assert_vec3_near(project(perspective, v3(-20, 10, -10)), -1, 1, 1, 1e-6);
    assert_vec3_near(project(vrc_mat4_perspective(VRC_PI / 2, 1, 1, INFINITY), v3(0, 1e9f, -1e9f)), 0, 1, 1,
                     1e-6);
    assert_vec3_near(project(vrc_mat4_perspective_window(-1, 3, -2, 1, 2, 8), v3(12, -8, -8)), 1, -1, 1,
                     1e-6);
    assert_vec3_near(project(vrc_mat4_orthographic(-1, 3, -2, 1, 2, 8), v3(3, -2, -2)), 1, -1, -1, 1e-6);

    vrc_vec3 untouched = x_axis;
    assert_false(vrc_mat4_project_point(&perspective, z_axis, &untouched));
    assert_false(vrc_mat4_project_point(&perspective, origin, &untouched));
    assert_false(vrc_mat4_project_point(&perspective, v3(NAN, 0, -1), &untouched));
    assert_false(vrc_mat4_project_point(&perspective, v3(0, 0, -1), NULL));
    assert_same_vec3(untouched, x_axis, 0);
}

static void a_frustum_holds_what_is_projected_into_view(void **state)
{
    (void)state;
    rng r = {2};
    int seen = 0;
    for (int i = 0; i < 4000; i++) {
        const vrc_mat4 m =
            times(vrc_mat4_perspective(1.5f, 1.6f, 0.5f, i % 2 ? 8 : INFINITY), random_rigid(&r));
        const vrc_frustum frustum = vrc_frustum_from_matrix(&m);
        vrc_vec3 point = random_point(&r, 8);
        bool is_inside = true;
        for (int k = 0; k < 6; k++) {
            assert_near(v3_length(frustum.planes[k].normal), 1, 1e-6);
            is_inside &= vrc_plane_distance(frustum.planes[k], point) >= 0;
        }
        assert_int_equal(is_inside, vrc_mat4_project_point(&m, point, &point) && v3_max_abs(point) <= 1);
        seen += is_inside;
    }
    assert_between(seen, 200, 2000);
}

static void a_cursor_ray_projects_back_to_the_cursor(void **state)
{
    (void)state;
    rng r = {3};
    for (int i = 0; i < 300; i++) {
        const vrc_mat4 view = random_rigid(&r);
        const vrc_mat4 projection =
            i % 2 ? vrc_mat4_perspective(1, 2, 1, 20) : vrc_mat4_orthographic(-4, 2, -1, 2, 1, 20);
        const float x = random_between(&r, 0, 800), y = random_between(&r, 0, 400);
        vrc_ray ray;
        assert_true(vrc_ray_from_cursor(&view, &projection, x, y, 800, 400, &ray));
        assert_near(v3_length(ray.direction), 1, 1e-6);
        const vrc_vec3 end = v3_add_scaled(ray.origin, ray.direction, ray.t_max);
        assert_vec3_near(project(times(projection, view), ray.origin), x / 400 - 1, 1 - y / 200, -1, 1e-5);
        assert_vec3_near(project(times(projection, view), end), x / 400 - 1, 1 - y / 200, 1, 1e-5);
    }
}

static void a_cursor_ray_is_accurate_far_away_and_rejects_invalid_input(void **state)
{
    (void)state;
    const vrc_mat4 view = vrc_mat4_look_at(v3(1e5f, 0, 1e5f), v3(2e5f, 0, 1e5f), y_axis), zero = {{0}};
    const vrc_mat4 projection = vrc_mat4_perspective(VRC_PI / 2, 1, 0.01f, INFINITY);
    vrc_ray ray;
    assert_true(vrc_ray_from_cursor(&view, &projection, 50, 0, 100, 100, &ray));
    assert_false(vrc_ray_from_cursor(&zero, &projection, 0, 0, 100, 100, &ray));
    assert_false(vrc_ray_from_cursor(&view, &zero, 0, 0, 100, 100, &ray));
    assert_false(vrc_ray_from_cursor(&view, &projection, NAN, 0, 100, 100, &ray));
    assert_false(vrc_ray_from_cursor(&view, &projection, 0, INFINITY, 100, 100, &ray));
    assert_false(vrc_ray_from_cursor(&view, &projection, 0, 0, 0, 100, &ray));
    assert_false(vrc_ray_from_cursor(&view, &projection, 0, 0, 100, 100, NULL));
    assert_vec3_near(ray.direction, sqrt(0.5), sqrt(0.5), 0, 1e-6);
    assert_true(ray.t_max > 1e6f);
}

/* Rewrites a projection's depth row as `scale` times itself plus `w_scale` times the w row. */
static vrc_mat4 with_depth(vrc_mat4 m, float scale, float w_scale)
{
    for (int column = 0; column < 4; column++)
        m.m[4 * column + 2] = scale * m.m[4 * column + 2] + w_scale * m.m[4 * column + 3];
    return m;
}

static void reversed_depth_gives_the_same_ray_and_frustum(void **state)
{
    (void)state;
    const vrc_mat4 view = vrc_mat4_look_at((vrc_vec3){3, 2, 1}, (vrc_vec3){0, 1, -4}, (vrc_vec3){0, 1, 0});
    const vrc_mat4 projections[] = {
        vrc_mat4_perspective(1, 1.5f, 0.1f, 500), vrc_mat4_perspective(1, 1.5f, 0.1f, INFINITY),
        vrc_mat4_perspective_window(-0.1f, 0.3f, -0.2f, 0.1f, 0.2f, 90),
        vrc_mat4_orthographic(-4, 2, -1, 3, 0, 50), vrc_mat4_orthographic(-4, 2, -1, 3, -5, 50)};
    for (size_t i = 0; i < COUNT_OF(projections); i++) {
        const vrc_mat4 reversed = with_depth(projections[i], -1, 0);
        vrc_ray expected, ray;
        assert_true(vrc_ray_from_cursor(&view, &projections[i], 70, 300, 640, 480, &expected));
        assert_true(vrc_ray_from_cursor(&view, &reversed, 70, 300, 640, 480, &ray));
        assert_vec3_near(ray.origin, expected.origin.x, expected.origin.y, expected.origin.z, 1e-5);
        assert_vec3_near(ray.direction, expected.direction.x, expected.direction.y, expected.direction.z,
                         1e-6);
        assert_true(ray.t_max == expected.t_max);

        const vrc_frustum a = vrc_frustum_from_matrix(&projections[i]),
                          b = vrc_frustum_from_matrix(&reversed);
        if (projections[i].m[15] == 0) assert_memory_equal(&a, &b, sizeof a);
    }
}

static void an_oblique_near_plane_starts_the_ray(void **state)
{
    (void)state;
    /* The near plane is -z = 4 + 2x, as for a mirror. */
    vrc_mat4 m = with_depth(vrc_mat4_perspective(VRC_RADIANS(90), 1, 0.1f, 100), 0, -1);
    m.m[2] -= 0.5f, m.m[10] -= 0.25f, m.m[14] -= 1;
    for (int pixel = 0; pixel <= 10; pixel++) {
        const double slope = pixel / 5.0 - 1, depth = 4 / (1 - 2 * slope), length = sqrt(1 + slope * slope);
        vrc_ray ray;
        assert_true(vrc_ray_from_cursor(NULL, &m, (float)pixel, 5, 10, 10, &ray) == (slope < 0.5));
        if (slope > 0.5) continue;
        assert_vec3_near(ray.origin, slope * depth, 0, -depth, 1e-4);
        assert_vec3_near(ray.direction, slope / length, 0, -1 / length, 1e-6);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reversed_depth_gives_the_same_ray_and_frustum),
        cmocka_unit_test(an_oblique_near_plane_starts_the_ray),
        cmocka_unit_test(the_view_is_the_inverse_of_a_rigid_camera),
        cmocka_unit_test(projections_take_their_corners_to_those_of_clip_space),
        cmocka_unit_test(a_frustum_holds_what_is_projected_into_view),
        cmocka_unit_test(a_cursor_ray_projects_back_to_the_cursor),
        cmocka_unit_test(a_cursor_ray_is_accurate_far_away_and_rejects_invalid_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
