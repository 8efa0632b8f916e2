/* Lists the triangles near a capsule. They are culled against the capsule itself and not by their AABBs, so a
 * long diagonal triangle that passes at a distance is left out. */
#ifndef VRC_SCENE_NEAR_TRIANGLES_H
#define VRC_SCENE_NEAR_TRIANGLES_H

#include "math/dvec3.h"

#include <vrcollide/scene.h>

/* A capsule in any orientation, in double precision. */
typedef struct vrc_region {
    dvec3 a, b;
    double radius;
} vrc_region;

static inline vrc_capsule vrc_region_round(vrc_region region)
{
    return (vrc_capsule){d3_round(region.a), d3_round(region.b), (float)region.radius};
}

/* A triangle in world space. A one-way triangle is anticlockwise seen from its front, even if mirrored. */
typedef struct vrc_near_triangle {
    vrc_triangle corners;
    uint32_t triangle;
    vrc_instance instance;
    float radius; /* The surface is this far from the triangle. Zero unless it is a sphere or a capsule. */
    bool is_one_way;
} vrc_near_triangle;

/* Returns the new limit of the query, which must not grow. A negative limit ends it. The triangle is no
 * nearer than `lower_bound`. A triangle may be visited more than once. */
typedef double vrc_near_visitor(void *user, const vrc_near_triangle *triangle, double lower_bound);

/* Visits at least the triangles that touch a region. The limit is the radius. */
void vrc_visit_near_triangles(const vrc_scene *scene, const vrc_filter *filter, vrc_region region,
                              vrc_near_visitor *visit, void *user);

/* The same for a region that is swept by `motion`. The limit is the fraction of that motion. */
void vrc_visit_swept_triangles(const vrc_scene *scene, const vrc_filter *filter, vrc_region region,
                               dvec3 motion, vrc_near_visitor *visit, void *user);

/* Finds the solid of lowest index that contains a point. One-way instances are left out. The filter's
 * callback is asked about the solid's nearest triangle. `solid` may be NULL. */
bool vrc_find_solid_at(const vrc_scene *scene, const vrc_filter *filter, vrc_vec3 point, vrc_instance *solid);

/* The handle must be valid. */
vrc_aabb vrc_instance_bounds(const vrc_scene *scene, vrc_instance instance);

#endif
