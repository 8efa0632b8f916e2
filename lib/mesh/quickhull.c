#include "mesh/quickhull.h"

#include "core/error.h"
#include "core/memory.h"
#include "math/vec3.h"
#include "shape/predicates.h"

#define NONE UINT32_MAX

typedef struct face {
    uint32_t vertices[3];
    uint32_t neighbours[3]; /* Across the edge from each vertex to the next. */
    uint32_t outside;       /* The first of the points that are in front of it and assigned to it. */
    uint32_t next;          /* In the list of visible, new or free faces. */
    bool is_removed, is_queued;
} face;

typedef struct builder {
    const vrc_vec3 *points;
    face *faces;
    uint32_t *next_outside; /* For each point. */
    uint32_t *face_from; /* For each vertex of the horizon, the new face whose horizon edge starts there. */
    uint32_t *queue;     /* A stack of the faces that may have outside points. */
    uint32_t faces_used, first_free, queue_count;
} builder;

static vrc_exact_plane plane_of(const builder *b, const face *f)
{
    return vrc_exact_plane_through(&b->points[f->vertices[0]], &b->points[f->vertices[1]],
                                   &b->points[f->vertices[2]]);
}

static bool is_in_front(const builder *b, const face *f, uint32_t point)
{
    const vrc_exact_plane plane = plane_of(b, f);
    return vrc_side_of_plane(&plane, &b->points[point]) > 0;
}

static uint32_t add_face(builder *b, uint32_t v0, uint32_t v1, uint32_t v2, uint32_t next)
{
    const bool is_reused = b->first_free != NONE;
    const uint32_t index = is_reused ? b->first_free : b->faces_used++;
    face *f = &b->faces[index];
    if (is_reused) b->first_free = f->next;
    *f = (face){{v0, v1, v2}, {NONE, NONE, NONE}, NONE, next, false, is_reused && f->is_queued};
    return index;
}

/* Gives a point to the first face of a list that has it in front. It is inside the hull if none has. */
static void assign(builder *b, uint32_t point, uint32_t faces)
{
    while (faces != NONE && !is_in_front(b, &b->faces[faces], point)) faces = b->faces[faces].next;
    if (faces == NONE) return;
    face *f = &b->faces[faces];
    b->next_outside[point] = f->outside;
    f->outside = point;
    if (!f->is_queued) b->queue[b->queue_count++] = faces;
    f->is_queued = true;
}

static uint32_t farthest_outside(const builder *b, const face *f)
{
    const dvec3 normal = plane_of(b, f).normal;
    uint32_t farthest = f->outside;
    for (uint32_t i = f->outside; i != NONE; i = b->next_outside[i])
        if (d3_dot(normal, d3_sub(d3_from(b->points[i]), d3_from(b->points[farthest]))) > 0) farthest = i;
    return farthest;
}

/* Removes the faces that the apex is in front of, which start from `first` and are connected. Returns the
 * list of new faces, one for each edge of the horizon. */
static uint32_t replace_visible(builder *b, uint32_t first, uint32_t apex)
{
    uint32_t last = first, added = NONE;
    b->faces[first].is_removed = true;
    b->faces[first].next = NONE;
    for (uint32_t i = first; i != NONE; i = b->faces[i].next)
        for (int k = 0; k < 3; k++) {
            const uint32_t across = b->faces[i].neighbours[k];
            face *other = &b->faces[across];
            if (other->is_removed) continue;
            if (is_in_front(b, other, apex)) {
                other->is_removed = true;
                other->next = NONE;
                last = b->faces[last].next = across;
                continue;
            }
            const uint32_t from = b->faces[i].vertices[k], to = b->faces[i].vertices[(k + 1) % 3];
            b->face_from[from] = added = add_face(b, from, to, apex, added);
            b->faces[added].neighbours[0] = across;
            for (int j = 0; j < 3; j++)
                if (other->vertices[j] == to) other->neighbours[j] = added;
        }
    for (uint32_t i = added; i != NONE; i = b->faces[i].next) {
        const uint32_t following = b->face_from[b->faces[i].vertices[1]];
        b->faces[i].neighbours[1] = following;
        b->faces[following].neighbours[2] = i;
    }
    return added;
}

static void add_apex(builder *b, uint32_t first)
{
    const uint32_t added = replace_visible(b, first, farthest_outside(b, &b->faces[first]));
    for (uint32_t i = first, next_face; i != NONE; i = next_face) {
        face *removed = &b->faces[i];
        for (uint32_t point = removed->outside, next; point != NONE; point = next) {
            next = b->next_outside[point];
            assign(b, point, added);
        }
        next_face = removed->next;
        removed->outside = NONE;
        removed->next = b->first_free;
        b->first_free = i;
    }
}

