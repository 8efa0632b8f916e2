/* The unit and the extent of a model, from its triangles. */
#include <math.h>
#include <stdlib.h>

#include "building_internal.h"
#include "util.h"

enum { MAX_SAMPLES = 4000, SKYBOX_TRIANGLES = 12 };

typedef struct face {
    vrc_triangle corners;
    vrc_vec3 normal;
    float area;
} face;

typedef struct face_list {
    face *items;
    size_t count, capacity;
    double volume;  /* Signed, of all faces. It is negative if solids are wound inside out. */
    bool has_slope; /* Some face is neither a wall nor level. */
} face_list;

typedef struct sample {
    float value, weight;
} sample;

static face face_of(const vrc_triangle *t)
{
    const vrc_vec3 n = vrc_vec3_cross(vrc_vec3_subtract(t->b, t->a), vrc_vec3_subtract(t->c, t->a));
    return (face){*t, vrc_vec3_normalize(n), vrc_vec3_length(n) / 2};
}

static bool add_wall(void *user, const vrc_scene_triangle *triangle)
{
    face_list *walls = user;
    const face f = face_of(&triangle->corners);
    if (!(f.area > 0 && isfinite(f.area))) return true;
    walls->volume += (double)f.area * vrc_vec3_dot(f.normal, f.corners.a) / 3;
    walls->has_slope |= fabsf(f.normal.y) > 0.02f && fabsf(f.normal.y) < 0.9998f;
    if (fabsf(f.normal.y) > 0.02f) return true;
    walls->items = reserve(walls->items, &walls->capacity, walls->count + 1, sizeof f);
    walls->items[walls->count++] = f;
    return true;
}

static int largest_first(const void *a, const void *b)
{
    const float first = ((const face *)a)->area, second = ((const face *)b)->area;
    return (first < second) - (first > second);
}

static int lowest_first(const void *a, const void *b)
{
    const float first = ((const sample *)a)->value, second = ((const sample *)b)->value;
    return (first > second) - (first < second);
}

static float quantile(sample *samples, size_t count, float fraction)
{
    double rest = 0;
    qsort(samples, count, sizeof *samples, lowest_first);
    for (size_t i = 0; i < count; i++) rest += samples[i].weight * fraction;
    for (size_t i = 0; i < count; i++) {
        rest -= samples[i].weight;
        if (rest < 0) return samples[i].value;
    }
    return 0;
}

static vrc_aabb bounds_of(const vrc_triangle *t)
{
    const vrc_aabb ab = vrc_aabb_union(&(vrc_aabb){t->a, t->a}, &(vrc_aabb){t->b, t->b});
    return vrc_aabb_union(&ab, &(vrc_aabb){t->c, t->c});
}

typedef struct room_size {
    float height, width, wall_length, usual_width;
    int floored; /* How many samples are above a floor that faces up. */
} room_size;

/* The height of walls above their floor, and the free space in front of them. Upper quantiles by area leave
 * out furniture. This needs no ceiling, and the thickness of a slab in millimetres is not taken for a storey
 * in centimetres. */
