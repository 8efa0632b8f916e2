/* Bodies against a static scene. */
#include "body_fixture.h"

#define BAR "particle a -.5 0 0 radius .03\nparticle b .5 0 0 radius .03\nbone a b"

BODY_TEST(a_tilted_box_gains_no_energy_and_comes_to_rest)
{
    fixture_add_floor(f);
    const char *boxes[] = {CUBE, "box plank -.5 -.02 -.2 .5 .02 .2", "box post -.05 -.4 -.05 .05 .4 .05"};
    rng r = {1};
    for (size_t trial = 0; trial < 9; trial++) {
        fixture_clear(f);
        const vrc_mat4 tilt = placed(v3(0, 1, 0), random_direction(&r), 0.7f);
        const vrc_body *box = fixture_add_body_with(f, boxes[trial % 3], (vrc_body_desc){.transform = &tilt});
        const double energy = energy_of(box), diagonal = distance_between(box, 0, 7);
        for (int frame = 0; frame < 600; frame++) {
            fixture_run(f, FRAME);
            assert_between(energy_of(box), 0, 1.01 * energy);
            assert_between(depth_of(f, box), 0, 0.005);
        }
        assert_true(vrc_body_is_asleep(box));
        assert_near(distance_between(box, 0, 7), diagonal, 0.002);
    }
}

BODY_TEST(a_box_that_stays_awake_stays_put_for_ten_minutes)
{
    fixture_add_floor(f);
    const vrc_mat4 tilt = placed(v3(0, 1, 0), v3(1, 0, 2), 0.5f);
    const vrc_body *box =
        fixture_add_body_with(f, CUBE, (vrc_body_desc){.flags = VRC_BODY_STAYS_AWAKE, .transform = &tilt});
    fixture_run(f, 10);
    const vrc_vec3 rested = center_of(box);
    fixture_run(f, 600);
    assert_false(vrc_body_is_asleep(box));
    assert_near(rested.y, 0.25, 0.001);
    assert_vec3_near(center_of(box), rested.x, rested.y, rested.z, 0.001);
}

BODY_TEST(a_ragdoll_stays_whole_and_on_its_side_of_a_quad_at_any_speed)
{
    soup wall = {0};
    soup_add_quad(&wall, v3(3, -1e6f, -1e6f), v3(3, 1e6f, -1e6f), v3(3, 1e6f, 1e6f), v3(3, -1e6f, 1e6f));
    soup_place(&wall, f->scene, NULL);
    rng r = {2};
    for (int trial = 0; trial < 12; trial++) {
        fixture_clear(f);
        const float speed = (float[]){20, 20, 100, 1000, 1e4f, 1e6f}[trial % 6];
        const vrc_mat4 tilt = placed(STILL, random_direction(&r), 2);
        const vrc_body *model = fixture_add_body_with(
            f, "human.skeleton", (vrc_body_desc){.flags = VRC_BODY_STARTS_ASLEEP, .groups = 1});
        const vrc_body *body = fixture_add_body_with(
            f, "human.skeleton", (vrc_body_desc){.transform = &tilt, .velocity = {speed, 0, 0}, .groups = 1});
        float farthest = 0;
        for (int frame = 0; frame < 180; frame++) {
            fixture_run(f, FRAME);
            farthest = fmaxf(farthest, bounds_of(body).max.x);
        }
        assert_between(farthest, speed > 100 ? 0 : 2.8, 2.99);
        assert_between(strain_of(body, model), 0, 0.05);
    }
}

BODY_TEST(no_bone_is_ever_through_a_cluttered_room)
{
    rng r = {3};
    soup clutter = {0};
    soup_add_scattered(&clutter, 150, 4, 1, &r);
    soup_place(&clutter, f->scene, NULL);
    fixture_add_box(f, v3(-5, -5, -5), v3(5, 9, 5));
    for (int trial = 0; trial < 12; trial++) {
        fixture_clear(f);
        const char *kind = (const char *[]){"human.skeleton", "spider.skeleton", BAR}[trial % 3];
        vrc_body *body = fixture_add_body(f, kind, v3(0, 7, 0), STILL);
        for (int frame = 0; frame < 90; frame++) {
            const float kick = vrc_body_mass(body, VRC_WHOLE_BODY) * (trial < 6 ? 15.0f : 300.0f);
            if (frame % 15 == 0)
                assert_ok(vrc_body_add_impulse(body, VRC_WHOLE_BODY, v3_scale(random_direction(&r), kick),
                                               VRC_AXES_WORLD));
            fixture_run(f, FRAME);
            vrc_capsule bone;
            for (uint32_t i = 0; vrc_body_bone(body, i, &bone); i++)
                assert_false(
                    vrc_scene_blocks_ray(f->scene, &(vrc_ray){bone.a, 0, v3_sub(bone.b, bone.a), 1}, NULL));
            assert_true(v3_is_within(v3_sub(center_of(body), v3(0, 2, 0)), 7));
        }
    }
}

