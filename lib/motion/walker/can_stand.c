#include "motion/walker/can_stand.h"

#include "math/vec3.h"

#include <float.h>

/* In walker radii. The offset is enough to leave a right-angled corner. */
static const double MAX_OFFSET = 1.5, TEST_CAPSULE_RADIUS = 1.0 / 32;

/* Surfaces within about one degree of each other count as parallel. */
static const float MIN_PARALLEL_COS = 0.9998f;

static bool accept_others(void *user, vrc_instance instance, uint32_t triangle)
{
    const struct vrc_own_filter *own = user;
    return !vrc_same_instance(instance, own->instance) &&
           (!own->accept || own->accept(own->user, instance, triangle));
}

bool vrc_walker_env_init(vrc_walker_env *env, const vrc_walker *walker, const vrc_scene *scene,
                         const vrc_filter *filter)
{
    if (!walker) return false;
    env->params = &walker->params;
    env->neighbours = NULL;
    if (vrc_walker_scene_init(&env->local, scene, filter) != VRC_OK) return false;
    env->local.frame = walker->wanted_frame;
    if (walker->member.character.scene == scene) {
        vrc_filter *others = &env->local.filter;
        env->local.own =
            (struct vrc_own_filter){walker->member.character.instance, others->accept, others->user};
        others->accept = accept_others;
        others->user = &env->local.own;
    }
    return true;
}

bool vrc_walker_env_cast_ray(const vrc_walker_env *env, dvec3 origin, dvec3 direction, double length,
                             vrc_hit *hit)
{
    const vrc_ray ray = {vrc_round_to_world(env->local.frame, origin), 0,
                         vrc_round_to_world(env->local.frame, direction), (float)length};
    return vrc_walker_scene_cast_ray(&env->local, &ray, hit);
}

/* Returns infinity if the ray misses or first hits a front face. */
static double distance_to_back_face(const vrc_walker_env *env, dvec3 point, dvec3 direction)
{
    vrc_hit hit;
    return vrc_walker_env_cast_ray(env, point, direction, INFINITY, &hit) && hit.back_face ? hit.t : INFINITY;
}

static bool is_in_declared_solid(const vrc_walker_scene *local, dvec3 point)
{
    return vrc_find_solid_at(local->scene, &local->filter, vrc_round_to_world(local->frame, point), NULL);
}

