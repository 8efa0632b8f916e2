#include "tour.h"

#include <math.h>

#define SPEED 3.2f
#define PITCH (-7 * DEGREES)
#define ARRIVAL_RADIUS 0.3f
#define TURN_EASING 5.0f    /* Per second. */
#define STUCK_TIMEOUT 16.0f /* Seconds, which is enough for a lift to come and to arrive. */
#define LOOK_SECONDS 10.0f

static void finish(tour *t, const player *p, const char *how)
{
    const vrc_vec3 at = p->body->position;
    say("tour %s at %.2f %.2f %.2f", how, at.x, at.y, at.z);
    t->is_running = false;
}

/* Returns the angle that is left to turn. */
static float ease_towards(player *p, float heading, float dt)
{
    const float left = remainderf(heading - p->yaw, 2 * PI);
    const float fraction = 1 - expf(-TURN_EASING * dt);
    p->yaw += left * fraction;
    p->pitch += (PITCH - p->pitch) * fraction;
    return fabsf(left);
}

static player_input walk_on(tour *t, player *p, const place *goal, float dt)
{
    const vrc_vec3 at = p->body->position, delta = vrc_vec3_subtract(goal->position, at);
    const float distance = hypotf(delta.x, delta.z);
    t->waited = vrc_vec3_length(p->body->velocity) < SPEED / 20 ? t->waited + dt : 0;
    if (t->waited > STUCK_TIMEOUT) finish(t, p, "is stuck");
    if (distance > ARRIVAL_RADIUS) {
        ease_towards(p, atan2f(-delta.x, -delta.z), dt);
        return (player_input){.velocity = vrc_vec3_scale(delta, SPEED / distance)};
    }
    if (fabsf(delta.y) < 2 * ARRIVAL_RADIUS) {
        if (goal->name[0]) say("tour reached %s at %.2f %.2f %.2f", goal->name, at.x, at.y, at.z);
        t->next++;
    }
    return (player_input){0};
}

player_input tour_steer(tour *t, player *p, const level *l, float dt)
{
    if (t->next < l->route_length) return walk_on(t, p, &l->route[t->next], dt);
    if (l->route_length > 0) {
        if (ease_towards(p, l->route[l->route_length - 1].heading, dt) < DEGREES) finish(t, p, "finished");
    } else {
        p->yaw += 2 * PI * dt / LOOK_SECONDS;
        t->waited += dt;
        if (t->waited >= LOOK_SECONDS) finish(t, p, "finished");
    }
    return (player_input){0};
}
