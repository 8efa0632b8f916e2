/* Links the cells with the real walker.
 *
 * A link is a walk from one node's exact position to another's, so a chain of links is a way that a player
 * can take. Wherever a walk ends away from all nodes, it leaves a new one. Those nodes lead through openings
 * that no column's centre lies in, so the result does not depend on how the grid meets a door. Two nodes of
 * one set need no walk between them. */
#include "math/vec3.h"
#include "motion/floor_map/floor_map_internal.h"

/* In cells. A walk that cannot reach a node this close to its end leaves no new one. This bounds the nodes in
 * a column. */
static const double MIN_SPACING = 0.5;

static vrc_vec3 position_of(const vrc_floor_build *build, uint32_t node)
{
    return vrc_floor_node_at(build, node)->cell.position;
}

static vrc_stance stance_of(const vrc_floor_build *build, uint32_t node)
{
    return (vrc_stance){position_of(build, node), vrc_floor_node_at(build, node)->contact_y};
}

static bool in_one_set(const vrc_floor_build *build, uint32_t a, uint32_t b)
{
    return vrc_floor_find_set(build, a) == vrc_floor_find_set(build, b);
}

/* The node of a column that is nearest to a position, of those within `range` of its height. */
static uint32_t nearest_node(const vrc_floor_build *build, vrc_column column, vrc_vec3 position, double range)
{
    uint32_t nearest = VRC_NO_ITEM;
    float least = INFINITY;
    for (uint32_t i = vrc_grid_head(&build->map->grid, column); i != VRC_NO_ITEM;
         i = vrc_floor_node_at(build, i)->above) {
        const vrc_vec3 offset = v3_sub(position_of(build, i), position);
        if (fabsf(offset.y) > range || v3_dot(offset, offset) >= least) continue;
        least = v3_dot(offset, offset);
        nearest = i;
    }
    return nearest;
}

static uint32_t neighbour_of(const vrc_floor_build *build, uint32_t node, int direction)
{
    const vrc_floor_cell *cell = &vrc_floor_node_at(build, node)->cell;
    return nearest_node(build, vrc_column_neighbour(vrc_cell_column(cell), direction), cell->position,
                        vrc_walk_max_rise(&build->map->params, 2 * build->map->grid.cell_size));
}

/* Open floor needs no walks. */
static bool join_clear_neighbours(vrc_floor_build *build)
{
    for (uint32_t node = 0; node < build->nodes.count; node++) {
        for (int direction = 1; direction <= 2; direction++) {
            const uint32_t other = neighbour_of(build, node, direction);
            if (other != VRC_NO_ITEM && !in_one_set(build, node, other) &&
                vrc_walk_is_clear(&build->walk, position_of(build, node), position_of(build, other)))
                vrc_floor_join_sets(build, node, other);
        }
        if (!vrc_floor_report(build, 0.15, 0.25, node, build->nodes.count)) return false;
    }
    return true;
}

/* Records that the walker got from one node to another, where it now stands, and tries the way back. */
static bool link_nodes(vrc_floor_build *build, uint32_t from, uint32_t to)
{
    if (vrc_walk_to(&build->walk, stance_of(build, from))) {
        vrc_floor_join_sets(build, from, to);
        return true;
    }
    return vrc_array_append(&build->links, &build->map->allocator, &(vrc_floor_link){from, to},
                            sizeof(vrc_floor_link));
}

/* Links a node to the place where its walk has ended. */
static bool end_walk(vrc_floor_build *build, uint32_t from)
{
    const vrc_grid *grid = &build->map->grid;
    const vrc_walker_report *report = &build->walk.walker->report;
    const vrc_column column = vrc_grid_column_at(grid, report->position);
    vrc_floor_cell cell = {.position = report->position,
                           .column = column.x,
                           .row = column.z,
                           .instance = report->ground,
                           .triangle = report->ground_triangle};
    const vrc_stance end = vrc_walk_stance(&build->walk);

    uint32_t to =
        nearest_node(build, column, cell.position, vrc_walk_max_rise(&build->map->params, grid->cell_size));
    if (to != VRC_NO_ITEM) {
        if (in_one_set(build, from, to)) return true;
        if (vrc_walk_to(&build->walk, stance_of(build, to))) return link_nodes(build, from, to);
        const bool is_close =
            v3_length(v3_sub(position_of(build, to), cell.position)) < MIN_SPACING * grid->cell_size;
        if (is_close || !vrc_walk_start(&build->walk, end)) return true;
    }
    const bool is_counted = to != VRC_NO_ITEM && vrc_floor_node_at(build, to)->cell.area > 0;
    return (is_counted || vrc_floor_measure_cell(build, &cell)) &&
           vrc_floor_add_node(build, cell, end.contact_y, &to) && link_nodes(build, from, to);
}

static bool walk_to_neighbours(vrc_floor_build *build, uint32_t node)
{
    const vrc_grid *grid = &build->map->grid;
    const vrc_floor_cell cell = vrc_floor_node_at(build, node)->cell;
    bool is_open[VRC_NEIGHBOUR_COUNT] = {false};
    for (int direction = 0; direction < VRC_NEIGHBOUR_COUNT; direction++) {
        /* A neighbour at a side has that corner's column at one of its own sides. */
        if (direction >= VRC_SIDE_COUNT &&
            (is_open[direction - VRC_SIDE_COUNT] || is_open[(direction + 1) % VRC_SIDE_COUNT]))
            continue;
        uint32_t other = neighbour_of(build, node, direction);
        const bool is_joined = other != VRC_NO_ITEM && in_one_set(build, node, other);
        is_open[direction] = is_joined;
        if (is_joined) continue;

        const vrc_vec3 center =
            vrc_grid_center(grid, vrc_column_neighbour(vrc_cell_column(&cell), direction), cell.position.y);
        if (other == VRC_NO_ITEM && vrc_walk_is_blocked(&build->walk, center, grid->cell_size * sqrt(0.5)))
            continue;
        if (!vrc_walk_start(&build->walk, stance_of(build, node))) return true;
        if (vrc_walk_towards(&build->walk, other == VRC_NO_ITEM ? center : position_of(build, other)) ==
            VRC_WALK_LOST)
            continue;
        if (!end_walk(build, node)) return false;
        other = neighbour_of(build, node, direction);
        is_open[direction] = other != VRC_NO_ITEM && in_one_set(build, node, other);
    }
    return true;
}

bool vrc_floor_flood_fill(vrc_floor_build *build)
{
    if (!join_clear_neighbours(build)) return false;
    const size_t sampled = build->nodes.count;
    for (uint32_t node = 0; node < build->nodes.count; node++) {
        if (!walk_to_neighbours(build, node)) return false;
        const bool goes_on =
            node < sampled ? vrc_floor_report(build, 0.25, 0.6, node, sampled)
                           : vrc_floor_report(build, 0.6, 0.98, node - sampled, build->nodes.count - sampled);
        if (!goes_on) return false;
    }
    return true;
}
