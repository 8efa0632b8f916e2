/* The ball and one-way platforms. */
#include "ball_fixture.h"

/* Tiles that face up, at y = 2. */
static vrc_instance add_platform(ball_fixture *f)
{
    soup s = {0};
    soup_add_tiles(&s, xyz(-10, 2, -10), xyz(0, 0, 0.5), xyz(0.5, 0, 0), 40, 40);
    const vrc_instance platform = soup_place(&s, f->scene, NULL);
    assert_ok(vrc_scene_set_flags(f->scene, platform, VRC_INSTANCE_ONE_WAY));
    return platform;
}

static void it_lands_on_one_only_after_clearing_it(void **state)
{
    (void)state;
    const double rates[] = {15, 60, 240};
    for (int i = 0; i < 60; i++) {
        const double apex = 1.6 + 0.0171 * i, rate = rates[i % 3];
        if (fabs(apex - 2.235) < 0.02) continue;
        ball_fixture f =
            fixture_create((vrc_ball_desc){.position = {0, 0.25f, 0},
                                           .velocity = xyz(i % 2, sqrt(2 * G * (apex - 0.25)), 0),
                                           .radius = 0.25f});
        fixture_add_floor(&f, 20, 1, NULL);
        add_platform(&f);
        fixture_run(&f, 3, rate);
        assert_near(f.now->position.y, apex > 2.235 ? 2.25 : 0.25, 1e-3);
        fixture_destroy(&f);
    }
}

static void a_fast_ball_stops_on_it_and_rides_it(void **state)
{
    (void)state;
    ball_fixture f =
        fixture_create((vrc_ball_desc){.position = {0, 9, 0}, .velocity = {0, -900, 0}, .radius = 0.05f});
    const vrc_instance platform = add_platform(&f);
    for (int frame = 0; frame < 60; frame++) {
        const vrc_mat4 up = vrc_mat4_translation(xyz(0, 0.1 * frame, 0));
        assert_ok(vrc_scene_move(f.scene, platform, &up));
        fixture_step(&f, 60);
        assert_near(f.now->position.y, 2.05 + 0.1 * frame, 1e-3);
    }
    fixture_destroy(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_lands_on_one_only_after_clearing_it),
                                       cmocka_unit_test(a_fast_ball_stops_on_it_and_rides_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
