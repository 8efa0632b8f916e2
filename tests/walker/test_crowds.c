/* Walkers that block one another. */
#include "crowd_fixture.h"

static const vrc_vec3 STILL = {0, 0, 0};
static const float STEP_TIMES[] = {1.0f / 144, CROWD_DT, 1.0f / 20, 0.2f};

static void reopen(crowd *c)
{
    crowd_close(c);
    crowd_open(c);
}

static void assert_orderly(const crowd *c, double speed)
{
    assert_between(c->max_overlap, 0, CROWD_WIDTH / 10);
    assert_between(c->max_height, 0, 0.003);
    assert_between(c->max_speed, 0, 1.125 * hypot(speed, 0.9));
}

static void press_through_door(crowd *c, size_t count, float width, float speed, float dt)
{
    reopen(c);
    crowd_add_door(c, width);
    crowd_add_rows(c, count, 20);
    float time = 0, last_passage = 0;
    for (size_t through = 0; through < count; time += dt) {
        const size_t now = crowd_head_for_door(c, speed);
        if (now > through) through = now, last_passage = time;
        assert_between(time - last_passage, 0, 2.5);
        crowd_step(c, dt);
        for (size_t i = 0; i < count; i++) {
            const vrc_vec3 p = crowd_position(c, i);
            assert_between(hypot(fmax(fabs(p.x - 0.1) - 0.1, 0), fmax(width / 2.0 - fabsf(p.z), 0)), 0.3,
                           1e3);
        }
    }
    assert_orderly(c, speed);
}

static void a_crowd_flows_through_a_door(void **state)
{
    press_through_door(*state, 200, 2.4f, 5, CROWD_DT);
    press_through_door(*state, 200, 2.4f, 1.4f, 0.1f);
    press_through_door(*state, 40, 0.9f, 2, CROWD_DT);
}

static void walkers_stop_head_on_at_any_speed(void **state)
{
    crowd *c = *state;
    for (size_t i = 0; i < 3 * COUNT_OF(STEP_TIMES); i++) {
        const float speed = (const float[]){1, 12, 300}[i % 3];
        reopen(c);
        crowd_add(c, v3(-1, 0, 0), v3(speed, 0, 0));
        crowd_add(c, v3(1, 0, 0), v3(-speed, 0, 0));
        crowd_run(c, 1, STEP_TIMES[i / 3]);
        const vrc_vec3 stopped = crowd_position(c, 0);
        crowd_run(c, 1, STEP_TIMES[i / 3]);
        assert_vec3_near(crowd_position(c, 0), stopped.x, stopped.y, 0, 1e-4);
        assert_near(crowd_position(c, 1).x - stopped.x, CROWD_WIDTH, 0.002);
        assert_orderly(c, speed);
    }
}

static void two_crowds_pass_through_each_other(void **state)
{
    crowd *c = *state;
    rng r = {1};
    for (int i = 0; i < 60; i++) {
        const float side = i % 2 ? 1 : -1, z = 0.8f * (float)(i / 2 % 6) + random_between(&r, 0, 0.15f);
        const int row = i / 12;
        crowd_add(c, v3(side * (2 + 0.8f * (float)row), 0, z), v3(-8 * side, 0, 0));
    }
    crowd_run(c, 8, 1.0f / 30);
    for (size_t i = 0; i < c->count; i++) assert_true(crowd_position(c, i).x * c->inputs[i].velocity.x > 0);
    assert_orderly(c, 8);
}

