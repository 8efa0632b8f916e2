/* Mazes: grids of cells with a texture, or none, on each of four walls. docs/walkthrough.md has the format.
 */
#ifndef WALKTHROUGH_MAZE_H
#define WALKTHROUGH_MAZE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "grid_text.h"

#define MAZE_MAX_CELLS 1000000
#define MAZE_TEXTURES 256
#define MAZE_BUILTIN_TEXTURES 6 /* How many textures come with the walkthrough. */

/* Rows run from the back to the front, and columns from the left to the right. */
typedef enum side { BACK, RIGHT, FRONT, LEFT, SIDE_COUNT } side;

typedef struct maze_cell {
    uint8_t walls[SIDE_COUNT]; /* Texture numbers; zero is no wall. */
} maze_cell;

typedef struct maze {
    int rows, columns;
    maze_cell *cells;              /* Row by row. */
    char *textures[MAZE_TEXTURES]; /* The image file that the maze names for a number, or NULL. */
} maze;

typedef struct maze_coord {
    int row, column; /* From zero. */
} maze_coord;

/* Reads a file's bytes. On failure it leaves nothing to free. */
bool maze_read(const char *text, size_t size, maze *out, grid_error *error);

/* A maze with one path between any two cells, open at the back of the first and the front of the last. */
maze maze_generate(int rows, int columns, uint32_t seed);

void maze_free(maze *m);

static inline side opposite(side s) { return (side)((s + 2) % SIDE_COUNT); }

maze_coord maze_neighbour(maze_coord coord, side s);

/* NULL outside the maze. */
maze_cell *maze_cell_at(const maze *m, maze_coord coord);

/* The texture seen on a wall from `coord`, which may be outside: its own, or else that of the wall's other
 * side. Zero where neither side names a wall. */
uint8_t maze_wall(const maze *m, maze_coord coord, side s);

/* The shortest path from the first cell to the last, for free(); or NULL where there is none. */
maze_coord *maze_solve(const maze *m, size_t *length);

#endif
