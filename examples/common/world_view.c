#include "world_view.h"

#include <stdlib.h>

#include "util.h"

static color color_of(const float *c) { return rgb(c[0], c[1], c[2]); }

static environment read_environment(const vrc_world *world)
{
    environment env = vrc_world_light_count(world) ? outdoor_light() : clay_light();
    bool has_ambient = false, has_sun = false;
    color ambient = rgb(0, 0, 0);
    for (size_t i = 0; i < vrc_world_light_count(world); i++) {
        const vrc_world_light *light = vrc_world_light_at(world, i);
        if (light->kind == VRC_LIGHT_AMBIENT) {
            ambient =
                rgb(ambient.r + light->color[0], ambient.g + light->color[1], ambient.b + light->color[2]);
            has_ambient = true;
        } else if (light->kind == VRC_LIGHT_DIRECTIONAL && has_sun) {
            warn("only the first directional light is drawn");
        } else if (light->kind == VRC_LIGHT_DIRECTIONAL) {
            env.sunlight = color_of(light->color);
            env.to_sun = vrc_vec3_scale(light->direction, -1);
            has_sun = true;
        }
    }
    if (has_ambient) {
        env.sky_light = ambient;
        env.ground_light = rgb(ambient.r * 0.9f, ambient.g * 0.88f, ambient.b * 0.85f);
        if (!has_sun) env.sunlight = rgb(0, 0, 0);
    }

    const vrc_world_fog *fog = vrc_world_get_fog(world);
    if (fog) {
        env.fog = env.horizon = color_of(fog->color);
        env.fog_start = fog->start;
        env.fog_end = fog->end;
    }
    return env;
}

/* The first of the `model` lines that have the same geometry as line `index`. */
static size_t first_with_same_mesh(const vrc_world *world, size_t index)
{
    size_t first = 0;
    while (vrc_world_model_at(world, first)->mesh != vrc_world_model_at(world, index)->mesh) first++;
    return first;
}

static gpu_model upload_world_model(renderer *r, const vrc_world_model *m, const building *of)
{
    if (m->model) return upload_model(r, m->model, m->path, of);
    const gpu_model result = {allocate(1, sizeof(gpu_part)), 1};
    result.parts[0] = (gpu_part){upload_collision_mesh(r, m->mesh), plain(WHITE)};
    return result;
}

world_view upload_world(renderer *r, vrc_world *world, const building *of)
{
    world_view view = {
        .world = world, .environment = read_environment(world), .placement = vrc_mat4_identity()};
    view.models = allocate(vrc_world_model_count(world), sizeof *view.models);
    for (size_t i = 0; i < vrc_world_model_count(world); i++) {
        const vrc_world_model *m = vrc_world_model_at(world, i);
        const size_t first = first_with_same_mesh(world, i);
        view.models[i] = first < i ? view.models[first] : upload_world_model(r, m, of);
        for (size_t k = 0; m->collision_model && m->collision_model != m->model &&
                           k < vrc_model_warning_count(m->collision_model);
             k++)
            warn("the collision model of %s: %s", m->name, vrc_model_warning(m->collision_model, k));
    }

    const vrc_aabb surfaces = vrc_scene_bounds(vrc_world_visible_scene(world));
    if (surfaces.min.x > surfaces.max.x) {
        view.environment.zenith = view.environment.horizon =
            rgb(0.06f, 0.07f, 0.1f); /* White points need it dark. */
        view.environment.clouds = 0;
        view.environment.is_clay = false;
    }
    return view;
}

static void draw_object(renderer *r, const world_view *view, const vrc_world_object *object)
{
    const float *c = object->color;
    draw_model(r, &view->models[object->model->index], &object->transform, rgba(c[0], c[1], c[2], c[3]));
}

static void draw_instance(renderer *r, void *user, vrc_instance instance)
{
    const world_view *view = user;
    const vrc_scene *scene = vrc_world_visible_scene(view->world);
    const vrc_world_object *object = vrc_world_instance_object(view->world, scene, instance);
    if (object) draw_object(r, view, object);
}

void draw_world(renderer *r, world_view *view, culling *c, const vrc_frustum *frustum)
{
    draw_culled(r, c, vrc_world_visible_scene(view->world), frustum, draw_instance, view);
    /* A scene holds only triangles, so no frustum query finds a point cloud. */
    for (size_t i = 0; i < vrc_world_object_count(view->world); i++) {
        const vrc_world_object *object = vrc_world_object_at(view->world, i);
        if (object->visible_instance.generation && vrc_mesh_triangle_count(object->model->mesh) == 0)
            draw_object(r, view, object);
    }

    for (size_t i = 0; i < vrc_world_light_count(view->world); i++) {
        const vrc_world_light *light = vrc_world_light_at(view->world, i);
        if (light->kind != VRC_LIGHT_POINT) continue;
        const vrc_vec3 range_vector =
            vrc_mat4_transform_direction(&view->placement, (vrc_vec3){light->range, 0, 0});

        draw_light(r, vrc_mat4_transform_point(&view->placement, light->position), color_of(light->color),
                   vrc_vec3_length(range_vector));
    }
}

void world_view_free(world_view *view)
{
    for (size_t i = 0; i < vrc_world_model_count(view->world); i++)
        if (first_with_same_mesh(view->world, i) == i) gpu_model_free(&view->models[i]);
    free(view->models);
    *view = (world_view){0};
}
