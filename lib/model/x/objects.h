/* Groups a file's tokens into objects and references. */
#ifndef VRC_MODEL_X_OBJECTS_H
#define VRC_MODEL_X_OBJECTS_H

#include "model/x/tokens.h"

/* The templates that we read, and then the other things that an object can hold. */
typedef enum x_type {
    X_FRAME,
    X_MATRIX,
    X_MESH,
    X_NORMALS,
    X_TEXCOORDS,
    X_COLORS,
    X_MATERIAL_LIST,
    X_MATERIAL,
    X_TEXTURE,
    X_DECL_DATA,
    X_FVF_DATA,
    X_PATCH_MESH,
    X_PATCH_MESH_9,
    X_PROGRESSIVE_MESH,
    X_TEMPLATE,
    X_OTHER,
    X_REFERENCE,
    X_NO_MORE /* The closing brace of the object that was open, or the end of the file or of the load. */
} x_type;

typedef struct x_object {
    x_type type;
    file_location location;
    const char *name, *guid; /* Valid until the next object. Empty when there is none. */
} x_object;

typedef struct x_objects {
    x_tokens tokens;
    loader *loader;
    uint64_t depth; /* How many objects are open. */
    char name[X_MAX_TEXT + 1];
    size_t name_length;
    char guid[X_GUID_LENGTH + 1];
} x_objects;

/* Does one of three things: opens the next child object and stops at its first value, reads a whole
 * reference, or closes the open object. Skipped tokens cause a warning. */
x_object vrc_x_next_object(x_objects *o);

/* Skips the rest of the open object and closes it. */
void vrc_x_close_object(x_objects *o);

/* The same, when the first token of the rest has been taken already. */
void vrc_x_close_object_from(x_objects *o, x_token token);

/* Closes an object that was just opened. A reference needs no closing, and leaves a warning. */
void vrc_x_skip_object(x_objects *o, const x_object *object);

#endif
