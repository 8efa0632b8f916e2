#include "scene/obb_query.h"

bool vrc_search_obb_instance(vrc_collector *collector, uint32_t index)
{
    vrc_obb_query *q = (vrc_obb_query *)collector;
    if (!vrc_enter_instance(&q->query, index)) return true;
    const vrc_instance_transform *p = &q->query.slot->placement;
    const vrc_mesh *mesh = q->query.slot->mesh;

    /* The exact tests see corners that were rounded in the world, which may have brought them nearer. */
    const float slack = aabb_max_abs(q->bounds);
    const vrc_aabb own =
        aabb_expanded((vrc_aabb){v3_negate(q->half_size), q->half_size}, VRC_AABB_MARGIN * slack);
    const affine pose = vrc_pose_affine(&p->pose), to_box = affine_then(&pose, &q->from_world);
    const affine to_mesh = affine_inverse(&to_box);
    const float spread = p->is_translation ? aabb_max_abs(mesh->bounds) : p->spread;

    vrc_obb_kernel_query local = {.to_query = vrc_make_query_transform(&to_box, 2 * spread, slack),
                                  .half_size = q->half_size};
    const vrc_aabb around = vrc_transformed_aabb(&to_mesh, own);
    return !vrc_read_aabb(&around, &local.local) ||
           mesh->kernel->obb_triangles(&mesh->bvh, &local, collector);
}

bool vrc_obb_accepts(const vrc_obb_query *q, const vrc_triangle *corners, uint32_t number)
{
    if (vrc_wants_front_faces(&q->query)) {
        vrc_dtriangle face;
        vrc_make_world_dtriangle(&q->query.slot->placement, corners, q->frame.origin, &face);
        if (vrc_dtriangle_is_back_facing(&face)) return false;
    }
    return vrc_accepts(&q->query, number);
}
