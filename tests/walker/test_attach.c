/* The instance of an attached walker: its shape, its lifetime, and what meets it. */
#include "crowd_fixture.h"

static const vrc_vec3 STILL = {0, 0, 0}, GRAVITY = {0, -9.81f, 0};

/* Probes the instance from all sides, at a distance of 1 from the reported capsule. */
static void assert_instance_matches(const crowd *c, size_t i)
{
    const vrc_walker_report *now = vrc_walker_get_report(c->walkers[i]);
    const vrc_filter only = {.struct_size = sizeof only, .only = c->instances[i]};
    rng r = {5};
    for (int k = 0; k < 16; k++) {
        const vrc_vec3 out = random_direction(&r),
                       end = v3_dot(out, now->up) > 0 ? now->capsule.b : now->capsule.a;
        const vrc_ray ray = {v3_add_scaled(end, out, now->capsule.radius + 1), 0, v3_negate(out), 5};
        vrc_hit hit;
        assert_true(vrc_scene_cast_ray(c->scene, &ray, &only, &hit));
        assert_near(hit.t, 1, 1e-4);
        assert_true(vrc_scene_closest_point(c->scene, ray.origin, 1.01f, &only, &hit));
    }
}

static void the_instance_follows_the_walker(void **state)
{
    crowd *c = *state;
    vrc_walker *walker = crowd_add(c, v3(1, 0, 2), v3(1, 0, 0));
    assert_instance_matches(c, 0);
    c->inputs[0].crouch = 1;
    crowd_run(c, 0.5f, CROWD_DT);
    assert_true(vrc_walker_get_report(walker)->crouched);
    assert_instance_matches(c, 0);
    vrc_walker_state saved;
    assert_ok(vrc_walker_save(walker, &saved));

    c->inputs[0].crouch = 0;
    assert_ok(vrc_walker_set_up(walker, v3(1, 2, 0)));
    crowd_run(c, 0.1f, CROWD_DT);
    assert_instance_matches(c, 0);
    assert_ok(vrc_walker_teleport(walker, v3(-40, 3, 7)));
    assert_instance_matches(c, 0);
    assert_ok(vrc_walker_set_up(walker, v3(0, 0, -1)));
    assert_instance_matches(c, 0);
    assert_ok(vrc_walker_restore(walker, c->scene, &saved));
    assert_instance_matches(c, 0);

    const vrc_walker_desc giant = {.struct_size = sizeof giant, .radius = 1, .height = 6};
    assert_ok(vrc_walker_configure(walker, &giant, NULL));
    crowd_run(c, 1, CROWD_DT);
    assert_near(vrc_walker_get_report(walker)->capsule.radius, 1, 1e-6);
    assert_instance_matches(c, 0);
}

static void the_instance_shrinks_in_a_crush(void **state)
{
    crowd *c = *state;
    const vrc_walker *walker = crowd_add(c, v3(0, 0, 0), STILL);
    const vrc_instance press = crowd_add_box(c, v3(-5, 2, -5), v3(5, 3, 5));
    for (int frame = 0; frame < 100; frame++) {
        const vrc_mat4 lowered = vrc_mat4_translation(v3(0, -0.02f * (float)frame, 0));
        assert_ok(vrc_scene_move(c->scene, press, &lowered));
        crowd_step(c, CROWD_DT);
        assert_instance_matches(c, 0);
    }
    assert_true(vrc_walker_get_report(walker)->crushed);
}

static void a_plain_step_is_blocked_and_leaves_the_scene_alone(void **state)
{
    crowd *c = *state;
    vrc_walker *walker = crowd_add(c, v3(0, 0, 0), v3(3, 0, 0));
    crowd_add(c, v3(2, 0, 0), STILL);
    const uint64_t revision = vrc_scene_revision(c->scene);
    for (int frame = 0; frame < 60; frame++)
        assert_ok(vrc_walker_step(walker, c->scene, &c->inputs[0], CROWD_DT));
    assert_near(crowd_position(c, 0).x, 2 - CROWD_WIDTH, 0.002);
    assert_int_equal(vrc_scene_revision(c->scene), revision);
    crowd_step(c, 0);
    assert_instance_matches(c, 0);
}

