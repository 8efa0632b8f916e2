/* Bodies in a scene that is edited between steps. */
#include "body_fixture.h"
#include "support/flush_denormals.h"

#include <fenv.h>
#include <float.h>

static void move_and_step(body_fixture *f, vrc_instance instance, vrc_mat4 transform, float dt)
{
    assert_ok(vrc_scene_move(f->scene, instance, &transform));
    assert_ok(vrc_body_system_step(f->system, f->scene, dt));
}

BODY_TEST(a_lift_carries_a_box_at_any_frame_rate)
{
    const vrc_instance slab = fixture_add_box(f, v3(-2, -0.2f, -2), v3(2, 0, 2));
    for (int i = 0; i < 4; i++) {
        const int rate = (int[]){25, 60, 144, 500}[i];
        fixture_clear(f);
        assert_ok(vrc_scene_teleport(f->scene, slab, NULL));
        const vrc_body *box = fixture_add_body(f, CUBE, v3(0, 0.25f, 0), STILL);
        fixture_run(f, 1);
        assert_true(vrc_body_is_asleep(box));
        for (int frame = 1; frame <= 7 * rate; frame++) {
            const float height = 2 - 2 * cosf((float)frame / (float)rate);
            move_and_step(f, slab, vrc_mat4_translation(v3(height / 2, height, 0)), 1.0f / (float)rate);
            assert_near(center_of(box).y, height + 0.25, 0.012); /* A substep of lag is 8 mm. */
            assert_near(center_of(box).x, height / 2, 0.03);     /* It slips at each jump in speed. */
        }
    }
}

BODY_TEST(a_turntable_carries_a_box)
{
    const vrc_instance table = fixture_add_box(f, v3(-4, -0.2f, -4), v3(4, 0, 4));
    const vrc_body *box = fixture_add_body(f, CUBE, v3(2, 0.25f, 0), STILL);
    float angle = 0;
    for (int frame = 0; frame < 600; frame++) {
        angle += fminf((float)frame / 120, 1) * FRAME;
        move_and_step(f, table, placed(STILL, v3(0, 1, 0), angle), FRAME);
    }
    assert_vec3_near(center_of(box), 2 * cosf(angle), 0.25, -2 * sinf(angle), 0.03);
}

BODY_TEST(a_thin_wall_pushes_a_sleeping_body_at_any_speed)
{
    fixture_add_floor(f);
    soup quad = {0};
    soup_add_quad(&quad, v3(-1, -90, -90), v3(-1, 90, -90), v3(-1, 90, 90), v3(-1, -90, 90));
    const vrc_instance wall = soup_place(&quad, f->scene, NULL);
    for (int speed = 3; speed <= 1000; speed += 1 + speed / 2) {
        fixture_clear(f);
        assert_ok(vrc_scene_teleport(f->scene, wall, NULL));
        const vrc_body *human =
            fixture_add_body_with(f, "human.skeleton", (vrc_body_desc){.flags = VRC_BODY_STARTS_ASLEEP});
        fixture_run(f, FRAME);
        for (int frame = 1; frame <= 72; frame++) {
            const float x = fminf((float)(speed * frame) / 144, 5);
            move_and_step(f, wall, vrc_mat4_translation(v3(x, 0, 0)), 1.0f / 144);
            assert_between(bounds_of(human).min.x, x - 1, 1e3);
        }
    }
}

BODY_TEST(a_ram_pushes_a_box_that_is_just_falling_asleep)
{
    fixture_add_floor(f);
    const vrc_instance ram = fixture_add_box(f, v3(-3, 0.22f, -0.03f), v3(-0.31f, 0.28f, 0.03f));
    for (int wait = 26; wait < 34; wait++) {
        fixture_clear(f);
        assert_ok(vrc_scene_teleport(f->scene, ram, NULL));
        const vrc_body *box = fixture_add_body(f, CUBE, v3(0, 0.25f, 0), STILL);
        fixture_run(f, wait / 60.0);
        for (int frame = 1; frame <= 3; frame++) {
            move_and_step(f, ram, vrc_mat4_translation(v3(0.095f * (float)frame, 0, 0)), FRAME);
            assert_near(center_of(box).x, 0.095 * frame - 0.06, 0.005);
        }
    }
}

