#include "debug_draw.h"

#include <math.h>
#include <stdlib.h>

static gpu_mesh *copy_of(renderer *r, debug_draw *in, const vrc_mesh *mesh)
{
    for (size_t i = 0; i < in->copy_count; i++)
        if (in->copies[i].mesh == mesh) return in->copies[i].copy;
    in->copies = reserve(in->copies, &in->copy_capacity, in->copy_count + 1, sizeof *in->copies);
    in->copies[in->copy_count] = (mesh_copy){mesh, upload_collision_mesh(r, mesh)};
    return in->copies[in->copy_count++].copy;
}

static void draw_triangles(renderer *r, void *user, vrc_instance instance)
{
    debug_draw *in = user;
    gpu_mesh *copy = copy_of(r, in, vrc_scene_mesh(in->scene, instance));
    vrc_mat4 transform;
    vrc_scene_transform(in->scene, instance, &transform);
    const float hue = (float)instance.index * 2.4f;
    const color fill =
        rgb(0.75f + 0.15f * cosf(hue), 0.75f + 0.15f * cosf(hue - 2.1f), 0.75f + 0.15f * cosf(hue + 2.1f));
    draw_mesh(r, copy, &transform, plain(fill));
    draw_mesh(r, copy, &transform, (material){.color = rgb(0.1f, 0.15f, 0.25f), .is_wireframe = true});
}

void draw_collision(renderer *r, debug_draw *in, const vrc_scene *scene, culling *c,
                    const vrc_frustum *frustum)
{
    in->scene = scene;
    draw_culled(r, c, scene, frustum, draw_triangles, in);
}

void draw_outline(renderer *r, const vrc_scene *scene, vrc_instance instance, color c)
{
    vrc_mat4 transform;
    if (vrc_scene_transform(scene, instance, &transform))
        draw_box_edges(r, &transform, vrc_mesh_bounds(vrc_scene_mesh(scene, instance)), c);
}

void draw_culled_boxes(renderer *r, debug_draw *in, const vrc_scene *scene, const instance_list *seen,
                       const vrc_frustum *frustum)
{
    list_instances(&in->culled, scene, frustum);
    remove_instances(&in->culled, seen);
    for (size_t i = 0; i < in->culled.count; i++)
        draw_outline(r, scene, in->culled.items[i], rgb(0.9f, 0.1f, 0.1f));
}

void draw_frustum(renderer *r, const camera *cam, float aspect, float depth)
{
    const float slope = tanf(cam->angle / 2);
    vrc_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        const vrc_vec3 direction = {(i & 1 ? slope : -slope) * aspect, i & 2 ? slope : -slope, -1};
        corners[i] = vrc_mat4_transform_point(&cam->pose,
                                              vrc_vec3_scale(direction, i & 4 ? depth : cam->near_distance));
    }
    draw_edges(r, corners, rgb(1, 0.9f, 0.1f));
}

void debug_draw_free(debug_draw *in)
{
    free(in->copies);
    free(in->culled.items);
}
