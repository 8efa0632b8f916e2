#include "peers/bullet_character.hpp"

extern "C" {
#include "peers/bullet_crowd.h"
}

#include <deque>

namespace
{
struct character {
    btCapsuleShapeZ capsule{radius, height - 2 * radius};
    btPairCachingGhostObject ghost;
    btKinematicCharacterController controller{&ghost, &capsule, step_height, {0, 1, 0}};
};
} // namespace

// Only the controllers are stepped, with no dynamics world around them.
struct bullet_crowd {
    std::deque<character> characters;
    btGhostPairCallback ghost_pairs;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btCollisionWorld world{&dispatcher, &broadphase, &configuration};
};

bullet_crowd *bullet_crowd_create(bullet_mesh *level, const vrc_vec3 *places, size_t count)
{
    auto *crowd = new bullet_crowd;
    crowd->broadphase.getOverlappingPairCache()->setInternalGhostPairCallback(&crowd->ghost_pairs);
    crowd->world.addCollisionObject(&level->object, btBroadphaseProxy::StaticFilter);
    for (size_t i = 0; i < count; i++) {
        crowd->characters.emplace_back();
        character &c = crowd->characters.back();
        c.controller.setGravity({0, -9.81f, 0});
        c.ghost.setCollisionShape(&c.capsule);
        c.ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
        c.ghost.setWorldTransform(standing_at(places[i]));
        crowd->world.addCollisionObject(&c.ghost, btBroadphaseProxy::CharacterFilter,
                                        btBroadphaseProxy::StaticFilter | btBroadphaseProxy::CharacterFilter);
    }
    return crowd;
}

void bullet_crowd_step(bullet_crowd *crowd, const vrc_vec3 *velocities)
{
    for (character &c : crowd->characters) {
        c.controller.setWalkDirection(to_bullet(*velocities++) * FRAME_SECONDS);
        c.controller.updateAction(&crowd->world, FRAME_SECONDS);
    }
    crowd->world.updateAabbs();
    crowd->world.computeOverlappingPairs();
}

vrc_vec3 bullet_crowd_position(const bullet_crowd *crowd, size_t index)
{
    const btVector3 &center = crowd->characters[index].ghost.getWorldTransform().getOrigin();
    return {center.x(), center.y() - height / 2, center.z()};
}

void bullet_crowd_destroy(bullet_crowd *crowd) { delete crowd; }
