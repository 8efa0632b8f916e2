#include "gpu_mesh.h"

#include <stdlib.h>

#include "util.h"

void gpu_mesh_fill(gpu_mesh *mesh, const geometry *g, GLenum usage)
{
    mesh->count = (GLsizei)(mesh->mode == GL_TRIANGLES ? g->index_count : g->vertex_count);
    glBindVertexArray(mesh->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, mesh->vertex_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(g->vertex_count * sizeof(vertex)), g->vertices, usage);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->index_buffer);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(g->index_count * sizeof(uint32_t)), g->indices, usage);
}

gpu_mesh *gpu_mesh_create(const geometry *g)
{
    gpu_mesh *mesh = allocate(1, sizeof *mesh);
    mesh->mode = g->index_count ? GL_TRIANGLES : GL_POINTS;
    for (size_t i = 0; i < g->vertex_count; i++) {
        const vrc_vec3 weighted = vrc_vec3_scale(g->vertices[i].position, 1 / (float)g->vertex_count);
        mesh->centroid = vrc_vec3_add(mesh->centroid, weighted);
        if (g->vertices[i].color.a < 1) mesh->is_translucent = true;
    }

    glGenVertexArrays(1, &mesh->vertex_array);
    glGenBuffers(1, &mesh->vertex_buffer);
    glGenBuffers(1, &mesh->index_buffer);
    glGenBuffers(1, &mesh->instance_buffer);
    gpu_mesh_fill(mesh, g, GL_STATIC_DRAW);
    gl_attribute(0, 3, sizeof(vertex), offsetof(vertex, position));
    gl_attribute(1, 3, sizeof(vertex), offsetof(vertex, normal));
    gl_attribute(2, 2, sizeof(vertex), offsetof(vertex, u));
    gl_attribute(3, 4, sizeof(vertex), offsetof(vertex, color));
    glBindBuffer(GL_ARRAY_BUFFER, mesh->instance_buffer);
    for (GLuint i = 0; i < 5; i++) { /* Four columns and the colour. */
        gl_attribute(4 + i, 4, sizeof(instance), i * sizeof(float[4]));
        glVertexAttribDivisor(4 + i, 1);
    }
    return mesh;
}

static bool same_batch(const material *a, const material *b)
{
    return a->texture.id == b->texture.id && a->emissive.r == b->emissive.r &&
           a->emissive.g == b->emissive.g && a->emissive.b == b->emissive.b && a->specular == b->specular &&
           a->is_masked == b->is_masked && a->cutoff == b->cutoff && a->is_unlit == b->is_unlit &&
           a->is_wireframe == b->is_wireframe;
}

static batch *find_batch(gpu_mesh *mesh, const material *m, bool only_shadows)
{
    for (size_t i = 0; i < mesh->batch_count; i++)
        if (mesh->batches[i].only_shadows == only_shadows && same_batch(&mesh->batches[i].material, m))
            return &mesh->batches[i];
    mesh->batches = reserve(mesh->batches, &mesh->batch_capacity, mesh->batch_count + 1, sizeof(batch));
    batch *b = &mesh->batches[mesh->batch_count++];
    b->material = *m;
    b->only_shadows = only_shadows;
    b->count = 0;
    return b;
}

void gpu_mesh_queue(gpu_mesh *mesh, const material *m, bool only_shadows, const instance *copy)
{
    batch *b = find_batch(mesh, m, only_shadows);
    b->instances = reserve(b->instances, &b->capacity, b->count + 1, sizeof(instance));
    b->instances[b->count++] = *copy;
}

void gpu_mesh_draw(const gpu_mesh *mesh, const instance *instances, size_t count)
{
    glBindVertexArray(mesh->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, mesh->instance_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof(instance)), instances, GL_STREAM_DRAW);
    if (mesh->mode == GL_TRIANGLES)
        glDrawElementsInstanced(GL_TRIANGLES, mesh->count, GL_UNSIGNED_INT, NULL, (GLsizei)count);
    else
        glDrawArraysInstanced(mesh->mode, 0, mesh->count, (GLsizei)count);
}

void gpu_mesh_destroy(gpu_mesh *mesh)
{
    for (size_t i = 0; i < mesh->batch_capacity; i++) free(mesh->batches[i].instances);
    free(mesh->batches);
    free(mesh);
}
