#include "snow.h"

#include <math.h>

#include "random.h"

#define MIN_NORMAL_Y 0.5f /* Snow does not settle on steeper surfaces. */

/* A flake may appear wherever it could have come to from the sky. */
static vrc_ray new_flake(snow *s, const vrc_scene *scene, vrc_sphere area)
{
    vrc_vec3 offset, drift;
    offset.x = random_between(&s->rng, -1, 1);
    offset.y = random_between(&s->rng, -0.5f, 1);
    offset.z = random_between(&s->rng, -1, 1);
    drift.x = random_between(&s->rng, -0.1f, 0.4f);
    drift.y = random_between(&s->rng, -1.4f, -0.8f);
    drift.z = random_between(&s->rng, -0.2f, 0.2f);
    const vrc_vec3 position = vrc_vec3_add(area.center, vrc_vec3_scale(offset, area.radius));
    const vrc_ray back = {position, 0, vrc_vec3_scale(drift, -1), INFINITY};
    if (vrc_scene_blocks_ray(scene, &back, NULL)) return (vrc_ray){0};
    return (vrc_ray){position, 0, vrc_vec3_scale(drift, area.radius / 6), 0};
}

static bool is_within(vrc_sphere area, vrc_vec3 point)
{
    const vrc_vec3 offset = vrc_vec3_subtract(point, area.center);
    return fmaxf(fmaxf(fabsf(offset.x), fabsf(offset.y)), fabsf(offset.z)) <= area.radius;
}

static void settle(snow *s, const vrc_scene *scene, const vrc_hit *hit)
{
    vrc_mat4 to_local;
    if (hit->normal.y < MIN_NORMAL_Y || !vrc_scene_transform(scene, hit->instance, &to_local) ||
        !vrc_mat4_inverse(&to_local, &to_local))
        return;
    s->settled[s->landings++ % SETTLED_FLAKES] =
        (settled_flake){hit->instance, vrc_mat4_transform_point(&to_local, hit->position),
                        vrc_mat4_transform_normal(&to_local, hit->normal)};
}

void snow_step(snow *s, const vrc_scene *scene, vrc_sphere area, float dt)
{
    /* Each ray extends two steps ahead, so that rounding leaves no gap between one and the next. */
    for (vrc_ray *flake = s->flakes; flake < s->flakes + FALLING_FLAKES; flake++) {
        if (!is_falling(flake) || !is_within(area, flake->origin)) *flake = new_flake(s, scene, area);
        flake->t_max = 2 * dt;
    }
    vrc_scene_cast_rays(scene, s->flakes, FALLING_FLAKES, NULL, s->hits);
    for (size_t i = 0; i < FALLING_FLAKES; i++) {
        vrc_ray *flake = &s->flakes[i];
        flake->origin = vrc_vec3_add(flake->origin, vrc_vec3_scale(flake->direction, dt));
        if (s->hits[i].triangle == VRC_NO_TRIANGLE) continue;
        settle(s, scene, &s->hits[i]);
        *flake = (vrc_ray){0};
    }
}
