/* Creating and destroying a mesh, and its properties. */
#include "mesh/mesh_internal.h"

#include "core/error.h"
#include "core/memory.h"
#include "mesh/build.h"
#include "mesh/compact.h"
#include "mesh/edges.h"
#include "mesh/source.h"

static vrc_status refuse_for_memory(const vrc_mesh_desc *desc, vrc_error *error)
{
    return vrc_fail(error, VRC_ERROR_OUT_OF_MEMORY, "no memory for a mesh of %lu triangles",
                    (unsigned long)desc->triangle_count);
}

vrc_status vrc_begin_mesh(vrc_mesh_kind kind, const vrc_mesh_desc *desc, vrc_mesh_desc *full, vrc_mesh **mesh,
                          vrc_error *error)
{
    vrc_allocator allocator;
    vrc_status status = vrc_read_mesh_desc(desc, full, error);
    if (status == VRC_OK) status = vrc_choose_allocator(full->allocator, &allocator, error);
    if (status != VRC_OK) return status;

    *mesh = vrc_allocate(&allocator, 1, sizeof **mesh);
    if (!*mesh) return refuse_for_memory(full, error);
    **mesh = (vrc_mesh){.kernel = vrc_kernel_table_for(full->kernel),
                        .triangle_count = full->triangle_count,
                        .kind = kind,
                        .flags = (uint32_t)full->flags,
                        .allocator = allocator,
                        .ref_count = 1};
    return VRC_OK;
}

void vrc_set_mesh_bounds(vrc_mesh *mesh, vrc_aabb bounds)
{
    /* Adding zero turns -0 into +0. Which of them is a minimum depends on the order of the triangles. */
    mesh->bounds = (vrc_aabb){v3_add(bounds.min, v3(0, 0, 0)), v3_add(bounds.max, v3(0, 0, 0))};
    if (mesh->triangle_count) vrc_make_kdop26(mesh, &mesh->kdop);
}

vrc_status vrc_finish_mesh(vrc_mesh *mesh, const vrc_mesh_desc *full, vrc_mesh **out, vrc_error *error)
{
    const bool is_built = mesh->bvh.block || vrc_build_bvh(mesh, full, vrc_mesh_may_split(mesh));
    if (!is_built || (vrc_mesh_may_be_open(mesh) && !mesh->is_boundary_loaded && !vrc_find_boundary(mesh)) ||
        (mesh->flags & VRC_MESH_COMPACT && !vrc_compact_mesh(mesh))) {
        vrc_mesh_destroy(mesh);
        return refuse_for_memory(full, error);
    }
    vrc_set_mesh_bounds(mesh, mesh->bounds);
    *out = mesh;
    return VRC_OK;
}

vrc_status vrc_create_mesh_of_kind(vrc_mesh_kind kind, const vrc_mesh_desc *desc, vrc_mesh **out,
                                   vrc_error *error)
{
    vrc_clear_error(error);
    if (!out) return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "out is NULL");
    *out = NULL;
    vrc_mesh_desc full;
    vrc_mesh *mesh;
    const vrc_status status = vrc_begin_mesh(kind, desc, &full, &mesh, error);
    return status == VRC_OK ? vrc_finish_mesh(mesh, &full, out, error) : status;
}

vrc_status vrc_mesh_create(const vrc_mesh_desc *desc, vrc_mesh **out, vrc_error *error)
{
    return vrc_create_mesh_of_kind(VRC_MESH_KIND_TRIANGLES, desc, out, error);
}

vrc_mesh *vrc_mesh_retain(const vrc_mesh *mesh)
{
    vrc_mesh *retained = (vrc_mesh *)mesh; /* The reference count is mutable in a const mesh. */
    vrc_atomic_add(&retained->ref_count, 1);
    return retained;
}

void vrc_mesh_destroy(vrc_mesh *mesh)
{
    if (!mesh || vrc_atomic_add(&mesh->ref_count, -1) > 0) return;
    vrc_release_aligned(&mesh->allocator, mesh->bvh.block);
    vrc_release(&mesh->allocator, mesh->boundary);
    vrc_release(&mesh->allocator, mesh);
}

uint32_t vrc_mesh_triangle_count(const vrc_mesh *mesh) { return mesh ? mesh->triangle_count : 0; }
vrc_aabb vrc_mesh_bounds(const vrc_mesh *mesh) { return mesh ? mesh->bounds : aabb_empty(); }
vrc_mesh_kind vrc_mesh_get_kind(const vrc_mesh *mesh) { return mesh ? mesh->kind : VRC_MESH_KIND_TRIANGLES; }
uint64_t vrc_mesh_flags(const vrc_mesh *mesh) { return mesh ? mesh->flags : 0; }
vrc_kernel vrc_mesh_kernel(const vrc_mesh *mesh) { return mesh ? mesh->kernel->id : VRC_KERNEL_BEST; }

size_t vrc_mesh_memory(const vrc_mesh *mesh)
{
    return mesh ? sizeof *mesh + mesh->block_size + mesh->boundary_count * sizeof *mesh->boundary : 0;
}
