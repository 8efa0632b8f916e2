// The shape of the default walker, for Bullet's kinematic character controller.
#ifndef BENCH_BULLET_CHARACTER_HPP
#define BENCH_BULLET_CHARACTER_HPP

#include "peers/bullet_movers.hpp"

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>

static constexpr float radius = 0.3f, height = 1.8f, step_height = 0.35f;

inline btTransform standing_at(vrc_vec3 place)
{
    return btTransform(btQuaternion({1, 0, 0}, SIMD_HALF_PI), to_bullet(place) + btVector3(0, height / 2, 0));
}

#endif
