/* The packed formats of a mesh's BVH. In both, an even ref is an ordinary node, and an odd ref stands for
 * rows that are not stored. kernel/unpack.h makes those rows on each visit, with the very same corners that a
 * plain leaf would hold. So no test knows the format. */
#ifndef VRC_BVH_PACKED_H
#define VRC_BVH_PACKED_H

#include "bvh/bvh.h"

/* A leaf of a compact mesh has the ref 2 * offset + 1, for its offset in the block in words. It holds:
 * - a word, the base.
 * - three rows of `width` bytes, for corners a, b and c. Each is the offset of a vertex from the base, in
 * words. A vertex is three floats. It belongs to this leaf or to one of the next few.
 * - a row of triangle indices. They are int16_t offsets from the base, or int8_t offsets if the base has
 *   VRC_BYTE_INDICES. An unused lane has the type's minimum. If the indices are too far apart for both, the
 * base is VRC_NO_TRIANGLE and the row is as in a plain leaf.
 * - the vertices that no leaf within reach has. */
#define VRC_BYTE_INDICES 0x80000000u

VRC_INLINE const float *vrc_compact_leaf_at(const vrc_bvh *bvh, uint32_t ref)
{
    return (const float *)bvh->block + (ref >> 1);
}

/* A height field is divided into tiles. Ordinary nodes lead down to the tiles. Within a tile, the nodes and
 * the leaves are rectangles of cells, of a fixed size for each level. The leaves are level 0.
 *
 * The ref of such a rectangle is 1 + 2 * level + 8 * (column + (row << column_bits)), for its first cell. */
enum { VRC_REF_LEVEL_SHIFT = 1, VRC_REF_CELL_SHIFT = 3, VRC_MAX_TILE_LEVELS = 3 };

/* The base-2 logarithms of a rectangle's sides, in cells. */
typedef struct vrc_cell_shifts {
    uint8_t columns, rows;
} vrc_cell_shifts;

/* The levels of nodes in a tile. Times the width, it is at most VRC_MAX_WIDTH. */
VRC_INLINE unsigned vrc_tile_levels(size_t width) { return width == 16 ? 1 : width == 8 ? 2 : 3; }

VRC_INLINE vrc_cell_shifts vrc_level_shifts(size_t width, unsigned level)
{
    if (width == 16) return (vrc_cell_shifts){(uint8_t)(2 + 2 * level), (uint8_t)(1 + 2 * level)};
    if (width == 8) return (vrc_cell_shifts){(uint8_t)(1 + level + (level > 0)), (uint8_t)(1u << level)};
    return (vrc_cell_shifts){(uint8_t)(1 + level), (uint8_t)level};
}

/* A tile's nodes store only the range of heights of each child, which is `low + step * n` for two bytes n. */
typedef struct vrc_tile {
    float low, step;
    float margin; /* For every AABB in the tile. It also covers the rounding of that sum. */
    /* `width` for each node: the lower byte n, plus 256 times the upper. An empty child has 255 and 0. The
     * nodes are in order of falling level, then of row, then of column. */
    uint16_t ranges[];
} vrc_tile;

/* The number of a tile's nodes that are above a level. */
VRC_INLINE size_t vrc_nodes_above(size_t width, unsigned level)
{
    const unsigned levels = vrc_tile_levels(width) - level;
    return (levels > 0) + (levels > 1) * width + (levels > 2) * width * width;
}

VRC_INLINE size_t vrc_tile_size(size_t width)
{
    return sizeof(vrc_tile) + vrc_nodes_above(width, 0) * width * sizeof(uint16_t);
}

/* The start of a height field's block. */
typedef struct vrc_height_grid {
    /* For each level of nodes, a row of `width`: the first cell of each child, from that of the node, and the
     * difference between their refs. */
    float child_columns[VRC_MAX_WIDTH], child_rows[VRC_MAX_WIDTH];
    int32_t child_refs[VRC_MAX_WIDTH];
    float *heights;       /* Row by row, and then VRC_HEIGHT_PADDING zeros. */
    unsigned char *tiles; /* Row by row. */
    uint32_t columns, rows, column_bits, tiles_in_row;
    int32_t first_column, first_row;
    float cell_size;
} vrc_height_grid;

enum { VRC_HEIGHT_PADDING = 8 };

typedef struct vrc_cell {
    uint32_t column, row;
} vrc_cell;

VRC_INLINE const vrc_height_grid *vrc_grid_of(const vrc_bvh *bvh) { return (vrc_height_grid *)bvh->block; }

VRC_INLINE uint32_t vrc_cell_ref(const vrc_height_grid *grid, vrc_cell cell, unsigned level)
{
    return 1 + (level << VRC_REF_LEVEL_SHIFT) +
           ((cell.column + (cell.row << grid->column_bits)) << VRC_REF_CELL_SHIFT);
}

VRC_INLINE vrc_cell vrc_ref_cell(const vrc_height_grid *grid, uint32_t ref)
{
    ref >>= VRC_REF_CELL_SHIFT;
    return (vrc_cell){ref & ((1u << grid->column_bits) - 1), ref >> grid->column_bits};
}

VRC_INLINE unsigned vrc_ref_level(uint32_t ref) { return ref >> VRC_REF_LEVEL_SHIFT & VRC_MAX_TILE_LEVELS; }

/* Whether an odd ref is a node, and not a leaf. */
VRC_INLINE bool vrc_is_tile_node(const vrc_bvh *bvh, uint32_t ref)
{
    return bvh->format == VRC_FORMAT_HEIGHT_FIELD && vrc_ref_level(ref);
}

VRC_INLINE vrc_tile *vrc_tile_at(const vrc_height_grid *grid, size_t width, vrc_cell cell)
{
    const vrc_cell_shifts tile = vrc_level_shifts(width, vrc_tile_levels(width));
    const size_t index = (size_t)(cell.row >> tile.rows) * grid->tiles_in_row + (cell.column >> tile.columns);
    return (vrc_tile *)(grid->tiles + index * vrc_tile_size(width));
}

/* The position in vrc_tile::ranges of the node of a level that holds a cell. */
VRC_INLINE size_t vrc_ranges_offset(size_t width, unsigned level, vrc_cell cell)
{
    const vrc_cell_shifts tile = vrc_level_shifts(width, vrc_tile_levels(width));
    const vrc_cell_shifts node = vrc_level_shifts(width, level);
    const size_t column = (cell.column & ((1u << tile.columns) - 1)) >> node.columns;
    const size_t row = (cell.row & ((1u << tile.rows) - 1)) >> node.rows;
    return (vrc_nodes_above(width, level) + (row << (tile.columns - node.columns)) + column) * width;
}

/* Room for the rows that one traversal unpacks: its current leaf, and a node for each level of a tile. */
typedef struct vrc_unpacked {
    _Alignas(64) float leaf[VRC_LEAF_ROWS * VRC_MAX_WIDTH];
    float nodes[VRC_NODE_ROWS * VRC_MAX_WIDTH];
} vrc_unpacked;

#endif
