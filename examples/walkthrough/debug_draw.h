/* Debug drawing of the collision model and of frustum culling. */
#ifndef WALKTHROUGH_DEBUG_DRAW_H
#define WALKTHROUGH_DEBUG_DRAW_H

#include "common.h"

typedef struct mesh_copy {
    const vrc_mesh *mesh;
    gpu_mesh *copy;
} mesh_copy;

/* Start with all zeros. */
typedef struct debug_draw {
    const vrc_scene *scene;
    mesh_copy *copies;
    size_t copy_count, copy_capacity;
    instance_list culled;
} debug_draw;

/* Draws a scene's own triangles, with their edges and a colour for each instance. */
void draw_collision(renderer *r, debug_draw *in, const vrc_scene *scene, culling *c,
                    const vrc_frustum *frustum);

/* Outlines, in red, the instances in `frustum` that are not among those `seen`. */
void draw_culled_boxes(renderer *r, debug_draw *in, const vrc_scene *scene, const instance_list *seen,
                       const vrc_frustum *frustum);

/* Outlines the box of an instance's mesh. */
void draw_outline(renderer *r, const vrc_scene *scene, vrc_instance instance, color c);

/* Draws what a camera sees, as far as `depth`. */
void draw_frustum(renderer *r, const camera *cam, float aspect, float depth);

void debug_draw_free(debug_draw *in);

#endif
