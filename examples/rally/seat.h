/* Poses a standing figure so that it sits on a vehicle. */
#ifndef RALLY_SEAT_H
#define RALLY_SEAT_H

#include <vrcollide/vrcollide.h>

/* The position of each particle on a vehicle with these bounds, for free(). The body is in its rest pose, and
 * both face -z. Its limbs are found by their shape, so only its left and right hands need be known. */
vrc_vec3 *seated_pose(const vrc_body *body, const uint32_t hands[2], vrc_aabb vehicle);

#endif
