#include "mesh/height_bvh.h"

#include "core/memory.h"

enum { GRID_UNITS = (sizeof(vrc_height_grid) + 63) / 64 * 64 / VRC_REF_UNIT, MAX_LEVELS = 32 };

/* The size of a subtree's rectangle at each level, from the leaves up to the root. */
typedef struct levels {
    vrc_cell_shifts shifts[MAX_LEVELS];
    unsigned root;
} levels;

/* The number of rectangles with sides of 2^shift cells that cover some samples. */
static uint32_t count_across(uint32_t samples, unsigned shift) { return ((samples - 2) >> shift) + 1; }

static size_t count_rectangles(const vrc_height_grid *grid, vrc_cell_shifts s)
{
    return (size_t)count_across(grid->columns, s.columns) * count_across(grid->rows, s.rows);
}

/* Above the tiles, the rectangles stay as square as the grid allows. */
static levels choose_levels(const vrc_height_grid *grid, unsigned width)
{
    levels l = {.root = vrc_tile_levels(width)};
    for (unsigned level = 0; level <= l.root; level++) l.shifts[level] = vrc_level_shifts(width, level);
    do {
        vrc_cell_shifts s = l.shifts[l.root];
        for (unsigned children = 1; children < width && count_rectangles(grid, s) > 1; children *= 2) {
            const bool widens = count_across(grid->rows, s.rows) == 1 ||
                                (s.columns <= s.rows && count_across(grid->columns, s.columns) > 1);
            s.columns += widens, s.rows += !widens;
        }
        l.shifts[++l.root] = s;
    } while (count_rectangles(grid, l.shifts[l.root]) > 1);
    return l;
}

/* The first cell of a child of a rectangle, from the rectangle's own. */
static vrc_cell child_offset(const levels *l, unsigned level, unsigned lane)
{
    const vrc_cell_shifts child = l->shifts[level - 1];
    const unsigned across = l->shifts[level].columns - child.columns;
    return (vrc_cell){(lane & ((1u << across) - 1)) << child.columns, lane >> across << child.rows};
}

static void set_child_tables(vrc_height_grid *grid, const levels *l, unsigned width)
{
    for (unsigned i = 0; i < vrc_tile_levels(width) * width; i++) {
        const vrc_cell offset = child_offset(l, 1 + i / width, i % width);
        grid->child_columns[i] = (float)offset.column, grid->child_rows[i] = (float)offset.row;
        /* A child beyond the last row is never visited. Leaving out its offset keeps the refs below 2^31. */
        const vrc_cell cell = {offset.column, offset.row + 1 < grid->rows ? offset.row : 0};
        grid->child_refs[i] =
            (int32_t)vrc_cell_ref(grid, cell, 0) - (int32_t)vrc_cell_ref(grid, (vrc_cell){0}, 1);
    }
}

float *vrc_allocate_height_field(vrc_mesh *mesh, const vrc_height_field_desc *desc)
{
    const unsigned width = mesh->kernel->width, tile_level = vrc_tile_levels(width);
    vrc_height_grid grid = {.columns = desc->columns,
                            .rows = desc->rows,
                            .first_column = desc->first_column,
                            .first_row = desc->first_row,
                            .cell_size = desc->cell_size};
    while ((desc->columns - 2) >> grid.column_bits) grid.column_bits++;
    const levels l = choose_levels(&grid, width);
    grid.tiles_in_row = count_across(grid.columns, l.shifts[tile_level].columns);
    set_child_tables(&grid, &l, width);

    uint64_t tiles_at = (uint64_t)GRID_UNITS * VRC_REF_UNIT;
    for (unsigned level = tile_level + 1; level <= l.root; level++)
        tiles_at +=
            (uint64_t)count_rectangles(&grid, l.shifts[level]) * VRC_NODE_ROWS * width * sizeof(float);
    const uint64_t heights_at =
        tiles_at + (uint64_t)count_rectangles(&grid, l.shifts[tile_level]) * vrc_tile_size(width);
    const uint64_t size =
        heights_at + ((uint64_t)grid.columns * grid.rows + VRC_HEIGHT_PADDING) * sizeof(float);
    unsigned char *block =
        size == (size_t)size ? vrc_allocate_aligned(&mesh->allocator, (size_t)size, 1) : NULL;
    if (!block) return NULL;
    grid.tiles = block + tiles_at, grid.heights = (float *)(block + heights_at);
    *(vrc_height_grid *)block = grid;
    mesh->block_size = (size_t)size;
    mesh->bvh = (vrc_bvh){.block = block, .width = width, .depth = l.root, .format = VRC_FORMAT_HEIGHT_FIELD};
    return grid.heights;
}

static vrc_vec3 sample_at(const vrc_height_grid *grid, uint32_t column, uint32_t row)
{
    return v3((float)(grid->first_column + (int32_t)column) * grid->cell_size,
              grid->heights[(size_t)row * grid->columns + column],
              (float)(grid->first_row + (int32_t)row) * grid->cell_size);
}

vrc_triangle vrc_height_triangle(const vrc_height_grid *grid, uint32_t index)
{
    const uint32_t column = index / 2 % (grid->columns - 1), row = index / 2 / (grid->columns - 1);
    return (vrc_triangle){sample_at(grid, column + index % 2, row), sample_at(grid, column, row + 1),
                          sample_at(grid, column + 1, row + index % 2)};
}

