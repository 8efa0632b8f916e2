/* The ball among instances as games move them: many, fast, in ticks, and closing in on it. */
#include "ball_fixture.h"

static void move_to(ball_fixture *f, vrc_instance instance, vrc_vec3 position, double yaw)
{
    const vrc_mat4 transform =
        vrc_mat4_compose(position, vrc_quat_from_axis_angle(xyz(0, 1, 0), (float)yaw), xyz(1, 1, 1));
    assert_ok(vrc_scene_move(f->scene, instance, &transform));
}

static size_t impact_count(const ball_fixture *f)
{
    size_t total;
    vrc_ball_impacts(f->ball, NULL, 0, &total);
    return total;
}

static void rides_a_lift_of_a_hundred_parts(void **state)
{
    (void)state;
    ball_fixture f = fixture_create((vrc_ball_desc){.position = {0, 0.1f, 0}, .radius = 0.1f});
    vrc_instance parts[100];
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const double top = -0.001 * (99 - (double)i);
        parts[i] = fixture_add_box(&f, xyz(-1, top - 0.001, -1), xyz(1, top, 1));
    }
    for (int frame = 0; frame < 60; frame++) {
        const double height = 4.0 * frame * frame / 3600;
        for (size_t i = 0; i < COUNT_OF(parts); i++) move_to(&f, parts[i], xyz(0, height, 0), 0);
        fixture_step(&f, 60);
        assert_near(f.now->position.y, height + 0.1, 1e-3);
    }
    fixture_destroy(&f);
}

static void rides_a_lift_that_moves_at_any_rate_without_impacts(void **state)
{
    (void)state;
    const double rates[][2] = {{60, 60}, {30, 30}, {50, 144}, {60, 90}, {240, 30}, {1000, 20}, {100, 60}};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        const double tick_rate = rates[i][0], step_rate = rates[i][1];
        ball_fixture f =
            fixture_create((vrc_ball_desc){.position = {0, 0.1f, 0}, .radius = 0.1f, .restitution = 0.8f});
        const vrc_instance lift = fixture_add_box(&f, xyz(-2, -0.05, -2), xyz(2, 0, 2));
        double height = 0;
        for (int frame = 0, tick = 0; frame < 8 * step_rate; frame++) {
            while ((tick + 1) * step_rate <= frame * tick_rate) {
                height = 3 - 3 * cos(++tick / tick_rate);
                move_to(&f, lift, xyz(0, height, 0), 0);
            }
            fixture_step(&f, step_rate);
            assert_between(f.now->position.y - height, 0.099, 0.105);
            assert_near(f.now->velocity.y, 3 * sin(frame / step_rate), 0.25);
            assert_int_equal(impact_count(&f), 0);
        }
        fixture_destroy(&f);
    }
}

static void a_bat_that_is_already_swinging_strikes_a_new_ball(void **state)
{
    (void)state;
    for (int speed = 2; speed <= 128; speed *= 4) {
        ball_fixture f = fixture_create((vrc_ball_desc){.radius = 0.03f});
        const vrc_instance bat = fixture_add_box(&f, xyz(-0.02, -2, -1), xyz(0, 2, 1));
        for (int frame = 1; frame <= 10; frame++) {
            if (frame == 10) assert_ok(vrc_ball_teleport(f.ball, xyz(speed * 9 / 60.0 + 0.04, 0, 0)));
            move_to(&f, bat, xyz(speed * frame / 60.0, 0, 0), 0);
        }
        fixture_step(&f, 60);
        assert_near(f.now->position.x, speed / 6.0 + 0.03, 1e-3);
        fixture_destroy(&f);
    }
}

static void a_door_gives_it_its_own_speed_however_far_it_turns(void **state)
{
    (void)state;
    const double degrees[] = {45, 120, 170, 178, 179.9};
    for (size_t i = 0; i < COUNT_OF(degrees); i++) {
        const double angle = radians(degrees[i]);
        ball_fixture f = fixture_create(
            (vrc_ball_desc){.position = xyz(0.8 * cos(angle / 2), 0, -0.8 * sin(angle / 2)), .radius = 0.1f});
        f.gravity = xyz(0, 0, 0);
        const vrc_instance door = fixture_add_box(&f, xyz(0, -1, -0.02), xyz(1.2, 1, 0.02));
        fixture_step(&f, 60);
        move_to(&f, door, xyz(0, 0, 0), angle);
        fixture_step(&f, 60);
        assert_between(length_of(f.now->velocity) / (angle * 60), 0.75, 1.2 * sqrt(2));
        fixture_destroy(&f);
    }
}

