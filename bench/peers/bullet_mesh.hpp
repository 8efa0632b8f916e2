// A scene as one of Bullet's static objects.
#ifndef BENCH_BULLET_MESH_HPP
#define BENCH_BULLET_MESH_HPP

extern "C" {
#include "scenes/scenes.h"
}

#include <btBulletCollisionCommon.h>

inline btVector3 to_bullet(vrc_vec3 v) { return {v.x, v.y, v.z}; }

// It points into the scene, which must outlive it.
struct bullet_mesh {
    btTriangleIndexVertexArray triangles;
    btBvhTriangleMeshShape shape;
    btCollisionObject object;

    explicit bullet_mesh(const bench_scene *scene)
        : triangles(static_cast<int>(scene->triangle_count), reinterpret_cast<int *>(scene->indices),
                    3 * sizeof(uint32_t), static_cast<int>(scene->vertex_count), &scene->positions->x,
                    sizeof(vrc_vec3)),
          shape(&triangles, scene->triangle_count < max_quantised_triangles)
    {
        object.setCollisionShape(&shape);
    }

    // A quantised node has 21 bits for a triangle index.
    static constexpr uint32_t max_quantised_triangles = 1u << 21;
};

#endif
