/* Building the mesh of each kind of geometry. */
#include "core/error.h"
#include "core/file.h"
#include "math/affine.h"
#include "math/vec3.h"
#include "world/world_internal.h"

#include <vrcollide/height_field.h>
#include <vrcollide/saved_mesh.h>
#include <vrcollide/solid.h>

enum { DEFAULT_MAX_FILE_SIZE = 1 << 30 };

typedef struct mesh_job {
    const vrc_world_loader *loader;
    const vrc_geometry *geometry;
    const char *path;
    vrc_build_desc build;
    vrc_mesh **out;
    vrc_error *error;

    vrc_world_data data; /* The file's bytes or pixels, once it has been read. */
    char *own_bytes;     /* The same, if the library has read it. */
} mesh_job;

static vrc_status build_hull(const mesh_job *job, const vrc_model *model)
{
    size_t count = 0;
    for (size_t i = 0; i < vrc_model_part_count(model); i++) count += vrc_model_part(model, i)->vertex_count;
    vrc_vec3 *points = vrc_allocate(job->build.allocator, count, sizeof *points), *next = points;
    if (!points) return vrc_fail(job->error, VRC_ERROR_OUT_OF_MEMORY, "no memory for the hull's points");
    for (size_t i = 0; i < vrc_model_part_count(model); i++) {
        const vrc_part *part = vrc_model_part(model, i);
        const affine to_model = affine_from(&part->transform);
        for (uint32_t k = 0; k < part->vertex_count; k++)
            *next++ = d3_round(affine_point(&to_model, d3_from(part->positions[k])));
    }
    const vrc_status status = vrc_mesh_create_hull(points, count, &job->build, job->out, job->error);
    vrc_release(job->build.allocator, points);
    return status;
}

/* A program that replaces read_model decides which files a world may open, so the library opens none. */
static vrc_status read_bytes(mesh_job *job)
{
    const vrc_world_desc *desc = &job->loader->desc;
    if (desc->read_file) return desc->read_file(desc->user, job->path, &job->data, job->error);
    if (desc->read_model)
        return vrc_fail(job->error, VRC_ERROR_UNSUPPORTED,
                        "this program sets read_model, so it must set read_file in vrc_world_desc too");
    const size_t limit = job->loader->model_desc.max_file_size;
    const vrc_status status =
        vrc_read_file(job->path, job->build.allocator, limit ? limit : DEFAULT_MAX_FILE_SIZE, &job->own_bytes,
                      &job->data.size, job->error);
    job->data.bytes = job->own_bytes;
    return status;
}

static vrc_status read_image(mesh_job *job)
{
    const vrc_world_desc *desc = &job->loader->desc;
    if (desc->read_image) return desc->read_image(desc->user, job->path, &job->data, job->error);
    return vrc_fail(job->error, VRC_ERROR_UNSUPPORTED,
                    "an image needs read_image in vrc_world_desc; for a raw file, add 'raw' and its type");
}

static size_t sample_size(vrc_sample_type type)
{
    return type == VRC_SAMPLE_UINT8 ? 1 : type == VRC_SAMPLE_FLOAT32 ? 4 : 2;
}

