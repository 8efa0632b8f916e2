/* Bodies against one another: collisions, ties and sleep. */
#include "body_fixture.h"

#define FLOATING "gravity 0 0 0\n"

BODY_TEST(colliding_bodies_share_their_momentum_at_any_speed)
{
    for (int speed = 2; speed <= 2000; speed *= 10) {
        fixture_clear(f);
        const vrc_body *light =
            fixture_add_body(f, FLOATING "particle p 0 0 0", STILL, v3((float)speed, 0, 0));
        const vrc_body *heavy = fixture_add_body(f, FLOATING "particle p 1 0 0 mass 3", STILL, STILL);
        fixture_run(f, 1);
        assert_near(vrc_body_velocity(light, 0).x, speed / 4.0, 1e-4 * speed);
        assert_near(vrc_body_velocity(heavy, 0).x, speed / 4.0, 1e-4 * speed);
        assert_near(center_of(heavy).x - center_of(light).x, 0.1, 0.002);
    }
}

BODY_TEST(crossed_bones_collide)
{
    fixture_add_body(f, "particle a -1 0 0 pinned\nparticle b 1 0 0 pinned\nbone a b", STILL, STILL);
    const vrc_body *bar =
        fixture_add_body(f, "particle a 0 1 -1\nparticle b 0 1 1\nbone a b", STILL, v3(0, -30, 0));
    fixture_run(f, 0.5);
    assert_vec3_near(center_of(bar), 0, 0.1, 0, 0.005);
}

BODY_TEST(boxes_stack_and_fall_when_the_lowest_goes)
{
    fixture_add_floor(f);
    vrc_body *lowest = fixture_add_body(f, "box slab -1 0 -1 1 .5 1 mass 40", STILL, STILL);
    const vrc_body *boxes[3];
    for (int i = 0; i < 3; i++)
        boxes[i] = fixture_add_body(f, CUBE, v3(0.03f * (float)i, 0.8f + 0.6f * (float)i, 0), STILL);
    fixture_run(f, 5);
    for (int i = 0; i < 3; i++) {
        assert_vec3_near(center_of(boxes[i]), 0.03 * i, 0.75 + 0.5 * i, 0, 0.02);
        assert_true(vrc_body_is_asleep(boxes[i]));
    }
    vrc_body_destroy(lowest);
    fixture_run(f, 3);
    for (int i = 0; i < 3; i++) assert_near(center_of(boxes[i]).y, 0.25 + 0.5 * i, 0.01);
}

BODY_TEST(a_stack_of_eight_sleeps_and_wakes_as_one_island)
{
    fixture_add_floor(f);
    const vrc_body *boxes[8];
    for (int i = 0; i < 8; i++)
        boxes[i] = fixture_add_body(f, CUBE, v3(0, 0.25f + 0.5f * (float)i, 0), STILL);
    fixture_run(f, 2);
    for (int i = 0; i < 8; i++) {
        assert_vec3_near(center_of(boxes[i]), 0, 0.25 + 0.5 * i, 0, 0.02);
        assert_true(vrc_body_is_asleep(boxes[i]));
    }
    fixture_add_body(f, "box hammer -.2 -.2 -.2 .2 .2 .2 mass 40", v3(-0.01f, 5, 0), v3(0, -30, 0));
    for (int frame = 0; frame < 30; frame++) {
        fixture_run(f, FRAME);
        for (int i = 0; i < 7; i++)
            assert_between(vrc_vec3_distance(center_of(boxes[i]), center_of(boxes[i + 1])), 0.45, 0.6);
    }
}

BODY_TEST(boxes_placed_in_one_another_come_apart_slowly)
{
    fixture_add_floor(f);
    for (int trial = 0; trial < 6; trial++) {
        fixture_clear(f);
        const vrc_mat4 beside = placed(v3(0.03f * (float)trial, 0.25f, 0), v3(0, 1, 0), 0.2f * (float)trial);
        const vrc_body *first = fixture_add_body(f, CUBE, v3(0, 0.25f, 0), STILL);
        const vrc_body *second = fixture_add_body_with(f, CUBE, (vrc_body_desc){.transform = &beside});
        for (int frame = 0; frame < 240; frame++) {
            fixture_run(f, FRAME);
            /* They part at five radii a second. The shortest way may be up, and then one may topple off. */
            if (frame < 60) assert_between(v3_length(vrc_body_velocity(first, VRC_WHOLE_BODY)), 0, 0.3);
        }
        assert_between(vrc_vec3_distance(center_of(first), center_of(second)), 0.495, 0.8);
    }
}

