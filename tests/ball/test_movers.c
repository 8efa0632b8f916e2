/* Kinematic instances that carry, hit and crush the ball. */
#include "ball_fixture.h"

static const double RATES[] = {20, 60, 240};

static void shift_to(ball_fixture *f, vrc_instance instance, double x, double y)
{
    const vrc_mat4 transform = vrc_mat4_translation(xyz(x, y, 0));
    assert_ok(vrc_scene_move(f->scene, instance, &transform));
}

static void turn_to(ball_fixture *f, vrc_instance instance, vrc_vec3 axis, double angle)
{
    const vrc_mat4 transform = vrc_mat4_rotation(axis, (float)angle);
    assert_ok(vrc_scene_move(f->scene, instance, &transform));
}

/* A ball that has had its first step, at rest on a slab whose top is at y = 0. */
static ball_fixture on_slab(vrc_ball_desc desc, vrc_instance *slab)
{
    desc.position.y = desc.radius;
    ball_fixture f = fixture_create(desc);
    *slab = fixture_add_box(&f, xyz(-20, -0.2, -20), xyz(20, 0, 20));
    fixture_step(&f, 60);
    return f;
}

static void rides_a_lift(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(RATES); i++) {
        vrc_instance slab;
        ball_fixture f =
            on_slab((vrc_ball_desc){.position = {1, 0, 0}, .radius = 0.25f, .restitution = 0.5f}, &slab);
        for (int frame = 1; frame < 7 * RATES[i]; frame++) {
            const double time = frame / RATES[i], height = 2 - 2 * cos(time);
            shift_to(&f, slab, 0, height);
            fixture_step(&f, RATES[i]);
            assert_vec3_near(f.now->position, 1, height + 0.25, 0, 0.001);
            assert_near(f.now->velocity.y, 2 * sin(time), 2.5 / RATES[i]);
            assert_true(f.now->grounded);
        }
        fixture_destroy(&f);
    }
}

static void a_floor_pulled_from_under_it_gives_it_two_sevenths(void **state)
{
    (void)state;
    for (int resists = 0; resists < 2; resists++) {
        vrc_instance slab;
        ball_fixture f =
            on_slab((vrc_ball_desc){.radius = 0.1f, .rolling_resistance = resists ? 0.2f : 0}, &slab);
        for (int frame = 1; frame <= 120; frame++) {
            shift_to(&f, slab, 1.4 * frame / 60, 0);
            fixture_step(&f, 60);
        }
        assert_vec3_near(f.now->velocity, resists ? 1.4 : 0.4, 0, 0, 1e-3);
        assert_vec3_near(f.now->spin, 0, 0, resists ? 0 : 10, 1e-2);
        fixture_destroy(&f);
    }
}

static void circles_on_a_turntable_at_two_sevenths_of_its_rate(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(RATES); i++) {
        vrc_instance slab;
        ball_fixture f = on_slab((vrc_ball_desc){.position = {1, 0, 0}, .radius = 0.1f}, &slab);
        assert_ok(vrc_ball_set_motion(f.ball, xyz(0, 0, -1), xyz(25, 0, 0)));
        for (int frame = 1; frame <= 7 * RATES[i]; frame++) {
            const double time = frame / RATES[i];
            turn_to(&f, slab, xyz(0, 1, 0), 3.5 * time);
            fixture_step(&f, RATES[i]);
            assert_vec3_near(f.now->position, cos(time), 0.1, -sin(time), 0.02);
        }
        fixture_destroy(&f);
    }
}

static void rolls_on_a_board_as_it_tilts(void **state)
{
    (void)state;
    /* At the angle w t, its place on the board obeys 7/5 x'' = g sin(w t) + w^2 x, from x' = -r w. */
    const double w = radians(5), k = w * sqrt(5.0 / 7);
    const double expected =
        5.0 / 7 * G / (w * w + k * k) * (w / k * sinh(k) - sin(w)) - 0.025 * w / k * sinh(k);
    for (size_t i = 0; i < COUNT_OF(RATES); i++) {
        vrc_instance slab;
        ball_fixture f = on_slab((vrc_ball_desc){.radius = 0.025f}, &slab);
        for (int frame = 1; frame <= RATES[i]; frame++) {
            turn_to(&f, slab, xyz(0, 0, -1), w * frame / RATES[i]);
            fixture_step(&f, RATES[i]);
            assert_true(f.now->grounded);
        }
        assert_near(f.now->position.x * cos(w) - f.now->position.y * sin(w), expected, 0.005 * expected);
        fixture_destroy(&f);
    }
}

