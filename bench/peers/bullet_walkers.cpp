#include "peers/bullet_mesh.hpp"

extern "C" {
#include "peers/bullet_walkers.h"
}

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>

static constexpr float radius = 0.3f, height = 1.8f, step_height = 0.35f, frame = 1.0f / 60;

// Only the controller is stepped, with no dynamics world around it.
struct bullet_walkers {
    const walk_list *walks;
    bullet_mesh mesh;
    btCapsuleShapeZ capsule{radius, height - 2 * radius}; // The controller turns its z axis upwards.
    btPairCachingGhostObject ghost;
    btGhostPairCallback ghost_pairs;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btCollisionWorld world{&dispatcher, &broadphase, &configuration};

    explicit bullet_walkers(const walk_list *s) : walks(s), mesh(s->scene)
    {
        broadphase.getOverlappingPairCache()->setInternalGhostPairCallback(&ghost_pairs);
        ghost.setCollisionShape(&capsule);
        ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
        world.addCollisionObject(&mesh.object, btBroadphaseProxy::StaticFilter);
        world.addCollisionObject(&ghost, btBroadphaseProxy::CharacterFilter, btBroadphaseProxy::StaticFilter);
    }
};

bullet_walkers *bullet_walkers_create(const walk_list *s) { return new bullet_walkers(s); }

void bullet_walkers_destroy(bullet_walkers *world) { delete world; }

static void walk(bullet_walkers *world, size_t index, vrc_vec3 *ends)
{
    const walk_list *s = world->walks;
    btKinematicCharacterController controller(&world->ghost, &world->capsule, step_height, {0, 1, 0});
    controller.setGravity({0, -9.81f, 0});
    const btQuaternion upright({1, 0, 0}, SIMD_HALF_PI);
    world->ghost.setWorldTransform(
        btTransform(upright, to_bullet(s->starts[index]) + btVector3(0, height / 2, 0)));
    world->world.updateSingleAabb(&world->ghost);
    for (size_t segment = index * s->segments; segment < (index + 1) * s->segments; segment++) {
        controller.setWalkDirection(to_bullet(s->velocities[segment]) * frame);
        for (unsigned i = 0; i < s->frames; i++) controller.updateAction(&world->world, frame);
        const btVector3 center = world->ghost.getWorldTransform().getOrigin();
        ends[segment] = {center.x(), center.y() - height / 2, center.z()};
    }
}

void bullet_walkers_run(bullet_walkers *world, vrc_vec3 *ends)
{
    for (size_t i = 0; i < world->walks->count; i++) walk(world, i, ends);
}
