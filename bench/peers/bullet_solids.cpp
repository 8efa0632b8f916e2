#include "peers/bullet_world.hpp"

extern "C" {
#include "peers/bullet_solids.h"
}

#include <memory>
#include <vector>

// The margins are zero where Bullet allows it, so that both libraries have the same shapes.
static btCollisionShape *create_shape(const solid_shape &s)
{
    if (s.kind == VRC_MESH_KIND_SPHERE) return new btSphereShape(s.size.x);
    if (s.kind == VRC_MESH_KIND_CAPSULE) return new btCapsuleShape(s.size.x, 2 * s.size.y);
    btCollisionShape *shape = s.kind == VRC_MESH_KIND_BOX
                                  ? static_cast<btCollisionShape *>(new btBoxShape(to_bullet(s.size)))
                                  : new btConvexHullShape(&s.points->x, SOLID_HULL_POINTS, sizeof(vrc_vec3));
    shape->setMargin(0);
    if (s.kind == VRC_MESH_KIND_HULL) static_cast<btConvexHullShape *>(shape)->recalcLocalAabb();
    return shape;
}

struct bullet_solids {
    std::vector<std::unique_ptr<btCollisionShape>> shapes;
    std::vector<btCollisionObject> objects;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btCollisionWorld world{&dispatcher, &broadphase, &configuration};
};

bullet_solids *bullet_solids_create(const solid_field *field)
{
    bullet_solids *solids = new bullet_solids;
    for (const solid_shape &shape : field->shapes) solids->shapes.emplace_back(create_shape(shape));
    solids->objects.resize(field->count);
    for (size_t i = 0; i < field->count; i++) {
        btTransform transform;
        transform.setFromOpenGLMatrix(field->transforms[i].m);
        solids->objects[i].setCollisionShape(solids->shapes[i % SOLID_SHAPE_COUNT].get());
        solids->objects[i].setWorldTransform(transform);
        solids->world.addCollisionObject(&solids->objects[i]);
    }
    solids->broadphase.optimize();
    return solids;
}

void bullet_solids_destroy(bullet_solids *solids) { delete solids; }

void bullet_solids_cast_rays(const void *target, const void *queries, size_t count, answer *answers)
{
    const btCollisionWorld &world = static_cast<const bullet_solids *>(target)->world;
    const vrc_ray *rays = static_cast<const vrc_ray *>(queries);
    for (size_t i = 0; i < count; i++) {
        const btVector3 from = to_bullet(rays[i].origin),
                        to = from + to_bullet(rays[i].direction) * rays[i].t_max;
        btCollisionWorld::ClosestRayResultCallback result(from, to);
        world.rayTest(from, to, result);
        answers[i] = result.hasHit() ? result.m_closestHitFraction * rays[i].t_max : MISS;
    }
}

void bullet_solids_sweep(const void *target, const void *queries, size_t count, answer *answers)
{
    bullet_sweep_in(static_cast<const bullet_solids *>(target)->world, queries, count, answers);
}
