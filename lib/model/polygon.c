/* Ear clipping (Meisters, 1975). Only a reflex (non-convex) vertex can lie inside an ear. The reflex vertices
 * are kept in a k-d tree, so each ear test visits only the nearby ones. */
#include "model/polygon.h"

#include "math/dvec3.h"

#include <stdlib.h>

/* Some polygons make the tree ineffective. These constants bound the work of a whole load. */
enum { BASE_STEPS = 10000000, STEPS_PER_CORNER = 500 };

typedef struct point {
    double x, y;
} point;

typedef struct ring_corner {
    point at;
    uint32_t previous, next;
    uint32_t reflex_index; /* Its index in the tree, or NOT_REFLEX. */
    size_t queue_index;    /* The index of its latest queue entry. Earlier entries are stale. */
} ring_corner;

#define NOT_REFLEX UINT32_MAX

/* A node of the implicit k-d tree. The middle element of a range is the root of that range's subtree. */
typedef struct reflex_vertex {
    point at;
    point min, max; /* The bounds of its subtree. */
    uint32_t corner;
    uint32_t live_count; /* The vertices in its subtree that are still reflex. */
} reflex_vertex;

typedef struct ear {
    point a, b, c;
    point min, max;
} ear;

static dvec3 corner_of(const polygon *face, uint32_t i) { return d3_from(face->positions[face->corners[i]]); }

/* The normal of the fan's triangle that ends at corner i. */
static dvec3 fan_normal(const polygon *face, uint32_t i)
{
    const dvec3 apex = corner_of(face, 0);
    return d3_cross(d3_sub(corner_of(face, i - 1), apex), d3_sub(corner_of(face, i), apex));
}

dvec3 vrc_polygon_normal(const polygon *face)
{
    dvec3 sum = fan_normal(face, 2);
    for (uint32_t i = 3; i < face->size; i++) sum = d3_add(sum, fan_normal(face, i));
    return sum;
}

static bool is_fan_valid(const polygon *face, dvec3 normal)
{
    for (uint32_t i = 2; i < face->size; i++)
        if (d3_dot(fan_normal(face, i), normal) < 0) return false;
    return true;
}

