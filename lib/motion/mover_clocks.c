#include "motion/mover_clocks.h"

/* Movers are watched within gravity times this, 2 m on Earth, plus the object's size. That is a tick or two
 * away. */
static const double WATCH_TIME_SQUARED = 0.2;

static const struct vrc_mover_clock *find(const vrc_mover_clocks *clocks, vrc_instance instance)
{
    for (uint32_t i = 0; i < clocks->count; i++)
        if (vrc_same_instance(clocks->at[i].instance, instance)) return &clocks->at[i];
    return NULL;
}

static void advance(struct vrc_mover_clock *mover, uint32_t moves, double dt)
{
    const double tick = vrc_move_clock_advance(&mover->clock, moves, dt);
    const bool has_ticks = moves && mover->clock.irregular_steps && tick > 0;
    mover->speed_scale = has_ticks ? double_min(dt / (moves * tick), 1) : 1;
}

void vrc_mover_clocks_advance(vrc_mover_clocks *clocks, const vrc_local_scene *local, vrc_aabb bounds,
                              double dt)
{
    if (local->is_static && clocks->count == 0) return;
    const double margin =
        WATCH_TIME_SQUARED * d3_length(local->gravity) + v3_max_abs(v3_sub(bounds.max, bounds.min));
    bounds = aabb_expanded(bounds, (float)double_min(margin, VRC_MAX_COORDINATE));
    uint32_t kept = 0;
    for (uint32_t i = 0; i < clocks->count; i++) {
        struct vrc_mover_clock *mover = &clocks->at[i];
        vrc_instance_path path;
        const bool has_moved = vrc_local_scene_path(local, mover->instance, &path);
        advance(mover, has_moved ? path.move_count : 0, dt);
        if (has_moved ? vrc_instance_path_touches(&path, &bounds) : mover->clock.last_moves > 0)
            clocks->at[kept++] = *mover;
    }
    clocks->count = kept;

    vrc_scene_part part;
    if (kept < VRC_MAX_MOVER_CLOCKS) vrc_scene_part_first(&part, local, bounds);
    while (clocks->count < VRC_MAX_MOVER_CLOCKS && vrc_scene_part_next(&part)) {
        if (find(clocks, part.path->instance)) continue;
        clocks->at[clocks->count] = (struct vrc_mover_clock){.instance = part.path->instance};
        advance(&clocks->at[clocks->count++], part.path->move_count, dt);
    }
}

double vrc_mover_speed_scale(const vrc_mover_clocks *clocks, vrc_instance instance)
{
    const struct vrc_mover_clock *mover = find(clocks, instance);
    return mover ? mover->speed_scale : clocks->count ? clocks->at[0].speed_scale : 1;
}
