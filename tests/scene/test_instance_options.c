/* Instance descriptors, sensors, and changing an instance's mesh. */
#include "math/vec3.h"
#include "scene/edits.h"
#include "scene_fixture.h"

#include <vrcollide/solid.h>

static const vrc_aabb everywhere = {{-99, -99, -99}, {99, 99, 99}};
static const vrc_ray down = {{0.1f, 5, 0.2f}, 0, {0, -1, 0}, INFINITY};

/* A cube from -1 to 1, moved up by `y`. */
static vrc_instance add_cube(vrc_scene *scene, float y, uint64_t flags)
{
    vrc_mesh *mesh = box_mesh(VRC_KERNEL_BEST, v3(-1, -1, -1), v3(1, 1, 1));
    const vrc_mat4 transform = vrc_mat4_translation(v3(0, y, 0));
    const vrc_instance_desc desc = {sizeof desc, 6, &transform, 77, flags};
    vrc_instance instance;
    assert_ok(vrc_scene_add_with(scene, mesh, &desc, &instance));
    vrc_mesh_destroy(mesh);
    return instance;
}

static void move_to(vrc_scene *scene, vrc_instance instance, float y)
{
    const vrc_mat4 transform = vrc_mat4_translation(v3(0, y, 0));
    assert_ok(vrc_scene_move(scene, instance, &transform));
}

static void options_are_stored_and_unknown_flags_refused(void **state)
{
    (void)state;
    vrc_scene *scene = create_scene(VRC_KERNEL_BEST, NULL);
    vrc_instance cube = add_cube(scene, 0, VRC_INSTANCE_SENSOR | VRC_INSTANCE_ONE_WAY), other;
    const vrc_mesh *mesh = vrc_scene_mesh(scene, cube);
    assert_int_equal(vrc_scene_set_flags(scene, cube, 4), VRC_ERROR_INVALID_ARGUMENT);
    const vrc_instance_desc unknown = {.struct_size = sizeof unknown, .flags = (uint64_t)1 << 40};
    assert_int_equal(vrc_scene_add_with(scene, mesh, &unknown, &other), VRC_ERROR_INVALID_ARGUMENT);
    assert_int_equal(vrc_scene_flags(scene, cube), 3);
    assert_int_equal(vrc_scene_layers(scene, cube), 6);
    assert_int_equal(vrc_scene_user(scene, cube), 77);

    assert_ok(vrc_scene_add_with(scene, mesh, NULL, &other));
    assert_ok(vrc_scene_remove(scene, cube));
    assert_int_equal(vrc_scene_set_flags(scene, cube, 0), VRC_ERROR_STALE_HANDLE);
    assert_ok(vrc_scene_add(scene, mesh, NULL, &cube));
    assert_int_equal(vrc_scene_flags(scene, cube), 0);
    assert_int_equal(vrc_scene_layers(scene, other), 1);
    vrc_scene_destroy(scene);
}

/* Checks that each kind of query meets something near the top of a cube at the origin, or that none does. */
static void check_queries(const vrc_scene *scene, const vrc_filter *filter, bool meets)
{
    const vrc_sphere above = {{0, 3, 0}, 0.5f}, touching = {{0, 1, 0}, 0.5f};
    const vrc_obb box = {.center = {0, 1, 0}, .half_size = {0.5f, 0.5f, 0.5f}};
    vrc_ray rays[64];
    vrc_hit hits[COUNT_OF(rays)];
    for (size_t i = 0; i < COUNT_OF(rays); i++) rays[i] = down, rays[i].origin.x = (float)i / 100;
    vrc_scene_triangle triangle;
    vrc_instance instance;
    vrc_contact contact;
    assert_int_equal(vrc_scene_cast_rays(scene, rays, COUNT_OF(rays), filter, hits), meets * COUNT_OF(rays));
    assert_int_equal(vrc_scene_cast_ray(scene, &down, filter, hits), meets);
    assert_int_equal(vrc_scene_blocks_ray(scene, &down, filter), meets);
    assert_int_equal(vrc_scene_cast_ray_all(scene, &down, filter, hits, 1, NULL), meets);
    assert_int_equal(vrc_scene_sweep_sphere(scene, &above, v3(0, -9, 0), filter, hits), meets);
    assert_int_equal(vrc_scene_closest_point(scene, above.center, INFINITY, filter, hits), meets);
    assert_int_equal(vrc_scene_sphere_contacts(scene, &touching, filter, &contact, 1, NULL), meets);
    assert_int_equal(vrc_scene_overlaps_obb(scene, &box, filter), meets);
    assert_int_equal(vrc_scene_triangles_in_box(scene, &everywhere, filter, &triangle, 1, NULL), meets);
    assert_int_equal(vrc_scene_instances_in_box(scene, &everywhere, filter, &instance, 1, NULL), meets);
}

