/* Viewpoints: the options that give the present view again. */
#include <math.h>
#include <stdlib.h>

#include "walkthrough.h"

static vrc_quat rotation_of(const viewpoint *v, float roll)
{
    return vrc_quat_from_yaw_pitch_roll(v->heading, v->pitch, roll);
}

static viewpoint viewpoint_of_pose(const vrc_mat4 *pose)
{
    const vrc_vec3 ahead = vrc_mat4_transform_direction(pose, (vrc_vec3){0, 0, -1});
    const vrc_vec3 right = vrc_mat4_transform_direction(pose, (vrc_vec3){1, 0, 0});
    viewpoint v = {vrc_mat4_position(pose), atan2f(-ahead.x, -ahead.z),
                   atan2f(ahead.y, hypotf(ahead.x, ahead.z)), 0};
    v.extra = atan2f(vrc_vec3_dot(right, vrc_quat_rotate(rotation_of(&v, 0), (vrc_vec3){0, 1, 0})),
                     vrc_vec3_dot(right, vrc_quat_rotate(rotation_of(&v, 0), (vrc_vec3){1, 0, 0}))) /
              DEGREES;
    return v;
}

/* Appends an option with a number to `text`, which it frees, unless the number is the default. */
static char *with_option(char *text, const char *name, float value, float by_default)
{
    if (value == by_default) return text;
    char *longer = format_string("%s --%s %.7g", text, name, value);
    free(text);
    return longer;
}

/* The options, other than the viewpoint's own, on which the view depends. */
static char *describe_settings(const walkthrough *w)
{
    const building_settings *s = &w->source.settings;
    const char *axis = s->up.x != 0 ? "x" : s->up.y != 0 ? "y" : s->up.z != 0 ? "z" : "";
    char *text =
        format_string("%s%s%s%s%s", w->plan.is_shown ? " --plan" : "", w->is_from_behind ? " --behind" : "",
                      *axis ? " --up=" : "", s->up.x + s->up.y + s->up.z < 0 ? "-" : "", axis);
    if (shows_plan(w)) text = with_option(text, "zoom", w->plan.zoom, 1);
    text = with_option(text, "scale", s->scale, 0);
    text = with_option(text, "radius", s->walker.radius, 0.3f);
    text = with_option(text, "height", s->walker.height, 1.8f);
    return with_option(text, "eye-height", s->walker.eye_height, 0);
}

void note_viewpoint(walkthrough *w)
{
    const player *p = &w->player;
    const orbit *o = &w->orbit;
    /* A walker that is given a viewpoint stands, so the view from a jump or a crouch is the fly camera's. */
    const bool is_standing = !w->is_aloft && p->body->grounded && !p->body->crouched;
    const mode m = w->mode == ORBITING || is_standing ? w->mode : FLYING;
    const camera cam = mode_camera(w);
    const viewpoint v = m == FLYING     ? viewpoint_of_pose(&cam.pose)
                        : m == ORBITING ? (viewpoint){o->target, o->yaw, -o->elevation, o->distance}
                                        : (viewpoint){p->body->position, p->yaw, p->pitch, 0};
    char *extra = m == FLYING || m == ORBITING ? format_string(",%.4f", v.extra) : format_string("%s", "");
    char *settings = describe_settings(w);
    const bool cut_follows = m != ORBITING && m == w->mode && isnan(w->fixed_cut);
    if (w->plan.is_shown && !cut_follows) settings = with_option(settings, "cut", w->plan.focus.y, NAN);
    notify(w, format_string("viewpoint: --mode %s --view=%.4f,%.4f,%.4f,%.3f,%.3f%s%s", mode_names[m],
                            v.position.x, v.position.y, v.position.z, v.heading / DEGREES, v.pitch / DEGREES,
                            extra, settings));
    free(settings);
    free(extra);
}

void go_to_viewpoint(walkthrough *w, mode m, const viewpoint *v)
{
    if (m == FLYING) {
        const vrc_mat4 pose =
            vrc_mat4_compose(v->position, rotation_of(v, v->extra * DEGREES), (vrc_vec3){1, 1, 1});
        fly_camera_begin(&w->fly_camera, &pose, w->level->solid);
        w->fly_camera.is_alone = true;
        w->is_aloft = true;
    } else if (m == ORBITING) {
        w->orbit.target = v->position;
        w->orbit.yaw = v->heading;
        w->orbit.elevation = -v->pitch;
        if (v->extra > 0) w->orbit.distance = v->extra;
    } else {
        put_walker(w, v->position);
        w->player.yaw = v->heading;
        w->player.pitch = v->pitch;
    }
    w->mode = m;
}
