/* Building one mesh from triangles that a callback writes. */
#ifndef VRC_WORLD_MERGE_H
#define VRC_WORLD_MERGE_H

#include <vrcollide/world.h>

typedef vrc_status vrc_corner_writer(const void *source, vrc_vec3 *corners, vrc_error *error);

/* `write` writes three corners for each triangle. `desc` may be NULL. */
vrc_status vrc_merge_triangles(uint64_t triangle_count, vrc_corner_writer *write, const void *source,
                               const vrc_build_desc *desc, vrc_mesh **out, vrc_error *error);

#endif
