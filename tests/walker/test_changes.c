/* Changes under way: of the up direction, of the walker's size, and of the ground's mesh. */
#include "walker/machines.h"

#include <vrcollide/saved_mesh.h>

static void set_up(const walker_fixture *f, double x, double y, double z)
{
    assert_ok(vrc_walker_set_up(f->walker, world_vector(f, d3(x, y, z))));
}

static void the_capsule_turns_about_its_lower_sphere(void **state)
{
    walker_fixture *f = *state;
    f->desc.flags = VRC_WALKER_NO_GRAVITY;
    start(f, 0, 0, 0);
    launch(f, 0, 1, 0);
    set_up(f, 3, 0, 0);
    step(f);
    assert_near(d3_length(d3_sub(local_point(f, report(f)->capsule.a), d3(0, 0.3 + f->dt, 0))), 0, 0.001);
    assert_near(d3_length(d3_sub(local_point(f, report(f)->capsule.b), d3(1.2, 0.3 + f->dt, 0))), 0, 0.001);
    assert_near(local_normal(f, report(f)->up).x, 1, 1e-6);
}

static void reversed_gravity_takes_it_to_the_ceiling_of_a_room_or_a_shaft(void **state)
{
    walker_fixture *f = *state;
    soup_add_box(&f->pending, v3(-3, 0, -3), v3(3, 4, 3));
    soup_add_box(&f->pending, v3(9.6f, 0, -0.4f), v3(10.4f, 4, 0.4f));
    for (int x = 0; x <= 10; x += 10) {
        start(f, x, 0, 0);
        set_up(f, 0, -1, 0);
        run(f, 1.5);
        assert_true(report(f)->grounded);
        assert_near(f->position.y, 4 - skin(f), 0.001);
        assert_near(local_normal(f, report(f)->ground_normal).y, -1, 1e-4);
    }
}

static void it_turns_no_further_than_there_is_room(void **state)
{
    walker_fixture *f = *state;
    soup_add_box(&f->pending, v3(-0.5f, 0, -0.5f), v3(0.5f, 4, 0.5f));
    start(f, 0, 0, 0);
    set_up(f, 1, 0.1, 0);
    run(f, 1);
    assert_between(local_normal(f, report(f)->up).x, 0.25, 0.4 / 1.2);
}

static void configure(walker_fixture *f, double radius, double height)
{
    const vrc_walker_desc desc = {sizeof desc, .radius = (float)(radius * f->variant->scale),
                                  .height = (float)(height * f->variant->scale),
                                  .step_height = (float)(0.35 * f->variant->scale),
                                  .gravity = (float)(9.81 * f->variant->scale)};
    assert_ok(vrc_walker_configure(f->walker, &desc, NULL));
    vrc_walker_state saved;
    assert_ok(vrc_walker_save(f->walker, &saved));
    assert_ok(vrc_walker_restore(f->walker, f->scene, &saved));
}

static void it_shrinks_at_once_and_grows_where_there_is_room(void **state)
{
    walker_fixture *f = *state;
    add_floor(f);
    add_ramp(f, 1, 1, 3, 1);
    start(f, 0, 0, 0);
    configure(f, 0.2, 0.8);
    set_velocity(f, 2, 0);
    run(f, 1);
    assert_near(f->position.x, 2, 0.002);
    configure(f, 0.45, 2.5);
    step(f);
    assert_true(report(f)->crushed);
    run(f, 1.5);
    assert_false(report(f)->crushed);
    assert_near(f->max_position.y, skin(f), 0.001);
    assert_near(local_point(f, report(f)->capsule.b).y, 2.05 + skin(f), 0.002);
}

/* A cave with a sloping floor, and another floor under it. */
static vrc_mesh_desc describe_cave(walker_fixture *f, double height)
{
    add_ramp(f, -2, height - 0.5, 2, height + 0.5);
    add_ramp(f, -2, height + 3, 2, height + 3);
    add_ramp(f, -2, height - 1, 2, height - 1);
    vrc_mesh_desc desc = soup_desc(&f->pending);
    desc.flags = VRC_MESH_DEFORMABLE;
    f->pending.count = 0;
    return desc;
}

