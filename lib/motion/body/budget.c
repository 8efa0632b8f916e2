/* Bounds the work for a body that has no room, such as one made inside furniture. Its constraints cannot
 * hold, so every substep would query and sweep every capsule several times, among thousands of triangles. */
#include "motion/body/scene_collision.h"

bool vrc_body_must_be_confined(const vrc_body *body)
{
    return vrc_body_is_over_budget(body) ||
           (body->is_confined && body->cramped_substeps && !body->has_movers && !body->is_free);
}

/* A fraction of an end's motion that keeps it within `radius` of `center`. */
static double fraction_within(const vrc_particle *p, dvec3 center, double radius)
{
    if (p->inverse_mass == 0 || d3_length(d3_sub(p->position, center)) <= radius) return 1;
    const double room = radius - d3_length(d3_sub(p->start, center));
    return room > 0 ? room / d3_length(vrc_particle_motion(p)) : 0;
}

static void shorten(vrc_particle *p, double fraction)
{
    if (p->inverse_mass > 0) p->position = d3_add_scaled(p->start, vrc_particle_motion(p), fraction);
}

void vrc_body_confine(vrc_body *body)
{
    double least = body->is_in_debt ? 0 : 1; /* The faces of its boxes then have no contacts. */
    for (const vrc_body_capsule *capsule = body->capsules; capsule < body->capsules + body->capsule_count;
         capsule++) {
        const double radius = capsule->cache_radius;
        const double a = fraction_within(capsule->a, capsule->cached_a, radius),
                     b = fraction_within(capsule->b, capsule->cached_b, radius);
        least = double_min(least, double_min(a, b));
        if (body->count.boxes) continue; /* It must stay rigid. */
        shorten(capsule->a, a);
        if (capsule->b != capsule->a) shorten(capsule->b, b);
    }
    for (size_t i = 0; i < body->count.particles && body->count.boxes; i++)
        shorten(&body->particles[i], least);
    body->is_confined = least < 1 || vrc_body_is_over_budget(body);
}
