/* Screen-space ambient occlusion and edge lines, for the renderer's own files. Both come from the depth
 * buffer alone, so normals and winding do not matter. */
#ifndef COMMON_AMBIENT_OCCLUSION_H
#define COMMON_AMBIENT_OCCLUSION_H

#include "render_target.h"

typedef struct ambient_occlusion {
    GLuint sampling, compositing, depths;
    render_target samples;
} ambient_occlusion;

ambient_occlusion ambient_occlusion_create(void);

/* Darkens an area of the bound framebuffer. Both programs must already have the view's uniforms. */
void ambient_occlusion_apply(ambient_occlusion *ao, viewport area);

#endif
