/* Bodies on platforms, however the moves and the steps are timed. */
#include "body_fixture.h"

typedef struct timing {
    double step_rate;
    double move_rate; /* Zero for one move a step, and negative for a random number of them. */
    double unevenness;
} timing;

static vrc_mat4 wagon_at(double t)
{
    return vrc_mat4_translation(v3((float)(t < 4 ? 1.25 * t * t : 10 * t - 20), 0, 0));
}
static vrc_mat4 lift_at(double t) { return vrc_mat4_translation(v3(0, (float)(2 - 2 * cos(t)), 0)); }
static vrc_mat4 turntable_at(double t)
{
    return placed(STILL, v3(0, 1, 0), (float)(t < 4 ? t * t / 8 : t - 2));
}

/* Returns how far a stack of two crates strays from its place on a platform. */
static double ride(body_fixture *f, vrc_instance platform, vrc_mat4 (*pose_at)(double), timing timed)
{
    fixture_clear(f);
    assert_ok(vrc_scene_teleport(f->scene, platform, NULL));
    const vrc_vec3 place = v3(2, 0.75f, 0);
    fixture_add_body(f, CUBE, v3(2, 0.25f, 0), STILL);
    const vrc_body *top = fixture_add_body(f, CUBE, place, STILL);
    fixture_run(f, 1);
    rng r = {6};
    vrc_mat4 pose = pose_at(0);
    double time = 0, moved_at = 0, worst = 0;
    while (time < 5) {
        const float dt = (float)((1 + timed.unevenness * random_between(&r, -1, 1)) / timed.step_rate);
        const double interval = timed.move_rate > 0
                                    ? 1 / timed.move_rate
                                    : (double)dt / (timed.move_rate < 0 ? 1 + random_below(&r, 12) : 1);
        time += dt;
        while (moved_at + interval <= time + 1e-9) {
            moved_at += interval;
            pose = pose_at(moved_at);
            assert_ok(vrc_scene_move(f->scene, platform, &pose));
        }
        assert_ok(vrc_body_system_step(f->system, f->scene, dt));
        worst = fmax(worst, vrc_vec3_distance(center_of(top), vrc_mat4_transform_point(&pose, place)));
    }
    assert_true(v3_is_finite(center_of(top)));
    return worst;
}

BODY_TEST(crates_ride_at_any_rate_of_steps_and_of_moves)
{
    const vrc_instance platform = fixture_add_box(f, v3(-5, -0.2f, -5), v3(5, 0, 5));
    const timing timings[] = {{72, 0, 0},    {90, 0, 0.7}, {144, 0, 0},  {500, 0, 0.7},
                              {90, -1, 0.7}, {60, 50, 0},  {144, 50, 0}, {90, 20, 0},
                              {90, 50, 0.7}, {60, 144, 0}, {30, 1000, 0}};
    for (size_t i = 0; i < COUNT_OF(timings); i++) {
        /* A call that takes no substep leaves a crate behind by up to half of one: 21 mm on the wagon. */
        assert_between(ride(f, platform, wagon_at, timings[i]), 0, 0.07);
        assert_between(ride(f, platform, lift_at, timings[i]), 0, 0.04);
        assert_between(ride(f, platform, turntable_at, timings[i]), 0, 0.04);
    }
}

BODY_TEST(a_lift_of_many_parts_carries_a_crate)
{
    vrc_instance parts[71];
    for (size_t i = 0; i + 1 < COUNT_OF(parts); i++) { /* Rails whose bounds hold the crate. */
        const float y = 0.005f * (float)i;
        soup rails = {0};
        soup_add(&rails, v3(-2, y, -2), v3(2, y, -2), v3(2, y + 0.02f, -2));
        soup_add(&rails, v3(-2, y, 2), v3(2, y, 2), v3(2, y + 0.02f, 2));
        parts[i] = soup_place(&rails, f->scene, NULL);
    }
    parts[COUNT_OF(parts) - 1] = fixture_add_box(f, v3(-2, -0.05f, -2), v3(2, 0, 2));
    const vrc_body *crate = fixture_add_body(f, CUBE, v3(0, 0.25f, 0), STILL);
    for (int frame = 0; frame < 30; frame++) {
        const float y = (float)(frame * frame) / 1200;
        const vrc_mat4 pose = vrc_mat4_translation(v3(0, y, 0));
        for (size_t i = 0; i < COUNT_OF(parts); i++) assert_ok(vrc_scene_move(f->scene, parts[i], &pose));
        fixture_run(f, FRAME);
        assert_near(center_of(crate).y, y + 0.25, 0.005);
    }
}

