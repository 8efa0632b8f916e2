/* The named scenes. All are in metres, with y up. */
#ifndef BENCH_SCENES_H
#define BENCH_SCENES_H

#include <vrcollide/vrcollide.h>

typedef struct bench bench;

#define MAX_CAMERAS 8

typedef struct bench_camera {
    vrc_vec3 eye, target;
} bench_camera;

typedef struct bench_scene {
    const char *name;
    vrc_vec3 *positions; /* With room after the last, which Embree reads as four floats. */
    uint32_t *indices;
    uint32_t vertex_count, triangle_count;
    uint32_t vertex_capacity, triangle_capacity;
    vrc_aabb bounds;
    bench_camera cameras[MAX_CAMERAS];
    bool has_players; /* It has places to stand. Otherwise it has one camera, outside. */
} bench_scene;

/* Calls `run` with each scene that the command line chose. The scenes are the user's model, or else the real
 * levels, or else the made scenes. */
void bench_each_scene(bench *b, void (*run)(bench *b, const bench_scene *scene));

/* The same, and a terrain of 4,097 by 4,097 vertices. */
void bench_each_large_scene(bench *b, void (*run)(bench *b, const bench_scene *scene));

/* The building is a grid of square rooms from the origin towards +x and +z, with its ground floor at y = 0.
 * Each wall has a doorway in its middle, and the cross that joins a room's doorways is clear. */
#define BUILDING_ROOM_SIZE 6.0f
#define BUILDING_STOREY_HEIGHT 3.0f

bench_scene bench_make_building(unsigned rooms_x, unsigned rooms_z, unsigned storeys);

/* Hills on a grid of half a metre, in about this many triangles. */
bench_scene bench_make_terrain(size_t triangle_count);

/* A closed, lumpy ball about 10 m across around the origin, which every line from the origin leaves once. */
bench_scene bench_make_blob(size_t triangle_count);

/* Reads a model file, and scales it: its longest side to `size`, or by `scale` if that is zero. */
bench_scene bench_read_model(const char *path, float scale, float size);

void bench_scene_free(bench_scene *scene);
vrc_triangle bench_scene_triangle(const bench_scene *scene, uint32_t index);

vrc_mesh_desc bench_mesh_desc(const bench *b, const bench_scene *scene);

/* Our mesh of a scene, on the run's kernel. `tasks` may be NULL. */
vrc_mesh *bench_create_mesh(const bench *b, const bench_scene *scene, const vrc_tasks *tasks);

/* Our scene on the run's kernel: empty for NULL, and otherwise with that one mesh where it is. */
vrc_scene *bench_create_scene(const bench *b, const bench_scene *scene);

#endif