static void a_standing_walker_blocks_and_is_not_pushed(void **state)
{
    crowd *c = *state;
    crowd_add(c, v3(0, 0, 0), STILL);
    vrc_walker *runner = crowd_add(c, v3(-2, 0, 0), v3(4, 0, 0));
    crowd_run(c, 2, CROWD_DT);
    assert_near(crowd_position(c, 1).x, -CROWD_WIDTH, 0.002);

    vrc_contact contacts[4];
    assert_int_equal(vrc_walker_contacts(runner, contacts, 4, NULL), 2);
    assert_int_equal(contacts[1].instance.index, c->instances[0].index);
    assert_vec3_near(contacts[1].normal, -1, 0, 0, 1e-4);
    assert_near(contacts[1].position.x, -0.3, 1e-3);

    assert_int_equal(vrc_walker_contacts(c->walkers[0], contacts, 4, NULL), 2);
    assert_int_equal(contacts[1].instance.index, c->instances[1].index);
    assert_vec3_near(contacts[1].normal, 1, 0, 0, 1e-4);

    c->inputs[1].velocity.z = 0.5f;
    crowd_run(c, 2, CROWD_DT);
    assert_between(crowd_position(c, 1).x, 2, 8);
    assert_vec3_near(crowd_position(c, 0), 0, 0.0015, 0, 1e-5);
    assert_near(c->max_overlap, 0, 0);
}

static void a_launch_stops_at_a_walker(void **state)
{
    crowd *c = *state;
    crowd_add(c, v3(30, 0, 0), STILL);
    vrc_walker *flier = crowd_add(c, v3(0, 0, 0), STILL);
    crowd_step(c, CROWD_DT);
    assert_ok(vrc_walker_launch(flier, v3(500, 0, 0)));
    crowd_run(c, 0.5f, CROWD_DT);
    assert_near(crowd_position(c, 1).x, 30 - CROWD_WIDTH, 0.002);
    assert_vec3_near(vrc_walker_get_report(flier)->momentum, 0, 0, 0, 1e-3);
    assert_near(crowd_position(c, 0).x, 30, 0);
}

static void walkers_on_one_spot_part_gently(void **state)
{
    crowd *c = *state;
    const struct {
        size_t count;
        float seconds, dt;
    } cases[] = {{2, 1, CROWD_DT}, {20, 3, CROWD_DT}, {20, 3, 0.1f}, {100, 6, CROWD_DT}};
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        reopen(c);
        for (size_t i = 0; i < cases[k].count; i++) crowd_add(c, v3(0, 0, 0), STILL);
        crowd_run(c, cases[k].seconds, cases[k].dt);
        assert_between(crowd_overlap(c), 0, CROWD_WIDTH / 10);
        assert_between(c->max_speed, 0, 1.05);
        assert_between(c->max_height, 0, 0.003);
    }
}

static void a_short_walker_is_no_step(void **state)
{
    crowd *c = *state;
    const vrc_walker_desc low = {.struct_size = sizeof low, .radius = 0.15f, .height = 0.3f};
    assert_ok(vrc_walker_configure(crowd_add(c, v3(0, 0, 0), STILL), &low, NULL));
    crowd_add(c, v3(-2, 0, 0), v3(3, 0, 0));
    crowd_run(c, 2, CROWD_DT);
    assert_between(crowd_position(c, 1).x, -0.45, -0.4);
    assert_orderly(c, 3);
}

static void a_falling_walker_slides_off_another(void **state)
{
    crowd *c = *state;
    for (size_t i = 0; i < COUNT_OF(STEP_TIMES); i++) {
        reopen(c);
        crowd_add(c, v3(0, 0, 0), STILL);
        vrc_walker *upper = crowd_add(c, v3(0, 20, 0), STILL);
        crowd_run(c, 5, STEP_TIMES[i]);
        assert_int_equal(vrc_walker_get_report(upper)->ground.index, c->floor.index);
        assert_true(vrc_walker_is_grounded(upper));
        assert_between(hypotf(crowd_position(c, 1).x, crowd_position(c, 1).z), CROWD_WIDTH, 1);
        assert_vec3_near(crowd_position(c, 0), 0, 0.0015, 0, 1e-5);
        assert_between(c->max_overlap, 0, 0.002);
        assert_between(c->max_speed, 0, 4);
    }
}

