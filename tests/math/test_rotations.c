#include "matrices.h"

static vrc_mat4 matrix_of(vrc_quat q) { return vrc_mat4_compose(origin, q, v3(1, 1, 1)); }

#define assert_same_rotation(a, b) assert_mat4_near(matrix_of(a), matrix_of(b), 1e-6)

static vrc_vec3 by_rodrigues(vrc_vec3 axis, float angle, vrc_vec3 v)
{
    const vrc_vec3 along = v3_scale(axis, v3_dot(axis, v));
    return v3_add_scaled(v3_add_scaled(along, v3_sub(v, along), cosf(angle)), v3_cross(axis, v), sinf(angle));
}

static void rotations_match_rodrigues_formula(void **state)
{
    (void)state;
    rng r = {1};
    for (int i = 0; i < 1000; i++) {
        const vrc_vec3 axis = random_direction(&r), v = random_point(&r, 1);
        const float angle = random_between(&r, -10, 10);
        const vrc_vec3 expected = by_rodrigues(axis, angle, v), long_axis = v3_scale(axis, 1e30f);
        assert_same_vec3(vrc_quat_rotate(vrc_quat_from_axis_angle(long_axis, angle), v), expected, 2e-6);
        assert_same_vec3(apply(vrc_mat4_rotation(long_axis, angle), v), expected, 2e-6);
    }
}

static void quaternions_agree_with_matrices(void **state)
{
    (void)state;
    rng r = {2};
    for (int i = 0; i < 1000; i++) {
        const vrc_quat a = random_rotation(&r), b = random_rotation(&r);
        const vrc_mat4 m = matrix_of(a), stretched = vrc_mat4_compose(x_axis, a, v3(2, 30, 0.1f));
        assert_mat4_near(matrix_of(vrc_quat_multiply(a, b)), times(m, matrix_of(b)), 1e-6);
        assert_mat4_near(matrix_of(vrc_quat_inverse(a)), vrc_mat4_transpose(&m), 1e-6);
        assert_same_rotation(vrc_quat_from_mat4(&stretched), a);

        const vrc_vec3 angles = random_point(&r, 4);
        const vrc_mat4 aimed =
            times(vrc_mat4_rotation(y_axis, angles.x), vrc_mat4_rotation(x_axis, angles.y));
        assert_mat4_near(matrix_of(vrc_quat_from_yaw_pitch_roll(angles.x, angles.y, angles.z)),
                         times(aimed, vrc_mat4_rotation(z_axis, angles.z)), 1e-6);
    }
}

static void slerp_follows_the_shorter_arc_at_a_constant_rate(void **state)
{
    (void)state;
    rng r = {3};
    for (int i = 0; i < 1000; i++) {
        const vrc_quat a = random_rotation(&r);
        const vrc_vec3 axis = random_direction(&r);
        const float angle = i % 10 ? random_between(&r, 0, 3) : 0, t = random_between(&r, 0, 1);
        const vrc_quat b = vrc_quat_multiply(a, vrc_quat_from_axis_angle(axis, angle));
        const vrc_quat expected = vrc_quat_multiply(a, vrc_quat_from_axis_angle(axis, angle * t));
        assert_same_rotation(vrc_quat_slerp(a, b, t), expected);
        assert_same_rotation(vrc_quat_slerp(a, (vrc_quat){-b.x, -b.y, -b.z, -b.w}, t), expected);
    }
}

static void the_rotation_between_directions_is_the_shortest(void **state)
{
    (void)state;
    rng r = {4};
    for (int i = 0; i < 1000; i++) {
        const vrc_vec3 from = random_direction(&r);
        const vrc_vec3 to = i % 4 == 0 ? v3_negate(from) : i % 4 == 1 ? from : random_direction(&r);
        const vrc_quat q = vrc_quat_between(from, v3_scale(to, 8));
        assert_same_vec3(vrc_quat_rotate(q, from), to, 1e-6);
        assert_near(v3_dot(v3(q.x, q.y, q.z), from), 0, 1e-6);
    }
}

static void zero_means_no_rotation(void **state)
{
    (void)state;
    const vrc_quat zero = {0, 0, 0, 0};
    const vrc_quat results[] = {vrc_quat_identity(),
                                vrc_quat_normalize(zero),
                                vrc_quat_inverse(zero),
                                vrc_quat_multiply(zero, zero),
                                vrc_quat_slerp(zero, zero, 1),
                                vrc_quat_from_axis_angle(origin, 1),
                                vrc_quat_between(origin, v3(-1, -1, -1)),
                                vrc_quat_from_mat4(NULL)};
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        assert_vec3_near(v3(results[i].x, results[i].y, results[i].z), 0, 0, 0, 0);
        assert_near(results[i].w, 1, 0);
    }
    assert_near(vrc_quat_normalize((vrc_quat){3e37f, 0, 0, 4e37f}).x, 0.6, 1e-7);
    assert_true(isnan(vrc_quat_from_axis_angle(x_axis, INFINITY).w));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rotations_match_rodrigues_formula),
        cmocka_unit_test(quaternions_agree_with_matrices),
        cmocka_unit_test(slerp_follows_the_shorter_arc_at_a_constant_rate),
        cmocka_unit_test(the_rotation_between_directions_is_the_shortest),
        cmocka_unit_test(zero_means_no_rotation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
