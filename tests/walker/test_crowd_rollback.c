/* Rollback as a game does it: attached walkers, moving platforms, a ball and a crate go back 8 frames at
 * every frame, and keep the bits of a straight run. */
#include "crowd_fixture.h"

enum { WALKER_COUNT = 12, FRAME_COUNT = 240, DEPTH = 8, STATE_CAPACITY = 1 << 15 };

typedef struct game {
    crowd crowd;
    vrc_instance turntable, piston;
    vrc_ball *ball;
    vrc_body_system *system;
} game;

typedef struct snapshot {
    vrc_walker_state walkers[WALKER_COUNT];
    size_t ball_size, system_size;
    unsigned char ball[STATE_CAPACITY], system[STATE_CAPACITY];
} snapshot;

typedef vrc_status scene_edit(vrc_scene *scene, vrc_instance instance, const vrc_mat4 *transform);

static void place_platforms(const game *g, int frame, scene_edit *edit)
{
    const float time = CROWD_DT * (float)frame;
    const vrc_mat4 turned = vrc_mat4_compose(v3(0, 0.05f * sinf(3 * time), 0),
                                             vrc_quat_from_axis_angle(v3(0, 1, 0), time), v3(1, 1, 1));
    const vrc_mat4 pushed = vrc_mat4_translation(v3(2 * sinf(time), 0, 0));
    assert_ok(edit(g->crowd.scene, g->turntable, &turned));
    assert_ok(edit(g->crowd.scene, g->piston, &pushed));
}

static void open_game(game *g)
{
    crowd *c = &g->crowd;
    crowd_open(c);
    g->turntable = crowd_add_box(c, v3(-1.2f, -1, -1.2f), v3(1.2f, 0.1f, 1.2f));
    g->piston = crowd_add_box(c, v3(-4, 0.2f, -2), v3(-3.5f, 2, 2));
    crowd_add_rows(c, WALKER_COUNT, 4);
    const vrc_ball_desc desc = {.struct_size = sizeof desc, .position = {0, 0.6f, 0.5f}, .radius = 0.3f};
    assert_ok(vrc_ball_create(&desc, &g->ball, NULL));
    crowd_add_crate(&g->system, v3(0.3f, 0.45f, -0.5f));
}

static void close_game(game *g)
{
    vrc_body_system_destroy(g->system);
    vrc_ball_destroy(g->ball);
    crowd_close(&g->crowd);
}

/* The walkers chase the ball. A mispredicted frame gets other inputs. */
static void tick(game *g, int frame, bool is_mispredicted)
{
    crowd *c = &g->crowd;
    place_platforms(g, frame, vrc_scene_move);
    for (size_t i = 0; i < c->count; i++) {
        rng r = {(uint64_t)(frame / 10) * 100 + i + (is_mispredicted ? 50 : 0)};
        const vrc_vec3 to_ball = v3_sub(vrc_ball_position(g->ball), crowd_position(c, i));
        c->inputs[i].velocity = v3_add(to_ball, random_point(&r, 2));
        c->inputs[i].crouch = random_below(&r, 4) == 0;
        c->inputs[i].jump_speed = random_below(&r, 12) == 0 ? 4 : 0;
    }
    crowd_step(c, CROWD_DT);
    assert_ok(vrc_ball_step(g->ball, c->scene, v3(0, -9.81f, 0), CROWD_DT));
    assert_ok(vrc_body_system_step(g->system, c->scene, CROWD_DT));
}

static void save(const game *g, snapshot *s)
{
    for (size_t i = 0; i < WALKER_COUNT; i++) assert_ok(vrc_walker_save(g->crowd.walkers[i], &s->walkers[i]));
    s->ball_size = vrc_ball_save(g->ball, s->ball, sizeof s->ball);
    s->system_size = vrc_body_system_save(g->system, s->system, sizeof s->system);
    assert_true(s->ball_size <= STATE_CAPACITY && s->system_size <= STATE_CAPACITY);
}

static void restore(game *g, int frame, const snapshot *s)
{
    const crowd *c = &g->crowd;
    place_platforms(g, frame, vrc_scene_teleport);
    for (size_t i = 0; i < WALKER_COUNT; i++)
        assert_ok(vrc_walker_restore(c->walkers[i], c->scene, &s->walkers[i]));
    assert_ok(vrc_ball_restore(g->ball, c->scene, s->ball, s->ball_size));
    assert_ok(vrc_body_system_restore(g->system, c->scene, s->system, s->system_size));
}

static void rollback_keeps_the_bits_of_a_straight_run(void **state)
{
    (void)state;
    static game straight, rolled;
    static snapshot ring[DEPTH + 1], expected;
    open_game(&straight);
    open_game(&rolled);
    save(&rolled, &ring[0]);
    size_t ball_hits = 0;
    for (int frame = 1; frame <= FRAME_COUNT; frame++) {
        tick(&straight, frame, false);
        tick(&rolled, frame, true);
        const int first = frame > DEPTH ? frame - DEPTH : 0;
        restore(&rolled, first, &ring[first % (DEPTH + 1)]);
        for (int again = first + 1; again <= frame; again++) {
            tick(&rolled, again, false);
            save(&rolled, &ring[again % (DEPTH + 1)]);
        }
        const snapshot *last = &ring[frame % (DEPTH + 1)];
        save(&straight, &expected);
        assert_same_crowds(&straight.crowd, &rolled.crowd);
        assert_memory_equal(last->ball, expected.ball, expected.ball_size);
        assert_memory_equal(last->system, expected.system, expected.system_size);
        vrc_ball_impact impact;
        ball_hits += vrc_ball_impacts(straight.ball, &impact, 1, NULL) &&
                     impact.instance.index >= straight.crowd.instances[0].index;
    }
    assert_true(ball_hits > 0);
    assert_true(straight.crowd.max_overlap > 0.01);
    close_game(&straight);
    close_game(&rolled);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(rollback_keeps_the_bits_of_a_straight_run)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