/* Empty if both triangles are holes. Either triangle spans the whole cell in x and z. */
VRC_INLINE vrc_aabb cell_bounds(const vrc_height_grid *grid, uint32_t column, uint32_t row)
{
    const float *h = grid->heights + (size_t)row * grid->columns + column, b = h[grid->columns], c = h[1];
    vrc_aabb box = {sample_at(grid, column, row), sample_at(grid, column + 1, row + 1)};
    if (isnan(b + c) || (isnan(box.min.y) && isnan(box.max.y))) return aabb_empty();
    const float a = isnan(box.min.y) ? b : box.min.y, d = isnan(box.max.y) ? b : box.max.y;
    box.min.y = float_min(float_min(a, b), float_min(c, d));
    box.max.y = float_max(float_max(a, b), float_max(c, d));
    return box;
}

enum { MAX_TILE_RANGES = (1 + 4 + 16) * 4 };

typedef struct builder {
    const vrc_bvh *bvh;
    const vrc_height_grid *grid;
    levels levels;
    uint32_t next_node;
    float low[MAX_TILE_RANGES], high[MAX_TILE_RANGES]; /* The exact ranges of the current tile. */
} builder;

static vrc_aabb leaf_bounds(const builder *b, vrc_cell first)
{
    const vrc_cell_shifts s = b->levels.shifts[0];
    vrc_aabb box = aabb_empty();
    for (uint32_t r = first.row; r < first.row + (1u << s.rows) && r + 1 < b->grid->rows; r++)
        for (uint32_t c = first.column; c < first.column + (1u << s.columns) && c + 1 < b->grid->columns; c++)
            box = aabb_union(box, cell_bounds(b->grid, c, r));
    return box;
}

static vrc_cell child_cell(const builder *b, vrc_cell first, unsigned level, unsigned lane)
{
    const vrc_cell offset = child_offset(&b->levels, level, lane);
    return (vrc_cell){first.column + offset.column, first.row + offset.row};
}

/* Finds the ranges of a node in a tile and of the nodes below it, and returns its AABB. */
static vrc_aabb find_ranges(builder *b, vrc_cell first, unsigned level)
{
    const size_t at = vrc_ranges_offset(b->bvh->width, level, first);
    vrc_aabb all = aabb_empty();
    for (unsigned lane = 0; lane < b->bvh->width; lane++) {
        const vrc_cell cell = child_cell(b, first, level, lane);
        const vrc_aabb box = level > 1 ? find_ranges(b, cell, level - 1) : leaf_bounds(b, cell);
        b->low[at + lane] = box.min.y, b->high[at + lane] = box.max.y;
        all = aabb_union(all, box);
    }
    return all;
}

/* The bytes are rounded outwards. With m for the tile's largest coordinate and u = 2^-24, the kernel's sum
 * then has an error below 4um, and that of x or z below 2um. The margin of 32um leaves VRC_AABB_MARGIN. */
static vrc_aabb write_tile(builder *b, vrc_cell first)
{
    const unsigned width = b->bvh->width;
    const vrc_aabb box = find_ranges(b, first, vrc_tile_levels(width));
    if (aabb_is_empty(box)) return box;
    vrc_tile *tile = vrc_tile_at(b->grid, width, first);
    tile->low = box.min.y, tile->step = (box.max.y - box.min.y) / 254 + FLT_MIN;
    tile->margin = 2 * (VRC_AABB_MARGIN * aabb_max_abs(box) + FLT_MIN);
    const double scale = 1 / (double)tile->step;
    for (size_t i = 0; i < vrc_nodes_above(width, 0) * width; i++) {
        const double low = ((double)b->low[i] - tile->low) * scale,
                     high = ((double)b->high[i] - tile->low) * scale;
        /* The minimum matters only if denormals are flushed to zero. */
        tile->ranges[i] = (uint16_t)(low <= high ? (int)low | ((int)double_min(high, 254) + 1) << 8 : 255);
    }
    return box;
}

typedef struct subtree {
    uint32_t ref;
    vrc_aabb bounds; /* Without a margin. Empty if it has no triangle. */
} subtree;

static subtree write_subtree(builder *b, vrc_cell first, unsigned level)
{
    const unsigned width = b->bvh->width;
    if (level == vrc_tile_levels(width))
        return (subtree){vrc_cell_ref(b->grid, first, level), write_tile(b, first)};
    const vrc_cell_shifts s = b->levels.shifts[level];
    subtree node = {b->next_node, aabb_empty()};
    float *rows = vrc_bvh_node_at(b->bvh, node.ref);
    b->next_node += VRC_NODE_ROWS * width * (unsigned)sizeof(float) / VRC_REF_UNIT;
    unsigned count = 0;
    for (unsigned lane = 0; lane < width; lane++) {
        const vrc_cell cell = child_cell(b, first, level, lane);
        if (cell.column + 1 >= b->grid->columns || cell.row + 1 >= b->grid->rows ||
            (cell.row - first.row) >> s.rows)
            continue;
        const subtree child = write_subtree(b, cell, level - 1);
        if (aabb_is_empty(child.bounds)) continue;
        vrc_node_set(rows, width, count++, vrc_aabb_with_margin(child.bounds), child.ref);
        node.bounds = aabb_union(node.bounds, child.bounds);
    }
    for (; count < width; count++) vrc_node_set(rows, width, count, aabb_empty(), 0);
    return node;
}

vrc_aabb vrc_build_height_bvh(vrc_mesh *mesh)
{
    builder b = {.bvh = &mesh->bvh, .grid = vrc_grid_of(&mesh->bvh), .next_node = GRID_UNITS};
    b.levels = choose_levels(b.grid, mesh->bvh.width);
    const subtree root = write_subtree(&b, (vrc_cell){0, 0}, b.levels.root);
    mesh->bvh.root = root.ref;
    mesh->unique_bvh = mesh->bvh;
    return root.bounds;
}