bool vrc_is_in_solid(const vrc_walker_env *env, dvec3 point)
{
    static const dvec3 DIRECTIONS[] = {{1, 0, 0}, {0.6, 0, 0.8}, {0, 0, 1}, {-0.8, 0, 0.6}};
    if (is_in_declared_solid(&env->local, point)) return true;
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

/* A distance from a point within which a surface cannot be told from it. */
static double tolerance_at(const vrc_walker_params *params, dvec3 point)
{
    return vrc_seam_height(params) + 2 * FLT_EPSILON * d3_length(point);
}

/* Whether a segment crosses no surface, other than one at its end. */
static bool is_in_sight(const vrc_walker_env *env, dvec3 from, dvec3 to)
{
    const dvec3 origin = vrc_read_in_frame(env->local.frame, vrc_round_to_world(env->local.frame, from)),
                delta = d3_sub(to, origin);
    const double distance = d3_length(delta), length = distance - tolerance_at(env->params, to);
    return length <= 0 || !vrc_walker_env_cast_ray(env, origin, delta, length / distance, NULL);
}

/* Whether the capsule is on the same side of every surface as a point on the ground. A capsule that rests on
 * the nosing of a step reaches the tread below it around that nosing. */
static bool is_connected(const vrc_walker_env *env, const vrc_slide_result *end, double radius, dvec3 point)
{
    const dvec3 center = d3(end->base.x, end->base.y + radius, end->base.z), normal = end->ground.normal;
    if (is_in_sight(env, center, point)) return true;
    const dvec3 outwards = d3_unit_or(d3(normal.x, 0, normal.z), d3(0, 0, 0));
    const dvec3 before_nosing = d3_add_scaled(end->base, outwards, radius);
    return end->ground.on_edge && is_in_sight(env, center, before_nosing) &&
           is_in_sight(env, before_nosing, point);
}

static bool stand_at_contact(const vrc_walker_env *env, const vrc_ground_contact *contact, vrc_vec3 *place)
{
    const vrc_walker_params *params = env->params;
    vrc_upright_capsule capsule = vrc_params_capsule(params, contact->point, params->radius, params->height);
    capsule.base.y = contact->point.y + capsule.radius * (1 / contact->normal.y - 1);
    const double max_distance = MAX_OFFSET * capsule.radius;
    const vrc_ground_approach approach = {capsule.base.y, max_distance, contact, d3(0, 0, 0)};
    const vrc_slide slide = {capsule, d3(0, 0, 0), max_distance, true, &approach};
    vrc_slide_result end;
    vrc_walker_env there = *env;
    there.local.origin = vrc_one_way_origin_at(params, &capsule);
    if (!vrc_slide_capsule(&there, &slide, &end) || !end.on_ground ||
        vrc_scene_character(env->local.scene, end.ground.id.instance))
        return false;

    /* The slide starts in overlap, so it may leave a surface by either side. */
    const dvec3 center = vrc_upright_center(&capsule);
    if (vrc_walker_env_cast_ray(env, center, d3_sub(end.base, capsule.base), 1, NULL) ||
        !is_connected(env, &end, capsule.radius, contact->point))
        return false;
    capsule.base = end.base;
    if (is_in_declared_solid(&env->local, vrc_upright_center(&capsule))) return false;
    *place = vrc_round_to_world(env->local.frame, vrc_params_position(params, &capsule));
    return true;
}

bool vrc_stand_at_hit(const vrc_walker_env *env, const vrc_hit *hit, vrc_vec3 *place)
{
    const vrc_ground_contact contact = {.point = vrc_read_in_frame(env->local.frame, hit->position),
                                        .normal = vrc_read_in_frame(env->local.frame, hit->normal)};
    return contact.normal.y >= env->params->slope_cos &&
           v3_is_within(hit->position, VRC_WALKER_MAX_COORDINATE) && stand_at_contact(env, &contact, place);
}

/* Drops a thin capsule. A ray could pass through a crack or hit a sliver triangle. */
static bool find_highest_ground(const vrc_walker_env *env, dvec3 point, vrc_drop_hit *out)
{
    const double radius = TEST_CAPSULE_RADIUS * env->params->radius;
    const vrc_ground_contact level = {.point = point, .normal = {0, 1, 0}};
    const vrc_ground_approach approach = {point.y, radius, &level, d3(0, 0, 0)};
    const vrc_upright_capsule thin = {point, radius, env->params->step_height + 2 * radius};
    vrc_ground_result below;
    vrc_find_ground(env, &thin, &approach, &below);
    if (below.has_ground) *out = below.ground;
    return below.has_ground;
}

bool vrc_stand_near_point(const vrc_walker_env *env, vrc_vec3 world_point, vrc_vec3 *place)
{
    const vrc_walker_params *params = env->params;
    const dvec3 point = vrc_read_in_frame(env->local.frame, world_point);
    vrc_drop_hit highest;
    if (!v3_is_within(world_point, VRC_WALKER_MAX_COORDINATE) || !find_highest_ground(env, point, &highest))
        return false;
    const vrc_ground_contact contact = vrc_ground_contact_from(params, &highest);

    /* A point between two parallel surfaces is inside a slab or a step, and stands for the upper one. Between
     * any others it is under an overhang, and stands for the lower one. */
    const dvec3 above = d3(point.x, point.y + tolerance_at(params, point), point.z);
    vrc_hit cover, floor;
    if (contact.point.y > above.y &&
        vrc_walker_env_cast_ray(env, above, d3(0, 1, 0), 2 * params->step_height, &cover) &&
        vrc_walker_env_cast_ray(env, above, d3(0, -1, 0), params->step_height + params->skin, &floor) &&
        -v3_dot(floor.normal, cover.normal) < MIN_PARALLEL_COS)
        return vrc_stand_at_hit(env, &floor, place);
    return stand_at_contact(env, &contact, place);
}
