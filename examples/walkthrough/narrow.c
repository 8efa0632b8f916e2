/* Tells a walker that is stopped by an opening, once, which radius would pass it. */
#include <math.h>

#include "walkthrough.h"

#define PATIENCE 0.4f /* Seconds. */
#define TRIAL_STEPS 30
#define RADIUS_STEPS 12 /* The default radius is then tried in steps of 2.5 cm. */

/* Whether a thinner walker gets on by the player's whole width. In a corner it gains much less. */
static bool passes(const player *p, const vrc_scene *scene, vrc_vec3 direction, float radius)
{
    vrc_walker_desc desc = p->desc;
    desc.position = p->body->position;
    desc.radius = radius;
    vrc_walker *thin;
    if (vrc_walker_create(&desc, &thin, NULL) != VRC_OK) return false;
    const vrc_walker_input ahead = {.struct_size = sizeof ahead,
                                    .velocity = vrc_vec3_scale(direction, 8 * p->desc.radius),
                                    .crouch = p->body->crouched};
    for (int i = 0; i < TRIAL_STEPS; i++) vrc_walker_step(thin, scene, &ahead, 1.0f / TRIAL_STEPS);
    const float gain = vrc_vec3_dot(vrc_vec3_subtract(vrc_walker_position(thin), desc.position), direction);
    vrc_walker_destroy(thin);
    return gain > 2 * p->desc.radius;
}

void watch_for_narrow_opening(walkthrough *w, vrc_vec3 velocity)
{
    const player *p = &w->player;
    const vrc_vec3 moved = vrc_vec3_subtract(p->body->velocity, p->body->ground_velocity);
    const bool is_stopped = p->body->grounded && vrc_vec3_length(moved) < vrc_vec3_length(velocity) / 50;
    const bool has_tried = w->stopped_time >= PATIENCE;
    w->stopped_time = is_stopped ? w->stopped_time + w->app->dt : 0;
    if (has_tried || w->stopped_time < PATIENCE) return;
    for (int i = RADIUS_STEPS - 1; i >= RADIUS_STEPS / 3; i--) {
        const float radius = roundf(1000 * p->desc.radius * (float)i / RADIUS_STEPS) / 1000;
        if (!passes(p, w->level->solid, vrc_vec3_normalize(velocity), radius)) continue;
        notify(w, format_string("this opening is too narrow for a radius of %g m; --radius %g passes",
                                p->desc.radius, radius));
        return;
    }
}
