/* What an OBJ file holds, once it is parsed. */
#ifndef VRC_IMPORT_OBJ_CONTENT_H
#define VRC_IMPORT_OBJ_CONTENT_H

#include "import/obj/materials.h"
#include "model/polygon_mesh.h"

/* Indices from 0, or GRAPH_NONE. Only the position is known to be in range. */
typedef struct obj_corner {
    uint32_t position, texcoord, normal;
} obj_corner;

/* Consecutive faces or points with one group and one material. Each run becomes a part. */
typedef struct obj_run {
    uint32_t node, slot;
    size_t first_face, face_count, first_corner, corner_count;
    bool is_points, has_normals;
    file_location line;
} obj_run;

typedef struct obj_content {
    LIST(vrc_vec3) positions, normals;
    LIST(color) colors; /* None, or one for each position. */
    LIST(texcoord) texcoords;
    LIST(obj_corner) corners;
    index_list face_sizes;
    LIST(obj_run) runs;
    obj_materials materials;
} obj_content;

/* Adds each run to the graph as a mesh of its node. */
bool vrc_obj_add_meshes(const obj_content *content, graph *g);

#endif
