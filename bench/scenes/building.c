/* An office block: large flat walls, small round furniture and pipes as long as the building. */
#include "harness/bench.h"
#include "scenes/shapes.h"
#include "support/random.h"

#define ROOM BUILDING_ROOM_SIZE
#define STOREY BUILDING_STOREY_HEIGHT
#define SLAB 0.2f
#define WALL 0.16f
#define DOOR_WIDTH 1.2f
#define DOOR_HEIGHT 2.1f
#define STAIR_WIDTH 1.4f
#define STAIR_START 1.0f
#define STEP_COUNT 16
#define STEP_DEPTH 0.25f

/* A box between two corners, given in the frame of something at `base` that is rotated by `yaw`. */
static void add_block(bench_scene *scene, vrc_vec3 base, float yaw, vrc_vec3 low, vrc_vec3 high)
{
    const vrc_vec3 half = v3_scale(v3_sub(high, low), 0.5f);
    add_box(scene, v3_add(base, rotate_about_y(v3_add(low, half), yaw)), half, yaw);
}

static void add_wall(bench_scene *scene, vrc_vec3 base, float yaw)
{
    const float left = (ROOM - DOOR_WIDTH) / 2, right = left + DOOR_WIDTH, top = STOREY - SLAB;
    add_block(scene, base, yaw, v3(0, 0, -WALL / 2), v3(left, top, WALL / 2));
    add_block(scene, base, yaw, v3(right, 0, -WALL / 2), v3(ROOM, top, WALL / 2));
    add_block(scene, base, yaw, v3(left, DOOR_HEIGHT, -WALL / 2), v3(right, top, WALL / 2));
}

/* The staircase rises towards +x along the room's wall of lowest z, and passes over that doorway. */
static void add_stairs(bench_scene *scene, vrc_vec3 base)
{
    for (int i = 0; i < STEP_COUNT; i++) {
        const float x = STAIR_START + STEP_DEPTH * (float)i, y = STOREY * (float)(i + 1) / STEP_COUNT;
        add_block(scene, base, 0, v3(x, y - STOREY / STEP_COUNT, 0), v3(x + STEP_DEPTH, y, STAIR_WIDTH));
        const vrc_vec3 post = v3_add(base, v3(x + STEP_DEPTH / 2, y, STAIR_WIDTH - 0.05f));
        add_lathe(scene, post, v3_add(post, v3(0, 0.9f, 0)), (const float[]){0.015f, 0.015f}, 2, 8);
    }
}

static void add_floor(bench_scene *scene, vrc_vec3 base, bool has_stairwell)
{
    add_block(scene, base, 0, v3(0, -SLAB, has_stairwell ? STAIR_WIDTH : 0), v3(ROOM, 0, ROOM));
    if (!has_stairwell) return;
    add_block(scene, base, 0, v3(0, -SLAB, 0), v3(STAIR_START, 0, STAIR_WIDTH));
    add_block(scene, base, 0, v3(STAIR_START + STEP_COUNT * STEP_DEPTH, -SLAB, 0), v3(ROOM, 0, STAIR_WIDTH));
}

static void add_table(bench_scene *scene, vrc_vec3 base, float yaw, vrc_vec3 size)
{
    const float x = size.x / 2, z = size.z / 2;
    add_block(scene, base, yaw, v3(-x, size.y - 0.04f, -z), v3(x, size.y, z));
    for (int i = 0; i < 4; i++) {
        const vrc_vec3 foot = v3(i & 1 ? x - 0.05f : -x, 0, i & 2 ? z - 0.05f : -z);
        add_block(scene, base, yaw, foot, v3_add(foot, v3(0.05f, size.y - 0.04f, 0.05f)));
    }
}

static void add_furniture(bench_scene *scene, vrc_vec3 base, rng *r)
{
    static const float column[] = {0.26f, 0.2f, 0.2f, 0.19f, 0.18f, 0.25f};
    static const float vase[] = {0.05f, 0.09f, 0.12f, 0.13f, 0.12f, 0.1f, 0.07f, 0.04f, 0.035f, 0.04f, 0.06f};
    const vrc_vec3 foot = v3_add(base, v3(1.2f, 0, 4.8f));
    add_lathe(scene, foot, v3_add(foot, v3(0, STOREY - SLAB, 0)), column, COUNT_OF(column), 28);

    const vrc_vec3 desk = v3_add(base, v3(4.75f, 0, 4.75f));
    const float yaw = random_between(r, 0, TURN);
    add_table(scene, desk, yaw, v3(1.4f, 0.75f, 0.7f));
    add_lathe(scene, v3_add(desk, v3(0, 0.75f, 0)), v3_add(desk, v3(0, 1.2f, 0)), vase, COUNT_OF(vase), 22);
    for (int i = 0; i < 2; i++) {
        const vrc_vec3 stool = v3_add(desk, rotate_about_y(v3(0, 0, i ? 0.7f : -0.7f), yaw));
        add_table(scene, stool, random_between(r, 0, TURN), v3(0.4f, 0.45f, 0.4f));
    }
}

/* Pipes under a ceiling: straight ones through each row of rooms, and two across the whole storey. */
static void add_pipes(bench_scene *scene, float y, float length, unsigned rooms_z)
{
    static const float radii[] = {0.04f, 0.04f};
    const float width = ROOM * (float)rooms_z;
    for (unsigned i = 0; i < 3 * rooms_z; i++) {
        const float z = ROOM * ((float)i + 0.8f) / 3;
        add_lathe(scene, v3(0, y, z), v3(length, y, z), radii, 2, 12);
    }
    add_lathe(scene, v3(0, y + 0.1f, 2), v3(length, y + 0.1f, width), radii, 2, 12);
    add_lathe(scene, v3(0, y + 0.2f, width), v3(length, y + 0.2f, 2), radii, 2, 12);
}

static void add_storey(bench_scene *scene, unsigned rooms_x, unsigned rooms_z, unsigned storey, rng *r)
{
    const float y = STOREY * (float)storey;
    for (unsigned z = 0; z <= rooms_z; z++) {
        for (unsigned x = 0; x <= rooms_x; x++) {
            const vrc_vec3 base = v3(ROOM * (float)x, y, ROOM * (float)z);
            if (x < rooms_x) add_wall(scene, base, 0);
            if (z < rooms_z) add_wall(scene, base, -TURN / 4);
            if (x == rooms_x || z == rooms_z) continue;

            const bool has_stairs = z == 0 && x % 3 == 0;
            if (storey == 0) add_floor(scene, base, false);
            add_floor(scene, v3_add(base, v3(0, STOREY, 0)), has_stairs);
            if (has_stairs) add_stairs(scene, base);
            add_furniture(scene, base, r);
        }
    }
    add_pipes(scene, y + 2.5f, ROOM * (float)rooms_x, rooms_z);
}

bench_scene bench_make_building(unsigned rooms_x, unsigned rooms_z, unsigned storeys)
{
    bench_scene scene = {.name = "building"};
    rng r = {1};
    for (unsigned storey = 0; storey < storeys; storey++) add_storey(&scene, rooms_x, rooms_z, storey, &r);
    scene.cameras[0].eye = v3(0.6f, 1.7f, ROOM + 2.6f);
    scene.cameras[0].target = v3(ROOM, 1.2f, ROOM + 3.8f);
    return scene;
}
