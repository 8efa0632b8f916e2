/* A floor map, and the phases that build it. Those that return a bool return false when out of memory or
 * cancelled. */
#ifndef VRC_MOTION_FLOOR_MAP_FLOOR_MAP_INTERNAL_H
#define VRC_MOTION_FLOOR_MAP_FLOOR_MAP_INTERNAL_H

#include "motion/floor_map/grid.h"
#include "motion/floor_map/walk.h"

#include <vrcollide/floor_map.h>

/* The walker gets from one to the other. They are cells during the flood fill, and regions after it. */
typedef struct vrc_floor_link {
    uint32_t from, to;
} vrc_floor_link;

struct vrc_floor_map {
    vrc_allocator allocator;
    vrc_walker_desc walker; /* With all its sizes set. */
    vrc_walker_params params;
    vrc_walk_rules rules;
    vrc_grid grid; /* A head is the index of a column's lowest cell. */
    vrc_floor_cell *cells;
    float *contact_heights; /* By cell: the contact_y of its stance. */
    vrc_floor_region *regions;
    vrc_floor_link *links; /* All that enter a region come before all that leave it. */
    size_t cell_count, region_count, link_count;
};

static inline vrc_column vrc_cell_column(const vrc_floor_cell *cell)
{
    return (vrc_column){cell->column, cell->row};
}

static inline vrc_stance vrc_cell_stance(const vrc_floor_map *map, const vrc_floor_cell *cell)
{
    return (vrc_stance){cell->position, map->contact_heights[cell - map->cells]};
}

/* A cell during the build. */
typedef struct vrc_floor_node {
    vrc_floor_cell cell;
    float contact_y;
    uint32_t above;  /* The next node in its column. */
    uint32_t parent; /* In a disjoint-set forest. The nodes of one set can all reach one another. */
} vrc_floor_node;

typedef struct vrc_floor_build {
    vrc_floor_map *map;
    const vrc_floor_map_desc *desc;
    vrc_walk walk;
    vrc_array nodes; /* Of vrc_floor_node. The grid's heads are their indices. */
    vrc_array links; /* Of vrc_floor_link: the one-way links. */
    vrc_array hits;  /* Of vrc_hit: those of the last column's ray. */
    float reported;  /* The progress so far. The flood fill's work grows as it goes. */
    bool is_cancelled;
} vrc_floor_build;

static inline vrc_floor_node *vrc_floor_node_at(const vrc_floor_build *build, uint32_t index)
{
    return (vrc_floor_node *)build->nodes.items + index;
}

/* floor_map.c: reports that `done` of the `count` items of a phase from `first` to `last` are finished.
 * Returns false if the caller cancels the build. */
bool vrc_floor_report(vrc_floor_build *build, double first, double last, size_t done, size_t count);

/* floor_map.c: iterates over the cells of a column that are within `range` of the height y. Start with NULL.
 */
const vrc_floor_cell *vrc_floor_next_cell(const vrc_floor_map *map, vrc_column column, double y, double range,
                                          const vrc_floor_cell *previous);

/* tiles.c: chooses the cell size, and adds to the grid each tile that has geometry. */
vrc_status vrc_floor_add_tiles(vrc_floor_build *build, vrc_error *error);

/* columns.c: adds a node wherever a column's ray meets floor on which the capsule fits. */
bool vrc_floor_sample_columns(vrc_floor_build *build);

/* columns.c: sets the area and flags of a cell, if there is floor under its position. */
bool vrc_floor_measure_cell(vrc_floor_build *build, vrc_floor_cell *cell);

/* nodes.c: adds a node as a set of its own, and writes its index. */
bool vrc_floor_add_node(vrc_floor_build *build, vrc_floor_cell cell, float contact_y, uint32_t *index);

/* nodes.c: the root of a node's set. */
uint32_t vrc_floor_find_set(const vrc_floor_build *build, uint32_t index);
void vrc_floor_join_sets(const vrc_floor_build *build, uint32_t a, uint32_t b);

/* nodes.c: copies the nodes to the map's cells, in their public order, and points the grid at those. */
bool vrc_floor_sort_cells(vrc_floor_build *build);

/* flood_fill.c: links the nodes by walking, and adds those that the walker finds on the way. */
bool vrc_floor_flood_fill(vrc_floor_build *build);

/* regions.c: makes the map's regions and links, and gives each node its region. */
bool vrc_floor_find_regions(vrc_floor_build *build);

/* spawn.c: gives each region its start and heading. */
bool vrc_floor_choose_starts(vrc_floor_map *map, const vrc_scene *scene);

#endif
