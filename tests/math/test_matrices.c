#include "matrices.h"

static const float known_rows[16] = {3, 2, 6, 2, 6, 8, 4, 3, 3, 4, 3, 6, 3, 6, 8, 8};

static void each_constructor_transforms_a_known_point(void **state)
{
    (void)state;
    const vrc_vec3 p = {1, 10, 100};
    assert_same_vec3(apply(vrc_mat4_identity(), p), p, 0);
    assert_vec3_near(apply(vrc_mat4_translation(v3(1, 2, 3)), p), 2, 12, 103, 0);
    assert_vec3_near(apply(vrc_mat4_scaling(v3(-1, 2, 3)), p), -1, 20, 300, 0);
    assert_vec3_near(apply(vrc_mat4_shear(2, 3, 4, 5, 6, 7), p), 321, 514, 176, 0);
    const vrc_mat4 m =
        vrc_mat4_compose(v3(5, 6, 7), vrc_quat_from_axis_angle(z_axis, VRC_PI / 2), v3(2, 3, 4));
    assert_vec3_near(apply(m, p), -25, 8, 407, 1e-5);
    assert_vec3_near(vrc_mat4_transform_direction(&m, p), -30, 2, 400, 1e-5);
    assert_vec3_near(vrc_mat4_position(&m), 5, 6, 7, 0);
}

static void a_known_matrix_is_inverted_in_place(void **state)
{
    (void)state;
    const float inverse[16] = {134, 4, 180, -170, -123, 78, -138, 105, 54, -12, -84, 54, -12, -48, 120, -12};
    vrc_mat4 m = vrc_mat4_from_row_major(known_rows);
    assert_vec3_near(vrc_mat4_position(&m), 2, 3, 6, 0);
    assert_near(fabs(vrc_mat4_determinant(&m)), 456, 0);
    assert_true(vrc_mat4_inverse(&m, &m));
    vrc_mat4_to_row_major(&m, m.m);
    for (int i = 0; i < 16; i++) assert_near(m.m[i], inverse[i] / 456.0, 3e-8);
}

static void a_quarter_turn_makes_the_round_trip(void **state)
{
    (void)state;
    const float c = cosf(VRC_PI / 2);
    const vrc_mat4 m = {{c, 0, -1, 0, 0, 1, 0, 0, 1, 0, c, 0, 5, 0, 7, 1}};
    vrc_mat4 inverse;
    assert_true(vrc_mat4_inverse(&m, &inverse));
    assert_vec3_near(apply(inverse, apply(m, v3(1, 2, 3))), 1, 2, 3, 1e-5);
}

static void scale_and_distance_never_make_a_matrix_singular(void **state)
{
    (void)state;
    vrc_mat4 m = vrc_mat4_compose(v3(1e5f, 1e5f, 1e5f), vrc_quat_identity(), v3(0.001f, 0.001f, 0.001f));
    assert_true(vrc_mat4_inverse(&m, &m));
    assert_near(m.m[0], 1000, 1e-4);
    assert_near(m.m[12], -1e8, 16);
    for (int power = -100; power <= 100; power += 20) {
        vrc_mat4 scaled = vrc_mat4_from_row_major(known_rows);
        for (int i = 0; i < 16; i++) scaled.m[i] = ldexpf(scaled.m[i], i < 4 ? power : -power);
        assert_true(vrc_mat4_inverse(&scaled, &scaled));
        assert_near(ldexpf(scaled.m[0], power), 134 / 456.0, 3e-8);
    }
}

static void flattened_matrices_are_refused_though_rounding_hides_it(void **state)
{
    (void)state;
    rng r = {1};
    vrc_mat4 out = vrc_mat4_identity();
    const vrc_mat4 rank_two = {{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16}};
    assert_false(vrc_mat4_inverse(&rank_two, &out));
    for (int i = 0; i < 3000; i++) {
        const float size = ldexpf(1, i % 80 - 40);
        const vrc_mat4 first = random_rigid(&r), flat = vrc_mat4_scaling(v3(size, i % 3 ? size : 0, 0));
        const vrc_mat4 m = times(times(first, flat), random_rigid(&r));
        assert_false(vrc_mat4_inverse(&m, &out));

        vrc_mat4 general;
        for (int k = 0; k < 8; k++) general.m[k] = random_between(&r, -size, size);
        for (int k = 8; k < 16; k++)
            general.m[k] = (float)(0.3 * general.m[k % 8] + 1.7 * general.m[(k + 4) % 8]);
        assert_false(vrc_mat4_inverse(&general, &out));
    }
    assert_mat4_near(out, vrc_mat4_identity(), 0);
}

