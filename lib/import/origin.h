/* When a model is too far from the origin for floats, as surveyed coordinates are. C++ sources include it
 * too. */
#ifndef VRC_IMPORT_ORIGIN_H
#define VRC_IMPORT_ORIGIN_H

#include <math.h>
#include <stdbool.h>

/* Nearer than this, floats are under 0.01 apart, and the parts of an assembly must keep their places. */
#define MIN_DISTANT_COORDINATE 1e5

/* Whether a box is distant, and if so its centre in whole units. Many formats state no unit, so the distance
 * must also be 100 times the box's size. Rounding then moves a vertex by 6 millionths of that size or more.
 */
static inline bool is_distant(const double low[3], const double high[3], double offset[3])
{
    double centre[3], size = 0, distance = 0;
    for (int axis = 0; axis < 3; axis++) {
        centre[axis] = round((low[axis] + high[axis]) / 2);
        if (!isfinite(centre[axis])) return false;
        size = fmax(size, high[axis] - low[axis]);
        distance = fmax(distance, fabs(centre[axis]));
    }
    if (distance < fmax(MIN_DISTANT_COORDINATE, 100 * size)) return false;
    for (int axis = 0; axis < 3; axis++) offset[axis] = centre[axis];
    return true;
}

/* Grows a box to hold a point. An empty box is from HUGE_VAL to -HUGE_VAL. */
static inline void extend_box(double low[3], double high[3], const double point[3])
{
    for (int axis = 0; axis < 3; axis++) {
        if (point[axis] < low[axis]) low[axis] = point[axis];
        if (point[axis] > high[axis]) high[axis] = point[axis];
    }
}

#endif
