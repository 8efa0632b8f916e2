/* The contact of a query shape with a solid as a whole, and not with one of its triangles. */
#ifndef VRC_SCENE_SOLID_CONTACT_H
#define VRC_SCENE_SOLID_CONTACT_H

#include "scene/query.h"
#include "shape/gjk.h"

/* All that is within a radius of a hull. The hull is relative to the centre, and contains it. */
typedef struct vrc_query_shape {
    dvec3 center;
    const vrc_dhull *hull;
    double radius;
} vrc_query_shape;

typedef struct vrc_solid_candidate {
    vrc_round round; /* Zero unless the mesh is round. */
    vrc_dtriangle triangle;
    uint32_t triangle_index;
    vrc_closest_points closest; /* Of the shape's hull. Its direction points out of the solid. */
} vrc_solid_candidate;

/* Loads a contact with the current instance, which is solid and not round. False if there is none, or if the
 * filter rejects it. */
typedef bool vrc_solid_loader(const vrc_query *query, const vrc_query_shape *shape,
                              vrc_solid_candidate *solid);

/* The only contact of a shape whose centre is inside, or which reaches inside through a hole. */
vrc_solid_loader vrc_load_exit;

/* The deepest contact with a box or a convex hull that the shape's hull touches: the shortest translation out
 * of the solid. That of each triangle may lead sideways or inwards. It replaces the contact of its own
 * triangle. */
vrc_solid_loader vrc_load_penetration;

#endif
