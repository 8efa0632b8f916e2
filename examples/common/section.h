/* What the plans of the walkthrough and of reach have in common. */
#ifndef COMMON_SECTION_H
#define COMMON_SECTION_H

#include <vrcollide/vrcollide.h>

typedef struct segment {
    vrc_vec3 a, b;
} segment;

/* Whether a triangle crosses the height `y`. The segment runs from the edge that goes down to the edge that
 * goes up, so a closed mesh gives loops. */
bool section_cut(const vrc_triangle *triangle, float y, segment *out);

/* The greatest length of 1, 2 or 5 times a power of ten that is at most `longest`. */
float scale_bar_length(float longest);

#endif
