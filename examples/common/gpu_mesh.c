#include "gpu_mesh.h"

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
        const vrc_aabb point = {g->vertices[i].position, g->vertices[i].position};
        mesh->bounds = i == 0 ? point : vrc_aabb_union(&mesh->bounds, &point);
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
