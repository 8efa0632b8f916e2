/* Where an instance has been, in a fixed amount of memory, since only adding an instance may allocate.
 *
 * The last VRC_EXACT_MOVES moves are kept as they were made. Older ones are simplified to the few waypoints
 * that approximate them best. */
#ifndef VRC_SCENE_HISTORY_H
#define VRC_SCENE_HISTORY_H

#include "math/aabb.h"
#include "math/pose.h"

enum { VRC_EXACT_MOVES = 8, VRC_MAX_WAYPOINTS = 12 };

/* A pose that the instance held from the revision left_at - dwell until it was moved at left_at. */
typedef struct vrc_waypoint {
    vrc_pose pose;
    uint64_t left_at;
    uint32_t dwell;
    uint32_t moves; /* From here to the next waypoint. More than 1 when some have been dropped. */
} vrc_waypoint;

typedef struct vrc_history {
    uint64_t placed_at;      /* The revision at which it was added or last teleported. */
    uint64_t arrived_at;     /* The revision since which it has its present pose. */
    uint64_t mesh_set_at;    /* The revision at which it last got a mesh. */
    uint32_t count;          /* Zero until it is moved, and again after a teleport. */
    vrc_waypoint *waypoints; /* VRC_MAX_WAYPOINTS of them, the oldest first. */
} vrc_history;

static inline void vrc_history_clear(vrc_history *history, uint64_t revision)
{
    history->placed_at = history->arrived_at = revision;
    history->count = 0;
}

static inline bool vrc_history_has_move_since(const vrc_history *history, uint64_t revision)
{
    return history->count && history->arrived_at > revision;
}

/* Records that the instance leaves a pose at a revision. `size` is its mesh's largest coordinate. */
void vrc_history_push(vrc_history *history, const vrc_pose *pose, uint64_t revision, float size);

/* Finds the last waypoint that the instance had reached at a revision, or the oldest. Writes how many of the
 * moves from there to the next waypoint it had made by then, which is an estimate unless it is zero. The
 * history has a move since the revision. */
unsigned vrc_history_find(const vrc_history *history, uint64_t revision, uint32_t *moves_made);

/* An AABB around all that a mesh's bounds pass through on the screw motion between two poses. */
vrc_aabb vrc_swept_aabb(vrc_aabb bounds, const vrc_pose *from, const vrc_pose *to);

#endif
