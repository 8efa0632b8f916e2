#include "motion/walker/triangle_cache.h"

#include "motion/local_scene.h"
#include "scene/edits.h"
#include "shape/bounds.h"

/* In radii of the capsule that is needed: the margin on all sides, and the length of the sweep. */
static const double MARGIN = 0.25, MIN_LENGTH = 1.5, MAX_LENGTH = 24;

/* The sweep is cut short where it has met this many triangles, since each one costs time in every step. */
enum { TARGET_COUNT = 12 };

/* A filter with a callback never compares equal, because the callback's answers can change. */
static bool filters_equal(const vrc_filter *a, const vrc_filter *b)
{
    return !a->accept && !b->accept && a->layers == b->layers && vrc_same_instance(a->ignore, b->ignore) &&
           vrc_same_instance(a->only, b->only);
}

bool vrc_triangle_cache_sync(vrc_triangle_cache *cache, const vrc_scene *scene, const vrc_filter *filter,
                             const vrc_upright_capsule *needed)
{
    const uint64_t revision = vrc_scene_level_revision(scene), last_revision = cache->revision;
    cache->revision = revision;
    if (cache->is_filled && cache->scene == scene && filters_equal(&cache->filter, filter) &&
        (revision == last_revision || !vrc_scene_level_edited_in(scene, last_revision, &cache->aabb)))
        return revision != last_revision && !vrc_triangle_cache_covers(cache, needed);
    cache->was_emptied = cache->scene == scene;
    cache->is_filled = false;
    cache->scene = scene;
    cache->filter = *filter;
    return true;
}

typedef struct refill {
    vrc_triangle_cache *cache;
    const affine *frame;
    double fraction, min_fraction; /* Of the sweep. */
} refill;

static vrc_aabb bounds_in_frame(const affine *frame, const vrc_near_triangle *triangle)
{
    const vrc_world_dtriangle t = vrc_triangle_in_frame(frame, triangle);
    const dvec3 half = d3(t.radius, t.radius, t.radius);
    return aabb_union(aabb_union(aabb_around(t.corner[0], half), aabb_around(t.corner[1], half)),
                      aabb_around(t.corner[2], half));
}

static double cache_triangle(void *user, const vrc_near_triangle *triangle, double lower_bound)
{
    refill *r = user;
    vrc_triangle_cache *cache = r->cache;
    cache->overflowed = cache->count == VRC_TRIANGLE_CACHE_CAPACITY;
    if (cache->overflowed) return -1;
    const vrc_aabb box = r->frame || triangle->radius > 0 ? bounds_in_frame(r->frame, triangle)
                                                          : aabb_of_triangle(&triangle->corners);
    const size_t i = cache->count;
    cache->low[0][i] = box.min.x, cache->low[1][i] = box.min.y, cache->low[2][i] = box.min.z;
    cache->high[0][i] = box.max.x, cache->high[1][i] = box.max.y, cache->high[2][i] = box.max.z;
    cache->triangles[cache->count++] = *triangle;
    cache->has_one_way |= triangle->is_one_way;
    if (cache->count > TARGET_COUNT) r->fraction = double_clamp(lower_bound, r->min_fraction, r->fraction);
    return r->fraction;
}

/* An edit or an overflow is likely to recur, so the next sweep is short. */
void vrc_triangle_cache_prefetch(vrc_triangle_cache *cache, const affine *frame,
                                 const vrc_upright_capsule *needed, dvec3 heading)
{
    if (vrc_triangle_cache_covers(cache, needed)) return;
    const bool is_short = cache->was_emptied || cache->overflowed;
    const double length = needed->radius * (is_short ? MARGIN : MAX_LENGTH);
    refill r = {cache, frame, 1, is_short ? 1 : MIN_LENGTH / MAX_LENGTH};
    cache->capsule = vrc_upright_expanded(needed, MARGIN * needed->radius);
    cache->direction = d3_unit_or(heading, d3(0, 0, 0));
    cache->is_filled = true;
    cache->overflowed = cache->was_emptied = cache->has_one_way = false;
    cache->count = 0;
    vrc_visit_swept_triangles(cache->scene, &cache->filter, vrc_world_region(frame, &cache->capsule),
                              vrc_to_world(frame, d3_scale(cache->direction, length)), cache_triangle, &r);
    cache->length = length * (cache->overflowed ? r.min_fraction : r.fraction);

    vrc_upright_capsule end = cache->capsule;
    end.base = d3_add_scaled(end.base, cache->direction, cache->length);
    cache->aabb =
        aabb_union(vrc_capsule_world_aabb(frame, &cache->capsule), vrc_capsule_world_aabb(frame, &end));
}
