#include "player.h"

#include <math.h>

#define WALKING_SPEED 3.0f
#define RUNNING_SPEED 6.5f
#define CROUCHING_SPEED 1.5f
#define JUMP_SPEED 4.2f
#define TURN_RATE (120 * DEGREES)
#define DEAD_ZONE 0.1f /* A fraction of the distance from the window's centre to an edge. */
#define MAX_FALL 30.0f

static vrc_vec3 rotated(float yaw, float pitch, vrc_vec3 v)
{
    return vrc_quat_rotate(vrc_quat_from_yaw_pitch_roll(yaw, pitch, 0), v);
}

player player_create(const level *l, const vrc_walker_desc *desc)
{
    player p = {.desc = *desc, .has_spawn = l->has_start, .spawn = l->start};
    vrc_error error;
    if (vrc_walker_create(desc, &p.walker, &error) != VRC_OK) die("%s", error.message);
    p.body = vrc_walker_get_report(p.walker);
    player_respawn(&p);
    return p;
}

void player_destroy(player *p) { vrc_walker_destroy(p->walker); }

void player_teleport(player *p, vrc_vec3 feet)
{
    if (vrc_walker_teleport(p->walker, feet) != VRC_OK)
        die("the start is too far from the origin; try --scale");
    p->floor_height = feet.y;
}

void player_respawn(player *p)
{
    player_teleport(p, p->spawn.position);
    p->yaw = p->spawn.heading;
    p->pitch = 0;
}

player_input steer_with_keys(player *p, const input *in, float dt)
{
    const input_pair look = input_look(in, dt);
    p->yaw -= look.x + input_axis(in, GLFW_KEY_LEFT, GLFW_KEY_RIGHT) * TURN_RATE * dt;
    p->pitch = clamp(p->pitch + look.y, -MAX_PITCH, MAX_PITCH);

    const float ahead = input_axis(in, GLFW_KEY_S, GLFW_KEY_W) + input_axis(in, GLFW_KEY_DOWN, GLFW_KEY_UP);
    vrc_vec3 direction = {input_axis(in, GLFW_KEY_A, GLFW_KEY_D) + in->left_stick.x, 0,
                          -ahead - in->left_stick.y};
    if (vrc_vec3_length(direction) > 1) direction = vrc_vec3_normalize(direction);
    const float speed = p->body->crouched                     ? CROUCHING_SPEED
                        : input_held(in, GLFW_KEY_LEFT_SHIFT) ? RUNNING_SPEED
                                                              : WALKING_SPEED;
    return (player_input){rotated(p->yaw, 0, vrc_vec3_scale(direction, speed)),
                          input_held(in, GLFW_KEY_SPACE) || input_held(in, PAD_BUTTON(GLFW_GAMEPAD_BUTTON_A)),
                          input_held(in, GLFW_KEY_C) || input_held(in, GLFW_KEY_LEFT_CONTROL) ||
                              input_held(in, PAD_BUTTON(GLFW_GAMEPAD_BUTTON_B))};
}

static float past_dead_zone(float offset)
{
    return copysignf(clamp((fabsf(offset) - DEAD_ZONE) / (1 - DEAD_ZONE), 0, 1), offset);
}

player_input steer_with_cursor(player *p, const input *in, float dt)
{
    player_input w = steer_with_keys(p, in, dt);
    w.jump |= input_held(in, MOUSE_MIDDLE);
    p->pitch = clamp(p->pitch + in->wheel * 5 * DEGREES, -80 * DEGREES, 80 * DEGREES);
    if (!in->cursor_inside) return w;
    p->yaw -= past_dead_zone(in->cursor.x) * TURN_RATE * dt;
    const vrc_vec3 ahead = {0, 0, -past_dead_zone(in->cursor.y) * RUNNING_SPEED};
    w.velocity = vrc_vec3_add(w.velocity, rotated(p->yaw, 0, ahead));
    return w;
}

void player_step(player *p, const level *l, player_input w, float dt)
{
    const vrc_walker_input asked = {.struct_size = sizeof asked,
                                    .velocity = w.velocity,
                                    .jump_speed = w.jump ? JUMP_SPEED : 0,
                                    .crouch = w.crouch};
    const vrc_status status = vrc_walker_step(p->walker, l->solid, &asked, dt);
    if (status != VRC_OK) die("the walker cannot step: %s", vrc_status_name(status));
    p->yaw = remainderf(p->yaw + p->body->turn, 2 * PI);
    if (p->body->grounded || p->body->position.y < p->floor_height) p->floor_height = p->body->position.y;
    if (p->body->position.y < fminf(l->bounds.min.y, p->spawn.position.y) - MAX_FALL) player_respawn(p);
}

vrc_mat4 player_view(const player *p, const level *l, bool from_behind)
{
    vrc_vec3 eye = p->body->eye;
    if (from_behind) {
        const vrc_sphere wanted = {vrc_vec3_add(eye, rotated(p->yaw, p->pitch, (vrc_vec3){0.5f, 0.5f, 3})),
                                   0.15f};
        eye = vrc_walker_follow_camera(p->walker, l->solid, &wanted, NULL);
    }
    return vrc_mat4_compose(eye, vrc_quat_from_yaw_pitch_roll(p->yaw, p->pitch, 0), (vrc_vec3){1, 1, 1});
}

void draw_player(renderer *r, const player *p)
{
    const vrc_capsule *body = &p->body->capsule;
    draw_capsule(r, body->a, body->b, body->radius,
                 (material){.color = rgb(0.95f, 0.5f, 0.15f), .specular = 0.4f});
    const float size = body->radius;
    const vrc_vec3 head = body->a.y > body->b.y ? body->a : body->b;
    draw_capsule(
        r, vrc_vec3_add(head, rotated(p->yaw, 0, (vrc_vec3){-0.3f * size, 0.27f * size, -0.73f * size})),
        vrc_vec3_add(head, rotated(p->yaw, 0, (vrc_vec3){0.3f * size, 0.27f * size, -0.73f * size})),
        0.3f * size, (material){.color = rgb(0.1f, 0.12f, 0.16f), .specular = 1});
}
