#include "scene/edit_index.h"

/* The recent edits of a slot are at least so many, and fewer than twice as many. */
enum { EDITS_IN_WINDOW = 8 };

static void store(vrc_dynamic_bvh *bvh, uint32_t slot, vrc_aabb bounds, bool is_new)
{
    if (is_new)
        vrc_dynamic_bvh_insert(bvh, slot, bounds);
    else
        vrc_dynamic_bvh_move(bvh, slot, bounds);
}

void vrc_edit_index_record(vrc_edit_index *index, vrc_edit_bounds *edits, uint32_t slot, vrc_aabb bounds,
                           float travel, uint64_t revision)
{
    const bool is_new = edits->count == 0, starts_window = edits->count++ % EDITS_IN_WINDOW == 0;
    if (is_new) edits->window[0] = edits->all = bounds;
    if (starts_window) {
        if (edits->window_ended_at > index->horizon) index->horizon = edits->window_ended_at;
        edits->window_ended_at = edits->recorded_at;
        edits->window[1] = edits->window[0];
        edits->window[0] = bounds;
    }
    edits->window[0] = aabb_union(edits->window[0], bounds);
    edits->recorded_at = index->recent.revision = index->all.revision = revision;

    /* With room for the rest of the window, an instance in steady motion changes a BVH once a window. */
    if (starts_window || !aabb_contains(edits->recent, bounds)) {
        const vrc_aabb ahead = aabb_expanded(edits->window[0], EDITS_IN_WINDOW * travel);
        edits->recent = aabb_union(ahead, edits->window[1]);
        store(&index->recent, slot, edits->recent, is_new);
    }
    if (is_new || !aabb_contains(edits->all, bounds)) {
        edits->all = aabb_union(edits->all, edits->recent);
        store(&index->all, slot, edits->all, is_new);
    }
    vrc_dynamic_bvh_mark_changed(&index->recent, slot);
    vrc_dynamic_bvh_mark_changed(&index->all, slot);
}
