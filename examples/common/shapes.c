#include "shapes.h"

#include <math.h>

static vrc_mat4 from_axes(vrc_vec3 x, vrc_vec3 y, vrc_vec3 z, vrc_vec3 at)
{
    return (vrc_mat4){{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, at.x, at.y, at.z, 1}};
}

vrc_mat4 transform_along_axis(vrc_vec3 axis, float radius, vrc_vec3 at)
{
    const vrc_vec3 other = fabsf(axis.x) > fabsf(axis.z) ? (vrc_vec3){0, 0, 1} : (vrc_vec3){1, 0, 0};
    const vrc_vec3 x = vrc_vec3_normalize(vrc_vec3_cross(axis, other));
    const vrc_vec3 z = vrc_vec3_normalize(vrc_vec3_cross(x, axis));
    return from_axes(vrc_vec3_scale(x, radius), axis, vrc_vec3_scale(z, radius), at);
}

vrc_mat4 box_transform(vrc_aabb box)
{
    const vrc_vec3 half = vrc_vec3_scale(vrc_vec3_subtract(box.max, box.min), 0.5f);
    return from_axes((vrc_vec3){half.x, 0, 0}, (vrc_vec3){0, half.y, 0}, (vrc_vec3){0, 0, half.z},
                     vrc_vec3_add(box.min, half));
}

static vrc_mat4 placed_box(const vrc_mat4 *transform, vrc_aabb box)
{
    const vrc_mat4 local = box_transform(box);
    return transform ? vrc_mat4_multiply(transform, &local) : local;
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
    const vrc_mat4 placed = placed_box(transform, box);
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
    const vrc_mat4 placed = placed_box(transform, box);
    vrc_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        const vrc_vec3 unit = {i & 1 ? 1.0f : -1.0f, i & 2 ? 1.0f : -1.0f, i & 4 ? 1.0f : -1.0f};
        corners[i] = vrc_mat4_transform_point(&placed, unit);
    }
    draw_edges(r, corners, c);
}
