/* What a `model` statement draws or collides with: a model file, a solid, a saved mesh or a height field. */
#ifndef VRC_WORLD_GEOMETRY_H
#define VRC_WORLD_GEOMETRY_H

#include <vrcollide/math.h>

/* The order groups the kinds that name no file, and those that name a model file. */
typedef enum vrc_geometry_kind {
    VRC_GEOMETRY_SPHERE,
    VRC_GEOMETRY_CAPSULE,
    VRC_GEOMETRY_BOX,
    VRC_GEOMETRY_HEIGHT_FIELD,
    VRC_GEOMETRY_SAVED,
    VRC_GEOMETRY_HULL,
    VRC_GEOMETRY_SOLID,
    VRC_GEOMETRY_MODEL
} vrc_geometry_kind;

/* How a height field's file holds its samples. All but the last are raw. */
typedef enum vrc_sample_type {
    VRC_SAMPLE_UINT8,
    VRC_SAMPLE_UINT16,
    VRC_SAMPLE_UINT16_BIG_ENDIAN,
    VRC_SAMPLE_FLOAT32,
    VRC_SAMPLE_IMAGE
} vrc_sample_type;

/* It has no padding and its unused members are constant, so that its bytes identify it. */
typedef struct vrc_geometry {
    vrc_geometry_kind kind;
    vrc_sample_type sample_type;
    uint32_t columns, rows; /* Of a raw file. Zero for a square. */
    int32_t first_column, first_row;
    vrc_vec3 center, size;
    float radius, height, cell_size;
} vrc_geometry;

static inline bool vrc_geometry_has_file(const vrc_geometry *geometry)
{
    return geometry->kind >= VRC_GEOMETRY_HEIGHT_FIELD;
}

static inline bool vrc_geometry_reads_model(const vrc_geometry *geometry)
{
    return geometry->kind >= VRC_GEOMETRY_HULL;
}

/* Whether the mesh has its model's triangles, in their order. */
static inline bool vrc_geometry_is_model(const vrc_geometry *geometry)
{
    return geometry->kind >= VRC_GEOMETRY_SOLID;
}

#endif
