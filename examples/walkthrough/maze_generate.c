#include <stdlib.h>
#include <string.h>

#include "maze.h"
#include "random.h"
#include "util.h"

/* Corridors keep one texture for this many cells, which gives a walker landmarks. */
#define CELLS_PER_TEXTURE 9

/* A random side with an unvisited cell beyond it, or SIDE_COUNT. */
static side choose_side(const maze *m, const bool *is_visited, maze_coord coord, uint64_t *rng)
{
    side choices[SIDE_COUNT];
    uint32_t count = 0;
    for (side s = BACK; s < SIDE_COUNT; s++) {
        const maze_cell *beyond = maze_cell_at(m, maze_neighbour(coord, s));
        if (beyond && !is_visited[beyond - m->cells]) choices[count++] = s;
    }
    return count ? choices[random_next(rng) % count] : SIDE_COUNT;
}

static void visit_cell(const maze *m, bool *is_visited, maze_coord coord, size_t depth, side entrance)
{
    maze_cell *cell = maze_cell_at(m, coord);
    memset(cell->walls, (int)(1 + depth / CELLS_PER_TEXTURE % MAZE_BUILTIN_TEXTURES), sizeof cell->walls);
    cell->walls[entrance] = 0;
    is_visited[cell - m->cells] = true;
}

/* A randomised depth-first search with backtracking. */
maze maze_generate(int rows, int columns, uint32_t seed)
{
    const size_t count = (size_t)rows * (size_t)columns;
    const maze m = {.rows = rows, .columns = columns, .cells = allocate(count, sizeof(maze_cell))};
    maze_coord *stack = allocate(count, sizeof *stack);
    bool *is_visited = allocate(count, sizeof *is_visited);
    uint64_t rng = seed;
    visit_cell(&m, is_visited, stack[0], 0, BACK);
    for (size_t depth = 1; depth > 0;) {
        const maze_coord coord = stack[depth - 1];
        const side s = choose_side(&m, is_visited, coord, &rng);
        if (s == SIDE_COUNT) {
            depth--;
            continue;
        }
        maze_cell_at(&m, coord)->walls[s] = 0;
        stack[depth] = maze_neighbour(coord, s);
        visit_cell(&m, is_visited, stack[depth], depth, opposite(s));
        depth++;
    }
    free(is_visited);
    free(stack);
    m.cells[count - 1].walls[FRONT] = 0;
    return m;
}
