/* The ball neither tunnels nor gets stuck. */
#include "ball_fixture.h"

static void one_quad_stops_it_at_any_speed(void **state)
{
    (void)state;
    const float radii[] = {0.001f, 0.025f, 2};
    for (size_t i = 0; i < COUNT_OF(radii); i++)
        for (int power = 1; power <= 15; power += 2)
            for (int far = 0; far < 2; far++) {
                const double speed = pow(10, power);
                ball_fixture f =
                    fixture_create((vrc_ball_desc){.position = xyz(0.3, far ? 3 + speed / 30 : 3, 0.1),
                                                   .velocity = xyz(0, -speed, 0),
                                                   .radius = radii[i]});
                fixture_add_floor(&f, 1, 1, NULL);
                fixture_run(&f, 0.5, 10);
                assert_vec3_near(f.now->position, 0.3, radii[i], 0.1, 0.001 * radii[i] + 1e-7);
                fixture_destroy(&f);
            }
}

static void stays_in_a_closed_room(void **state)
{
    (void)state;
    rng random = {11};
    for (int trial = 0; trial < 30; trial++) {
        const vrc_vec3 middle = xyz(trial % 2 ? 3000 : 0, 0, trial % 2 ? -900 : 0);
        vrc_ball_desc desc = {.position = middle, .restitution = (float)(trial % 3) / 2};
        desc.radius = random_between(&random, 0.02f, 0.5f);
        desc.velocity = vrc_vec3_scale(random_direction(&random), powf(10, (float)(1 + trial % 7)));
        ball_fixture f = fixture_create(desc);
        soup s = {0};
        soup_add_globe(&s, 1 + trial % 4, trial % 5 ? 0.4f : 0, &random);
        const vrc_mat4 place = vrc_mat4_compose(middle, vrc_quat_identity(), xyz(-2, 1.5, 1.2));
        soup_place(&s, f.scene, &place);
        for (int frame = 0; frame < 6; frame++) {
            fixture_step(&f, 30);
            const vrc_ray from_middle = {middle, 0, vrc_vec3_subtract(f.now->position, middle), 1};
            assert_false(vrc_scene_blocks_ray(f.scene, &from_middle, NULL));
            assert_between(fixture_depth(&f), 0, 0.002);
        }
        fixture_destroy(&f);
    }
}

static void does_not_squeeze_through_a_wedge(void **state)
{
    (void)state;
    const double angles[] = {1, 10, 60};
    for (size_t i = 0; i < COUNT_OF(angles); i++)
        for (int kind = 0; kind < 4; kind++) {
            const double limit = -0.1 / sin(radians(angles[i] / 2));
            ball_fixture f = fixture_create((vrc_ball_desc){.position = {-20, 5, 0.01f},
                                                            .velocity = {2000, 0, 0},
                                                            .radius = 0.1f,
                                                            .restitution = kind & 1 ? 0.9f : 0,
                                                            .flags = kind & 2 ? VRC_BALL_NO_FRICTION : 0});
            fixture_add_corner(&f, angles[i]);
            for (int frame = 0; frame < 30; frame++) {
                fixture_step(&f, 60);
                assert_between(f.now->position.x, -2000, 0.998 * limit);
            }
            fixture_destroy(&f);
        }
}

static void initial_penetration_adds_no_speed(void **state)
{
    (void)state;
    const vrc_vec3 starts[] = {{-1, 0.1f, 0}, {-0.05f, 0.25f, 0}, {-0.05f, 0.02f, 0}, {-1.2f, 0, 0},
                               {-2.2f, 0, 0}, {-3.2f, 0, 0},      {-4, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        ball_fixture f =
            fixture_create((vrc_ball_desc){.position = starts[i], .radius = 0.25f, .restitution = 1});
        fixture_add_floor(&f, 5, 10, NULL);
        fixture_add_box(&f, xyz(0, 0, -2), xyz(1, 2, 2));
        fixture_step(&f, 60);
        assert_vec3_near(f.now->position, fmin(starts[i].x, -0.25), 0.25, 0, 1e-4);
        assert_vec3_near(f.now->velocity, 0, 0, 0, 1e-4);
        fixture_destroy(&f);
    }
}

static void slides_along_a_corridor_that_it_just_fits(void **state)
{
    (void)state;
    const double half_widths[] = {0.2501, 0.25, 0.24};
    for (size_t i = 0; i < COUNT_OF(half_widths); i++) {
        ball_fixture f = fixture_create((vrc_ball_desc){.position = {0, 0.25f, 0},
                                                        .velocity = {2, 0, 1},
                                                        .radius = 0.25f,
                                                        .restitution = 1,
                                                        .flags = VRC_BALL_NO_FRICTION});
        fixture_add_floor(&f, 5, 10, NULL);
        fixture_add_box(&f, xyz(-5, 0, half_widths[i]), xyz(5, 1, 1));
        fixture_add_box(&f, xyz(-5, 0, -1), xyz(5, 1, -half_widths[i]));
        fixture_run(&f, 1, 60);
        assert_vec3_near(f.now->position, 2, 0.25, 0, 0.002);
        fixture_destroy(&f);
    }
}

static void a_long_step_is_many_short_ones(void **state)
{
    (void)state;
    const double seconds[] = {10, 1000, 1e9};
    for (size_t i = 0; i < COUNT_OF(seconds); i++) {
        ball_fixture f =
            fixture_create((vrc_ball_desc){.position = {0, 3, 0}, .radius = 0.1f, .restitution = 0.5f});
        fixture_add_floor(&f, 1, 1, NULL);
        fixture_step(&f, 1 / seconds[i]);
        assert_vec3_near(f.now->position, 0, 0.1, 0, 2e-4);
        fixture_destroy(&f);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_quad_stops_it_at_any_speed),
        cmocka_unit_test(stays_in_a_closed_room),
        cmocka_unit_test(does_not_squeeze_through_a_wedge),
        cmocka_unit_test(initial_penetration_adds_no_speed),
        cmocka_unit_test(slides_along_a_corridor_that_it_just_fits),
        cmocka_unit_test(a_long_step_is_many_short_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
