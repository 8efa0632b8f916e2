/* Deterministic elementary functions: unlike the C library's, they are bit-identical on every platform. Each
 * is accurate to a few units in the last place of a double, and gives NaN for NaN. */
#ifndef VRC_MATH_TRIG_H
#define VRC_MATH_TRIG_H

#include "core/floating_point.h"

#define VRC_PI_DOUBLE 3.14159265358979323846

/* Beyond a million radians the angle itself is off by 4e-17 of its size. Infinity gives NaN. */
double vrc_sin(double angle);
double vrc_cos(double angle);

/* From -pi to pi. The signs of zeros are ignored, and the origin gives 0. */
double vrc_atan2(double y, double x);

double vrc_exp(double x);

#endif