BODY_TEST(a_ridge_stops_a_bone)
{
    fixture_add_box(f, v3(-0.05f, -1, -2), v3(0.05f, 0, 2));
    for (int speed = 0; speed <= 1000; speed = 10 * speed + 10) {
        fixture_clear(f);
        const vrc_body *bar = fixture_add_body(f, BAR, v3(0, 1, 0), v3(0, (float)-speed, 0));
        fixture_run(f, speed ? 0.15 : 3);
        assert_vec3_near(center_of(bar), 0, 0.03, 0, speed ? 0.1 : 0.005);
    }
}

BODY_TEST(a_spinning_bone_does_not_turn_through_an_edge)
{
    soup blade = {0};
    soup_add(&blade, v3(0.3f, 0, 0), v3(0.3f, -9, 9), v3(0.3f, -9, -9));
    soup_place(&blade, f->scene, NULL);
    for (int speed = 5; speed < 200; speed += speed / 4) {
        fixture_clear(f);
        vrc_body *bar = fixture_add_body(f, "gravity 0 0 0\n" BAR, v3(0, 0.04f, 0), STILL);
        fixture_run(f, FRAME);
        assert_ok(vrc_body_add_impulse(bar, 0, v3(0, (float)speed, 0), VRC_AXES_WORLD));
        assert_ok(vrc_body_add_impulse(bar, 1, v3(0, (float)-speed, 0), VRC_AXES_WORLD));
        for (int step = 0; step < 20; step++) {
            assert_ok(vrc_body_system_step(f->system, f->scene, 1.0f / 240));
            assert_between(depth_of(f, bar), 0, 0.015);
        }
    }
}

BODY_TEST(a_bone_bridges_two_ridges_and_tips_off_one)
{
    fixture_add_box(f, v3(-0.3f, -1, -1), v3(-0.25f, 0, 3));
    fixture_add_box(f, v3(0.25f, -1, -1), v3(0.3f, 0, 1));
    const vrc_body *bridge = fixture_add_body(f, BAR, v3(0, 0.5f, 0), STILL);
    const vrc_body *seesaw = fixture_add_body(f, BAR, v3(0, 0.5f, 2), STILL);
    fixture_run(f, 3);
    assert_vec3_near(vrc_body_position(bridge, 0), -0.5, 0.03, 0, 0.005);
    assert_true(vrc_body_is_asleep(bridge));
    assert_between(center_of(seesaw).y, -100, -2);
}

BODY_TEST(a_box_lands_on_a_post_with_its_face)
{
    fixture_add_box(f, v3(-0.08f, -1, -0.08f), v3(0.08f, 0, 0.08f));
    const vrc_body *box = fixture_add_body(f, CUBE, v3(0, 1, 0), STILL);
    fixture_run(f, 2);
    assert_vec3_near(center_of(box), 0, 0.25, 0, 0.01);
}

BODY_TEST(no_speed_drives_a_box_onto_a_post)
{
    fixture_add_box(f, v3(-0.02f, -3, -0.02f), v3(0.02f, 0, 0.02f));
    rng r = {4};
    for (int trial = 0; trial < 84; trial++) {
        fixture_clear(f);
        const vrc_mat4 tilt =
            placed(v3(0.1f, 1.5f, 0), random_direction(&r), (trial < 24 ? 0.02f : 0.1f) * (float)trial);
        const vrc_body_desc thrown = {.transform = &tilt,
                                      .velocity = {0, (float[]){-3000, -300, -81, -729}[trial % 4], 0}};
        const vrc_body *body = fixture_add_body_with(f, "box b -.6 -.2 -.6 .6 .2 .6", thrown);
        for (int step = 0; step < 20; step++) {
            assert_ok(vrc_body_system_step(f->system, f->scene, 1.0f / 240));
            vrc_obb core;
            assert_true(vrc_body_box(body, 0, &core));
            core.half_size = v3(0.57f, 0.17f, 0.57f);
            assert_false(vrc_scene_overlaps_obb(f->scene, &core, NULL));
        }
    }
}

