#include "mesh/support.h"

typedef struct support_search {
    vrc_collector collector;
    dvec3 direction;
    double extent;
    uint32_t triangle;
    vrc_vec3 vertex;
} support_search;

static bool may_reach_farther(const vrc_collector *collector, const vrc_aabb *box)
{
    const support_search *search = (const support_search *)collector;
    const dvec3 d = search->direction;
    const dvec3 corner = d3(d.x > 0 ? box->max.x : box->min.x, d.y > 0 ? box->max.y : box->min.y,
                            d.z > 0 ? box->max.z : box->min.z);
    return d3_dot(corner, d) >= search->extent;
}

static bool keep_farthest(vrc_collector *collector, const vrc_triangle *corners, uint32_t triangle_index,
                          float lower_bound)
{
    (void)lower_bound;
    support_search *search = (support_search *)collector;
    const vrc_vec3 vertices[3] = {corners->a, corners->b, corners->c};
    for (int i = 0; i < 3; i++) {
        const double extent = d3_dot(d3_from(vertices[i]), search->direction);
        if (extent > search->extent || (extent == search->extent && triangle_index < search->triangle))
            search->extent = extent, search->triangle = triangle_index, search->vertex = vertices[i];
    }
    return true;
}

vrc_vec3 vrc_mesh_support(const vrc_mesh *mesh, dvec3 direction)
{
    support_search search = {
        {.visit_triangle = keep_farthest}, direction, -INFINITY, VRC_NO_TRIANGLE, {0, 0, 0}};
    vrc_traverse_mesh(mesh, may_reach_farther, &search.collector);
    return search.vertex;
}
