/* Finds a spawn position. Rays are cast down through the scene, and each floor that they hit is scored by the
 * walls and floor around it. */
#include "math/vec3.h"
#include "motion/walker/can_stand.h"

#include <vrcollide/headset.h>

/* Each scale samples a third of the previous width, to find a small building on wide ground. */
enum { SCALES = 4, COLUMNS = 192, MAX_FLOORS = 32, DIRECTION_COUNT = 8 };

/* In walker heights. */
static const double MAX_WALL_DISTANCE = 12, FULL_SCORE_DISTANCE = 2, FLOOR_TEST_DISTANCE = 0.6;

typedef struct spawn_search {
    vrc_walker_env env;
    dvec3 center, size; /* Of the scene, in the walker's frame. */
    double best_score;
    vrc_vec3 best;
} spawn_search;

static double score_direction(const vrc_walker_env *env, dvec3 eye, dvec3 direction)
{
    const double height = env->params->height;
    vrc_hit wall, floor;
    double score = 1;
    if (vrc_walker_env_cast_ray(env, eye, direction, MAX_WALL_DISTANCE * height, &wall)) {
        /* Back faces score less. In a consistently wound model they indicate the inside of a solid. */
        score = double_min(wall.t / (FULL_SCORE_DISTANCE * height), 1) + (wall.back_face ? 0.5 : 2);
        if (wall.t < FLOOR_TEST_DISTANCE * height) return score;
    }
    const dvec3 beside = d3_add_scaled(eye, direction, FLOOR_TEST_DISTANCE * height);
    const bool is_floor = vrc_walker_env_cast_ray(env, beside, d3(0, -1, 0), height, &floor) &&
                          fabs(floor.t - env->params->eye_height) < height / 16;
    return score + (is_floor ? 1.5 : 0);
}

static double score_position(const spawn_search *s, dvec3 place)
{
    static const signed char DIRECTIONS[DIRECTION_COUNT][2] = {{12, 5},   {5, 12},   {-5, 12}, {-12, 5},
                                                               {-12, -5}, {-5, -12}, {5, -12}, {12, -5}};
    const vrc_walker_params *params = s->env.params;
    const dvec3 eye = d3(place.x, place.y + params->eye_height, place.z), off = d3_sub(eye, s->center);
    double score = 0;
    for (int i = 0; i < DIRECTION_COUNT; i++)
        score += score_direction(&s->env, eye, d3(DIRECTIONS[i][0] / 13.0, 0, DIRECTIONS[i][1] / 13.0)) /
                 DIRECTION_COUNT;
    const double off_center = d3_length(d3(off.x / s->size.x, 0, off.z / s->size.z));
    return score - 0.5 * off_center - 0.5 * off.y / s->size.y;
}

static void try_column(spawn_search *s, double x, double z)
{
    const vrc_walker_scene *local = &s->env.local;
    const vrc_ray ray = {vrc_round_to_world(local->frame, d3(x, s->center.y + s->size.y, z)), 0,
                         vrc_round_to_world(local->frame, d3(0, -1, 0)), INFINITY};
    vrc_hit floors[MAX_FLOORS];
    const size_t count = vrc_scene_cast_ray_all(local->scene, &ray, &local->filter, floors, MAX_FLOORS, NULL);
    for (size_t i = 0; i < count; i++) {
        if (vrc_read_in_frame(local->frame, floors[i].normal).y < s->env.params->slope_cos) continue;
        if (i > 0 && floors[i].t - floors[i - 1].t < s->env.params->height) continue;
        const double score = score_position(s, vrc_read_in_frame(local->frame, floors[i].position)) -
                             (floors[i].back_face ? 1 : 0);
        if (score > s->best_score && vrc_stand_at_hit(&s->env, &floors[i], &s->best)) s->best_score = score;
    }
}

/* Points that fill the cube from -0.5 to 0.5 evenly, starting in its middle (Roberts, "The Unreasonable
 * Effectiveness of Quasirandom Sequences", 2018). */
static dvec3 quasirandom_point(int index)
{
    const dvec3 p = d3_add_scaled(d3(0.5, 0.5, 0.5), d3(0.8191725134, 0.6710436067, 0.5497004779), index);
    return d3(p.x - (int)p.x - 0.5, p.y - (int)p.y - 0.5, p.z - (int)p.z - 0.5);
}

static dvec3 point_in_scene(const spawn_search *s, int index, double scale)
{
    const dvec3 p = quasirandom_point(index);
    return d3_add_scaled(s->center, d3(p.x * s->size.x, p.y * s->size.y, p.z * s->size.z), scale);
}

/* Tries a column near the surface closest to a sample. This finds small islands that the rays miss. */
static void try_closest_surface(spawn_search *s, int index)
{
    const vrc_walker_scene *local = &s->env.local;
    vrc_hit nearest;
    if (!vrc_scene_closest_point(local->scene, vrc_round_to_world(local->frame, point_in_scene(s, index, 1)),
                                 INFINITY, &local->filter, &nearest))
        return;
    const dvec3 jitter = d3_scale(quasirandom_point(index + COLUMNS), 2 * s->env.params->height);
    const dvec3 surface = vrc_read_in_frame(local->frame, nearest.position);
    try_column(s, surface.x + jitter.x, surface.z + jitter.z);
}

bool vrc_walker_find_place(const vrc_walker *walker, const vrc_scene *scene, const vrc_filter *filter,
                           vrc_vec3 *place)
{
    spawn_search s = {.best_score = -INFINITY};
    if (!vrc_walker_env_init(&s.env, walker, scene, filter)) return false;
    const vrc_aabb bounds = vrc_scene_bounds(scene);
    if (!(bounds.min.x <= bounds.max.x)) return false;
    const double margin = walker->params.radius;
    s.center =
        vrc_to_frame(s.env.local.frame, d3_scale(d3_add(d3_from(bounds.min), d3_from(bounds.max)), 0.5));
    s.size = d3_add(vrc_size_in_frame(s.env.local.frame, bounds), d3(margin, margin, margin));

    double scale = 1;
    for (int i = 0; i < SCALES; i++) {
        for (int j = 0; j < COLUMNS; j++) {
            const dvec3 point = point_in_scene(&s, i * COLUMNS + j, scale);
            try_column(&s, point.x, point.z);
        }
        scale /= 3;
    }
    for (int i = 0; i < COLUMNS; i++) try_closest_surface(&s, i);
    if (s.best_score == -INFINITY) return false;
    if (place) *place = s.best;
    return true;
}
