/* Simple shapes in world space. */
#ifndef COMMON_SHAPES_H
#define COMMON_SHAPES_H

#include "renderer.h"

void draw_sphere(renderer *r, vrc_vec3 center, float radius, material m);

/* A cylinder from a to b. */
void draw_cylinder(renderer *r, vrc_vec3 a, vrc_vec3 b, float radius, material m);

void draw_capsule(renderer *r, vrc_vec3 a, vrc_vec3 b, float radius, material m);

/* A box along the axes of `transform`, which may be NULL. */
void draw_box(renderer *r, const vrc_mat4 *transform, vrc_aabb box, material m);

/* Lines between eight corners, numbered so that bits 0, 1 and 2 each choose a side. */
void draw_edges(renderer *r, const vrc_vec3 corners[8], color c);

/* The edges of a box along the axes of `transform`. */
void draw_box_edges(renderer *r, const vrc_mat4 *transform, vrc_aabb box, color c);

/* The transform that places a unit shape at a point, with its y on `axis`. */
vrc_mat4 transform_along_axis(vrc_vec3 axis, float radius, vrc_vec3 at);

#endif
