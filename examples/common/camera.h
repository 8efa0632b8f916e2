/* Cameras, and one that orbits a point. */
#ifndef COMMON_CAMERA_H
#define COMMON_CAMERA_H

#include <vrcollide/vrcollide.h>

#include "input.h"

typedef struct camera {
    vrc_mat4 pose; /* Rigid; it faces along its -z. */
    float angle;   /* The vertical field of view, in radians. */
    float near_distance, far_distance;
    float orthographic_height; /* If positive, the view is orthographic and this many metres high. */
} camera;

/* An upright camera of 60 degrees that sees from 0.05 to 2000 metres. */
camera camera_looking(vrc_vec3 eye, vrc_vec3 target);

vrc_vec3 camera_position(const camera *cam);
vrc_mat4 camera_view(const camera *cam);
vrc_mat4 camera_projection(const camera *cam, float aspect);
vrc_mat4 camera_to_clip(const camera *cam, float aspect);
vrc_frustum camera_frustum(const camera *cam, float aspect);

/* The ray, with a unit direction, through a point of the picture given like input::cursor. */
vrc_ray camera_ray(const camera *cam, float aspect, input_pair cursor);

typedef struct orbit {
    vrc_vec3 target;
    float yaw;       /* Zero looks along -z. */
    float elevation; /* Above the horizon. */
    float distance, min_distance, max_distance;
} orbit;

/* An orbit from which all of a box is seen, a little from above. */
orbit orbit_around(vrc_aabb box);

/* Dragging with `button` or the right stick turns the orbit, and the wheel zooms it. */
void orbit_steer(orbit *o, const input *in, int button, float dt);

/* Its near and far distances suit the orbit's size. */
camera orbit_camera(const orbit *o);

#endif
