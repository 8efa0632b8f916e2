/* The saved state of a system and of its bodies. */
#ifndef VRC_MOTION_BODY_STATE_H
#define VRC_MOTION_BODY_STATE_H

#include "motion/body/types.h"
#include "motion/state_archive.h"

#include <string.h>

/* One pass over a system, which measures, writes, checks or applies its state. */
typedef struct vrc_state_pass {
    vrc_archive archive;
    bool applies;    /* Otherwise the values that it reads are dropped. */
    bool lacks_room; /* For a body's ties. */
    const vrc_scene *scene;
    uint64_t created_count;
    size_t padding; /* The bytes that unused contacts would take. They keep the size constant. */
} vrc_state_pass;

/* Gives a new body of a system the numbers by which a restore recognises it. */
void vrc_body_set_identity(vrc_body *body);

/* All that lasts from one step to the next, but for the ties. */
void vrc_archive_body(vrc_state_pass *pass, vrc_body *body);

#endif