/* An integer sample runs from 0 to 1. */
static double read_sample(vrc_sample_type type, const unsigned char *bytes)
{
    if (type == VRC_SAMPLE_UINT8) return bytes[0] / 255.0;
    if (type == VRC_SAMPLE_UINT16) return (bytes[1] << 8 | bytes[0]) / 65535.0;
    if (type == VRC_SAMPLE_UINT16_BIG_ENDIAN) return (bytes[0] << 8 | bytes[1]) / 65535.0;
    if (type == VRC_SAMPLE_IMAGE) {
        uint16_t grey;
        memcpy(&grey, bytes, sizeof grey);
        return grey / 65535.0;
    }
    const uint32_t bits = (uint32_t)bytes[3] << 24 | (uint32_t)(bytes[2] << 16 | bytes[1] << 8 | bytes[0]);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Sets the data's columns and rows, and checks them against its size. */
static vrc_status measure_grid(mesh_job *job)
{
    const vrc_geometry *geometry = job->geometry;
    vrc_world_data *data = &job->data;
    const size_t size = sample_size(geometry->sample_type), count = data->size / size;
    const bool is_square = geometry->sample_type != VRC_SAMPLE_IMAGE && !geometry->columns;
    if (is_square)
        data->columns = data->rows = (uint32_t)sqrt((double)count);
    else if (geometry->sample_type != VRC_SAMPLE_IMAGE)
        data->columns = geometry->columns, data->rows = geometry->rows;
    if (data->size % size == 0 && (uint64_t)data->columns * data->rows == count) return VRC_OK;
    if (is_square)
        return vrc_fail(job->error, VRC_ERROR_FORMAT,
                        "%lu bytes are not a square of %lu-byte samples: give the columns and rows",
                        (unsigned long)data->size, (unsigned long)size);
    return vrc_fail(job->error, VRC_ERROR_FORMAT, "%lu bytes are not %lu by %lu samples of %lu bytes",
                    (unsigned long)data->size, (unsigned long)data->columns, (unsigned long)data->rows,
                    (unsigned long)size);
}

static vrc_status build_height_field(mesh_job *job)
{
    const vrc_sample_type type = job->geometry->sample_type;
    vrc_status status = type == VRC_SAMPLE_IMAGE ? read_image(job) : read_bytes(job);
    if (status == VRC_OK && job->data.size && !job->data.bytes)
        status = vrc_fail(job->error, VRC_ERROR_INVALID_ARGUMENT, "the reader gave a size and no bytes");
    if (status == VRC_OK) status = measure_grid(job);
    if (status != VRC_OK) return status;

    const size_t size = sample_size(type), count = job->data.size / size;
    float *heights = vrc_allocate(job->build.allocator, count, sizeof *heights);
    if (!heights) return vrc_fail(job->error, VRC_ERROR_OUT_OF_MEMORY, "no memory for the heights");
    const unsigned char *bytes = job->data.bytes;
    for (size_t i = 0; i < count; i++)
        heights[i] = (float)(read_sample(type, bytes + i * size) * job->geometry->height);
    const vrc_height_field_desc desc = {.struct_size = sizeof desc,
                                        .columns = job->data.columns,
                                        .rows = job->data.rows,
                                        .cell_size = job->geometry->cell_size,
                                        .heights = heights,
                                        .first_column = job->geometry->first_column,
                                        .first_row = job->geometry->first_row,
                                        .kernel = job->build.kernel,
                                        .allocator = job->build.allocator};
    status = vrc_mesh_create_height_field(&desc, job->out, job->error);
    vrc_release(job->build.allocator, heights);
    return status;
}

static vrc_status load_saved(mesh_job *job)
{
    const vrc_status status = read_bytes(job);
    if (status != VRC_OK) return status;
    return vrc_mesh_load_memory(job->data.bytes, job->data.size, &job->build, job->out, job->error);
}

static vrc_status build_shape(const mesh_job *job)
{
    const vrc_geometry *shape = job->geometry;
    const vrc_sphere sphere = {shape->center, shape->radius};
    const vrc_vec3 half_axis = v3(0, shape->height / 2 - shape->radius, 0);
    const vrc_capsule capsule = {v3_sub(shape->center, half_axis), v3_add(shape->center, half_axis),
                                 shape->radius};
    const vrc_obb box = {.center = shape->center, .half_size = v3_scale(shape->size, 0.5f)};
    if (shape->kind == VRC_GEOMETRY_BOX) return vrc_mesh_create_box(&box, &job->build, job->out, job->error);
    return shape->kind == VRC_GEOMETRY_SPHERE
               ? vrc_mesh_create_sphere(&sphere, &job->build, job->out, job->error)
               : vrc_mesh_create_capsule(&capsule, &job->build, job->out, job->error);
}

static vrc_status build(mesh_job *job, const vrc_model *model)
{
    switch (job->geometry->kind) {
    case VRC_GEOMETRY_HEIGHT_FIELD: return build_height_field(job);
    case VRC_GEOMETRY_SAVED: return load_saved(job);
    case VRC_GEOMETRY_HULL: return build_hull(job, model);
    case VRC_GEOMETRY_SOLID:
    case VRC_GEOMETRY_MODEL: return vrc_mesh_from_model_with(model, &job->build, job->out, job->error);
    default: return build_shape(job);
    }
}

vrc_status vrc_world_build_mesh(const vrc_world_loader *loader, vrc_mesh_entry *entry, const vrc_model *model,
                                vrc_error *error)
{
    const vrc_allocator *allocator = &loader->world->allocator;
    const uint64_t flags = entry->geometry.kind == VRC_GEOMETRY_SOLID ? VRC_MESH_SOLID : 0;
    mesh_job job = {.loader = loader,
                    .geometry = &entry->geometry,
                    .path = entry->path,
                    .build = {sizeof job.build, loader->desc.kernel, allocator, loader->desc.tasks, flags},
                    .out = &entry->mesh,
                    .error = error};
    const vrc_status status = build(&job, model);
    if (job.data.release) job.data.release(job.data.bytes);
    vrc_release(allocator, job.own_bytes);
    /* The arguments came from a file. */
    return status == VRC_ERROR_INVALID_ARGUMENT ? VRC_ERROR_FORMAT : status;
}