static void invalid_matrices_are_not_inverted(void **state)
{
    (void)state;
    vrc_mat4 out = vrc_mat4_identity();
    for (int i = 0; i < 64; i++) {
        vrc_mat4 m = i & 16 ? vrc_mat4_identity() : vrc_mat4_from_row_major(known_rows);
        m.m[i % 16] = i & 32 ? NAN : INFINITY;
        assert_false(vrc_mat4_inverse(&m, &out));
    }
    const vrc_mat4 zero = {{0}}, overflowing = vrc_mat4_scaling(v3(1, 1e-40f, 1));
    assert_false(vrc_mat4_inverse(&zero, &out) || vrc_mat4_inverse(&overflowing, &out));
    assert_false(vrc_mat4_inverse(NULL, &out) || vrc_mat4_inverse(&out, NULL));
    assert_mat4_near(out, vrc_mat4_identity(), 0);
}

static void products_inverses_and_determinants_agree(void **state)
{
    (void)state;
    rng r = {2};
    for (int i = 0; i < 1000; i++) {
        const vrc_mat4 a = random_affine(&r), b = random_affine(&r), ab = times(a, b);
        const vrc_vec3 p = random_point(&r, 1);
        assert_same_vec3(apply(ab, p), apply(a, apply(b, p)), 2e-5);
        assert_near(vrc_mat4_determinant(&ab) / vrc_mat4_determinant(&a) / vrc_mat4_determinant(&b), 1, 1e-5);

        const vrc_mat4 m = i % 2 ? a : vrc_mat4_transpose(&a);
        vrc_mat4 inverse;
        assert_true(vrc_mat4_inverse(&m, &inverse));
        assert_mat4_near(times(m, inverse), vrc_mat4_identity(), 1e-5);
    }
    const vrc_mat4 mirror = vrc_mat4_scaling(v3(-1e30f, 1e30f, 1e30f));
    assert_near(vrc_mat4_determinant(&mirror), -1e90, 1e84);
}

static void normals_stay_perpendicular_and_on_their_side(void **state)
{
    (void)state;
    rng r = {3};
    for (int i = 0; i < 1000; i++) {
        const vrc_mat4 m = random_affine(&r);
        const vrc_vec3 normal = random_direction(&r), tangent = v3_cross(normal, random_direction(&r));
        const vrc_vec3 moved = vrc_mat4_transform_normal(&m, normal);
        assert_near(v3_length(moved), 1, 1e-6);
        assert_near(v3_dot(moved, vrc_mat4_transform_direction(&m, tangent)), 0, 1e-6);
        assert_between(v3_dot(moved, vrc_mat4_transform_direction(&m, normal)), 0.49, 2.01);
    }
}

static void a_transformed_aabb_is_tight(void **state)
{
    (void)state;
    rng r = {4};
    const vrc_aabb box = {{-1, 2, 3}, {0.5f, 2, 7}};
    for (int i = 0; i < 200; i++) {
        const vrc_mat4 m = random_affine(&r);
        vrc_vec3 low = apply(m, box.min), high = low;
        for (int k = 1; k < 4; k++) {
            const vrc_vec3 corner =
                apply(m, v3(k & 1 ? box.max.x : box.min.x, 2, k & 2 ? box.max.z : box.min.z));
            low = v3_min(low, corner);
            high = v3_max(high, corner);
        }
        const vrc_aabb found = vrc_mat4_transform_aabb(&m, &box);
        assert_same_vec3(v3_min(found.min, low), found.min, 0);
        assert_same_vec3(v3_max(found.max, high), found.max, 0);
        assert_same_vec3(v3_sub(found.max, found.min), v3_sub(high, low), 1e-5);
    }
    const vrc_aabb empty = vrc_mat4_transform_aabb(NULL, NULL), still = vrc_mat4_transform_aabb(NULL, &empty);
    assert_true(still.min.x > still.max.x);
}