static void a_walker_alone_moves_as_if_it_were_not_attached(void **state)
{
    crowd *c = *state;
    crowd_add_box(c, v3(1, 0, -1), v3(3, 0.3f, 1));
    crowd_add_door(c, 0.8f);
    crowd_add(c, v3(-2, 0, 0.3f), v3(2, 0, 0));
    const vrc_filter level_only = {.struct_size = sizeof level_only, .ignore = c->instances[0]};
    const vrc_walker_desc desc = {.struct_size = sizeof desc, .position = {-2, 0, 0.3f}};
    vrc_walker *twin;
    assert_ok(vrc_walker_create(&desc, &twin, NULL));
    for (int frame = 0; frame < 200; frame++) {
        c->inputs[0].jump_speed = frame == 100 ? 4 : 0;
        crowd_step(c, CROWD_DT);
        vrc_walker_input input = c->inputs[0];
        input.filter = &level_only;
        assert_ok(vrc_walker_step(twin, c->scene, &input, CROWD_DT));
        assert_true(v3_equal(vrc_walker_position(twin), crowd_position(c, 0)));
    }
    vrc_walker_destroy(twin);
}

static void walkers_at_rest_do_not_edit_the_scene(void **state)
{
    crowd *c = *state;
    crowd_add_rows(c, 4, 2);
    crowd_run(c, 0.2f, CROWD_DT);
    const uint64_t revision = vrc_scene_revision(c->scene);
    assert_ok(vrc_walker_step_all(c->walkers, NULL, c->count, c->scene, NULL, CROWD_DT));
    assert_int_equal(vrc_scene_revision(c->scene), revision);
}

static void headset_calls_ignore_only_the_own_instance(void **state)
{
    crowd *c = *state;
    const vrc_walker *walker = crowd_add(c, v3(0, 0, 0), STILL);
    crowd_add(c, v3(0, 0, 2), STILL);
    const vrc_filter filter = {.struct_size = sizeof filter,
                               .ignore = crowd_add_box(c, v3(1, 0, -1), v3(1.1f, 3, 1))};
    crowd_run(c, 0.2f, CROWD_DT);
    vrc_vec3 place;
    assert_true(vrc_walker_can_stand(walker, c->scene, v3(0, 0, 0), &filter, &place));
    assert_vec3_near(place, 0, 0.0015, 0, 1e-4);
    assert_false(vrc_walker_can_stand(walker, c->scene, v3(0, 1.8f, 2), &filter, &place));
    assert_true(vrc_walker_find_place(walker, c->scene, &filter, &place));

    const vrc_sphere head = {{0.25f, 1.6f, 0}, 0.1f}, behind = {{3, 1.4f, 0}, 0.2f},
                     past_other = {{0, 1.4f, 4}, 0.2f};
    assert_near(vrc_walker_head_depth(walker, c->scene, &head, &filter, NULL), 0, 0);
    assert_near(vrc_walker_follow_camera(walker, c->scene, &behind, &filter).x, 3, 0);
    assert_near(vrc_walker_smooth_camera(walker, c->scene, &behind, &filter, behind.center, 0.1f, 0.1f).x, 3,
                1e-5);
    assert_between(vrc_walker_follow_camera(walker, c->scene, &past_other, &filter).z, 1.49, 1.55);

    const vrc_arc arc = {{0.1f, 1.2f, 0}, {4, 1, 0}, 9.81f, 3};
    vrc_landing landing;
    assert_true(vrc_walker_cast_arc(walker, c->scene, &arc, &filter, &landing));
    assert_between(landing.place.x, 2, 3);
}

static void removing_the_instance_detaches_the_walker(void **state)
{
    crowd *c = *state;
    vrc_walker *walker = crowd_add(c, v3(0, 0, 0), STILL);
    crowd_add(c, v3(-1, 0, 0), v3(2, 0, 0));
    assert_int_equal(vrc_walker_attach(walker, c->scene, NULL, NULL), VRC_ERROR_INVALID_ARGUMENT);
    assert_int_equal(vrc_scene_set_mesh(c->scene, c->instances[0], vrc_scene_mesh(c->scene, c->floor)),
                     VRC_ERROR_INVALID_ARGUMENT);
    assert_int_equal(vrc_scene_add(c->scene, vrc_scene_mesh(c->scene, c->instances[0]), NULL, NULL),
                     VRC_ERROR_INVALID_ARGUMENT);
    assert_ok(vrc_scene_remove(c->scene, c->instances[0]));
    const vrc_instance reused = crowd_add_box(c, v3(3, 0, -1), v3(4, 2, 1));
    assert_int_equal(reused.index, c->instances[0].index);
    crowd_run(c, 3, CROWD_DT);
    assert_near(crowd_position(c, 1).x, 2.7, 0.002);

    const vrc_instance_desc desc = {.struct_size = sizeof desc, .layers = 4, .user = 77};
    assert_ok(vrc_walker_attach(walker, c->scene, &desc, &c->instances[0]));
    assert_int_equal(vrc_scene_layers(c->scene, c->instances[0]), 4);
    assert_int_equal(vrc_scene_user(c->scene, c->instances[0]), 77);
    assert_instance_matches(c, 0);
}

