#include "scene/obb_query.h"

#include "mesh/split_triangles.h"
#include "scene/one_way.h"

bool vrc_obb_visit_triangles(vrc_obb_query *q)
{
    vrc_collector *collector = &q->query.collector;
    const vrc_instance_transform *xf = &q->query.slot->transform;
    const vrc_mesh *mesh = q->query.slot->mesh;

    /* The exact tests use corners rounded in world space, which may be nearer to the box. */
    const float max_abs = aabb_max_abs(q->bounds);
    const vrc_aabb box =
        aabb_expanded((vrc_aabb){v3_negate(q->half_size), q->half_size}, VRC_AABB_MARGIN * max_abs);
    const affine pose = vrc_pose_affine(&xf->pose), to_box = affine_then(&pose, &q->from_world);
    const affine to_mesh = affine_inverse(&to_box);
    const float max_term = xf->is_translation ? aabb_max_abs(mesh->bounds) : xf->max_term;

    vrc_obb_kernel_query local = {.to_query = vrc_make_query_transform(&to_box, 2 * max_term, max_abs),
                                  .half_size = q->half_size};
    const vrc_aabb mesh_aabb = vrc_transformed_aabb(&to_mesh, box);
    return !vrc_read_aabb(&mesh_aabb, &local.local) ||
           vrc_mesh_obb_triangles(mesh, &local, q->tests_aabbs ? VRC_VISIT_ONCE_BY_AABB : VRC_VISIT_ONCE,
                                  collector);
}

bool vrc_obb_accepts(const vrc_obb_query *q, const vrc_triangle *corners, uint32_t triangle_index)
{
    const bool is_one_way = vrc_is_one_way(&q->query);
    if (is_one_way || vrc_wants_front_faces(&q->query)) {
        vrc_dtriangle triangle;
        vrc_make_world_dtriangle(&q->query.slot->transform, corners, q->frame.origin, &triangle);
        if (is_one_way ? !vrc_one_way_blocks(&q->query, &triangle, 0)
                       : vrc_dtriangle_is_back_facing(&triangle))
            return false;
    }
    return vrc_accepts(&q->query, triangle_index);
}
