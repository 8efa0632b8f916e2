/* Creating solids, what is refused, and the calls on one mesh. */
#include "solid_kinds.h"
#include "support/counting_allocator.h"
#include "support/property.h"

#include <float.h>

static void kinds_and_shapes_are_read_back(void **state)
{
    (void)state;
    const vrc_mesh_kind kinds[] = {VRC_MESH_KIND_SPHERE, VRC_MESH_KIND_CAPSULE, VRC_MESH_KIND_BOX,
                                   VRC_MESH_KIND_HULL, VRC_MESH_KIND_TRIANGLES};
    const uint32_t triangles[] = {1, 1, 12, 16, 12};
    const float lengths[] = {1, 2, 1, 2, 1};
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        vrc_mesh *mesh = unit_solid(kind, VRC_KERNEL_BEST);
        assert_int_equal(vrc_mesh_get_kind(mesh), kinds[kind]);
        assert_int_equal(vrc_mesh_flags(mesh), VRC_MESH_SOLID);
        assert_int_equal(vrc_mesh_triangle_count(mesh), triangles[kind]);
        assert_vec3_near(vrc_mesh_bounds(mesh).min, -1, -1, -lengths[kind], 0);
        assert_vec3_near(vrc_mesh_bounds(mesh).max, 1, 1, lengths[kind], 0);
        vrc_sphere sphere = {0};
        vrc_capsule capsule = {0};
        vrc_obb box = {0};
        assert_int_equal(vrc_mesh_sphere(mesh, &sphere), kind == SPHERE);
        assert_int_equal(vrc_mesh_capsule(mesh, &capsule), kind == CAPSULE);
        assert_int_equal(vrc_mesh_box(mesh, &box), kind == BOX);
        assert_near(sphere.radius + capsule.b.z + box.half_size.y, kind <= BOX, 0);
        vrc_mesh_health health;
        assert_ok(vrc_mesh_check_health(mesh, &health));
        assert_memory_equal(&health, &(vrc_mesh_health){0}, sizeof health);
        vrc_mesh_destroy(mesh);
    }
}

static void box_faces_are_in_order_and_face_outwards(void **state)
{
    (void)state;
    vrc_mesh *mesh = unit_solid(BOX, VRC_KERNEL_BEST);
    for (uint32_t face = 0; face < 6; face++) {
        const float sign = face % 2 ? 1 : -1;
        const vrc_vec3 out = v3(face / 2 == 0 ? sign : 0, face / 2 == 1 ? sign : 0, face / 2 == 2 ? sign : 0);
        vrc_hit hit;
        assert_true(vrc_mesh_cast_ray(mesh, &(vrc_ray){{0.1f, 0.2f, 0.3f}, 0, out, 9}, &hit));
        assert_true(hit.triangle / 2 == face && hit.back_face);
    }
    vrc_mesh_destroy(mesh);
}

static void bad_shapes_and_flags_are_refused_with_the_cause(void **state)
{
    (void)state;
    vrc_mesh *mesh;
    vrc_error error;
    const vrc_status invalid = VRC_ERROR_INVALID_ARGUMENT;
    assert_int_equal(vrc_mesh_create_sphere(&(vrc_sphere){.radius = -1}, NULL, &mesh, &error), invalid);
    assert_contains(error.message, "negative");
    assert_int_equal(vrc_mesh_create_sphere(&(vrc_sphere){{9e17f, 0, 0}, 9e17f}, NULL, &mesh, NULL), invalid);
    assert_int_equal(vrc_mesh_create_capsule(&(vrc_capsule){.b.y = NAN}, NULL, &mesh, NULL), invalid);
    assert_int_equal(vrc_mesh_create_box(NULL, NULL, &mesh, NULL), invalid);
    const vrc_vec3 points[] = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {1, 0, 1}, {0, INFINITY, 0}};
    assert_int_equal(vrc_mesh_create_hull(points, 0, NULL, &mesh, NULL), invalid);
    assert_int_equal(vrc_mesh_create_hull(points, 4, NULL, &mesh, &error), invalid);
    assert_contains(error.message, "plane");
    assert_int_equal(vrc_mesh_create_hull(points, 5, NULL, &mesh, &error), invalid);
    assert_contains(error.message, "point 4");
    const vrc_build_desc deformable = {.struct_size = sizeof deformable, .flags = VRC_MESH_DEFORMABLE};
    assert_int_equal(vrc_mesh_create_sphere(&(vrc_sphere){.radius = 1}, &deformable, &mesh, &error), invalid);
    assert_contains(error.message, "VRC_MESH_DEFORMABLE");
    const vrc_mesh_desc unknown = {.struct_size = sizeof unknown, .flags = 1ull << 40};
    assert_int_equal(vrc_mesh_create(&unknown, &mesh, NULL), VRC_ERROR_UNSUPPORTED);
    assert_null(mesh);
}

