#include "import/origin.h"
#include "rewrite.hpp"

point move_to_origin(std::vector<point> &positions)
{
    point low = {HUGE_VAL, HUGE_VAL, HUGE_VAL}, high = {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}, offset = {};
    for (const point &position : positions) extend_box(low.data(), high.data(), position.data());
    if (!is_distant(low.data(), high.data(), offset.data())) return {};
    for (point &position : positions)
        for (size_t axis = 0; axis < 3; axis++) position[axis] -= offset[axis];
    return offset;
}
