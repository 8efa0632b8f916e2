/* A sphere or a capsule as an obstacle: the narrow phase of queries against round meshes. */
#ifndef VRC_SHAPE_ROUND_H
#define VRC_SHAPE_ROUND_H

#include "math/affine.h"
#include "shape/triangle_sweep.h"

/* All points within a radius of a segment. It is relative to the query shape's centre or the ray's origin. */
typedef struct vrc_round {
    dvec3 a, b;
    double radius;
} vrc_round;

static inline vrc_round vrc_round_of_capsule(const vrc_capsule *capsule, dvec3 center)
{
    return (vrc_round){d3_sub(d3_from(capsule->a), center), d3_sub(d3_from(capsule->b), center),
                       capsule->radius};
}

/* The ray must be valid. Without `may_hit_inside`, a ray that starts inside misses. `hit` may be NULL. */
bool vrc_cast_at_round(const vrc_ray *ray, const vrc_round *round, bool may_hit_inside, vrc_hit *hit);

/* The point is on the obstacle's surface, and the direction is its outward unit normal. The distance is
 * negative if the capsule's axis is inside. They touch when vrc_capsule_capsule_contact says so. */
vrc_closest_points vrc_round_closest_points(const vrc_dcapsule *capsule, const vrc_round *round);

/* Like vrc_sweep_dtriangle. */
bool vrc_sweep_round(const vrc_dcapsule *capsule, dvec3 motion, const vrc_round *round, double limit,
                     vrc_toi *toi);

/* Whether a box touches the obstacle, with their contact. `frame` is rigid, and its origin is the box's
 * centre. */
bool vrc_obb_round_contact(const affine *frame, vrc_vec3 half_size, const vrc_round *round,
                           vrc_contact *contact);

/* The signed distance of the query's centre from the surface. */
static inline double vrc_round_signed_distance(const vrc_round *round)
{
    return d3_length(vrc_closest_on_segment(d3(0, 0, 0), round->a, round->b)) - round->radius;
}

#endif