static vrc_status create_with(int kind, const vrc_allocator *allocator, vrc_mesh **mesh)
{
    static const vrc_vec3 points[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const vrc_build_desc desc = {.struct_size = sizeof desc, .allocator = allocator};
    const vrc_mesh_desc open = {.struct_size = sizeof open,
                                .vertex_count = 3,
                                .triangle_count = 1,
                                .positions = points,
                                .allocator = allocator,
                                .flags = VRC_MESH_SOLID};
    if (kind == SPHERE) return vrc_mesh_create_sphere(&(vrc_sphere){.radius = 1}, &desc, mesh, NULL);
    if (kind == CAPSULE) return vrc_mesh_create_capsule(&(vrc_capsule){.b.x = 1}, &desc, mesh, NULL);
    if (kind == BOX) return vrc_mesh_create_box(&(vrc_obb){.half_size = {1, 0, 1}}, &desc, mesh, NULL);
    return kind == HULL ? vrc_mesh_create_hull(points, 4, &desc, mesh, NULL)
                        : vrc_mesh_create(&open, mesh, NULL);
}

static void each_allocation_may_fail(void **state)
{
    (void)state;
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        vrc_status status = VRC_ERROR_OUT_OF_MEMORY;
        for (size_t fail_at = 1; status != VRC_OK; fail_at++) {
            counting_allocator counter;
            counting_allocator_init(&counter, fail_at);
            vrc_mesh *mesh;
            status = create_with(kind, &counter.allocator, &mesh);
            assert_int_equal(status, counter.requests >= fail_at ? VRC_ERROR_OUT_OF_MEMORY : VRC_OK);
            vrc_mesh_destroy(mesh);
            assert_int_equal(counter.live_blocks, 0);
        }
    }
}

static void round_meshes_take_only_transforms_that_keep_them_round(void **state)
{
    (void)state;
    vrc_scene *scene = empty_scene();
    const vrc_quat turn = vrc_quat_from_axis_angle(v3(1, 2, 3), 1);
    const vrc_mat4 mirrored = vrc_mat4_compose(v3(1, 2, 3), turn, v3(-3, 3, 3.0001f));
    const vrc_mat4 refused[] = {vrc_mat4_compose(v3(0, 0, 0), turn, v3(1, 1, 1.0002f)),
                                vrc_mat4_shear(0.0002f, 0, 0, 0, 0, 0)};
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        const vrc_instance instance = place_solid(scene, kind, v3(0, 0, 0), 1);
        assert_ok(vrc_scene_move(scene, instance, &mirrored));
        for (size_t i = 0; i < COUNT_OF(refused); i++)
            assert_int_equal(vrc_scene_move(scene, instance, &refused[i]),
                             kind <= CAPSULE ? VRC_ERROR_INVALID_ARGUMENT : VRC_OK);
    }
    vrc_scene_destroy(scene);
}

static void the_surface_is_contained_and_distances_are_clamped(void **state)
{
    (void)state;
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        vrc_mesh *mesh = unit_solid(kind, VRC_KERNEL_BEST);
        for (int sign = -1; sign <= 1; sign += 2) {
            const float s = (float)sign;
            assert_true(vrc_mesh_contains(mesh, v3(s, 0, 0)) && vrc_mesh_contains(mesh, v3(0, s, 0)));
            assert_false(vrc_mesh_contains(mesh, v3(s * (1 + FLT_EPSILON), 0, 0)));
        }
        assert_near(vrc_mesh_signed_distance(mesh, v3(0, 0.75f, 0), INFINITY), -0.25, 0);
        assert_near(vrc_mesh_signed_distance(mesh, v3(0, 4, 0), INFINITY), 3, 0);
        assert_near(vrc_mesh_signed_distance(mesh, v3(0, 0, 0), 0.5f), -0.5, 0);
        assert_near(vrc_mesh_signed_distance(mesh, v3(0, 4, 0), 0.5f), 0.5, 0);
        assert_true(isnan(vrc_mesh_signed_distance(mesh, v3(NAN, 0, 0), 1)));
        vrc_mesh_destroy(mesh);
    }
}

