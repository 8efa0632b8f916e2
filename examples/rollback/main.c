/* Rollback networking with two walkers, a ball and a crate on a moving platform. The remote player's input
 * arrives 8 ticks late, so every frame goes back 8 ticks. The result has the bits of a run with no delay.
 * cc examples/rollback/main.c -lvrcollide */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vrcollide/vrcollide.h>

enum { PLAYERS = 2, LOCAL = 0, REMOTE = 1, TICKS = 300, DELAY = 8 };
#define TICK (1.0f / 60)

static vrc_scene *scene;
static vrc_instance platform;
static vrc_walker *walkers[PLAYERS];
static vrc_ball *ball;
static vrc_body_system *bodies;

typedef struct snapshot {
    vrc_walker_state walkers[PLAYERS];
    uint8_t ball[1024], bodies[16384]; /* A save with no buffer returns the size needed. */
    size_t ball_size, bodies_size;
} snapshot;

static void check(vrc_status status)
{
    if (status == VRC_OK) return;
    fprintf(stderr, "rollback: %s\n", vrc_status_name(status));
    exit(EXIT_FAILURE);
}

/* The platform's transform depends on the tick alone, so a snapshot need not hold it. */
static vrc_mat4 platform_before(int tick)
{
    const vrc_quat rotation = vrc_quat_from_axis_angle((vrc_vec3){0, 1, 0}, 0.002f * (float)tick);
    return vrc_mat4_compose((vrc_vec3){0, 0.01f * (float)tick, 0}, rotation, (vrc_vec3){1, 1, 1});
}

static void create(void)
{
    vrc_mesh *slab;
    check(vrc_scene_create(NULL, &scene, NULL));
    check(vrc_mesh_create_box(&(vrc_obb){.center = {0, -1, 0}, .half_size = {20, 1, 20}}, NULL, &slab, NULL));
    check(vrc_scene_add(scene, slab, NULL, &platform));
    vrc_mesh_destroy(slab);
    for (int i = 0; i < PLAYERS; i++) {
        const vrc_walker_desc desc = {.struct_size = sizeof desc,
                                      .position = {i == LOCAL ? -2.0f : 2.0f, 0, 0}};
        check(vrc_walker_create(&desc, &walkers[i], NULL));
        check(vrc_walker_attach(walkers[i], scene, NULL, NULL));
    }
    const vrc_ball_desc football = {.struct_size = sizeof football, .position = {1, 1, 0.2f}, .radius = 0.2f};
    check(vrc_ball_create(&football, &ball, NULL));

    const char text[] = "skeleton 1\nbox crate  -1.2 0 -0.7  -0.7 0.5 -0.2\n";
    vrc_skeleton *skeleton;
    vrc_body *crate;
    check(vrc_skeleton_load_memory(text, strlen(text), NULL, &skeleton, NULL));
    check(vrc_body_system_create(NULL, &bodies, NULL));
    const vrc_body_desc desc = {.struct_size = sizeof desc, .skeleton = skeleton};
    check(vrc_body_create(bodies, &desc, &crate, NULL));
    vrc_skeleton_destroy(skeleton);
}

static void save(snapshot *s)
{
    memset(s, 0, sizeof *s);
    for (int i = 0; i < PLAYERS; i++) check(vrc_walker_save(walkers[i], &s->walkers[i]));
    s->ball_size = vrc_ball_save(ball, s->ball, sizeof s->ball);
    s->bodies_size = vrc_body_system_save(bodies, s->bodies, sizeof s->bodies);
    if (s->ball_size > sizeof s->ball || s->bodies_size > sizeof s->bodies) check(VRC_ERROR_LIMIT);
}

/* Restore the scene's instances first, then the walkers, and then what their capsules push. */
static void restore(const snapshot *s, int tick)
{
    const vrc_mat4 transform = platform_before(tick);
    check(vrc_scene_teleport(scene, platform, &transform));
    for (int i = 0; i < PLAYERS; i++) check(vrc_walker_restore(walkers[i], scene, &s->walkers[i]));
    check(vrc_ball_restore(ball, scene, s->ball, s->ball_size));
    check(vrc_body_system_restore(bodies, scene, s->bodies, s->bodies_size));
}

/* The players run at one another, turn back, and jump. */
static vrc_walker_input input_of(int player, int tick)
{
    const float speed = (tick / 100 + player) % 2 ? -2.0f : 2.0f;
    return (vrc_walker_input){.struct_size = sizeof(vrc_walker_input),
                              .velocity = {speed, 0, 0},
                              .jump_speed = tick % 110 == 90 ? 3 : 0};
}

/* The remote input is known up to the tick `known`. Later ticks predict that it stays the same. */
static void step(int tick, int known)
{
    const vrc_walker_input local = input_of(LOCAL, tick);
    const vrc_walker_input remote = input_of(REMOTE, tick < known ? tick : known);
    const vrc_walker_input *const inputs[PLAYERS] = {&local, &remote};
    const vrc_mat4 transform = platform_before(tick + 1);
    check(vrc_scene_move(scene, platform, &transform));
    check(vrc_walker_step_all(walkers, inputs, PLAYERS, scene, NULL, TICK));
    check(vrc_ball_step(ball, scene, (vrc_vec3){0, -9.81f, 0}, TICK));
    check(vrc_body_system_step(bodies, scene, TICK));
}

/* Each frame learns the remote input of one tick. It goes back there, and simulates up to the present. */
static void play(int delay, snapshot *end)
{
    static snapshot confirmed; /* The state after the last tick whose input is all known. */
    int steps = 0;
    create();
    save(&confirmed);
    for (int known = 0; known < TICKS; known++) {
        if (delay > 0) restore(&confirmed, known);
        for (int tick = known; tick <= known + delay && tick < TICKS; tick++, steps++) {
            step(tick, known);
            if (tick == known) save(&confirmed);
        }
    }
    save(end);
    const vrc_vec3 p = vrc_walker_position(walkers[REMOTE]), b = vrc_ball_position(ball);
    printf("Delay %d: %d steps. Remote player: (%.9g, %.9g, %.9g). Ball: (%.9g, %.9g, %.9g).\n", delay, steps,
           p.x, p.y, p.z, b.x, b.y, b.z);

    vrc_body_system_destroy(bodies);
    vrc_ball_destroy(ball);
    for (int i = 0; i < PLAYERS; i++) vrc_walker_destroy(walkers[i]);
    vrc_scene_destroy(scene);
}

int main(void)
{
    static snapshot straight, rolled_back;
    play(0, &straight);
    play(DELAY, &rolled_back);
    const bool is_same = memcmp(&straight, &rolled_back, sizeof straight) == 0;
    printf("The saved states are %s.\n", is_same ? "identical" : "different");
    return is_same ? EXIT_SUCCESS : EXIT_FAILURE;
}
