/* The walls and doors of a plan: a horizontal section through the triangles, joined into outlines. */
#include <stdlib.h>
#include <string.h>

#include "reach.h"

#define CUT_HEIGHT 1.103f     /* Not a round number, so that it misses most vertices. */
#define MAX_WALL_THICKNESS 56 /* Centimetres. A thicker outline may be that of a small room. */
enum { MAX_TILES = 1000 };

/* In whole centimetres. */
typedef struct point {
    double x, z;
} point;

typedef enum style { FITTING, WALL, DOOR, FILLED_WALL, STYLE_COUNT } style;

typedef struct edge {
    uint32_t object, part;
    point from, to;
    style style;
    bool is_drawn;
} edge;

typedef struct section {
    const building *building;
    const vrc_scene *scene;
    vrc_aabb box;
    float tile_size, level;
    int columns, rows;
    float *floors; /* The floor's height in each tile, so that the cut follows slopes and split levels. */
    edge *edges;
    size_t count, capacity;
} section;

static float *floor_at(const section *c, float x, float z)
{
    const int column = (int)clamp((x - c->box.min.x) / c->tile_size, 0, (float)c->columns - 1);
    const int row = (int)clamp((z - c->box.min.z) / c->tile_size, 0, (float)c->rows - 1);
    return &c->floors[row * c->columns + column];
}

/* Each tile takes the floor near it that is nearest to the storey's level. */
static void find_floors(section *c, const survey *s, size_t storey_index)
{
    const vrc_vec3 size = vrc_vec3_subtract(c->box.max, c->box.min);
    c->tile_size = fmaxf(1, fmaxf(size.x, size.z) / MAX_TILES);
    c->columns = (int)(size.x / c->tile_size) + 1;
    c->rows = (int)(size.z / c->tile_size) + 1;
    c->floors = allocate((size_t)c->columns * (size_t)c->rows, sizeof *c->floors);
    for (int i = 0; i < c->columns * c->rows; i++) c->floors[i] = INFINITY;
    const vrc_floor_cell *cell;
    for (size_t i = 0; (cell = vrc_floor_map_cell(s->map, i)); i++) {
        const vrc_vec3 p = cell->position;
        if (class_of(s, i) >= OUTSIDE || storey_at(s, p) != storey_index) continue;
        for (int dz = -1; dz <= 1; dz++) {
            for (int dx = -1; dx <= 1; dx++) {
                float *y = floor_at(c, p.x + (float)dx * c->tile_size, p.z + (float)dz * c->tile_size);
                if (fabsf(p.y - c->level) < fabsf(*y - c->level)) *y = p.y;
            }
        }
    }
}

static style style_of(const building_part *part)
{
    if (part->role == PART_DOOR || strncmp(part->type, "IfcDoor", strlen("IfcDoor")) == 0) return DOOR;
    return !part->type[0] || strstr(part->type, "Wall") || strstr(part->type, "Column") ? WALL : FITTING;
}

static point in_centimetres(vrc_vec3 p) { return (point){round(100.0 * p.x), round(100.0 * p.z)}; }

static void cut_at(section *c, const vrc_scene_triangle *t, float y)
{
    segment line;
    if (!section_cut(&t->corners, y, &line)) return;
    const point from = in_centimetres(line.a), to = in_centimetres(line.b);
    if (from.x == to.x && from.z == to.z) return;
    const building_part part = building_part_at(c->building, c->scene, t->instance, t->triangle);
    const bool is_solid = c->scene == c->building->solid;
    if (!is_solid && part.role != PART_DOOR) return;
    c->edges = reserve(c->edges, &c->capacity, c->count + 1, sizeof *c->edges);
    c->edges[c->count++] =
        (edge){2 * t->instance.index + is_solid, part.index, from, to, style_of(&part), false};
}

static bool cut(void *user, const vrc_scene_triangle *t)
{
    section *c = user;
    const vrc_vec3 mid =
        vrc_vec3_lerp(vrc_vec3_lerp(t->corners.a, t->corners.b, 0.5f), t->corners.c, 1.0f / 3);
    const float rise = *floor_at(c, mid.x, mid.z) - c->level;
    /* A slope that rises through the cut is no wall. */
    const vrc_vec3 normal = vrc_vec3_normalize(vrc_vec3_cross(vrc_vec3_subtract(t->corners.b, t->corners.a),
                                                              vrc_vec3_subtract(t->corners.c, t->corners.a)));
    if (fabsf(normal.y) > 0.7f) return true;
    cut_at(c, t, c->level + CUT_HEIGHT + (isfinite(rise) && fabsf(rise) > 0.8f ? roundf(rise) : 0));
    return true;
}

