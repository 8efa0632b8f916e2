// The movers as Bullet's manual sets up kinematic objects: massless, always active, moved by a motion state.
#ifndef BENCH_BULLET_MOVERS_HPP
#define BENCH_BULLET_MOVERS_HPP

#include "peers/bullet_mesh.hpp"

extern "C" {
#include "inputs/movers.h"
}

#include <btBulletDynamicsCommon.h>
#include <memory>
#include <vector>

// It must outlive the world that it is added to.
class bullet_movers
{
  public:
    void add_to(btDiscreteDynamicsWorld &world, vrc_vec3 around)
    {
        place = around;
        for (size_t i = 0; i < MOVER_COUNT; i++) {
            boxes.push_back(std::make_unique<box>(mover_half_size(i), transform(i, 0)));
            world.addRigidBody(&boxes.back()->body);
        }
    }

    void move(size_t frame)
    {
        for (size_t i = 0; i < boxes.size(); i++) boxes[i]->state.setWorldTransform(transform(i, frame));
    }

  private:
    struct box {
        btBoxShape shape;
        btDefaultMotionState state;
        btRigidBody body{0, &state, &shape};

        box(vrc_vec3 half_size, const btTransform &start) : shape(to_bullet(half_size)), state(start)
        {
            body.setCollisionFlags(body.getCollisionFlags() | btCollisionObject::CF_KINEMATIC_OBJECT);
            body.setActivationState(DISABLE_DEACTIVATION);
            body.setFriction(1);
        }
    };

    btTransform transform(size_t mover, size_t frame) const
    {
        const vrc_mat4 matrix = mover_transform(mover, place, frame);
        btTransform result;
        result.setFromOpenGLMatrix(matrix.m);
        return result;
    }

    vrc_vec3 place{};
    std::vector<std::unique_ptr<box>> boxes;
};

#endif
