#include "section.h"

#include <math.h>

bool section_cut(const vrc_triangle *triangle, float y, segment *out)
{
    const vrc_vec3 corners[] = {triangle->a, triangle->b, triangle->c, triangle->a};
    bool is_cut = false;
    for (int i = 0; i < 3; i++) {
        const bool goes_up = corners[i].y < y;
        if (goes_up == (corners[i + 1].y < y)) continue;
        /* Interpolating upwards gives both triangles of an edge the same point. */
        const vrc_vec3 low = corners[i + !goes_up], high = corners[i + goes_up];
        *(goes_up ? &out->b : &out->a) = vrc_vec3_lerp(low, high, (y - low.y) / (high.y - low.y));
        is_cut = true;
    }
    return is_cut;
}

float scale_bar_length(float longest)
{
    const float power = powf(10, floorf(log10f(longest)));
    return power * (longest >= 5 * power ? 5.0f : longest >= 2 * power ? 2.0f : 1.0f);
}
