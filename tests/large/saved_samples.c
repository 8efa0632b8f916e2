#include "large/saved_samples.h"

#include "math/vec3.h"
#include "mesh/split_level.h"

#include <stdio.h>
#include <vrcollide/height_field.h>
#include <vrcollide/solid.h>

static vrc_mesh *mesh_of(soup *s, const vrc_build_desc *options)
{
    vrc_mesh_desc desc = soup_desc(s);
    desc.kernel = options->kernel, desc.flags = options->flags;
    vrc_mesh *mesh;
    assert_ok(vrc_mesh_create(&desc, &mesh, NULL));
    soup_free(s);
    return mesh;
}

static vrc_mesh *make_empty(const vrc_build_desc *desc) { return mesh_of(&(soup){0}, desc); }

/* Large triangles, which the builder splits, among small ones. */
static vrc_mesh *make_level(const vrc_build_desc *desc)
{
    soup s = {0};
    soup_add_level(&s, 80, &(rng){1});
    return mesh_of(&s, desc);
}

/* A box with one triangle missing, so that it has a boundary. */
static vrc_mesh *make_open_box(const vrc_build_desc *desc)
{
    soup s = {0};
    soup_add_box(&s, v3(-1, 0, -2), v3(1, 3, 2));
    s.count--;
    return mesh_of(&s, desc);
}

static vrc_mesh *make_sphere(const vrc_build_desc *desc)
{
    vrc_mesh *mesh;
    assert_ok(vrc_mesh_create_sphere(&(vrc_sphere){{1, 2, 3}, 0.5f}, desc, &mesh, NULL));
    return mesh;
}

static vrc_mesh *make_capsule(const vrc_build_desc *desc)
{
    vrc_mesh *mesh;
    assert_ok(vrc_mesh_create_capsule(&(vrc_capsule){{1, 2, 3}, {-1, 4, 5}, 0.25f}, desc, &mesh, NULL));
    return mesh;
}

static vrc_mesh *make_box(const vrc_build_desc *desc)
{
    vrc_mesh *mesh;
    assert_ok(vrc_mesh_create_box(&(vrc_obb){{1, 2, 3}, {0.5f, 1.5f, 2.5f}, {0.36f, 0.48f, 0, 0.8f}}, desc,
                                  &mesh, NULL));
    return mesh;
}

static vrc_mesh *make_hull(const vrc_build_desc *desc)
{
    static const vrc_vec3 points[] = {{2, 0, 0}, {-1, 0, 0}, {0, 3, 0}, {0, -1, 0},
                                      {0, 0, 4}, {0, 0, -1}, {0, 0, 0}};
    vrc_mesh *mesh;
    assert_ok(vrc_mesh_create_hull(points, COUNT_OF(points), desc, &mesh, NULL));
    return mesh;
}

static vrc_mesh *make_height_field(const vrc_build_desc *desc)
{
    static const float heights[3][5] = {{0, 1, 0.5f, -2, 3}, {0.25f, 2, 4, NAN, 1}, {-1, 0, 1.5f, 2, 0}};
    const vrc_height_field_desc field = {.struct_size = sizeof field,
                                         .columns = 5,
                                         .rows = 3,
                                         .cell_size = 0.3f,
                                         .heights = heights[0],
                                         .first_column = -2,
                                         .first_row = 7,
                                         .kernel = desc->kernel};
    vrc_mesh *mesh;
    assert_ok(vrc_mesh_create_height_field(&field, &mesh, NULL));
    return mesh;
}

const saved_sample saved_samples[] = {
    {"empty", make_empty, 0},
    {"triangles", make_level, 0},
    {"deformable", make_open_box, VRC_MESH_DEFORMABLE},
    {"compact", make_open_box, VRC_MESH_COMPACT},
    {"solid", make_open_box, VRC_MESH_SOLID},
    {"sphere", make_sphere, 0},
    {"capsule", make_capsule, 0},
    {"box", make_box, 0},
    {"hull", make_hull, 0},
    {"height_field", make_height_field, 0},
};
const size_t saved_sample_count = COUNT_OF(saved_samples);

vrc_mesh *make_sample(const saved_sample *sample, vrc_kernel kernel)
{
    const vrc_build_desc desc = {.struct_size = sizeof desc, .kernel = kernel, .flags = sample->flags};
    return sample->make(&desc);
}

saved_bytes read_frozen_sample(const char *name)
{
    static uint8_t bytes[16384];
    char path[4096];
    snprintf(path, sizeof path, "%s/%s.vrcmesh", SAVED_MESHES, name);
    FILE *file = fopen(path, "rb");
    assert_holds(file);
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    assert_holds(size < sizeof bytes);
    return copy_bytes(bytes, size);
}
