#include "peers/bullet_world.hpp"

extern "C" {
#include "inputs/sweep.h"
#include "peers/bullet.h"
}

static bullet_world *create(const bench_scene *scene) { return new bullet_world(scene); }

static void destroy(bullet_world *world) { delete world; }

void bullet_sweep_in(const btCollisionWorld &world, const void *queries, size_t count, answer *answers)
{
    const sweep *sweeps = static_cast<const sweep *>(queries);
    const btSphereShape sphere(sweeps->radius);
    const btCapsuleShape capsule(sweeps->radius, 2 * sweeps->half_height);
    const btConvexShape *shape =
        sweeps->half_height > 0 ? static_cast<const btConvexShape *>(&capsule) : &sphere;
    for (size_t i = 0; i < count; i++) {
        const btVector3 from = to_bullet(sweeps[i].center), to = from + to_bullet(sweeps[i].motion);
        btCollisionWorld::ClosestConvexResultCallback result(from, to);
        world.convexSweepTest(shape, btTransform(btMatrix3x3::getIdentity(), from),
                              btTransform(btMatrix3x3::getIdentity(), to), result);
        answers[i] = result.hasHit() ? result.m_closestHitFraction * sweeps[i].length : MISS;
    }
}

static void sweep_all(const void *target, const void *queries, size_t count, answer *answers)
{
    bullet_sweep_in(static_cast<const bullet_world *>(target)->world, queries, count, answers);
}

const bullet_api bullet_functions = {create, destroy, sweep_all};
