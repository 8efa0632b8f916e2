/* Scenes of small, even triangles. */
#include "scenes/shapes.h"

#define TERRAIN_CELL 0.5f

/* Waves in six directions, each shorter and lower than the last. */
static float height_at(float x, float z)
{
    float height = 0, amplitude = 12, frequency = 0.021f;
    for (int i = 0; i < 6; i++) {
        const vrc_vec3 p = rotate_about_y(v3(x * frequency, 0, z * frequency), 2.4f * (float)i);
        height += amplitude * sinf(p.x + (float)i) * cosf(0.8f * p.z);
        amplitude *= 0.42f;
        frequency *= 2.6f;
    }
    return height;
}

bench_scene bench_make_terrain(size_t triangle_count)
{
    bench_scene scene = {.name = "terrain"};
    const uint32_t side = (uint32_t)ceil(sqrt((double)triangle_count / 2)) + 1;
    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t column = 0; column < side; column++) {
            const float x = TERRAIN_CELL * (float)column, z = TERRAIN_CELL * (float)row;
            add_vertex(&scene, v3(x, height_at(x, z), z));
        }
    }
    join_grid(&scene, side, side, false);
    const float size = scene.bounds.max.x;
    scene.cameras[0].eye = v3(0.1f * size, scene.bounds.max.y + 0.05f * size, 0.15f * size);
    scene.cameras[0].target = v3(0.4f * size, scene.bounds.min.y, 0.4f * size);
    return scene;
}

static vrc_vec3 on_blob(vrc_vec3 d)
{
    const float lumps = sinf(4 * d.x + 1) * sinf(5 * d.y) * cosf(3 * d.z);
    const float wrinkles = sinf(31 * d.x) * sinf(29 * d.y + 2) * sinf(37 * d.z);
    return v3_scale(d, 4.2f + 0.9f * lumps + 0.06f * wrinkles);
}

bench_scene bench_make_blob(size_t triangle_count)
{
    bench_scene scene = {.name = "blob"};
    const uint32_t rings = (uint32_t)ceil(sqrt((double)triangle_count / 4)), sides = 2 * rings;
    for (uint32_t ring = 1; ring <= rings; ring++) {
        const float angle = TURN / 2 * (float)ring / (float)(rings + 1);
        for (uint32_t side = 0; side < sides; side++) {
            const vrc_vec3 around = on_circle(sinf(angle), TURN * (float)side / (float)sides);
            add_vertex(&scene, on_blob(v3(around.x, cosf(angle), around.z)));
        }
    }
    join_grid(&scene, rings, sides, true);
    const uint32_t last_ring = (rings - 1) * sides;
    const uint32_t top = add_vertex(&scene, on_blob(v3(0, 1, 0)));
    const uint32_t bottom = add_vertex(&scene, on_blob(v3(0, -1, 0)));
    for (uint32_t side = 0; side < sides; side++) {
        const uint32_t next = (side + 1) % sides;
        add_triangle(&scene, top, side, next);
        add_triangle(&scene, bottom, last_ring + next, last_ring + side);
    }
    look_from_outside(&scene);
    return scene;
}