static void holes_and_overlaps_keep_the_inside(void **state)
{
    (void)state;
    soup s = {0};
    soup_add_box(&s, v3(-1, -1, -1), v3(1, 1, 1));
    soup_add_box(&s, v3(0.5f, -2, -2), v3(4, 2, 2));
    s.triangles[0].c = s.triangles[0].a; /* Makes a hole. */
    vrc_mesh *hollow = soup_mesh(&s, VRC_KERNEL_BEST), *mesh = solid_of_soup(&s, VRC_KERNEL_BEST);
    assert_true(vrc_mesh_contains(mesh, v3(0, 0, 0)) && vrc_mesh_contains(mesh, v3(0.75f, 0, 0)));
    assert_false(vrc_mesh_contains(mesh, v3(-1.5f, 0, 0)) || vrc_mesh_contains(hollow, v3(0, 0, 0)));
    assert_near(vrc_mesh_signed_distance(mesh, v3(3, 0, 0), 9), -1, 0);
    assert_near(vrc_mesh_signed_distance(hollow, v3(3, 0, 0), 9), 1, 0);
    vrc_mesh_destroy(hollow);
    vrc_mesh_destroy(mesh);
}

static void health_counts_each_fault(void **state)
{
    (void)state;
    soup s = {0};
    soup_add_box(&s, v3(0, 0, 0), v3(1, 1, 1));
    s.triangles[0] = (vrc_triangle){s.triangles[0].a, s.triangles[0].c, s.triangles[0].b};
    soup_add_box(&s, v3(1, 1, 0), v3(2, 2, 1)); /* They share one edge. */
    soup_add(&s, v3(5, 0, 0), v3(6, 0, 0), v3(7, 0, 0));
    soup_add(&s, v3(8, 0, 0), v3(9, 0, 0), v3(9, 0, 0));
    vrc_mesh *mesh = solid_of_soup(&s, VRC_KERNEL_BEST);
    vrc_mesh_health health;
    assert_ok(vrc_mesh_check_health(mesh, &health));
    const vrc_mesh_health expected = {
        .degenerate_triangles = 2, .open_edges = 3, .non_manifold_edges = 1, .unbalanced_edges = 3};
    assert_memory_equal(&health, &expected, sizeof health);
    vrc_mesh_destroy(mesh);
}

static void rays_meet_a_capsule_along_and_across_its_axis(void **state)
{
    (void)state;
    const vrc_capsule capsule = {{0, 0, 0}, {0, 3, 0}, 0.5f};
    const struct {
        vrc_ray ray;
        double t;
        vrc_vec3 normal;
        uint32_t back_face;
    } cases[] = {{{{0, 9, 0}, 0, {0, -1, 0}, 99}, 5.5, {0, 1, 0}, 0},
                 {{{0.3f, 1, 0}, 0, {0, 1, 0}, 99}, 2.4, {-0.6f, -0.8f, 0}, 1},
                 {{{0.5f, 1, -4}, 0, {0, 0, 2}, 99}, 2, {1, 0, 0}, 0},
                 {{{0, 3, 0}, 0, {1, 0, 0}, 99}, 0.5, {-1, 0, 0}, 1},
                 {{{-1e6f, 1, 0.3f}, 0, {1, 0, 0}, 1e7f}, 1e6 - 0.4, {-0.8f, 0, 0.6f}, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        vrc_hit hit;
        assert_true(vrc_ray_capsule(&cases[i].ray, &capsule, &hit));
        assert_near(hit.t, cases[i].t, cases[i].t * FLT_EPSILON);
        assert_vec3_near(hit.normal, cases[i].normal.x, cases[i].normal.y, cases[i].normal.z, 1e-6);
        assert_int_equal(hit.back_face, cases[i].back_face);
    }
    assert_false(vrc_ray_capsule(&(vrc_ray){{0.50001f, 9, 0}, 0, {0, -1, 0}, 99}, &capsule, NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kinds_and_shapes_are_read_back),
        cmocka_unit_test(box_faces_are_in_order_and_face_outwards),
        cmocka_unit_test(bad_shapes_and_flags_are_refused_with_the_cause),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(round_meshes_take_only_transforms_that_keep_them_round),
        cmocka_unit_test(the_surface_is_contained_and_distances_are_clamped),
        cmocka_unit_test(holes_and_overlaps_keep_the_inside),
        cmocka_unit_test(health_counts_each_fault),
        cmocka_unit_test(rays_meet_a_capsule_along_and_across_its_axis),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