/* Chooses four points that span a large tetrahedron, and returns how many dimensions the set has. Each is the
 * farthest from the point, line or plane of those before it. */
static int find_tetrahedron(const vrc_vec3 *points, uint32_t count, uint32_t corners[4])
{
    double size = 0;
    corners[0] = 0;
    for (uint32_t i = 0; i < count; i++) {
        size = double_max(size, v3_max_abs(points[i]));
        if (points[i].x < points[corners[0]].x) corners[0] = i;
    }
    dvec3 axes[3];
    for (int dimension = 0; dimension < 3; dimension++) {
        /* Rounding to floats takes the points of a plane off it, and tilts it, by less than this. */
        double farthest = 4 * FLT_EPSILON * size;
        corners[dimension + 1] = NONE;
        for (uint32_t i = 0; i < count; i++) {
            dvec3 offset = d3_sub(d3_from(points[i]), d3_from(points[corners[0]]));
            for (int k = 0; k < dimension; k++)
                offset = d3_add_scaled(offset, axes[k], -d3_dot(offset, axes[k]));
            const double distance = d3_length(offset);
            if (distance <= farthest) continue;
            farthest = distance;
            corners[dimension + 1] = i;
            axes[dimension] = d3_scale(offset, 1 / distance);
        }
        if (corners[dimension + 1] == NONE) return dimension;
    }
    return 3;
}

static void build(builder *b, uint32_t count, const uint32_t corners[4])
{
    /* Two faces back to back, and then the fourth corner as an ordinary apex. */
    const uint32_t front = add_face(b, corners[0], corners[1], corners[2], NONE);
    const uint32_t back = add_face(b, corners[2], corners[1], corners[0], front);
    for (int k = 0; k < 3; k++) b->faces[front].neighbours[k] = back, b->faces[back].neighbours[k] = front;
    const uint32_t visible = is_in_front(b, &b->faces[front], corners[3]) ? front : back;
    const uint32_t base = visible == front ? back : front;
    b->faces[base].next = replace_visible(b, visible, corners[3]);
    for (uint32_t i = 0; i < count; i++) assign(b, i, base);

    while (b->queue_count > 0) {
        const uint32_t index = b->queue[--b->queue_count];
        b->faces[index].is_queued = false;
        if (b->faces[index].outside != NONE) add_apex(b, index);
    }
}

vrc_status vrc_quickhull(const vrc_vec3 *points, uint32_t count, const vrc_allocator *allocator,
                         uint32_t **indices, uint32_t *triangle_count, vrc_error *error)
{
    if (count == 0)
        return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "a hull needs points, and there are none");
    static const char *const flat[] = {"at one place", "on one line", "in one plane"};
    uint32_t corners[4];
    const int dimensions = find_tetrahedron(points, count, corners);
    if (dimensions < 3)
        return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "the hull would be flat: all points are %s",
                        flat[dimensions]);

    /* A hull has under 2n faces. Up to n new ones are made before those that they replace are freed. */
    const size_t max_faces = 3 * (size_t)count + 1;
    builder b = {points,
                 vrc_allocate(allocator, max_faces, sizeof(face)),
                 vrc_allocate(allocator, count, sizeof(uint32_t)),
                 vrc_allocate(allocator, count, sizeof(uint32_t)),
                 vrc_allocate(allocator, max_faces, sizeof(uint32_t)),
                 .first_free = NONE};
    *indices = NULL;
    *triangle_count = 0;
    if (b.faces && b.next_outside && b.face_from && b.queue) {
        build(&b, count, corners);
        *indices = vrc_allocate(allocator, b.faces_used, 3 * sizeof **indices);
    }
    for (uint32_t i = 0; *indices && i < b.faces_used; i++) {
        if (b.faces[i].is_removed) continue;
        for (int k = 0; k < 3; k++) (*indices)[3 * (size_t)*triangle_count + k] = b.faces[i].vertices[k];
        ++*triangle_count;
    }
    vrc_release(allocator, b.faces);
    vrc_release(allocator, b.next_outside);
    vrc_release(allocator, b.face_from);
    vrc_release(allocator, b.queue);
    return *indices ? VRC_OK : vrc_fail(error, VRC_ERROR_OUT_OF_MEMORY, "no memory for the hull");
}
