/* A platform game without a window. A scripted player collects four coins and reaches the goal, by way of a
 * one-way ledge, a jump pad and a moving platform. Enemies chase the player, and block one another.
 * cc examples/platformer/main.c -lvrcollide */
#include <stdio.h>
#include <stdlib.h>
#include <vrcollide/vrcollide.h>

#define TICK (1.0f / 60)
#define COUNT(array) (sizeof(array) / sizeof *(array))
#define PLAYER_SPEED 4.0f
#define ENEMY_SPEED 2.0f

enum { PLAYER = 0, WALKERS = 9, LIVES = 3, TIME_LIMIT = 40 * 60, SAFE_TICKS = 90, FERRY_PERIOD = 480 };
enum { LAYER_LEVEL = 1, LAYER_WALKER = 2, LAYER_TRIGGER = 4 };

/* An instance's user value. */
typedef enum kind { GROUND, LEDGE, PAD, FERRY, COIN, GOAL } kind;

static const struct piece {
    kind kind;
    vrc_vec3 center, half_size;
} level[] = {
    {GROUND, {-2, -0.5f, 0}, {12, 0.5f, 5}},   /* The yard. */
    {GROUND, {-7, 1.5f, -3}, {0.1f, 1.5f, 2}}, /* A wall with a door. The enemies start behind it. */
    {GROUND, {-7, 1.5f, 3}, {0.1f, 1.5f, 2}},
    {GROUND, {11.5f, 2, 0}, {1.5f, 2, 2}}, /* The tower. */
    {GROUND, {23, 3.5f, 0}, {2, 0.5f, 2}}, /* The island. */
    {LEDGE, {2, 2, 0}, {1, 0, 1}},
    {PAD, {8, -0.05f, 0}, {0.6f, 0.05f, 0.6f}}, /* It lies flush with the yard. */
    {FERRY, {14, 3.9f, 0}, {1, 0.1f, 1}},
    {COIN, {-4.5f, 1, 0}, {0.2f, 0.2f, 0.2f}},
    {COIN, {2.6f, 3, 0}, {0.2f, 0.2f, 0.2f}},
    {COIN, {11.5f, 5, 0}, {0.2f, 0.2f, 0.2f}},
    {COIN, {17, 5, 0}, {0.2f, 0.2f, 0.2f}},
    {GOAL, {24, 5, 0}, {0.1f, 1, 2}},
};

typedef struct game {
    vrc_scene *scene;
    vrc_instance ferry;
    vrc_walker *walkers[WALKERS]; /* The player, then the enemies. */
    const vrc_walker_report *player;
    int tick, coins_left, lives, safe_until;
    bool is_won;
} game;

static void check(vrc_status status)
{
    if (status == VRC_OK) return;
    fprintf(stderr, "platformer: %s\n", vrc_status_name(status));
    exit(EXIT_FAILURE);
}

static void announce(const game *g, const char *event)
{
    const vrc_vec3 p = g->player->position;
    printf("%5.2f s at x = %5.2f, y = %4.2f: %s\n", (float)g->tick * TICK, p.x, p.y, event);
}

/* ---- The level ---- */

static void add_piece(game *g, const struct piece *piece)
{
    const bool is_trigger = piece->kind == COIN || piece->kind == GOAL;
    vrc_instance_desc desc = {
        .struct_size = sizeof desc, .layers = is_trigger ? LAYER_TRIGGER : LAYER_LEVEL, .user = piece->kind};
    if (is_trigger) desc.flags = VRC_INSTANCE_SENSOR;

    const vrc_vec3 c = piece->center, h = piece->half_size;
    vrc_mesh *mesh;
    if (piece->kind == LEDGE) {
        /* A one-way platform has only a top face. */
        const vrc_vec3 a = {c.x - h.x, c.y, c.z - h.z}, b = {c.x + h.x, c.y, c.z + h.z};
        const vrc_triangle top[] = {{a, {a.x, c.y, b.z}, b}, {a, b, {b.x, c.y, a.z}}};
        const vrc_mesh_desc quad = {
            .struct_size = sizeof quad, .positions = top, .vertex_count = 6, .triangle_count = 2};
        check(vrc_mesh_create(&quad, &mesh, NULL));
        desc.flags = VRC_INSTANCE_ONE_WAY;
    } else {
        check(vrc_mesh_create_box(&(vrc_obb){.center = c, .half_size = h}, NULL, &mesh, NULL));
    }
    check(vrc_scene_add_with(g->scene, mesh, &desc, piece->kind == FERRY ? &g->ferry : NULL));
    vrc_mesh_destroy(mesh);
    if (piece->kind == COIN) g->coins_left++;
}

