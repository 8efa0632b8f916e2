/* Where a ball touches its surroundings. */
#ifndef VRC_MOTION_BALL_CONTACT_H
#define VRC_MOTION_BALL_CONTACT_H

#include "math/dvec3.h"

#include <vrcollide/shape.h>

enum { BALL_MAX_CONTACTS = 8, BALL_MAX_CANDIDATES = 128 };

typedef struct ball_contact {
    dvec3 normal;
    double gap;   /* From the ball to the surface; negative when it is sunk. */
    bool on_face; /* Not on an edge or a corner. */
    uint32_t triangle;
    vrc_instance instance;
    const struct vrc_instance_motion *passage; /* NULL when the surface is still. */
} ball_contact;

typedef struct ball_contacts {
    ball_contact at[BALL_MAX_CONTACTS];
    size_t count;
} ball_contacts;

/* How far the ball is sunk; zero when it is not. */
static inline double ball_deepest(const ball_contacts *contacts)
{
    double depth = 0;
    for (size_t i = 0; i < contacts->count; i++) depth = double_max(depth, -contacts->at[i].gap);
    return depth;
}

static inline bool ball_any_moving(const ball_contacts *contacts)
{
    for (size_t i = 0; i < contacts->count; i++)
        if (contacts->at[i].passage) return true;
    return false;
}

/* Picks the contacts that bear the ball from those of every triangle that it touches, which are used up.
 * Seams, and edges that stand less than `flush` above a neighbouring surface, are left out. */
void vrc_ball_choose_contacts(ball_contact *candidates, size_t count, double radius, double flush,
                              ball_contacts *chosen);

#endif