static void a_bat_strikes_it_at_any_speed(void **state)
{
    (void)state;
    const double speeds[] = {2, 50, 5000};
    for (size_t i = 0; i < COUNT_OF(speeds); i++)
        for (size_t j = 0; j < COUNT_OF(RATES); j++) {
            ball_fixture f = fixture_create(
                (vrc_ball_desc){.position = {0.45f, 0, 0}, .radius = 0.05f, .restitution = 0.5f});
            f.gravity = xyz(0, 0, 0);
            const vrc_instance bat = fixture_add_box(&f, xyz(-0.01, -1, -1), xyz(0, 1, 1));
            fixture_step(&f, 60);
            double impact_speed = 0;
            for (int frame = 1; frame <= RATES[j] / 4; frame++) {
                shift_to(&f, bat, speeds[i] * frame / RATES[j], 0);
                fixture_step(&f, RATES[j]);
                vrc_ball_impact impact;
                if (vrc_ball_impacts(f.ball, &impact, 1, NULL)) impact_speed += impact.speed;
            }
            assert_near(impact_speed, speeds[i], 1e-4 * speeds[i]);
            assert_vec3_near(f.now->velocity, 1.5 * speeds[i], 0, 0, 1e-4 * speeds[i]);
            assert_near(f.now->position.x, 0.45 + 1.5 * (speeds[i] / 4 - 0.4), 1e-3 * speeds[i]);
            fixture_destroy(&f);
        }
}

static void a_flipper_strikes_it_within_one_step(void **state)
{
    (void)state;
    ball_fixture f = fixture_create((vrc_ball_desc){
        .position = {1, 0.5f, 0}, .radius = 0.05f, .restitution = 1, .flags = VRC_BALL_NO_FRICTION});
    f.gravity = xyz(0, 0, 0);
    const vrc_instance flipper = fixture_add_floor(&f, 2, 1, NULL);
    fixture_step(&f, 60);
    turn_to(&f, flipper, xyz(0, 0, 1), 0.8);
    fixture_step(&f, 60);
    const double angle = atan(0.5) - asin(0.05 / sqrt(1.25)), speed = 2 * 0.8 * 60 * sqrt(1.25 - 0.0025);
    assert_vec3_near(f.now->velocity, -speed * sin(angle), speed * cos(angle), 0, 0.03 * speed);
    fixture_destroy(&f);
}

static void a_wall_pushes_it_along_the_floor(void **state)
{
    (void)state;
    vrc_instance slab;
    ball_fixture f = on_slab((vrc_ball_desc){.position = {0.5f, 0, 0}, .radius = 0.25f}, &slab);
    const vrc_instance wall = fixture_add_box(&f, xyz(-0.1, 0, -2), xyz(0, 2, 2));
    for (int frame = 1; frame <= 180; frame++) {
        shift_to(&f, wall, frame / 60.0, 0);
        fixture_step(&f, 60);
        assert_between(f.now->position.x, frame / 60.0 + 0.249, 3.3);
        assert_between(f.now->position.y, 0.249, 0.26);
        assert_false(f.now->crushed);
    }
    fixture_destroy(&f);
}

static void a_press_does_not_force_it_through_the_floor(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(RATES); i++) {
        ball_fixture f =
            fixture_create((vrc_ball_desc){.position = {0, 0.25f, 0}, .radius = 0.25f, .restitution = 0.5f});
        fixture_add_floor(&f, 5, 1, NULL);
        const vrc_instance press = fixture_add_box(&f, xyz(-2, 1, -2), xyz(2, 2, 2));
        bool crushed = false;
        for (int frame = 0; frame <= 2 * RATES[i]; frame++) {
            shift_to(&f, press, 0, -0.7 * sin(radians(90 * frame / RATES[i])));
            fixture_step(&f, RATES[i]);
            assert_vec3_near(f.now->position, 0, 0.25, 0, 0.001);
            crushed |= f.now->crushed;
        }
        assert_true(crushed);
        assert_false(f.now->crushed);
        fixture_destroy(&f);
    }
}