static room_size measure_rooms(const vrc_scene *scene, const face *walls, size_t count, bool is_inside_out)
{
    sample *heights = allocate((size_t)3 * MAX_SAMPLES, sizeof *heights);
    sample *widths = heights + MAX_SAMPLES, *lengths = widths + MAX_SAMPLES;
    double total = 0, passed = 0;
    int floored = 0;
    for (size_t i = 0; i < count; i++) total += walls[i].area;
    for (size_t i = 0, w = 0; i < MAX_SAMPLES; i++) {
        while (w + 1 < count && passed + walls[w].area < total * ((double)i + 0.5) / MAX_SAMPLES)
            passed += walls[w++].area;
        const vrc_triangle *t = &walls[w].corners;
        const float u = sqrtf(fmodf(0.5f + (float)i * 0.7548777f, 1)), v = fmodf((float)i * 0.5698403f, 1);
        const vrc_vec3 point = vrc_vec3_lerp(t->a, vrc_vec3_lerp(t->b, t->c, v), u);
        const vrc_aabb box = bounds_of(t);
        lengths[i] = (sample){hypotf(box.max.x - box.min.x, box.max.z - box.min.z), 1};
        /* A face with no floor beside it, such as the edge of a slab, counts only if all are so. */
        heights[i] = (sample){point.y - box.min.y, 1e-6f};
        float drop = INFINITY;
        for (int side = -1; side <= 1; side += 2) {
            const vrc_vec3 out = vrc_vec3_scale(walls[w].normal, (float)side);
            const vrc_vec3 from = vrc_vec3_add(point, vrc_vec3_scale(out, sqrtf(walls[w].area) / 100));
            vrc_hit hit;
            if (cast_down(scene, from, INFINITY, &hit)) {
                drop = fminf(drop, hit.t);
                heights[i] =
                    (sample){drop, fmaxf(heights[i].weight, hit.back_face != is_inside_out ? 1e-3f : 1)};
            }
            if (vrc_scene_cast_ray(scene, &(vrc_ray){from, 0, out, INFINITY}, NULL, &hit))
                widths[i] = (sample){fmaxf(widths[i].value, hit.t), 1};
        }
        floored += heights[i].weight == 1;
    }
    const room_size size = {quantile(heights, MAX_SAMPLES, 0.9f) / 0.9f, quantile(widths, MAX_SAMPLES, 0.75f),
                            quantile(lengths, MAX_SAMPLES, 0.75f), quantile(widths, MAX_SAMPLES, 0.5f),
                            floored};
    free(heights);
    return size;
}

float building_guess_scale(const vrc_scene *scene)
{
    const vrc_aabb all = vrc_scene_bounds(scene);
    face_list walls = {0};
    vrc_scene_visit_triangles(scene, &all, NULL, add_wall, &walls);
    const vrc_vec3 size = vrc_vec3_subtract(all.max, all.min);
    /* A bare floor has no walls to measure. In metres, this one would be a level plain of over 4 km. */
    const bool is_bare_floor = !walls.has_slope && size.y < 600 && fminf(size.x, size.z) > 4000;
    if (!walls.count) return is_bare_floor ? 0.001f : 1;
    qsort(walls.items, walls.count, sizeof *walls.items, largest_first);
    room_size room = measure_rooms(scene, walls.items, walls.count, false);
    const room_size flipped = walls.volume < 0 ? measure_rooms(scene, walls.items, walls.count, true) : room;
    const bool is_inside_out = flipped.floored > room.floored;
    if (is_inside_out) room = flipped;
    if (walls.count > (size_t)4 * SKYBOX_TRIANGLES) {
        const room_size rest = measure_rooms(scene, walls.items + SKYBOX_TRIANGLES,
                                             walls.count - SKYBOX_TRIANGLES, is_inside_out);
        if (rest.height < room.height / 12) room = rest;
    }
    free(walls.items);
    if (is_bare_floor && !room.floored) return 0.001f;
    /* Rooms are 1.7 m to 16 m high in centimetres, and 1.6 m to 40 m in millimetres. */
    if (room.height < 170 || room.height > 40000) return 1;
    const float scale = room.height < 1600 ? 0.01f : 0.001f;
    /* Towers in metres are as high as such rooms, but they would be short walls with little space between
     * them. */
    const bool has_space = room.width == 0 || room.width * scale > 0.6f;
    const bool is_roomy = room.wall_length * scale > 0.8f || room.usual_width * scale > 1.2f;
    return fminf(size.x, size.z) * scale > 1 && has_space && (is_roomy || scale < 0.005f) ? scale : 1;
}

typedef struct extent {
    vrc_aabb box;
    double area;
    size_t count;
} extent;

