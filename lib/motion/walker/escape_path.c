#include "motion/walker/escape_path.h"

#include "math/vec3.h"
#include "motion/walker/can_stand.h"

/* In radii. The thin capsule of the default walker does not pass between bars that are 15 cm apart. */
static const double THIN_RADIUS = 0.25, MIN_PENETRATION = 1.0 / 16;

typedef struct path_test {
    const vrc_walker_env *env;
    const vrc_upright_capsule *capsule;
    dvec3 offset;
    dvec3 from;           /* Where the path of the centre starts. */
    vrc_instance deepest; /* It is ignored as a whole, which is faster than rejecting its triangles. */

    /* Of the part being tested. */
    const vrc_filter *filter;
    vrc_capsule inner; /* An instance that touches this penetrates the capsule. */
    vrc_instance last_tested;
    bool is_last_penetrating;
} path_test;

static bool is_penetrating(path_test *t, vrc_instance instance)
{
    if (!vrc_same_instance(t->last_tested, instance)) {
        vrc_filter filter = t->env->local.filter;
        filter.only = t->last_tested = instance;
        t->is_last_penetrating = vrc_scene_overlaps_capsule(t->env->local.scene, &t->inner, &filter);
    }
    return t->is_last_penetrating;
}

static bool accept_unless_penetrating(void *user, vrc_instance instance, uint32_t triangle)
{
    path_test *t = user;
    return !vrc_same_instance(instance, t->filter->ignore) && !is_penetrating(t, instance) &&
           (!t->filter->accept || t->filter->accept(t->filter->user, instance, triangle));
}

/* Whether a ray's hit is where it leaves a solid. Two faces of either winding are the sides of one wall if
 * they are too close for the smallest capsule. Two back faces are if they are too close for the whole one. */
static bool leaves_solid(const path_test *t, const vrc_ray *ray, const vrc_hit *hit)
{
    const float radius = (float)t->capsule->radius;
    const vrc_ray backwards = {ray->origin, 0, v3_negate(ray->direction), 2 * radius};
    vrc_hit behind;
    if (vrc_scene_cast_ray(t->env->local.scene, &backwards, t->filter, &behind) &&
        vrc_same_instance(behind.instance, hit->instance) &&
        hit->t + behind.t < (hit->back_face && behind.back_face ? 2 * radius : radius))
        return true;
    return hit->back_face && vrc_is_in_solid(t->env, vrc_read_in_frame(t->env->local.frame, ray->origin));
}

static bool is_clear_of_part(void *user, const vrc_filter *filter, const affine *to_now)
{
    path_test *t = user;
    const vrc_scene *scene = t->env->local.scene;
    affine map = to_now ? *to_now : affine_identity();
    if (t->env->local.frame) map = affine_then(t->env->local.frame, &map);
    const vrc_region body = vrc_region_of(t->capsule);
    const vrc_capsule thin = vrc_region_round(
        (vrc_region){affine_point(&map, body.a), affine_point(&map, body.b), THIN_RADIUS * body.radius});
    const vrc_vec3 motion = d3_round(affine_direction(&map, t->offset));

    /* A centre that starts on a surface may leave it to either side. */
    const dvec3 way =
        affine_direction(&map, d3_sub(d3_add(vrc_upright_center(t->capsule), t->offset), t->from));
    const vrc_ray ray = {d3_round(affine_point(&map, t->from)), (float)t->env->params->skin,
                         d3_round(d3_unit_or(way, d3(0, 1, 0))), (float)d3_length(way)};
    vrc_hit crossings[2];
    const size_t count = vrc_scene_cast_ray_all(scene, &ray, filter, crossings, 2, NULL);
    t->filter = filter;
    if (count > 1 || (count == 1 && !leaves_solid(t, &ray, crossings))) return false;
    if (count == 0 && !vrc_scene_overlaps_capsule(scene, &thin, filter))
        return !vrc_scene_sweep_capsule(scene, &thin, motion, filter, NULL);

    t->inner = (vrc_capsule){thin.a, thin.b, (float)((1 - MIN_PENETRATION) * body.radius)};
    t->last_tested = (vrc_instance){0, 0};
    t->is_last_penetrating = false;
    vrc_filter others = *filter;
    others.accept = accept_unless_penetrating;
    others.user = t;
    if (is_penetrating(t, t->deepest)) others.ignore = t->deepest;
    return !vrc_scene_sweep_capsule(scene, &thin, motion, &others, NULL);
}

bool vrc_is_escape_path_clear(const vrc_walker_env *env, const vrc_upright_capsule *capsule, bool has_floor,
                              dvec3 offset)
{
    path_test t = {env, capsule, offset, .from = vrc_upright_center(capsule)};
    if (!has_floor) t.from.y = double_min(t.from.y + offset.y, vrc_region_of(capsule).b.y);
    vrc_world_dtriangle deepest;
    if (vrc_walker_scene_overlap(&env->local, capsule, env->params->linear_slop, &deepest))
        t.deepest = deepest.id.instance;
    const vrc_upright_capsule reach = vrc_upright_expanded(capsule, d3_length(offset));
    return vrc_walker_scene_visit_parts(&env->local, &reach, is_clear_of_part, &t);
}
