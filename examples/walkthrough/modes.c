/* Changes of mode, which keep the viewer's place, and the camera of each mode. */
#include <math.h>

#include "landing.h"
#include "walkthrough.h"

const char *const mode_names[MODE_COUNT] = {"walk", "mouse", "fly", "orbit"};

vrc_mat4 viewer_pose(const walkthrough *w)
{
    return w->is_aloft ? w->fly_camera.camera : player_view(&w->player, w->level, false);
}

float viewer_heading(const walkthrough *w)
{
    if (!w->is_aloft) return w->player.yaw;
    /* A camera that looks straight down faces where the top of its picture is. */
    const vrc_mat4 *pose = &w->fly_camera.camera;
    vrc_vec3 ahead = vrc_mat4_transform_direction(pose, (vrc_vec3){0, 0, -1});
    if (fabsf(ahead.y) > 0.97f) ahead = vrc_mat4_transform_direction(pose, (vrc_vec3){0, -ahead.y, 0});
    return atan2f(-ahead.x, -ahead.z);
}

void put_walker(walkthrough *w, vrc_vec3 feet)
{
    player *p = &w->player;
    p->yaw = viewer_heading(w);
    if (!p->has_spawn) p->spawn = (place){feet, p->yaw, ""};
    p->has_spawn = true;
    player_teleport(p, feet);
    w->is_aloft = false;
    w->tour.is_running = false;
}

static bool land(walkthrough *w)
{
    const vrc_vec3 eye = vrc_mat4_position(&w->fly_camera.camera);
    vrc_vec3 feet = w->player.body->position;
    const bool has_moved = !w->player.has_spawn || vrc_vec3_distance(eye, w->player.body->eye) > 0.01f;
    if (has_moved && !find_landing(w->player.walker, w->level->solid, eye, &feet)) return false;
    const vrc_vec3 ahead = vrc_mat4_transform_direction(&w->fly_camera.camera, (vrc_vec3){0, 0, -1});
    w->player.pitch = clamp(atan2f(ahead.y, hypotf(ahead.x, ahead.z)), -MAX_PITCH, MAX_PITCH);
    w->player.yaw = viewer_heading(w);
    if (has_moved) put_walker(w, feet);
    w->is_aloft = false;
    return true;
}

void set_mode(walkthrough *w, mode m)
{
    if (m == w->mode) return;
    const bool has_place = w->is_aloft || w->player.has_spawn;
    const vrc_mat4 pose = has_place ? viewer_pose(w) : orbit_camera(&w->orbit).pose;
    if (m == FLYING) {
        if (!w->is_aloft) fly_camera_begin(&w->fly_camera, &pose, w->level->solid);
        w->is_aloft = true;
    } else if (m == ORBITING) {
        w->orbit.target = vrc_mat4_position(&pose);
        w->orbit.yaw = viewer_heading(w);
    } else if (!has_place || (w->is_aloft && !land(w))) {
        notify(w, format_string("there is no floor to stand on below; fly over one%s",
                                w->player.has_spawn ? ", or go back to the start" : ""));
        return;
    }
    w->mode = m;
}

camera mode_camera(const walkthrough *w)
{
    if (w->mode == ORBITING) return orbit_camera(&w->orbit);
    const vrc_mat4 pose = w->is_aloft ? viewer_pose(w) : player_view(&w->player, w->level, w->is_from_behind);
    /* From above, one sees over the walls. */
    const float height = fmaxf(vrc_mat4_position(&pose).y - w->level->bounds.max.y, 0);
    return (camera){pose, 60 * DEGREES, fminf(0.08f, 0.4f * w->player.desc.radius),
                    w->level->view_distance + 8 * height, 0};
}

camera main_camera(const walkthrough *w)
{
    return shows_plan(w) ? plan_camera(&w->plan, w->level, aspect_of(main_viewport(w))) : mode_camera(w);
}

viewport main_viewport(const walkthrough *w)
{
    viewport area = app_viewport(w->app);
    if (shows_split(w)) area.width = (area.width + 1) / 2;
    return area;
}
