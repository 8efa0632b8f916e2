#include "toy.h"

#include "shapes.h"

#include <math.h>
#include <stdlib.h>

static const float RIM = 0.025f, GIMBAL = 0.025f, CASE = 0.04f, GAP = 0.014f; /* From the inside out. */
static const float TOP = 0.045f, KNOB_RADIUS = 0.07f, KNOB_GEARING = 9;
static const color RIM_STAIN = {0.8f, 0.6f, 0.44f, 1}, CASE_STAIN = {0.6f, 0.36f, 0.24f, 1};
static const color BRASS = {0.85f, 0.68f, 0.3f, 1};
static const vrc_vec3 UNSCALED = {1, 1, 1}, ORIGIN = {0, 0, 0};

/* How far a corner of the tray may sink. Any deeper, and the case would hide the ball. */
static const float MAX_DIP = 0.3f;

enum { DRAW_RADIUS = 3 }; /* In chunks from the ball. */

static vrc_vec3 widen(vrc_vec3 half, float by) { return (vrc_vec3){half.x + by, 0, half.z + by}; }

/* It stands along y, with ribs and a pointer to show it turning. */
static void add_knob(geometry *g)
{
    const profile_point outline[] = {{0.3f, 0}, {0.3f, 0.25f},  {0.3f, 0.25f},  {1, 0.35f}, {1, 0.35f},
                                     {1, 0.8f}, {0.85f, 0.95f}, {0.85f, 0.95f}, {0, 0.95f}};
    geometry_lathe(g, outline, LENGTH_OF(outline), 32);
    for (int rib = 0; rib < 16; rib++) {
        const size_t first = g->vertex_count;
        const vrc_mat4 turn = vrc_mat4_rotation((vrc_vec3){0, 1, 0}, (float)rib * PI / 8);
        geometry_box(g, (vrc_vec3){0.9f, 0.37f, -0.08f}, (vrc_vec3){1.07f, 0.8f, 0.08f});
        geometry_transform(g, first, &turn);
    }
    geometry_paint(g, 0, rgb(0.2f, 0.14f, 0.12f));
    const size_t pointer = g->vertex_count;
    geometry_box(g, (vrc_vec3){-0.09f, 0.9f, -0.85f}, (vrc_vec3){0.09f, 1, 0.1f});
    geometry_paint(g, pointer, BRASS);
}

toy toy_create(renderer *r, const board *b, toy_textures textures)
{
    const vrc_vec3 tray = board_half_size(b), gimbal = widen(tray, RIM + GAP);
    const vrc_vec3 inside = widen(gimbal, GIMBAL + GAP), outside = widen(inside, CASE);
    const float full_dip = (gimbal.x + gimbal.z) * MAX_TILT, dip = fminf(full_dip, MAX_DIP);
    const float bottom = -(SHAFT_DEPTH + 0.05f + dip);
    toy t = {.textures = textures,
             .tilt_scale = dip / full_dip,
             .chunks = allocate(chunk_count(b), sizeof *t.chunks),
             .bounds = {{-outside.x, bottom, -outside.z}, {outside.x, TOP, outside.z}}};
    geometry g = {0};
    add_frame(&g, tray, RIM, -SHAFT_DEPTH, TOP);
    t.rim = upload_and_free(r, &g);
    add_frame(&g, gimbal, GIMBAL, -SHAFT_DEPTH, TOP);
    t.gimbal = upload_and_free(r, &g);
    geometry_box(&g, (vrc_vec3){-inside.x, bottom, -inside.z},
                 (vrc_vec3){inside.x, bottom + 0.01f, inside.z});
    geometry_paint(&g, 0, rgb(0.1f, 0.1f, 0.1f));
    add_frame(&g, inside, CASE, bottom, TOP);
    t.outer_case = upload_and_free(r, &g);
    add_knob(&g);
    t.knob = upload_and_free(r, &g);
    return t;
}

void toy_destroy(toy *t) { free(t->chunks); }

static toy_chunk make_chunk(renderer *r, const board *b, size_t index)
{
    geometry g = {0};
    add_chunk(&g, b, index);
    gpu_mesh *wood = upload_and_free(r, &g);
    add_goal_marks(&g, b, index);
    return (toy_chunk){wood, upload_and_free(r, &g)};
}

static material stained(const toy *t, color stain)
{
    return (material){.color = stain, .texture = t->textures.wood, .specular = 0.08f};
}

