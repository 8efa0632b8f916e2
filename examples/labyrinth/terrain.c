#include "terrain.h"

#include "util.h"

#include <math.h>

enum { HOLE_SIDES = 32 };

/* Anticlockwise from above: a cell's corners, and its neighbour beyond the side that starts at each. */
static const cell CORNERS[4] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
static const cell BEYOND[4] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};

static const vrc_vec3 UP = {0, 1, 0};
static const color WALL_TOP = {0.80f, 0.60f, 0.44f, 1}, WALL_FOOT = {0.50f, 0.35f, 0.25f, 1};
static const color SHAFT_TOP = {0.55f, 0.42f, 0.32f, 1}, SHAFT_FOOT = {0, 0, 0, 1};

/* Every point comes from here, in cells from the board's corner, so that neighbours agree to the bit. */
static vrc_vec3 point_at(const board *b, double column, float y, double row)
{
    return (vrc_vec3){(float)((column - b->columns / 2.0) * CELL_SIZE), y,
                      (float)((row - b->rows / 2.0) * CELL_SIZE)};
}

vrc_vec3 cell_center(const board *b, cell c) { return point_at(b, c.column + 0.5, 0, c.row + 0.5); }

cell cell_under(const board *b, vrc_vec3 position)
{
    return (cell){(int)floor(position.x / CELL_SIZE + b->columns / 2.0),
                  (int)floor(position.z / CELL_SIZE + b->rows / 2.0)};
}

vrc_vec3 board_half_size(const board *b) { return point_at(b, b->columns, 0, b->rows); }

static int chunks_along(int cells) { return (cells + CHUNK_CELLS - 1) / CHUNK_CELLS; }

size_t chunk_count(const board *b)
{
    return (size_t)chunks_along(b->columns) * (size_t)chunks_along(b->rows);
}

size_t chunks_near(const board *b, vrc_vec3 position, int radius, size_t *chunks)
{
    const cell under = cell_under(b, position);
    const int across = chunks_along(b->columns), down = chunks_along(b->rows);
    size_t count = 0;
    for (int row = under.row / CHUNK_CELLS - radius; row <= under.row / CHUNK_CELLS + radius; row++)
        for (int column = under.column / CHUNK_CELLS - radius; column <= under.column / CHUNK_CELLS + radius;
             column++)
            if (row >= 0 && row < down && column >= 0 && column < across)
                chunks[count++] = (size_t)row * (size_t)across + (size_t)column;
    return count;
}

static void add_top(geometry *g, const board *b, cell c, float y)
{
    geometry_quad(g, point_at(b, c.column, y, c.row + 1), point_at(b, c.column + 1, y, c.row + 1),
                  point_at(b, c.column + 1, y, c.row), point_at(b, c.column, y, c.row));
}

static void add_wall(geometry *g, const board *b, cell c)
{
    const size_t first = g->vertex_count;
    add_top(g, b, c, WALL_HEIGHT);
    for (int side = 0; side < 4; side++) {
        if (board_at(b, (cell){c.column + BEYOND[side].column, c.row + BEYOND[side].row}) == WALL) continue;
        const cell from = CORNERS[side], to = CORNERS[(side + 1) % 4];
        const vrc_vec3 left = point_at(b, c.column + from.column, 0, c.row + from.row);
        const vrc_vec3 right = point_at(b, c.column + to.column, 0, c.row + to.row);
        geometry_quad(g, left, right, (vrc_vec3){right.x, WALL_HEIGHT, right.z},
                      (vrc_vec3){left.x, WALL_HEIGHT, left.z});
    }
    for (size_t i = first; i < g->vertex_count; i++)
        g->vertices[i].color = g->vertices[i].position.y > 0 ? WALL_TOP : WALL_FOOT;
}

static uint32_t add_tinted(geometry *g, vrc_vec3 position, vrc_vec3 normal, color tint)
{
    const uint32_t index = geometry_vertex(g, position, normal, 0, 0);
    g->vertices[index].color = tint;
    return index;
}

/* Each quarter of the rim fans out to one of the cell's corners. Points along the cell's sides would make
 * T-junctions, and so cracks, between it and its neighbours. */
