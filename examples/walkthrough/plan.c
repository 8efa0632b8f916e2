#include "plan.h"

#include <math.h>
#include <stdlib.h>

#define RANGE 100.0f /* How far from the focus a level is cut. */
#define CAMERA_HEIGHT 50.0f
#define MARGIN 1.1f

#define INK rgb(0.08f, 0.09f, 0.12f)
#define PASSABLE rgb(0.95f, 0.55f, 0.05f)
#define MARKER rgb(0.87f, 0.08f, 0.12f)

static void include_point(vrc_aabb *box, vrc_vec3 p) { *box = vrc_aabb_union(box, &(vrc_aabb){p, p}); }

static vrc_vec3 clamped_to(const vrc_aabb *box, vrc_vec3 p)
{
    return (vrc_vec3){clamp(p.x, box->min.x, box->max.x), p.y, clamp(p.z, box->min.z, box->max.z)};
}

static bool cut_triangle(void *user, const vrc_scene_triangle *triangle)
{
    plan *p = user;
    p->segments = reserve(p->segments, &p->capacity, p->count + 1, sizeof *p->segments);
    p->count += section_cut(&triangle->corners, p->region.min.y, &p->segments[p->count]);
    return true;
}

void plan_focus(plan *p, const level *l, vrc_vec3 focus)
{
    p->focus = focus;
    /* The region moves in steps, and the cut in centimetres, so that most frames reuse the section. */
    const float step = RANGE / 8;
    const vrc_vec3 middle = {step * roundf(focus.x / step), roundf(focus.y * 100) / 100,
                             step * roundf(focus.z / step)};
    const vrc_vec3 half = {RANGE, 0, RANGE};
    const vrc_aabb region = {vrc_vec3_subtract(middle, half), vrc_vec3_add(middle, half)};
    const uint64_t revision = vrc_scene_revision(l->visible);
    if (revision == p->revision && vrc_vec3_distance(region.min, p->region.min) == 0) return;
    p->revision = revision;
    p->region = region;
    p->count = 0;
    if (l->visible != l->solid) vrc_scene_visit_triangles(l->visible, &region, NULL, cut_triangle, p);
    p->first_solid = p->count;
    vrc_scene_visit_triangles(l->solid, &region, NULL, cut_triangle, p);

    p->bounds = p->count ? (vrc_aabb){p->segments[0].a, p->segments[0].a} : l->bounds;
    for (size_t i = 0; i < p->count; i++) {
        include_point(&p->bounds, p->segments[i].a);
        include_point(&p->bounds, p->segments[i].b);
    }
    p->bounds = (vrc_aabb){clamped_to(&l->subject, p->bounds.min), clamped_to(&l->subject, p->bounds.max)};
    p->bounds = (vrc_aabb){clamped_to(&region, p->bounds.min), clamped_to(&region, p->bounds.max)};
}

void plan_steer(plan *p, const input *in, float dt)
{
    const float keys = input_axis(in, GLFW_KEY_MINUS, GLFW_KEY_EQUAL) +
                       input_axis(in, GLFW_KEY_KP_SUBTRACT, GLFW_KEY_KP_ADD);
    p->zoom = clamp(p->zoom * expf(0.2f * in->wheel + 2 * keys * dt), MIN_ZOOM, MAX_ZOOM);
}

/* The middle of a view that is `size` wide, as near to `wanted` as it can be within `low` to `high`. */
static float middle_of_view(float wanted, float size, float low, float high)
{
    return high - low < size ? (low + high) / 2 : clamp(wanted, low + size / 2, high - size / 2);
}

camera plan_camera(const plan *p, const level *l, float aspect)
{
    vrc_aabb box = p->bounds;
    include_point(&box, vrc_vec3_add(p->focus, (vrc_vec3){1, 0, 1}));
    include_point(&box, vrc_vec3_subtract(p->focus, (vrc_vec3){1, 0, 1}));
    const float height = fmaxf(box.max.z - box.min.z, (box.max.x - box.min.x) / aspect) / p->zoom;
    const vrc_vec3 eye = {middle_of_view(p->focus.x, height * aspect, box.min.x, box.max.x),
                          p->region.min.y + CAMERA_HEIGHT,
                          middle_of_view(p->focus.z, height, box.min.z, box.max.z)};
    return (camera){.pose = {{1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, eye.x, eye.y, eye.z, 1}},
                    .near_distance = CAMERA_HEIGHT,
                    .far_distance = fmaxf(eye.y - l->bounds.min.y, CAMERA_HEIGHT) + 2,
                    .orthographic_height = MARGIN * height};
}

