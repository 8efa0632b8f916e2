#include "route.h"

#include "util.h"

#include <stdlib.h>

static const cell MOVES[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

/* A search marks each cell with the number of the move that leads on from it, plus FIRST_MOVE. */
enum { STRAIGHT_MOVES = 4, UNREACHED = 0, ARRIVED = 1, FIRST_MOVE = 2 };

static bool can_move(const board *b, cell from, cell to)
{
    if (board_at(b, from) == HOLE || board_at(b, from) == WALL) return false;
    if (from.row == to.row || from.column == to.column) return true;
    return board_at(b, (cell){from.column, to.row}) == HOLE &&
           board_at(b, (cell){to.column, from.row}) == HOLE;
}

/* Searches breadth first from all goals. Returns the marks, for free(). */
static unsigned char *search(const board *b, size_t move_count)
{
    const size_t cell_count = (size_t)b->columns * (size_t)b->rows;
    unsigned char *marks = allocate(cell_count, 1);
    cell *queue = allocate(cell_count, sizeof *queue);
    size_t queued = 0;
    for (cell c = {0, 0}; c.row < b->rows; c.row++)
        for (c.column = 0; c.column < b->columns; c.column++)
            if (board_at(b, c) == GOAL) {
                marks[board_index(b, c)] = ARRIVED;
                queue[queued++] = c;
            }
    for (size_t next = 0; next < queued; next++)
        for (size_t move = 0; move < move_count; move++) {
            const cell to = queue[next], from = {to.column - MOVES[move].column, to.row - MOVES[move].row};
            if (!can_move(b, from, to) || marks[board_index(b, from)] != UNREACHED) continue;
            marks[board_index(b, from)] = (unsigned char)(FIRST_MOVE + move);
            queue[queued++] = from;
        }
    free(queue);
    return marks;
}

static route follow(const board *b, const unsigned char *marks)
{
    route path = {0};
    size_t capacity = 0;
    int last = UNREACHED;
    for (cell c = b->start;;) {
        const int mark = marks[board_index(b, c)];
        if (mark != last) {
            path.turns = reserve(path.turns, &capacity, path.count + 1, sizeof *path.turns);
            path.turns[path.count++] = c;
        }
        if (mark < FIRST_MOVE) return path;
        c = (cell){c.column + MOVES[mark - FIRST_MOVE].column, c.row + MOVES[mark - FIRST_MOVE].row};
        last = mark;
    }
}

route route_find(const board *b)
{
    unsigned char *marks = search(b, STRAIGHT_MOVES);
    if (marks[board_index(b, b->start)] == UNREACHED) {
        free(marks);
        marks = search(b, LENGTH_OF(MOVES));
    }
    const route path = follow(b, marks);
    free(marks);
    return path;
}
