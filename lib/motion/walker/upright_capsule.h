/* One triangle against an upright capsule, in double precision. */
#ifndef VRC_MOTION_WALKER_UPRIGHT_CAPSULE_H
#define VRC_MOTION_WALKER_UPRIGHT_CAPSULE_H

#include "math/aabb.h"
#include "math/dvec3.h"
#include "scene/filter.h"

#include <vrcollide/scene.h>

/* An upright capsule. */
typedef struct vrc_upright_capsule {
    dvec3 base; /* The lowest point. */
    double radius, height;
} vrc_upright_capsule;

static inline vrc_upright_capsule vrc_upright_expanded(const vrc_upright_capsule *capsule, double margin)
{
    const dvec3 base = capsule->base;
    return (vrc_upright_capsule){d3(base.x, base.y - margin, base.z), capsule->radius + margin,
                                 capsule->height + 2 * margin};
}

static inline dvec3 vrc_upright_center(const vrc_upright_capsule *capsule)
{
    return d3(capsule->base.x, capsule->base.y + capsule->height / 2, capsule->base.z);
}

static inline vrc_aabb vrc_upright_bounds(const vrc_upright_capsule *capsule)
{
    return aabb_around(vrc_upright_center(capsule),
                       d3(capsule->radius, capsule->height / 2, capsule->radius));
}

typedef struct vrc_triangle_id {
    vrc_instance instance;
    uint32_t triangle;
} vrc_triangle_id;

/* A triangle of the scene, in the walker's frame. */
typedef struct vrc_world_dtriangle {
    dvec3 corner[3];
    vrc_triangle_id id;
    float radius; /* The surface is this far from the triangle. */
} vrc_world_dtriangle;

/* After the capsule moves by m, the separation is at least distance + dot(normal, m). */
typedef struct vrc_separation {
    double distance; /* Negative for a penetration. */
    dvec3 normal;
} vrc_separation;

/* The first contact with a triangle of a capsule that is lowered from far above. */
typedef struct vrc_drop_hit {
    double height;     /* Of the capsule's base. */
    dvec3 point;       /* The contact point. */
    dvec3 normal;      /* From the point to the centre of the lower hemisphere. */
    dvec3 face;        /* The surface's upward normal; zero when it has no area. */
    bool on_edge;      /* Never on a round surface. */
    bool may_be_flush; /* Set by a ground query: another triangle may be hit at the same height. */
    vrc_triangle_id id;
} vrc_drop_hit;

/* Breaks ties, so that no result depends on the order in which triangles are visited. */
static inline bool vrc_triangle_id_less(vrc_triangle_id a, vrc_triangle_id b)
{
    return vrc_triangle_order(a.instance, a.triangle) < vrc_triangle_order(b.instance, b.triangle);
}

static inline bool vrc_same_triangle(vrc_triangle_id a, vrc_triangle_id b)
{
    return !vrc_triangle_id_less(a, b) && !vrc_triangle_id_less(b, a);
}

/* Twice the area, along the normal of the front. */
static inline dvec3 vrc_area_normal(const dvec3 corner[3])
{
    return d3_cross(d3_sub(corner[1], corner[0]), d3_sub(corner[2], corner[0]));
}

/* Returns whether the separation is below `limit`. If it is not, `out` may be unwritten. */
bool vrc_upright_separation(const vrc_world_dtriangle *triangle, const vrc_upright_capsule *capsule,
                            double limit, vrc_separation *out);

/* Returns false if the capsule misses the triangle or stops below `lowest`. Ignores the base's height. */
bool vrc_upright_drop(const vrc_world_dtriangle *triangle, const vrc_upright_capsule *capsule, double lowest,
                      vrc_drop_hit *out);

/* The point of the surface that a separation is measured from. */
dvec3 vrc_upright_closest_point(const vrc_world_dtriangle *triangle, const vrc_upright_capsule *capsule,
                                const vrc_separation *separation);

#endif
