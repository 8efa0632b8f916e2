/* Finds the edits near an AABB since a revision, at a cost that does not depend on edits elsewhere.
 *
 * Each instance slot has an AABB around the places that its recent edits have touched, and one around all
 * that its edits ever have. Each kind is in a dynamic BVH whose nodes know when they last changed. The second
 * is needed only for a revision that is older than some slot's recent edits. */
#ifndef VRC_SCENE_EDIT_INDEX_H
#define VRC_SCENE_EDIT_INDEX_H

#include "scene/dynamic_bvh.h"

#include <vrcollide/scene.h>

/* It outlives an instance, so that a removal is found too. */
typedef struct vrc_edit_bounds {
    uint64_t edited_at;       /* The revision of the slot's last edit. */
    uint64_t level_edited_at; /* That of its last edit as anything but a character. */
    uint64_t recorded_at;     /* That of the last edit in window[0], */
    uint64_t window_ended_at; /* and in window[1]. */
    uint64_t count;           /* Of the edits that have been recorded. */
    vrc_aabb window[2];       /* Around the present run of edits, and the run before it. */
    vrc_aabb recent, all;     /* As the BVHs hold them, with room to grow. */
} vrc_edit_bounds;

typedef struct vrc_edit_index {
    vrc_dynamic_bvh recent, all;
    uint64_t horizon; /* Every edit after this revision is in `recent`. */
} vrc_edit_index;

/* Records that an edit has moved a slot's instance through `bounds`, or taken it from there. `travel` is
 * about how far its next move will take it. */
void vrc_edit_index_record(vrc_edit_index *index, vrc_edit_bounds *edits, uint32_t slot, vrc_aabb bounds,
                           float travel, uint64_t revision);

/* Visits at least the slots that have a recorded edit since the revision which touched the AABB, in no fixed
 * order. Returns false when a visit has. */
static inline bool vrc_edit_index_visit(const vrc_edit_index *index, const vrc_kernel_table *kernel,
                                        uint64_t revision, const vrc_aabb *aabb, vrc_item_visitor *visit,
                                        void *user)
{
    const vrc_dynamic_bvh *bvh = revision < index->horizon ? &index->all : &index->recent;
    return vrc_dynamic_bvh_visit_changed(bvh, kernel, revision, aabb, visit, user);
}

#endif
