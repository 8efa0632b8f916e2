#include "weather.h"

#include <math.h>
#include <stdlib.h>

#define SNOW_RADIUS 10.0f
#define FOG_END 48.0f
#define LANTERN_RADIUS 0.14f

/* It sways ahead of the viewer as far as the walls let it, or circles over what is orbited. */
static vrc_vec3 lantern_position(const weather *w, const level *l, const camera *cam, const orbit *orbited,
                                 double time)
{
    const float cosine = (float)cos(time), sine = (float)sin(time);
    if (orbited)
        return vrc_vec3_add(orbited->target,
                            vrc_vec3_scale((vrc_vec3){4 * cosine, 2.5f, 4 * sine}, w->scale));
    const vrc_sphere lantern = {camera_position(cam), LANTERN_RADIUS};
    const vrc_vec3 delta = vrc_mat4_transform_direction(
        &cam->pose, (vrc_vec3){0.9f * cosine, 0.2f * sine * cosine - 0.3f, -2.4f});
    vrc_hit hit = {.t = 1};
    vrc_scene_sweep_sphere(l->solid, &lantern, delta, NULL, &hit);
    return vrc_vec3_add(lantern.center, vrc_vec3_scale(delta, hit.t));
}

void weather_step(weather *w, const level *l, const camera *cam, const orbit *orbited, const app *a)
{
    w->scale = orbited ? orbited->distance / 18 : 1;
    if (w->has_lantern) w->lantern = lantern_position(w, l, cam, orbited, a->time);
    if (!w->has_snow) {
        weather_free(w);
        return;
    }
    if (!w->snow) w->snow = allocate(1, sizeof *w->snow);
    const vrc_vec3 ahead = vrc_mat4_transform_point(&cam->pose, (vrc_vec3){0, 0, -SNOW_RADIUS / 2});
    snow_step(w->snow, l->visible, (vrc_sphere){orbited ? orbited->target : ahead, SNOW_RADIUS * w->scale},
              a->dt);
}

static color tinted(color c, color by) { return rgb(c.r * by.r, c.g * by.g, c.b * by.b); }

environment weather_environment(const weather *w, const level *l)
{
    environment env = l->environment;
    if (!w->has_fog) {
        env.fog_end = 0;
    } else if (env.fog_end == 0) {
        env.fog_start = 2 * w->scale;
        env.fog_end = FOG_END * w->scale;
        env.fog = rgb(0.78f, 0.81f, 0.85f);
    }
    if (w->has_snow) {
        env.zenith = rgb(0.52f, 0.57f, 0.66f);
        env.horizon = rgb(0.76f, 0.79f, 0.84f);
        env.sunlight = tinted(env.sunlight, rgb(0.4f, 0.45f, 0.55f));
        env.clouds = 0.3f;
    }
    if (w->has_lantern) {
        color *const dimmed[] = {&env.zenith,       &env.horizon,  &env.sky_light,
                                 &env.ground_light, &env.sunlight, &env.fog};
        for (size_t i = 0; i < LENGTH_OF(dimmed); i++)
            *dimmed[i] = tinted(*dimmed[i], rgb(0.36f, 0.4f, 0.52f));
        env.clouds /= 6;
    }
    return env;
}

static gpu_mesh *upload_settled_mesh(renderer *r)
{
    static const profile_point mound[] = {{1, 0}, {0, 0.2f}};
    geometry g = {0};
    geometry_lathe(&g, mound, LENGTH_OF(mound), 6);
    return upload_and_free(r, &g);
}

static void draw_snow(renderer *r, weather *w, const vrc_scene *scene)
{
    const snow *s = w->snow;
    for (size_t i = 0; i < FALLING_FLAKES; i++)
        if (is_falling(&s->flakes[i]))
            draw_point(r, s->flakes[i].origin, 0.035f * w->scale, rgba(1, 1, 1, 0.9f));

    if (!w->settled_mesh) w->settled_mesh = upload_settled_mesh(r);
    for (size_t i = 0; i < snow_settled_count(s); i++) {
        const settled_flake *flake = &s->settled[i];
        vrc_mat4 to_world;
        if (!vrc_scene_transform(scene, flake->instance, &to_world)) continue;
        const float size = 0.025f + 0.006f * (float)(i % 8);
        const vrc_mat4 transform =
            transform_along_axis(vrc_vec3_scale(vrc_mat4_transform_normal(&to_world, flake->normal), size),
                                 size, vrc_mat4_transform_point(&to_world, flake->position));
        draw_mesh(r, w->settled_mesh, &transform,
                  (material){.color = WHITE, .emissive = rgb(0.12f, 0.12f, 0.12f)});
    }
}

static void draw_lantern(renderer *r, vrc_vec3 at, float scale)
{
    const material iron = plain(rgb(0.1f, 0.09f, 0.08f));
    const vrc_mat4 frame = vrc_mat4_compose(at, vrc_quat_identity(), (vrc_vec3){scale, scale, scale});
    draw_light(r, at, rgb(1.9f, 1.35f, 0.65f), 8 * scale);
    draw_box(r, &frame, (vrc_aabb){{-0.05f, -0.08f, -0.05f}, {0.05f, 0.08f, 0.05f}},
             (material){.color = rgb(1, 0.88f, 0.55f), .is_unlit = true});
    draw_box(r, &frame, (vrc_aabb){{-0.065f, -0.1f, -0.065f}, {0.065f, -0.08f, 0.065f}}, iron);
    draw_box(r, &frame, (vrc_aabb){{-0.075f, 0.08f, -0.075f}, {0.075f, 0.1f, 0.075f}}, iron);
    draw_box(r, &frame, (vrc_aabb){{-0.03f, 0.1f, -0.03f}, {0.03f, 0.13f, 0.03f}}, iron);
    draw_box_edges(r, &frame, (vrc_aabb){{-0.055f, -0.08f, -0.055f}, {0.055f, 0.08f, 0.055f}}, iron.color);
}

void draw_weather(renderer *r, weather *w, const level *l)
{
    if (w->snow) draw_snow(r, w, l->visible);
    if (w->has_lantern) draw_lantern(r, w->lantern, w->scale);
}

void weather_free(weather *w)
{
    free(w->snow);
    w->snow = NULL;
}