static bool extend(void *user, const vrc_scene_triangle *triangle)
{
    extent *e = user;
    const vrc_aabb box = bounds_of(&triangle->corners);
    e->box = e->count++ ? vrc_aabb_union(&e->box, &box) : box;
    e->area += face_of(&triangle->corners).area;
    return true;
}

static extent measure(const vrc_scene *scene, const vrc_aabb *box)
{
    extent e = {.box = *box};
    vrc_scene_visit_triangles(scene, box, NULL, extend, &e);
    return e;
}

vrc_aabb building_main_bounds(const vrc_scene *scene)
{
    const float min_gap = 50;
    const vrc_aabb bounds = vrc_scene_bounds(scene);
    if (!(bounds.min.x <= bounds.max.x) || vrc_vec3_distance(bounds.min, bounds.max) < min_gap) return bounds;

    /* Halving towards the side with more triangles finds the model. */
    vrc_aabb box = bounds;
    for (int i = 0; i < 120 && vrc_vec3_distance(box.min, box.max) > min_gap; i++) {
        const vrc_vec3 size = vrc_vec3_subtract(box.max, box.min),
                       mid = vrc_vec3_lerp(box.min, box.max, 0.5f);
        vrc_aabb low = box, high = box;
        if (size.x >= size.y && size.x >= size.z)
            low.max.x = high.min.x = mid.x;
        else if (size.z >= size.y)
            low.max.z = high.min.z = mid.z;
        else
            low.max.y = high.min.y = mid.y;
        box = measure(scene, &low).count >= measure(scene, &high).count ? low : high;
    }
    extent core = measure(scene, &box);
    for (size_t before = 0; core.count > before;) {
        const float gap = fmaxf(min_gap, vrc_vec3_distance(core.box.min, core.box.max));
        const vrc_vec3 margin = {gap, gap, gap};
        before = core.count;
        core = measure(
            scene, &(vrc_aabb){vrc_vec3_subtract(core.box.min, margin), vrc_vec3_add(core.box.max, margin)});
    }
    const extent all = measure(scene, &bounds);
    return core.area > 0.9 * all.area || all.count - core.count <= 1 ? core.box : bounds;
}

typedef struct wall_search {
    const vrc_scene *scene;
    extent walls;
} wall_search;

/* The rim of a site and a skybox have nothing below them on one side. */
static bool extend_by_wall(void *user, const vrc_scene_triangle *triangle)
{
    wall_search *s = user;
    const face f = face_of(&triangle->corners);
    if (!(f.area > 0.1f) || fabsf(f.normal.y) > 0.02f) return true;
    const vrc_vec3 middle =
        vrc_vec3_lerp(vrc_vec3_lerp(f.corners.a, f.corners.b, 0.5f), f.corners.c, 1.0f / 3);
    if (cast_down(s->scene, vrc_vec3_add(middle, f.normal), INFINITY, NULL) &&
        cast_down(s->scene, vrc_vec3_subtract(middle, f.normal), INFINITY, NULL))
        extend(&s->walls, triangle);
    return true;
}

static float plan_area(const vrc_aabb *box) { return (box->max.x - box->min.x) * (box->max.z - box->min.z); }

vrc_aabb building_find_focus(const vrc_scene *scene, const vrc_aabb *bounds)
{
    const float wide_site = 120 * 120, margin = 10;
    wall_search s = {.scene = scene};
    if (plan_area(bounds) > wide_site) vrc_scene_visit_triangles(scene, bounds, NULL, extend_by_wall, &s);
    const vrc_vec3 low = s.walls.box.min, high = s.walls.box.max;
    const vrc_aabb focus = {
        {fmaxf(low.x - margin, bounds->min.x), bounds->min.y, fmaxf(low.z - margin, bounds->min.z)},
        {fminf(high.x + margin, bounds->max.x), bounds->max.y, fminf(high.z + margin, bounds->max.z)}};
    return s.walls.count && plan_area(&focus) < plan_area(bounds) / 4 ? focus : *bounds;
}
