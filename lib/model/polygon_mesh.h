/* A mesh as files store it: polygons, several materials, and separately indexed normals. It is converted to
 * one indexed triangle list (a submesh) for each material. */
#ifndef VRC_MODEL_POLYGON_MESH_H
#define VRC_MODEL_POLYGON_MESH_H

#include "model/graph.h"
#include "model/polygon.h"

typedef struct texcoord {
    float uv[2];
} texcoord;

typedef struct color {
    float rgba[4];
} color;

typedef LIST(uint32_t) index_list;

/* Initialise it with {0}. All meshes of a file reuse one polygon_mesh and its memory. */
typedef struct polygon_mesh {
    const char *name;
    file_location location;
    LIST(vrc_vec3) positions;  /* Finite. */
    LIST(texcoord) texcoords;  /* One per position, or none. */
    LIST(color) colors;        /* One per position, or none. */
    index_list face_sizes;     /* A face of under three corners gives no triangle. */
    index_list corners;        /* Indices of positions, face after face; fewer than 2^32. */
    LIST(vrc_vec3) normals;    /* Any values, or none. */
    index_list normal_corners; /* Normal indices, one per corner. Empty if normals are per position. */
    index_list face_slots;     /* Material slots from 0 to slot_count, one per face. Empty if all are 0. */
    uint32_t first_slot;       /* Where slot 0 is in graph::materials. */
    uint32_t slot_count;       /* A face in this slot has no material. */
    bool is_left_handed;       /* The mesh must be mirrored in z. */
    bool mirror_flips_winding; /* In its format, a mirroring transform flips the front-face winding. */

    /* Working space. */
    triangulator clipper;
    LIST(struct dvec3) normal_sums;
    LIST(struct split_vertex) vertices;
    LIST(struct smooth_group) groups;
    LIST(struct face_range) sorted_faces;
    index_list slot_ends, latest_vertex, face_vertices;
} polygon_mesh;

/* Clears the mesh for reuse. The name must be in the model's memory. */
void vrc_polygon_mesh_begin(polygon_mesh *m, const char *name, file_location location);

/* Triangulates the mesh and adds it to the graph. Returns its index there, or GRAPH_NONE. */
uint32_t vrc_polygon_mesh_finish(polygon_mesh *m, graph *g);

/* Adds the positions and colours to the graph as loose points. Returns the index there, or GRAPH_NONE. */
uint32_t vrc_polygon_mesh_finish_points(polygon_mesh *m, graph *g);

/* Computes normals with a crease angle, for formats in which shared positions do not imply smoothness. */
bool vrc_polygon_mesh_add_creased_normals(polygon_mesh *m, loader *l);

/* Gives every normal unit length, computing those that are missing or have no direction. */
bool vrc_polygon_mesh_repair_normals(polygon_mesh *m, loader *l);

/* Zeroes non-finite positions, or fails if a face uses one. `location` is that of the first. */
bool vrc_polygon_mesh_repair_positions(polygon_mesh *m, loader *l, file_location location);

/* Makes the texture coordinates and colours finite. */
void vrc_polygon_mesh_repair_attributes(polygon_mesh *m, loader *l);

#endif
