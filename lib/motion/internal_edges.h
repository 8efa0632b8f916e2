/* Contacts on internal edges: those between the triangles of one surface, within a mesh or across instances.
 * Their normals are oblique to the surface, and would cause ghost collisions. */
#ifndef VRC_MOTION_INTERNAL_EDGES_H
#define VRC_MOTION_INTERNAL_EDGES_H

#include "math/dvec3.h"

/* Whether a contact at `point` belongs to the surface of a deeper contact: it is no more than `seam_height`
 * in front of that contact's tangent plane. A shape that stays clear of the plane cannot touch it. */
static inline bool vrc_is_on_contact_plane(dvec3 plane_point, dvec3 plane_normal, dvec3 point,
                                           double seam_height)
{
    return d3_dot(d3_sub(point, plane_point), plane_normal) <= seam_height;
}

#endif