BODY_TEST(the_broad_phase_finds_pairs_along_any_axis)
{
    for (int axis = 0; axis < 3; axis++) {
        fixture_clear(f);
        const vrc_vec3 direction = (vrc_vec3[]){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}[axis];
        const vrc_body *first =
            fixture_add_body(f, FLOATING "particle p 0 0 0", STILL, v3_scale(direction, 40));
        for (int i = 3; i > 0; i--)
            fixture_add_body(f, FLOATING "particle p 0 0 0", v3_scale(direction, (float)i), STILL);
        fixture_run(f, 1);
        assert_near(v3_dot(vrc_body_velocity(first, 0), direction), 10, 0.5);
    }
}

BODY_TEST(a_heap_of_ragdolls_gains_no_energy)
{
    fixture_add_floor(f);
    const vrc_body *bodies[6];
    double start = 0, end = 0;
    for (int i = 0; i < 6; i++) {
        const vrc_mat4 lying = placed(v3(0, 0.5f + 0.7f * (float)i, 0), v3(1, 0, (float)i - 2), 1.57f);
        bodies[i] = fixture_add_body_with(f, "human.skeleton", (vrc_body_desc){.transform = &lying});
        start += energy_of(bodies[i]);
    }
    for (int frame = 0; frame < 300; frame++) {
        fixture_run(f, FRAME);
        end = 0;
        for (int i = 0; i < 6; i++) end += energy_of(bodies[i]);
        assert_between(end, 0, 1.01 * start);
    }
    assert_between(end, 0, 6 * 70 * GRAVITY * 0.4);
}

BODY_TEST(a_bystander_stands_until_hit_and_again_after_a_reset)
{
    fixture_add_floor(f);
    vrc_body *human =
        fixture_add_body_with(f, "human.skeleton", (vrc_body_desc){.flags = VRC_BODY_STARTS_ASLEEP});
    const vrc_vec3 standing = center_of(human);
    vrc_body *box = fixture_add_body(f, "friction 0\n" CUBE, v3(-2, 0.25f, 0.5f), v3(4, 0, 0));
    fixture_run(f, 1);
    assert_vec3_near(center_of(human), standing.x, standing.y, standing.z, 0);

    const vrc_mat4 in_line = vrc_mat4_translation(v3(-2, 0.25f, 0));
    assert_ok(vrc_body_reset(box, &in_line));
    assert_ok(vrc_body_add_impulse(box, VRC_WHOLE_BODY, v3(40, 0, 0), VRC_AXES_WORLD));
    fixture_run(f, 3);
    assert_between(center_of(human).y, 0.05, 0.5);

    vrc_body_destroy(box);
    assert_ok(vrc_body_reset(human, NULL));
    fixture_run(f, 1);
    assert_true(vrc_body_is_asleep(human));
    assert_vec3_near(center_of(human), standing.x, standing.y, standing.z, 0);
}

BODY_TEST(a_tie_holds_until_it_is_cut)
{
    vrc_body *hook = fixture_add_body(f, "particle p 0 0 0 pinned", STILL, STILL);
    vrc_body *first = fixture_add_body(f, "particle p 0 -1 0", STILL, STILL);
    vrc_body *second = fixture_add_body(f, "particle p 0 -2 0", STILL, STILL);
    assert_ok(vrc_body_tie(first, 0, hook, 0, 0, 1.5f));
    assert_ok(vrc_body_tie(first, 0, second, 0, 1, 1));
    fixture_run(f, 3);
    assert_vec3_near(center_of(second), 0, -2.5, 0, 0.002);
    assert_true(vrc_body_is_asleep(second));

    assert_ok(vrc_body_untie(second, first));
    fixture_run(f, 1);
    assert_near(center_of(second).y, -2.5 - GRAVITY / 2, 0.03);
    assert_near(center_of(first).y, -1.5, 0.002);
    vrc_body_destroy(hook);
    fixture_run(f, 1);
    assert_near(center_of(first).y, -1.5 - GRAVITY / 2, 0.03);
}

