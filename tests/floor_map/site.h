/* Small buildings made of boxes, and their floor maps. A test describes a building near the origin. Each
 * trial turns and shifts it, so that the grid meets it in another way. */
#ifndef TESTS_FLOOR_MAP_SITE_H
#define TESTS_FLOOR_MAP_SITE_H

#include "math/vec3.h"
#include "support/property.h"
#include "support/soup.h"

typedef struct site {
    soup pending;
    vrc_mat4 to_world;
    vrc_scene *scene;
    vrc_walker_desc walker;
    vrc_floor_map_desc desc;
    vrc_floor_map *map;
} site;

/* Trial 0 leaves the building where it is, and trial 1 turns it by 45 degrees. */
void site_open(site *s, size_t trial);
void site_close(site *s);

void add_box(site *s, float x0, float x1, float y0, float y1, float z0, float z1);

/* A slab and four walls 3 m high around the space from x0 to x1 and from z = -2 to 2. It is open above. */
void add_room(site *s, float x0, float x1);

/* A wall across a room from x0 to x1, with an opening around z = 0.4. */
void add_partition(site *s, float x0, float x1, float width, float height);

/* Makes an instance of the pending triangles. */
vrc_instance site_place(site *s);

/* Places the pending triangles and builds the map, in place of any earlier one. */
void site_map(site *s);

vrc_vec3 to_world(const site *s, float x, float y, float z);
vrc_vec3 to_site(const site *s, vrc_vec3 point);

/* The region of a point that must be on the floor. */
const vrc_floor_region *region_at(const site *s, float x, float y, float z);

vrc_reach reach_between(const site *s, const vrc_floor_region *from, const vrc_floor_region *to);

#endif
