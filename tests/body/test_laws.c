/* Bodies against closed forms. */
#include "body_fixture.h"

#include <stdio.h>

#define PI 3.14159265358979

BODY_TEST(falls_and_is_slowed_by_drag)
{
    const vrc_body *stone = fixture_add_body(f, "particle p 0 0 0", STILL, v3(2, 0, 0));
    const vrc_body *leaf = fixture_add_body(f, "drag 2\ngravity 0 0 0\nparticle p 0 0 5", STILL, v3(3, 0, 0));
    fixture_run(f, 1);
    assert_vec3_near(center_of(stone), 2, -GRAVITY / 2, 0, GRAVITY / 2 / 240 + 1e-4);
    assert_vec3_near(vrc_body_velocity(stone, 0), 2, -GRAVITY, 0, 1e-4);
    assert_vec3_near(vrc_body_velocity(leaf, 0), 3 * exp(-2), 0, 0, 1e-5);
    assert_near(vrc_body_system_time(f->system), 1, 0);
}

BODY_TEST(a_pendulum_has_its_period)
{
    const vrc_body *body = fixture_add_body(
        f, "particle top 0 0 0 pinned\nparticle bob 0.19866933 -0.98006658 0\nlink top bob", STILL, STILL);
    double crossings[6], last = 1;
    for (int count = 0; count < 6;) {
        fixture_run(f, FRAME);
        const double x = vrc_body_position(body, 1).x, time = vrc_body_system_time(f->system);
        if (last > 0 && x <= 0) crossings[count++] = time - FRAME * x / (x - last);
        last = x;
        assert_between(time, 0, 20);
    }
    assert_near((crossings[5] - crossings[0]) / 5, 2 * PI * sqrt(1 / GRAVITY) * (1 + 0.2 * 0.2 / 16), 0.002);
    assert_near(distance_between(body, 0, 1), 1, 1e-6);
}

/* An arm of 1 m along x, which gravity in some direction presses against a limit. */
static vrc_vec3 pressed_tip(body_fixture *f, const char *joint, vrc_vec3 gravity)
{
    char text[256] = "drag 4\nparticle base -1 0 0 pinned\nparticle joint 0 0 0 pinned\n"
                     "particle axis 0 0 0.3 pinned\nparticle tip 1 0 0\n";
    fixture_clear(f);
    vrc_body *body = fixture_add_body(f, strncat(text, joint, 100), STILL, STILL);
    assert_ok(vrc_body_set_gravity(body, gravity));
    fixture_run(f, 6);
    return vrc_body_position(body, 3);
}

BODY_TEST(a_hinge_stops_at_its_limits_and_stays_in_its_plane)
{
    const char *hinge = "hinge base joint axis tip min -30 max 60";
    assert_vec3_near(pressed_tip(f, hinge, v3(0, -9, 3)), sqrt(0.75), -0.5, 0, 0.005);
    assert_vec3_near(pressed_tip(f, hinge, v3(0, 9, -3)), 0.5, sqrt(0.75), 0, 0.005);
    assert_vec3_near(pressed_tip(f, hinge, v3(6, 6, 0)), sqrt(0.5), sqrt(0.5), 0, 0.005);
    assert_vec3_near(pressed_tip(f, "hinge base joint axis tip min -10 max 150", v3(-9, 1, 0)), -sqrt(0.75),
                     0.5, 0, 0.005);
    assert_vec3_near(pressed_tip(f, "hinge base joint axis tip", v3(0, -9, 0)), 0, -1, 0, 0.005);
}

BODY_TEST(a_ball_joint_stays_in_its_cone)
{
    const char *joint = "ball_joint base joint tip cone 30";
    assert_vec3_near(pressed_tip(f, joint, v3(0, -9, 0)), sqrt(0.75), -0.5, 0, 0.005);
    assert_vec3_near(pressed_tip(f, joint, v3(0, 0, 9)), sqrt(0.75), 0, 0.5, 0.005);
}

BODY_TEST(a_link_holds_its_range)
{
    assert_vec3_near(pressed_tip(f, "link joint tip min 0.5 max 2", v3(9, 0, 0)), 2, 0, 0, 1e-4);
    assert_vec3_near(pressed_tip(f, "link joint tip min 0.5 max 2", v3(-9, 0, 0)), 0.5, 0, 0, 1e-4);
}

BODY_TEST(a_rope_hangs_as_a_catenary)
{
    vrc_body *rope = fixture_add_body(
        f, "drag 3\nparticle a 0 0 0 pinned\nparticle b 2.3504 0 0 pinned\nrope a b segments 20", STILL,
        STILL);
    for (int i = 1; i <= 60; i++) { /* To a span of 2, for which the length 2 sinh 1 sags by cosh 1 - 1. */
        assert_ok(vrc_body_pin(rope, 1, v3(2.3504f - 0.3504f * (float)i / 60, 0, 0)));
        fixture_run(f, FRAME);
    }
    fixture_run(f, 6);
    assert_vec3_near(vrc_body_position(rope, 11), 1, 1 - cosh(1), 0, 0.02);
    assert_true(vrc_body_is_asleep(rope));
}

