/* Rollback as a game does it: at every frame it goes back, and simulates the last frames again. */
#include "body_fixture.h"

#include <stdlib.h>

enum { FRAMES = 240, WINDOW = 8, BODIES = 10, MOVERS = 5 };

typedef struct game {
    body_fixture *f;
    int period; /* The movers are moved at every so many frames. */
    float dt;
    vrc_instance movers[MOVERS], hatch;
    vrc_body *bodies[BODIES], *spawned;
} game;

typedef vrc_status scene_edit(vrc_scene *, vrc_instance, const vrc_mat4 *);

/* A lift with a wall, a bat that passes the sleepers, a press, and a one-way platform. */
static void place(game *g, int frame, scene_edit *edit)
{
    const float t = (float)(frame - frame % g->period) / 60;
    const vrc_mat4 lift = vrc_mat4_translation(v3(0.8f * sinf(2 * t), 0.5f - 0.4f * cosf(3 * t), 0));
    const vrc_mat4 poses[MOVERS] = {lift, lift, placed(v3(8, 0, 0), v3(0, 1, 0), 1.2f * t),
                                    vrc_mat4_translation(v3(-6, -1.9f * powf(sinf(0.6f * t), 8), 0)),
                                    vrc_mat4_translation(v3(0, 0.3f * sinf(t), 8))};
    for (int i = 0; i < MOVERS; i++) assert_ok(edit(g->f->scene, g->movers[i], &poses[i]));
    if (edit == vrc_scene_teleport || frame == 150) {
        const vrc_mat4 hatch = vrc_mat4_translation(v3(frame < 150 ? 0 : 9, 0, 0));
        assert_ok(vrc_scene_teleport(g->f->scene, g->hatch, &hatch));
    }
}

static game start_game(int period, float dt)
{
    void *state;
    assert_false(fixture_setup(&state));
    game g = {.f = state, .period = period, .dt = dt};
    body_fixture *f = g.f;
    fixture_add_floor(f);
    g.movers[0] = fixture_add_box(f, v3(-2, -0.1f, -2), v3(2, 0, 2));
    g.movers[1] = fixture_add_box(f, v3(0.5f, 0, -2), v3(0.6f, 1, 2));
    g.movers[2] = fixture_add_box(f, v3(0, 0, -0.05f), v3(3, 1, 0.05f));
    g.movers[3] = fixture_add_box(f, v3(-1, 2, -1), v3(1, 4, 1));
    soup sheet = {0};
    soup_add_quad(&sheet, v3(-2, 1.5f, -2), v3(-2, 1.5f, 2), v3(2, 1.5f, 2), v3(2, 1.5f, -2));
    g.movers[4] = soup_place(&sheet, f->scene, NULL);
    assert_ok(vrc_scene_set_flags(f->scene, g.movers[4], VRC_INSTANCE_ONE_WAY));
    g.hatch = fixture_add_box(f, v3(-1, 0, -9), v3(1, 1, -7));
    place(&g, 0, vrc_scene_teleport);

    const struct {
        const char *skeleton;
        vrc_vec3 position, velocity;
    } bodies[BODIES] = {{CUBE, {0, 0.5f, 0}, {0, 0, 0}},
                        {"human.skeleton", {-0.2f, 1, 0}, {0, 0, 0}},
                        {CUBE, {-0.3f, 3.2f, 0.1f}, {0, 0, 0}},
                        {"rope.skeleton", {-3, 0, -3}, {0, 0, 0}},
                        {CUBE, {6, 0.25f, 0}, {0, 0, 0}},
                        {CUBE, {6, 0.76f, 0}, {0, 0, 0}},
                        {"human.skeleton", {-6, 0.1f, 0}, {0, 0, 0}},
                        {CUBE, {0, 1.25f, -8}, {0, 0, 0}},
                        {CUBE, {0, 0.3f, 8}, {0, 6.5f, 0}},
                        {CUBE, {-3, 0.25f, -3}, {1, 0, 0}}};
    for (int i = 0; i < BODIES; i++)
        g.bodies[i] = fixture_add_body(f, bodies[i].skeleton, bodies[i].position, bodies[i].velocity);
    return g;
}

static void end_game(game *g) { fixture_teardown(&(void *){g->f}); }

enum { SPAWN_FRAME = 70 };

static vrc_body *spawn(const game *g) { return fixture_add_body(g->f, CUBE, v3(-1, 1.5f, 1), STILL); }

static void advance(game *g, int frame)
{
    vrc_body **b = g->bodies;
    place(g, frame, vrc_scene_move);
    if (frame == 20) assert_ok(vrc_body_tie(b[9], 0, b[3], 3, 0, 2.5f));
    if (frame == 190) assert_ok(vrc_body_untie(b[9], NULL));
    if (frame > 30 && frame < 60) assert_ok(vrc_body_add_force(b[9], 1, v3(-60, 20, 0), VRC_AXES_WORLD));
    if (frame == 90) assert_ok(vrc_body_pin(b[1], 0, vrc_body_position(b[1], 0)));
    if (frame == 110) assert_ok(vrc_body_unpin(b[1], 0));
    if (frame == 120) assert_ok(vrc_body_set_gravity(b[3], v3(2, -9, 0)));
    if (frame == 130) assert_ok(vrc_body_reset(b[2], NULL));
    if (frame == SPAWN_FRAME) g->spawned = spawn(g);
    assert_ok(vrc_body_system_step(g->f->system, g->f->scene, g->dt));
}

