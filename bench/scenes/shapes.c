#include "scenes/shapes.h"

#include "harness/bench.h"

#include <stdlib.h>

/* Reserves space for the next item and one more. */
static void *reserve(void *items, uint32_t count, uint32_t *capacity, size_t item_size)
{
    if (count + 1 < *capacity) return items;
    *capacity = 2 * count + 1024;
    void *grown = realloc(items, *capacity * item_size);
    if (!grown) bench_stop("scene", "out of memory");
    return grown;
}

uint32_t add_vertex(bench_scene *scene, vrc_vec3 position)
{
    scene->positions =
        reserve(scene->positions, scene->vertex_count, &scene->vertex_capacity, sizeof position);
    scene->bounds.min = scene->vertex_count ? v3_min(scene->bounds.min, position) : position;
    scene->bounds.max = scene->vertex_count ? v3_max(scene->bounds.max, position) : position;
    scene->positions[scene->vertex_count] = position;
    return scene->vertex_count++;
}

void add_triangle(bench_scene *scene, uint32_t a, uint32_t b, uint32_t c)
{
    scene->indices = reserve(scene->indices, scene->triangle_count, &scene->triangle_capacity, 3 * sizeof a);
    uint32_t *corners = scene->indices + 3 * (size_t)scene->triangle_count++;
    corners[0] = a;
    corners[1] = b;
    corners[2] = c;
}

static void add_quad(bench_scene *scene, uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    add_triangle(scene, a, b, c);
    add_triangle(scene, a, c, d);
}

void join_grid(bench_scene *scene, uint32_t rows, uint32_t columns, bool wrap)
{
    for (uint32_t row = 0; row + 1 < rows; row++) {
        const uint32_t near = scene->vertex_count - (rows - row) * columns, far = near + columns;
        for (uint32_t column = 0; column + !wrap < columns; column++) {
            const uint32_t next = (column + 1) % columns;
            add_quad(scene, near + column, far + column, far + next, near + next);
        }
    }
}

vrc_vec3 rotate_about_y(vrc_vec3 point, float yaw)
{
    const float c = cosf(yaw), s = sinf(yaw);
    return v3(c * point.x + s * point.z, point.y, c * point.z - s * point.x);
}

void add_box(bench_scene *scene, vrc_vec3 center, vrc_vec3 half, float yaw)
{
    static const uint32_t faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                         {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    const uint32_t first = scene->vertex_count;
    for (int i = 0; i < 8; i++) {
        const vrc_vec3 corner =
            v3(i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, i & 4 ? half.z : -half.z);
        add_vertex(scene, v3_add(center, rotate_about_y(corner, yaw)));
    }
    for (int i = 0; i < 6; i++)
        add_quad(scene, first + faces[i][0], first + faces[i][1], first + faces[i][2], first + faces[i][3]);
}

void add_lathe(bench_scene *scene, vrc_vec3 a, vrc_vec3 b, const float *radii, uint32_t rings, uint32_t sides)
{
    const vrc_vec3 axis = v3_sub(b, a);
    vrc_vec3 u = v3_cross(axis, fabsf(axis.y) == v3_max_abs(axis) ? v3(1, 0, 0) : v3(0, 1, 0));
    u = v3_scale(u, 1 / v3_length(u));
    const vrc_vec3 v = v3_scale(v3_cross(u, axis), 1 / v3_length(axis));
    for (uint32_t ring = 0; ring < rings; ring++) {
        const vrc_vec3 middle = v3_add_scaled(a, axis, (float)ring / (float)(rings - 1));
        for (uint32_t side = 0; side < sides; side++) {
            const vrc_vec3 around = on_circle(radii[ring], -TURN * (float)side / (float)sides);
            add_vertex(scene, v3_add_scaled(v3_add_scaled(middle, u, around.x), v, around.z));
        }
    }
    join_grid(scene, rings, sides, true);
}

void look_from_outside(bench_scene *scene)
{
    const vrc_vec3 size = v3_sub(scene->bounds.max, scene->bounds.min);
    scene->cameras[0].target = v3_add_scaled(scene->bounds.min, size, 0.5f);
    scene->cameras[0].eye = v3_add_scaled(scene->cameras[0].target, v3(0.2f, 0.2f, 0.55f), v3_length(size));
}

vrc_triangle bench_scene_triangle(const bench_scene *scene, uint32_t index)
{
    const uint32_t *corners = scene->indices + 3 * (size_t)index;
    return (vrc_triangle){scene->positions[corners[0]], scene->positions[corners[1]],
                          scene->positions[corners[2]]};
}

void bench_scene_free(bench_scene *scene)
{
    free(scene->positions);
    free(scene->indices);
    *scene = (bench_scene){0};
}
