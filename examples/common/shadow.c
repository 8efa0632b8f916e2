#include "shadow.h"

#include <math.h>

#include "shaders.h"

shadow_map shadow_map_create(GLsizei size)
{
    shadow_map map = {.program = gl_program(shadow_vertex_shader, shadow_fragment_shader), .size = size};
    GLuint depths;
    glActiveTexture(GL_TEXTURE0 + SHADOW_UNIT);
    glGenTextures(1, &depths);
    glBindTexture(GL_TEXTURE_2D, depths);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, size, size, 0, GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glActiveTexture(GL_TEXTURE0);

    glGenFramebuffers(1, &map.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, map.framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depths, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    shadow_map_end();
    return map;
}

void shadow_map_aim(shadow_map *map, const camera *cam, const environment *env)
{
    const float half_size = env->has_cut || env->is_clay ? 0 : env->shadow_distance;
    map->texel = 2 * half_size / (float)map->size;
    if (map->texel == 0) return;

    const vrc_mat4 view = vrc_mat4_look_at(env->to_sun, (vrc_vec3){0, 0, 0}, (vrc_vec3){0, 1, 0});
    const vrc_vec3 ahead = vrc_mat4_transform_point(&cam->pose, (vrc_vec3){0, 0, -0.6f * half_size});
    const vrc_vec3 middle = vrc_mat4_transform_point(&view, ahead);
    /* Moving the map by whole texels keeps the shadows' edges still. */
    const float x = roundf(middle.x / map->texel) * map->texel,
                y = roundf(middle.y / map->texel) * map->texel;
    const vrc_mat4 box = vrc_mat4_orthographic(x - half_size, x + half_size, y - half_size, y + half_size,
                                               -middle.z - 3 * half_size, -middle.z + 3 * half_size);
    map->to_clip = vrc_mat4_multiply(&box, &view);
}

void shadow_map_begin(const shadow_map *map)
{
    glBindFramebuffer(GL_FRAMEBUFFER, map->framebuffer);
    glViewport(0, 0, map->size, map->size);
    glClear(GL_DEPTH_BUFFER_BIT);
    glUseProgram(map->program);
    glUniformMatrix4fv(glGetUniformLocation(map->program, "to_shadow"), 1, GL_FALSE, map->to_clip.m);
}

void shadow_map_end(void) { glBindFramebuffer(GL_FRAMEBUFFER, 0); }
