/* One triangle against an upright capsule, in double precision. */
#ifndef VRC_MOTION_WALKER_FACET_H
#define VRC_MOTION_WALKER_FACET_H

#include "math/aabb.h"
#include "math/dvec3.h"
#include "scene/filter.h"

#include <vrcollide/scene.h>

/* An upright capsule. */
typedef struct vrc_pillar {
    dvec3 base; /* Its lowest point. */
    double radius, height;
} vrc_pillar;

static inline vrc_pillar vrc_pillar_grown(const vrc_pillar *pillar, double margin)
{
    const dvec3 base = pillar->base;
    return (vrc_pillar){d3(base.x, base.y - margin, base.z), pillar->radius + margin,
                        pillar->height + 2 * margin};
}

static inline dvec3 vrc_pillar_middle(const vrc_pillar *pillar)
{
    return d3(pillar->base.x, pillar->base.y + pillar->height / 2, pillar->base.z);
}

static inline vrc_aabb vrc_pillar_bounds(const vrc_pillar *pillar)
{
    return aabb_around(vrc_pillar_middle(pillar), d3(pillar->radius, pillar->height / 2, pillar->radius));
}

typedef struct vrc_facet_id {
    vrc_instance instance;
    uint32_t triangle;
} vrc_facet_id;

/* A triangle of the scene, in world space. */
typedef struct vrc_facet {
    dvec3 corner[3];
    vrc_facet_id id;
} vrc_facet;

/* Moving the pillar by m leaves a gap of at least gap + dot(normal, m). */
typedef struct vrc_gap {
    double gap; /* Negative in an overlap. */
    dvec3 normal;
} vrc_gap;

/* Where a pillar that is lowered from far above comes to rest on a triangle. */
typedef struct vrc_perch {
    double height; /* Of the pillar's base. */
    dvec3 point;   /* Of contact. */
    dvec3 normal;  /* From there to the middle of the pillar's round end. */
    dvec3 face;    /* The triangle's upward normal; zero when it has no area. */
    bool on_edge;
    vrc_facet_id id;
} vrc_perch;

/* The order that settles ties, so that no result depends on the order in which triangles are met. */
static inline bool vrc_facet_precedes(vrc_facet_id a, vrc_facet_id b)
{
    return vrc_triangle_order(a.instance, a.triangle) < vrc_triangle_order(b.instance, b.triangle);
}

/* Measures the gap, and tells whether it is below `limit`. If not, `out` may be unwritten. */
bool vrc_facet_gap(const vrc_facet *facet, const vrc_pillar *pillar, double limit, vrc_gap *out);

/* False when the pillar passes the triangle by, or rests below `lowest`. The height of its base is not used.
 */
bool vrc_facet_perch(const vrc_facet *facet, const vrc_pillar *pillar, double lowest, vrc_perch *out);

#endif
