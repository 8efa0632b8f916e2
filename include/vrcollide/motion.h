/** @file
 * Includes the character controller, its headset queries, the rolling ball and the rigid bodies. */
#ifndef VRCOLLIDE_MOTION_H
#define VRCOLLIDE_MOTION_H

#include "ball.h"
#include "body.h"
#include "floor_map.h"
#include "headset.h"
#include "walker.h"

#endif
