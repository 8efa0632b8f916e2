/* Finds the barriers by Dijkstra's algorithm. Trial walkers start at the edges of the known regions, and only
 * the way beyond those counts as distance. A region that one of them enters becomes known. */
#include "math/vec3.h"
#include "motion/floor_map/barrier.h"

/* By kind. The shorter walker also passes narrow openings, so it must arrive after the thinner one. */
static const float DISTANCE_WEIGHTS[VRC_BARRIER_KIND_COUNT] = {1, 2, 1, 1};

/* A climb counts as this many times its height, so that a door is found before a window. */
static const float CLIMB_WEIGHT = 4;

/* A position that a trial walker has got to. */
typedef struct waypoint {
    vrc_stance stance;
    float distance;
    uint32_t previous; /* VRC_NO_ITEM at a cell of a known region. */
    uint32_t next_in_column;
    uint32_t region; /* Where its path starts. */
    uint32_t kind;
} waypoint;

typedef struct barrier_search {
    const vrc_floor_map *map;
    vrc_walk walks[VRC_BARRIER_KIND_COUNT], measuring;
    float min_area;
    uint8_t *is_known;    /* By region. */
    uint32_t *first_cell; /* By region, */
    uint32_t *next_cell;  /* and by cell: each region's list of cells. */
    size_t unknown_count; /* Of the regions that are large enough. */
    vrc_grid visited;     /* Its heads are indices of waypoints. */
    vrc_array waypoints, path;
    vrc_array queue; /* A binary heap of waypoints' indices, nearest first. */
    vrc_floor_barrier *barriers;
    size_t capacity, count;
} barrier_search;

static waypoint *waypoint_at(const barrier_search *s, uint32_t index)
{
    return (waypoint *)s->waypoints.items + index;
}

static bool is_nearer(const barrier_search *s, uint32_t a, uint32_t b)
{
    const float p = waypoint_at(s, a)->distance, q = waypoint_at(s, b)->distance;
    return p != q ? p < q : a < b;
}