typedef struct snapshot {
    size_t size;
    void *bytes;
} snapshot;

static void save(const game *g, snapshot *s)
{
    free(s->bytes);
    s->size = vrc_body_system_save(g->f->system, NULL, 0);
    s->bytes = malloc(s->size);
    assert_int_equal(vrc_body_system_save(g->f->system, s->bytes, s->size), s->size);
}

static void restore(game *g, int frame, const snapshot *s)
{
    if (frame < SPAWN_FRAME) vrc_body_destroy(g->spawned), g->spawned = NULL;
    place(g, frame, vrc_scene_teleport);
    assert_ok(vrc_body_system_restore(g->f->system, g->f->scene, s->bytes, s->size));
}

static void assert_same(const game *a, const game *b, int frame)
{
    for (int i = 0; i < BODIES; i++) {
        const vrc_vec3 ours = center_of(a->bodies[i]), theirs = center_of(b->bodies[i]);
        if (!v3_equal(ours, theirs)) fail_msg("body %d differs in frame %d", i, frame);
    }
    snapshot ours = {0}, theirs = {0};
    save(a, &ours);
    save(b, &theirs);
    if (ours.size != theirs.size || memcmp(ours.bytes, theirs.bytes, ours.size) != 0)
        fail_msg("the states differ in frame %d", frame);
    free(ours.bytes);
    free(theirs.bytes);
}

/* Each frame is first simulated with a wrong guess, which takes the movers and a body elsewhere. */
static void roll_back_at_every_frame(int period, float dt)
{
    game straight = start_game(period, dt), rolled = start_game(period, dt);
    snapshot saved[WINDOW + 1] = {{0}};
    save(&rolled, &saved[0]);
    bool was_crushed = false, has_slept = false;
    for (int frame = 1; frame <= FRAMES; frame++) {
        place(&rolled, frame + 40, vrc_scene_move);
        assert_ok(vrc_body_add_impulse(rolled.bodies[frame % BODIES], 0, v3(3, 9, 0), VRC_AXES_WORLD));
        assert_ok(vrc_body_system_step(rolled.f->system, rolled.f->scene, dt));
        const int first = frame > WINDOW ? frame - WINDOW : 0;
        restore(&rolled, first, &saved[first % (WINDOW + 1)]);
        for (int again = first + 1; again <= frame; again++) {
            advance(&rolled, again);
            if (again == first + 1 || again == frame) save(&rolled, &saved[again % (WINDOW + 1)]);
        }
        advance(&straight, frame);
        assert_same(&straight, &rolled, frame);
        was_crushed |= vrc_body_is_crushed(straight.bodies[6]);
        has_slept |= vrc_body_is_asleep(straight.bodies[5]) && vrc_body_is_asleep(straight.bodies[7]);
    }
    assert_true(was_crushed && has_slept);
    assert_true(vrc_vec3_distance(center_of(straight.bodies[4]), v3(6, 0.25f, 0)) > 0.5f);
    assert_near(center_of(straight.bodies[7]).y, 0.25, 0.01);
    for (int i = 0; i <= WINDOW; i++) free(saved[i].bytes);
    end_game(&straight);
    end_game(&rolled);
}

static void going_back_at_every_frame_ends_as_a_straight_run(void **state)
{
    (void)state;
    roll_back_at_every_frame(1, FRAME);
}

static void so_it_does_with_long_ticks_and_a_part_of_a_substep(void **state)
{
    (void)state;
    roll_back_at_every_frame(3, 1.0f / 70);
}

static void a_new_system_in_a_new_scene_goes_on_alike(void **state)
{
    (void)state;
    game straight = start_game(2, FRAME), loaded = start_game(2, FRAME);
    snapshot saved = {0};
    for (int frame = 1; frame <= FRAMES; frame++) {
        advance(&straight, frame);
        advance(&loaded, frame);
        assert_same(&straight, &loaded, frame);
        if (frame % 7) continue;
        save(&straight, &saved);
        end_game(&loaded);
        loaded = start_game(2, FRAME);
        if (frame >= SPAWN_FRAME) loaded.spawned = spawn(&loaded);
        restore(&loaded, frame, &saved);
    }
    free(saved.bytes);
    end_game(&straight);
    end_game(&loaded);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(going_back_at_every_frame_ends_as_a_straight_run),
                                       cmocka_unit_test(so_it_does_with_long_ticks_and_a_part_of_a_substep),
                                       cmocka_unit_test(a_new_system_in_a_new_scene_goes_on_alike)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