BODY_TEST(a_ragdoll_hangs_by_one_hand_from_a_box)
{
    fixture_add_box(f, v3(-1, -9, -1), v3(1, 0, 1));
    vrc_body *box = fixture_add_body(f, "box b .3 0 -.5 1.1 .3 .5 mass 800", STILL, STILL);
    vrc_body *human = fixture_add_body(f, "human.skeleton", STILL, STILL);
    const uint32_t left_hand = 5;
    const vrc_mat4 beside =
        vrc_mat4_translation(v3_sub(vrc_body_position(box, 3), vrc_body_position(human, left_hand)));
    assert_ok(vrc_body_reset(human, &beside));
    assert_ok(vrc_body_tie(human, left_hand, box, 3, 0, 0));
    fixture_run(f, 3);
    assert_near(vrc_vec3_distance(vrc_body_position(human, left_hand), vrc_body_position(box, 3)), 0, 0.01);
    assert_vec3_near(center_of(box), 0.7, 0.15, 0, 0.01);
}

BODY_TEST(a_short_tie_and_a_stretched_pose_add_no_speed)
{
    vrc_body *human = fixture_add_body(f, "human.skeleton", STILL, STILL);
    vrc_body *box = fixture_add_body(f, FLOATING CUBE, v3(-1, 1, 0), STILL);
    vrc_vec3 pose[17];
    for (uint32_t i = 0; i < COUNT_OF(pose); i++) pose[i] = v3_scale(vrc_body_position(human, i), 1.2f);
    assert_ok(vrc_body_set_gravity(human, STILL));
    assert_ok(vrc_body_set_pose(human, pose, NULL, COUNT_OF(pose)));
    fixture_run(f, 0.1);
    assert_ok(vrc_body_tie(box, 7, human, 5, 0, 0));
    fixture_run(f, 0.1);
    assert_near(vrc_vec3_distance(vrc_body_position(box, 7), vrc_body_position(human, 5)), 0, 0.002);
    for (uint32_t i = 0; i < COUNT_OF(pose); i++)
        assert_between(v3_length(vrc_body_velocity(human, i)), 0, 0.5);
}

BODY_TEST(a_pose_is_taken_without_passing_through_anything)
{
    fixture_add_floor(f);
    vrc_body *body = fixture_add_body(f, FLOATING "particle p 0 1 0", STILL, STILL);
    fixture_run(f, 1);
    assert_ok(vrc_body_set_pose(body, &(vrc_vec3){0, -1, 0}, &(vrc_vec3){1, 0, 0}, 1));
    fixture_run(f, 1);
    assert_vec3_near(center_of(body), 1, -1, 0, 1e-5);
}

BODY_TEST(a_heavy_crate_rests_on_a_pebble)
{
    fixture_add_floor(f);
    for (int trial = 0; trial < 4; trial++) {
        fixture_clear(f);
        const vrc_body *pebble = fixture_add_body(f, "particle p .03 .05 .02 mass .2", STILL, STILL);
        const vrc_body *crate = fixture_add_body(
            f, trial % 2 ? "box c -.5 0 -.5 .5 1 .5 mass 200" : "box c -.5 0 -.5 .5 1 .5 mass 2000",
            v3(0, 0.2f + 0.6f * (float)trial, 0), STILL);
        fixture_run(f, 3);
        assert_between(vrc_vec3_distance(center_of(pebble), center_of(crate)), 0.545, 2);
        assert_near(center_of(pebble).y, 0.05, 0.005);
    }
}

static void assert_all_fall_asleep(body_fixture *f, const vrc_body **bodies, size_t count, double max_speed)
{
    size_t awake = count;
    for (int frame = 0; frame < 900 && awake; frame++) {
        fixture_run(f, FRAME);
        awake = 0;
        for (size_t i = 0; i < count; i++) {
            awake += !vrc_body_is_asleep(bodies[i]);
            assert_between(top_speed_of(bodies[i]), 0, max_speed);
        }
    }
    assert_int_equal(awake, 0);
}

