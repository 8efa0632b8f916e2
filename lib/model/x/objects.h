/* Groups a file's tokens into objects and references. */
#ifndef VRC_MODEL_X_OBJECTS_H
#define VRC_MODEL_X_OBJECTS_H

#include "model/x/templates.h"

typedef struct x_object {
    x_type type;
    file_location location;
    const char *name, *guid; /* Valid until the next object. Empty when there is none. */
} x_object;

typedef struct x_objects {
    x_tokens tokens;
    loader *loader;
    x_templates templates;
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
