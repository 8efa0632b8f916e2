/* The layout of vrc_model. libvrcollide-import also uses it, so the two libraries are released together. */
#ifndef VRC_MODEL_MODEL_INTERNAL_H
#define VRC_MODEL_MODEL_INTERNAL_H

#include "model/arena.h"

#include <vrcollide/model.h>

enum { MODEL_MAX_WARNINGS = 100 };

struct vrc_model {
    vrc_allocator allocator;
    arena memory; /* Holds all that the members below point to. */
    vrc_part *parts;
    vrc_frame *frames;
    const vrc_material **materials;
    const char *warnings[MODEL_MAX_WARNINGS + 1];
    size_t part_count, frame_count, material_count, warning_count;
    double offset[3], unit;
};

#endif
