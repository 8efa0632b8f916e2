/* Text and flat marks over the picture. */
#ifndef COMMON_OVERLAY_H
#define COMMON_OVERLAY_H

#include "color.h"
#include "util.h"

typedef struct overlay overlay;

typedef struct overlay_point {
    float x, y;
} overlay_point;

/* Panels at one anchor stack, away from the edge. The help and the frame rate take the bottom corners. */
typedef enum anchor {
    AT_TOP_LEFT,
    AT_TOP,
    AT_TOP_RIGHT,
    AT_CENTER, /* In larger letters. */
    AT_BOTTOM_LEFT,
    AT_BOTTOM,
    AT_BOTTOM_RIGHT,
    ANCHOR_COUNT
} anchor;

/* Adds a panel of text to this frame. It may have many lines, and a tab starts a second column. Long
 * lines are wrapped. The font is ASCII: Latin letters lose their accents, and other characters show as '?'.
 */
void overlay_text(overlay *o, anchor where, const char *format, ...) PRINTF_LIKE(3);

/* Adds such a panel below a point, in pixels from the top left. The panel stays inside the window. */
void overlay_label(overlay *o, overlay_point top, const char *format, ...) PRINTF_LIKE(3);

/* Adds a rectangle, in pixels from the top left. */
void overlay_rectangle(overlay *o, float x, float y, float width, float height, color fill);

/* Adds a triangle or a line with square ends, in the same coordinates. */
void overlay_triangle(overlay *o, overlay_point a, overlay_point b, overlay_point c, color fill);
void overlay_line(overlay *o, overlay_point a, overlay_point b, float width, color fill);

/* The app calls these. */
overlay *overlay_create(void);
void overlay_begin(overlay *o, int width, int height);
void overlay_draw(overlay *o);
void overlay_destroy(overlay *o);

#endif
