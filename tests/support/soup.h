/* Lists of triangles to make meshes from. Start with {0}; any failure fails the running test. */
#ifndef TESTS_SOUP_H
#define TESTS_SOUP_H

#include "support/random.h"

typedef struct soup {
    vrc_triangle *triangles;
    uint32_t count, capacity;
} soup;

void soup_free(soup *s);
void soup_add(soup *s, vrc_vec3 a, vrc_vec3 b, vrc_vec3 c);

/* Two triangles that share the diagonal from a to c. */
void soup_add_quad(soup *s, vrc_vec3 a, vrc_vec3 b, vrc_vec3 c, vrc_vec3 d);

/* A grid of quads, each with the sides u and v, facing cross(u, v). */
void soup_add_tiles(soup *s, vrc_vec3 corner, vrc_vec3 u, vrc_vec3 v, uint32_t u_count, uint32_t v_count);

/* Twelve triangles that face outwards. */
void soup_add_box(soup *s, vrc_vec3 min, vrc_vec3 max);

/* A closed surface of 12 * cells * cells triangles around the origin, facing outwards. Its corners are
 * between 1 and 1 + roughness from the origin, and a ray from the origin leaves it once. */
void soup_add_globe(soup *s, uint32_t cells, float roughness, rng *r);

/* Triangles scattered through the cube from -reach to reach, of up to about `size`, and with a few each
 * that are long, thin, perpendicular to an axis or degenerate. */
void soup_add_scattered(soup *s, uint32_t count, float reach, float size, rng *r);

/* Multiplies every corner by `scale` and then adds `offset`. */
void soup_scale_and_shift(soup *s, float scale, vrc_vec3 offset);

vrc_mesh_desc soup_desc(const soup *s);
vrc_mesh *soup_mesh(const soup *s, vrc_kernel kernel);

/* Adds the triangles to a scene as a mesh of their own, and empties the list. `transform` may be NULL. */
vrc_instance soup_place_on_kernel(soup *s, vrc_scene *scene, const vrc_mat4 *transform, vrc_kernel kernel);

static inline vrc_instance soup_place(soup *s, vrc_scene *scene, const vrc_mat4 *transform)
{
    return soup_place_on_kernel(s, scene, transform, VRC_KERNEL_BEST);
}

#endif
