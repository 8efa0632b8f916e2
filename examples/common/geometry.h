/* Triangles made in code, to draw and to collide with. */
#ifndef COMMON_GEOMETRY_H
#define COMMON_GEOMETRY_H

#include <vrcollide/vrcollide.h>

#include "color.h"

typedef struct vertex {
    vrc_vec3 position, normal;
    float u, v; /* (0, 0) is the texture's top left. */
    color color;
} vertex;

/* Start with all zeros. */
typedef struct geometry {
    vertex *vertices;
    uint32_t *indices;
    size_t vertex_count, index_count, vertex_capacity, index_capacity;
} geometry;

/* A point of the profile of a surface of revolution. */
typedef struct profile_point {
    float radius, y;
} profile_point;

/* Bits 0, 1 and 2 of `i` choose the side along x, y and z. */
static inline vrc_vec3 box_corner(vrc_aabb box, int i)
{
    return (vrc_vec3){i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                      i & 4 ? box.max.z : box.min.z};
}

/* Adds a white vertex and returns its index. */
uint32_t geometry_vertex(geometry *g, vrc_vec3 position, vrc_vec3 normal, float u, float v);

void geometry_triangle(geometry *g, uint32_t a, uint32_t b, uint32_t c);

/* Adds a flat quad that shows its texture once, anticlockwise from its bottom left. */
void geometry_quad(geometry *g, vrc_vec3 a, vrc_vec3 b, vrc_vec3 c, vrc_vec3 d);

/* Adds an axis-aligned box. Each face shows the texture once. */
void geometry_box(geometry *g, vrc_vec3 min, vrc_vec3 max);

/* Revolves a profile, given from the bottom up, about y. A point given twice makes a sharp edge. */
void geometry_lathe(geometry *g, const profile_point *profile, size_t count, uint32_t segments);

/* Each extends from -1 to 1, with its axis along y. */
typedef enum shape { SHAPE_SPHERE, SHAPE_BOX, SHAPE_CYLINDER, SHAPE_COUNT } shape;

void geometry_shape(geometry *g, shape which);

/* Adds the surface of a collision mesh of any kind. */
void geometry_mesh(geometry *g, const vrc_mesh *mesh);

/* Transforms the vertices from index `first` on. */
void geometry_transform(geometry *g, size_t first, const vrc_mat4 *transform);

/* Colours the vertices from index `first` on. */
void geometry_paint(geometry *g, size_t first, color paint);

/* Box-maps a texture onto the vertices from index `first` on: each is projected along the axis nearest to its
 * normal. The texture repeats every `size` metres. */
void geometry_project_texture(geometry *g, size_t first, float size);

/* The same triangles as a collision mesh, for vrc_mesh_destroy(). */
vrc_mesh *geometry_collision_mesh(const geometry *g);

/* Frees the arrays and leaves the geometry empty. */
void geometry_free(geometry *g);

#endif