static void a_standing_crowd_makes_room_for_a_falling_walker(void **state)
{
    crowd *c = *state;
    for (int i = 0; i < 8; i++) {
        reopen(c);
        crowd_add_rows(c, i % 2 ? 49 : 1, i % 2 ? 7 : 1);
        if (i % 2 == 0) crowd_add_box(c, v3(-0.6f, 0, -5), v3(0, 9, 5));
        const vrc_walker *upper =
            crowd_add(c, i % 2 ? v3(-3 + 0.05f * (float)i, 4, 0.04f * (float)i) : v3(-0.95f, 4, 0), STILL);
        crowd_run(c, 4 + 40 * STEP_TIMES[i / 2], STEP_TIMES[i / 2]);
        assert_true(vrc_walker_is_grounded(upper));
        assert_between(c->max_overlap, 0, CROWD_WIDTH / 10);
    }
}

static void a_walker_stays_crouched_under_another(void **state)
{
    crowd *c = *state;
    vrc_walker *lower = crowd_add(c, v3(0, 0, 0), STILL);
    c->inputs[0].crouch = 1;
    crowd_step(c, CROWD_DT);
    crowd_add(c, v3(0, 1.3f, 0), STILL);
    c->inputs[1].flags = VRC_WALKER_INPUT_FLY;
    c->inputs[0].crouch = 0;
    crowd_run(c, 0.5f, CROWD_DT);
    assert_true(vrc_walker_get_report(lower)->crouched);
    assert_false(vrc_walker_get_report(lower)->crushed);
}

static void move_along_x(crowd *c, vrc_instance instance, float x)
{
    const vrc_mat4 transform = vrc_mat4_translation(v3(x, 0, 0));
    assert_ok(vrc_scene_move(c->scene, instance, &transform));
}

static void a_packed_crowd_rides_a_fast_platform(void **state)
{
    crowd *c = *state;
    for (int i = 0; i < 25; i++) {
        const int row = i / 5;
        crowd_add(c, v3(0.61f * (float)row, 0, 0.61f * (float)(i % 5)), STILL);
    }
    crowd_step(c, CROWD_DT);
    for (int frame = 1; frame <= 60; frame++) {
        move_along_x(c, c->floor, 0.5f * (float)frame);
        crowd_step(c, CROWD_DT);
    }
    assert_vec3_near(crowd_position(c, 12), 31.22, 0.0015, 1.22, 1e-3);
    for (int frame = 61; frame <= 240; frame++) {
        for (size_t i = 0; i < c->count; i++)
            c->inputs[i].velocity = v3_sub(crowd_position(c, 12), crowd_position(c, i));
        move_along_x(c, c->floor, 0.5f * (float)frame);
        crowd_step(c, CROWD_DT);
    }
    assert_near(crowd_position(c, 12).x, 121.22, 0.1);
    assert_between(c->max_overlap, 0, CROWD_WIDTH / 10);
    assert_between(c->max_height, 0, 0.003);
}

static void a_rider_does_not_push_a_walker_beside_its_platform(void **state)
{
    crowd *c = *state;
    const vrc_instance belt = crowd_add_box(c, v3(-50, -0.5f, -2), v3(0, 0, 2));
    crowd_add_box(c, v3(0.4f, -0.5f, -2), v3(3, 0.02f, 2));
    assert_ok(vrc_scene_remove(c->scene, c->floor));
    crowd_add(c, v3(0.7f, 0.03f, 0), STILL);
    crowd_add(c, v3(-2, 0, 0), STILL);
    crowd_run(c, 0.2f, CROWD_DT);
    for (int frame = 1; frame <= 60; frame++) {
        move_along_x(c, belt, 0.1f * (float)frame);
        crowd_step(c, CROWD_DT);
    }
    assert_near(crowd_position(c, 0).x, 0.7, 0.005);
    assert_near(crowd_position(c, 1).x, 0.1, 0.01);
    assert_between(c->max_overlap, 0, CROWD_WIDTH / 10);
}

