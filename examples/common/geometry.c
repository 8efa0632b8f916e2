#include "geometry.h"

#include <math.h>
#include <stdlib.h>
#include <vrcollide/height_field.h>

#include "util.h"

enum { SEGMENTS = 24, RINGS = SEGMENTS / 4 }; /* Round the axis, and in a hemisphere. */

uint32_t geometry_vertex(geometry *g, vrc_vec3 position, vrc_vec3 normal, float u, float v)
{
    g->vertices = reserve(g->vertices, &g->vertex_capacity, g->vertex_count + 1, sizeof *g->vertices);
    g->vertices[g->vertex_count] = (vertex){position, normal, u, v, WHITE};
    return (uint32_t)g->vertex_count++;
}

void geometry_triangle(geometry *g, uint32_t a, uint32_t b, uint32_t c)
{
    g->indices = reserve(g->indices, &g->index_capacity, g->index_count + 3, sizeof *g->indices);
    g->indices[g->index_count++] = a;
    g->indices[g->index_count++] = b;
    g->indices[g->index_count++] = c;
}

void geometry_quad(geometry *g, vrc_vec3 a, vrc_vec3 b, vrc_vec3 c, vrc_vec3 d)
{
    const vrc_vec3 normal =
        vrc_vec3_normalize(vrc_vec3_cross(vrc_vec3_subtract(c, a), vrc_vec3_subtract(d, b)));
    const uint32_t first = geometry_vertex(g, a, normal, 0, 1);
    geometry_vertex(g, b, normal, 1, 1);
    geometry_vertex(g, c, normal, 1, 0);
    geometry_vertex(g, d, normal, 0, 0);
    geometry_triangle(g, first, first + 1, first + 2);
    geometry_triangle(g, first, first + 2, first + 3);
}

void geometry_box(geometry *g, vrc_vec3 min, vrc_vec3 max)
{
    static const int faces[6][4] = {{4, 5, 7, 6}, {1, 0, 2, 3}, {5, 1, 3, 7},
                                    {0, 4, 6, 2}, {6, 7, 3, 2}, {0, 1, 5, 4}};
    vrc_vec3 corners[8];
    for (int i = 0; i < 8; i++) corners[i] = box_corner((vrc_aabb){min, max}, i);
    for (int i = 0; i < 6; i++)
        geometry_quad(g, corners[faces[i][0]], corners[faces[i][1]], corners[faces[i][2]],
                      corners[faces[i][3]]);
}

void geometry_lathe(geometry *g, const profile_point *profile, size_t count, uint32_t segments)
{
    for (size_t i = 0; i < count; i++) {
        const profile_point before = profile[i > 0 ? i - 1 : i], after = profile[i + 1 < count ? i + 1 : i];
        const float out = after.y - before.y, up = before.radius - after.radius;
        for (uint32_t j = 0; j <= segments; j++) {
            const float angle = 2 * PI * (float)(j % segments) / (float)segments;
            const float x = sinf(angle), z = cosf(angle), radius = profile[i].radius;
            const uint32_t here =
                geometry_vertex(g, (vrc_vec3){x * radius, profile[i].y, z * radius},
                                vrc_vec3_normalize((vrc_vec3){x * out, up, z * out}),
                                (float)j / (float)segments, 1 - (float)i / (float)(count - 1));
            if (i == 0 || j == 0 || (before.radius == radius && before.y == profile[i].y)) continue;
            const uint32_t below = here - segments - 1;
            if (before.radius > 0) geometry_triangle(g, below - 1, below, here);
            if (radius > 0) geometry_triangle(g, below - 1, here, here - 1);
        }
    }
}

static void add_capsule(geometry *g, const vrc_capsule *capsule)
{
    const vrc_vec3 axis = vrc_vec3_subtract(capsule->b, capsule->a);
    const float radius = capsule->radius, length = vrc_vec3_length(axis);
    profile_point profile[2 * RINGS + 2];
    const size_t count = LENGTH_OF(profile) - (length == 0); /* A sphere has one equator. */
    for (int i = 0; i <= RINGS; i++) {
        const float angle = PI / 2 * (float)i / RINGS;
        profile[i] = (profile_point){radius * sinf(angle), -radius * cosf(angle)};
        profile[count - 1 - (size_t)i] = (profile_point){profile[i].radius, length - profile[i].y};
    }
    const size_t first = g->vertex_count;
    geometry_lathe(g, profile, count, SEGMENTS);
    for (vertex *v = g->vertices + first; v < g->vertices + g->vertex_count; v++) {
        const vrc_vec3 on_axis = {0, clamp(v->position.y, 0, length), 0};
        v->normal = vrc_vec3_normalize(vrc_vec3_subtract(v->position, on_axis));
    }
    const vrc_mat4 placed =
        vrc_mat4_compose(capsule->a, vrc_quat_between((vrc_vec3){0, 1, 0}, axis), (vrc_vec3){1, 1, 1});
    geometry_transform(g, first, &placed);
}