BODY_TEST(a_loaded_rope_of_any_length_comes_to_rest)
{
    for (int segments = 3; segments < 60; segments += 1 + segments / 3) {
        char text[160];
        (void)snprintf(text, sizeof text,
                       "drag 3\nparticle a 0 0 0 pinned\nparticle b 0.5 -2 0 mass %d\nrope a b segments %d",
                       1 + segments % 7, segments);
        fixture_clear(f);
        const vrc_body *rope = fixture_add_body(f, text, STILL, STILL);
        fixture_run(f, 8);
        assert_true(vrc_body_is_asleep(rope));
        assert_vec3_near(vrc_body_position(rope, 1), 0, -sqrt(4.25), 0, 0.03);
    }
}

BODY_TEST(friction_stops_a_box_and_holds_it_on_a_slope)
{
    fixture_add_floor(f);
    const vrc_body *sliding = fixture_add_body(f, "friction 0.3\n" CUBE, v3(0, 0.25f, 0), v3(3, 0, 0));
    const vrc_body *held =
        fixture_add_body(f, "friction 0.6\ngravity 4.5 -9 0\n" CUBE, v3(0, 0.25f, 3), STILL);
    const vrc_body *loose =
        fixture_add_body(f, "friction 0.4\ngravity 4.5 -9 0\n" CUBE, v3(0, 0.25f, 6), STILL);
    fixture_run(f, 2);
    assert_near(center_of(sliding).x, 9 / (2 * 0.3 * GRAVITY), 0.02);
    assert_near(center_of(held).x, 0, 0.002);
    assert_near(center_of(loose).x, (4.5 - 0.4 * 9) * 2, 0.03);
}

BODY_TEST(impulses_keep_momentum_in_either_axes)
{
    const vrc_mat4 turned = placed(STILL, v3(0, 1, 0), (float)PI / 2);
    vrc_body *box = fixture_add_body_with(f, "gravity 0 0 0\n" CUBE, (vrc_body_desc){.transform = &turned});
    assert_ok(vrc_body_add_impulse(box, VRC_WHOLE_BODY, v3(0, 0, -16), VRC_AXES_BODY));
    assert_vec3_near(vrc_body_velocity(box, 5), -2, 0, 0, 1e-5);
    assert_ok(vrc_body_add_impulse(box, 0, v3(0, 4, 0), VRC_AXES_WORLD));
    fixture_run(f, 1);
    assert_vec3_near(vrc_body_velocity(box, VRC_WHOLE_BODY), -2, 0.5, 0, 1e-5);

    /* Its angular momentum was 4 at an arm of 0.2 sqrt 2, and its inertia is 8 times that arm squared. */
    const vrc_vec3 arm = v3_sub(vrc_body_position(box, 0), center_of(box));
    const vrc_vec3 speed = v3_sub(vrc_body_velocity(box, 0), vrc_body_velocity(box, VRC_WHOLE_BODY));
    assert_near(v3_length(speed), 4 / (8 * sqrt(0.08)) * v3_length(arm), 0.01);
}

static void spring(void *user, const vrc_body *body, double time, vrc_vec3 *forces)
{
    *(double *)user = time;
    forces[0] = v3_scale(vrc_body_position(body, 0), -2 * (float)(PI * PI));
}

BODY_TEST(a_force_callback_makes_an_oscillator)
{
    double time = 0;
    const vrc_body *body = fixture_add_body_with(f, "gravity 0 0 0\nparticle p 1 0 0 mass 2",
                                                 (vrc_body_desc){.force = spring, .user = &time});
    fixture_run(f, 1);
    assert_vec3_near(center_of(body), -1, 0, 0, 1e-3);
    assert_near(time, 239.0 / 240, 1e-12);
}

static const int frame_rates[] = {7, 30, 60, 144, 240, 1000};

BODY_TEST(results_are_bit_identical_at_any_frame_rate)
{
    fixture_add_floor(f);
    fixture_add_box(f, v3(0.5f, 0, -1), v3(1, 0.6f, 1));
    vrc_vec3 first[2];
    for (size_t i = 0; i < COUNT_OF(frame_rates); i++) {
        fixture_clear(f);
        const vrc_body *human = fixture_add_body(f, "human.skeleton", v3(0, 0.3f, 0), v3(3, 0, 0));
        const vrc_body *box = fixture_add_body(f, CUBE, v3(0.9f, 2.5f, 0.1f), STILL);
        for (int frame = 0; frame < 2 * frame_rates[i]; frame++)
            assert_ok(vrc_body_system_step(f->system, f->scene, 1.0f / (float)frame_rates[i]));
        const vrc_vec3 ends[2] = {center_of(human), center_of(box)};
        if (i == 0) memcpy(first, ends, sizeof ends);
        assert_near(vrc_body_system_time(f->system), 2, 0);
        assert_memory_equal(ends, first, sizeof ends);
    }
}

