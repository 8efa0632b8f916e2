#include "peers/bullet_character.hpp"

extern "C" {
#include "peers/bullet_walkers.h"
}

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
    world->ghost.setWorldTransform(standing_at(s->starts[index]));
    world->world.updateSingleAabb(&world->ghost);
    for (size_t segment = index * s->segments; segment < (index + 1) * s->segments; segment++) {
        controller.setWalkDirection(to_bullet(s->velocities[segment]) * FRAME_SECONDS);
        for (unsigned i = 0; i < s->frames; i++) controller.updateAction(&world->world, FRAME_SECONDS);
        const btVector3 center = world->ghost.getWorldTransform().getOrigin();
        ends[segment] = {center.x(), center.y() - height / 2, center.z()};
    }
}

void bullet_walkers_run(bullet_walkers *world, vrc_vec3 *ends)
{
    for (size_t i = 0; i < world->walks->count; i++) walk(world, i, ends);
}

struct bullet_rider {
    bullet_movers movers;
    btCapsuleShapeZ capsule{radius, height - 2 * radius};
    btPairCachingGhostObject ghost;
    btGhostPairCallback ghost_pairs;
    btKinematicCharacterController controller{&ghost, &capsule, step_height, {0, 1, 0}};
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};

    bullet_rider(bullet_mesh *level, vrc_vec3 place)
    {
        broadphase.getOverlappingPairCache()->setInternalGhostPairCallback(&ghost_pairs);
        controller.setGravity({0, -9.81f, 0});
        ghost.setCollisionShape(&capsule);
        ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
        ghost.setWorldTransform(standing_at(place));
        world.addCollisionObject(&level->object, btBroadphaseProxy::StaticFilter,
                                 btBroadphaseProxy::CharacterFilter);
        world.addCollisionObject(&ghost, btBroadphaseProxy::CharacterFilter, btBroadphaseProxy::StaticFilter);
        world.addAction(&controller);
        movers.add_to(world, place);
    }
};

bullet_rider *bullet_rider_create(bullet_mesh *level, vrc_vec3 place)
{
    return new bullet_rider(level, place);
}

void bullet_rider_destroy(bullet_rider *rider) { delete rider; }

vrc_vec3 bullet_rider_step(bullet_rider *rider, size_t frame)
{
    rider->movers.move(frame);
    rider->controller.setWalkDirection(to_bullet(circling_velocity(frame)) * FRAME_SECONDS);
    rider->world.stepSimulation(FRAME_SECONDS, 0);
    const btVector3 &center = rider->ghost.getWorldTransform().getOrigin();
    return {center.x(), center.y(), center.z()};
}