static void a_press_does_not_force_it_through_a_lift(void **state)
{
    (void)state;
    vrc_instance slab;
    ball_fixture f = on_slab((vrc_ball_desc){.radius = 0.25f}, &slab);
    const vrc_instance press = fixture_add_box(&f, xyz(-2, 0.6, -2), xyz(2, 2, 2));
    for (int frame = 1; frame <= 120; frame++) {
        const double height = frame * frame / 7200.0;
        shift_to(&f, slab, 0, height);
        shift_to(&f, press, 0, height - 0.3 * sin(radians(1.5 * frame)));
        fixture_step(&f, 60);
        assert_vec3_near(f.now->position, 0, height + 0.25, 0, 0.001);
    }
    fixture_destroy(&f);
}

static void stays_wedged_in_a_cart(void **state)
{
    (void)state;
    const double half_gaps[] = {0.3, 0.24};
    for (size_t i = 0; i < COUNT_OF(half_gaps); i++) {
        vrc_instance parts[3];
        ball_fixture f = on_slab((vrc_ball_desc){.velocity = {i ? 3 : 30, 0, 0}, .radius = 0.25f}, &parts[0]);
        for (int side = -1; side <= 1; side += 2) {
            const double wide = side * half_gaps[i], narrow = side * 0.24;
            soup s = {0};
            soup_add_quad(&s, xyz(-9, 0, wide), xyz(19, 0, narrow), xyz(19, 2, narrow), xyz(-9, 2, wide));
            parts[1 + (side > 0)] = soup_place(&s, f.scene, NULL);
        }
        for (int frame = 1; frame <= 120; frame++) {
            const double sway = 1 - cos(frame / 30.0);
            const vrc_mat4 pose = vrc_mat4_translation(xyz(-sway, sway, sway));
            for (size_t j = 0; j < COUNT_OF(parts); j++) assert_ok(vrc_scene_move(f.scene, parts[j], &pose));
            fixture_step(&f, 60);
            assert_between(f.now->position.y - sway, 0.245, 1);
            assert_near(f.now->position.z - sway, 0, 0.04);
        }
        fixture_destroy(&f);
    }
}

static void stays_in_a_shaken_box(void **state)
{
    (void)state;
    rng random = {3};
    for (int trial = 0; trial < 6; trial++) {
        ball_fixture f = fixture_create(
            (vrc_ball_desc){.radius = trial % 2 ? 0.03f : 0.4f, .restitution = 0.3f * (float)(trial % 3)});
        const vrc_instance box = fixture_add_box(&f, xyz(-1, -1, -1), xyz(1, 1, 1));
        vrc_mat4 pose = vrc_mat4_identity(), inverse;
        for (int frame = 0; frame < 150; frame++) {
            fixture_step(&f, 30);
            assert_true(vrc_mat4_inverse(&pose, &inverse));
            assert_vec3_near(vrc_mat4_transform_point(&inverse, f.now->position), 0, 0, 0, 1.8);
            assert_between(fixture_depth(&f), 0, 0.01 * f.radius);
            pose = vrc_mat4_turn_local(&pose, random_direction(&random), 0.1f * (float)(1 + trial));
            pose = vrc_mat4_move_local(&pose, random_point(&random, 0.5f * (float)trial));
            assert_ok(vrc_scene_move(f.scene, box, &pose));
        }
        fixture_destroy(&f);
    }
}

static void a_growing_floor_lifts_it(void **state)
{
    (void)state;
    ball_fixture f = fixture_create((vrc_ball_desc){.position = {0, 1.25f, 0}, .radius = 0.25f});
    const vrc_instance block = fixture_add_box(&f, xyz(-1, 0, -1), xyz(1, 1, 1));
    for (int frame = 0; frame <= 60; frame++) {
        const vrc_mat4 stretch = vrc_mat4_scaling(xyz(1, 1 + frame / 60.0, 1));
        assert_ok(vrc_scene_move(f.scene, block, &stretch));
        fixture_step(&f, 60);
        assert_vec3_near(f.now->position, 0, 1.25 + frame / 60.0, 0, 0.001);
    }
    fixture_destroy(&f);
}