/* A thin wall closes on a static one at 2 m/s, down to a gap, and opens again. */
static void is_squeezed_but_neither_launched_nor_passed(void **state)
{
    (void)state;
    rng r = {1};
    for (int trial = 0; trial < 60; trial++) {
        const double yaw = trial % 3 ? random_between(&r, -0.2f, 0.2f) : 0,
                     gap = random_between(&r, 0.15f, 0.35f);
        ball_fixture f = fixture_create((vrc_ball_desc){
            .position = {-0.6f, 0.2f, 0}, .radius = 0.2f, .restitution = (float)(trial % 4) / 3});
        fixture_add_floor(&f, 50, 1, NULL);
        fixture_add_box(&f, xyz(0, 0, -50), xyz(0.01, 9, 50));
        const vrc_instance wall = fixture_add_box(&f, xyz(-0.01, 0, -0.5), xyz(0, 9, 0.5));
        bool was_crushed = false;
        for (int frame = 0; frame <= 70; frame++) {
            const double x = -gap - double_max(fabs(frame - 35.0) - 3, 0) / 30;
            move_to(&f, wall, xyz(x, 0, 0), yaw);
            fixture_step(&f, 60);
            const vrc_vec3 at = f.now->position;
            assert_between(length_of(f.now->velocity), 0, 10);
            assert_between(at.x, -20, -0.02);
            assert_between(at.y, 0.02, 9);
            if (fabsf(at.z) < 0.4f) assert_between((at.x - x) * cos(yaw) - at.z * sin(yaw), 0.02, 9);
            was_crushed |= f.now->crushed;
        }
        assert_true(was_crushed || yaw != 0);
        assert_false(f.now->crushed);
        fixture_destroy(&f);
    }
}

static void a_press_that_closes_fully_does_not_take_it_away(void **state)
{
    (void)state;
    const double depths[] = {1, 1.5};
    for (size_t i = 0; i < COUNT_OF(depths); i++) {
        ball_fixture f = fixture_create((vrc_ball_desc){.position = {0, 0.25f, 0}, .radius = 0.25f});
        fixture_add_floor(&f, 5, 1, NULL);
        const vrc_instance press = fixture_add_box(&f, xyz(-2, 1, -2), xyz(2, 3, 2));
        for (int frame = 0; frame <= 120; frame++) {
            move_to(&f, press, xyz(0, -depths[i] * double_min(1.1 * sin(radians(1.5 * frame)), 1), 0), 0);
            fixture_step(&f, 60);
            assert_between(f.now->position.y, 0.025, 0.251);
            if (frame == 60) assert_true(f.now->crushed);
        }
        assert_vec3_near(f.now->position, 0, 0.25, 0, 1e-3);
        assert_false(f.now->crushed);
        fixture_destroy(&f);
    }
}

static void a_wall_that_moves_in_ticks_gives_it_its_true_speed(void **state)
{
    (void)state;
    const double rates[][2] = {{50, 144}, {30, 240}, {20, 144}, {10, 90}, {60, 90}};
    for (size_t i = 0; i < 2 * COUNT_OF(rates); i++) {
        const double tick_rate = rates[i / 2][0], step_rate = rates[i / 2][1], restitution = i % 2 ? 0.8 : 0;
        ball_fixture f = fixture_create((vrc_ball_desc){.position = {1, 0.1f, 0},
                                                        .radius = 0.1f,
                                                        .restitution = (float)restitution,
                                                        .flags = VRC_BALL_NO_FRICTION});
        fixture_add_box(&f, xyz(-50, -1, -5), xyz(50, 0, 5));
        const vrc_instance wall = fixture_add_box(&f, xyz(-0.05, 0, -1), xyz(0, 2, 1));
        for (int frame = 0, tick = 0; frame < 2 * step_rate; frame++) {
            while ((tick + 1) * step_rate <= frame * tick_rate)
                move_to(&f, wall, xyz(2 * ++tick / tick_rate, 0, 0), 0);
            fixture_step(&f, step_rate);
        }
        assert_near(f.now->velocity.x, 2 * (1 + restitution), 0.4);
        fixture_destroy(&f);
    }
}

static void a_bat_with_several_moves_a_step_strikes_a_teleported_ball(void **state)
{
    (void)state;
    for (int is_ahead = 0; is_ahead < 2; is_ahead++) {
        ball_fixture f = fixture_create((vrc_ball_desc){.position = {0, 50, 0}, .radius = 0.03f});
        const vrc_instance bat = fixture_add_box(&f, xyz(-0.02, 0, -1), xyz(0, 2, 1));
        double x = 0;
        for (int frame = 0; frame < 5; frame++) {
            if (frame == 4) assert_ok(vrc_ball_teleport(f.ball, xyz(is_ahead ? x + 0.04 : x - 0.1, 1, 0)));
            for (int i = 0; i < 4; i++) move_to(&f, bat, xyz(x += 0.07, 0, 0), 0);
            fixture_step(&f, 60);
        }
        assert_true(is_ahead ? f.now->position.x > x : f.now->velocity.x == 0);
        fixture_destroy(&f);
    }
}

