#include "site.h"

#include <stdlib.h>

static const float WALL = 0.2f, WALL_HEIGHT = 3;

void site_open(site *s, size_t trial)
{
    rng r = {trial + 1};
    const float yaw = trial < 2   ? (float)trial * VRC_PI / 4
                      : trial % 2 ? random_between(&r, 0, 2 * VRC_PI)
                                  : 0;
    const vrc_vec3 shift = trial < 2 ? v3(0, 0, 0) : random_point(&r, 40);
    *s = (site){.to_world = vrc_mat4_compose(shift, vrc_quat_from_yaw_pitch_roll(yaw, 0, 0), v3(1, 1, 1)),
                .walker = {.struct_size = sizeof s->walker},
                .desc = {.struct_size = sizeof s->desc, .walker = &s->walker}};
    assert_ok(vrc_scene_create(NULL, &s->scene, NULL));
    name_case(&settings[0], trial);
}

void site_close(site *s)
{
    vrc_floor_map_destroy(s->map);
    vrc_scene_destroy(s->scene);
    soup_free(&s->pending);
}

void add_box(site *s, float x0, float x1, float y0, float y1, float z0, float z1)
{
    soup_add_box(&s->pending, v3(x0, y0, z0), v3(x1, y1, z1));
}

void add_room(site *s, float x0, float x1)
{
    add_box(s, x0, x1, -WALL, 0, -2, 2);
    add_box(s, x0 - WALL, x0, -WALL, WALL_HEIGHT, -2, 2);
    add_box(s, x1, x1 + WALL, -WALL, WALL_HEIGHT, -2, 2);
    add_box(s, x0 - WALL, x1 + WALL, -WALL, WALL_HEIGHT, -2 - WALL, -2);
    add_box(s, x0 - WALL, x1 + WALL, -WALL, WALL_HEIGHT, 2, 2 + WALL);
}

void add_partition(site *s, float x0, float x1, float width, float height)
{
    add_box(s, x0, x1, 0, WALL_HEIGHT, -2, 0.4f - width / 2);
    add_box(s, x0, x1, 0, WALL_HEIGHT, 0.4f + width / 2, 2);
    add_box(s, x0, x1, height, WALL_HEIGHT, -2, 2);
}

vrc_instance site_place(site *s) { return soup_place(&s->pending, s->scene, &s->to_world); }

void site_map(site *s)
{
    if (s->pending.count > 0) site_place(s);
    vrc_floor_map_destroy(s->map);
    assert_ok(vrc_floor_map_create(s->scene, &s->desc, &s->map, NULL));
}

vrc_vec3 to_world(const site *s, float x, float y, float z)
{
    return vrc_mat4_transform_point(&s->to_world, v3(x, y, z));
}

vrc_vec3 to_site(const site *s, vrc_vec3 point)
{
    vrc_mat4 inverse;
    assert_true(vrc_mat4_inverse(&s->to_world, &inverse));
    return vrc_mat4_transform_point(&inverse, point);
}

const vrc_floor_region *region_at(const site *s, float x, float y, float z)
{
    const vrc_floor_cell *cell = vrc_floor_map_find_cell(s->map, to_world(s, x, y, z));
    assert_holds(cell);
    return vrc_floor_map_region(s->map, cell->region);
}

vrc_reach reach_between(const site *s, const vrc_floor_region *from, const vrc_floor_region *to)
{
    const size_t count = vrc_floor_map_region_count(s->map);
    uint8_t *reach = calloc(count, 1);
    assert_holds(reach);
    const float area = vrc_floor_map_reach(s->map, from->index, reach, count);
    const vrc_reach result = (vrc_reach)reach[to->index];
    free(reach);
    assert_holds(area >= from->area);
    return result;
}
