/* Finds glass that a model file gives as opaque. */
#ifndef COMMON_GLASS_H
#define COMMON_GLASS_H

#include <vrcollide/vrcollide.h>

/* The alpha to draw such glass with. */
#define GLASS_ALPHA 0.2f

/* Whether a name has a word for glass, and no word such as "wool" or "mirror". */
bool names_glass(const char *name);

/* The largest pane of a window. A width of zero means none. */
typedef struct pane {
    vrc_vec3 normal;
    float width; /* The shortest altitude of its widest triangle. */
} pane;

/* For each part, the pane of the IFC window or glazed plate that it belongs to, if that has no clear
 * material. The result is for free(). */
pane *find_panes(const vrc_model *model);

/* Whether a triangle is parallel to a pane, and too wide to be a member of its frame. */
bool is_like_pane(const pane *p, const vrc_triangle *triangle);

/* A triangle of a part, in model space. */
vrc_triangle part_triangle(const vrc_part *part, size_t index);

#endif
