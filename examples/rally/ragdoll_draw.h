/* Draws ragdolls. */
#ifndef RALLY_RAGDOLL_DRAW_H
#define RALLY_RAGDOLL_DRAW_H

#include "common.h"

/* Lines for bones and dots for particles. */
void draw_stick_figure(renderer *r, const vrc_body *body, color c);

/* A capsule for each bone, and a face, hands and slippers on the bones that the human's script names. */
void draw_ragdoll(renderer *r, const vrc_body *body, const vrc_skeleton *skeleton, color clothes);

#endif