BODY_TEST(a_sleeping_body_wakes_for_its_support_and_for_nothing_else)
{
    fixture_add_floor(f);
    const vrc_instance table = fixture_add_box(f, v3(-1, 0, -1), v3(1, 1, 1));
    const vrc_instance door = fixture_add_box(f, v3(5, 0, 0), v3(6, 2, 0.1f));
    const vrc_body *box = fixture_add_body(f, CUBE, v3(0, 1.25f, 0), STILL);
    fixture_run(f, 1);
    move_and_step(f, door, vrc_mat4_translation(v3(1, 0, 0)), FRAME);
    assert_true(vrc_body_is_asleep(box));
    assert_ok(vrc_scene_remove(f->scene, table));
    fixture_run(f, 2);
    assert_vec3_near(center_of(box), 0, 0.25, 0, 0.005);
}

BODY_TEST(a_wall_that_is_added_stops_a_body_in_flight)
{
    const vrc_body *body = fixture_add_body(f, "gravity 0 0 0\nparticle p 0 0 0", STILL, v3(1, 0, 0));
    fixture_run(f, FRAME);
    fixture_add_box(f, v3(0.2f, -1, -1), v3(0.21f, 1, 1));
    fixture_run(f, 1);
    assert_near(center_of(body).x, 0.15, 0.005);
}

BODY_TEST(a_crushed_body_stays_above_the_floor)
{
    fixture_add_floor(f);
    const vrc_instance press = fixture_add_box(f, v3(-3, 2, -3), v3(3, 4, 3));
    const vrc_body *human = fixture_add_body(f, "human.skeleton", STILL, STILL);
    for (int frame = 0; frame <= 120; frame++) {
        move_and_step(f, press, vrc_mat4_translation(v3(0, -1.9f * sinf((float)frame / 38.2f), 0)), FRAME);
        assert_between(bounds_of(human).min.y, 0.001, 2);
    }
}

#define PEBBLE "gravity 0 0 0\nparticle p 0 0 0"

BODY_TEST(a_swinging_bat_strikes_a_body_made_in_front_of_it)
{
    const vrc_instance bat = fixture_add_box(f, v3(-0.02f, -1, -1), v3(0, 1, 1));
    for (int speed = 2; speed <= 32; speed *= 2) {
        fixture_clear(f);
        assert_ok(vrc_scene_teleport(f->scene, bat, NULL));
        const vrc_body *body = NULL;
        for (int frame = 1; frame <= 10; frame++) {
            const float x = (float)(speed * frame) / 60;
            if (frame == 6)
                body = fixture_add_body(f, PEBBLE, v3(x - (float)speed / 60 + 0.06f, 0, 0), STILL);
            move_and_step(f, bat, vrc_mat4_translation(v3(x, 0, 0)), FRAME);
            /* A first move that stays out of its inner half is a penetration, which it leaves slowly. */
            if (body) assert_between(center_of(body).x, x + (speed > 2 ? 0.045 : 0.025), x + 0.055);
        }
    }
}

BODY_TEST(a_move_that_sets_a_level_up_strikes_nothing)
{
    const vrc_instance wall = fixture_add_box(f, v3(-0.1f, -1, -1), v3(0, 1, 1));
    const vrc_body *body = fixture_add_body(f, PEBBLE, v3(3, 0, 0), STILL);
    move_and_step(f, wall, vrc_mat4_translation(v3(9, 0, 0)), FRAME);
    assert_vec3_near(center_of(body), 3, 0, 0, 0);
}

BODY_TEST(a_door_that_turns_far_in_a_step_gives_about_its_own_speed)
{
    const vrc_instance door = fixture_add_box(f, v3(0, -1, -0.02f), v3(1.2f, 1, 0.02f));
    for (int trial = 0; trial < 8; trial++) {
        const int degrees = 178 - 40 * (trial / 2);
        const float angle = VRC_RADIANS((float)degrees), dt = trial % 2 ? FRAME : FRAME / 4;
        fixture_clear(f);
        assert_ok(vrc_scene_teleport(f->scene, door, NULL));
        const vrc_body *body =
            fixture_add_body(f, PEBBLE, v3(0.8f * cosf(angle / 2), 0, -0.8f * sinf(angle / 2)), STILL);
        fixture_run(f, FRAME);
        move_and_step(f, door, placed(STILL, v3(0, 1, 0), angle), dt);
        assert_between(top_speed_of(body), 0.7 * angle / dt, 1.5 * 1.2 * angle / dt);
    }
}

