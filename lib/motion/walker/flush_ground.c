#include "motion/walker/flush_ground.h"

/* An instance that is thicker than this many radii counts as so many times larger. A carpet then wins over
 * smaller tiles, and a small plate that is set into a large flat floor still wins over that floor. */
static const double MAX_CARPET_THICKNESS = 0.125, THICK_WEIGHT = 16;

typedef struct flush_query {
    const vrc_walker_env *env;
    const vrc_upright_capsule *capsule;
    double lowest, highest; /* Of the base. */
    vrc_triangle_id best;
    double footprint, area; /* Of the best. */
} flush_query;

static bool is_better(const flush_query *q, double footprint, double area, vrc_triangle_id id)
{
    if (footprint != q->footprint) return footprint < q->footprint;
    return area != q->area ? area < q->area : vrc_triangle_id_less(id, q->best);
}

static void keep_smallest(void *user, const vrc_world_dtriangle *triangle)
{
    flush_query *q = user;
    vrc_drop_hit hit;
    if (!vrc_upright_drop(triangle, q->capsule, q->lowest, &hit) || hit.on_edge || hit.height > q->highest ||
        hit.normal.y < q->env->params->slope_cos)
        return;
    const vrc_walker_scene *local = &q->env->local;
    const dvec3 size = vrc_size_in_frame(local->frame, vrc_instance_bounds(local->scene, hit.id.instance));
    const double footprint = size.x * size.z *
                             (size.y > MAX_CARPET_THICKNESS * q->env->params->radius ? THICK_WEIGHT : 1),
                 area = d3_length(vrc_area_normal(triangle->corner));
    if (!is_better(q, footprint, area, hit.id)) return;
    q->best = hit.id;
    q->footprint = footprint;
    q->area = area;
}

vrc_triangle_id vrc_smallest_flush_ground(const vrc_walker_env *env, const vrc_upright_capsule *capsule,
                                          const vrc_drop_hit *ground)
{
    if (!ground->may_be_flush || ground->on_edge) return ground->id;
    const double seam = vrc_seam_height(env->params);
    flush_query q = {env, capsule, ground->height - seam, ground->height, ground->id, INFINITY, INFINITY};
    const vrc_upright_capsule region = {d3(capsule->base.x, q.lowest, capsule->base.z), capsule->radius,
                                        2 * capsule->radius + seam};
    vrc_walker_scene_visit_down(&env->local, &region, &q.lowest, keep_smallest, &q);
    return q.best;
}
