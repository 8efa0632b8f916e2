/* What the cursor or the crosshair points at: its label, and the two clicks. */
#include <stdlib.h>
#include <string.h>

#include "walkthrough.h"

#define MAX_LABEL_LENGTH 100 /* Bytes of one name. */

/* The cursor, or the crosshair while the mouse is captured, from -1 to 1 across the main view. */
static input_pair pointer_of(const walkthrough *w)
{
    const input *in = &w->app->input;
    if (in->mouse_captured) return (input_pair){0, 0};
    return (input_pair){shows_split(w) ? 2 * in->cursor.x + 1 : in->cursor.x, in->cursor.y};
}

/* The hit's t is the distance from the camera, or on the plan from the viewer. */
static bool cast_pointer(const walkthrough *w, const vrc_scene *scene, vrc_hit *hit)
{
    if (shows_plan(w) && w->app->input.mouse_captured) return false;
    const camera cam = main_camera(w);
    vrc_ray ray = camera_ray(&cam, aspect_of(main_viewport(w)), pointer_of(w));
    if (shows_cutaway(w)) {
        const float above = ray.origin.y - w->plan.focus.y, t = -above / ray.direction.y;
        if (above > 0) ray.t_min = t > 0 ? t : ray.t_max;
        if (above < 0 && t > 0) ray.t_max = t;
    }
    if (!vrc_scene_cast_ray(scene, &ray, NULL, hit)) return false;
    const vrc_mat4 from = shows_plan(w) ? viewer_pose(w) : cam.pose;
    hit->t = vrc_vec3_distance(vrc_mat4_position(&from), hit->position);
    return true;
}

void pick(walkthrough *w)
{
    vrc_hit hit;
    if (!cast_pointer(w, w->level->visible, &hit)) return;
    const building_part p = w->level->describe(w->level, &hit);
    const bool has_name = strcmp(p.name, p.object) != 0 && strcmp(p.name, p.material) != 0;
    notify(w, format_string("%.400s%s%.400s%s%.100s%s%s%.400s, %.1f m away", p.object, has_name ? ", " : "",
                            has_name ? p.name : "", *p.type ? " (" : "", p.type, *p.type ? ")" : "",
                            *p.material ? ": " : "", p.material, hit.t));
    w->picked = hit.instance;
}

void teleport(walkthrough *w)
{
    vrc_hit hit;
    vrc_vec3 feet;
    if (!cast_pointer(w, w->level->solid, &hit) ||
        !vrc_walker_can_stand(w->player.walker, w->level->solid, hit.position, NULL, &feet)) {
        notify(w, format_string("one cannot stand there"));
        return;
    }
    put_walker(w, feet);
    if (w->mode != MOUSE_ONLY) set_mode(w, WALKING);
}

/* A name on one line, for free(). A long one is cut between two characters. */
static char *shortened(const char *name)
{
    int length = 0;
    while (length < MAX_LABEL_LENGTH && name[length]) length++;
    while (length > 0 && (name[length] & 0xc0) == 0x80) length--;
    char *text = format_string("%.*s%s", length, name, name[length] ? "..." : "");
    replace_controls(text);
    return text;
}

/* A glTF file that was converted from IFC starts each name with the type, which the label shows anyway. */
static const char *name_without_type(const building_part *p)
{
    const size_t length = strlen(p->type);
    if (!length || strncmp(p->name, p->type, length) != 0) return p->name;
    const size_t gap = strspn(p->name + length, " _:/");
    return gap && p->name[length + gap] ? p->name + length + gap : p->name;
}

void draw_pointer(walkthrough *w)
{
    app *a = w->app;
    const input *in = &a->input;
    const viewport area = main_viewport(w);
    if ((in->mouse_captured && !shows_plan(w)) || w->mode == MOUSE_ONLY) {
        const float x = (float)(in->mouse_captured ? area.width : a->width) / 2, y = (float)area.height / 2;
        overlay_rectangle(a->overlay, x - 3, y - 3, 6, 6, rgba(0, 0, 0, 0.5f));
        overlay_rectangle(a->overlay, x - 2, y - 2, 4, 4, WHITE);
    }
    const input_pair at = pointer_of(w);
    vrc_hit hit;
    const bool points = !a->frames && (in->mouse_captured || (in->cursor_inside && at.x <= 1));
    if (!points || !cast_pointer(w, w->level->visible, &hit)) {
        app_set_title(a, "");
        return;
    }
    const building_part p = w->level->describe(w->level, &hit);
    const char *material_name = strcmp(p.name, p.material) != 0 ? p.material : "";
    char *name = shortened(name_without_type(&p)), *type = shortened(*p.type ? p.type : material_name);
    const overlay_point below = {(1 + at.x) / 2 * (float)area.width, (1.1f - at.y) / 2 * (float)area.height};
    overlay_label(a->overlay, below, "%s\n%s%s%.1f m", name, type, *type ? ", " : "", hit.t);
    app_set_title(a, name); /* The title can show every script, which the overlay's font cannot. */
    free(name);
    free(type);
}
