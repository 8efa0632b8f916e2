/* Polygon triangulation. */
#ifndef VRC_MODEL_POLYGON_H
#define VRC_MODEL_POLYGON_H

#include "model/loader.h"

typedef struct polygon {
    const vrc_vec3 *positions;
    const uint32_t *corners; /* Indices of positions. */
    uint32_t size;           /* At least 3. */
} polygon;

/* Scratch space that is reused between faces. Initialise it with {0}. */
typedef struct triangulator {
    LIST(struct ring_corner) ring;
    LIST(struct reflex_vertex) reflex;
    LIST(uint32_t) queue; /* Corners that may be ears. */
    size_t queue_head;
    bool has_found_ear; /* Since all corners were last queued. */
    uint64_t steps, corners_seen;
} triangulator;

#ifndef __cplusplus /* The math headers are not C++. */
#include "math/dvec3.h"

/* The front-facing normal. Its length is twice the face's area. */
dvec3 vrc_polygon_normal(const polygon *face);
#endif

/* Writes size - 2 triangles that cover the face and keep its winding, as corner indices from 0 to size - 1.
 * They are a fan from the first corner whenever that fan is valid. */
bool vrc_polygon_triangulate(loader *l, triangulator *clipper, const polygon *face, uint32_t *triangles);

#endif