static game create_game(void)
{
    game g = {.lives = LIVES};
    check(vrc_scene_create(NULL, &g.scene, NULL));
    for (size_t i = 0; i < COUNT(level); i++) add_piece(&g, &level[i]);

    const vrc_instance_desc capsule = {.struct_size = sizeof capsule, .layers = LAYER_WALKER};
    for (int i = 0; i < WALKERS; i++) {
        /* The enemies start on one spot, and move apart by themselves. */
        const vrc_walker_desc desc = {.struct_size = sizeof desc,
                                      .position = {i == PLAYER ? 0.0f : -9.0f, 0, 0}};
        check(vrc_walker_create(&desc, &g.walkers[i], NULL));
        check(vrc_walker_attach(g.walkers[i], g.scene, &capsule, NULL));
    }
    g.player = vrc_walker_get_report(g.walkers[PLAYER]);
    return g;
}

static void destroy_game(game *g)
{
    for (int i = 0; i < WALKERS; i++) vrc_walker_destroy(g->walkers[i]);
    vrc_scene_destroy(g->scene);
}

/* How far the ferry is from the tower. It waits at each end for a quarter of its period. */
static float ferry_offset(int tick)
{
    const float phase = (float)(tick % FERRY_PERIOD) / FERRY_PERIOD;
    const float ramp = 4 * (phase < 0.5f ? phase : 1 - phase) - 0.5f;
    return 6 * (ramp < 0 ? 0 : ramp > 1 ? 1 : ramp);
}

/* ---- The rules ---- */

/* The horizontal velocity that leads to a target, and does not overshoot it in one tick. */
static vrc_vec3 steer(vrc_vec3 from, vrc_vec3 to, float speed)
{
    const vrc_vec3 velocity = {(to.x - from.x) / TICK, 0, (to.z - from.z) / TICK};
    return vrc_vec3_length(velocity) > speed ? vrc_vec3_scale(vrc_vec3_normalize(velocity), speed) : velocity;
}

/* An enemy walks towards the player, but not off an edge. */
static vrc_walker_input chase(const game *g, const vrc_walker *enemy)
{
    const vrc_filter level_only = {.struct_size = sizeof level_only, .layers = LAYER_LEVEL};
    const vrc_vec3 position = vrc_walker_position(enemy);
    vrc_walker_input input = {.struct_size = sizeof input};
    const vrc_vec3 velocity = steer(position, g->player->position, ENEMY_SPEED);
    const vrc_vec3 ahead = vrc_vec3_add(position, vrc_vec3_scale(velocity, 0.25f));
    const vrc_ray down = {.origin = {ahead.x, ahead.y + 1, ahead.z}, .direction = {0, -1, 0}, .t_max = 2};
    if (vrc_scene_blocks_ray(g->scene, &down, &level_only)) input.velocity = velocity;
    return input;
}

/* The query covers the whole step, so it finds a coin at any speed. */
static void touch_triggers(game *g)
{
    const vrc_filter triggers = {.struct_size = sizeof triggers, .layers = LAYER_TRIGGER};
    vrc_instance found[8];
    const size_t count =
        vrc_walker_touching(g->walkers[PLAYER], g->scene, &triggers, found, COUNT(found), NULL);
    for (size_t i = 0; i < count; i++) {
        if (vrc_scene_user(g->scene, found[i]) == COIN) {
            check(vrc_scene_remove(g->scene, found[i]));
            g->coins_left--;
            announce(g, "takes a coin");
        } else if (g->coins_left == 0) {
            g->is_won = true;
            announce(g, "reaches the goal");
        }
    }
}

/* An enemy that touches the player takes a life, and knocks the player back. */
static void touch_enemies(game *g)
{
    vrc_contact contacts[VRC_WALKER_MAX_CONTACTS];
    const size_t count = vrc_walker_contacts(g->walkers[PLAYER], contacts, COUNT(contacts), NULL);
    for (size_t i = 0; i < count && g->tick >= g->safe_until; i++) {
        if (vrc_scene_layers(g->scene, contacts[i].instance) != LAYER_WALKER) continue;
        const vrc_vec3 away = contacts[i].normal;
        check(vrc_walker_launch(g->walkers[PLAYER], (vrc_vec3){4 * away.x, 3, 4 * away.z}));
        g->lives--;
        g->safe_until = g->tick + SAFE_TICKS;
        announce(g, "is knocked back");
    }
}

