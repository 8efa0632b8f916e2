#include "game.h"

#include <stdlib.h>

static const float PAUSE_IN_HOLE = 0.6f, DROP_HEIGHT = 0.004f;

/* Adds the geometry to the scene, and frees it. */
static void add_to_scene(vrc_scene *scene, geometry *piece)
{
    vrc_mesh *mesh = geometry_collision_mesh(piece);
    const vrc_status status = vrc_scene_add(scene, mesh, NULL, NULL);
    if (status != VRC_OK) die("cannot place the board: %s", vrc_status_name(status));
    vrc_mesh_destroy(mesh);
    geometry_free(piece);
}

/* The rim and an invisible lid. Without the lid, a fast ball's spin would carry it over the walls. */
static void add_cover(game *g)
{
    const vrc_vec3 half = board_half_size(g->board);
    const float glass = 2.4f * BALL_RADIUS;
    geometry cover = {0};
    add_frame(&cover, half, CELL_SIZE, 0, glass);
    geometry_box(&cover, (vrc_vec3){-half.x, glass, -half.z}, (vrc_vec3){half.x, 2 * glass, half.z});
    add_to_scene(g->scene, &cover);
}

static void add_chunks_near_ball(game *g)
{
    size_t chunks[9];
    const size_t count = chunks_near(g->board, vrc_ball_position(g->ball), 1, chunks);
    for (size_t i = 0; i < count; i++) {
        if (g->placed[chunks[i]]) continue;
        geometry chunk = {0};
        add_chunk(&chunk, g->board, chunks[i]);
        add_to_scene(g->scene, &chunk);
        g->placed[chunks[i]] = true;
    }
}

static void return_ball(game *g)
{
    vrc_vec3 start = cell_center(g->board, g->board->start);
    start.y = BALL_RADIUS + DROP_HEIGHT;
    vrc_ball_teleport(g->ball, start);
    g->time_in_hole = 0;
}

void game_restart(game *g)
{
    *g = (game){.board = g->board, .scene = g->scene, .placed = g->placed, .ball = g->ball};
    return_ball(g);
}

game game_create(const board *b)
{
    const vrc_ball_desc marble = {.struct_size = sizeof marble,
                                  .radius = BALL_RADIUS,
                                  .restitution = 0.35f,
                                  .friction = 0.3f,
                                  .rolling_resistance = 0.004f};
    game g = {.board = b, .placed = allocate(chunk_count(b), sizeof(bool))};
    vrc_error error;
    if (vrc_scene_create(NULL, &g.scene, &error) != VRC_OK ||
        vrc_ball_create(&marble, &g.ball, &error) != VRC_OK)
        die("%s", error.message);
    add_cover(&g);
    game_restart(&g);
    return g;
}

void game_destroy(game *g)
{
    vrc_ball_destroy(g->ball);
    vrc_scene_destroy(g->scene);
    free(g->placed);
}

vrc_quat tilt_rotation(tilt t)
{
    return vrc_quat_multiply(vrc_quat_from_axis_angle((vrc_vec3){1, 0, 0}, t.z),
                             vrc_quat_from_axis_angle((vrc_vec3){0, 0, -1}, t.x));
}

static float turn_towards(float angle, float fraction)
{
    return clamp(clamp(fraction, -1, 1) * MAX_TILT, angle - TILT_RATE * TICK, angle + TILT_RATE * TICK);
}

/* Gravity tilts and the board stands still. A real board of this size, turned this fast, would toss the
 * ball into the air. */
static void roll_ball(game *g)
{
    const vrc_vec3 gravity =
        vrc_quat_rotate(vrc_quat_inverse(tilt_rotation(g->tilt)), (vrc_vec3){0, -GRAVITY, 0});
    add_chunks_near_ball(g);
    const vrc_status status = vrc_ball_step(g->ball, g->scene, gravity, TICK);
    if (status != VRC_OK) die("cannot roll the ball: %s", vrc_status_name(status));
}

static void settle_on_goal(game *g)
{
    const vrc_vec3 position = vrc_ball_position(g->ball);
    vrc_vec3 middle = cell_center(g->board, cell_under(g->board, position));
    middle.y = BALL_RADIUS;
    vrc_ball_teleport(g->ball, vrc_vec3_lerp(position, middle, 8 * TICK));
}

game_event game_tick(game *g, tilt target_tilt)
{
    if (g->is_won) target_tilt = (tilt){0, 0};
    g->tilt = (tilt){turn_towards(g->tilt.x, target_tilt.x), turn_towards(g->tilt.z, target_tilt.z)};
    if (g->is_won) {
        settle_on_goal(g);
        return NO_EVENT;
    }
    g->has_begun |= target_tilt.x != 0 || target_tilt.z != 0;
    if (g->has_begun) g->time += TICK;
    roll_ball(g);

    const vrc_vec3 position = vrc_ball_position(g->ball);
    if (g->time_in_hole > 0 || position.y < -BALL_RADIUS) {
        const bool is_new = g->time_in_hole == 0;
        g->falls += is_new;
        g->time_in_hole += TICK;
        if (g->time_in_hole > PAUSE_IN_HOLE) return_ball(g);
        return is_new ? BALL_FELL : NO_EVENT;
    }
    g->is_won = board_at(g->board, cell_under(g->board, position)) == GOAL;
    return g->is_won ? GOAL_REACHED : NO_EVENT;
}