BODY_TEST(internal_edges_cause_no_ghost_collisions)
{
    soup tiles = {0};
    soup_add_tiles(&tiles, v3(-1, 0, -1), v3(0, 0, 0.1f), v3(0.1f, 0, 0), 40, 90);
    soup_place(&tiles, f->scene, NULL);
    const vrc_body *bodies[] = {fixture_add_body(f, "friction 0\n" CUBE, v3(0, 0.25f, 0), v3(3, 0, 0)),
                                fixture_add_body(f, "friction 0\n" BAR, v3(0, 0.03f, 2), v3(3, 0, 0))};
    for (int frame = 0; frame < 120; frame++) {
        fixture_run(f, FRAME);
        for (int i = 0; i < 2; i++)
            assert_vec3_near(vrc_body_velocity(bodies[i], VRC_WHOLE_BODY), 3, 0, 0, 0.03);
    }
}

BODY_TEST(the_shipped_figures_fall_down_stairs_and_go_to_sleep)
{
    fixture_add_floor(f);
    for (int i = 0; i < 6; i++)
        fixture_add_box(f, v3(-3, 0, -9), v3(1 - 0.28f * (float)i, 0.18f * (float)(i + 1), 9));
    for (int trial = 0; trial < 6; trial++) {
        fixture_clear(f);
        const vrc_body *body = fixture_add_body(f, trial % 3 ? "human.skeleton" : "spider.skeleton",
                                                v3(-0.5f, 1.3f, 0), v3(0.5f * (float)trial, 0, 1));
        const double energy = energy_of(body);
        for (int frame = 0; frame < 900 && !vrc_body_is_asleep(body); frame++) {
            fixture_run(f, FRAME);
            assert_between(energy_of(body), 0, 1.01 * energy);
            assert_between(depth_of(f, body), 0, 0.005);
        }
        assert_true(vrc_body_is_asleep(body));
    }
}

BODY_TEST(tumbling_bones_stay_out_of_the_edges_of_stairs)
{
    fixture_add_floor(f);
    for (int i = 0; i < 10; i++)
        fixture_add_box(f, v3(-3, 0, -9), v3(2 - 0.28f * (float)i, 0.18f * (float)(i + 1), 9));
    rng r = {5};
    for (int trial = 0; trial < 16; trial++) {
        fixture_clear(f);
        const vrc_mat4 tilt = placed(v3(-0.3f, 3.6f, 0), random_direction(&r), 0.2f * (float)trial);
        const vrc_body_desc thrown = {.transform = &tilt, .velocity = {1.5f, trial % 2 ? 0 : -15, 0}};
        const vrc_body *body = fixture_add_body_with(f, "human.skeleton", thrown);
        for (int frame = 0; frame < 120; frame++) {
            fixture_run(f, FRAME);
            assert_between(depth_of(f, body), 0, 0.005);
        }
    }
}

BODY_TEST(a_bone_that_tips_over_a_boundary_edge_stays_out_of_it)
{
    soup sheet = {0};
    soup_add_quad(&sheet, v3(-9, 0, -9), v3(-9, 0, 9), v3(0, 0, 9), v3(0, 0, -9));
    soup_place(&sheet, f->scene, NULL);
    for (int trial = 0; trial < 12; trial++) {
        fixture_clear(f);
        const vrc_mat4 tilt = placed(v3(-0.15f, 0.3f, 0), v3(0, 0, 1), 0.2f + 0.03f * (float)trial);
        const vrc_body *body =
            fixture_add_body_with(f, "particle a -.3 0 0 radius .08\nparticle b .3 0 0 radius .08\nbone a b",
                                  (vrc_body_desc){.transform = &tilt});
        for (int step = 0; step < 120; step++) {
            assert_ok(vrc_body_system_step(f->system, f->scene, 1.0f / 240));
            assert_between(depth_of(f, body), 0, 0.005);
        }
    }
}