static void a_few_long_moves_set_the_level_up(void **state)
{
    (void)state;
    for (int moves = 1; moves <= 4; moves++) {
        ball_fixture f = fixture_create((vrc_ball_desc){.position = xyz(moves - 0.5, 1, 0), .radius = 0.1f});
        const vrc_instance wall = fixture_add_box(&f, xyz(-0.1, 0, -1), xyz(0, 2, 1));
        for (int i = 1; i <= moves; i++) move_to(&f, wall, xyz(i, 0, 0), 0);
        fixture_step(&f, 60);
        assert_near(f.now->position.x, moves - 0.5, 0);
        fixture_destroy(&f);
    }
}

static void a_lift_with_several_moves_a_step_carries_a_new_ball(void **state)
{
    (void)state;
    for (int moves = 1; moves <= 8; moves++) {
        ball_fixture f = fixture_create((vrc_ball_desc){.position = {0, 0.55f, 0}, .radius = 0.05f});
        const vrc_instance lift = fixture_add_box(&f, xyz(-1, -0.02, -1), xyz(1, 0, 1));
        for (int i = 1; i <= 10 + moves; i++) move_to(&f, lift, xyz(0, 0.05 * i, 0), 0);
        fixture_step(&f, 60);
        assert_near(f.now->position.y, 0.55 + 0.05 * moves, 1e-3);
        fixture_destroy(&f);
    }
}

static void a_bounce_in_a_moving_wedge_does_not_multiply_its_speed(void **state)
{
    (void)state;
    for (int degrees = 2; degrees < 40; degrees += 3) {
        const double angle = radians(degrees);
        ball_fixture f =
            fixture_create((vrc_ball_desc){.position = {-0.2f, 0, 0}, .radius = 0.2f, .restitution = 0.9f});
        f.gravity = xyz(0, 0, 0);
        fixture_add_box(&f, xyz(0, -5, -50), xyz(1, 5, 50));
        const vrc_instance wall = fixture_add_box(&f, xyz(-1, -5, -3), xyz(0, 5, 3));
        const double start = -0.2 - 0.2 / cos(angle);
        move_to(&f, wall, xyz(start, 0, 0), angle);
        fixture_step(&f, 60);
        assert_ok(vrc_ball_set_motion(f.ball, xyz(3, 0, 0), xyz(0, 0, 0)));
        move_to(&f, wall, xyz(start + 0.1 / 60, 0, 0), angle);
        fixture_step(&f, 60);
        assert_between(length_of(f.now->velocity), 0, 3.21);
        fixture_destroy(&f);
    }
}

/* A step of 200 Hz holds a whole tick of 50 Hz, so within it the lift is four times too fast. */
static void a_lift_that_ticks_under_a_sloping_ceiling_does_not_launch_it(void **state)
{
    (void)state;
    for (int i = 0; i < 8; i++) {
        ball_fixture f = fixture_create((vrc_ball_desc){.position = {0, 0.1f, 0}, .radius = 0.1f});
        const vrc_instance lift = fixture_add_box(&f, xyz(-9, -0.05, -2), xyz(9, 0, 2));
        const vrc_mat4 slope =
            vrc_mat4_compose(xyz(0, 2 + 0.005 * i, 0),
                             vrc_quat_from_axis_angle(xyz(0, 0, 1), (float)radians(20)), xyz(1, 1, 1));
        fixture_add_floor(&f, 3, 1, &slope);
        double fastest = 0;
        for (int frame = 0; frame < 220; frame++) {
            if (frame % 4 == 0) move_to(&f, lift, xyz(0, 2.0 * frame / 200, 0), 0);
            fixture_step(&f, 200);
            fastest = fmax(fastest, length_of(f.now->velocity));
        }
        assert_between(fastest, 2.5, 5 * 2);
        fixture_destroy(&f);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bounce_in_a_moving_wedge_does_not_multiply_its_speed),
        cmocka_unit_test(a_lift_that_ticks_under_a_sloping_ceiling_does_not_launch_it),
        cmocka_unit_test(rides_a_lift_of_a_hundred_parts),
        cmocka_unit_test(rides_a_lift_that_moves_at_any_rate_without_impacts),
        cmocka_unit_test(a_bat_that_is_already_swinging_strikes_a_new_ball),
        cmocka_unit_test(a_door_gives_it_its_own_speed_however_far_it_turns),
        cmocka_unit_test(is_squeezed_but_neither_launched_nor_passed),
        cmocka_unit_test(a_press_that_closes_fully_does_not_take_it_away),
        cmocka_unit_test(a_wall_that_moves_in_ticks_gives_it_its_true_speed),
        cmocka_unit_test(a_bat_with_several_moves_a_step_strikes_a_teleported_ball),
        cmocka_unit_test(a_few_long_moves_set_the_level_up),
        cmocka_unit_test(a_lift_with_several_moves_a_step_carries_a_new_ball),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
