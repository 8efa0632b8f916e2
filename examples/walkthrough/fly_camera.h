/* A free camera and a small aeroplane. Each turns and moves in its own frame. */
#ifndef WALKTHROUGH_FLY_CAMERA_H
#define WALKTHROUGH_FLY_CAMERA_H

#include "common.h"

typedef struct fly_camera {
    vrc_mat4 camera, aeroplane;
    bool is_alone; /* The aeroplane and the walker are not drawn, until the aeroplane is next steered. */
    gpu_model model;
} fly_camera;

fly_camera fly_camera_create(app *a);
void fly_camera_destroy(fly_camera *f);

/* Starts from a view, with the aeroplane ahead of it. */
void fly_camera_begin(fly_camera *f, const vrc_mat4 *view, const vrc_scene *scene);

/* The camera passes through walls; the aeroplane slides along them. */
void fly_camera_step(fly_camera *f, const input *in, const vrc_scene *scene, float dt);

#endif
