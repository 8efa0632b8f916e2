/* The inside of a gpu_mesh, for the renderer's own files. */
#ifndef COMMON_GPU_MESH_H
#define COMMON_GPU_MESH_H

#include "gl.h"
#include "renderer.h"

typedef struct instance {
    vrc_mat4 transform;
    color color;
} instance;

/* Its buffers are freed with the OpenGL context. */
struct gpu_mesh {
    GLuint vertex_array, vertex_buffer, index_buffer, instance_buffer;
    GLenum mode;
    GLsizei count;
    vrc_aabb bounds;
    bool is_translucent;
    float distance; /* From the eye to its nearest copy in the view. */
    gpu_mesh *next;
};

/* The result is for free(). */
gpu_mesh *gpu_mesh_create(const geometry *g);

/* Replaces the vertices and the triangles. */
void gpu_mesh_fill(gpu_mesh *mesh, const geometry *g, GLenum usage);

/* Draws copies in one call, with the program and the textures that are bound. */
void gpu_mesh_draw(const gpu_mesh *mesh, const instance *instances, size_t count);

#endif
