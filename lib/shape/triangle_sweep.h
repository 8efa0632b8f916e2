/* The time of impact (TOI) of a swept sphere or capsule and a triangle, in closed form and double precision.
 * Every sweep uses it as its narrow phase. */
#ifndef VRC_SHAPE_TRIANGLE_SWEEP_H
#define VRC_SHAPE_TRIANGLE_SWEEP_H

#include "shape/distance.h"

/* The largest t of a sweep: 1, plus the rounding error of a motion that ends exactly in contact. */
#define VRC_SWEEP_END (1 + 0x1p-48)

/* The first contact of a sweep. */
typedef struct vrc_toi {
    double t; /* The fraction of the motion. */
    vrc_closest_points closest;
} vrc_toi;

/* The capsule must not touch the triangle at the start. Returns whether it hits with t <= limit. */
bool vrc_sweep_dtriangle(const vrc_dcapsule *capsule, dvec3 motion, const vrc_dtriangle *triangle,
                         double limit, vrc_toi *toi);

/* Whether a motion takes a touching capsule no deeper into the triangle. */
bool vrc_is_leaving(const vrc_closest_points *closest, dvec3 motion);

/* The float rounding of a capsule's position, and of a surface that reaches `size` from it. It is at most
 * 1/64 of the radius. */
double vrc_rest_tolerance(const vrc_dcapsule *capsule, double size);

/* Whether a triangle lies in the plane of a contact, within float rounding, or behind the plane of a resting
 * contact. A capsule that leaves the contact then penetrates the triangle no deeper than it penetrates that
 * plane at the start. */
bool vrc_is_behind_contact(const vrc_dcapsule *capsule, const vrc_closest_points *contact,
                           const vrc_dtriangle *triangle);

/* Whether a capsule rests on the triangle's plane, within float rounding, and does not move into it. It can
 * then only graze the triangle, as when it slides over an internal edge. */
bool vrc_slides_along_dtriangle(const vrc_dcapsule *capsule, dvec3 motion, const vrc_dtriangle *triangle);

/* The t of the impact, rounded down, so that a shape moved that far does not penetrate. */
float vrc_toi_fraction(const vrc_toi *toi);

#endif