static void a_lift_carries_it_from_its_first_step(void **state)
{
    (void)state;
    for (int frames_before = 0; frames_before < 8; frames_before++) {
        ball_fixture f = fixture_create((vrc_ball_desc){.radius = 0.025f});
        const vrc_instance lift = fixture_add_box(&f, xyz(-1, -0.01, -1), xyz(1, 0, 1));
        const vrc_instance other = fixture_add_box(&f, xyz(5, 0, 0), xyz(6, 1, 1));
        for (int frame = 0; frame < 20; frame++) {
            if (frame == frames_before) assert_ok(vrc_ball_teleport(f.ball, xyz(0, 0.025 + frame * 0.1, 0)));
            shift_to(&f, lift, 0, (frame + 1) * 0.1);
            for (int edit = 0; edit < frames_before; edit++) shift_to(&f, other, edit, frame);
            if (frame >= frames_before) fixture_step(&f, 20);
        }
        assert_vec3_near(f.now->position, 0, 2.025, 0, 1e-3);
        fixture_destroy(&f);
    }
}

static void moves_that_set_the_scene_up_do_not_strike(void **state)
{
    (void)state;
    ball_fixture f = fixture_create((vrc_ball_desc){.position = {0, 0.25f, 0}, .radius = 0.25f});
    fixture_add_floor(&f, 5, 1, NULL);
    const vrc_instance ceiling = fixture_add_floor(&f, 5, 1, NULL);
    shift_to(&f, ceiling, 0, 3);
    shift_to(&f, fixture_add_box(&f, xyz(-0.5, 0, -2), xyz(-0.25, 2, 2)), 4, 0);
    fixture_run(&f, 0.5, 60);
    assert_vec3_near(f.now->position, 0, 0.25, 0, 1e-6);
    fixture_destroy(&f);
}

static void teleports_and_removals_do_not_strike(void **state)
{
    (void)state;
    vrc_instance slab;
    ball_fixture f = on_slab((vrc_ball_desc){.radius = 0.25f}, &slab);
    const vrc_instance wall = fixture_add_box(&f, xyz(-2, 0, -2), xyz(-1, 2, 2));
    const vrc_mat4 beyond = vrc_mat4_translation(xyz(5, 0, 0));
    assert_ok(vrc_scene_teleport(f.scene, wall, &beyond));
    fixture_step(&f, 60);
    assert_vec3_near(f.now->position, 0, 0.25, 0, 1e-6);
    assert_ok(vrc_scene_remove(f.scene, slab));
    fixture_run(&f, 1, 60);
    assert_vec3_near(f.now->position, 0, 0.25 - G / 2, 0, 1e-4);
    fixture_destroy(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rides_a_lift),
        cmocka_unit_test(a_floor_pulled_from_under_it_gives_it_two_sevenths),
        cmocka_unit_test(circles_on_a_turntable_at_two_sevenths_of_its_rate),
        cmocka_unit_test(rolls_on_a_board_as_it_tilts),
        cmocka_unit_test(a_bat_strikes_it_at_any_speed),
        cmocka_unit_test(a_flipper_strikes_it_within_one_step),
        cmocka_unit_test(a_wall_pushes_it_along_the_floor),
        cmocka_unit_test(a_press_does_not_force_it_through_the_floor),
        cmocka_unit_test(a_press_does_not_force_it_through_a_lift),
        cmocka_unit_test(stays_wedged_in_a_cart),
        cmocka_unit_test(stays_in_a_shaken_box),
        cmocka_unit_test(a_growing_floor_lifts_it),
        cmocka_unit_test(a_lift_carries_it_from_its_first_step),
        cmocka_unit_test(moves_that_set_the_scene_up_do_not_strike),
        cmocka_unit_test(teleports_and_removals_do_not_strike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
