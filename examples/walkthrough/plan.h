/* The plan: an orthographic view from above, cut at a height, with the section drawn over it as lines. */
#ifndef WALKTHROUGH_PLAN_H
#define WALKTHROUGH_PLAN_H

#include "level.h"
#include "section.h"

#define MIN_ZOOM 0.25f
#define MAX_ZOOM 64.0f

/* Start with all zeros and a zoom of 1, at which the whole section fits. */
typedef struct plan {
    int is_shown;
    float zoom;
    vrc_vec3 focus;  /* The x and z of the viewer, and the height of the cut. */
    vrc_aabb region; /* That was cut. */
    vrc_aabb bounds; /* Of the section, within the level's subject. */
    uint64_t revision;
    segment *segments; /* Those of the visible scene, then those of the solid one. */
    size_t count, capacity, first_solid;
} plan;

/* Moves the focus, and cuts the level again if the section has changed. */
void plan_focus(plan *p, const level *l, vrc_vec3 focus);

/* The wheel, + and - zoom. */
void plan_steer(plan *p, const input *in, float dt);

/* It looks down with -z at the top, and keeps the focus in view. */
camera plan_camera(const plan *p, const level *l, float aspect);

/* Adds the section to the overlay, for the plan or the cutaway. */
void draw_section(const app *a, const plan *p, const camera *cam);

/* Adds a scale bar and the viewer's marker. */
void draw_plan_marks(const app *a, const plan *p, const camera *cam, float heading);

void plan_free(plan *p);

#endif
