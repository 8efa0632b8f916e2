/* What is solid for a body: one-way platforms, and its filter. */
#include "body_fixture.h"

#include <stdlib.h>

static const char *const kinds[] = {CUBE, "human.skeleton", "particle p 0 0 0\n",
                                    "particle a 0 0 0\nparticle b 1 1 0\nrope a b segments 8\n",
                                    "box plank -.6 0 -.2 .6 .06 .2\n"};
enum { KINDS = COUNT_OF(kinds) };

static void add_tiles(soup *s, float height, float half, int tiles)
{
    const float side = 2 * half / (float)tiles;
    soup_add_tiles(s, v3(-half, height, -half), v3(0, 0, side), v3(side, 0, 0), tiles, tiles);
}

static vrc_instance place_one_way(body_fixture *f, soup *s, const vrc_mat4 *transform)
{
    const vrc_instance platform = soup_place(s, f->scene, transform);
    assert_ok(vrc_scene_set_flags(f->scene, platform, VRC_INSTANCE_ONE_WAY));
    return platform;
}

/* It faces up, at y = 3. */
static vrc_instance add_platform(body_fixture *f, float half, int tiles)
{
    soup s = {0};
    add_tiles(&s, 3, half, tiles);
    return place_one_way(f, &s, NULL);
}

/* Until its lowest particle is above the platform, a body flies as it does in empty space. */
static void throw_up(body_fixture *f, int kind, float apex, float tilt)
{
    vrc_body_system *platformed = f->system;
    const vrc_mat4 pose = placed(v3(0.1f, 0.8f, 0.2f), v3(0.6f, 0, 0.8f), tilt);
    const vrc_body_desc desc = {.transform = &pose,
                                .velocity = {tilt, sqrtf(2 * (float)GRAVITY * (apex - 0.8f)), 0}};
    const vrc_body *body = fixture_add_body_with(f, kinds[kind], desc);
    assert_ok(vrc_body_system_create(NULL, &f->system, NULL));
    const vrc_body *flying = fixture_add_body_with(f, kinds[kind], desc);
    float highest = 0;
    for (int frame = 0; frame < 210; frame++) {
        assert_ok(vrc_body_system_step(platformed, f->scene, FRAME));
        assert_ok(vrc_body_system_step(f->system, NULL, FRAME));
        highest = fmaxf(highest, bounds_of(flying).min.y);
        if (highest < 2.98f && bounds_of(flying).min.y > 0.5f)
            assert_between(vrc_vec3_distance(center_of(body), center_of(flying)), 0, 1e-3);
        assert_between(strain_of(body, flying), 0, 0.15);
        assert_between(center_of(body).y, 0, apex + 1.2);
    }
    const vrc_aabb bounds = bounds_of(body);
    const bool is_on_top = bounds.min.y > 3, is_below = bounds.max.y < 2;
    if (!(highest > 3.12f ? is_on_top : highest < 2.98f ? is_below : is_on_top || is_below))
        fail_msg("kind %d, which rose to %g, lies from %g to %g", kind, highest, bounds.min.y, bounds.max.y);
    vrc_body_system_destroy(platformed);
    fixture_clear(f);
}

BODY_TEST(a_body_lands_on_one_only_after_clearing_it)
{
    fixture_add_floor(f);
    const int tiles[] = {1, 16, 160};
    for (size_t k = 0; k < COUNT_OF(tiles); k++) {
        const vrc_instance platform = add_platform(f, 8, tiles[k]);
        for (int i = 0; i < 12 * KINDS; i++)
            throw_up(f, i % KINDS, 2 + 0.04f * (float)i + 0.013f * (float)k, 0.3f * (float)(i % 3));
        assert_ok(vrc_scene_remove(f->scene, platform));
    }
}

BODY_TEST(fast_bodies_pass_upwards_and_stop_downwards)
{
    add_platform(f, 50, 10);
    for (int i = 0; i < 4 * KINDS; i++) {
        const float speed = 20 + 9 * (float)i;
        const vrc_body *rising = fixture_add_body(f, kinds[i % KINDS], v3(5, 0, 0), v3(0, speed, 0)),
                       *falling = fixture_add_body(f, kinds[i % KINDS], v3(-5, 6, 0), v3(0, -speed, 0));
        const vrc_body *clear = fixture_add_body(f, kinds[i % KINDS], v3(70, 0, 0), v3(0, speed, 0));
        fixture_run(f, 0.5);
        assert_near(center_of(rising).y, center_of(clear).y, 1e-3);
        assert_between(bounds_of(falling).min.y, 3, 10);
        fixture_clear(f);
    }
}