static vrc_instance add_cave(walker_fixture *f, vrc_mesh **mesh)
{
    const vrc_mesh_desc desc = describe_cave(f, 0);
    const vrc_mat4 transform = affine_round(&f->to_world);
    vrc_instance cave;
    assert_ok(vrc_mesh_create(&desc, mesh, NULL));
    assert_ok(vrc_scene_add(f->scene, *mesh, &transform, &cave));
    return cave;
}

static void raise_cave(walker_fixture *f, vrc_instance cave, vrc_mesh *mesh, double height)
{
    const vrc_mesh_desc desc = describe_cave(f, height);
    assert_ok(vrc_mesh_refit(mesh, &desc, NULL));
    assert_ok(vrc_scene_set_mesh(f->scene, cave, mesh));
}

static void deformed_ground_never_leaves_it_below(void **state)
{
    walker_fixture *f = *state;
    vrc_mesh *mesh;
    const vrc_instance cave = add_cave(f, &mesh);
    start(f, 0, 0.1, 0);
    const double rest = f->position.y, heights[] = {0, 0.01, 0.3, 1.2, 3.3, 9, 100};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        raise_cave(f, cave, mesh, heights[i]);
        step(f);
        assert_ground(f, cave);
        assert_near(d3_length(d3_sub(f->position, d3(0, rest + heights[i], 0))), 0, 0.002);
    }
    raise_cave(f, cave, mesh, 99.4);
    run(f, 1);
    assert_near(f->position.y, rest + 99.4, 0.002);
    vrc_mesh_destroy(mesh);
}

static void deformed_ground_does_not_lift_it_through_a_ceiling(void **state)
{
    walker_fixture *f = *state;
    vrc_mesh *mesh;
    const vrc_instance cave = add_cave(f, &mesh);
    add_ramp(f, -2, 2.5, 2, 2.5);
    start(f, 0, 0.1, 0);
    raise_cave(f, cave, mesh, 1.5);
    run(f, 0.2);
    assert_true(report(f)->crushed);
    assert_between(f->position.y, 1.5, 1.55);
    vrc_mesh_destroy(mesh);
}

static void set_tile(walker_fixture *f, vrc_instance *tile, double left, double height)
{
    add_ramp(f, left, height, left + 2, height);
    const vrc_mesh_desc desc = soup_desc(&f->pending);
    f->pending.count = 0;
    const vrc_mat4 transform = affine_round(&f->to_world);
    vrc_mesh *mesh;
    assert_ok(vrc_mesh_create(&desc, &mesh, NULL));
    assert_ok(vrc_scene_mesh(f->scene, *tile) ? vrc_scene_set_mesh(f->scene, *tile, mesh)
                                              : vrc_scene_add(f->scene, mesh, &transform, tile));
    vrc_mesh_destroy(mesh);
}

static void two_tiles_that_rise_together_lift_it_at_their_seam(void **state)
{
    walker_fixture *f = *state;
    vrc_instance tiles[2] = {{0}};
    const double heights[] = {0, 1, 2.5, 9};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        set_tile(f, &tiles[0], -2, heights[i]);
        set_tile(f, &tiles[1], 0, heights[i]);
        if (i == 0) start(f, 0.05, 0, 0);
        step(f);
        assert_near(f->position.y, heights[i] + skin(f), 0.002);
    }
}

static void a_flush_carpet_is_the_ground(void **state)
{
    walker_fixture *f = *state;
    for (int i = 0; i < 4; i++) {
        reset_fixture(f);
        vrc_instance instances[2];
        for (int j = 0; j < 2; j++) {
            const int is_carpet = (i + j) % 2;
            if (is_carpet)
                add_block(f, 1, 3, 0, i < 2 ? 0 : 0.001);
            else
                soup_add_tiles(&f->pending, v3(-5, 0, -5), v3(0, 0, 10), v3(10, 0, 0), 10, 10);
            instances[is_carpet] = add_instance(f, NULL)->instance;
        }
        start(f, 0, 0, 0.3);
        set_velocity(f, 3, 0);
        while (f->position.x < 4) {
            step(f);
            if (fabs(fabs(f->position.x - 2) - 1) > 0.05)
                assert_ground(f, instances[fabs(f->position.x - 2) < 1]);
        }
    }
}

