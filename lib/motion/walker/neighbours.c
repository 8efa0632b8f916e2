/* Walkers that only block one another jam in a doorway, where each member of an arch is held by the next. So
 * of two that both walk, one may have right of way. It may overlap the other a little, and the other parts
 * from it. Where a crowd heads for one point, right of way goes to the walker that is nearer to that point,
 * so the foremost always gets on. A walker without input never gives way to one that walks into it. */
#include "motion/walker/neighbours.h"

#include "core/top_k.h"
#include "math/trig.h"

/* In radii of the thinner walker: how far right of way reaches into it, and the depth of an overlap that
 * right of way cannot have made. */
static const double ALLOWED_OVERLAP = 0.1, DEEP_OVERLAP = 0.125;

/* A walker that heads within 18 degrees of another never has right of way over it. */
static const double MAX_RIGHT_OF_WAY_COS = 0.95;

/* In substeps: the longest slide, with its detour and a push from an overhang. */
static const double MAX_SLIDE = 3.25;

/* A walker in the air slides off a neighbour's top where the normal is steeper upwards than this. */
static const double MIN_TOP_NORMAL_Y = 0.5;

/* It is held up by two neighbours with at least this normal, or by one if its speed is below this fraction of
 * the parting speed. */
static const double MIN_SUPPORT_NORMAL_Y = 1e-4, MAX_HELD_SPEED = 0.125;

/* Successive multiples of it spread directions evenly. */
static const double GOLDEN_TURN = 0.3819660112501051;

typedef struct neighbour_search {
    const vrc_walker_env *env;
    vrc_top_k nearest;
} neighbour_search;

static bool is_nearer(const void *first, const void *second, const void *context)
{
    (void)context;
    const vrc_neighbour *a = first, *b = second;
    return a->separation.distance != b->separation.distance ? a->separation.distance < b->separation.distance
                                                            : vrc_triangle_id_less(a->axis.id, b->axis.id);
}

static void list_neighbour(void *user, vrc_character *character, const vrc_near_triangle *axis)
{
    neighbour_search *search = user;
    vrc_neighbour neighbour = {vrc_triangle_in_frame(search->env->local.frame, axis),
                               .member = (const vrc_crowd_member *)character};
    vrc_upright_separation(&neighbour.axis, &search->env->neighbours->capsule, INFINITY,
                           &neighbour.separation);
    vrc_top_k_push(&search->nearest, &neighbour);
}

static bool has_input(const vrc_crowd_member *member) { return d3_max_abs(member->heading) > 0; }

/* `normal` points from the other walker to this one. The walker that heads more at the other is behind. */
static bool has_right_of_way(const vrc_crowd_member *self, const vrc_crowd_member *other, dvec3 normal)
{
    if (!has_input(self) || !has_input(other)) return false;
    const double own = -d3_dot(self->heading, normal), theirs = d3_dot(other->heading, normal);
    return own < MAX_RIGHT_OF_WAY_COS &&
           (own != theirs ? own < theirs : self->character.instance.index < other->character.instance.index);
}

/* Walkers on one vertical line each take a direction of their own. */
static dvec3 direction_away(const vrc_neighbours *all, const vrc_neighbour *neighbour)
{
    const dvec3 normal = neighbour->separation.normal, level = d3(normal.x, 0, normal.z);
    const double between_axes = neighbour->separation.distance + all->capsule.radius + neighbour->axis.radius;
    if (d3_length(level) * between_axes > all->capsule.radius / 256) return d3_unit_or(level, level);
    const double turns = GOLDEN_TURN * all->self->character.instance.index,
                 angle = 2 * VRC_PI_DOUBLE * (turns - (double)(uint32_t)turns);
    return d3(vrc_cos(angle), 0, vrc_sin(angle));
}

/* Where a platform or a mover has brought two walkers together, the one that was moved goes back as fast as
 * it came, and the other parts only from what that leaves. The next walker in a row then makes room as fast.
 * Returns how far this walker may overlap the others to get clear. */
static double add_parting(const vrc_walker_env *env, const vrc_neighbour *neighbour, dvec3 world_normal)
{
    vrc_neighbours *all = env->neighbours;
    const vrc_walker_params *params = env->params;
    const vrc_crowd_member *other = neighbour->member;
    const double own = d3_dot(all->self->carry_velocity, world_normal),
                 theirs = d3_dot(other->carry_velocity, world_normal), by_carry = double_max(theirs - own, 0);
    double depth = -neighbour->separation.distance;
    if (!other->has_walked) depth -= double_clamp(theirs, 0, by_carry) * all->dt;
    const bool is_on_top =
        all->is_airborne && neighbour->separation.normal.y > MIN_TOP_NORMAL_Y && depth > -params->skin;
    if (depth <= params->skin && !is_on_top) return 0;

    const double actual = d3_dot(other->velocity, world_normal);
    const double going_back = double_max(double_min(actual, 0) - own, by_carry);
    const double closing = has_input(other) ? going_back : double_max(actual - own, going_back);
    all->parting =
        d3_add_scaled(all->parting, direction_away(all, neighbour), is_on_top ? params->radius : depth);
    all->overlap_count++;
    all->parting_speed =
        double_max(all->parting_speed, double_max(vrc_parting_speed(params) + going_back, closing));

    /* It must pass the overlap on, or a ring of standing walkers could keep it there. */
    const bool passes_on = !has_input(all->self) || depth > DEEP_OVERLAP * params->radius;
    return double_min(depth, closing * all->dt + (passes_on ? ALLOWED_OVERLAP * params->radius : 0));
}

