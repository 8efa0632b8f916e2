/* Lookup by name. The names are sorted, not hashed, so that no set of names makes lookup slow. */
#ifndef VRC_WORLD_NAMES_H
#define VRC_WORLD_NAMES_H

#include "core/array.h"

typedef struct vrc_name {
    const char *text;
    uint32_t item; /* The index of the named item. */
    uint32_t line;
} vrc_name;

typedef struct vrc_names {
    vrc_array array;
    bool is_case_sensitive;
} vrc_names;

/* Call this between the last vrc_array_append of a vrc_name and the first search. */
void vrc_names_sort(vrc_names *names);

/* Of the names that match, the one with the lowest item; or NULL. */
const vrc_name *vrc_names_find(const vrc_names *names, const char *text);

/* Of the names that repeat another, the one with the lowest item; or NULL. */
const vrc_name *vrc_names_first_duplicate(const vrc_names *names);

#endif