BODY_TEST(a_force_gives_its_impulse_at_any_frame_rate)
{
    for (size_t i = 0; i < COUNT_OF(frame_rates); i++) {
        fixture_clear(f);
        vrc_body *body = fixture_add_body(f, "gravity 0 0 0\n" CUBE, STILL, STILL);
        const float dt = 1.0f / (float)frame_rates[i];
        assert_ok(vrc_body_add_force(body, VRC_WHOLE_BODY, v3(0, 8 / dt, 0), VRC_AXES_WORLD));
        for (int frame = 0; frame < frame_rates[i]; frame++) {
            assert_ok(vrc_body_add_force(body, VRC_WHOLE_BODY, v3(16, 0, 0), VRC_AXES_BODY));
            assert_ok(vrc_body_system_step(f->system, NULL, dt));
        }
        assert_vec3_near(vrc_body_velocity(body, VRC_WHOLE_BODY), 2, 1, 0, 1e-4);
        assert_near(center_of(body).x, 1 + 1.0 / 240, 1e-4);
    }
}

BODY_TEST(a_pin_moves_and_releases_a_particle)
{
    vrc_body *body = fixture_add_body(f, "gravity 0 0 0\nparticle p 0 0 0", STILL, STILL);
    assert_ok(vrc_body_pin(body, 0, v3(0.1f, 0, 0)));
    fixture_run(f, FRAME);
    assert_ok(vrc_body_unpin(body, 0));
    fixture_run(f, 1);
    assert_vec3_near(center_of(body), 6.1, 0, 0, 1e-4);
    assert_ok(vrc_body_reset(body, NULL));
    fixture_run(f, 1);
    assert_vec3_near(center_of(body), 0, 0, 0, 0);
}

BODY_TEST(linked_particles_at_one_place_stay_finite)
{
    const vrc_body *rod =
        fixture_add_body(f, "particle a 0 0 0\nparticle b 0 0 0\nlink a b length 1", STILL, STILL);
    const vrc_body *dot = fixture_add_body(f, "particle a 5 0 0\nparticle b 5 0 0\nbone a b", STILL, STILL);
    fixture_run(f, 1);
    assert_near(distance_between(rod, 0, 1), 1, 1e-4);
    assert_near(distance_between(dot, 0, 1), 0, 1e-4);
    vrc_mat4 m;
    assert_true(vrc_body_bone_transform(dot, 0, &m));
    assert_near(vrc_mat4_determinant(&m), 1, 1e-5);
}

static void assert_same_transform(const vrc_mat4 *a, const vrc_mat4 *b)
{
    for (int i = 0; i < 16; i++) assert_near(a->m[i], b->m[i], 1e-5);
}

BODY_TEST(transforms_follow_the_body)
{
    const vrc_mat4 place = placed(v3(1, 2, 3), v3(1, 2, -1), 2);
    const vrc_body *box =
        fixture_add_body_with(f, "box b 1 2 3 2 2.2 6", (vrc_body_desc){.transform = &place});
    const vrc_body *turned = fixture_add_body_with(f, "human.skeleton", (vrc_body_desc){.transform = &place});
    const vrc_body *upright = fixture_add_body(f, "human.skeleton", STILL, STILL);
    vrc_mat4 m, at_rest;
    assert_true(vrc_body_box_transform(box, 0, &m));
    assert_same_transform(&m, &place);
    assert_true(vrc_body_transform(turned, &m));
    assert_same_transform(&m, &place);

    vrc_obb shape;
    assert_true(vrc_body_box(box, 0, &shape));
    assert_vec3_near(shape.half_size, 0.5, 0.1, 1.5, 1e-6);
    vrc_capsule bone;
    for (uint32_t i = 0; vrc_body_bone(turned, i, &bone); i++) {
        assert_true(vrc_body_bone_transform(turned, i, &m) && vrc_body_bone_transform(upright, i, &at_rest));
        const vrc_mat4 expected = vrc_mat4_multiply(&place, &at_rest);
        assert_same_transform(&m, &expected);
        const vrc_vec3 tip = vrc_mat4_transform_point(&m, v3(0, vrc_vec3_distance(bone.a, bone.b), 0));
        assert_vec3_near(tip, bone.b.x, bone.b.y, bone.b.z, 1e-5);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(falls_and_is_slowed_by_drag),
        WITH_FIXTURE(a_pendulum_has_its_period),
        WITH_FIXTURE(a_hinge_stops_at_its_limits_and_stays_in_its_plane),
        WITH_FIXTURE(a_ball_joint_stays_in_its_cone),
        WITH_FIXTURE(a_link_holds_its_range),
        WITH_FIXTURE(a_rope_hangs_as_a_catenary),
        WITH_FIXTURE(a_loaded_rope_of_any_length_comes_to_rest),
        WITH_FIXTURE(friction_stops_a_box_and_holds_it_on_a_slope),
        WITH_FIXTURE(impulses_keep_momentum_in_either_axes),
        WITH_FIXTURE(a_force_callback_makes_an_oscillator),
        WITH_FIXTURE(results_are_bit_identical_at_any_frame_rate),
        WITH_FIXTURE(a_force_gives_its_impulse_at_any_frame_rate),
        WITH_FIXTURE(a_pin_moves_and_releases_a_particle),
        WITH_FIXTURE(linked_particles_at_one_place_stay_finite),
        WITH_FIXTURE(transforms_follow_the_body),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
