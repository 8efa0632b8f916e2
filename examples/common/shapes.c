#include "shapes.h"

vrc_mat4 transform_along_axis(vrc_vec3 axis, float radius, vrc_vec3 at)
{
    return vrc_mat4_compose(at, vrc_quat_between((vrc_vec3){0, 1, 0}, axis),
                            (vrc_vec3){radius, vrc_vec3_length(axis), radius});
}

void draw_sphere(renderer *r, vrc_vec3 center, float radius, material m)
{
    const vrc_mat4 transform = transform_along_axis((vrc_vec3){0, radius, 0}, radius, center);
    draw_mesh(r, shape_mesh(r, SHAPE_SPHERE), &transform, m);
}

void draw_cylinder(renderer *r, vrc_vec3 a, vrc_vec3 b, float radius, material m)
{
    const vrc_vec3 half = vrc_vec3_scale(vrc_vec3_subtract(b, a), 0.5f);
    const vrc_mat4 transform = transform_along_axis(half, radius, vrc_vec3_add(a, half));
    draw_mesh(r, shape_mesh(r, SHAPE_CYLINDER), &transform, m);
}

void draw_capsule(renderer *r, vrc_vec3 a, vrc_vec3 b, float radius, material m)
{
    draw_cylinder(r, a, b, radius, m);
    draw_sphere(r, a, radius, m);
    draw_sphere(r, b, radius, m);
}

void draw_box(renderer *r, const vrc_mat4 *transform, vrc_aabb box, material m)
{
    const vrc_vec3 half = vrc_vec3_scale(vrc_vec3_subtract(box.max, box.min), 0.5f);
    vrc_mat4 placed = vrc_mat4_compose(vrc_vec3_add(box.min, half), vrc_quat_identity(), half);
    if (transform) placed = vrc_mat4_multiply(transform, &placed);
    draw_mesh(r, shape_mesh(r, SHAPE_BOX), &placed, m);
}

void draw_edges(renderer *r, const vrc_vec3 corners[8], color c)
{
    for (int i = 0; i < 8; i++)
        for (int bit = 1; bit < 8; bit *= 2)
            if (!(i & bit)) draw_line(r, corners[i], corners[i | bit], c);
}

void draw_box_edges(renderer *r, const vrc_mat4 *transform, vrc_aabb box, color c)
{
    vrc_vec3 corners[8];
    for (int i = 0; i < 8; i++) corners[i] = vrc_mat4_transform_point(transform, box_corner(box, i));
    draw_edges(r, corners, c);
}