static void the_walker_and_the_scene_can_go_in_either_order(void **state)
{
    crowd *c = *state;
    crowd_add_rows(c, 2, 2);
    vrc_walker_destroy(c->walkers[--c->count]);
    assert_int_equal(vrc_scene_instance_count(c->scene), 2);
    vrc_scene_destroy(c->scene);
    assert_ok(vrc_walker_teleport(c->walkers[0], v3(1, 2, 3)));
    assert_ok(vrc_scene_create(NULL, &c->scene, NULL));
    assert_ok(vrc_walker_attach(c->walkers[0], c->scene, NULL, &c->instances[0]));
    assert_instance_matches(c, 0);
}

static void attaching_survives_each_failed_allocation(void **state)
{
    crowd *c = *state;
    crowd_add_rows(c, 7, 7);
    vrc_walker *walker = c->walkers[6];
    assert_ok(vrc_scene_remove(c->scene, c->instances[6]));
    crowd_add_box(c, v3(5, 0, 0), v3(6, 1, 1));
    size_t failures = 0;
    for (vrc_status status = VRC_ERROR_OUT_OF_MEMORY; status != VRC_OK; failures++) {
        assert_int_equal(status, VRC_ERROR_OUT_OF_MEMORY);
        assert_int_equal(vrc_scene_instance_count(c->scene), 8);
        c->memory.fail_at = c->memory.requests + failures + 1;
        status = vrc_walker_attach(walker, c->scene, NULL, &c->instances[6]);
    }
    assert_true(failures > 3);
    assert_instance_matches(c, 6);
}

static void a_refused_step_changes_no_walker(void **state)
{
    crowd *c = *state;
    crowd_add(c, v3(0, 5, 0), STILL);
    crowd_add(c, v3(2, 5, 0), v3(NAN, 0, 0));
    vrc_walker *const twice[] = {c->walkers[0], c->walkers[0]}, *const missing[] = {c->walkers[0], NULL};
    const vrc_walker_input *const inputs[] = {NULL, &c->inputs[1]};
    const vrc_tasks no_run = {0};
    vrc_scene *other;
    assert_ok(vrc_scene_create(NULL, &other, NULL));
    const vrc_status statuses[] = {vrc_walker_step_all(twice, NULL, 2, c->scene, NULL, 1),
                                   vrc_walker_step_all(missing, NULL, 2, c->scene, NULL, 1),
                                   vrc_walker_step_all(c->walkers, inputs, 2, c->scene, NULL, 1),
                                   vrc_walker_step_all(c->walkers, NULL, 2, other, NULL, 1),
                                   vrc_walker_step_all(c->walkers, NULL, 2, NULL, NULL, 1),
                                   vrc_walker_step_all(c->walkers, NULL, 2, c->scene, &no_run, 1),
                                   vrc_walker_step_all(c->walkers, NULL, 2, c->scene, NULL, -1),
                                   vrc_walker_step_all(NULL, NULL, 2, c->scene, NULL, 1)};
    for (size_t i = 0; i < COUNT_OF(statuses); i++) assert_int_equal(statuses[i], VRC_ERROR_INVALID_ARGUMENT);
    vrc_scene_destroy(other);
    assert_near(crowd_position(c, 0).y, 5, 0);
    assert_ok(vrc_walker_step_all(NULL, NULL, 0, c->scene, NULL, 1));
    assert_ok(vrc_walker_step_all(c->walkers, inputs, 1, c->scene, NULL, 2));
    assert_true(vrc_walker_is_grounded(c->walkers[0]));
}

