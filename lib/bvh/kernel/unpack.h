/* Makes the rows of a node or a leaf from the formats of packed.h. */
#ifndef VRC_BVH_KERNEL_UNPACK_H
#define VRC_BVH_KERNEL_UNPACK_H

#include "bvh/packed.h"

/* The npm package makes no compact mesh and no height field, so it compiles the kernel without their formats.
 */
#ifdef VRC_NO_PACKED_FORMATS
#define HAS_PACKED_FORMATS 0
#else
#define HAS_PACKED_FORMATS 1
#endif

#define W ((size_t)VRC_LANES)

/* Stores x, y and z of one corner of each triangle. */
VRC_INLINE void unpack_corner(const float *words, const uint8_t *offsets, float *x)
{
    const float *vertices[VRC_LANES];
    VRC_UNROLL
    for (size_t lane = 0; lane < W; lane++) vertices[lane] = words + offsets[lane];
    const vf p0 = vf_load_quads(vertices, 0), p1 = vf_load_quads(vertices + 1, 0);
    const vf p2 = vf_load_quads(vertices + 2, 0), p3 = vf_load_quads(vertices + 3, 0);
    const vf xy02 = vf_zip_low(p0, p2), xy13 = vf_zip_low(p1, p3);
    vf_store(x, vf_zip_low(xy02, xy13));
    vf_store(x + 3 * W, vf_zip_high(xy02, xy13));
    vf_store(x + 6 * W, vf_zip_low(vf_zip_high(p0, p2), vf_zip_high(p1, p3)));
}

VRC_INLINE vi unpack_indices(uint32_t base, const void *row)
{
    if (base == VRC_NO_TRIANGLE) return vi_load(row);
    /* Both sizes are common, so a branch would often be mispredicted. */
    const vm has_bytes = vi_less(vi_splat((int32_t)base), vi_splat(0));
    const vi offsets = vi_select(has_bytes, vi_load_bytes(row), vi_load_shorts(row));
    const vm is_used = vi_less(vi_select(has_bytes, vi_splat(INT8_MIN), vi_splat(INT16_MIN)), offsets);
    return vi_select(is_used, vi_add(offsets, vi_splat((int32_t)(base & ~VRC_BYTE_INDICES))), vi_splat(-1));
}

VRC_INLINE void prefetch_compact_leaf(const float *words)
{
    VRC_UNROLL
    for (size_t word = 0; word <= 4 * W; word += 16) VRC_PREFETCH(words + word);
}

VRC_INLINE void unpack_compact_leaf(const float *words, float *leaf)
{
    prefetch_compact_leaf(words); /* Otherwise the vertices would be fetched only after the offsets. */
    const uint32_t base = *(const uint32_t *)words;
    const uint8_t *offsets = (const uint8_t *)(words + 1), *row = offsets + 3 * W;
    VRC_UNROLL
    for (size_t corner = 0; corner < 3; corner++)
        unpack_corner(words, offsets + corner * W, leaf + corner * W);
    vi_store((int32_t *)vrc_leaf_indices(leaf, W), unpack_indices(base, row));
}

/* A column or a row of samples. It is a whole number that a float holds exactly. */
VRC_INLINE vf sample_number(int32_t first, uint32_t offset)
{
    return vf_splat((float)(first + (int32_t)offset));
}

/* Each quad of lanes holds the four triangles of two cells in a row. An unused lane may hold NaN. */
VRC_INLINE void unpack_height_leaf(const vrc_height_grid *grid, vrc_cell cell, float *leaf)
{
    static const float columns[VRC_MAX_WIDTH] = {0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3};
    static const float rows[VRC_MAX_WIDTH] = {0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0, 1, 1, 1, 1};
    static const float is_second[VRC_MAX_WIDTH] = {0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1};
    static const int32_t in_row[VRC_MAX_WIDTH] = {0, 1, 2, 3, 0, 1, 2, 3, 4, 5, 6, 7, 4, 5, 6, 7};

    const float *row0 = grid->heights + (size_t)cell.row * grid->columns + cell.column;
    const float *row1 = row0 + grid->columns, *row2 = cell.row + 2 < grid->rows ? row1 + grid->columns : row1;
    const float *const lower[VRC_MAX_WIDTH] = {[0] = row0, [4] = row1, [8] = row0 + 2, [12] = row1 + 2};
    const float *const upper[VRC_MAX_WIDTH] = {[0] = row1, [4] = row2, [8] = row1 + 2, [12] = row2 + 2};
    const vf next = vf_load_quads(lower, 1), above = vf_load_quads(upper, 0);
    const vf a = vf_zip_low(vf_load_quads(lower, 0), next), b = vf_zip_low(above, above);
    const vf c = vf_zip_low(next, vf_load_quads(upper, 1));

    const vf column = vf_add(sample_number(grid->first_column, cell.column), vf_load(columns));
    const vf row = vf_add(sample_number(grid->first_row, cell.row), vf_load(rows));
    const vf size = vf_splat(grid->cell_size), one = vf_splat(1), second = vf_load(is_second);
    const vf corners[9] = {vf_mul(vf_add(column, second), size),
                           vf_mul(column, size),
                           vf_mul(vf_add(column, one), size),
                           a,
                           b,
                           c,
                           vf_mul(row, size),
                           vf_mul(vf_add(row, one), size),
                           vf_mul(vf_add(row, second), size)};
    VRC_UNROLL
    for (size_t i = 0; i < 9; i++) vf_store(leaf + i * W, corners[i]);

    const vm is_inside = vm_and(vf_less(column, sample_number(grid->first_column, grid->columns - 1)),
                                vf_less(row, sample_number(grid->first_row, grid->rows - 1)));
    const vm has_heights = vf_less(vf_add(vf_add(a, b), c), vf_splat(INFINITY));
    const uint32_t row_triangles = 2 * (grid->columns - 1),
                   first = cell.row * row_triangles + 2 * cell.column;
    const vi row_start = vi_select(vf_less(vf_load(rows), one), vi_splat((int32_t)first),
                                   vi_splat((int32_t)(first + row_triangles)));
    vi_store((int32_t *)vrc_leaf_indices(leaf, W),
             vi_select(vm_and(is_inside, has_heights), vi_add(row_start, vi_load(in_row)), vi_splat(-1)));
}

