/* The grammar of a .world file, which docs/worlds.md describes. */
#ifndef VRC_WORLD_STATEMENT_H
#define VRC_WORLD_STATEMENT_H

#include "core/lexer.h"
#include "world/geometry.h"

typedef enum vrc_statement_kind {
    VRC_STATEMENT_MODEL,
    VRC_STATEMENT_OBJECT,
    VRC_STATEMENT_GROUP,
    VRC_STATEMENT_START,
    VRC_STATEMENT_WAYPOINT,
    VRC_STATEMENT_FOG,
    VRC_STATEMENT_AMBIENT,
    VRC_STATEMENT_DIRECTIONAL,
    VRC_STATEMENT_POINT
} vrc_statement_kind;

/* Each member has its default unless the file gave it. An absent token has zero length. */
typedef struct vrc_statement {
    vrc_statement_kind kind;
    uint32_t line, version;
    vrc_token name, model, parent;
    vrc_token file, collision_file; /* For a shape, its keyword. */
    vrc_geometry geometry, collision_geometry;
    bool is_hidden, is_decoration, has_matrix;
    vrc_mat4 matrix;
    vrc_vec3 position, rotation, scale, direction;
    float color[4], heading, intensity, range, from, to;
    uint32_t layers, instance_flags;
} vrc_statement;

vrc_statement vrc_default_statement(vrc_statement_kind kind, uint32_t line);

/* Reads the line that gives the format's version. */
uint32_t vrc_read_world_version(vrc_lexer *lexer);

/* Returns false at the end of the file and after an error. */
bool vrc_read_statement(vrc_lexer *lexer, uint32_t version, vrc_statement *statement);

#endif