void geometry_shape(geometry *g, shape which)
{
    static const profile_point cylinder[] = {{0, -1}, {1, -1}, {1, -1}, {1, 1}, {1, 1}, {0, 1}};
    if (which == SHAPE_SPHERE) add_capsule(g, &(vrc_capsule){.radius = 1});
    if (which == SHAPE_BOX) geometry_box(g, (vrc_vec3){-1, -1, -1}, (vrc_vec3){1, 1, 1});
    if (which == SHAPE_CYLINDER) geometry_lathe(g, cylinder, LENGTH_OF(cylinder), SEGMENTS);
}

static void add_triangles(geometry *g, const vrc_mesh *mesh)
{
    const size_t count = vrc_mesh_triangle_count(mesh);
    vrc_triangle *triangles = allocate(count, sizeof *triangles);
    vrc_mesh_copy_triangles(mesh, triangles, count);
    for (const vrc_triangle *t = triangles; t < triangles + count; t++) {
        vrc_plane plane = {{0, 1, 0}, 0};
        vrc_plane_from_points(t->a, t->b, t->c, &plane);
        const uint32_t first = geometry_vertex(g, t->a, plane.normal, 0, 0);
        geometry_vertex(g, t->b, plane.normal, 0, 0);
        geometry_vertex(g, t->c, plane.normal, 0, 0);
        geometry_triangle(g, first, first + 1, first + 2);
    }
    free(triangles);
}

/* The slope across a sample, from those of its two neighbours that exist. */
static float slope_at(const float *sample, size_t stride, uint32_t index, uint32_t count, float cell_size)
{
    const size_t back = index > 0 && !isnan(*(sample - stride)),
                 on = index + 1 < count && !isnan(sample[stride]);
    return back + on ? (sample[on * stride] - *(sample - back * stride)) / ((float)(back + on) * cell_size)
                     : 0;
}

static void add_height_field(geometry *g, const vrc_height_field_desc *field)
{
    const uint32_t columns = field->columns;
    const float cell = field->cell_size, *sample = field->heights;
    for (uint32_t r = 0; r < field->rows; r++) {
        for (uint32_t c = 0; c < columns; c++, sample++) {
            const vrc_vec3 position = {((float)field->first_column + (float)c) * cell,
                                       isnan(*sample) ? 0 : *sample,
                                       ((float)field->first_row + (float)r) * cell};
            const vrc_vec3 normal = {-slope_at(sample, 1, c, columns, cell), 1,
                                     -slope_at(sample, columns, r, field->rows, cell)};
            const uint32_t here = geometry_vertex(g, position, vrc_vec3_normalize(normal), 0, 0);
            if (!r || !c || isnan(sample[-1]) || isnan(*(sample - columns))) continue;
            if (!isnan(*(sample - columns - 1)))
                geometry_triangle(g, here - columns - 1, here - 1, here - columns);
            if (!isnan(*sample)) geometry_triangle(g, here - columns, here - 1, here);
        }
    }
}

void geometry_mesh(geometry *g, const vrc_mesh *mesh)
{
    vrc_sphere sphere;
    vrc_capsule capsule;
    vrc_height_field_desc field = {.struct_size = sizeof field};
    if (vrc_mesh_height_field(mesh, &field))
        add_height_field(g, &field);
    else if (vrc_mesh_sphere(mesh, &sphere))
        add_capsule(g, &(vrc_capsule){sphere.center, sphere.center, sphere.radius});
    else if (vrc_mesh_capsule(mesh, &capsule))
        add_capsule(g, &capsule);
    else
        add_triangles(g, mesh);
}

void geometry_transform(geometry *g, size_t first, const vrc_mat4 *transform)
{
    for (size_t i = first; i < g->vertex_count; i++) {
        g->vertices[i].position = vrc_mat4_transform_point(transform, g->vertices[i].position);
        g->vertices[i].normal = vrc_mat4_transform_normal(transform, g->vertices[i].normal);
    }
}

void geometry_paint(geometry *g, size_t first, color paint)
{
    for (size_t i = first; i < g->vertex_count; i++) g->vertices[i].color = paint;
}

void geometry_project_texture(geometry *g, size_t first, float size)
{
    for (size_t i = first; i < g->vertex_count; i++) {
        vertex *v = &g->vertices[i];
        const float x = fabsf(v->normal.x), y = fabsf(v->normal.y), z = fabsf(v->normal.z);
        v->u = (x > y && x > z ? v->position.z : v->position.x) / size;
        v->v = (y >= x && y >= z ? v->position.z : -v->position.y) / size;
    }
}

vrc_mesh *geometry_collision_mesh(const geometry *g)
{
    const vrc_mesh_desc desc = {.struct_size = sizeof desc,
                                .vertex_count = (uint32_t)g->vertex_count,
                                .triangle_count = (uint32_t)(g->index_count / 3),
                                .position_stride = sizeof(vertex),
                                .positions = g->vertices,
                                .indices = g->indices};
    vrc_mesh *mesh;
    vrc_error error;
    if (vrc_mesh_create(&desc, &mesh, &error) != VRC_OK) die("%s", error.message);
    return mesh;
}

void geometry_free(geometry *g)
{
    free(g->vertices);
    free(g->indices);
    *g = (geometry){0};
}
