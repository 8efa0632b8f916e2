#include "peers/bullet_world.hpp"

extern "C" {
#include "inputs/convex_sweep.h"
#include "peers/bullet_convex.h"
}

void bullet_sweep_convex(const void *target, const void *queries, size_t count, answer *answers)
{
    const convex_sweep *sweeps = static_cast<const convex_sweep *>(queries);
    btBoxShape box(to_bullet(sweeps->box.half_size));
    btConvexHullShape hull;
    for (uint32_t i = 0; i < sweeps->hull.count; i++) hull.addPoint(to_bullet(sweeps->hull.points[i]));
    // The default margin of 4 cm would round the box's edges and enlarge the hull.
    box.setMargin(0.001f);
    hull.setMargin(sweeps->hull.radius);
    hull.recalcLocalAabb();
    const btConvexShape *shape = sweeps->hull.count ? static_cast<const btConvexShape *>(&hull) : &box;
    for (size_t i = 0; i < count; i++) {
        const vrc_quat q = sweeps[i].box.rotation;
        const btTransform from(btQuaternion(q.x, q.y, q.z, q.w), to_bullet(sweeps[i].box.center));
        const btTransform to(from.getBasis(), from.getOrigin() + to_bullet(sweeps[i].motion));
        btCollisionWorld::ClosestConvexResultCallback result(from.getOrigin(), to.getOrigin());
        static_cast<const bullet_world *>(target)->world.convexSweepTest(shape, from, to, result);
        answers[i] = result.hasHit() ? result.m_closestHitFraction * sweeps[i].length : MISS;
    }
}
