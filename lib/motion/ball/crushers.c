#include "motion/ball/crushers.h"

#include "scene/edits.h"
#include "shape/bounds.h"

static bool accept_unless_passed(void *user, vrc_instance instance, uint32_t triangle)
{
    vrc_ball *ball = user;
    const ball_crusher *crusher = ball_find_crusher(ball, instance);
    return !(crusher && crusher->has_passed) &&
           (!ball->filter.accept || ball->filter.accept(ball->filter.user, instance, triangle));
}

void vrc_ball_hide_crushers(ball_scene *view)
{
    if (view->ball->crusher_count == 0) return;
    view->local.filter.accept = accept_unless_passed;
    view->local.filter.user = view->ball;
}

bool vrc_ball_yield_to(ball_scene *view, vrc_instance instance, double time)
{
    vrc_ball *ball = view->ball;
    ball_crusher *crusher = ball_find_crusher(ball, instance);
    if (!crusher) {
        if (ball->crusher_count == BALL_MAX_CRUSHERS) return false;
        ball->crushers[ball->crusher_count++] = (ball_crusher){.instance = instance};
        return true;
    }
    vrc_instance_path path;
    if (!vrc_local_scene_path(&view->local, instance, &path)) return false;
    const affine pose = vrc_instance_path_at(&path, time / view->dt), inverse = affine_inverse(&pose);
    crusher->has_passed = true;
    crusher->outside = d3_round(affine_point(&inverse, ball->position));
    vrc_ball_hide_crushers(view);
    return true;
}

/* Whether the ball is near the crusher, with an odd number of its surfaces between the centre and the place
 * where the centre was outside it. */
static bool is_over_center(const ball_scene *view, const ball_crusher *crusher)
{
    const vrc_scene *scene = view->local.scene;
    const vrc_vec3 center = d3_round(view->ball->position);
    const vrc_aabb bounds = aabb_of_capsule(&(vrc_capsule){center, center, view->start.radius});
    vrc_filter only = view->ball->filter;
    only.only = crusher->instance;
    only.flags = 0;
    size_t count;
    vrc_scene_instances_in_box(scene, &bounds, &(vrc_filter){.only = only.only}, NULL, 0, &count);
    if (count == 0) return false;

    const affine pose = vrc_pose_affine(vrc_scene_pose(scene, crusher->instance));
    const dvec3 outside = affine_point(&pose, d3_from(crusher->outside));
    const vrc_ray ray = {center, 0, d3_round(d3_sub(outside, view->ball->position)), 1};
    vrc_scene_cast_ray_all(scene, &ray, &only, NULL, 0, &count);
    return count % 2 == 1;
}

void vrc_ball_release_crushers(const ball_scene *view)
{
    vrc_ball *ball = view->ball;
    size_t kept = 0;
    for (size_t i = 0; i < ball->crusher_count; i++)
        if (ball->crushers[i].has_passed && is_over_center(view, &ball->crushers[i]))
            ball->crushers[kept++] = ball->crushers[i];
    ball->crusher_count = kept;
}