static void only_a_filter_that_asks_meets_a_sensor(vrc_kernel kernel)
{
    vrc_scene *scene = create_scene(kernel, NULL);
    const vrc_filter asks = {.flags = VRC_FILTER_SENSORS, .layers = 2};
    const vrc_filter other_layer = {.flags = VRC_FILTER_SENSORS, .layers = 1};
    vrc_instance cubes[2];
    for (int i = 0; i < 2; i++) { /* A scene of one instance has its own path. */
        cubes[i] = add_cube(scene, -0.25f * (float)i, VRC_INSTANCE_SENSOR);
        check_queries(scene, NULL, false);
        check_queries(scene, &(vrc_filter){.only = cubes[i]}, false);
        check_queries(scene, &other_layer, false);
        check_queries(scene, &asks, true);
    }
    assert_false(vrc_scene_instances_intersect(scene, cubes[0], cubes[1], NULL));
    assert_true(vrc_scene_instances_intersect(scene, cubes[0], cubes[1], &asks));
    assert_ok(vrc_scene_set_layers(scene, cubes[0], 1));
    check_queries(scene, NULL, false);
    check_queries(scene, &other_layer, true);
    assert_ok(vrc_scene_set_flags(scene, cubes[0], VRC_INSTANCE_ONE_WAY));
    check_queries(scene, NULL, true);
    check_queries(scene, &other_layer, true);
    vrc_scene_destroy(scene);
}

static void the_edits_of_a_sensor_are_hidden(void **state)
{
    (void)state;
    vrc_scene *scene = create_scene(VRC_KERNEL_BEST, NULL);
    const vrc_aabb origin = {{0, 0, 0}, {0, 0, 0}};
    const vrc_filter asks = {.flags = VRC_FILTER_SENSORS};
    vrc_movement movement;
    add_cube(scene, 0, 0);
    uint64_t revision = vrc_scene_revision(scene);
    const vrc_instance cube = add_cube(scene, 0, VRC_INSTANCE_SENSOR);
    const uint64_t added = vrc_scene_revision(scene);
    move_to(scene, cube, 0.5f);
    assert_ok(vrc_scene_remove(scene, add_cube(scene, 0, VRC_INSTANCE_SENSOR)));
    assert_false(vrc_scene_edited_in(scene, revision, &origin));
    assert_int_equal(vrc_scene_movements(scene, added, &origin, NULL, &movement, 1, NULL), 0);
    assert_int_equal(vrc_scene_movements(scene, added, &origin, &asks, &movement, 1, NULL), 1);

    assert_ok(vrc_scene_set_flags(scene, cube, 0));
    assert_true(vrc_scene_edited_in(scene, revision, &origin));
    assert_int_equal(vrc_scene_movements(scene, added, &origin, NULL, &movement, 1, NULL), 0);

    revision = vrc_scene_revision(scene);
    assert_ok(vrc_scene_set_flags(scene, cube, VRC_INSTANCE_SENSOR));
    for (int i = 0; i < 40; i++) move_to(scene, cube, 50 + (float)i);
    assert_true(vrc_scene_edited_in(scene, revision, &origin));
    vrc_scene_destroy(scene);
}

static void walkers_and_balls_pass_through_sensors(void **state)
{
    (void)state;
    vrc_scene *scene = create_scene(VRC_KERNEL_BEST, NULL);
    add_cube(scene, -1, 0);
    const vrc_instance sensor = add_cube(scene, 2, VRC_INSTANCE_SENSOR);
    const vrc_filter asks = {.flags = VRC_FILTER_SENSORS};
    const vrc_walker_input input = {.struct_size = sizeof input, .filter = &asks};
    const vrc_ball_desc desc = {.struct_size = sizeof desc, .radius = 0.25f, .filter = &asks};
    vrc_walker *walker;
    vrc_ball *ball;
    assert_ok(vrc_walker_create(
        &(vrc_walker_desc){.struct_size = sizeof(vrc_walker_desc), .position = {0, 4, 0}}, &walker, NULL));
    assert_ok(vrc_ball_create(&desc, &ball, NULL));
    assert_ok(vrc_ball_teleport(ball, v3(0, 4, 0)));
    for (int step = 0; step < 600; step++) {
        if (step >= 500) move_to(scene, sensor, (float)(step - 550) / 10);
        assert_ok(vrc_walker_step(walker, scene, &input, 1.0f / 60));
        assert_ok(vrc_ball_step(ball, scene, v3(0, -9.81f, 0), 1.0f / 60));
    }
    assert_vec3_near(vrc_walker_get_report(walker)->position, 0, 0, 0, 0.02);
    assert_vec3_near(vrc_ball_get_report(ball)->position, 0, 0.25, 0, 0.02);
    vrc_walker_destroy(walker);
    vrc_ball_destroy(ball);
    vrc_scene_destroy(scene);
}