BODY_TEST(a_body_placed_in_the_floor_comes_out_slowly)
{
    fixture_add_floor(f);
    const vrc_body *box = fixture_add_body(f, CUBE, v3(0, 0.21f, 0), STILL);
    const vrc_body *human = fixture_add_body(f, "human.skeleton", v3(3, -0.6f, 0), STILL);
    for (int frame = 0; frame < 60; frame++) {
        fixture_run(f, FRAME);
        assert_between(center_of(box).y, 0.21, 0.26);
        assert_between(bounds_of(human).min.y, 0.02, 0.2);
    }
    assert_near(center_of(box).y, 0.25, 0.001);
}

static bool accept_none(void *user, vrc_instance instance, uint32_t triangle)
{
    (void)user, (void)instance, (void)triangle;
    return false;
}

BODY_TEST(a_body_falls_through_what_its_filter_skips)
{
    const vrc_instance floor = fixture_add_floor(f);
    const vrc_filter filters[] = {{.layers = 2}, {.ignore = floor}, {.accept = accept_none}, {.layers = 3}};
    const vrc_body *bodies[4];
    for (int i = 0; i < 4; i++)
        bodies[i] =
            fixture_add_body_with(f, "particle p 0 1 0", (vrc_body_desc){.groups = 1, .filter = &filters[i]});
    fixture_run(f, 1);
    for (int i = 0; i < 4; i++) assert_near(center_of(bodies[i]).y, i < 3 ? 1 - GRAVITY / 2 : 0.05, 0.03);
}

BODY_TEST(thin_ropes_and_limbs_stay_out_of_treads_with_no_thickness)
{
    fixture_add_floor(f);
    soup treads = {0};
    for (int i = 0; i < 10; i++) {
        const float x = 2 - 0.28f * (float)i, y = 0.18f * (float)(i + 1);
        soup_add_quad(&treads, v3(x - 0.28f, y, -9), v3(x - 0.28f, y, 9), v3(x, y, 9), v3(x, y, -9));
    }
    soup_place(&treads, f->scene, NULL);
    const char *rope = "particle a -1 0 0 radius .02 mass .1\nparticle b 1 0 0 radius .02 mass .1\nrope a b";
    rng r = {9};
    for (int trial = 0; trial < 40; trial++) {
        fixture_clear(f);
        const vrc_mat4 tilt = placed(v3(0.03f * (float)trial, 3.7f, 0), random_direction(&r), 2);
        const vrc_body_desc thrown = {.transform = &tilt, .velocity = {1.5f, trial % 4 < 2 ? 0 : -10, 0}};
        const vrc_body *body = fixture_add_body_with(f, trial % 2 ? rope : "human.skeleton", thrown);
        for (int frame = 0; frame < 120; frame++) {
            fixture_run(f, FRAME);
            assert_between(depth_of(f, body), 0, 0.005);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(a_tilted_box_gains_no_energy_and_comes_to_rest),
        WITH_FIXTURE(a_box_that_stays_awake_stays_put_for_ten_minutes),
        WITH_FIXTURE(a_ragdoll_stays_whole_and_on_its_side_of_a_quad_at_any_speed),
        WITH_FIXTURE(no_bone_is_ever_through_a_cluttered_room),
        WITH_FIXTURE(a_ridge_stops_a_bone),
        WITH_FIXTURE(a_spinning_bone_does_not_turn_through_an_edge),
        WITH_FIXTURE(a_bone_bridges_two_ridges_and_tips_off_one),
        WITH_FIXTURE(a_box_lands_on_a_post_with_its_face),
        WITH_FIXTURE(no_speed_drives_a_box_onto_a_post),
        WITH_FIXTURE(internal_edges_cause_no_ghost_collisions),
        WITH_FIXTURE(the_shipped_figures_fall_down_stairs_and_go_to_sleep),
        WITH_FIXTURE(tumbling_bones_stay_out_of_the_edges_of_stairs),
        WITH_FIXTURE(a_bone_that_tips_over_a_boundary_edge_stays_out_of_it),
        WITH_FIXTURE(a_body_placed_in_the_floor_comes_out_slowly),
        WITH_FIXTURE(a_body_falls_through_what_its_filter_skips),
        WITH_FIXTURE(thin_ropes_and_limbs_stay_out_of_treads_with_no_thickness),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