BODY_TEST(a_body_made_in_one_falls_out)
{
    fixture_add_floor(f);
    add_platform(f, 8, 4);
    for (int i = 0; i < 8; i++) {
        const vrc_body *body = fixture_add_body(
            f, kinds[i % 2], v3(0, i % 2 ? 1.6f + 0.15f * (float)i : 2.85f + 0.05f * (float)i, 0), STILL);
        fixture_run(f, 2.5);
        assert_between(bounds_of(body).max.y, 0, 1.5);
        fixture_clear(f);
    }
}

BODY_TEST(a_rope_hangs_over_a_narrow_one)
{
    add_platform(f, 0.4f, 1);
    const vrc_body *rope = fixture_add_body(f, "particle a -1 0 0\nparticle b 1 0 0\nrope a b segments 16\n",
                                            v3(0, 3.1f, 0), STILL);
    fixture_run(f, 3);
    assert_between(bounds_of(rope).max.y, 3, 3.2);
    assert_between(bounds_of(rope).min.y, 2.3, 2.8);
}

/* The instance is mirrored, which keeps its fronts. */
BODY_TEST(a_lower_floor_of_the_same_mesh_holds_a_body_that_is_in_the_upper)
{
    soup s = {0};
    add_tiles(&s, 3, 8, 4);
    add_tiles(&s, 3.4f, 8, 4);
    const vrc_mat4 mirror = vrc_mat4_compose(STILL, vrc_quat_from_axis_angle(v3(0, 1, 0), 0), v3(-1, 1, 1));
    place_one_way(f, &s, &mirror);
    const vrc_body *crate = fixture_add_body(f, CUBE, v3(1, 2, 0.5f), v3(0, 5.3f, 0));
    fixture_run(f, 2);
    assert_vec3_near(center_of(crate), 1, 3.25, 0.5, 0.01);
    assert_true(vrc_body_is_asleep(crate));
}

BODY_TEST(a_moving_one_passes_down_over_a_body_and_then_lifts_it)
{
    fixture_add_floor(f);
    const vrc_instance platform = add_platform(f, 8, 4);
    const vrc_body *bodies[KINDS];
    for (int i = 0; i < KINDS; i++)
        bodies[i] = fixture_add_body(f, kinds[i], v3(2.5f * (float)i - 5, 0.3f, 0), STILL);
    for (int frame = 0; frame <= 320; frame++) {
        const vrc_mat4 pose = vrc_mat4_translation(v3(0, 0.02f * (float)(abs(frame - 160) - 160), 0));
        assert_ok(vrc_scene_move(f->scene, platform, &pose));
        fixture_run(f, FRAME);
        for (int i = 0; i < KINDS && frame == 160; i++) assert_between(bounds_of(bodies[i]).min.y, 0, 0.15);
    }
    for (int i = 0; i < KINDS; i++) assert_between(bounds_of(bodies[i]).min.y, 3, 3.15);
}

BODY_TEST(a_new_filter_wakes_a_body_and_sensors_stay_open)
{
    const vrc_instance shelf = fixture_add_box(f, v3(-1, 2, -1), v3(1, 2.1f, 1)),
                       sensor = fixture_add_box(f, v3(-1, 1, -1), v3(1, 1.1f, 1));
    fixture_add_floor(f);
    assert_ok(vrc_scene_set_flags(f->scene, sensor, VRC_INSTANCE_SENSOR));
    vrc_body *crate = fixture_add_body(f, CUBE, v3(0, 2.4f, 0), STILL);
    fixture_run(f, 1);
    assert_true(vrc_body_is_asleep(crate));
    assert_ok(vrc_body_set_filter(crate, &(vrc_filter){.ignore = shelf, .flags = VRC_FILTER_SENSORS}));
    assert_false(vrc_body_is_asleep(crate));
    fixture_run(f, 1.5);
    assert_near(center_of(crate).y, 0.25, 0.01);
    assert_int_equal(vrc_body_set_filter(NULL, NULL), VRC_ERROR_INVALID_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(a_body_lands_on_one_only_after_clearing_it),
        WITH_FIXTURE(fast_bodies_pass_upwards_and_stop_downwards),
        WITH_FIXTURE(a_body_made_in_one_falls_out),
        WITH_FIXTURE(a_rope_hangs_over_a_narrow_one),
        WITH_FIXTURE(a_lower_floor_of_the_same_mesh_holds_a_body_that_is_in_the_upper),
        WITH_FIXTURE(a_moving_one_passes_down_over_a_body_and_then_lifts_it),
        WITH_FIXTURE(a_new_filter_wakes_a_body_and_sensors_stay_open)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
