/* Building and placing a body. */
#ifndef VRC_MOTION_BODY_BODY_INTERNAL_H
#define VRC_MOTION_BODY_BODY_INTERNAL_H

#include "motion/body/types.h"

/* Allocates a body as one block, not yet placed or in a system. Returns NULL if out of memory. */
vrc_body *vrc_body_assemble(const vrc_skeleton *skeleton, const vrc_allocator *allocator);

/* Whether a transform is NULL, or a rotation and a translation. */
bool vrc_is_rigid_transform(const vrc_mat4 *transform);

void vrc_body_take_rest_pose(vrc_body *body, const affine *placement);

/* vrc_body_transform() in double precision. */
affine vrc_body_frame(const vrc_body *body);

#endif
