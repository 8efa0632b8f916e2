/* Movers that leave the ball too little room. A crusher may penetrate the ball, but it keeps clear of the
 * core, which it pushes ahead of it. So the centre stays on its side of every surface while there is room for
 * the core. With no room at all, the crusher passes over the centre, and is ignored until it has left. */
#ifndef VRC_MOTION_BALL_CRUSHERS_H
#define VRC_MOTION_BALL_CRUSHERS_H

#include "motion/ball/collision.h"

/* NULL for any other instance. */
static inline ball_crusher *ball_find_crusher(vrc_ball *ball, vrc_instance instance)
{
    for (size_t i = 0; i < ball->crusher_count; i++)
        if (vrc_same_instance(ball->crushers[i].instance, instance)) return &ball->crushers[i];
    return NULL;
}

/* Makes a mover a crusher, or lets a crusher pass over the centre. False when there are too many. */
bool vrc_ball_yield_to(ball_scene *view, vrc_instance instance, double time);

/* Hides the crushers that have passed over the centre from the step's queries. */
void vrc_ball_hide_crushers(ball_scene *view);

/* At the end of a step, keeps only the crushers that are still over the centre. */
void vrc_ball_release_crushers(const ball_scene *view);

#endif
