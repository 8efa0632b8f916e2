#include "scene/solid_contact.h"

#include "mesh/support.h"
#include "scene/holes.h"
#include "scene/one_way.h"

static bool load_contact(const vrc_query *query, const vrc_query_shape *shape, const vrc_exit *surface,
                         vrc_closest_points closest, vrc_solid_candidate *solid)
{
    if (!vrc_accepts(query, surface->triangle)) return false;
    *solid = (vrc_solid_candidate){.triangle_index = surface->triangle, .closest = closest};
    vrc_make_world_dtriangle(&query->slot->transform, &surface->corners, shape->center, &solid->triangle);
    return true;
}

bool vrc_load_exit(const vrc_query *query, const vrc_query_shape *shape, vrc_solid_candidate *solid)
{
    vrc_exit way_out;
    if (vrc_wants_front_faces(query) ||
        !(vrc_find_exit(query->scene, query->instance, shape->center, &way_out) ||
          vrc_find_exit_by_hole(query, shape, &way_out)))
        return false;
    const double depth = way_out.distance + vrc_dhull_extent(shape->hull, d3_negate(way_out.normal));
    const vrc_closest_points closest = {-depth, d3_scale(way_out.normal, way_out.distance), way_out.normal};
    return load_contact(query, shape, &way_out, closest, solid);
}

typedef struct instance_hull {
    vrc_dhull hull;
    const vrc_mesh *mesh;
} instance_hull;

static dvec3 instance_support(const vrc_dhull *hull, dvec3 local_direction)
{
    return d3_from(vrc_mesh_support(((const instance_hull *)hull)->mesh, local_direction));
}

bool vrc_load_penetration(const vrc_query *query, const vrc_query_shape *shape, vrc_solid_candidate *solid)
{
    const vrc_mesh *mesh = query->slot->mesh;
    if ((mesh->kind != VRC_MESH_KIND_BOX && mesh->kind != VRC_MESH_KIND_HULL) ||
        vrc_wants_front_faces(query) || vrc_is_one_way(query))
        return false;
    const vrc_instance_transform *xf = &query->slot->transform;
    instance_hull other = {{.map = vrc_pose_affine(&xf->pose), .support = instance_support}, mesh};
    other.hull.map.origin = d3_sub(other.hull.map.origin, shape->center);
    other.hull.size = double_max(d3_max_abs(d3_sub(d3_from(xf->bounds.min), shape->center)),
                                 d3_max_abs(d3_sub(d3_from(xf->bounds.max), shape->center)));
    if (!vrc_dhulls_are_within(shape->hull, &other.hull, 0)) return false;
    vrc_closest_points closest = vrc_dhull_closest_points(shape->hull, &other.hull);
    if (closest.distance > -16 * vrc_dhull_tolerance(shape->hull, &other.hull)) closest.distance = 0;
    vrc_exit nearest;
    return vrc_find_nearest_triangle(query->scene, query->instance, d3_add(shape->center, closest.point),
                                     &nearest) &&
           load_contact(query, shape, &nearest, closest, solid);
}