/* Whether the walker rests on the tops of neighbours, and cannot slide off them. */
static bool is_held_up(const vrc_walker_env *env)
{
    const vrc_neighbours *all = env->neighbours;
    int supports = 0;
    for (const vrc_neighbour *n = all->items; all->is_airborne && n < all->items + all->count; n++)
        supports +=
            n->separation.distance < env->params->skin && n->separation.normal.y > MIN_SUPPORT_NORMAL_Y;
    return supports > (all->last_speed > MAX_HELD_SPEED * vrc_parting_speed(env->params));
}

/* A walker that is held up sinks into its neighbours, which makes them part. An overlap that is deeper than
 * allowed may stay, but may not grow. */
static void weigh_neighbours(const vrc_walker_env *env)
{
    vrc_neighbours *all = env->neighbours;
    double allowed[VRC_MAX_NEIGHBOURS],
        passed_on = is_held_up(env) ? ALLOWED_OVERLAP * env->params->radius : 0;
    const size_t count = all->count;
    for (size_t i = 0; i < count; i++) {
        const vrc_neighbour *n = &all->items[i];
        const double radius = double_min(env->params->radius, n->axis.radius);
        const dvec3 normal = vrc_to_world(env->local.frame, n->separation.normal);
        const bool is_ahead = has_right_of_way(all->self, n->member, normal);
        allowed[i] = is_ahead ? ALLOWED_OVERLAP * radius : 0;
        if (!is_ahead || -n->separation.distance > DEEP_OVERLAP * radius)
            passed_on = double_max(passed_on, add_parting(env, n, normal));
    }
    for (size_t i = 0; i < count; i++) {
        vrc_neighbour *n = &all->items[i];
        const double depth = -n->separation.distance, limit = double_max(allowed[i], passed_on);
        n->axis.radius = (float)(n->axis.radius - (depth > limit + env->params->linear_slop ? depth : limit));
    }
}

void vrc_find_neighbours(const vrc_walker_env *env, const vrc_upright_capsule *capsule, bool is_airborne)
{
    vrc_neighbours *all = env->neighbours;
    if (capsule->radius == all->capsule.radius && capsule->height == all->capsule.height &&
        d3_max_abs(d3_sub(capsule->base, all->capsule.base)) == 0 && is_airborne == all->is_airborne)
        return;
    all->capsule = *capsule;
    all->is_airborne = is_airborne;
    all->parting = d3(0, 0, 0);
    all->parting_speed = 0;
    all->overlap_count = 0;

    const vrc_walker_params *params = env->params;
    vrc_upright_capsule reach = vrc_upright_expanded(capsule, MAX_SLIDE * params->max_substep_distance);
    reach.base.y -= params->step_height;
    reach.height = double_max(reach.height, params->height) + 2 * params->step_height;
    neighbour_search search = {
        env, vrc_top_k_begin(all->items, sizeof *all->items, VRC_MAX_NEIGHBOURS, is_nearer)};
    vrc_visit_characters(env->local.scene, &env->local.filter, &all->self->character,
                         vrc_capsule_world_aabb(env->local.frame, &reach), list_neighbour, &search);
    all->count = vrc_top_k_finish(&search.nearest, NULL);
    weigh_neighbours(env);
}

dvec3 vrc_part_from_neighbours(const vrc_neighbours *neighbours, dvec3 velocity, double time)
{
    const double distance = d3_length(neighbours->parting);
    if (distance == 0) return velocity;
    const dvec3 away = d3_scale(neighbours->parting, 1 / distance);
    /* The whole sum would overshoot between two neighbours, and the walker would shake. */
    const double needed = neighbours->overlap_count > 1 ? distance / 2 : distance;
    const double lack = double_min(needed / time, neighbours->parting_speed) - d3_dot(velocity, away);
    return lack > 0 ? d3_add_scaled(velocity, away, lack) : velocity;
}

bool vrc_neighbours_overlap(const vrc_walker_env *env, const vrc_upright_capsule *capsule,
                            vrc_world_dtriangle *deepest)
{
    const vrc_neighbours *all = env->neighbours;
    const double slop = env->params->linear_slop;
    const double moved = d3_length(d3_sub(capsule->base, all->capsule.base)) +
                         fabs(capsule->height - all->capsule.height) + slop;
    double limit = -2 * slop;
    for (const vrc_neighbour *n = all->items; n < all->items + all->count && n->separation.distance < moved;
         n++) {
        vrc_separation separation;
        /* One whose axis is inside the walker has no side to block from. */
        if (n->axis.radius <= 0 || !vrc_upright_separation(&n->axis, capsule, limit, &separation)) continue;
        limit = separation.distance;
        if (deepest) *deepest = n->axis;
    }
    return limit < -2 * slop;
}

static void note_neighbour(void *user, vrc_character *character, const vrc_near_triangle *axis)
{
    (void)character, (void)axis;
    *(bool *)user = true;
}

bool vrc_has_neighbour_in(const vrc_walker_env *env, const vrc_upright_capsule *region)
{
    bool is_found = false;
    vrc_visit_characters(env->local.scene, &env->local.filter, &env->neighbours->self->character,
                         vrc_capsule_world_aabb(env->local.frame, region), note_neighbour, &is_found);
    return is_found;
}