BODY_TEST(a_heap_of_twelve_ragdolls_falls_asleep)
{
    fixture_add_floor(f);
    const vrc_body *bodies[12];
    rng r = {8};
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        const vrc_mat4 tilt = placed(v3(0, 3, 0), random_direction(&r), 2);
        bodies[i] = fixture_add_body_with(f, "human.skeleton",
                                          (vrc_body_desc){.transform = &tilt, .velocity = {0, -2, 0}});
        fixture_run(f, 0.5);
    }
    assert_all_fall_asleep(f, bodies, COUNT_OF(bodies), 20);
}

BODY_TEST(ragdolls_made_on_one_spot_part_gently)
{
    fixture_add_floor(f);
    const vrc_body *bodies[6];
    for (size_t i = 0; i < COUNT_OF(bodies); i++)
        bodies[i] = fixture_add_body(f, "human.skeleton", STILL, STILL);
    assert_all_fall_asleep(f, bodies, COUNT_OF(bodies), 8); /* A head falls at 6 m/s. */
}

BODY_TEST(removing_some_of_many_bodies_wakes_just_those_on_them)
{
    enum { SIDE = 9, COUNT = SIDE * SIDE };
    fixture_add_floor(f);
    vrc_body *lower[COUNT];
    const vrc_body *upper[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const int row = i / SIDE;
        lower[i] = fixture_add_body(f, "particle p 0 .05 0", v3((float)(i % SIDE), 0, (float)row), STILL);
        upper[i] = fixture_add_body(f, "particle p 0 .15 0", v3((float)(i % SIDE), 0, (float)row), STILL);
    }
    fixture_run(f, 1);
    for (int i = 0; i < COUNT; i++) {
        const vrc_mat4 away = vrc_mat4_translation(v3((float)i / 4, 0, -5));
        if (i % 4 == 1) assert_ok(vrc_body_reset(lower[i], &away));
        if (i % 4 > 1) vrc_body_destroy(lower[i]);
        assert_int_equal(vrc_body_is_asleep(upper[i]), i % 4 == 0);
    }
    fixture_run(f, 1);
    for (int i = 0; i < COUNT; i++) assert_near(center_of(upper[i]).y, i % 4 ? 0.05 : 0.15, 0.005);
}

BODY_TEST(a_long_rope_lies_across_another)
{
    fixture_add_floor(f);
    fixture_add_body(f, "particle a -20 .05 0\nparticle b 20 .05 0\nrope a b segments 200", STILL, STILL);
    const vrc_body *upper = fixture_add_body(f,
                                             "particle m 0 .2 0\nparticle a 0 .2 -9\nparticle b 0 .2 9\nrope "
                                             "a m segments 40\nrope m b segments 40",
                                             v3(7.1f, 0, 0), STILL);
    fixture_run(f, 0.5);
    assert_near(vrc_body_position(upper, 0).y, 0.15, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(colliding_bodies_share_their_momentum_at_any_speed),
        WITH_FIXTURE(crossed_bones_collide),
        WITH_FIXTURE(boxes_stack_and_fall_when_the_lowest_goes),
        WITH_FIXTURE(a_stack_of_eight_sleeps_and_wakes_as_one_island),
        WITH_FIXTURE(boxes_placed_in_one_another_come_apart_slowly),
        WITH_FIXTURE(the_broad_phase_finds_pairs_along_any_axis),
        WITH_FIXTURE(a_heap_of_ragdolls_gains_no_energy),
        WITH_FIXTURE(a_bystander_stands_until_hit_and_again_after_a_reset),
        WITH_FIXTURE(a_tie_holds_until_it_is_cut),
        WITH_FIXTURE(a_ragdoll_hangs_by_one_hand_from_a_box),
        WITH_FIXTURE(a_short_tie_and_a_stretched_pose_add_no_speed),
        WITH_FIXTURE(a_pose_is_taken_without_passing_through_anything),
        WITH_FIXTURE(a_heavy_crate_rests_on_a_pebble),
        WITH_FIXTURE(a_heap_of_twelve_ragdolls_falls_asleep),
        WITH_FIXTURE(ragdolls_made_on_one_spot_part_gently),
        WITH_FIXTURE(removing_some_of_many_bodies_wakes_just_those_on_them),
        WITH_FIXTURE(a_long_rope_lies_across_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
