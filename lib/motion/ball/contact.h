/* The ball's contacts, and contact reduction. */
#ifndef VRC_MOTION_BALL_CONTACT_H
#define VRC_MOTION_BALL_CONTACT_H

#include "math/dvec3.h"

#include <vrcollide/shape.h>

enum { BALL_MAX_CONTACTS = 8, BALL_MAX_CANDIDATES = 128 };

/* The radius of the core that a crusher keeps clear of, as a fraction of the ball's. */
#define BALL_CORE 0.125

typedef struct ball_contact {
    dvec3 normal;
    double separation; /* From the ball to the surface; negative when they penetrate. */
    uint32_t triangle;
    vrc_instance instance;
    bool on_face; /* Not on an edge or a vertex. */
    bool is_moving, is_crusher;
} ball_contact;

typedef struct ball_contacts {
    ball_contact at[BALL_MAX_CONTACTS];
    size_t count;
} ball_contacts;

/* The largest penetration depth, or zero. */
static inline double ball_max_penetration(const ball_contacts *contacts)
{
    double depth = 0;
    for (size_t i = 0; i < contacts->count; i++) depth = double_max(depth, -contacts->at[i].separation);
    return depth;
}

static inline bool ball_any_moving(const ball_contacts *contacts)
{
    for (size_t i = 0; i < contacts->count; i++)
        if (contacts->at[i].is_moving) return true;
    return false;
}

/* Reduces the contacts with all touched triangles to those that constrain the ball. Overwrites `candidates`.
 * Drops internal edges, and edges less than `seam_height` above a neighbouring surface. */
void vrc_ball_reduce_contacts(ball_contact *candidates, size_t count, double radius, double seam_height,
                              ball_contacts *chosen);

#endif
