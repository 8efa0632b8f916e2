/* What VRC_FILTER_ONE_WAY does to the current instance of a query. */
#ifndef VRC_SCENE_ONE_WAY_H
#define VRC_SCENE_ONE_WAY_H

#include "scene/inside.h"
#include "scene/query.h"

VRC_INLINE bool vrc_is_one_way(const vrc_query *query)
{
    return VRC_UNLIKELY((query->filter.flags & VRC_FILTER_ONE_WAY) != 0) &&
           query->scene->cold[query->instance.index].flags & VRC_INSTANCE_ONE_WAY;
}

/* Whether the instance is a one-way solid that a shape's centre is inside. The query then skips it. */
static inline bool vrc_is_inside_one_way(const vrc_query *query, dvec3 center)
{
    return vrc_is_one_way(query) && vrc_instance_contains(query->scene, query->instance, center);
}

/* Whether a triangle of a one-way instance counts. The query's centre must be `min_height` in front of it, or
 * for a solid only not behind it. */
static inline bool vrc_one_way_blocks(const vrc_query *query, const vrc_dtriangle *triangle,
                                      double min_height)
{
    if (vrc_dtriangle_is_back_facing(triangle)) return false;
    return vrc_mesh_is_solid(query->slot->mesh) ||
           (triangle->has_area && fabs(d3_dot(triangle->normal, triangle->corner[0])) >= min_height);
}

#endif
