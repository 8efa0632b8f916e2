#include "rewrite.hpp"

#include <algorithm>
#include <cmath>

/* These formats state no unit, so a model counts as far away only relative to its own size. At the ratio
 * below, rounding to floats moves a vertex by up to 6 millionths of that size. */
point move_to_origin(std::vector<point> &positions)
{
    constexpr double min_distance = 1e4, min_distance_per_size = 100;
    if (positions.empty()) return {};
    point centre;
    double size = 0, distance = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        const auto [low, high] =
            std::minmax_element(positions.begin(), positions.end(),
                                [&](const point &a, const point &b) { return a[axis] < b[axis]; });
        centre[axis] = std::round(((*low)[axis] + (*high)[axis]) / 2);
        if (!std::isfinite(centre[axis])) return {};
        size = std::max(size, (*high)[axis] - (*low)[axis]);
        distance = std::max(distance, std::abs(centre[axis]));
    }
    if (distance < std::max(min_distance, min_distance_per_size * size)) return {};
    for (point &position : positions)
        for (size_t axis = 0; axis < 3; axis++) position[axis] -= centre[axis];
    return centre;
}
