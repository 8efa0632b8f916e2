#include "mesh/saved_geometry.h"

#include "core/error.h"
#include "core/memory.h"
#include "mesh/saved_bvh.h"
#include "mesh/saved_words.h"

#include <vrcollide/height_field.h>
#include <vrcollide/solid.h>

enum { TRIANGLE_WORDS = VRC_WORDS_IN(vrc_triangle) };

static vrc_status refuse_size(vrc_error *error)
{
    return vrc_fail(error, VRC_ERROR_FORMAT, "the geometry section has the wrong size");
}

/* Whether exactly `count` words are left. */
static bool has_words_left(const vrc_archive *geometry, uint64_t count)
{
    return geometry->is_valid && (geometry->size - geometry->position) / 4 == count;
}

/* The rest of the geometry in this system's byte order, perhaps unaligned, or NULL without memory. The caller
 * releases `copy`. */
static const void *remaining_words(vrc_saved_mesh *saved, void **copy, vrc_error *error)
{
    vrc_archive *geometry = &saved->geometry;
    *copy = NULL;
    if (vrc_is_little_endian()) return geometry->input + geometry->position;
    const size_t count = (geometry->size - geometry->position) / 4;
    *copy = vrc_allocate(saved->options.allocator, count, 4);
    if (*copy)
        vrc_read_words(geometry, *copy, count);
    else
        vrc_set_error(error, VRC_ERROR_OUT_OF_MEMORY, "no memory for the saved geometry");
    return *copy;
}

typedef struct triangle_writer {
    vrc_collector collector;
    uint8_t *first;
} triangle_writer;

static bool write_triangle(vrc_collector *collector, const vrc_triangle *corners, uint32_t triangle_index,
                           float lower_bound)
{
    (void)lower_bound;
    vrc_convert_words(((triangle_writer *)collector)->first + triangle_index * sizeof *corners, corners,
                      TRIANGLE_WORDS);
    return true;
}

static void write_triangles(vrc_archive *geometry, const vrc_mesh *mesh)
{
    vrc_write_words(geometry, &mesh->triangle_count, 1);
    const size_t start = geometry->position;
    if (!vrc_skip_words(geometry, (uint64_t)mesh->triangle_count * TRIANGLE_WORDS) || !geometry->output)
        return;
    triangle_writer w = {{.visit_triangle = write_triangle}, geometry->output + start};
    vrc_visit_every_triangle(mesh, &w.collector);
}

static vrc_status create_from_triangles(vrc_saved_mesh *saved, const void *triangles, uint32_t count,
                                        vrc_mesh **out, vrc_error *error)
{
    const vrc_build_desc *options = &saved->options;
    const vrc_mesh_desc desc = {.struct_size = sizeof desc,
                                .vertex_count = 3 * count,
                                .triangle_count = count,
                                .positions = triangles,
                                .kernel = options->kernel,
                                .allocator = options->allocator,
                                .tasks = options->tasks,
                                .flags = options->flags};
    vrc_mesh_desc full;
    vrc_mesh *mesh;
    const vrc_status status = vrc_begin_mesh(saved->kind, &desc, &full, &mesh, error);
    if (status != VRC_OK) return status;
    if (vrc_load_bvh(&saved->cache, mesh, &full, saved->saved_flags & VRC_MESH_SOLID))
        return vrc_finish_mesh(mesh, &full, out, error);
    vrc_mesh_destroy(mesh);
    return vrc_fail(error, VRC_ERROR_OUT_OF_MEMORY, "no memory for the saved BVH");
}

static vrc_status load_triangles(vrc_saved_mesh *saved, vrc_mesh **out, vrc_error *error)
{
    vrc_archive *geometry = &saved->geometry;
    uint32_t count = 0;
    vrc_read_words(geometry, &count, 1);
    if (!has_words_left(geometry, (uint64_t)count * TRIANGLE_WORDS)) return refuse_size(error);
    void *copy;
    const void *triangles = remaining_words(saved, &copy, error);
    const vrc_status status =
        triangles ? create_from_triangles(saved, triangles, count, out, error) : VRC_ERROR_OUT_OF_MEMORY;
    vrc_release(saved->options.allocator, copy);
    return status;
}

/* The faces are saved, and not the points, so that each keeps its triangle index in every release. */
static vrc_status load_hull(vrc_saved_mesh *saved, vrc_mesh **out, vrc_error *error)
{
    enum { TETRAHEDRON_BYTES = 4 + 4 * sizeof(vrc_triangle) };
    if (saved->geometry.size - saved->geometry.position < TETRAHEDRON_BYTES) return refuse_size(error);
    saved->options.flags = VRC_MESH_SOLID;
    return load_triangles(saved, out, error);
}

