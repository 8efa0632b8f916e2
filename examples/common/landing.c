/* Vertical rays are cast on rings round the eye, and the place with the lowest cost wins. A cost is in metres
 * of horizontal distance. */
#include "landing.h"

#include <math.h>

#include "util.h"

#define RING_SPACING 0.15f
#define RINGS 33
#define MAX_SURFACES 8 /* On one ray. */

#define HEIGHT_COST 0.5f /* For each metre above or below the surface under the eye. */
#define BARRIER_COST 3.0f
#define INSIDE_COST 20.0f
#define MAX_WALL_THICKNESS 2.0f

typedef struct search {
    const vrc_walker *walker;
    const vrc_scene *scene;
    vrc_vec3 eye, best;
    float first_height, best_cost; /* The height is NAN until a ray has hit. */
} search;

/* The walker fits inside a thick wall or a pier, whose faces all look away from it. A room can be modelled in
 * the same way, so this only raises the cost. */
static bool seems_inside_solid(const vrc_scene *scene, vrc_vec3 feet)
{
    bool is_narrow = false;
    for (int i = 0; i < 4; i++) {
        const float angle = (float)i * PI / 4;
        float width = 0;
        for (int side = -1; side <= 1; side += 2) {
            const vrc_ray ray = {{feet.x, feet.y + 1, feet.z},
                                 0,
                                 {(float)side * cosf(angle), 0, (float)side * sinf(angle)},
                                 INFINITY};
            vrc_hit hit;
            if (!vrc_scene_cast_ray(scene, &ray, NULL, &hit) || !hit.back_face) return false;
            width += hit.t;
        }
        is_narrow |= width < MAX_WALL_THICKNESS;
    }
    return is_narrow;
}

static void try_column(search *s, vrc_vec3 offset)
{
    const float distance = vrc_vec3_length(offset);
    bool is_barred =
        distance > 0 && vrc_scene_cast_ray(s->scene, &(vrc_ray){s->eye, 0, offset, 1}, NULL, NULL);
    vrc_ray down = {vrc_vec3_add(s->eye, offset), 0, {0, -1, 0}, INFINITY};
    vrc_hit hit;
    for (int i = 0; i < MAX_SURFACES && vrc_scene_cast_ray(s->scene, &down, NULL, &hit); i++) {
        if (isnan(s->first_height)) s->first_height = hit.position.y;
        float cost =
            distance + HEIGHT_COST * fabsf(hit.position.y - s->first_height) + (is_barred ? BARRIER_COST : 0);
        vrc_vec3 feet;
        if (cost < s->best_cost && vrc_walker_can_stand(s->walker, s->scene, hit.position, NULL, &feet)) {
            if (seems_inside_solid(s->scene, feet)) cost += INSIDE_COST;
            if (cost < s->best_cost) s->best = feet;
            s->best_cost = fminf(cost, s->best_cost);
        }
        is_barred = true;
        down.t_min = hit.t + 0.01f;
    }
}

bool find_landing(const vrc_walker *walker, const vrc_scene *scene, vrc_vec3 eye, vrc_vec3 *feet)
{
    search s = {walker, scene, eye, .first_height = NAN, .best_cost = INFINITY};
    for (int ring = 0; ring <= RINGS && (float)ring * RING_SPACING < s.best_cost; ring++) {
        const int count = ring ? 8 * ring : 1;
        for (int i = 0; i < count; i++) {
            const float angle = 2 * PI * (float)i / (float)count, radius = (float)ring * RING_SPACING;
            try_column(&s, (vrc_vec3){radius * cosf(angle), 0, radius * sinf(angle)});
        }
    }
    if (s.best_cost < INFINITY) *feet = s.best;
    return s.best_cost < INFINITY;
}
