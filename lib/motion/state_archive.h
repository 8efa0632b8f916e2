/* The parts that the saved states of walkers, balls and bodies have in common. Each has a fixed size. */
#ifndef VRC_MOTION_STATE_ARCHIVE_H
#define VRC_MOTION_STATE_ARCHIVE_H

#include "core/archive.h"
#include "motion/mover_clocks.h"

void vrc_archive_vec3(vrc_archive *archive, vrc_vec3 *v, double max);
void vrc_archive_dvec3(vrc_archive *archive, dvec3 *v, double max);
void vrc_archive_instance(vrc_archive *archive, vrc_instance *instance);
void vrc_archive_move_clock(vrc_archive *archive, vrc_move_clock *clock);
void vrc_archive_mover_clocks(vrc_archive *archive, vrc_mover_clocks *clocks);

/* Saves whether the object has been stepped, and its anchors. Reading takes the scene as it is now for that
 * of the last step, and needs `scene`. */
void vrc_archive_scene_sync(vrc_archive *archive, vrc_scene_sync *sync, const vrc_scene *scene);

#endif