static void draw_tray(toy *t, renderer *r, const game *g, const vrc_mat4 *tray)
{
    size_t chunks[(2 * DRAW_RADIUS + 1) * (2 * DRAW_RADIUS + 1)];
    const size_t count = chunks_near(g->board, vrc_ball_position(g->ball), DRAW_RADIUS, chunks);
    for (size_t i = 0; i < count; i++) {
        toy_chunk *chunk = &t->chunks[chunks[i]];
        if (!chunk->wood) *chunk = make_chunk(r, g->board, chunks[i]);
        draw_mesh(r, chunk->wood, tray, stained(t, WHITE));
        draw_mesh(r, chunk->goals, tray, textured(t->textures.chequers));
    }
    draw_mesh(r, t->rim, tray, stained(t, RIM_STAIN));

    const vrc_vec3 start = cell_center(g->board, g->board->start), raised = {start.x, MARK_HEIGHT, start.z};
    draw_cylinder(r, vrc_mat4_transform_point(tray, start), vrc_mat4_transform_point(tray, raised),
                  0.42f * CELL_SIZE, plain(rgb(0.2f, 0.55f, 0.3f)));
}

static void draw_ball(const toy *t, renderer *r, const game *g, const vrc_mat4 *tray)
{
    const vrc_ball_report *ball = vrc_ball_get_report(g->ball);
    const vrc_mat4 on_tray =
        vrc_mat4_compose(ball->position, ball->orientation, vrc_vec3_scale(UNSCALED, BALL_RADIUS));
    const vrc_mat4 pose = vrc_mat4_multiply(tray, &on_tray);
    const float light = clamp(1 + ball->position.y / SHAFT_DEPTH, 0, 1); /* It is dark down a shaft. */
    draw_mesh(
        r, shape_mesh(r, SHAPE_SPHERE), &pose,
        (material){.color = rgb(light, light, light), .texture = t->textures.ball, .specular = 0.9f * light});
}

/* A knob on the side of the case that `yaw` turns the front to. */
static void draw_knob(const toy *t, renderer *r, vrc_vec3 position, float yaw, float angle)
{
    const vrc_quat outwards = vrc_quat_from_yaw_pitch_roll(yaw, PI / 2, 0);
    const vrc_quat turn =
        vrc_quat_multiply(outwards, vrc_quat_from_axis_angle((vrc_vec3){0, 1, 0}, KNOB_GEARING * angle));
    const vrc_mat4 pose = vrc_mat4_compose(position, turn, vrc_vec3_scale(UNSCALED, KNOB_RADIUS));
    draw_mesh(r, t->knob, &pose, (material){.color = WHITE, .specular = 0.4f});
}

/* The tray hangs in the gimbal on pins along z, and the gimbal in the case on pins along x. */
static void draw_pins(renderer *r, vrc_vec3 tray_half, const vrc_mat4 *gimbal)
{
    const material brass = {.color = BRASS, .specular = 0.8f};
    for (int side = -1; side <= 1; side += 2) {
        const float x = (float)side * (tray_half.x + RIM + GAP + GIMBAL),
                    z = (float)side * (tray_half.z + RIM);
        const float y = TOP / 2, gap = (float)side * GAP;
        draw_cylinder(r, (vrc_vec3){x, y, 0}, (vrc_vec3){x + gap, y, 0}, 0.012f, brass);
        draw_cylinder(r, vrc_mat4_transform_point(gimbal, (vrc_vec3){0, y, z}),
                      vrc_mat4_transform_point(gimbal, (vrc_vec3){0, y, z + gap}), 0.012f, brass);
    }
}

vrc_mat4 toy_tray_pose(const toy *t, tilt lean)
{
    return vrc_mat4_compose(ORIGIN, tilt_rotation((tilt){t->tilt_scale * lean.x, t->tilt_scale * lean.z}),
                            UNSCALED);
}

void toy_draw(toy *t, renderer *r, const game *g)
{
    const vrc_mat4 tray = toy_tray_pose(t, g->tilt);
    const vrc_mat4 gimbal = toy_tray_pose(t, (tilt){0, g->tilt.z});
    draw_tray(t, r, g, &tray);
    draw_ball(t, r, g, &tray);
    draw_mesh(r, t->gimbal, &gimbal, stained(t, RIM_STAIN));
    draw_pins(r, board_half_size(g->board), &gimbal);
    draw_mesh(r, t->outer_case, NULL, stained(t, CASE_STAIN));

    const float knob_height = TOP - 1.5f * KNOB_RADIUS;
    draw_knob(t, r, (vrc_vec3){0, knob_height, t->bounds.max.z}, 0, -g->tilt.x);
    draw_knob(t, r, (vrc_vec3){t->bounds.max.x, knob_height, 0}, PI / 2, g->tilt.z);

    const float half_size = 20 * (t->bounds.max.x + t->bounds.max.z), table = t->bounds.min.y;
    draw_box(r, NULL, (vrc_aabb){{-half_size, table - 0.05f, -half_size}, {half_size, table, half_size}},
             plain(rgb(0.16f, 0.27f, 0.25f)));
}