static VRC_NOINLINE const float *unpack_leaf(const vrc_bvh *bvh, uint32_t ref, float *leaf)
{
    if (bvh->format == VRC_FORMAT_COMPACT)
        unpack_compact_leaf(vrc_compact_leaf_at(bvh, ref), leaf);
    else
        unpack_height_leaf(vrc_grid_of(bvh), vrc_ref_cell(vrc_grid_of(bvh), ref), leaf);
    return leaf;
}

/* The bits of `mask`, which is below 2^23, in place, as a float. */
VRC_INLINE vf masked_to_float(vi bits, int32_t mask)
{
    const vf large = vf_splat(0x1p23f);
    return vf_sub(vf_from_bits(vi_or(vi_and(bits, vi_splat(mask)), vf_bits(large))), large);
}

/* Stores the two rows of x or of z. `first` is each child's first sample. */
VRC_INLINE void store_sides(float *to, vf first, unsigned shift, vf last, vf cell_size, vf margin)
{
    vf_store(to, vf_mul_sub(first, cell_size, margin));
    vf_store(to + W,
             vf_mul_add(vf_min(vf_add(first, vf_splat((float)(1 << shift))), last), cell_size, margin));
}

/* Writes a node of a tile to its level's place in `nodes`. Its unused lanes need not come last. */
static VRC_NOINLINE const float *unpack_node(const vrc_bvh *bvh, uint32_t ref, float *nodes)
{
    const vrc_height_grid *grid = vrc_grid_of(bvh);
    const unsigned level = vrc_tile_levels(W) == 1 ? 1 : vrc_ref_level(ref);
    const size_t place = (level - 1) * W;
    const vrc_cell cell = vrc_ref_cell(grid, ref);
    const vrc_tile *tile = vrc_tile_at(grid, W, cell);
    float *node = nodes + VRC_NODE_ROWS * place;

    const vi ranges = vi_load_shorts((const int16_t *)tile->ranges + vrc_ranges_offset(W, level, cell));
    const vf low = masked_to_float(ranges, 0xFF),
             high = vf_mul(masked_to_float(ranges, 0xFF00), vf_splat(0x1p-8f));
    const vf margin = vf_select(vf_less(high, low), vf_splat(-INFINITY), vf_splat(tile->margin));
    const vf step = vf_splat(tile->step), base = vf_splat(tile->low);
    vf_store(node + 2 * W, vf_mul_add(low, step, vf_sub(base, margin)));
    vf_store(node + 3 * W, vf_mul_add(high, step, vf_add(base, margin)));

    const vrc_cell_shifts child = vrc_level_shifts(W, level - 1);
    const vf size = vf_splat(grid->cell_size);
    store_sides(node,
                vf_add(sample_number(grid->first_column, cell.column), vf_load(grid->child_columns + place)),
                child.columns, sample_number(grid->first_column, grid->columns - 1), size, margin);
    store_sides(node + 4 * W,
                vf_add(sample_number(grid->first_row, cell.row), vf_load(grid->child_rows + place)),
                child.rows, sample_number(grid->first_row, grid->rows - 1), size, margin);
    vi_store((int32_t *)vrc_node_refs(node, W),
             vi_add(vi_splat((int32_t)ref), vi_load(grid->child_refs + place)));
    return node;
}

/* Prefetches what an odd ref stands for. For a plain leaf, that is its first rows. */
VRC_INLINE void prefetch_packed(const vrc_bvh *bvh, uint32_t ref)
{
    if (bvh->format != VRC_FORMAT_HEIGHT_FIELD) {
        prefetch_compact_leaf(bvh->format ? vrc_compact_leaf_at(bvh, ref) : vrc_bvh_leaf_at(bvh, ref));
        return;
    }
    const vrc_height_grid *grid = vrc_grid_of(bvh);
    const vrc_cell cell = vrc_ref_cell(grid, ref);
    if (vrc_ref_level(ref)) {
        VRC_PREFETCH(vrc_tile_at(grid, W, cell));
        return;
    }
    const float *row = grid->heights + (size_t)cell.row * grid->columns + cell.column;
    VRC_PREFETCH(row);
    VRC_PREFETCH(row + grid->columns);
    if (W > 4 && cell.row + 2 < grid->rows) VRC_PREFETCH(row + 2 * (size_t)grid->columns);
}

static const float *unpack(const vrc_bvh *bvh, uint32_t ref, vrc_unpacked *room)
{
    if (!HAS_PACKED_FORMATS) return NULL;
    return vrc_is_tile_node(bvh, ref) ? unpack_node(bvh, ref, room->nodes)
                                      : unpack_leaf(bvh, ref, room->leaf);
}

#endif
