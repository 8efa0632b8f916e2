/* Saving and restoring a ball, and changing its filter. */
#include "ball_fixture.h"

#include <stdio.h>
#include <string.h>

enum { MAX_STATE = 1024, FRAMES = 400, WINDOW = 8 };

typedef struct game {
    ball_fixture f;
    vrc_instance lift, press, bat;
} game;

/* The lift and the bat are moved at every `period` frames. The press closes fully. */
static void place(game *g, int frame, int period,
                  vrc_status (*edit)(vrc_scene *, vrc_instance, const vrc_mat4 *))
{
    const double tick = (frame - frame % period) / 60.0;
    const vrc_mat4 lift = vrc_mat4_translation(xyz(0.2 * sin(tick), 0.3 * sin(2 * tick), 0));
    const vrc_mat4 press = vrc_mat4_translation(xyz(0, -2.5 * pow(sin(frame / 120.0), 8), 0));
    const vrc_mat4 bat = vrc_mat4_rotation(xyz(0, 1, 0), (float)tick);
    assert_ok(edit(g->f.scene, g->lift, &lift));
    assert_ok(edit(g->f.scene, g->press, &press));
    assert_ok(edit(g->f.scene, g->bat, &bat));
}

static game start_game(void)
{
    game g = {
        .f = fixture_create((vrc_ball_desc){.position = {1, 1, -0.7f}, .radius = 0.2f, .restitution = 0.5f})};
    g.lift = fixture_add_box(&g.f, xyz(-2, 0, -2), xyz(2, 5, 2));
    g.press = fixture_add_box(&g.f, xyz(-3, 2, -3), xyz(3, 4, 3));
    g.bat = fixture_add_box(&g.f, xyz(-1.5, -1, -0.02), xyz(1.5, 1, 0.02));
    return g;
}

static void advance(game *g, int frame, int period)
{
    place(g, frame, period, vrc_scene_move);
    fixture_step(&g->f, 60);
}

static void going_back_at_every_frame_ends_as_a_straight_run(void **state)
{
    (void)state;
    for (int period = 1; period <= 3; period++) {
        game straight = start_game(), rolled = start_game();
        static unsigned char saved[FRAMES + 1][MAX_STATE];
        const size_t size = vrc_ball_save(rolled.f.ball, saved[0], MAX_STATE);
        bool was_crushed = false;
        for (int frame = 1; frame <= FRAMES; frame++) {
            const int first = frame > WINDOW ? frame - WINDOW : 0;
            place(&rolled, first, period, vrc_scene_teleport);
            assert_ok(vrc_ball_restore(rolled.f.ball, rolled.f.scene, saved[first], size));
            for (int again = first + 1; again <= frame; again++) {
                advance(&rolled, again, period);
                assert_int_equal(vrc_ball_save(rolled.f.ball, saved[again], MAX_STATE), size);
            }
            advance(&straight, frame, period);
            unsigned char expected[MAX_STATE];
            vrc_ball_save(straight.f.ball, expected, MAX_STATE);
            assert_memory_equal(saved[frame], expected, size);
            assert_memory_equal(&rolled.f.now->position, &straight.f.now->position, sizeof(vrc_vec3));
            was_crushed |= straight.f.now->crushed;
        }
        assert_true(was_crushed);
        fixture_destroy(&straight.f);
        fixture_destroy(&rolled.f);
    }
}

static void damaged_and_foreign_bytes_change_nothing(void **state)
{
    (void)state;
    game g = start_game();
    unsigned char good[MAX_STATE] = {0}, before[MAX_STATE], after[MAX_STATE];
    const size_t size = vrc_ball_save(g.f.ball, NULL, 0);
    assert_int_equal(vrc_ball_save(g.f.ball, good, size - 1), size);
    assert_int_equal(good[0], 0);
    vrc_ball_save(g.f.ball, good, size);
    advance(&g, 1, 1);
    vrc_ball_save(g.f.ball, before, size);
    for (size_t i = 0; i < size; i++) {
        assert_int_equal(vrc_ball_restore(g.f.ball, g.f.scene, good, i), VRC_ERROR_FORMAT);
        good[i] ^= 0x10;
        assert_int_equal(vrc_ball_restore(g.f.ball, g.f.scene, good, size),
                         i / 4 == 1 ? VRC_ERROR_UNSUPPORTED : VRC_ERROR_FORMAT);
        good[i] ^= 0x10;
    }
    ball_fixture larger = fixture_create((vrc_ball_desc){.radius = 1});
    vrc_ball_save(larger.ball, good, size);
    assert_int_equal(vrc_ball_restore(g.f.ball, g.f.scene, good, size), VRC_ERROR_FORMAT);
    vrc_ball_save(g.f.ball, after, size);
    assert_memory_equal(before, after, size);
    fixture_destroy(&larger);
    fixture_destroy(&g.f);
}

static void the_frozen_state_of_version_1_loads(void **state)
{
    (void)state;
    unsigned char bytes[MAX_STATE];
    FILE *file = fopen(FROZEN_STATE, "rb");
    assert_non_null(file);
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    ball_fixture f = fixture_create((vrc_ball_desc){.radius = 0.25f});
    assert_ok(vrc_ball_restore(f.ball, f.scene, bytes, size));
    assert_vec3_near(f.now->position, 2, 0.25, 0, 1e-5);
    assert_vec3_near(f.now->velocity, 2, 0, 0, 1e-5);
    assert_vec3_near(f.now->spin, 0, 0, -8, 1e-4);
    assert_true(f.now->grounded);
    fixture_destroy(&f);
}

static void a_new_filter_acts_from_the_next_step(void **state)
{
    (void)state;
    ball_fixture f = fixture_create((vrc_ball_desc){.position = {0, 0.25f, 0}, .radius = 0.25f});
    const vrc_instance floor = fixture_add_floor(&f, 5, 1, NULL);
    fixture_run(&f, 0.5, 60);
    assert_ok(vrc_ball_set_filter(f.ball, &(vrc_filter){.ignore = floor}));
    fixture_run(&f, 1, 60);
    assert_near(f.now->position.y, 0.25 - G / 2, 1e-4);
    fixture_destroy(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(going_back_at_every_frame_ends_as_a_straight_run),
        cmocka_unit_test(damaged_and_foreign_bytes_change_nothing),
        cmocka_unit_test(the_frozen_state_of_version_1_loads),
        cmocka_unit_test(a_new_filter_acts_from_the_next_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
