/* The radius and the inside of an instance, in world space. A stale handle has neither. */
#ifndef VRC_SCENE_INSIDE_H
#define VRC_SCENE_INSIDE_H

#include "math/dvec3.h"

#include <vrcollide/scene.h>

/* The radius of a sphere or a capsule, and zero for any other mesh. Its surface is at this distance from its
 * one triangle, whose corners a and b are the ends of its axis. */
float vrc_instance_radius(const vrc_scene *scene, vrc_instance instance);

/* False for an instance that is not solid. A point on the surface may get either answer. */
bool vrc_instance_contains(const vrc_scene *scene, vrc_instance instance, dvec3 point);

/* The shortest way from a point inside a solid to its outside. A shape that reaches e from the point against
 * the normal has a penetration depth of distance + e. */
typedef struct vrc_exit {
    double distance;
    dvec3 normal; /* Unit length, outwards. The surface is at point + distance * normal. */
    uint32_t triangle;
    vrc_triangle corners; /* Of that triangle, in mesh space. */
} vrc_exit;

/* Returns vrc_instance_contains, and writes the exit if that is true. A surface that lies inside another
 * piece of the same mesh is no exit. */
bool vrc_find_exit(const vrc_scene *scene, vrc_instance instance, dvec3 point, vrc_exit *way_out);

/* Writes the triangle of an instance that is nearest to a point, and its corners. False if it has none. */
bool vrc_find_nearest_triangle(const vrc_scene *scene, vrc_instance instance, dvec3 point, vrc_exit *nearest);

#endif
