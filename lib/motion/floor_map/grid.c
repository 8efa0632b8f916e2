#include "motion/floor_map/grid.h"

vrc_column vrc_column_neighbour(vrc_column column, int direction)
{
    static const vrc_column OFFSETS[VRC_NEIGHBOUR_COUNT] = {{1, 0},  {0, -1},  {-1, 0}, {0, 1},
                                                            {1, -1}, {-1, -1}, {-1, 1}, {1, 1}};
    return (vrc_column){column.x + OFFSETS[direction].x, column.z + OFFSETS[direction].z};
}

static int32_t within_tile(int32_t coordinate) { return (int32_t)((uint32_t)coordinate % VRC_TILE_SIDE); }

static vrc_column first_of_tile(vrc_column column)
{
    return (vrc_column){column.x - within_tile(column.x), column.z - within_tile(column.z)};
}

static uint64_t hash_of(vrc_column first)
{
    return (uint32_t)first.x * UINT64_C(0x100000001b3) + (uint32_t)first.z;
}

static uint32_t *find_slot(const vrc_grid *grid, vrc_column column)
{
    const vrc_column first = first_of_tile(column);
    vrc_grid_tile *tiles = grid->tiles.items;
    size_t probe = 0;
    for (uint32_t i; (i = vrc_hash_table_next(&grid->table, hash_of(first), &probe)) != VRC_NO_ITEM;)
        if (vrc_same_column(tiles[i].first, first))
            return &tiles[i].heads[within_tile(column.z) * VRC_TILE_SIDE + within_tile(column.x)];
    return NULL;
}

uint32_t vrc_grid_head(const vrc_grid *grid, vrc_column column)
{
    const uint32_t *slot = find_slot(grid, column);
    return slot ? *slot : VRC_NO_ITEM;
}

uint32_t *vrc_grid_slot(vrc_grid *grid, const vrc_allocator *allocator, vrc_column column)
{
    uint32_t *slot = find_slot(grid, column);
    if (slot) return slot;
    vrc_grid_tile tile = {.first = first_of_tile(column)};
    for (int i = 0; i < VRC_TILE_COLUMNS; i++) tile.heads[i] = VRC_NO_ITEM;
    if (!vrc_hash_table_reserve(&grid->table, allocator, 1) ||
        !vrc_array_append(&grid->tiles, allocator, &tile, sizeof tile))
        return NULL;
    vrc_hash_table_insert(&grid->table, hash_of(tile.first), (uint32_t)(grid->tiles.count - 1));
    return find_slot(grid, column);
}

void vrc_grid_free(vrc_grid *grid, const vrc_allocator *allocator)
{
    vrc_release(allocator, grid->tiles.items);
    vrc_release(allocator, grid->table.slots);
    *grid = (vrc_grid){.cell_size = grid->cell_size};
}
