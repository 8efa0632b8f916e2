#include "motion/ball/contact.h"

#include "motion/internal_edges.h"

/* The cosine of a milliradian. Rounding of vertices tilts coplanar triangles by less. */
static const double SAME_DIRECTION = 1 - 5e-7;

/* This many contacts are chosen nearest first. A ball with more lies in a funnel or a ring, where the nearest
 * may all be on one side. The remaining ones are chosen for the widest spread of normals. */
enum { NEAREST_FIRST = 4 };

/* Whether a chosen contact makes another redundant. An edge on or below the chosen tangent plane is an
 * internal edge, whose oblique normal would cause a ghost collision. */
static bool makes_redundant(const ball_contact *chosen, const ball_contact *other, double radius,
                            double seam_height)
{
    if (chosen->is_crusher != other->is_crusher) return false;
    if (d3_dot(chosen->normal, other->normal) >= SAME_DIRECTION) return true;
    if (chosen->is_crusher) radius *= BALL_CORE;
    return !other->on_face &&
           vrc_is_on_contact_plane(d3_scale(chosen->normal, -radius - chosen->separation), chosen->normal,
                                   d3_scale(other->normal, -radius - other->separation), seam_height);
}

/* Face contacts come before edge contacts, since they identify the internal edges. */
static size_t nearest(const ball_contact *candidates, size_t count)
{
    size_t best = 0;
    for (size_t i = 1; i < count; i++) {
        const ball_contact *a = &candidates[i], *b = &candidates[best];
        if (a->on_face == b->on_face ? a->separation < b->separation : a->on_face) best = i;
    }
    return best;
}

static size_t most_different(const ball_contact *candidates, size_t count, const ball_contacts *chosen)
{
    size_t best = 0;
    double min_cosine = 1;
    for (size_t i = 0; i < count; i++) {
        double cosine = -1;
        for (size_t j = 0; j < chosen->count; j++)
            cosine = double_max(cosine, d3_dot(candidates[i].normal, chosen->at[j].normal));
        if (cosine < min_cosine) {
            min_cosine = cosine;
            best = i;
        }
    }
    return best;
}

void vrc_ball_reduce_contacts(ball_contact *candidates, size_t count, double radius, double seam_height,
                              ball_contacts *chosen)
{
    chosen->count = 0;
    while (count > 0 && chosen->count < BALL_MAX_CONTACTS) {
        const size_t pick = chosen->count < NEAREST_FIRST ? nearest(candidates, count)
                                                          : most_different(candidates, count, chosen);
        ball_contact *contact = &chosen->at[chosen->count++];
        *contact = candidates[pick];

        size_t kept = 0;
        for (size_t i = 0; i < count; i++)
            if (!makes_redundant(contact, &candidates[i], radius, seam_height))
                candidates[kept++] = candidates[i];
        count = kept;
    }
}
