/* The readers of the standard templates. Each starts at its object's first value, and closes the object. */
#ifndef VRC_MODEL_X_PARSER_H
#define VRC_MODEL_X_PARSER_H

#include "model/polygon_mesh.h"
#include "model/x/names.h"

typedef struct x_parser {
    loader *loader;
    x_objects objects;
    x_tokens *tokens; /* Points to objects.tokens. */
    x_names names;
    graph graph;
    polygon_mesh mesh;
    index_list integers; /* Working space. */
} x_parser;

/* Copies an object's name and GUID into the model's memory. */
x_object vrc_x_copy_object(x_parser *p, x_object object);

/* Returns the mesh's index in the graph, or GRAPH_NONE when the load has failed. */
uint32_t vrc_x_read_mesh(x_parser *p, const x_object *object);

/* Puts the material in a new slot. */
void vrc_x_read_material(x_parser *p, const x_object *object);

/* These add to the current mesh. Invalid data in them causes a warning. */
void vrc_x_read_material_list(x_parser *p, const x_object *object);
void vrc_x_read_normals(x_parser *p, const x_object *object);
void vrc_x_read_texcoords(x_parser *p, const x_object *object);
void vrc_x_read_colors(x_parser *p, const x_object *object);
void vrc_x_read_vertex_buffer(x_parser *p, const x_object *object);

/* Warns "the SUBJECT of mesh NAME PROBLEM". */
void vrc_x_warn_mesh(x_parser *p, const x_object *object, const char *subject, const char *problem);

#endif
