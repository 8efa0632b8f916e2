/* What has been edited near an AABB since a revision. The cost does not depend on edits elsewhere. The
 * walker, the ball and bodies use these beside the public queries. */
#ifndef VRC_SCENE_EDITS_H
#define VRC_SCENE_EDITS_H

#include "scene/history.h"

#include <vrcollide/scene.h>

/* False only if no instance that touches the AABB, or has done since the revision, has been added, moved,
 * teleported, removed or given other layers since then. */
bool vrc_scene_edited_in(const vrc_scene *scene, uint64_t revision, const vrc_aabb *aabb);

/* The revision of the last edit of anything but a sensor or a character. */
uint64_t vrc_scene_level_revision(const vrc_scene *scene);

/* vrc_scene_edited_in, leaving out the edits of characters. */
bool vrc_scene_level_edited_in(const vrc_scene *scene, uint64_t revision, const vrc_aabb *aabb);

/* Visits, in no fixed order, the instances that pass the filter's layers and handles, have been moved since
 * the revision, and may have passed through the AABB. It may visit some that have not: test their paths. */
void vrc_scene_visit_moved(const vrc_scene *scene, uint64_t revision, const vrc_aabb *aabb,
                           const vrc_filter *filter, void (*visit)(void *user, vrc_instance instance),
                           void *user);

/* Whether an instance has been edited or removed since the revision. Unlike vrc_scene_edited_in, the answer
 * does not depend on earlier edits. */
bool vrc_scene_is_edited(const vrc_scene *scene, vrc_instance instance, uint64_t revision);

/* Each is NULL for a stale handle. */
const vrc_history *vrc_scene_history(const vrc_scene *scene, vrc_instance instance);
const vrc_pose *vrc_scene_pose(const vrc_scene *scene, vrc_instance instance);

#endif