static void an_empty_box_adds_nothing_to_a_union(void **state)
{
    (void)state;
    const vrc_aabb a = {{0, 1, 2}, {3, 4, 5}}, b = {{-1, 2, 2}, {1, 9, 2}};
    assert_vec3_near(vrc_aabb_union(&a, &b).min, -1, 1, 2, 0);
    assert_vec3_near(vrc_aabb_union(&a, &b).max, 3, 9, 5, 0);
    const vrc_aabb flipped = {{-50, 7, -50}, {50, 6, 50}}, broken = {{NAN, -9, 0}, {9, 9, 9}};
    const vrc_aabb *empty[] = {&flipped, &broken, NULL};
    for (size_t i = 0; i < COUNT_OF(empty); i++) {
        assert_vec3_near(vrc_aabb_union(&a, empty[i]).min, 0, 1, 2, 0);
        assert_vec3_near(vrc_aabb_union(empty[i], &a).max, 3, 4, 5, 0);
        const vrc_aabb none = vrc_aabb_union(empty[i], &flipped);
        assert_true(none.min.x > none.max.x);
    }
}

static void objects_rotate_and_translate_in_local_space(void **state)
{
    (void)state;
    vrc_mat4 m = vrc_mat4_turn_local(NULL, y_axis, VRC_RADIANS(-30));
    m = vrc_mat4_turn_local(&m, x_axis, VRC_RADIANS(36));
    m = vrc_mat4_move_local(&m, v3(0, 0, -512));
    assert_vec3_near(vrc_mat4_position(&m), 207.108, 300.946, -358.722, 0.001);

    rng r = {5};
    for (int i = 0; i < 200; i++) {
        const vrc_mat4 rigid = random_rigid(&r), stretch = vrc_mat4_scaling(v3(2, 0.5f, 3));
        const vrc_mat4 stretched = times(rigid, stretch);
        const vrc_vec3 axis = random_direction(&r);
        assert_mat4_near(vrc_mat4_turn_local(&stretched, axis, 1),
                         times(times(rigid, vrc_mat4_rotation(axis, 1)), stretch), 2e-6);
    }
}

static void orthonormalizing_keeps_the_position_and_z(void **state)
{
    (void)state;
    rng r = {6};
    for (int i = 0; i < 200; i++) {
        const vrc_mat4 rigid = random_rigid(&r);
        const vrc_mat4 skewed =
            times(times(rigid, vrc_mat4_shear(0, 0, 3, 0, -1, 2)), vrc_mat4_scaling(v3(-2, 3, 4)));
        assert_mat4_near(vrc_mat4_orthonormalize(&skewed), rigid, 1e-6);
    }
    assert_mat4_near(vrc_mat4_orthonormalize(&(vrc_mat4){{0}}), vrc_mat4_identity(), 0);
}

static void null_is_the_identity(void **state)
{
    (void)state;
    const vrc_mat4 results[] = {vrc_mat4_multiply(NULL, NULL), vrc_mat4_transpose(NULL),
                                vrc_mat4_from_row_major(NULL), vrc_mat4_orthonormalize(NULL),
                                vrc_mat4_move_local(NULL, origin)};
    for (size_t i = 0; i < COUNT_OF(results); i++) assert_mat4_near(results[i], vrc_mat4_identity(), 0);
    assert_near(vrc_mat4_determinant(NULL), 1, 0);
    assert_same_vec3(vrc_mat4_transform_normal(NULL, vrc_mat4_transform_point(NULL, y_axis)), y_axis, 0);
    vrc_mat4_to_row_major(NULL, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_constructor_transforms_a_known_point),
        cmocka_unit_test(a_known_matrix_is_inverted_in_place),
        cmocka_unit_test(a_quarter_turn_makes_the_round_trip),
        cmocka_unit_test(scale_and_distance_never_make_a_matrix_singular),
        cmocka_unit_test(flattened_matrices_are_refused_though_rounding_hides_it),
        cmocka_unit_test(invalid_matrices_are_not_inverted),
        cmocka_unit_test(products_inverses_and_determinants_agree),
        cmocka_unit_test(normals_stay_perpendicular_and_on_their_side),
        cmocka_unit_test(a_transformed_aabb_is_tight),
        cmocka_unit_test(an_empty_box_adds_nothing_to_a_union),
        cmocka_unit_test(objects_rotate_and_translate_in_local_space),
        cmocka_unit_test(orthonormalizing_keeps_the_position_and_z),
        cmocka_unit_test(null_is_the_identity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
