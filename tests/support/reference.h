/* Plain geometry in double precision, which shares no method with the library, to check it against. */
#ifndef TESTS_REFERENCE_H
#define TESTS_REFERENCE_H

#include "math/dvec3.h"

#include <vrcollide/vrcollide.h>

/* It may have no area. */
typedef struct dtriangle {
    dvec3 corner[3];
} dtriangle;

/* The least and the greatest of each coordinate. */
dvec3 reference_min(dvec3 a, dvec3 b);
dvec3 reference_max(dvec3 a, dvec3 b);

/* `transform` is affine, or NULL for the identity. */
dvec3 reference_transform(const vrc_mat4 *transform, dvec3 point);
dtriangle reference_triangle(const vrc_mat4 *transform, const vrc_triangle *triangle);

/* Towards the front, and twice as long as the triangle's area. */
dvec3 reference_normal(const dtriangle *triangle);

/* The least distances between solids; zero where they meet. */
double reference_point_to_segment(dvec3 point, dvec3 a, dvec3 b);
double reference_segment_to_segment(dvec3 a, dvec3 b, dvec3 c, dvec3 d);
double reference_point_to_triangle(dvec3 point, const dtriangle *triangle);
double reference_segment_to_triangle(dvec3 a, dvec3 b, const dtriangle *triangle);
double reference_triangle_to_triangle(const dtriangle *first, const dtriangle *second);

/* The minimum distance between a triangle and a segment swept by `motion`. */
double reference_sweep_to_triangle(dvec3 a, dvec3 b, dvec3 motion, const dtriangle *triangle);

/* Whether a segment passes through a triangle, with both ends more than `margin` from its plane and all
 * its edges more than `margin` from the segment: then no error below the margin can undo the crossing. */
bool reference_crosses(dvec3 a, dvec3 b, const dtriangle *triangle, double margin);

/* Whether a triangle touches a box whose half sizes have each grown by `margin`, which may be negative. */
bool reference_box_touches(const vrc_obb *box, double margin, const dtriangle *triangle);

#endif
