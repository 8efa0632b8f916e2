/* A board's cells, and the file that holds them. docs/labyrinth.md describes the format. */
#ifndef LABYRINTH_BOARD_H
#define LABYRINTH_BOARD_H

#include "grid_text.h"

enum { BOARD_MAX_SIDE = 10000 };

/* The values are the file's digits. */
typedef enum cell_kind { HOLE, FLOOR, WALL, START, GOAL } cell_kind;

typedef struct cell {
    int column, row;
} cell;

typedef struct board {
    int columns, rows;
    unsigned char *cells; /* Row by row. */
    cell start;
    bool has_goal;
} board;

/* On failure there is nothing to free. */
bool board_parse(const char *text, size_t size, board *out, grid_error *error);

/* Reads a file, or dies naming it, the position and the cause. */
board board_load(const char *path);

void board_free(board *b);

static inline size_t board_index(const board *b, cell c)
{
    return (size_t)c.row * (size_t)b->columns + (size_t)c.column;
}

/* All around the board is wall. */
static inline cell_kind board_at(const board *b, cell c)
{
    const bool inside = c.column >= 0 && c.column < b->columns && c.row >= 0 && c.row < b->rows;
    return inside ? (cell_kind)b->cells[board_index(b, c)] : WALL;
}

#endif
