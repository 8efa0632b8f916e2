/* Creating spheres, capsules, boxes and convex hulls, and reading their shapes back. */
#include "core/desc.h"
#include "core/error.h"
#include "core/memory.h"
#include "mesh/mesh_internal.h"
#include "mesh/quickhull.h"
#include "mesh/source.h"
#include "shape/distance.h"

#include <vrcollide/solid.h>

/* Starts a creation, and fills in all of `desc` but its geometry. */
static vrc_status read_options(const vrc_build_desc *user, vrc_mesh_desc *desc, vrc_mesh **out,
                               vrc_error *error)
{
    vrc_clear_error(error);
    if (!out) return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "out is NULL");
    *out = NULL;
    vrc_build_desc options;
    const vrc_status status = vrc_read_desc(user, &options, sizeof options, "vrc_build_desc", error);
    if (status != VRC_OK) return status;
    *desc = (vrc_mesh_desc){.struct_size = sizeof *desc,
                            .kernel = options.kernel,
                            .allocator = options.allocator,
                            .tasks = options.tasks,
                            .flags = VRC_MESH_SOLID};
    return vrc_check_mesh_flags(options.flags | VRC_MESH_SOLID, error);
}

static vrc_status refuse_shape(const char *name, const void *shape, vrc_error *error)
{
    return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "%s %s", name,
                    shape ? "has a negative size, is not finite, or reaches beyond 1e18" : "is NULL");
}

/* The float at or above a + b. */
static float add_up(float a, float b)
{
    const float sum = a + b;
    return sum < (double)a + b ? nextafterf(sum, INFINITY) : sum;
}

static vrc_vec3 raise_point(vrc_vec3 p, float by)
{
    return v3(add_up(p.x, by), add_up(p.y, by), add_up(p.z, by));
}

static vrc_aabb round_bounds(const vrc_capsule *capsule)
{
    return (vrc_aabb){v3_negate(raise_point(v3_negate(v3_min(capsule->a, capsule->b)), capsule->radius)),
                      raise_point(v3_max(capsule->a, capsule->b), capsule->radius)};
}

static void set_round_shape(vrc_mesh *mesh, const vrc_capsule *capsule)
{
    mesh->shape.capsule = *capsule;
    mesh->radius = capsule->radius;
    mesh->bounds = round_bounds(capsule);
}

static vrc_status create_round(vrc_mesh_kind kind, const vrc_capsule *capsule, const vrc_build_desc *options,
                               vrc_mesh **out, vrc_error *error)
{
    const char *name = kind == VRC_MESH_KIND_SPHERE ? "sphere" : "capsule";
    vrc_mesh_desc desc;
    vrc_status status = read_options(options, &desc, out, error);
    if (status != VRC_OK) return status;
    if (!vrc_capsule_is_valid(capsule)) return refuse_shape(name, capsule, error);
    if (aabb_max_abs(round_bounds(capsule)) > VRC_MAX_COORDINATE) return refuse_shape(name, capsule, error);

    const vrc_vec3 axis[3] = {capsule->a, capsule->b, capsule->b};
    desc.positions = axis, desc.vertex_count = 3, desc.triangle_count = 1;
    status = vrc_create_mesh_of_kind(kind, &desc, out, error);
    if (status == VRC_OK) set_round_shape(*out, capsule);
    return status;
}

void vrc_mesh_set_capsule(vrc_mesh *mesh, const vrc_capsule *capsule)
{
    const vrc_vec3 axis[3] = {capsule->a, capsule->b, capsule->b};
    const vrc_mesh_desc desc = {
        .struct_size = sizeof desc, .positions = axis, .vertex_count = 3, .triangle_count = 1};
    vrc_mesh_desc full;
    if (vrc_read_mesh_desc(&desc, &full, NULL) != VRC_OK) return;
    vrc_refit_triangles(mesh, &full);
    set_round_shape(mesh, capsule);
}

vrc_status vrc_mesh_create_sphere(const vrc_sphere *sphere, const vrc_build_desc *desc, vrc_mesh **out,
                                  vrc_error *error)
{
    const vrc_capsule capsule = sphere ? vrc_capsule_of_sphere(sphere) : (vrc_capsule){0};
    return create_round(VRC_MESH_KIND_SPHERE, sphere ? &capsule : NULL, desc, out, error);
}