BODY_TEST(a_block_that_goes_round_a_body_leaves_it_alone)
{
    const vrc_instance block = fixture_add_box(f, v3(-1.2f, -0.2f, -0.2f), v3(-0.8f, 0.2f, 0.2f));
    const vrc_body *body = fixture_add_body(f, PEBBLE, STILL, STILL);
    fixture_run(f, FRAME);
    const vrc_mat4 corners[] = {vrc_mat4_translation(v3(0, 0, 1)), vrc_mat4_translation(v3(2, 0, 1))};
    for (int i = 0; i < 2; i++) assert_ok(vrc_scene_move(f->scene, block, &corners[i]));
    move_and_step(f, block, vrc_mat4_translation(v3(2, 0, 0)), FRAME / 4);
    assert_vec3_near(center_of(body), 0, 0, 0, 0);
}

static bool count_triangle(void *user, vrc_instance instance, uint32_t triangle)
{
    (void)instance, (void)triangle;
    ++*(int *)user;
    return true;
}

BODY_TEST(movers_elsewhere_cause_no_queries)
{
    fixture_add_floor(f);
    const vrc_instance far = fixture_add_box(f, v3(20, 1, 0), v3(21, 2, 1));
    int triangles = 0;
    const vrc_filter filter = {.accept = count_triangle, .user = &triangles};
    fixture_add_body_with(f, "particle p 0 .05 0",
                          (vrc_body_desc){.flags = VRC_BODY_STAYS_AWAKE, .filter = &filter});
    fixture_add_body_with(f, "particle p 40 .05 0", (vrc_body_desc){.filter = &filter});
    fixture_run(f, 1);
    assert_true(triangles > 0);
    triangles = 0;
    for (int frame = 1; frame < 30; frame++)
        move_and_step(f, far, vrc_mat4_translation(v3(0, 0, 0.1f * (float)frame)), FRAME);
    assert_int_equal(triangles, 0);
}

BODY_TEST(a_bat_that_makes_several_moves_a_step_strikes_a_new_body)
{
    fixture_add_floor(f);
    const vrc_instance bat = fixture_add_box(f, v3(-0.02f, 0, -1), v3(0, 2, 1));
    const vrc_body *body = NULL;
    float x = 0;
    for (int move = 1; move <= 52; move++) {
        if (move == 41) body = fixture_add_body(f, "particle p 0 0 0", v3(x + 0.06f, 0.05f, 0), STILL);
        x += 0.07f;
        const vrc_mat4 pose = vrc_mat4_translation(v3(x, 0, 0));
        assert_ok(vrc_scene_move(f->scene, bat, &pose));
        if (move % 4 == 0) fixture_run(f, FRAME);
    }
    assert_between(center_of(body).x, x, x + 1);
}

BODY_TEST(a_block_that_doubles_in_size_pushes_a_crate)
{
    fixture_add_floor(f);
    const vrc_instance block = fixture_add_box(f, v3(-1, 0, -3), v3(1, 3, 3));
    const vrc_body *crate = fixture_add_body(f, CUBE, v3(1.5f, 0.25f, 0), STILL);
    fixture_run(f, 0.5);
    for (int size = 2; size <= 4; size++) {
        move_and_step(f, block, vrc_mat4_compose(STILL, (vrc_quat){0, 0, 0, 1}, v3((float)size, 1, 1)),
                      FRAME);
        assert_between(bounds_of(crate).min.x, size - 0.05, size + 2);
    }
}

static bool count_touches_of(void *user, vrc_instance instance, uint32_t triangle)
{
    (void)triangle;
    ((int *)user)[instance.index]++;
    return true;
}