static overlay_point ahead_of(overlay_point p, float heading, float distance)
{
    return (overlay_point){p.x - sinf(heading) * distance, p.y - cosf(heading) * distance};
}

static void draw_arrow(overlay *o, overlay_point at, float heading, float size, color c)
{
    for (int sign = -1; sign <= 1; sign += 2)
        overlay_triangle(o, ahead_of(at, heading, size),
                         ahead_of(at, heading + (float)sign * 140 * DEGREES, size),
                         ahead_of(at, heading, -0.4f * size), c);
}

static void draw_scale_bar(const app *a, float pixels_per_metre, float unit)
{
    const float metres = scale_bar_length((float)a->width / 6 / pixels_per_metre);
    const overlay_point right = {(float)a->width - 16 * unit, (float)a->height - 90 * unit};
    const overlay_point left = {right.x - metres * pixels_per_metre, right.y};
    overlay_line(a->overlay, left, right, 6 * unit, WHITE);
    overlay_line(a->overlay, left, right, 3 * unit, INK);
    overlay_label(a->overlay, (overlay_point){(left.x + right.x) / 2, right.y + 6 * unit}, "%g m", metres);
}

static float mark_scale(const app *a) { return fmaxf((float)a->height / 720, 0.7f); }

/* False for a point behind the camera. */
static bool project(const vrc_mat4 *to_clip, viewport area, vrc_vec3 p, overlay_point *pixel)
{
    vrc_vec3 at;
    if (!vrc_mat4_project_point(to_clip, p, &at)) return false;
    *pixel = (overlay_point){(1 + at.x) / 2 * (float)area.width, (1 - at.y) / 2 * (float)area.height};
    return true;
}

void draw_section(const app *a, const plan *p, const camera *cam)
{
    const viewport area = app_viewport(a);
    const float height = camera_position(cam).y - p->region.min.y, unit = mark_scale(a);
    if (height <= 0) return; /* Only from above can nothing hide the section. */
    const vrc_mat4 to_clip = camera_to_clip(cam, aspect_of(area));
    const bool is_plan = cam->orthographic_height > 0;
    const float metres = is_plan ? cam->orthographic_height : 2 * height;
    const float width = clamp(0.05f * (float)area.height / metres, 1.6f * unit, 3 * unit);
    /* On the plan the solid section covers the visible one, so only what can be walked through keeps its
     * colour. The cutaway outlines only what is drawn. */
    const size_t count = is_plan || p->first_solid == 0 ? p->count : p->first_solid;
    for (size_t i = 0; i < count; i++) {
        overlay_point from, to;
        if (project(&to_clip, area, p->segments[i].a, &from) &&
            project(&to_clip, area, p->segments[i].b, &to))
            overlay_line(a->overlay, from, to, width, is_plan && i < p->first_solid ? PASSABLE : INK);
    }
}

void draw_plan_marks(const app *a, const plan *p, const camera *cam, float heading)
{
    const float unit = mark_scale(a);
    draw_scale_bar(a, (float)a->height / cam->orthographic_height, unit);
    const vrc_mat4 to_clip = camera_to_clip(cam, aspect_of(app_viewport(a)));
    overlay_point at;
    if (!project(&to_clip, app_viewport(a), p->focus, &at)) return;
    overlay_triangle(a->overlay, at, ahead_of(at, heading - 35 * DEGREES, 60 * unit),
                     ahead_of(at, heading + 35 * DEGREES, 60 * unit), rgba(1, 0.2f, 0.2f, 0.25f));
    draw_arrow(a->overlay, at, heading, 17 * unit, WHITE);
    draw_arrow(a->overlay, at, heading, 12 * unit, MARKER);
}

void plan_free(plan *p) { free(p->segments); }