static void add_hole(geometry *g, const board *b, cell c)
{
    enum { ON_FLOOR, IN_SHAFT, AT_FOOT, VERTICES_PER_SIDE, QUARTER = HOLE_SIDES / 4 };
    const uint32_t middle =
        add_tinted(g, point_at(b, c.column + 0.5, -SHAFT_DEPTH, c.row + 0.5), UP, SHAFT_FOOT);
    const uint32_t corners = middle + 1, sides = corners + 4;
    for (int i = 0; i < 4; i++)
        add_tinted(g, point_at(b, c.column + CORNERS[i].column, 0, c.row + CORNERS[i].row), UP, WHITE);
    for (int side = 0; side < HOLE_SIDES; side++) {
        const float x = -cosf(2 * PI * (float)side / HOLE_SIDES), z = sinf(2 * PI * (float)side / HOLE_SIDES);
        const vrc_vec3 rim = point_at(b, c.column + 0.5 + x / 2, 0, c.row + 0.5 + z / 2),
                       inwards = {-x, 0, -z};
        add_tinted(g, rim, UP, WHITE);
        add_tinted(g, rim, inwards, SHAFT_TOP);
        add_tinted(g, (vrc_vec3){rim.x, -SHAFT_DEPTH, rim.z}, inwards, SHAFT_FOOT);
    }
    for (uint32_t side = 0; side < HOLE_SIDES; side++) {
        const uint32_t at = sides + VERTICES_PER_SIDE * side,
                       next = sides + VERTICES_PER_SIDE * ((side + 1) % HOLE_SIDES);
        const uint32_t quarter = side / QUARTER;
        if (side % QUARTER == 0)
            geometry_triangle(g, corners + (quarter + 3) % 4, corners + quarter, at + ON_FLOOR);
        geometry_triangle(g, corners + quarter, next + ON_FLOOR, at + ON_FLOOR);
        geometry_triangle(g, at + IN_SHAFT, next + IN_SHAFT, next + AT_FOOT);
        geometry_triangle(g, at + IN_SHAFT, next + AT_FOOT, at + AT_FOOT);
        geometry_triangle(g, at + AT_FOOT, next + AT_FOOT, middle);
    }
}

static void add_cell(geometry *g, const board *b, cell c)
{
    switch (board_at(b, c)) {
    case HOLE: add_hole(g, b, c); break;
    case WALL: add_wall(g, b, c); break;
    default: add_top(g, b, c, 0);
    }
}

static void add_goal_mark(geometry *g, const board *b, cell c)
{
    if (board_at(b, c) == GOAL) add_top(g, b, c, MARK_HEIGHT);
}

static void add_each(geometry *g, const board *b, size_t chunk, void (*add)(geometry *, const board *, cell))
{
    const size_t across = (size_t)chunks_along(b->columns);
    const cell corner = {(int)(chunk % across) * CHUNK_CELLS, (int)(chunk / across) * CHUNK_CELLS};
    for (cell c = corner; c.row < corner.row + CHUNK_CELLS && c.row < b->rows; c.row++)
        for (c.column = corner.column; c.column < corner.column + CHUNK_CELLS && c.column < b->columns;
             c.column++)
            add(g, b, c);
}

void add_chunk(geometry *g, const board *b, size_t chunk)
{
    const size_t first = g->vertex_count;
    add_each(g, b, chunk, add_cell);
    geometry_project_texture(g, first, WOOD_SIZE);
}

void add_goal_marks(geometry *g, const board *b, size_t chunk) { add_each(g, b, chunk, add_goal_mark); }

void add_frame(geometry *g, vrc_vec3 inner, float thickness, float bottom, float top)
{
    const size_t first = g->vertex_count;
    const float x = inner.x + thickness, z = inner.z + thickness;
    geometry_box(g, (vrc_vec3){-x, bottom, -z}, (vrc_vec3){x, top, -inner.z});
    geometry_box(g, (vrc_vec3){-x, bottom, inner.z}, (vrc_vec3){x, top, z});
    geometry_box(g, (vrc_vec3){-x, bottom, -inner.z}, (vrc_vec3){-inner.x, top, inner.z});
    geometry_box(g, (vrc_vec3){inner.x, bottom, -inner.z}, (vrc_vec3){x, top, inner.z});
    geometry_project_texture(g, first, WOOD_SIZE);
}