static void a_new_mesh_keeps_the_instance(vrc_kernel kernel)
{
    counting_allocator counter;
    counting_allocator_init(&counter, 0);
    vrc_scene *scene = create_scene(kernel, &counter.allocator);
    const vrc_instance cube = add_cube(scene, 0, VRC_INSTANCE_ONE_WAY);
    add_cube(scene, -50, 0);
    vrc_mesh *empty = soup_mesh(&(soup){0}, kernel), *low = box_mesh(kernel, v3(-1, -9, -1), v3(1, -8, 1));
    const vrc_mesh *meshes[] = {vrc_scene_mesh(scene, cube), low, empty, empty, low, low};
    const float tops[] = {2, -7, -49, -49, -7, -7};
    const size_t requests = counter.requests;
    move_to(scene, cube, 1);
    for (size_t i = 0; i < COUNT_OF(meshes); i++) {
        const uint64_t revision = vrc_scene_revision(scene);
        assert_ok(vrc_scene_set_mesh(scene, cube, meshes[i]));
        vrc_hit hit;
        assert_true(vrc_scene_cast_ray(scene, &down, NULL, &hit));
        assert_near(hit.position.y, tops[i], 1e-5);
        for (size_t k = i ? i - 1 : 0; k <= i; k++) {
            const vrc_aabb top = {{0, tops[k], 0}, {0, tops[k], 0}};
            assert_int_equal(vrc_scene_edited_in(scene, revision, &top), meshes[k] != empty);
        }
        assert_false(vrc_history_has_move_since(vrc_scene_history(scene, cube), 0));
    }
    assert_int_equal(counter.requests, requests);
    assert_int_equal(vrc_scene_set_mesh(scene, cube, NULL), VRC_ERROR_INVALID_ARGUMENT);
    assert_ptr_equal(vrc_scene_mesh(scene, cube), low);
    assert_int_equal(vrc_scene_layers(scene, cube), 6);
    assert_int_equal(vrc_scene_user(scene, cube), 77);
    assert_int_equal(vrc_scene_flags(scene, cube), VRC_INSTANCE_ONE_WAY);
    vrc_mesh_destroy(empty);
    vrc_mesh_destroy(low);
    vrc_scene_destroy(scene);
}

static void a_refused_transform_has_a_reason(void **state)
{
    (void)state;
    vrc_mesh *ball;
    assert_ok(vrc_mesh_create_sphere(&(vrc_sphere){{0, 0, 0}, 1}, NULL, &ball, NULL));
    const struct {
        int element;
        float value;
        const char *reason;
    } cases[] = {{3, 1, "not affine"},         {0, 0, "singular"},    {5, NAN, "not finite"},
                 {12, INFINITY, "not finite"}, {13, 1e19f, "beyond"}, {0, 2, "non-uniform scale"}};
    vrc_scene *scene = create_scene(VRC_KERNEL_BEST, NULL);
    vrc_error error;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        vrc_mat4 transform = vrc_mat4_identity();
        transform.m[cases[i].element] = cases[i].value;
        assert_int_equal(vrc_scene_add(scene, ball, &transform, NULL), VRC_ERROR_INVALID_ARGUMENT);
        assert_int_equal(vrc_scene_check_transform(ball, &transform, &error), VRC_ERROR_INVALID_ARGUMENT);
        assert_contains(error.message, cases[i].reason);
    }
    assert_ok(vrc_scene_check_transform(ball, NULL, &error));
    assert_string_equal(error.message, "");

    const vrc_instance cube = add_cube(scene, 0, 0);
    vrc_mat4 stretched = vrc_mat4_identity();
    stretched.m[0] = 2;
    assert_ok(vrc_scene_teleport(scene, cube, &stretched));
    assert_int_equal(vrc_scene_set_mesh(scene, cube, ball), VRC_ERROR_INVALID_ARGUMENT);
    assert_int_equal(vrc_mesh_triangle_count(vrc_scene_mesh(scene, cube)), 12);
    vrc_scene_destroy(scene);
    vrc_mesh_destroy(ball);
}

