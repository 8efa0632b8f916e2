/** @file
 * Floor maps: all the floor of a scene that a walker can stand on, and which of it can be reached from where.
 * @since 1.1 */
#ifndef VRCOLLIDE_FLOOR_MAP_H
#define VRCOLLIDE_FLOOR_MAP_H

#include "walker.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The walkable floor of a scene, on a grid in x and z, with any number of cells above one another. Up is +y.
 * A flood fill with a real walker links the cells. That walker neither jumps nor crouches. A map does not
 * follow later edits of its scene. It is immutable, so any number of threads may share it. */
typedef struct vrc_floor_map vrc_floor_map;

/** Options for a floor map. A zero member selects its default. */
typedef struct vrc_floor_map_desc {
    uint32_t struct_size; /**< sizeof(vrc_floor_map_desc). */
    /** The side of a cell. It sets the precision of areas, and not which openings the walker fits through. By
     * default it is 5/6 of the walker's radius, or more if the grid would pass `max_columns`. */
    float cell_size;
    /** The walker's size, step height and slope limit. Its position is ignored. */
    const vrc_walker_desc *walker;
    const vrc_filter *filter;       /**< Selects what is solid; by default everything. */
    const vrc_aabb *bounds;         /**< The part of the scene to map; by default all of it. */
    const vrc_allocator *allocator; /**< By default malloc and free. */
    /** If set, it is called often during the build, on the calling thread, with a fraction from 0 to 1. */
    void (*progress)(void *user, float fraction);
    /** If set, it is called as often as `progress`. When it returns true, the build returns
     * VRC_ERROR_CANCELLED. */
    bool (*is_cancelled)(void *user);
    void *user;           /**< Passed to both callbacks. */
    float max_drop;       /**< The longest fall that counts as a way down. By default any. */
    uint32_t max_columns; /**< The most columns that the grid may have; by default 4 million. */
} vrc_floor_map_desc;

/** Bits of vrc_floor_cell::flags. */
enum {
    VRC_FLOOR_COVERED = 1, /**< Some surface is above the cell. */
    VRC_FLOOR_ROOF = 2,    /**< Nothing is above it, and there is a storey's height of space below it. */
    /** The floor, the ceiling and the walls show their back faces, as inside a closed mesh. */
    VRC_FLOOR_BACK_FACES = 4,
    /** Another surface faces up a little below it, as under a table top, a bed or a stair. */
    VRC_FLOOR_RAISED = 8
};

/** One square of the grid, at one height. This struct may grow. */
typedef struct vrc_floor_cell {
    vrc_vec3 position; /**< Where in the square the walker stands: the capsule's lowest point. */
    /** The whole square's area, if there is floor under the position. It is zero for a cell that only leads
     * over a gap or an edge, and for a second cell at one place. */
    float area;
    int32_t column;        /**< The square spans column to column + 1 cell sizes in x. */
    int32_t row;           /**< The square spans row to row + 1 cell sizes in z. */
    vrc_instance instance; /**< What the walker stands on. */
    uint32_t triangle;     /**< The triangle that it stands on. */
    uint32_t region;       /**< Its index for vrc_floor_map_region(). */
    uint32_t flags;        /**< VRC_FLOOR_ bits; zero if it has no area. */
} vrc_floor_cell;

/** A connected space: the walker can get from each of its cells to every other. This struct may grow. */
typedef struct vrc_floor_region {
    float area;         /**< The sum of its cells' areas. */
    float covered_area; /**< The part of that with VRC_FLOOR_COVERED. */
    vrc_aabb bounds;    /**< Of its cells' positions. */
    vrc_vec3 start;     /**< A spawn point: its most open floor, indoors if much of it is covered. */
    float heading;      /**< The yaw at `start` that faces into it: 0 faces -z, and pi / 2 faces -x. */
    uint32_t index;     /**< Its index for vrc_floor_map_region(). */
} vrc_floor_region;

/** Builds the floor map of a scene, which it only reads. It returns VRC_ERROR_INVALID_ARGUMENT, _UNSUPPORTED,
 * _OUT_OF_MEMORY, _CANCELLED, or _LIMIT if the grid would pass `max_columns`. `out` is then set to NULL. A
 * scene with no floor gives an empty map. `desc` and `error` may be NULL. */
VRC_API vrc_status vrc_floor_map_create(const vrc_scene *scene, const vrc_floor_map_desc *desc,
                                        vrc_floor_map **out, vrc_error *error);

