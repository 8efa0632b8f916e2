/* The one test of a moving sphere or capsule against a triangle, in closed form and double precision. */
#ifndef VRC_SHAPE_TRIANGLE_SWEEP_H
#define VRC_SHAPE_TRIANGLE_SWEEP_H

#include "shape/distance.h"

/* The last t of a sweep: 1, and what rounding can add when a motion ends exactly in touch. */
#define VRC_SWEEP_END (1 + 0x1p-48)

/* The first contact of a sweep. */
typedef struct vrc_toi {
    double t; /* The fraction of the motion. */
    vrc_closest_points touch;
} vrc_toi;

/* For a pill that does not touch the face at the start. Writes the impact if it comes by `limit`. */
bool vrc_sweep_dtriangle(const vrc_dcapsule *pill, dvec3 motion, const vrc_dtriangle *face, double limit,
                         vrc_toi *impact);

/* Whether a motion takes a touching pill no further into the face. */
bool vrc_is_leaving(const vrc_closest_points *touch, dvec3 motion);

/* Whether a pill rests on a face's plane, as nearly as floats can put it there, and does not move into it.
 * Then it can at most graze the face, as when it slides over a seam. */
bool vrc_slides_along_dtriangle(const vrc_dcapsule *pill, dvec3 motion, const vrc_dtriangle *face);

/* Its t rounded down, so that a shape moved that far is not inside. */
float vrc_toi_fraction(const vrc_toi *impact);

#endif
