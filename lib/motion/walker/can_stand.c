#include "motion/walker/can_stand.h"

#include "math/vec3.h"

/* In walker radii. The offset is enough to leave a right-angled corner. */
static const double MAX_OFFSET = 1.5, TEST_SPHERE_RADIUS = 1.0 / 32;

bool vrc_walker_env_init(vrc_walker_env *env, const vrc_walker *walker, const vrc_scene *scene,
                         const vrc_filter *filter)
{
    if (!walker) return false;
    env->params = &walker->params;
    return vrc_local_scene_init(&env->local, scene, filter) == VRC_OK;
}

bool vrc_walker_env_cast_ray(const vrc_walker_env *env, dvec3 origin, dvec3 direction, double length,
                             vrc_hit *hit)
{
    const vrc_ray ray = {d3_round(origin), 0, d3_round(direction), (float)length};
    return vrc_scene_cast_ray(env->local.scene, &ray, &env->local.filter, hit);
}

/* Returns infinity if the ray misses or first hits a front face. */
static double distance_to_back_face(const vrc_walker_env *env, dvec3 point, dvec3 direction)
{
    vrc_hit hit;
    return vrc_walker_env_cast_ray(env, point, direction, INFINITY, &hit) && hit.back_face ? hit.t : INFINITY;
}

bool vrc_is_in_solid(const vrc_walker_env *env, dvec3 point)
{
    static const dvec3 DIRECTIONS[] = {{1, 0, 0}, {0.6, 0, 0.8}, {0, 0, 1}, {-0.8, 0, 0.6}};
    if (distance_to_back_face(env, point, d3(0, 1, 0)) == INFINITY) return false;
    double narrowest = INFINITY;
    for (size_t i = 0; i < sizeof DIRECTIONS / sizeof *DIRECTIONS; i++) {
        const double width = distance_to_back_face(env, point, DIRECTIONS[i]) +
                             distance_to_back_face(env, point, d3_negate(DIRECTIONS[i]));
        if (width == INFINITY) return false;
        narrowest = double_min(narrowest, width);
    }
    return narrowest < env->params->height;
}

/* Drops a small sphere. A ray could pass through a crack or hit a sliver triangle. */
static bool find_ground_contact(const vrc_walker_env *env, dvec3 point, vrc_ground_contact *out)
{
    const double radius = TEST_SPHERE_RADIUS * env->params->radius;
    const vrc_ground_contact level = {.point = point, .normal = {0, 1, 0}};
    const vrc_ground_approach approach = {point.y, radius, &level, d3(0, 0, 0)};
    vrc_ground_result below;
    vrc_find_ground(env, &(vrc_upright_capsule){point, radius, 2 * radius}, &approach, &below);
    if (below.has_ground) *out = vrc_ground_contact_from(env->params, &below.ground);
    return below.has_ground;
}

bool vrc_find_standing_position(const vrc_walker_env *env, vrc_vec3 point, vrc_vec3 *place)
{
    const vrc_walker_params *params = env->params;
    vrc_ground_contact contact;
    if (!v3_is_within(point, VRC_WALKER_MAX_COORDINATE) ||
        !find_ground_contact(env, d3_from(point), &contact))
        return false;

    vrc_upright_capsule capsule = vrc_params_capsule(params, d3_from(point), params->radius, params->height);
    capsule.base.y = contact.point.y + capsule.radius * (1 / contact.normal.y - 1);
    const double max_distance = MAX_OFFSET * capsule.radius;
    const vrc_ground_approach approach = {capsule.base.y, max_distance, &contact, d3(0, 0, 0)};
    const vrc_slide slide = {capsule, d3(0, 0, 0), max_distance, true, &approach};
    vrc_slide_result end;
    if (!vrc_slide_capsule(env, &slide, &end) || !end.on_ground) return false;

    const dvec3 center = vrc_upright_center(&capsule);
    if (vrc_walker_env_cast_ray(env, center, d3_sub(end.base, capsule.base), 1, NULL)) return false;
    capsule.base = end.base;
    *place = d3_round(vrc_params_position(params, &capsule));
    return true;
}
