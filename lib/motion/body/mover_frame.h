/* Where a mover is during one substep of one body. A system keeps the latest of these, only to save work. */
#ifndef VRC_MOTION_BODY_MOVER_FRAME_H
#define VRC_MOTION_BODY_MOVER_FRAME_H

#include "math/aabb.h"
#include "scene/instance_path.h"

enum { VRC_MOVER_FRAMES = 32 };

/* Each pair is for the substep's start and end. */
typedef struct vrc_mover_frame {
    uint64_t opening; /* Of the local scene that it belongs to, or zero. */
    uint32_t substep;
    vrc_instance_path path;
    affine to_scene[2], from_scene[2]; /* To and from the mover's present pose. */
    /* The bounds of its mesh are the intersection of three slabs. These give a point's distances along their
     * normals. */
    affine to_slabs[2];
    daabb slabs;
    affine present_to_slabs;
} vrc_mover_frame;

#endif
