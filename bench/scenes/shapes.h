/* The pieces that scenes are made of. */
#ifndef BENCH_SHAPES_H
#define BENCH_SHAPES_H

#include "math/vec3.h"
#include "scenes/scenes.h"

#define TURN 6.2831853f

uint32_t add_vertex(bench_scene *scene, vrc_vec3 position);
void add_triangle(bench_scene *scene, uint32_t a, uint32_t b, uint32_t c);

/* Joins the last rows * columns vertices with quads. `wrap` joins the last column to the first too. */
void join_grid(bench_scene *scene, uint32_t rows, uint32_t columns, bool wrap);

/* A box with these half sizes, rotated about y. */
void add_box(bench_scene *scene, vrc_vec3 center, vrc_vec3 half, float yaw);

/* A surface around the line from a to b, with a ring of each radius at even steps along it. */
void add_lathe(bench_scene *scene, vrc_vec3 a, vrc_vec3 b, const float *radii, uint32_t rings,
               uint32_t sides);

vrc_vec3 rotate_about_y(vrc_vec3 point, float yaw);

/* The point of a circle around the y axis. */
static inline vrc_vec3 on_circle(float radius, float angle)
{
    return rotate_about_y(v3(radius, 0, 0), angle);
}

/* Sets a view from outside that the scene fills. */
void look_from_outside(bench_scene *scene);

/* Moves the cameras to eye height on floors, indoors if possible. Does nothing if there is no place to stand.
 */
void place_cameras(const bench *b, bench_scene *scene);

#endif
