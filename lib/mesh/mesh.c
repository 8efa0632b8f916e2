/* Creating and destroying a mesh, and its properties. */
#include "mesh/mesh_internal.h"

#include "core/error.h"
#include "core/memory.h"
#include "mesh/build.h"
#include "mesh/edges.h"
#include "mesh/source.h"

static bool build(vrc_mesh *mesh, const vrc_mesh_desc *desc)
{
    const bool is_plain = mesh->kind == VRC_MESH_KIND_TRIANGLES;
    if (!vrc_build_bvh(mesh, desc, is_plain && !(mesh->flags & (VRC_MESH_COMPACT | VRC_MESH_DEFORMABLE))))
        return false;
    if (desc->triangle_count) vrc_make_kdop26(desc, &mesh->kdop);
    return !is_plain || !vrc_mesh_is_solid(mesh) || vrc_find_boundary(mesh);
}

vrc_status vrc_create_mesh_of_kind(vrc_mesh_kind kind, const vrc_mesh_desc *desc, vrc_mesh **out,
                                   vrc_error *error)
{
    vrc_clear_error(error);
    if (!out) return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "out is NULL");
    *out = NULL;

    vrc_mesh_desc full;
    vrc_allocator allocator;
    vrc_status status = vrc_read_mesh_desc(desc, &full, error);
    if (status == VRC_OK) status = vrc_choose_allocator(full.allocator, &allocator, error);
    if (status != VRC_OK) return status;

    vrc_mesh *mesh = vrc_allocate(&allocator, 1, sizeof *mesh);
    if (mesh)
        *mesh = (vrc_mesh){.kernel = vrc_kernel_table_for(full.kernel),
                           .triangle_count = full.triangle_count,
                           .kind = kind,
                           .flags = (uint32_t)full.flags,
                           .allocator = allocator,
                           .ref_count = 1};
    if (!mesh || !build(mesh, &full)) {
        vrc_mesh_destroy(mesh);
        return vrc_fail(error, VRC_ERROR_OUT_OF_MEMORY, "no memory for a mesh of %lu triangles",
                        (unsigned long)full.triangle_count);
    }
    *out = mesh;
    return VRC_OK;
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
