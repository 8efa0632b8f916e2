/* The walker, and where it looks. */
#ifndef WALKTHROUGH_PLAYER_H
#define WALKTHROUGH_PLAYER_H

#include "level.h"

#define MAX_PITCH (89 * DEGREES)

typedef struct player {
    vrc_walker_desc desc;
    vrc_walker *walker;
    const vrc_walker_report *body;
    float yaw, pitch;
    float floor_height; /* Of the feet, but a jump does not raise it. */
    bool has_spawn;     /* False where the level has nowhere to stand. */
    place spawn;
} player;

/* What the keys, the mouse or the tour ask of one step. */
typedef struct player_input {
    vrc_vec3 velocity; /* In the world. */
    bool jump, crouch;
} player_input;

/* Stands at the level's start. */
player player_create(const level *l, const vrc_walker_desc *desc);
void player_destroy(player *p);

void player_teleport(player *p, vrc_vec3 feet);
void player_respawn(player *p);

/* Looks with the mouse while it is captured, and walks with the keys or a gamepad. */
player_input steer_with_keys(player *p, const input *in, float dt);

/* The cursor's offset from the middle sets the rate of turn and the speed. */
player_input steer_with_cursor(player *p, const input *in, float dt);

/* A player who falls off the level respawns. */
void player_step(player *p, const level *l, player_input w, float dt);

/* From its eyes, or from behind and clear of the walls. */
vrc_mat4 player_view(const player *p, const level *l, bool from_behind);

void draw_player(renderer *r, const player *p);

#endif
