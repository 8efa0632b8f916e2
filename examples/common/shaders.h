/* The renderer's GLSL. */
#ifndef COMMON_SHADERS_H
#define COMMON_SHADERS_H

/* The length of the shader's arrays of point lights. */
#define MAX_LIGHTS 8

extern const char surface_vertex_shader[], surface_fragment_shader[];
extern const char shadow_vertex_shader[], shadow_fragment_shader[];
extern const char sky_fragment_shader[];

/* Three vertices with no attributes cover the view at the far plane. */
extern const char screen_vertex_shader[];

#endif