static bool is_touched(const vrc_mesh *mesh, vrc_vec3 start, vrc_vec3 motion)
{
    vrc_scene *scene = create_scene(VRC_KERNEL_BEST, NULL);
    const vrc_instance_desc desc = {.struct_size = sizeof desc, .flags = VRC_INSTANCE_SENSOR};
    vrc_instance found;
    assert_ok(vrc_scene_add_with(scene, mesh, &desc, NULL));
    const vrc_mat4 away = vrc_mat4_translation(v3(0, 500, 0));
    assert_ok(vrc_scene_add(scene, mesh, &away, NULL));
    const size_t count = vrc_scene_instances_touching(scene, &(vrc_capsule){start, start, 0.125f}, motion,
                                                      NULL, &found, 1, NULL);
    vrc_scene_destroy(scene);
    return count;
}

static void round_and_box_triggers_match_closed_forms(void **state)
{
    (void)state;
    const vrc_capsule capsule = {{-1, 0, 0}, {1, 0.5f, 0}, 1.5f};
    vrc_mesh *round, *box, *shell = box_mesh(VRC_KERNEL_BEST, v3(-1, -1, -1), v3(1, 1, 1));
    assert_ok(vrc_mesh_create_capsule(&capsule, NULL, &round, NULL));
    assert_ok(vrc_mesh_create_box(&(vrc_obb){.half_size = {1, 1, 1}}, NULL, &box, NULL));
    rng r = {3};
    for (int i = 0; i < 1000; i++) {
        const vrc_vec3 start = random_point(&r, 3), motion = random_point(&r, (float)(i % 3 * (i % 50)));
        const dvec3 from = d3_from(start), to = d3_add(from, d3_from(motion));
        const double gap =
            reference_segment_to_segment(from, to, d3_from(capsule.a), d3_from(capsule.b)) - 1.625;
        if (fabs(gap) > 1e-4) assert_int_equal(is_touched(round, start, motion), gap < 0);
        if (v3_max_abs(start) > 0.75f) continue;
        assert_true(is_touched(box, start, motion));
        assert_false(is_touched(shell, start, v3(0.1f, 0, 0)));
    }
    assert_true(is_touched(box, v3(-5000, 1.12f, 0), v3(10000, 0, 0)));
    assert_false(is_touched(box, v3(-5000, 1.13f, 0), v3(10000, 0, 0)));
    vrc_mesh_destroy(round);
    vrc_mesh_destroy(box);
    vrc_mesh_destroy(shell);
}

/* In the middle of a cube that lacks two opposite faces, the winding number is 2/3. */
static void an_open_solid_is_entered_through_its_holes(void **state)
{
    (void)state;
    vrc_mesh *box, *tube;
    vrc_triangle faces[12];
    assert_ok(vrc_mesh_create_box(&(vrc_obb){.half_size = {1, 1, 1}}, NULL, &box, NULL));
    vrc_mesh_copy_triangles(box, faces, COUNT_OF(faces));
    const vrc_mesh_part sides = {.positions = faces + 4, .vertex_count = 24, .triangle_count = 8};
    const vrc_build_desc solid = {.struct_size = sizeof solid, .flags = VRC_MESH_SOLID};
    assert_ok(vrc_mesh_from_parts(&sides, 1, &solid, &tube, NULL));
    assert_true(is_touched(tube, v3(-900, 0, 0), v3(2000, 0, 0)));
    assert_true(is_touched(tube, v3(-3, 0, 0), v3(3, 0, 0)));
    assert_false(is_touched(tube, v3(-3, 0, 0), v3(2, 0, 0)));
    vrc_mesh_destroy(box);
    vrc_mesh_destroy(tube);
}

PROPERTY(sensors_on_every_kernel, on_every_kernel(only_a_filter_that_asks_meets_a_sensor))
PROPERTY(new_meshes_on_every_kernel, on_every_kernel(a_new_mesh_keeps_the_instance))

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_are_stored_and_unknown_flags_refused),
        cmocka_unit_test(sensors_on_every_kernel),
        cmocka_unit_test(the_edits_of_a_sensor_are_hidden),
        cmocka_unit_test(walkers_and_balls_pass_through_sensors),
        cmocka_unit_test(a_refused_transform_has_a_reason),
        cmocka_unit_test(round_and_box_triggers_match_closed_forms),
        cmocka_unit_test(an_open_solid_is_entered_through_its_holes),
        cmocka_unit_test(new_meshes_on_every_kernel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
