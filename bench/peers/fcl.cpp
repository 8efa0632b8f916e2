extern "C" {
#include "peers/fcl.h"
}

#include <fcl/geometry/bvh/BVH_model.h>
#include <fcl/narrowphase/collision.h>

// Oriented boxes let FCL test a rotated mesh without refitting it, and double is what its library holds.
struct fcl_mesh {
    fcl::BVHModel<fcl::OBBd> model;
};

static fcl_mesh *create(const bench_scene *scene)
{
    std::vector<fcl::Vector3d> positions;
    std::vector<fcl::Triangle> triangles;
    for (const vrc_vec3 *p = scene->positions; p < scene->positions + scene->vertex_count; p++)
        positions.emplace_back(p->x, p->y, p->z);
    for (size_t i = 0; i < scene->triangle_count; i++)
        triangles.emplace_back(scene->indices[3 * i], scene->indices[3 * i + 1], scene->indices[3 * i + 2]);

    auto *mesh = new fcl_mesh;
    mesh->model.beginModel();
    mesh->model.addSubModel(positions, triangles);
    mesh->model.endModel();
    return mesh;
}

static void destroy(fcl_mesh *mesh) { delete mesh; }

template <size_t max_pairs>
static void collide(const void *target, const void *queries, size_t count, answer *answers)
{
    const fcl::CollisionGeometryd *model = &static_cast<const fcl_mesh *>(target)->model;
    const vrc_mat4 *poses = static_cast<const vrc_mat4 *>(queries);
    const fcl::Transform3d identity = fcl::Transform3d::Identity();
    const fcl::CollisionRequestd request(max_pairs, /*enable_contact=*/false);
    fcl::CollisionResultd result;
    for (size_t i = 0; i < count; i++) {
        const fcl::Transform3d pose(Eigen::Map<const Eigen::Matrix4f>(poses[i].m).cast<double>());
        result.clear();
        answers[i] = static_cast<answer>(fcl::collide(model, identity, model, pose, request, result));
    }
}

const fcl_api fcl_functions = {create, destroy, collide<SIZE_MAX>, collide<1>};