BODY_TEST(a_wall_stops_the_rider_of_a_ticking_platform)
{
    const vrc_instance belt = fixture_add_box(f, v3(-20, -0.2f, -1), v3(20, 0, 1));
    fixture_add_box(f, v3(2, 0.01f, -1), v3(3, 2, 1));
    const vrc_body *crate = fixture_add_body(f, "friction 0.3\n" CUBE, v3(0, 0.25f, 0), STILL);
    for (int frame = 0, tick = 0; frame < 3 * 144; frame++) {
        if (frame * 50 / 144 > tick) {
            const vrc_mat4 pose = vrc_mat4_translation(v3(0.04f * (float)++tick, 0, 0));
            assert_ok(vrc_scene_move(f->scene, belt, &pose));
        }
        assert_ok(vrc_body_system_step(f->system, f->scene, 1.0f / 144));
        if (frame > 2 * 144) assert_vec3_near(center_of(crate), 1.75, 0.25, 0, 0.005);
    }
}

BODY_TEST(a_ticking_wall_gives_its_true_speed)
{
    fixture_add_floor(f);
    const vrc_instance wall = fixture_add_box(f, v3(-0.05f, 0, -1), v3(0, 2, 1));
    const int rates[][2] = {{30, 240}, {20, 144}, {10, 90}, {50, 144}};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        const int moves = rates[i][0], steps = rates[i][1];
        fixture_clear(f);
        assert_ok(vrc_scene_teleport(f->scene, wall, NULL));
        const vrc_body *crate = fixture_add_body(f, CUBE, v3(1, 0.25f, 0), STILL);
        fixture_run(f, 1);
        assert_true(vrc_body_is_asleep(crate));
        for (int step = 1; step <= 2 * steps; step++) {
            const int tick = step * moves / steps;
            const vrc_mat4 pose = vrc_mat4_translation(v3(2 * (float)tick / (float)moves, 0, 0));
            if (tick > (step - 1) * moves / steps) assert_ok(vrc_scene_move(f->scene, wall, &pose));
            assert_ok(vrc_body_system_step(f->system, f->scene, 1 / (float)steps));
            assert_between(vrc_body_velocity(crate, VRC_WHOLE_BODY).x, -0.5, 3);
        }
        assert_between(center_of(crate).x, 4.2, 4.75);
    }
}

BODY_TEST(a_ticking_deck_of_narrow_planks_carries_a_crate)
{
    enum { PLANKS = 200 };
    vrc_instance planks[PLANKS];
    for (int i = 0; i < PLANKS; i++)
        planks[i] = fixture_add_box(f, v3((float)i / 50 - 2, -0.1f, -2), v3((float)(i + 1) / 50 - 2, 0, 2));
    const vrc_body *crate = fixture_add_body(f, CUBE, v3(0, 0.25f, 0), STILL);
    fixture_run(f, 1);
    float travel = 0;
    for (int step = 1, tick = 0; step <= 216; step++) {
        if (step * 50 / 144 > tick) {
            tick++;
            travel = 0.4f * (float)(tick * tick) / 2500;
            const vrc_mat4 pose = vrc_mat4_translation(v3(travel, travel, 0));
            for (int i = PLANKS; i-- > 0;) assert_ok(vrc_scene_move(f->scene, planks[i], &pose));
        }
        assert_ok(vrc_body_system_step(f->system, f->scene, 1.0f / 144));
    }
    assert_vec3_near(center_of(crate), travel, travel + 0.25, 0, 0.1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(crates_ride_at_any_rate_of_steps_and_of_moves),
        WITH_FIXTURE(a_lift_of_many_parts_carries_a_crate),
        WITH_FIXTURE(a_wall_stops_the_rider_of_a_ticking_platform),
        WITH_FIXTURE(a_ticking_wall_gives_its_true_speed),
        WITH_FIXTURE(a_ticking_deck_of_narrow_planks_carries_a_crate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
