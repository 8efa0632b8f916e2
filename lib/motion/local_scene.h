/* The scene as a walker, a ball or a body sees it during one step.
 *
 * The instances that have been moved since its last step are movers: they travel along their paths while the
 * step's time runs from 0 to 1. The local scene hands out the scene in parts, each with a filter for the
 * public queries: first all that is static, then each mover in order of index. It follows any number of
 * movers, and allocates nothing. */
#ifndef VRC_MOTION_LOCAL_SCENE_H
#define VRC_MOTION_LOCAL_SCENE_H

#include "scene/instance_path.h"

enum { VRC_MAX_ANCHORS = 4, VRC_MOVER_BATCH = 32 };

static inline bool vrc_same_instance(vrc_instance a, vrc_instance b)
{
    return a.index == b.index && a.generation == b.generation;
}

/* The pose of an instance that an object touched at the end of its last step. A scene only estimates a pose
 * of many moves ago, and a rider must not drift by that error. */
typedef struct vrc_anchor {
    vrc_instance instance;
    vrc_pose pose;
} vrc_anchor;

/* What an object keeps of the scene between its steps. All zero is that of a newly placed object. */
typedef struct vrc_scene_sync {
    const vrc_scene *scene;     /* Only compared. */
    const vrc_scene *placed_in; /* While `scene` is NULL: that of the last step before it was placed. */
    uint64_t revision;
    unsigned anchor_count;
    vrc_anchor anchors[VRC_MAX_ANCHORS];
} vrc_scene_sync;

/* Ends a step: every edit so far has been followed. */
static inline void vrc_scene_sync_update(vrc_scene_sync *sync, const vrc_scene *scene)
{
    sync->scene = scene;
    sync->revision = vrc_scene_revision(scene);
    sync->anchor_count = 0;
}

/* Makes an object newly placed. It was placed at some time after its last step. */
static inline void vrc_scene_sync_place(vrc_scene_sync *sync)
{
    *sync = (vrc_scene_sync){.placed_in = sync->scene ? sync->scene : sync->placed_in,
                             .revision = sync->revision};
}

/* After that, anchors an instance that the object touches. Repeats, and those past the limit, are left out.
 */
void vrc_scene_sync_anchor(vrc_scene_sync *sync, vrc_instance instance);

/* Writes one of the capsules that an object is made of. False past the last. */
typedef bool vrc_shape_reader(const void *object, size_t index, vrc_capsule *capsule);

enum { VRC_STRIKE_ANSWERS = 64 };

/* Saves a newly placed object of many shapes from testing them all against each mover in each search. */
typedef struct vrc_strike_cache {
    /* Writes the next capsule that may overlap an AABB. False past the last. `cursor` starts at 1. */
    bool (*find_shape)(const void *object, const vrc_aabb *aabb, size_t *cursor, vrc_capsule *capsule);
    struct vrc_strike_answer {
        uint32_t index; /* Of the instance, plus one. All zero at the start of a step. */
        uint32_t moves; /* How many of its latest the object follows. */
    } answers[VRC_STRIKE_ANSWERS];
} vrc_strike_cache;

/* The movers that pass through an AABB, as far as one batch holds them. */
typedef struct vrc_mover_batch {
    size_t count;
    bool has_more;
    struct vrc_mover_bounds {
        vrc_instance instance;
        vrc_aabb bounds;
    } movers[VRC_MOVER_BATCH];
} vrc_mover_batch;

typedef struct vrc_local_scene {
    const vrc_scene *scene;
    const vrc_scene_sync *sync;
    vrc_filter filter;
    vrc_shape_reader *read_shape;
    const void *object;
    vrc_strike_cache *strikes; /* NULL unless it is set after opening. */
    dvec3 gravity;             /* Zero unless it is set after opening. Only a newly placed object needs it. */
    bool
        is_static; /* Whether every instance is taken where it is now. Set it once the step's time is over. */
    vrc_aabb region;       /* Queries within it are the quickest. */
    vrc_mover_batch batch; /* Of the region. */
} vrc_local_scene;

/* Starts a step. `filter` is of full size. `sync` and `object` must outlive the local scene, and the object's
 * shapes must not change meanwhile.
 *
 * A newly placed object cannot tell which moves came after it was placed. It follows an instance's last move
 * only if that runs into one of its shapes, and is short, continues a motion, or is that of a rising floor
 * that it was put on. Other moves set the level up. After vrc_scene_sync_place, it follows
 * the moves since its last step from the latest one that does so. Any object follows those of a running lift
 * that it was put on.
 */
void vrc_local_scene_open(vrc_local_scene *local, const vrc_scene *scene, const vrc_scene_sync *sync,
                          const vrc_filter *filter, vrc_shape_reader *read_shape, const void *object);

/* Looks for the movers in a region, where the step is expected to stay. Returns whether there are any. */
bool vrc_local_scene_set_region(vrc_local_scene *local, vrc_aabb region);

/* Whether anything in an AABB may have been edited since the last step. True for a newly placed object. */
bool vrc_local_scene_edited_in(const vrc_local_scene *local, const vrc_aabb *aabb);

/* Opens an instance's path in this step. False when it is static. */
bool vrc_local_scene_path(const vrc_local_scene *local, vrc_instance instance, vrc_instance_path *path);

/* A part of the scene, and the state of a loop over the parts. It must not be copied. */
typedef struct vrc_scene_part {
    vrc_filter filter;       /* Passes just this part. */
    vrc_instance_path *path; /* NULL for all that is static. */

    const vrc_local_scene *local;
    vrc_aabb aabb;
    const vrc_mover_batch *batch;
    size_t next;
    vrc_instance last_tested; /* The last instance that the static part's filter was asked about, */
    bool is_last_static;      /* and the answer. */
    vrc_instance_path own_path;
    vrc_mover_batch own_batch;
} vrc_scene_part;

/* Loops over the parts that can touch an AABB at any time in the step:
 *
 *     vrc_scene_part part;
 *     vrc_scene_part_first(&part, local, aabb);
 *     do { ... } while (vrc_scene_part_next(&part));
 *
 * To visit the movers alone, call vrc_scene_part_next before the first use. */
void vrc_scene_part_first(vrc_scene_part *part, const vrc_local_scene *local, vrc_aabb aabb);
bool vrc_scene_part_next(vrc_scene_part *part);

/* For a caller that keeps paths: the next mover whose bounds overlap the AABB, or NULL. */
const vrc_instance *vrc_scene_part_next_mover(vrc_scene_part *part);

/* Makes a mover the current part. */
static inline void vrc_scene_part_select(vrc_scene_part *part, vrc_instance_path *path)
{
    part->path = path;
    part->filter = part->local->filter;
    part->filter.only = path->instance;
}

/* vrc_instance_path_between for a part. */
static inline affine vrc_scene_part_between(const vrc_scene_part *part, double start, double end)
{
    return part->path ? vrc_instance_path_between(part->path, start, end) : affine_identity();
}

/* Sweeps a capsule, or a sphere when its ends are equal, against one part. It moves by `motion` from the time
 * `start` to `end`. The hit is in world space at its own time. The radius is kept, so a move that stretches
 * an instance is only approximated. */
bool vrc_scene_part_sweep(const vrc_scene_part *part, const vrc_capsule *capsule, dvec3 motion, double start,
                          double end, vrc_hit *hit);

#endif