static void a_walker_pushes_a_ball(void **state)
{
    crowd *c = *state;
    const vrc_walker *walker = crowd_add(c, v3(0, 0, 0), v3(2, 0, 0));
    const vrc_ball_desc desc = {.struct_size = sizeof desc, .position = {2, 0.4f, 0}, .radius = 0.4f};
    vrc_ball *ball;
    assert_ok(vrc_ball_create(&desc, &ball, NULL));
    for (int frame = 0; frame < 180; frame++) {
        crowd_step(c, CROWD_DT);
        assert_ok(vrc_ball_step(ball, c->scene, GRAVITY, CROWD_DT));
        assert_between(vrc_ball_position(ball).x - vrc_walker_position(walker).x, 0.69, 3);
    }
    assert_between(vrc_ball_velocity(ball).x, 1.5, 4);
    vrc_ball_destroy(ball);
}

static void turning_over_does_not_strike_a_ball(void **state)
{
    crowd *c = *state;
    vrc_walker *walker = crowd_add(c, v3(0, 5, 0), STILL);
    c->inputs[0].flags = VRC_WALKER_INPUT_FLY;
    const vrc_ball_desc desc = {.struct_size = sizeof desc, .position = {0.8f, 6.1f, 0}, .radius = 0.1f};
    vrc_ball *ball;
    assert_ok(vrc_ball_create(&desc, &ball, NULL));
    for (int frame = 0; frame < 4; frame++) {
        if (frame == 2) assert_ok(vrc_walker_set_up(walker, v3(1, 0, 0)));
        crowd_step(c, CROWD_DT);
        assert_ok(vrc_ball_step(ball, c->scene, STILL, CROWD_DT));
    }
    assert_vec3_near(vrc_ball_velocity(ball), 0, 0, 0, 0);
    vrc_ball_destroy(ball);
}

static void a_walker_pushes_a_sleeping_body(void **state)
{
    crowd *c = *state;
    crowd_add(c, v3(0, 0, 0), v3(2, 0, 0));
    vrc_body_system *system;
    vrc_body *crate = crowd_add_crate(&system, v3(2, 0.3f, 0));
    assert_ok(vrc_body_sleep(crate));
    for (int frame = 0; frame < 90; frame++) {
        crowd_step(c, CROWD_DT);
        assert_ok(vrc_body_system_step(system, c->scene, CROWD_DT));
    }
    vrc_obb box;
    assert_true(vrc_body_box(crate, 0, &box));
    assert_between(box.center.x, 3.5, 4.5);
    vrc_body_system_destroy(system);
}

static void touching_finds_what_the_last_step_passed(void **state)
{
    crowd *c = *state;
    const vrc_instance coin = crowd_add_box(c, v3(2, 1, 0), v3(2.1f, 1.1f, 0.1f));
    assert_ok(vrc_scene_set_flags(c->scene, coin, VRC_INSTANCE_SENSOR));
    vrc_walker *walker = crowd_add(c, v3(0, 0, 0), v3(50, 0, 0));
    vrc_instance touched[4];
    crowd_step(c, 0.1f);
    assert_int_equal(vrc_walker_touching(walker, c->scene, NULL, touched, 4, NULL), 1);
    assert_int_equal(touched[0].index, coin.index);
    assert_ok(vrc_walker_teleport(walker, v3(6, 0.01f, 0)));
    size_t total = 9;
    assert_int_equal(vrc_walker_touching(walker, c->scene, NULL, touched, 4, &total), 0);
    assert_int_equal(total, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        crowd_test(the_instance_follows_the_walker),
        crowd_test(the_instance_shrinks_in_a_crush),
        crowd_test(a_plain_step_is_blocked_and_leaves_the_scene_alone),
        crowd_test(a_walker_alone_moves_as_if_it_were_not_attached),
        crowd_test(walkers_at_rest_do_not_edit_the_scene),
        crowd_test(headset_calls_ignore_only_the_own_instance),
        crowd_test(removing_the_instance_detaches_the_walker),
        crowd_test(the_walker_and_the_scene_can_go_in_either_order),
        crowd_test(attaching_survives_each_failed_allocation),
        crowd_test(a_refused_step_changes_no_walker),
        crowd_test(a_walker_pushes_a_ball),
        crowd_test(turning_over_does_not_strike_a_ball),
        crowd_test(a_walker_pushes_a_sleeping_body),
        crowd_test(touching_finds_what_the_last_step_passed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
