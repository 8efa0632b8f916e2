#include "peers/bullet_movers.hpp"

extern "C" {
#include "peers/bullet_ragdolls.h"
}

#include <btBulletDynamicsCommon.h>
#include <memory>
#include <vector>

namespace
{

// A frame whose x axis lies along a bone, as a cone-twist joint and btCapsuleShapeX want it.
btTransform frame_along(const vrc_capsule &bone, const btVector3 &origin)
{
    const btVector3 along = (to_bullet(bone.b) - to_bullet(bone.a)).normalized();
    return btTransform(shortestArcQuat(btVector3(1, 0, 0), along), origin);
}

btVector3 center_of(const vrc_capsule &bone) { return (to_bullet(bone.a) + to_bullet(bone.b)) / 2; }

struct attachment {
    size_t parent;
    btVector3 pivot;
};

// A limb hangs by its root from the end of another bone. A crossbar, such as the hips, hangs by its center.
attachment attach(const vrc_capsule *bones, size_t child)
{
    attachment best{0, to_bullet(bones[child].a)};
    btScalar min_distance = BT_LARGE_FLOAT;
    for (size_t i = 0; i < child; i++)
        for (const btVector3 &end : {to_bullet(bones[i].a), to_bullet(bones[i].b)})
            for (const btVector3 &pivot : {to_bullet(bones[child].a), center_of(bones[child])})
                if (end.distance(pivot) < min_distance) {
                    min_distance = end.distance(pivot);
                    best = {i, pivot};
                }
    return best;
}

} // namespace

struct bullet_ragdolls {
    const ragdoll_setup setup;
    bullet_movers movers;
    std::vector<std::unique_ptr<btCapsuleShapeX>> shapes;
    std::vector<std::unique_ptr<btRigidBody>> bodies;
    std::vector<std::unique_ptr<btConeTwistConstraint>> joints;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};

    explicit bullet_ragdolls(const ragdoll_setup *t) : setup(*t)
    {
        world.setGravity({0, -9.81f, 0});
        t->ground->object.setFriction(1); // Bullet multiplies the two frictions.
        world.addCollisionObject(&t->ground->object, btBroadphaseProxy::StaticFilter,
                                 btBroadphaseProxy::DefaultFilter);
        for (size_t i = 0; i < t->bone_count; i++)
            shapes.push_back(std::make_unique<btCapsuleShapeX>(
                t->bones[i].radius, vrc_vec3_distance(t->bones[i].a, t->bones[i].b)));
        for (size_t i = 0; i < t->count; i++) add_ragdoll(i);
    }

    void add_ragdoll(size_t index)
    {
        btTransform placement;
        placement.setFromOpenGLMatrix(setup.placements[index].m);
        const size_t first = bodies.size();
        for (size_t i = 0; i < setup.bone_count; i++) {
            btRigidBody &body = add_bone(i, placement, to_bullet(setup.velocities[index]));
            // Our ragdolls do not collide with themselves, so these are spared that work too.
            for (size_t k = 0; k < i; k++) {
                body.setIgnoreCollisionCheck(bodies[first + k].get(), true);
                bodies[first + k]->setIgnoreCollisionCheck(&body, true);
            }
            if (i == 0) continue;
            const attachment at = attach(setup.bones, i);
            join(*bodies[first + at.parent], body, placement * frame_along(setup.bones[i], at.pivot));
        }
    }

    btRigidBody &add_bone(size_t bone, const btTransform &placement, const btVector3 &velocity)
    {
        const btScalar mass = setup.mass / static_cast<btScalar>(setup.bone_count);
        btVector3 inertia;
        shapes[bone]->calculateLocalInertia(mass, inertia);
        btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shapes[bone].get(), inertia);
        info.m_startWorldTransform = placement * frame_along(setup.bones[bone], center_of(setup.bones[bone]));
        info.m_friction = 0.6f;
        bodies.push_back(std::make_unique<btRigidBody>(info));
        btRigidBody &body = *bodies.back();
        body.setLinearVelocity(velocity);
        body.setActivationState(DISABLE_DEACTIVATION);
        world.addRigidBody(&body);
        return body;
    }

    void join(btRigidBody &parent, btRigidBody &child, const btTransform &joint)
    {
        joints.push_back(std::make_unique<btConeTwistConstraint>(
            parent, child, parent.getWorldTransform().inverseTimes(joint),
            child.getWorldTransform().inverseTimes(joint)));
        joints.back()->setLimit(SIMD_PI / 3, SIMD_PI / 3, SIMD_PI / 4);
        world.addConstraint(joints.back().get());
    }
};

bullet_ragdolls *bullet_ragdolls_create(const ragdoll_setup *t) { return new bullet_ragdolls(t); }

void bullet_ragdolls_destroy(bullet_ragdolls *world) { delete world; }

void bullet_ragdolls_run(bullet_ragdolls *world)
{
    for (unsigned frame = 0; frame < world->setup.frames; frame++) bullet_ragdolls_step(world, frame);
}

void bullet_ragdolls_add_movers(bullet_ragdolls *world, vrc_vec3 place)
{
    world->movers.add_to(world->world, place);
}

vrc_vec3 bullet_ragdolls_step(bullet_ragdolls *world, size_t frame)
{
    world->movers.move(frame);
    world->world.stepSimulation(FRAME_SECONDS, 0);
    const btVector3 &center = world->bodies[0]->getCenterOfMassPosition();
    return {center.x(), center.y(), center.z()};
}

vrc_vec3 bullet_ragdolls_center(const bullet_ragdolls *world, size_t index)
{
    const size_t bones = world->setup.bone_count;
    btVector3 sum(0, 0, 0);
    for (size_t i = 0; i < bones; i++) sum += world->bodies[index * bones + i]->getCenterOfMassPosition();
    sum /= static_cast<btScalar>(bones);
    return {sum.x(), sum.y(), sum.z()};
}