/* Positive when a, b and c have the same winding as the face. */
static double orient2d(point a, point b, point c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static double orient2d_at(const ring_corner *ring, uint32_t i)
{
    return orient2d(ring[ring[i].previous].at, ring[i].at, ring[ring[i].next].at);
}

static bool is_same(point a, point b) { return a.x == b.x && a.y == b.y; }
static point point_min(point a, point b) { return (point){double_min(a.x, b.x), double_min(a.y, b.y)}; }
static point point_max(point a, point b) { return (point){double_max(a.x, b.x), double_max(a.y, b.y)}; }

/* Projects to 2D by dropping the normal's dominant axis, which keeps the other coordinates exact. */
static point project(dvec3 p, dvec3 normal)
{
    const dvec3 size = d3_abs(normal);
    if (size.x >= size.y && size.x >= size.z) return (point){p.y, normal.x > 0 ? p.z : -p.z};
    if (size.y >= size.z) return (point){p.z, normal.y > 0 ? p.x : -p.x};
    return (point){p.x, normal.z > 0 ? p.y : -p.y};
}

static int order(double a, double b, const reflex_vertex *first, const reflex_vertex *second)
{
    return a != b ? (a > b) - (a < b) : (first->corner > second->corner) - (first->corner < second->corner);
}

static int by_x(const void *a, const void *b)
{
    return order(((const reflex_vertex *)a)->at.x, ((const reflex_vertex *)b)->at.x, a, b);
}

static int by_y(const void *a, const void *b)
{
    return order(((const reflex_vertex *)a)->at.y, ((const reflex_vertex *)b)->at.y, a, b);
}

static void build_tree(reflex_vertex *reflex, size_t count)
{
    if (count == 0) return;
    point min = reflex[0].at, max = min;
    for (size_t i = 1; i < count; i++) {
        min = point_min(min, reflex[i].at);
        max = point_max(max, reflex[i].at);
    }
    qsort(reflex, count, sizeof *reflex, max.x - min.x > max.y - min.y ? by_x : by_y);
    reflex_vertex *root = &reflex[count / 2];
    *root = (reflex_vertex){root->at, min, max, root->corner, (uint32_t)count};
    build_tree(reflex, count / 2);
    build_tree(root + 1, count - count / 2 - 1);
}

static void remove_reflex(triangulator *clipper, ring_corner *corner)
{
    if (corner->reflex_index == NOT_REFLEX) return;
    for (size_t begin = 0, end = clipper->reflex.count;;) {
        const size_t middle = begin + (end - begin) / 2;
        clipper->reflex.items[middle].live_count--;
        if (middle == corner->reflex_index) break;
        if (middle < corner->reflex_index)
            begin = middle + 1;
        else
            end = middle;
    }
    corner->reflex_index = NOT_REFLEX;
}

static bool is_outside_edge(point a, point b, const reflex_vertex *box)
{
    const point innermost = {b.y > a.y ? box->min.x : box->max.x, b.x > a.x ? box->max.y : box->min.y};
    return orient2d(a, b, innermost) < 0;
}

static bool is_disjoint(const ear *e, const reflex_vertex *box)
{
    return box->min.x > e->max.x || box->max.x < e->min.x || box->min.y > e->max.y || box->max.y < e->min.y ||
           is_outside_edge(e->c, e->a, box) || is_outside_edge(e->a, e->b, box) ||
           is_outside_edge(e->b, e->c, box);
}

/* A face with a hole repeats some points. A point that coincides with an ear's corner does not block it. */
static bool contains(const ear *e, point p)
{
    return orient2d(e->c, e->a, p) >= 0 && orient2d(e->a, e->b, p) >= 0 && orient2d(e->b, e->c, p) >= 0 &&
           !is_same(p, e->a) && !is_same(p, e->b) && !is_same(p, e->c);
}

static bool contains_reflex(triangulator *clipper, const ear *e, const reflex_vertex *reflex, size_t count)
{
    if (count == 0) return false;
    clipper->steps++;
    const reflex_vertex *root = &reflex[count / 2];
    if (!root->live_count || is_disjoint(e, root)) return false;
    return (contains(e, root->at) && clipper->ring.items[root->corner].reflex_index != NOT_REFLEX) ||
           contains_reflex(clipper, e, reflex, count / 2) ||
           contains_reflex(clipper, e, root + 1, count - count / 2 - 1);
}

static bool is_ear(triangulator *clipper, uint32_t i)
{
    const ring_corner *ring = clipper->ring.items;
    const double area = orient2d_at(ring, i);
    if (area <= 0) return area == 0;
    const point a = ring[ring[i].previous].at, b = ring[i].at, c = ring[ring[i].next].at;
    const ear e = {a, b, c, point_min(a, point_min(b, c)), point_max(a, point_max(b, c))};
    return !contains_reflex(clipper, &e, clipper->reflex.items, clipper->reflex.count);
}

static bool make_ring(loader *l, triangulator *clipper, const polygon *face, dvec3 normal)
{
    const uint32_t size = face->size;
    clipper->reflex.count = 0;
    if (!list_reset(l, clipper->ring, size) || !list_reserve(l, clipper->reflex, size)) return false;
    ring_corner *ring = clipper->ring.items;
    reflex_vertex *reflex = clipper->reflex.items;
    for (uint32_t i = 0; i < size; i++)
        ring[i] = (ring_corner){project(corner_of(face, i), normal), (i ? i : size) - 1, (i + 1) % size,
                                NOT_REFLEX, 0};
    for (uint32_t i = 0; i < size; i++)
        if (orient2d_at(ring, i) <= 0)
            reflex[clipper->reflex.count++] = (reflex_vertex){.at = ring[i].at, .corner = i};
    build_tree(reflex, clipper->reflex.count);
    for (uint32_t i = 0; i < clipper->reflex.count; i++) ring[reflex[i].corner].reflex_index = i;
    return true;
}

/* Moves a corner to the back of the queue, even if it is already queued. This spreads the ears around the
 * face, which avoids long triangles. */
static bool enqueue(loader *l, triangulator *clipper, uint32_t i)
{
    clipper->ring.items[i].queue_index = clipper->queue.count;
    return list_add(l, clipper->queue, i);
}

static bool enqueue_all(loader *l, triangulator *clipper, uint32_t first)
{
    clipper->queue.count = clipper->queue_head = 0;
    clipper->has_found_ear = false;
    for (uint32_t i = first; enqueue(l, clipper, i);) {
        i = clipper->ring.items[i].next;
        if (i == first) return true;
    }
    return false;
}

/* A self-intersecting face can run out of ears. It has no correct triangulation, so `fallback` is clipped. */
static uint32_t next_ear(loader *l, triangulator *clipper, uint32_t fallback)
{
    do {
        while (clipper->queue_head < clipper->queue.count) {
            const size_t queue_index = clipper->queue_head++;
            const uint32_t i = clipper->queue.items[queue_index];
            if (++clipper->steps > BASE_STEPS + STEPS_PER_CORNER * clipper->corners_seen) {
                vrc_loader_stop(l, VRC_ERROR_LIMIT, NO_LOCATION,
                                "a face of %llu corners is too tangled to cut into triangles",
                                (unsigned long long)clipper->ring.count);
                return fallback;
            }
            if (clipper->ring.items[i].queue_index != queue_index || !is_ear(clipper, i)) continue;
            clipper->has_found_ear = true;
            return i;
        }
    } while (clipper->has_found_ear && enqueue_all(l, clipper, fallback));
    return fallback;
}

/* In a simple polygon, clipping an ear can change the ear status of its two neighbours only. */
static bool clip_ears(loader *l, triangulator *clipper, uint32_t size, uint32_t *triangle)
{
    ring_corner *ring = clipper->ring.items;
    clipper->corners_seen += size;
    enqueue_all(l, clipper, 0);
    for (uint32_t fallback = 0; size >= 3 && loader_ok(l); size--, triangle += 3) {
        const uint32_t i = size > 3 ? next_ear(l, clipper, fallback) : fallback;
        const uint32_t previous = triangle[0] = ring[i].previous;
        triangle[1] = i;
        const uint32_t next = fallback = triangle[2] = ring[i].next;
        ring[previous].next = next;
        ring[next].previous = previous;
        remove_reflex(clipper, &ring[i]);
        if (orient2d_at(ring, previous) > 0) remove_reflex(clipper, &ring[previous]);
        if (orient2d_at(ring, next) > 0) remove_reflex(clipper, &ring[next]);
        enqueue(l, clipper, previous);
        enqueue(l, clipper, next);
    }
    return loader_ok(l);
}

bool vrc_polygon_triangulate(loader *l, triangulator *clipper, const polygon *face, uint32_t *triangles)
{
    if (face->size > 3) {
        const dvec3 normal = vrc_polygon_normal(face);
        if (!is_fan_valid(face, normal))
            return make_ring(l, clipper, face, normal) && clip_ears(l, clipper, face->size, triangles);
    }
    for (uint32_t i = 2; i < face->size; i++, triangles += 3) {
        triangles[0] = 0;
        triangles[1] = i - 1;
        triangles[2] = i;
    }
    return true;
}
