/* The trial walkers that look for barriers, and the measuring of a barrier that one has passed. */
#ifndef VRC_MOTION_FLOOR_MAP_BARRIER_H
#define VRC_MOTION_FLOOR_MAP_BARRIER_H

#include "motion/floor_map/floor_map_internal.h"

enum { VRC_BARRIER_KIND_COUNT = VRC_BARRIER_STEEP + 1 };

/* The map's walker, changed as far as it may be to pass a barrier of one kind. The shorter walker is also
 * thinner, for an opening that is too small both ways. */
vrc_walker_desc vrc_trial_walker(const vrc_floor_map *map, vrc_barrier_kind kind);

/* Writes where the map's walker is stopped on a path that the trial walker of `out->kind` took, and the
 * limit. Returns false if it is not stopped, or if a smaller walker passed where nothing was in the way. It
 * reconfigures the walk's walker. */
bool vrc_measure_barrier(const vrc_floor_map *map, const vrc_walk *walk, const vrc_stance *path, size_t count,
                         vrc_floor_barrier *out);

/* Finds the least drop from a region onto the largest known region below it. `first_cell` and `next_cell`
 * list the region's cells. Returns false if there is none. It reconfigures the walk's walker. */
bool vrc_find_drop(const vrc_floor_map *map, const vrc_walk *walk, const uint8_t *is_known,
                   uint32_t first_cell, const uint32_t *next_cell, vrc_floor_barrier *out);

#endif