static void a_piston_pushes_a_row_along(void **state)
{
    crowd *c = *state;
    const vrc_instance piston = crowd_add_box(c, v3(-2, 0.1f, -5), v3(-1, 3, 5));
    for (int i = 0; i < 4; i++) crowd_add(c, v3(0.7f * (float)i, 0, 0), STILL);
    for (int frame = 0; frame <= 300; frame++) {
        move_along_x(c, piston, 2 * CROWD_DT * (float)frame);
        crowd_step(c, CROWD_DT);
    }
    for (size_t i = 0; i < c->count; i++) {
        assert_between(crowd_position(c, i).x, 9.3, 12);
        assert_false(vrc_walker_get_report(c->walkers[i])->crushed);
    }
    assert_orderly(c, 2.9);
}

static void a_belt_packs_a_row_against_a_wall(void **state)
{
    crowd *c = *state;
    crowd_add_box(c, v3(0, 0.1f, -5), v3(1, 3, 5));
    for (int i = 0; i < 8; i++) crowd_add(c, v3(-1 - 0.7f * (float)(i * 3 % 8), 0, 0), STILL);
    for (int frame = 0; frame <= 300; frame++) {
        move_along_x(c, c->floor, 1.5f * CROWD_DT * (float)frame);
        crowd_step(c, CROWD_DT);
    }
    for (size_t i = 0; i < c->count; i++) assert_between(crowd_position(c, i).x, -4.6, -0.3);
    assert_orderly(c, 1.5);
}

static void layers_and_filters_say_who_blocks(void **state)
{
    crowd *c = *state;
    const vrc_filter level_only = {.struct_size = sizeof level_only, .layers = 1};
    for (int i = 0; i < 2; i++) {
        crowd_add(c, v3(i ? 1 : -1, 0, 0), v3(i ? -2 : 2, 0, 0));
        assert_ok(vrc_scene_set_layers(c->scene, c->instances[i], 2));
        c->inputs[i].filter = &level_only;
    }
    crowd_run(c, 1, CROWD_DT);
    assert_vec3_near(crowd_position(c, 0), 1, 0.0015, 0, 1e-4);

    const vrc_filter not_second = {.struct_size = sizeof not_second, .ignore = c->instances[1]};
    c->inputs[0] = (vrc_walker_input){.struct_size = sizeof(vrc_walker_input), .filter = &not_second};
    c->inputs[1] = (vrc_walker_input){.struct_size = sizeof(vrc_walker_input), .velocity = {2, 0, 0}};
    crowd_run(c, 2, CROWD_DT);
    assert_near(crowd_position(c, 1).x, 1 - CROWD_WIDTH, 0.002);
}

static void walkers_block_with_z_up(void **state)
{
    crowd *c = *state;
    crowd_add_box(c, v3(-9, 0, -1), v3(9, 20, 0));
    for (int i = 0; i < 2; i++)
        assert_ok(vrc_walker_set_up(crowd_add(c, v3(0, i ? 9 : 5, 0), v3(0, i ? -3 : 0, 0)), v3(0, 0, 1)));
    crowd_run(c, 2, CROWD_DT);
    assert_vec3_near(crowd_position(c, 1), 0, 5 + CROWD_WIDTH, 0.0015, 0.002);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        crowd_test(a_crowd_flows_through_a_door),
        crowd_test(walkers_stop_head_on_at_any_speed),
        crowd_test(two_crowds_pass_through_each_other),
        crowd_test(a_standing_walker_blocks_and_is_not_pushed),
        crowd_test(a_launch_stops_at_a_walker),
        crowd_test(walkers_on_one_spot_part_gently),
        crowd_test(a_short_walker_is_no_step),
        crowd_test(a_falling_walker_slides_off_another),
        crowd_test(a_standing_crowd_makes_room_for_a_falling_walker),
        crowd_test(a_walker_stays_crouched_under_another),
        crowd_test(a_packed_crowd_rides_a_fast_platform),
        crowd_test(a_rider_does_not_push_a_walker_beside_its_platform),
        crowd_test(a_piston_pushes_a_row_along),
        crowd_test(a_belt_packs_a_row_against_a_wall),
        crowd_test(layers_and_filters_say_who_blocks),
        crowd_test(walkers_block_with_z_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
