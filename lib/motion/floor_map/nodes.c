/* The cells during a build: lists by column, and disjoint sets. */
#include "core/top_k.h"
#include "motion/floor_map/floor_map_internal.h"

bool vrc_floor_add_node(vrc_floor_build *build, vrc_floor_cell cell, float contact_y, uint32_t *index)
{
    vrc_floor_map *map = build->map;
    *index = (uint32_t)build->nodes.count;
    const vrc_floor_node node = {cell, contact_y, VRC_NO_ITEM, *index};
    uint32_t *slot = vrc_grid_slot(&map->grid, &map->allocator, vrc_cell_column(&cell));
    if (*index == VRC_NO_ITEM || !slot ||
        !vrc_array_append(&build->nodes, &map->allocator, &node, sizeof node))
        return false;
    while (*slot != VRC_NO_ITEM && vrc_floor_node_at(build, *slot)->cell.position.y <= cell.position.y)
        slot = &vrc_floor_node_at(build, *slot)->above;
    vrc_floor_node_at(build, *index)->above = *slot;
    *slot = *index;
    return true;
}

/* With path halving. */
uint32_t vrc_floor_find_set(const vrc_floor_build *build, uint32_t index)
{
    vrc_floor_node *nodes = build->nodes.items;
    while (nodes[index].parent != index) index = nodes[index].parent = nodes[nodes[index].parent].parent;
    return index;
}

/* The root is the set's first node. */
void vrc_floor_join_sets(const vrc_floor_build *build, uint32_t a, uint32_t b)
{
    a = vrc_floor_find_set(build, a);
    b = vrc_floor_find_set(build, b);
    vrc_floor_node_at(build, a < b ? b : a)->parent = a < b ? a : b;
}

/* One row of a tile. */
typedef struct tile_row {
    vrc_column first;
    uint32_t *heads;
} tile_row;

static bool row_comes_before(const void *a, const void *b, const void *context)
{
    (void)context;
    const vrc_column p = ((const tile_row *)a)->first, q = ((const tile_row *)b)->first;
    return p.z != q.z ? p.z < q.z : p.x < q.x;
}

bool vrc_floor_sort_cells(vrc_floor_build *build)
{
    vrc_floor_map *map = build->map;
    vrc_grid_tile *tiles = map->grid.tiles.items;
    const size_t row_count = map->grid.tiles.count * VRC_TILE_SIDE;
    map->cells = vrc_allocate(&map->allocator, build->nodes.count, sizeof *map->cells);
    map->contact_heights = vrc_allocate(&map->allocator, build->nodes.count, sizeof *map->contact_heights);
    tile_row *rows =
        map->cells && map->contact_heights ? vrc_allocate(&map->allocator, row_count, sizeof *rows) : NULL;
    if (!rows) return false;

    vrc_top_k sorted = vrc_top_k_begin(rows, sizeof *rows, row_count, row_comes_before);
    for (size_t i = 0; i < row_count; i++) {
        vrc_grid_tile *tile = &tiles[i / VRC_TILE_SIDE];
        const size_t z = i % VRC_TILE_SIDE;
        vrc_top_k_push(&sorted, &(tile_row){{tile->first.x, tile->first.z + (int32_t)z},
                                            &tile->heads[z * VRC_TILE_SIDE]});
    }
    vrc_top_k_finish(&sorted, NULL);

    for (size_t i = 0; i < row_count * VRC_TILE_SIDE; i++) {
        uint32_t *head = &rows[i / VRC_TILE_SIDE].heads[i % VRC_TILE_SIDE], node = *head;
        if (node != VRC_NO_ITEM) *head = (uint32_t)map->cell_count;
        for (; node != VRC_NO_ITEM; node = vrc_floor_node_at(build, node)->above) {
            map->contact_heights[map->cell_count] = vrc_floor_node_at(build, node)->contact_y;
            map->cells[map->cell_count++] = vrc_floor_node_at(build, node)->cell;
        }
    }
    vrc_release(&map->allocator, rows);
    return true;
}