vrc_status vrc_mesh_create_capsule(const vrc_capsule *capsule, const vrc_build_desc *desc, vrc_mesh **out,
                                   vrc_error *error)
{
    return create_round(VRC_MESH_KIND_CAPSULE, capsule, desc, out, error);
}

vrc_status vrc_mesh_create_box(const vrc_obb *box, const vrc_build_desc *desc, vrc_mesh **out,
                               vrc_error *error)
{
    /* Bits 0, 1 and 2 of a corner's index are set on the +x, +y and +z sides. */
    static const uint32_t faces[6][6] = {{0, 4, 6, 0, 6, 2}, {1, 3, 7, 1, 7, 5}, {0, 1, 5, 0, 5, 4},
                                         {2, 6, 7, 2, 7, 3}, {0, 2, 3, 0, 3, 1}, {4, 5, 7, 4, 7, 6}};
    vrc_mesh_desc full;
    vrc_status status = read_options(desc, &full, out, error);
    if (status != VRC_OK) return status;
    if (!vrc_obb_is_valid(box)) return refuse_shape("box", box, error);

    affine frame = vrc_affine_from_quat(box->rotation);
    frame.origin = d3_from(box->center);
    const vrc_vec3 h = box->half_size;
    vrc_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] =
            d3_round(affine_point(&frame, d3(i & 1 ? h.x : -h.x, i & 2 ? h.y : -h.y, i & 4 ? h.z : -h.z)));
        if (!vrc_point_is_valid(corners[i])) return refuse_shape("box", box, error);
    }
    full.positions = corners, full.vertex_count = 8, full.indices = faces, full.triangle_count = 12;
    status = vrc_create_mesh_of_kind(VRC_MESH_KIND_BOX, &full, out, error);
    if (status == VRC_OK) (*out)->shape.box = *box;
    return status;
}

static vrc_status check_points(const vrc_vec3 *points, size_t count, vrc_error *error)
{
    if (count && !points) return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "points is NULL");
    if (count > VRC_MAX_TRIANGLES / 2)
        return vrc_fail(error, VRC_ERROR_LIMIT, "a hull takes at most %u points", VRC_MAX_TRIANGLES / 2);
    for (size_t i = 0; i < count; i++)
        if (!vrc_point_is_valid(points[i]))
            return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "point %lu is not finite, or is beyond 1e18",
                            (unsigned long)i);
    return VRC_OK;
}

vrc_status vrc_mesh_create_hull(const vrc_vec3 *points, size_t count, const vrc_build_desc *desc,
                                vrc_mesh **out, vrc_error *error)
{
    vrc_mesh_desc full;
    vrc_allocator allocator;
    uint32_t *indices = NULL;
    vrc_status status = read_options(desc, &full, out, error);
    if (status == VRC_OK) status = vrc_choose_allocator(full.allocator, &allocator, error);
    if (status == VRC_OK) status = check_points(points, count, error);
    if (status == VRC_OK)
        status = vrc_quickhull(points, (uint32_t)count, &allocator, &indices, &full.triangle_count, error);
    if (status != VRC_OK) return status;
    full.positions = points, full.vertex_count = (uint32_t)count, full.indices = indices;
    status = vrc_create_mesh_of_kind(VRC_MESH_KIND_HULL, &full, out, error);
    vrc_release(&allocator, indices);
    return status;
}

bool vrc_mesh_sphere(const vrc_mesh *mesh, vrc_sphere *out)
{
    if (!mesh || !out || mesh->kind != VRC_MESH_KIND_SPHERE) return false;
    *out = (vrc_sphere){mesh->shape.capsule.a, mesh->radius};
    return true;
}

bool vrc_mesh_capsule(const vrc_mesh *mesh, vrc_capsule *out)
{
    if (!mesh || !out || mesh->kind != VRC_MESH_KIND_CAPSULE) return false;
    *out = mesh->shape.capsule;
    return true;
}

bool vrc_mesh_box(const vrc_mesh *mesh, vrc_obb *out)
{
    if (!mesh || !out || mesh->kind != VRC_MESH_KIND_BOX) return false;
    *out = mesh->shape.box;
    return true;
}
