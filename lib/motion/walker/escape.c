#include "motion/walker/escape.h"

#include "motion/walker/can_stand.h"
#include "motion/walker/escape_path.h"

/* Positions are tried at this many distances, up to the walker's height plus its radius. */
enum { DISTANCES = 16 };

/* A position is slid free only if it overlaps by little: at first by this fraction of the radius, and by the
 * second fraction once the loose slides are spent. */
static const double LOOSE_DEPTH = 0.5, TIGHT_DEPTH = 1.0 / 16;
enum { LOOSE_SLIDES = 4, MAX_SLIDES = 7 };

/* The best position is slid back towards the start at most this often. */
enum { MAX_REFINEMENTS = 4 };

dvec3 vrc_escape_direction(int index)
{
    static const signed char DIRECTIONS[VRC_ESCAPE_DIRECTION_COUNT][3] = {
        {1, 0, 0},  {-1, 0, 0},  {0, 0, 1}, {0, 0, -1}, {0, 1, 0}, {1, 0, 1}, {-1, 0, 1},
        {1, 0, -1}, {-1, 0, -1}, {1, 1, 0}, {-1, 1, 0}, {0, 1, 1}, {0, 1, -1}};
    return d3(DIRECTIONS[index][0], DIRECTIONS[index][1], DIRECTIONS[index][2]);
}

typedef struct escape_search {
    const vrc_walker_env *env;
    const vrc_upright_capsule *start;
    bool has_floor;
    int slides;
    dvec3 best;
    double distance; /* To the best position. */
} escape_search;

static bool overlaps_deeply(const vrc_walker_env *env, const vrc_upright_capsule *capsule, double depth)
{
    const vrc_upright_capsule inner = vrc_upright_expanded(capsule, -depth * capsule->radius);
    return vrc_walker_scene_overlap(&env->local, &inner, env->params->linear_slop, NULL);
}

/* Returns whether the slide ends at a new best position. */
static bool try_slide(escape_search *s, vrc_upright_capsule place, dvec3 motion)
{
    const vrc_slide slide = {place, motion, place.radius, false, NULL};
    vrc_slide_result end;
    if (!vrc_slide_capsule(s->env, &slide, &end)) return false;
    place.base = end.base;
    const double distance = d3_length(d3_sub(end.base, s->start->base));
    if (distance > s->distance - s->env->params->linear_slop ||
        vrc_is_in_solid(s->env, vrc_upright_center(&place)))
        return false;
    s->best = end.base;
    s->distance = distance;
    return true;
}

/* Returns false if the way there is blocked. A slide is too short to cross a surface after that. */
static bool try_offset(escape_search *s, dvec3 offset)
{
    vrc_upright_capsule place = *s->start;
    place.base = d3_add(place.base, offset);
    if (overlaps_deeply(s->env, &place, s->slides < LOOSE_SLIDES ? LOOSE_DEPTH : TIGHT_DEPTH)) return true;
    if (!vrc_is_escape_path_clear(s->env, s->start, s->has_floor, offset)) return false;
    if (vrc_is_in_solid(s->env, vrc_upright_center(&place))) return true;
    s->slides++;
    try_slide(s, place, d3(0, 0, 0));
    return true;
}

static void refine(escape_search *s)
{
    vrc_upright_capsule place = *s->start;
    for (int i = 0; i < MAX_REFINEMENTS; i++) {
        place.base = s->best;
        const dvec3 back = d3_sub(s->start->base, s->best);
        if (!try_slide(s, place, d3_scale(back, double_min(0.75 * place.radius / s->distance, 1)))) return;
    }
}

bool vrc_find_escape(const vrc_walker_env *env, const vrc_upright_capsule *capsule, bool has_floor,
                     dvec3 *base)
{
    /* A walker that fits by shrinking is not lifted onto what hems it in. */
    const double max_rise = overlaps_deeply(env, capsule, LOOSE_DEPTH) ? INFINITY : env->params->step_height;
    escape_search s = {env, capsule, has_floor, .distance = INFINITY};
    bool is_blocked[VRC_ESCAPE_DIRECTION_COUNT] = {false};
    for (int i = 1; i <= DISTANCES; i++) {
        const double distance = (capsule->height + capsule->radius) * i / DISTANCES;
        for (int j = 0; j < VRC_ESCAPE_DIRECTION_COUNT && distance < s.distance && s.slides < MAX_SLIDES;
             j++) {
            const dvec3 direction = vrc_escape_direction(j);
            const dvec3 offset = d3_scale(direction, distance / d3_length(direction));
            is_blocked[j] = is_blocked[j] || offset.y > max_rise || !try_offset(&s, offset);
        }
    }
    if (s.distance == INFINITY) return false;
    refine(&s);
    *base = s.best;
    return true;
}