static void the_smooth_camera_eases_out_and_never_sees_through_a_wall(void **state)
{
    walker_fixture *f = *state;
    add_floor(f);
    add_wall(f, 1, -1, 1, 1);
    start(f, 0, 0, 0);
    const float radius = (float)(0.2 * f->variant->scale);
    vrc_vec3 camera = world_point(f, d3(0, 1.6, -4));
    double reach = 4;
    for (int i = 0; i < 240; i++) {
        const double angle = (fmin(i, 120) * 1.5 - 90) * DEGREES;
        const vrc_sphere wanted = {world_point(f, d3(4 * cos(angle), 1.6, 4 * sin(angle))), radius};
        camera = vrc_walker_smooth_camera(f->walker, f->scene, &wanted, NULL, camera, 0.2f, (float)FRAME);
        const vrc_ray sight = {report(f)->eye, 0, v3_sub(camera, report(f)->eye), 1};
        assert_false(vrc_scene_cast_ray(f->scene, &sight, NULL, NULL));
        const dvec3 at = local_point(f, camera);
        assert_between(hypot(at.x, at.z), 0.79, reach + 0.33);
        reach = hypot(at.x, at.z);
    }
    assert_near(local_point(f, camera).z, 4, 0.005);
}

static void turning_over_is_no_velocity(void **state)
{
    walker_fixture *f = *state;
    add_floor(f);
    start(f, 0, 0, 0);
    assert_ok(vrc_walker_set_up(f->walker, world_vector(f, d3(0, -1, 0))));
    step(f);
    assert_between(d3_length(local_vector(f, report(f)->velocity)), 0, 9.81 * f->dt);
}

static void a_carpet_wins_over_smaller_tiles_and_a_plate_over_a_flat_floor(void **state)
{
    walker_fixture *f = *state;
    add_block(f, -0.5, 0.5, -0.2, 0);
    const vrc_instance block = add_instance(f, NULL)->instance;
    add_block(f, -2, 2, 0, 0);
    const vrc_instance flat = add_instance(f, NULL)->instance;
    start(f, 0, 0, 0.3);
    /* The AABB of a tilted carpet is not flat. */
    if (f->variant->up.x == 0 && f->variant->up.z == 0) assert_ground(f, flat);
    assert_ok(vrc_scene_remove(f->scene, flat));
    add_block(f, -50, 50, 0, 0);
    start(f, 0, 0, 0.3);
    assert_ground(f, block);
}

static void the_smooth_camera_keeps_its_distance_in_the_open(void **state)
{
    walker_fixture *f = *state;
    add_floor(f);
    start(f, 0, 0, 0);
    set_velocity(f, 8, 0);
    vrc_vec3 camera = v3_add(report(f)->eye, world_vector(f, d3(-4, 0, 0)));
    for (int i = 0; f->position.x < 4; i++) {
        step(f);
        const double angle = fmin(i * 30, 180) * DEGREES;
        const vrc_sphere wanted = {
            v3_add(report(f)->eye, world_vector(f, d3(-4 * cos(angle), 0, 4 * sin(angle)))),
            (float)(0.2 * f->variant->scale)};
        camera = vrc_walker_smooth_camera(f->walker, f->scene, &wanted, NULL, camera, 0.15f, (float)f->dt);
        assert_near(d3_length(local_vector(f, v3_sub(camera, report(f)->eye))), 4, 0.02);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        walker_test(the_capsule_turns_about_its_lower_sphere),
        walker_test(reversed_gravity_takes_it_to_the_ceiling_of_a_room_or_a_shaft),
        walker_test(it_turns_no_further_than_there_is_room),
        walker_test(it_shrinks_at_once_and_grows_where_there_is_room),
        walker_test(deformed_ground_never_leaves_it_below),
        walker_test(two_tiles_that_rise_together_lift_it_at_their_seam),
        walker_test(deformed_ground_does_not_lift_it_through_a_ceiling),
        walker_test(a_flush_carpet_is_the_ground),
        walker_test(the_smooth_camera_eases_out_and_never_sees_through_a_wall),
        walker_test(turning_over_is_no_velocity),
        walker_test(a_carpet_wins_over_smaller_tiles_and_a_plate_over_a_flat_floor),
        walker_test(the_smooth_camera_keeps_its_distance_in_the_open),
    };
    return run_walker_tests(tests, COUNT_OF(tests));
}
