#include "motion/state_archive.h"

void vrc_archive_vec3(vrc_archive *archive, vrc_vec3 *v, double max)
{
    vrc_archive_float(archive, &v->x, max);
    vrc_archive_float(archive, &v->y, max);
    vrc_archive_float(archive, &v->z, max);
}

void vrc_archive_dvec3(vrc_archive *archive, dvec3 *v, double max)
{
    vrc_archive_double(archive, &v->x, max);
    vrc_archive_double(archive, &v->y, max);
    vrc_archive_double(archive, &v->z, max);
}

void vrc_archive_instance(vrc_archive *archive, vrc_instance *instance)
{
    vrc_archive_u32(archive, &instance->index);
    vrc_archive_u32(archive, &instance->generation);
}

void vrc_archive_move_clock(vrc_archive *archive, vrc_move_clock *clock)
{
    vrc_archive_float(archive, &clock->elapsed, FLT_MAX);
    vrc_archive_float(archive, &clock->moves, FLT_MAX);
    vrc_archive_float(archive, &clock->idle, FLT_MAX);
    clock->last_moves = (uint16_t)vrc_archive_integer(archive, clock->last_moves, 2, UINT16_MAX);
    clock->irregular_steps = (uint16_t)vrc_archive_integer(archive, clock->irregular_steps, 2, UINT16_MAX);
    archive->is_valid &= clock->elapsed >= 0 && (clock->moves == 0 || clock->moves >= 1) && clock->idle >= 0;
}

void vrc_archive_mover_clocks(vrc_archive *archive, vrc_mover_clocks *clocks)
{
    clocks->count = (uint32_t)vrc_archive_integer(archive, clocks->count, 1, VRC_MAX_MOVER_CLOCKS);
    for (uint32_t i = 0; i < VRC_MAX_MOVER_CLOCKS; i++) {
        struct vrc_mover_clock unused = {0}, *mover = i < clocks->count ? &clocks->at[i] : &unused;
        vrc_archive_instance(archive, &mover->instance);
        vrc_archive_move_clock(archive, &mover->clock);
    }
}

void vrc_archive_scene_sync(vrc_archive *archive, vrc_scene_sync *sync, const vrc_scene *scene)
{
    bool has_stepped = sync->scene != NULL, has_stepped_before = sync->placed_in != NULL && !has_stepped;
    vrc_archive_bool(archive, &has_stepped);
    vrc_archive_bool(archive, &has_stepped_before);
    vrc_instance anchors[VRC_MAX_ANCHORS] = {{0, 0}};
    for (unsigned i = 0; i < VRC_MAX_ANCHORS; i++) {
        if (i < sync->anchor_count) anchors[i] = sync->anchors[i].instance;
        vrc_archive_instance(archive, &anchors[i]);
    }
    if (!archive->input) return;
    *sync = (vrc_scene_sync){0};
    if (!has_stepped && !has_stepped_before) return;
    vrc_scene_sync_update(sync, scene);
    for (unsigned i = 0; i < VRC_MAX_ANCHORS; i++) vrc_scene_sync_anchor(sync, anchors[i]);
    if (!has_stepped) vrc_scene_sync_place(sync);
}
