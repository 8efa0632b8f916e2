/* Checks a height field's descriptor, and copies its heights. */
#include "core/desc.h"
#include "core/error.h"
#include "core/memory.h"
#include "mesh/height_bvh.h"

#include <string.h>

/* Floats hold every whole number up to this. */
enum { MAX_SAMPLE_NUMBER = 1 << 24 };

static vrc_status check_axis(const char *name, uint32_t count, int32_t first, float cell_size,
                             vrc_error *error)
{
    if (count < 2)
        return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "a height field needs at least 2 %s, not %lu",
                        name, (unsigned long)count);
    const double farthest = double_max(-(double)first, (double)first + count - 1);
    if (farthest > MAX_SAMPLE_NUMBER)
        return vrc_fail(error, VRC_ERROR_LIMIT, "the %s reach more than 2^24 cells from the origin", name);
    if (farthest * cell_size > VRC_MAX_COORDINATE)
        return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "the %s reach beyond 1e18", name);
    return VRC_OK;
}

static vrc_status read_desc(const vrc_height_field_desc *user, vrc_height_field_desc *desc, vrc_error *error)
{
    const vrc_status invalid = VRC_ERROR_INVALID_ARGUMENT;
    if (!user) return vrc_fail(error, invalid, "desc is NULL");
    vrc_status status = vrc_read_desc(user, desc, sizeof *desc, "vrc_height_field_desc", error);
    if (status != VRC_OK) return status;
    if (desc->reserved) return vrc_fail(error, VRC_ERROR_UNSUPPORTED, "reserved is not zero");
    if (desc->cell_size == 0) desc->cell_size = 1;
    if (!(desc->cell_size > 0 && desc->cell_size <= FLT_MAX))
        return vrc_fail(error, invalid, "cell_size is negative or not finite");
    status = check_axis("columns", desc->columns, desc->first_column, desc->cell_size, error);
    if (status == VRC_OK) status = check_axis("rows", desc->rows, desc->first_row, desc->cell_size, error);
    if (status != VRC_OK) return status;
    if (2 * (uint64_t)(desc->columns - 1) * (desc->rows - 1) > VRC_MAX_TRIANGLES)
        return vrc_fail(
            error, VRC_ERROR_LIMIT, "%lu by %lu samples are more than the %lu triangles that a mesh holds",
            (unsigned long)desc->columns, (unsigned long)desc->rows, (unsigned long)VRC_MAX_TRIANGLES);
    if (!desc->heights) return vrc_fail(error, invalid, "heights is NULL");
    if (!desc->column_stride) desc->column_stride = sizeof(float);
    if (desc->column_stride / 4 == 0 || (desc->row_stride && desc->row_stride / 4 == 0))
        return vrc_fail(error, invalid, "a stride is less than the 4 bytes of a height");
    return VRC_OK;
}

/* Every NaN gets the same bits, so that equal height fields are saved as equal bytes. */
static vrc_status copy_heights(const vrc_height_field_desc *desc, float *to, vrc_error *error)
{
    const ptrdiff_t row_stride =
        desc->row_stride ? desc->row_stride : (ptrdiff_t)desc->columns * desc->column_stride;
    for (uint32_t row = 0; row < desc->rows; row++) {
        const char *from = (const char *)desc->heights + (ptrdiff_t)row * row_stride;
        for (uint32_t column = 0; column < desc->columns; column++, to++) {
            memcpy(to, from + (ptrdiff_t)column * desc->column_stride, sizeof *to);
            if (isnan(*to))
                memcpy(to, &(uint32_t){0x7FC00000}, sizeof *to);
            else if (fabsf(*to) > VRC_MAX_COORDINATE)
                return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "the height at column %lu, row %lu is %s",
                                (unsigned long)column, (unsigned long)row,
                                isinf(*to) ? "infinite" : "beyond 1e18");
        }
    }
    memset(to, 0, VRC_HEIGHT_PADDING * sizeof *to);
    return VRC_OK;
}

vrc_status vrc_mesh_create_height_field(const vrc_height_field_desc *desc, vrc_mesh **out, vrc_error *error)
{
    vrc_clear_error(error);
    if (!out) return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "out is NULL");
    *out = NULL;
    vrc_height_field_desc field = {0};
    vrc_status status = read_desc(desc, &field, error);
    if (status != VRC_OK) return status;
    vrc_mesh_desc options = {.struct_size = sizeof options,
                             .kernel = field.kernel,
                             .allocator = field.allocator},
                  full;
    vrc_mesh *mesh;
    status = vrc_begin_mesh(VRC_MESH_KIND_HEIGHT_FIELD, &options, &full, &mesh, error);
    if (status != VRC_OK) return status;

    float *heights = vrc_allocate_height_field(mesh, &field);
    status = heights ? copy_heights(&field, heights, error)
                     : vrc_fail(error, VRC_ERROR_OUT_OF_MEMORY, "no memory for %lu by %lu heights",
                                (unsigned long)field.columns, (unsigned long)field.rows);
    if (status != VRC_OK) {
        vrc_mesh_destroy(mesh);
        return status;
    }
    const vrc_aabb bounds = vrc_build_height_bvh(mesh);
    mesh->triangle_count = aabb_is_empty(bounds) ? 0 : 2 * (field.columns - 1) * (field.rows - 1);
    vrc_set_mesh_bounds(mesh, bounds);
    *out = mesh;
    return VRC_OK;
}

bool vrc_mesh_height_field(const vrc_mesh *mesh, vrc_height_field_desc *out)
{
    if (!mesh || mesh->kind != VRC_MESH_KIND_HEIGHT_FIELD || !out ||
        out->struct_size < sizeof out->struct_size)
        return false;
    const vrc_height_grid *grid = vrc_grid_of(&mesh->bvh);
    const vrc_height_field_desc desc = {.struct_size = out->struct_size,
                                        .columns = grid->columns,
                                        .rows = grid->rows,
                                        .cell_size = grid->cell_size,
                                        .heights = grid->heights,
                                        .first_column = grid->first_column,
                                        .first_row = grid->first_row,
                                        .kernel = mesh->kernel->id};
    memset(out, 0, desc.struct_size);
    memcpy(out, &desc, desc.struct_size < sizeof desc ? desc.struct_size : sizeof desc);
    return true;
}
