/* The inside of a gpu_mesh, for the renderer's own files. */
#ifndef COMMON_GPU_MESH_H
#define COMMON_GPU_MESH_H

#include "gl.h"
#include "renderer.h"

typedef struct instance {
    vrc_mat4 transform;
    color color;
} instance;

/* The opaque copies of one mesh whose materials differ only in colour. */
typedef struct batch {
    material material;
    bool only_shadows;
    instance *instances;
    size_t count, capacity;
} batch;

struct gpu_mesh {
    GLuint vertex_array, vertex_buffer, index_buffer, instance_buffer;
    GLenum mode;
    GLsizei count;
    vrc_vec3 centroid;
    bool is_translucent;
    batch *batches; /* Those past batch_count keep their memory for later views. */
    size_t batch_count, batch_capacity;
    gpu_mesh *next, *next_queued;
};

gpu_mesh *gpu_mesh_create(const geometry *g);

/* Replaces the vertices and the triangles. */
void gpu_mesh_fill(gpu_mesh *mesh, const geometry *g, GLenum usage);

/* Adds a copy to the batch of its material. */
void gpu_mesh_queue(gpu_mesh *mesh, const material *m, bool only_shadows, const instance *copy);

/* Draws copies in one call, with the program and the textures that are bound. */
void gpu_mesh_draw(const gpu_mesh *mesh, const instance *instances, size_t count);

/* Frees its memory. Its buffers are freed with the OpenGL context. */
void gpu_mesh_destroy(gpu_mesh *mesh);

#endif