BODY_TEST(a_rider_queries_its_lift_once_a_step_and_a_bar_beside_it_never)
{
    const vrc_instance lift = fixture_add_box(f, v3(-9, -0.2f, -9), v3(9, 0, 9));
    const vrc_instance bar = fixture_add_box(f, v3(-5, 0, 0.4f), v3(5, 0.5f, 0.5f));
    const vrc_mat4 diagonal = placed(STILL, v3(0, 1, 0), 0.8f);
    assert_ok(vrc_scene_teleport(f->scene, bar, &diagonal));
    int touches[8] = {0};
    assert_true(lift.index < 8 && bar.index < 8);
    const vrc_filter filter = {.accept = count_touches_of, .user = touches};
    const vrc_mat4 start = vrc_mat4_translation(v3(0.2f, 0.05f, -2));
    const vrc_body *rider =
        fixture_add_body_with(f, "particle p 0 0 0", (vrc_body_desc){.transform = &start, .filter = &filter});
    for (int frame = -10; frame < 60; frame++) {
        if (frame == 0) memset(touches, 0, sizeof touches);
        const vrc_vec3 rise = v3(0, (float)(frame + 11) / 200, 0);
        const vrc_mat4 pose = placed(rise, v3(0, 1, 0), 0.8f);
        assert_ok(vrc_scene_move(f->scene, bar, &pose));
        move_and_step(f, lift, vrc_mat4_translation(rise), FRAME);
    }
    assert_near(center_of(rider).y, 0.4, 0.01);
    assert_between(touches[lift.index], 60, 60);
    assert_int_equal(touches[bar.index], 0);
}

/* The smallest steps, moves and speeds are zero in this mode. */
BODY_TEST(steps_end_when_denormals_are_flushed)
{
    const vrc_instance lift = fixture_add_box(f, v3(-9, -0.2f, -9), v3(9, 0, 9));
    const float sizes[] = {FLT_TRUE_MIN, FLT_MIN / 2, FLT_MIN, 1e-20f, FRAME};
    const vrc_body *crate = fixture_add_body(f, CUBE, v3(3, 0.25f, 0), v3(FLT_TRUE_MIN, 0, FLT_MIN));
    const vrc_body *human = fixture_add_body(f, "human.skeleton", v3(0, 0.02f, 0), v3(FLT_MIN, 0, 0));
    fenv_t saved;
    fegetenv(&saved);
    flush_denormals();
    bool is_ok = true;
    for (size_t i = 0; i < 500; i++) {
        const float move = sizes[i / 2 % 4] * (float)(i % 2);
        const vrc_mat4 pose = placed(v3(move, 0, sizes[i % 4]), v3(0, 1, 0), move);
        is_ok &= vrc_scene_move(f->scene, lift, &pose) == VRC_OK;
        is_ok &= vrc_body_system_step(f->system, f->scene, sizes[i / 5 % 5]) == VRC_OK;
    }
    fesetenv(&saved);
    assert_true(is_ok);
    assert_vec3_near(center_of(crate), 3, 0.25, 0, 0.01);
    assert_between(center_of(human).y, 0, 1.2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(a_lift_carries_a_box_at_any_frame_rate),
        WITH_FIXTURE(a_turntable_carries_a_box),
        WITH_FIXTURE(a_thin_wall_pushes_a_sleeping_body_at_any_speed),
        WITH_FIXTURE(a_ram_pushes_a_box_that_is_just_falling_asleep),
        WITH_FIXTURE(a_sleeping_body_wakes_for_its_support_and_for_nothing_else),
        WITH_FIXTURE(a_wall_that_is_added_stops_a_body_in_flight),
        WITH_FIXTURE(a_crushed_body_stays_above_the_floor),
        WITH_FIXTURE(a_swinging_bat_strikes_a_body_made_in_front_of_it),
        WITH_FIXTURE(a_move_that_sets_a_level_up_strikes_nothing),
        WITH_FIXTURE(a_door_that_turns_far_in_a_step_gives_about_its_own_speed),
        WITH_FIXTURE(a_block_that_goes_round_a_body_leaves_it_alone),
        WITH_FIXTURE(movers_elsewhere_cause_no_queries),
        WITH_FIXTURE(a_bat_that_makes_several_moves_a_step_strikes_a_new_body),
        WITH_FIXTURE(a_block_that_doubles_in_size_pushes_a_crate),
        WITH_FIXTURE(a_rider_queries_its_lift_once_a_step_and_a_bar_beside_it_never),
        WITH_FIXTURE(steps_end_when_denormals_are_flushed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
