/* A board as triangles, the same for drawing and for collision. Its middle is at the origin, with the
 * floor at y = 0 and the first row farthest along -z. It is made in square chunks, so that a huge board
 * costs only what is near the ball. */
#ifndef LABYRINTH_TERRAIN_H
#define LABYRINTH_TERRAIN_H

#include "board.h"
#include "geometry.h"

#define CELL_SIZE 0.075f
#define BALL_RADIUS (CELL_SIZE / 3)
#define WALL_HEIGHT 0.036f
#define SHAFT_DEPTH 0.1f
#define MARK_HEIGHT 0.0006f
#define WOOD_SIZE 1.8f /* The metres that the wood texture spans. */

enum { CHUNK_CELLS = 32 };

vrc_vec3 cell_center(const board *b, cell c);
cell cell_under(const board *b, vrc_vec3 position);

/* From the middle to the far corner of the floor. */
vrc_vec3 board_half_size(const board *b);

size_t chunk_count(const board *b);

/* Writes the indices of the chunks up to `radius` chunks from a position, and returns how many. That is
 * at most the square of 2 * radius + 1. */
size_t chunks_near(const board *b, vrc_vec3 position, int radius, size_t *chunks);

void add_chunk(geometry *g, const board *b, size_t chunk);

/* Adds a square at MARK_HEIGHT over each of a chunk's goals. */
void add_goal_marks(geometry *g, const board *b, size_t chunk);

/* Adds four bars around a rectangle that extends from -inner to inner in x and z. */
void add_frame(geometry *g, vrc_vec3 inner, float thickness, float bottom, float top);

#endif
