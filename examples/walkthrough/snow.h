/* Snow that falls round the viewer, and settles where its rays meet the scene. It needs no window. */
#ifndef WALKTHROUGH_SNOW_H
#define WALKTHROUGH_SNOW_H

#include <vrcollide/vrcollide.h>

#define FALLING_FLAKES 4000
#define SETTLED_FLAKES 16000

/* In its instance's local space, so that it moves with the instance. */
typedef struct settled_flake {
    vrc_instance instance;
    vrc_vec3 position, normal;
} settled_flake;

/* Start with all zeros. */
typedef struct snow {
    vrc_ray flakes[FALLING_FLAKES]; /* Position and velocity. One at rest is not falling yet. */
    vrc_hit hits[FALLING_FLAKES];
    settled_flake settled[SETTLED_FLAKES]; /* A ring buffer. */
    size_t landings;
    uint64_t rng;
} snow;

/* Snow falls through the cube round `area`, where the sky is open, and faster through a larger one. */
void snow_step(snow *s, const vrc_scene *scene, vrc_sphere area, float dt);

static inline bool is_falling(const vrc_ray *flake) { return flake->direction.y < 0; }

static inline size_t snow_settled_count(const snow *s)
{
    return s->landings < SETTLED_FLAKES ? s->landings : SETTLED_FLAKES;
}

#endif
