/* The route of a track: its waypoints in order, of which the last is the finish line. Segment indices
 * continue from lap to lap, and segment n leads to waypoint n. */
#ifndef RALLY_ROUTE_H
#define RALLY_ROUTE_H

#include "vehicle.h"

vrc_vec3 route_waypoint(const vrc_world *track, size_t segment);

/* The unit vector along a segment. */
vrc_vec3 route_direction(const vrc_world *track, size_t segment);

/* The metres of a segment that are left from a position; negative past its end. */
float route_remaining(const vrc_world *track, size_t segment, vrc_vec3 position);

bool route_segment_is_done(const vrc_world *track, size_t segment, vrc_vec3 position);

/* The point of the route `ahead` metres on from a position, and `lane` metres to the right. */
vrc_vec3 route_point(const vrc_world *track, size_t segment, vrc_vec3 position, float ahead, float lane);

/* The controls that follow a lane. */
controls route_steer(const vrc_world *track, size_t segment, const vehicle *v, float lane);

#endif