/** Frees a floor map with its cells and regions. Accepts NULL. */
VRC_API void vrc_floor_map_destroy(vrc_floor_map *map);

/** The side of a cell; zero for NULL. */
VRC_API float vrc_floor_map_cell_size(const vrc_floor_map *map);

/** The number of cells; zero for NULL. */
VRC_API size_t vrc_floor_map_cell_count(const vrc_floor_map *map);

/** A cell, or NULL past the last. They are sorted by row, then by column, then from the lowest up. */
VRC_API const vrc_floor_cell *vrc_floor_map_cell(const vrc_floor_map *map, size_t index);

/** The cell of a walker whose feet are at `position`: the nearest that is within about one radius sideways,
 * and within the step height or one radius up or down. NULL if there is none. */
VRC_API const vrc_floor_cell *vrc_floor_map_find_cell(const vrc_floor_map *map, vrc_vec3 position);

/** The number of regions; zero for NULL. */
VRC_API size_t vrc_floor_map_region_count(const vrc_floor_map *map);

/** A region, or NULL past the last. They are sorted by area, largest first, but raised floor counts half, and
 * roofs and back faces count for little. Region 0 is therefore the place to start in. */
VRC_API const vrc_floor_region *vrc_floor_map_region(const vrc_floor_map *map, size_t index);

/** Whether a walker can get to a region. */
typedef enum vrc_reach {
    VRC_REACH_NONE = 0,    /**< It cannot. */
    VRC_REACH_ONE_WAY = 1, /**< It can, as by a drop, but it cannot get back. */
    VRC_REACH_TWO_WAY = 2  /**< It can get there and back: this is the region that it starts in. */
} vrc_reach;

/** Writes the vrc_reach of each region to `reach`, for a walker that starts in the region `from`. Returns the
 * area that can be reached. It writes nothing and returns zero if `from` is not a region, or if `capacity` is
 * less than the number of regions. Never allocates. */
VRC_API float vrc_floor_map_reach(const vrc_floor_map *map, uint32_t from, uint8_t *reach, size_t capacity);

/** Why a walker cannot pass. Later versions may add kinds. */
typedef enum vrc_barrier_kind {
    VRC_BARRIER_NARROW = 0, /**< A thinner walker passes. */
    VRC_BARRIER_LOW = 1,    /**< A shorter walker passes. */
    VRC_BARRIER_HIGH = 2,   /**< A step or a ledge is above the step height. */
    VRC_BARRIER_STEEP = 3   /**< A walker with a greater slope limit passes. */
} vrc_barrier_kind;

/** The place that keeps a walker out of a region. It is an array element, so it never gains members. */
typedef struct vrc_floor_barrier {
    vrc_vec3 position; /**< Where the walker is stopped. */
    uint32_t kind;     /**< A vrc_barrier_kind. */
    /** What just passes, by kind: the capsule's width, its height, its step height, or its slope limit in
     * radians. */
    float limit;
    uint32_t from; /**< The region before it: one that is reached, or the `to` of an earlier barrier. */
    uint32_t to;   /**< The region behind it. */
    vrc_instance instance; /**< What is in the way. Zero if nothing is touched. */
    uint32_t triangle;     /**< The triangle that is in the way, or VRC_NO_TRIANGLE. */
} vrc_floor_barrier;

/**
 * Finds why regions cannot be reached. It searches on from the reached floor with a thinner, a shorter and
 * two more agile walkers. Each region that one of them enters gets one barrier, on the shortest such way. Any
 * other region from which the walker can drop onto those, such as a mezzanine, is too high by that drop. A
 * sealed room and a roof get no barrier. It allocates working memory.
 *
 * @param map       From `scene`, which must not have changed.
 * @param scene     Only read. The map's filter applies, so its callback must still be valid.
 * @param from      The region that the walker starts in.
 * @param min_area  Smaller regions get no barrier, and only count as part of a way.
 * @param barriers  Receives them in the order in which they were found. One for each region is always enough.
 * @param capacity  How many fit.
 * @param total     Receives how many there are, which may be more than fit.
 * @return          VRC_OK, VRC_ERROR_INVALID_ARGUMENT or VRC_ERROR_OUT_OF_MEMORY.
 */
VRC_API vrc_status vrc_floor_map_find_barriers(const vrc_floor_map *map, const vrc_scene *scene,
                                               uint32_t from, float min_area, vrc_floor_barrier *barriers,
                                               size_t capacity, size_t *total);

#ifdef __cplusplus
}
#endif
#endif