static void touch_ground(game *g)
{
    static const char *const landings[] = {"lands", "lands on the ledge", "lands on the pad",
                                           "lands on the ferry"};
    const uint64_t ground = vrc_scene_user(g->scene, g->player->ground);
    if (g->player->landing_speed > 1 && ground < COUNT(landings)) announce(g, landings[ground]);
    if (ground == PAD) {
        check(vrc_walker_launch(g->walkers[PLAYER], (vrc_vec3){0, 10, 0}));
        announce(g, "is launched by the pad");
    }
    if (g->player->position.y < -10) g->lives = 0;
}

static void step_game(game *g, const vrc_walker_input *player_input)
{
    g->tick++;
    const vrc_mat4 ferry = vrc_mat4_translation((vrc_vec3){ferry_offset(g->tick), 0, 0});
    check(vrc_scene_move(g->scene, g->ferry, &ferry));

    vrc_walker_input inputs[WALKERS];
    const vrc_walker_input *pointers[WALKERS];
    for (int i = 0; i < WALKERS; i++) {
        inputs[i] = i == PLAYER ? *player_input : chase(g, g->walkers[i]);
        pointers[i] = &inputs[i];
    }
    check(vrc_walker_step_all(g->walkers, pointers, WALKERS, g->scene, NULL, TICK));

    touch_triggers(g);
    touch_ground(g);
    touch_enemies(g);
}

/* ---- The scripted player ---- */

typedef enum action { WALK, JUMP, WAIT_FOR_HIT, WAIT_FOR_FERRY } action;

static const struct command {
    action action;
    float value; /* WALK: the x to reach. JUMP: the speed. WAIT_FOR_FERRY: the ferry's offset. */
} script[] = {
    {WALK, -4.5f},       /* To the first coin, near the enemies' door. */
    {WAIT_FOR_HIT, 0},   /* The knock-back is towards the ledge. */
    {WALK, 1.5f},        /* Under the ledge. */
    {JUMP, 5},           /* Too low: the player falls back. */
    {JUMP, 7},           /* Through the ledge and onto it. */
    {WALK, 11.5f},       /* Off the ledge, over the pad and up to the tower. */
    {WAIT_FOR_FERRY, 6}, /* It must arrive before the player boards, */
    {WAIT_FOR_FERRY, 0}, /* or it could leave too soon. */
    {WALK, 14},          /* Onto the ferry. */
    {WAIT_FOR_FERRY, 6}, /* The ride passes the last coin. */
    {WALK, 24},          /* To the goal. */
};

/* Writes the input for one tick of a command, and returns whether the command goes on. */
static bool obey(const game *g, const struct command *command, bool is_first_tick, vrc_walker_input *input)
{
    const vrc_walker_report *player = g->player;
    switch (command->action) {
    case WALK:
        input->velocity = steer(player->position, (vrc_vec3){command->value, 0, 0}, PLAYER_SPEED);
        return vrc_vec3_length(input->velocity) > 0.1f || !player->grounded;
    case JUMP:
        input->jump_speed = is_first_tick ? command->value : 0;
        return is_first_tick || !player->grounded;
    case WAIT_FOR_HIT: return g->lives == LIVES;
    case WAIT_FOR_FERRY: return ferry_offset(g->tick) != command->value;
    }
    return false;
}

/* The least distance between the axes of two enemies. They all stand on the yard. */
static float closest_enemies(const game *g)
{
    float least = VRC_MAX_COORDINATE;
    for (int i = PLAYER + 1; i < WALKERS; i++)
        for (int j = i + 1; j < WALKERS; j++) {
            const float distance =
                vrc_vec3_distance(vrc_walker_position(g->walkers[i]), vrc_walker_position(g->walkers[j]));
            if (distance < least) least = distance;
        }
    return least;
}

static bool is_over(const game *g) { return g->is_won || g->lives == 0 || g->tick == TIME_LIMIT; }

int main(void)
{
    game g = create_game();
    for (size_t i = 0; i < COUNT(script); i++) {
        vrc_walker_input input = {.struct_size = sizeof input};
        for (int ticks = 0; !is_over(&g) && obey(&g, &script[i], ticks == 0, &input); ticks++)
            step_game(&g, &input);
    }
    printf("The player %s with %d of %d lives.\n", g.is_won ? "wins" : "loses", g.lives, LIVES);

    int at_tower = 0;
    for (int i = PLAYER + 1; i < WALKERS; i++) at_tower += vrc_walker_position(g.walkers[i]).x > 6;
    printf("%d enemies crowd at the tower, at least %.2f m apart.\n", at_tower, closest_enemies(&g));
    destroy_game(&g);
    return g.is_won ? EXIT_SUCCESS : EXIT_FAILURE;
}
