/** @file
 * Height fields: terrain as a grid of heights, with holes. A height field is a vrc_mesh, so every query and
 * mover works on it, with the same results as on a mesh of the same triangles. See docs/large-worlds.md. */
#ifndef VRCOLLIDE_HEIGHT_FIELD_H
#define VRCOLLIDE_HEIGHT_FIELD_H

#include "mesh.h"

#ifdef __cplusplus
extern "C" {
#endif

/**
 * Describes a grid of heights. Sample (c, r) has these coordinates:
 *
 *     x = (first_column + c) * cell_size
 *     y = heights[r * columns + c]
 *     z = (first_row + r) * cell_size
 *
 * Cell (c, r) holds two triangles, which face up. These are their indices and corners:
 *
 *     2 * (r * (columns - 1) + c):      (c, r), (c, r + 1), (c + 1, r)
 *     2 * (r * (columns - 1) + c) + 1:  (c + 1, r), (c, r + 1), (c + 1, r + 1)
 *
 * A NaN height leaves out the triangles that use it. They keep their indices: vrc_mesh_triangle_count()
 * counts them, unless no triangle is left, and vrc_mesh_copy_triangles() gives them with that NaN. @since 1.1
 */
typedef struct vrc_height_field_desc {
    uint32_t struct_size;           /**< sizeof(vrc_height_field_desc). */
    uint32_t columns;               /**< Samples along x, at least 2. */
    uint32_t rows;                  /**< Samples along z, at least 2. */
    float cell_size;                /**< The distance between samples; by default 1. */
    const float *heights;           /**< Sample (0, 0). */
    const vrc_allocator *allocator; /**< By default malloc and free. */
    int32_t column_stride;          /**< Bytes from one column to the next; by default 4. May be negative. */
    int32_t row_stride; /**< Bytes from one row to the next; by default columns * column_stride. */
    /** Places a tile in a larger grid. Tiles with the same cell size and transform then have the very same
     * vertices along a shared edge, so nothing passes between them. */
    int32_t first_column;
    int32_t first_row; /**< The same along z. */
    vrc_kernel kernel; /**< By default the fastest. */
    uint32_t reserved; /**< Zero. */
} vrc_height_field_desc;

/**
 * Creates a height field. It copies the heights, and does not round them.
 *
 * @param desc   Nothing in it is needed after the call.
 * @param out    Receives the mesh, or NULL on failure.
 * @param error  Names the sample that is infinite or beyond 1e18. May be NULL.
 * @return       VRC_OK, or VRC_ERROR_INVALID_ARGUMENT, _UNSUPPORTED or _OUT_OF_MEMORY. VRC_ERROR_LIMIT for
 * more than VRC_MAX_TRIANGLES, or for a sample more than 2^24 cells from the origin.
 * @since 1.1
 */
VRC_API vrc_status vrc_mesh_create_height_field(const vrc_height_field_desc *desc, vrc_mesh **out,
                                                vrc_error *error);

/** Gives a height field's shape, as a descriptor that would create it again. Set out->struct_size first. The
 * heights are the mesh's own, without gaps, and last as long as it does. The allocator is NULL. Returns
 * false, and writes nothing, for any other mesh. @since 1.1 */
VRC_API bool vrc_mesh_height_field(const vrc_mesh *mesh, vrc_height_field_desc *out);

#ifdef __cplusplus
}
#endif
#endif
