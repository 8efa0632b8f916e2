#include "motion/walker/triangle_cache.h"

#include "motion/local_scene.h"
#include "scene/edits.h"
#include "shape/bounds.h"

/* A filter with a callback never compares equal, because the callback's answers can change. */
static bool filters_equal(const vrc_filter *a, const vrc_filter *b)
{
    return !a->accept && !b->accept && a->layers == b->layers && vrc_same_instance(a->ignore, b->ignore) &&
           vrc_same_instance(a->only, b->only);
}

static bool cache_covers(const vrc_triangle_cache *cache, const vrc_upright_capsule *capsule)
{
    const vrc_vec3 low = cache->box.min, high = cache->box.max;
    const dvec3 base = capsule->base;
    return cache->has_box && low.x <= base.x - capsule->radius && base.x + capsule->radius <= high.x &&
           low.z <= base.z - capsule->radius && base.z + capsule->radius <= high.z && low.y <= base.y &&
           base.y + capsule->height <= high.y;
}

bool vrc_triangle_cache_holds(const vrc_triangle_cache *cache, const vrc_upright_capsule *region)
{
    return !cache->overflowed && cache_covers(cache, region);
}

bool vrc_triangle_cache_sync(vrc_triangle_cache *cache, const vrc_scene *scene, const vrc_filter *filter,
                             const vrc_upright_capsule *needed)
{
    cache->has_box = cache->has_box && cache->scene == scene && filters_equal(&cache->filter, filter) &&
                     !vrc_scene_edited_in(scene, cache->revision, &cache->box);
    const uint64_t revision = vrc_scene_revision(scene);
    const bool has_changed = !cache->has_box || (revision != cache->revision && !cache_covers(cache, needed));
    cache->scene = scene;
    cache->revision = revision;
    cache->filter = *filter;
    return has_changed;
}

static bool cache_triangle(void *user, const vrc_scene_triangle *triangle)
{
    vrc_triangle_cache *cache = user;
    cache->overflowed = cache->count == VRC_TRIANGLE_CACHE_CAPACITY;
    if (cache->overflowed) return false;
    cache->bounds[cache->count] = aabb_of_triangle(&triangle->corners);
    cache->triangles[cache->count++] = *triangle;
    return true;
}

/* Returns whether all the triangles fit. */
static bool fetch(vrc_triangle_cache *cache, const vrc_upright_capsule *needed, dvec3 heading, double margin)
{
    vrc_upright_capsule wanted = vrc_upright_expanded(needed, margin);
    /* The shift is less than the margin, so the box still covers `needed`. */
    wanted.base = d3_add_scaled(wanted.base, d3_unit_or(heading, d3(0, 0, 0)), 0.9 * margin);
    cache->box = vrc_upright_bounds(&wanted);
    cache->has_box = true;
    cache->overflowed = false;
    cache->count = 0;
    vrc_scene_visit_triangles(cache->scene, &cache->box, &cache->filter, cache_triangle, cache);
    return !cache->overflowed;
}

/* Uses a small margin after a scene change or an overflow, because either is likely to recur. */
void vrc_triangle_cache_prefetch(vrc_triangle_cache *cache, const vrc_upright_capsule *needed, dvec3 heading)
{
    if (cache_covers(cache, needed)) return;
    if (cache->has_box && !cache->overflowed && fetch(cache, needed, heading, needed->radius)) return;
    fetch(cache, needed, heading, needed->radius / 6);
}
