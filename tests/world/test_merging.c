/* One mesh from several vertex arrays, against a scene that places each array as an instance. */
#include "support/property.h"
#include "support/soup.h"

static void a_merged_mesh_is_hit_like_its_instances(void **state)
{
    (void)state;
    enum { PARTS = 9 };
    rng r = {5};
    soup globe = {0};
    soup_add_globe(&globe, 3, 0.3f, &r);
    vrc_mesh *single = soup_mesh(&globe, VRC_KERNEL_BEST), *merged;
    vrc_scene *scene;
    assert_ok(vrc_scene_create(NULL, &scene, NULL));
    vrc_mat4 transforms[PARTS];
    vrc_mesh_part parts[PARTS + 1] = {{0}}; /* The first is empty. */
    for (int i = 0; i < PARTS; i++) {
        const vrc_quat rotation = vrc_quat_from_yaw_pitch_roll((float)i, 0.3f, 2);
        transforms[i] = vrc_mat4_compose(random_point(&r, 3), rotation, (vrc_vec3){i % 2 ? -1 : 1, 0.5f, 2});
        parts[i + 1] = (vrc_mesh_part){.positions = globe.triangles,
                                       .transform = &transforms[i],
                                       .vertex_count = 3 * globe.count,
                                       .triangle_count = globe.count};
        assert_ok(vrc_scene_add(scene, single, &transforms[i], NULL));
    }
    assert_ok(vrc_mesh_from_parts(parts, COUNT_OF(parts), NULL, &merged, NULL));
    int found = 0;
    for (int i = 0; i < 500; i++) {
        vrc_ray ray = {.origin = random_point(&r, 3), .t_max = INFINITY};
        ray.direction = random_direction(&r);
        vrc_hit expected, hit;
        const bool hits = vrc_scene_cast_ray(scene, &ray, NULL, &expected);
        assert_true(vrc_mesh_cast_ray(merged, &ray, &hit) == hits);
        if (!hits) continue;
        uint32_t within;
        assert_ptr_equal(vrc_mesh_triangle_part(parts, COUNT_OF(parts), hit.triangle, &within),
                         &parts[expected.instance.index + 1]);
        assert_int_equal(within, expected.triangle);
        assert_int_equal(hit.back_face, expected.back_face);
        assert_near(hit.t, expected.t, 1e-4);
        found++;
    }
    assert_true(found > 100);
    assert_null(vrc_mesh_triangle_part(parts, COUNT_OF(parts), PARTS * globe.count, NULL));
    vrc_mesh_destroy(merged);
    vrc_mesh_destroy(single);
    vrc_scene_destroy(scene);
    soup_free(&globe);
}

static void check_refused(const vrc_mesh_part parts[2], const char *cause)
{
    vrc_mesh *mesh;
    vrc_error error;
    assert_int_equal(vrc_mesh_from_parts(parts, 2, NULL, &mesh, NULL), VRC_ERROR_INVALID_ARGUMENT);
    assert_int_equal(vrc_mesh_from_parts(parts, 2, NULL, &mesh, &error), VRC_ERROR_INVALID_ARGUMENT);
    assert_null(mesh);
    assert_contains(error.message, cause);
}

static void each_part_has_its_own_layout_and_errors(void **state)
{
    (void)state;
    const float vertices[][4] = {{0, 0, 0, NAN}, {1, 0, 0, NAN}, {0, 0, 1, NAN}};
    const uint16_t small[] = {2, 1, 0};
    vrc_mat4 transform = vrc_mat4_translation((vrc_vec3){0, 7, 0});
    vrc_mesh_part parts[2] = {{vertices, NULL, NULL, 3, 1, 16, 0},
                              {vertices, small, &transform, 3, 1, 16, 2}};
    vrc_mesh *mesh;
    assert_ok(vrc_mesh_from_parts(parts, 2, NULL, &mesh, NULL));
    vrc_triangle triangles[2];
    assert_int_equal(vrc_mesh_copy_triangles(mesh, triangles, 2), 2);
    assert_vec3_near(triangles[0].b, 1, 0, 0, 0);
    assert_vec3_near(triangles[1].a, 0, 7, 1, 0);
    vrc_mesh_destroy(mesh);

    transform.m[0] = NAN;
    check_refused(parts, "part 1: the transform is not finite");
    transform.m[3] = 1;
    check_refused(parts, "part 1: the transform's last row");
    parts[1].vertex_count = 2;
    check_refused(parts, "part 1: triangle 0 has index 2");
    check_refused(NULL, "parts is NULL");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_merged_mesh_is_hit_like_its_instances),
        cmocka_unit_test(each_part_has_its_own_layout_and_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