/* The structs of the shapes are frozen, and hold only floats. */
static bool read_shape(vrc_saved_mesh *saved, void *shape, size_t count)
{
    return has_words_left(&saved->geometry, count) && vrc_read_words(&saved->geometry, shape, count);
}

static void write_sphere(vrc_archive *geometry, const vrc_mesh *mesh)
{
    vrc_write_words(geometry, &(vrc_sphere){mesh->shape.capsule.a, mesh->radius}, VRC_WORDS_IN(vrc_sphere));
}

static vrc_status load_sphere(vrc_saved_mesh *saved, vrc_mesh **out, vrc_error *error)
{
    vrc_sphere sphere;
    if (!read_shape(saved, &sphere, VRC_WORDS_IN(sphere))) return refuse_size(error);
    return vrc_mesh_create_sphere(&sphere, &saved->options, out, error);
}

static void write_capsule(vrc_archive *geometry, const vrc_mesh *mesh)
{
    vrc_write_words(geometry, &mesh->shape.capsule, VRC_WORDS_IN(vrc_capsule));
}

static vrc_status load_capsule(vrc_saved_mesh *saved, vrc_mesh **out, vrc_error *error)
{
    vrc_capsule capsule;
    if (!read_shape(saved, &capsule, VRC_WORDS_IN(capsule))) return refuse_size(error);
    return vrc_mesh_create_capsule(&capsule, &saved->options, out, error);
}

static void write_box(vrc_archive *geometry, const vrc_mesh *mesh)
{
    vrc_write_words(geometry, &mesh->shape.box, VRC_WORDS_IN(vrc_obb));
}

static vrc_status load_box(vrc_saved_mesh *saved, vrc_mesh **out, vrc_error *error)
{
    vrc_obb box;
    if (!read_shape(saved, &box, VRC_WORDS_IN(box))) return refuse_size(error);
    return vrc_mesh_create_box(&box, &saved->options, out, error);
}

typedef struct saved_grid {
    uint32_t columns, rows;
    int32_t first_column, first_row;
    float cell_size;
} saved_grid;

static void write_height_field(vrc_archive *geometry, const vrc_mesh *mesh)
{
    const vrc_height_grid *g = vrc_grid_of(&mesh->bvh);
    const saved_grid grid = {g->columns, g->rows, g->first_column, g->first_row, g->cell_size};
    vrc_write_words(geometry, &grid, VRC_WORDS_IN(grid));
    vrc_write_words(geometry, g->heights, (size_t)g->columns * g->rows);
}

static vrc_status load_height_field(vrc_saved_mesh *saved, vrc_mesh **out, vrc_error *error)
{
    if (saved->options.flags & ~(uint64_t)VRC_MESH_COMPACT)
        return vrc_fail(error, VRC_ERROR_UNSUPPORTED, "a height field cannot be solid or deformable");
    saved_grid grid = {0};
    vrc_read_words(&saved->geometry, &grid, VRC_WORDS_IN(grid));
    if (!has_words_left(&saved->geometry, (uint64_t)grid.columns * grid.rows)) return refuse_size(error);
    void *copy;
    const vrc_height_field_desc desc = {.struct_size = sizeof desc,
                                        .columns = grid.columns,
                                        .rows = grid.rows,
                                        .cell_size = grid.cell_size,
                                        .heights = remaining_words(saved, &copy, error),
                                        .allocator = saved->options.allocator,
                                        .first_column = grid.first_column,
                                        .first_row = grid.first_row,
                                        .kernel = saved->options.kernel};
    const vrc_status status =
        desc.heights ? vrc_mesh_create_height_field(&desc, out, error) : VRC_ERROR_OUT_OF_MEMORY;
    vrc_release(saved->options.allocator, copy);
    return status == VRC_ERROR_LIMIT ? VRC_ERROR_INVALID_ARGUMENT : status;
}

const vrc_saved_kind *vrc_find_saved_kind(uint32_t kind)
{
    enum { SOLID = VRC_MESH_SOLID, ANY = VRC_MESH_SOLID | VRC_MESH_COMPACT | VRC_MESH_DEFORMABLE };
    static const vrc_saved_kind kinds[] = {
        [VRC_MESH_KIND_TRIANGLES] = {write_triangles, load_triangles, true, 0, ANY},
        [VRC_MESH_KIND_SPHERE] = {write_sphere, load_sphere, false, SOLID, SOLID},
        [VRC_MESH_KIND_CAPSULE] = {write_capsule, load_capsule, false, SOLID, SOLID},
        [VRC_MESH_KIND_BOX] = {write_box, load_box, false, SOLID, SOLID},
        [VRC_MESH_KIND_HULL] = {write_triangles, load_hull, true, SOLID, SOLID},
        [VRC_MESH_KIND_HEIGHT_FIELD] = {write_height_field, load_height_field, false, 0, 0},
    };
    return kind < sizeof kinds / sizeof *kinds ? &kinds[kind] : NULL;
}
