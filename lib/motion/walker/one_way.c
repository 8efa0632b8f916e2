#include "motion/walker/one_way.h"

/* A capsule beside a triangle, with a smaller cosine than this to its normal, is not in front of it. */
static const double MIN_FRONT_COS = 0.01;

static vrc_world_dtriangle triangle_at_origin(const vrc_walker_scene *local,
                                              const vrc_near_triangle *triangle)
{
    vrc_world_dtriangle then = vrc_triangle_in_frame(local->frame, triangle);
    vrc_instance_path path;
    if (!local->origin.moving || !vrc_local_scene_path(local->origin.moving, triangle->instance, &path))
        return then;
    const affine back = vrc_path_in_frame(local->frame, &path, 1, local->origin.time);
    for (int i = 0; i < 3; i++) then.corner[i] = affine_point(&back, then.corner[i]);
    return then;
}

static bool are_feet_in_one_way(const vrc_walker_scene *local, double tolerance)
{
    const vrc_upright_capsule *capsule = local->origin.capsule;
    const vrc_upright_capsule feet = {capsule->base, capsule->radius, 2 * capsule->radius};
    vrc_walker_scene then = *local;
    then.is_one_way_only = true;
    then.moving = local->origin.moving;
    then.time = local->origin.time;
    then.parts = VRC_ALL_PARTS;
    return vrc_walker_scene_overlap(&then, &feet, tolerance, NULL);
}

bool vrc_meets_one_way(const vrc_walker_scene *local, const vrc_near_triangle *triangle)
{
    const vrc_upright_capsule *capsule = local->origin.capsule;
    if (local->origin.has_met) *local->origin.has_met = true;
    const vrc_world_dtriangle then = triangle_at_origin(local, triangle);
    const dvec3 front = d3_unit_or(vrc_area_normal(then.corner), d3(0, 0, 0));
    if (!capsule) return then.radius > 0 || front.y > 0;

    const double tolerance = local->origin.tolerance + FLT_EPSILON * d3_max_abs(capsule->base);
    vrc_separation separation;
    vrc_upright_separation(&then, capsule, INFINITY, &separation);
    if (separation.distance < -tolerance) return false;
    if (then.radius > 0) return true;
    if (d3_dot(separation.normal, front) < MIN_FRONT_COS) return false;

    /* A capsule that reaches behind the plane may rest on an edge. It may also be passing through the next
     * triangle of the same platform, and then that edge is an internal one. */
    const vrc_region axis = vrc_region_of(capsule);
    const double ahead = d3_dot(front, d3_sub(front.y < 0 ? axis.b : axis.a, then.corner[0])) - axis.radius;
    return ahead >= -tolerance || !are_feet_in_one_way(local, tolerance);
}