static bool push(barrier_search *s, waypoint point)
{
    const vrc_allocator *allocator = &s->map->allocator;
    const uint32_t index = (uint32_t)s->waypoints.count;
    uint32_t *head =
        vrc_grid_slot(&s->visited, allocator, vrc_grid_column_at(&s->visited, point.stance.position));
    if (!head || index == VRC_NO_ITEM) return false;
    point.next_in_column = *head;
    if (!vrc_array_append(&s->waypoints, allocator, &point, sizeof point) ||
        !vrc_array_append(&s->queue, allocator, &index, sizeof index))
        return false;
    *head = index;
    uint32_t *heap = s->queue.items;
    size_t at = s->queue.count - 1;
    for (; at > 0 && is_nearer(s, index, heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = index;
    return true;
}

static uint32_t pop(barrier_search *s)
{
    uint32_t *heap = s->queue.items;
    const uint32_t nearest = heap[0], last = heap[--s->queue.count];
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < s->queue.count; at = child) {
        if (child + 1 < s->queue.count && is_nearer(s, heap[child + 1], heap[child])) child++;
        if (!is_nearer(s, heap[child], last)) break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return nearest;
}

static bool is_wanted(const barrier_search *s, uint32_t region)
{
    const float area = s->map->regions[region].area;
    return !s->is_known[region] && area > 0 && area >= s->min_area;
}

/* Whether the walker fits in the middle of a cell's square, so that no trial walker gets further there. */
static bool is_open(const barrier_search *s, const vrc_floor_cell *cell)
{
    const vrc_vec3 center = vrc_grid_center(&s->visited, vrc_cell_column(cell), cell->position.y);
    return cell->area > 0 && v3_length(v3_sub(center, cell->position)) <= s->visited.cell_size / 16;
}

/* In a column and near a height: an open cell of a known region, or else any cell of a wanted one. */
static const vrc_floor_cell *floor_at(const barrier_search *s, vrc_column column, float y, bool is_known)
{
    const double range = s->map->params.radius / 2;
    const vrc_floor_cell *cell = NULL;
    while ((cell = vrc_floor_next_cell(s->map, column, y, range, cell)))
        if (is_known ? s->is_known[cell->region] && is_open(s, cell)
                     : is_wanted(s, cell->region) && cell->area > 0)
            break;
    return cell;
}

static bool is_visited(const barrier_search *s, vrc_column column, float y, uint32_t kind)
{
    for (uint32_t i = vrc_grid_head(&s->visited, column); i != VRC_NO_ITEM;
         i = waypoint_at(s, i)->next_in_column)
        if (waypoint_at(s, i)->kind == kind &&
            fabsf(waypoint_at(s, i)->stance.position.y - y) <= s->map->params.radius / 2)
            return true;
    return floor_at(s, column, y, true);
}

static bool add_edge_of(barrier_search *s, uint32_t region)
{
    for (uint32_t i = s->first_cell[region]; i != VRC_NO_ITEM; i = s->next_cell[i]) {
        const vrc_floor_cell *cell = &s->map->cells[i];
        bool is_inner = true;
        for (int side = 0; side < VRC_SIDE_COUNT && is_inner && is_open(s, cell); side++)
            is_inner = floor_at(s, vrc_column_neighbour(vrc_cell_column(cell), side), cell->position.y, true);
        for (uint32_t kind = 0; kind < VRC_BARRIER_KIND_COUNT && !is_inner; kind++)
            if (!push(s, (waypoint){vrc_cell_stance(s->map, cell), .previous = VRC_NO_ITEM, .region = region,
                                    .kind = kind}))
                return false;
    }
    return true;
}

static void add_barrier(barrier_search *s, const vrc_floor_barrier *barrier)
{
    if (s->count < s->capacity) s->barriers[s->count] = *barrier;
    s->count++;
}

/* Records the barrier on the path to a waypoint and on to `end`, whose region then becomes known. */
static bool enter_region(barrier_search *s, uint32_t index, const vrc_floor_cell *end)
{
    size_t count = 1;
    for (uint32_t i = index; i != VRC_NO_ITEM; i = waypoint_at(s, i)->previous) count++;
    vrc_stance *path = vrc_grow(&s->map->allocator, s->path.items, &s->path.capacity, count, sizeof *path);
    if (!path) return false;
    s->path.items = path;
    size_t at = count;
    path[--at] = vrc_cell_stance(s->map, end);
    for (uint32_t i = index; i != VRC_NO_ITEM; i = waypoint_at(s, i)->previous)
        path[--at] = waypoint_at(s, i)->stance;

    vrc_floor_barrier barrier = {
        .kind = waypoint_at(s, index)->kind, .from = waypoint_at(s, index)->region, .to = end->region};
    if (vrc_measure_barrier(s->map, &s->measuring, path, count, &barrier)) add_barrier(s, &barrier);
    s->is_known[end->region] = true;
    s->unknown_count--;
    return add_edge_of(s, end->region);
}

static bool expand(barrier_search *s, uint32_t index)
{
    const waypoint from = *waypoint_at(s, index);
    const vrc_walk *walk = &s->walks[from.kind];
    const vrc_column column = vrc_grid_column_at(&s->visited, from.stance.position);
    const vrc_floor_cell *end = floor_at(s, column, from.stance.position.y, false);
    if (end && vrc_walk_start(walk, from.stance) && vrc_walk_to(walk, vrc_cell_stance(s->map, end)))
        return enter_region(s, index, end);

    for (int side = 0; side < VRC_SIDE_COUNT; side++) {
        const vrc_column next = vrc_column_neighbour(column, side);
        const vrc_vec3 center = vrc_grid_center(&s->visited, next, from.stance.position.y);
        if (is_visited(s, next, center.y, from.kind) ||
            vrc_walk_is_blocked(walk, center, s->visited.cell_size * sqrt(0.5)))
            continue;
        if (!vrc_walk_start(walk, from.stance)) return true;
        if (vrc_walk_towards(walk, center) == VRC_WALK_LOST) continue;
        waypoint to = from;
        to.stance = vrc_walk_stance(walk);
        to.previous = index;
        const vrc_vec3 move = v3_sub(to.stance.position, from.stance.position);
        to.distance += DISTANCE_WEIGHTS[from.kind] * v3_length(v3(move.x, CLIMB_WEIGHT * move.y, move.z));
        if (!is_visited(s, vrc_grid_column_at(&s->visited, to.stance.position), to.stance.position.y,
                        from.kind) &&
            !push(s, to))
            return false;
    }
    return true;
}

/* What no trial walker can climb to is too high if one can drop from it. */
static void add_drops(barrier_search *s)
{
    for (uint32_t i = 0; i < s->map->region_count; i++) {
        vrc_floor_barrier barrier = {.kind = VRC_BARRIER_HIGH};
        if (is_wanted(s, i) &&
            vrc_find_drop(s->map, &s->measuring, s->is_known, s->first_cell[i], s->next_cell, &barrier))
            add_barrier(s, &barrier);
    }
}

static bool begin_search(barrier_search *s, const vrc_scene *scene, uint32_t from)
{
    const vrc_floor_map *map = s->map;
    for (int i = 0; i <= VRC_BARRIER_KIND_COUNT; i++) {
        vrc_walk *walk = i < VRC_BARRIER_KIND_COUNT ? &s->walks[i] : &s->measuring;
        *walk = (vrc_walk){scene, &map->rules, NULL};
        if (vrc_walker_create(&map->walker, &walk->walker, NULL) != VRC_OK) return false;
        if (i < VRC_BARRIER_KIND_COUNT) vrc_walk_configure(walk, vrc_trial_walker(map, (vrc_barrier_kind)i));
    }
    s->is_known = vrc_allocate(&map->allocator, map->region_count, 1);
    s->first_cell = vrc_allocate(&map->allocator, map->region_count + map->cell_count, sizeof *s->first_cell);
    if (!s->is_known || !s->first_cell) return false;
    s->next_cell = s->first_cell + map->region_count;

    vrc_floor_map_reach(map, from, s->is_known, map->region_count);
    for (uint32_t i = 0; i < map->region_count; i++) {
        s->first_cell[i] = VRC_NO_ITEM;
        s->unknown_count += is_wanted(s, i);
    }
    for (uint32_t i = (uint32_t)map->cell_count; i-- > 0;) {
        s->next_cell[i] = s->first_cell[map->cells[i].region];
        s->first_cell[map->cells[i].region] = i;
    }
    for (uint32_t i = 0; i < map->region_count; i++)
        if (s->is_known[i] && !add_edge_of(s, i)) return false;
    return true;
}

static void end_search(barrier_search *s)
{
    const vrc_allocator *allocator = &s->map->allocator;
    for (int i = 0; i < VRC_BARRIER_KIND_COUNT; i++) vrc_walker_destroy(s->walks[i].walker);
    vrc_walker_destroy(s->measuring.walker);
    vrc_grid_free(&s->visited, allocator);
    void *blocks[] = {s->is_known, s->first_cell, s->waypoints.items, s->path.items, s->queue.items};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) vrc_release(allocator, blocks[i]);
}

vrc_status vrc_floor_map_find_barriers(const vrc_floor_map *map, const vrc_scene *scene, uint32_t from,
                                       float min_area, vrc_floor_barrier *barriers, size_t capacity,
                                       size_t *total)
{
    if (total) *total = 0;
    if (!scene || !total || from >= vrc_floor_map_region_count(map) || isnan(min_area))
        return VRC_ERROR_INVALID_ARGUMENT;
    barrier_search s = {.map = map,
                        .min_area = min_area,
                        .visited = {.cell_size = map->grid.cell_size},
                        .barriers = barriers,
                        .capacity = barriers ? capacity : 0};
    bool has_memory = begin_search(&s, scene, from);
    while (has_memory && s.unknown_count > 0 && s.queue.count > 0) has_memory = expand(&s, pop(&s));
    if (has_memory) add_drops(&s);
    end_search(&s);
    if (has_memory) *total = s.count;
    return has_memory ? VRC_OK : VRC_ERROR_OUT_OF_MEMORY;
}
