#include "peers/bullet_world.hpp"

extern "C" {
#include "peers/bullet_heights.h"
}

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>

struct bullet_heights : bullet_empty_world {
    btHeightfieldTerrainShape shape;
    btCollisionObject object;
    btVector3 min, max; // A little outside the surface.

    bullet_heights(const vrc_height_field_desc *desc, vrc_aabb bounds)
        : shape(static_cast<int>(desc->columns), static_cast<int>(desc->rows), desc->heights, 1, bounds.min.y,
                bounds.max.y, 1, PHY_FLOAT, false),
          min(to_bullet(bounds.min) - btVector3(1, 1, 1)), max(to_bullet(bounds.max) + btVector3(1, 1, 1))
    {
        shape.setLocalScaling({desc->cell_size, 1, desc->cell_size});
        shape.buildAccelerator();
        object.setCollisionShape(&shape);
        object.setWorldTransform(btTransform(btMatrix3x3::getIdentity(), (min + max) / 2));
        world.addCollisionObject(&object);
    }

    ~bullet_heights() { world.removeCollisionObject(&object); }
};

bullet_heights *bullet_heights_create(const vrc_height_field_desc *desc, vrc_aabb bounds)
{
    return new bullet_heights(desc, bounds);
}

void bullet_heights_destroy(bullet_heights *heights) { delete heights; }

// Bullet needs an end, and its work grows with the length. So each ray ends where it leaves the bounds.
void bullet_heights_cast_rays(const void *target, const void *queries, size_t count, answer *answers)
{
    const bullet_heights *heights = static_cast<const bullet_heights *>(target);
    const vrc_ray *rays = static_cast<const vrc_ray *>(queries);
    for (size_t i = 0; i < count; i++) {
        const btVector3 from = to_bullet(rays[i].origin), direction = to_bullet(rays[i].direction);
        float length = rays[i].t_max;
        for (int axis = 0; axis < 3; axis++)
            if (direction[axis] != 0)
                length =
                    btMin(length, ((direction[axis] > 0 ? heights->max : heights->min)[axis] - from[axis]) /
                                      direction[axis]);
        const btVector3 to = from + direction * length;
        btCollisionWorld::ClosestRayResultCallback result(from, to);
        if (length > 0) heights->world.rayTest(from, to, result);
        answers[i] = result.hasHit() ? result.m_closestHitFraction * length : MISS;
    }
}

void bullet_heights_sweep(const void *target, const void *queries, size_t count, answer *answers)
{
    bullet_sweep_in(static_cast<const bullet_heights *>(target)->world, queries, count, answers);
}
