#include "maze.h"

#include <stdlib.h>

#include "util.h"

void maze_free(maze *m)
{
    free(m->cells);
    for (size_t i = 0; i < MAZE_TEXTURES; i++) free(m->textures[i]);
    *m = (maze){0};
}

maze_coord maze_neighbour(maze_coord coord, side s)
{
    return (maze_coord){coord.row + (s == FRONT) - (s == BACK), coord.column + (s == RIGHT) - (s == LEFT)};
}

static size_t index_of(const maze *m, maze_coord coord)
{
    return (size_t)coord.row * (size_t)m->columns + (size_t)coord.column;
}

maze_cell *maze_cell_at(const maze *m, maze_coord coord)
{
    const bool is_inside =
        coord.row >= 0 && coord.row < m->rows && coord.column >= 0 && coord.column < m->columns;
    return is_inside ? &m->cells[index_of(m, coord)] : NULL;
}

uint8_t maze_wall(const maze *m, maze_coord coord, side s)
{
    const maze_cell *here = maze_cell_at(m, coord), *beyond = maze_cell_at(m, maze_neighbour(coord, s));
    if (here && here->walls[s]) return here->walls[s];
    return beyond ? beyond->walls[opposite(s)] : 0;
}

typedef struct search_node {
    bool is_reached;
    side onward;
    size_t steps; /* To the last cell. */
} search_node;

/* Searches the maze breadth first from its last cell. `queue` has room for every cell. */
static void search_from_last_cell(const maze *m, search_node *nodes, maze_coord *queue)
{
    size_t queued = 1;
    queue[0] = (maze_coord){m->rows - 1, m->columns - 1};
    nodes[index_of(m, queue[0])].is_reached = true;
    for (size_t i = 0; i < queued; i++)
        for (side s = BACK; s < SIDE_COUNT; s++) {
            const maze_coord next = maze_neighbour(queue[i], s);
            if (!maze_cell_at(m, next) || maze_wall(m, queue[i], s) || nodes[index_of(m, next)].is_reached)
                continue;
            nodes[index_of(m, next)] =
                (search_node){true, opposite(s), nodes[index_of(m, queue[i])].steps + 1};
            queue[queued++] = next;
        }
}

maze_coord *maze_solve(const maze *m, size_t *length)
{
    const size_t count = (size_t)m->rows * (size_t)m->columns;
    search_node *nodes = allocate(count, sizeof *nodes);
    maze_coord *queue = allocate(count, sizeof *queue);
    search_from_last_cell(m, nodes, queue);
    free(queue);

    *length = nodes[0].is_reached ? nodes[0].steps + 1 : 0;
    maze_coord *solution = *length ? allocate(*length, sizeof *solution) : NULL;
    for (size_t i = 1; i < *length; i++)
        solution[i] = maze_neighbour(solution[i - 1], nodes[index_of(m, solution[i - 1])].onward);
    free(nodes);
    return solution;
}