static int compare_starts(const edge *a, const edge *b)
{
    const double keys[][2] = {
        {a->object, b->object}, {a->part, b->part}, {a->from.x, b->from.x}, {a->from.z, b->from.z}};
    for (size_t i = 0; i < LENGTH_OF(keys); i++)
        if (keys[i][0] != keys[i][1]) return keys[i][0] < keys[i][1] ? -1 : 1;
    return 0;
}

static int compare_edges(const void *first, const void *second)
{
    const edge *a = first, *b = second;
    const double order = a->to.x != b->to.x ? a->to.x - b->to.x : a->to.z - b->to.z;
    return compare_starts(a, b) ? compare_starts(a, b) : (order > 0) - (order < 0);
}

/* An edge of the same part that starts where `last` ends, and is not drawn yet. */
static edge *next_of(const section *c, const edge *last)
{
    const edge key = {.object = last->object, .part = last->part, .from = last->to};
    size_t low = 0;
    for (size_t high = c->count; low < high;) {
        const size_t mid = (low + high) / 2;
        const int order = compare_starts(&c->edges[mid], &key);
        if (order < 0 || (order == 0 && c->edges[mid].is_drawn))
            low = mid + 1;
        else
            high = mid;
    }
    return low < c->count && compare_starts(&c->edges[low], &key) == 0 ? &c->edges[low] : NULL;
}

/* Draws the outline that starts with an edge. A closed and thin one is a wall's, and is filled. */
static void trace(const section *c, edge *first, text paths[STYLE_COUNT])
{
    text path = {0};
    point pen = first->from, end = pen;
    double twice_area = 0, length = 0;
    append(&path, "M%.0f %.0fl", pen.x, pen.z);
    for (edge *s = first; s;) {
        s->is_drawn = true;
        twice_area += s->from.x * s->to.z - s->to.x * s->from.z;
        length += hypot(s->to.x - s->from.x, s->to.z - s->from.z);
        end = s->to;
        s = end.x == first->from.x && end.z == first->from.z ? NULL : next_of(c, s);
        /* A corner within a centimetre of the straight line is left out. */
        const point a = {end.x - pen.x, end.z - pen.z}, b = s ? (point){s->to.x - pen.x, s->to.z - pen.z} : a;
        const bool goes_on = hypot(b.x, b.z) > hypot(a.x, a.z);
        if (goes_on && fabs(a.x * b.z - a.z * b.x) < 0.7 * hypot(b.x, b.z)) continue;
        append(&path, "%.0f %.0f ", a.x, a.z);
        pen = end;
    }
    const bool is_closed = end.x == first->from.x && end.z == first->from.z;
    const bool is_filled =
        first->style == WALL && is_closed && fabs(twice_area) < MAX_WALL_THICKNESS * length;
    append(&paths[is_filled ? FILLED_WALL : first->style], "%s%s", path.bytes, is_closed ? "z" : "");
    free(path.bytes);
}

void draw_walls(text *svg, const survey *s, size_t storey_index, const vrc_aabb *box)
{
    static const char *const classes[] = {"fitting", "wall", "door", "wall filled"};
    section c = {.building = s->building, .box = *box, .level = s->storeys[storey_index].level};
    find_floors(&c, s, storey_index);
    c.scene = s->building->solid;
    vrc_scene_visit_triangles(c.scene, box, NULL, cut, &c);
    c.scene = s->building->visible;
    if (s->building->door_count) vrc_scene_visit_triangles(c.scene, box, NULL, cut, &c);
    if (c.count) qsort(c.edges, c.count, sizeof *c.edges, compare_edges);

    text paths[STYLE_COUNT] = {{0}};
    for (size_t i = 0; i < c.count; i++)
        if (!c.edges[i].is_drawn) trace(&c, &c.edges[i], paths);
    for (style i = FITTING; i < STYLE_COUNT; i++) {
        if (paths[i].size) append(svg, "<path class=\"%s\" d=\"%s\"/>\n", classes[i], paths[i].bytes);
        free(paths[i].bytes);
    }
    free(c.edges);
    free(c.floors);
}
