#include <math.h>
#include <stdlib.h>

#include "level.h"
#include "platforms.h"

typedef struct world_level {
    level level;
    vrc_world *world;
    vrc_mat4 placement;
    world_view view;
    platforms platforms;
} world_level;

static vrc_status load_lone_model(const char *path, vrc_world **world, vrc_error *error)
{
    vrc_model *model;
    const vrc_status status = load_model(path, NULL, &model, error);
    return status == VRC_OK ? vrc_world_from_model(model, path, NULL, world, error) : status;
}

static void move_everything(vrc_world *world, const vrc_mat4 *placement, const char *path)
{
    for (size_t i = 0; i < vrc_world_object_count(world); i++) {
        const vrc_world_object *object = vrc_world_object_at(world, i);
        const vrc_mat4 moved = vrc_mat4_multiply(placement, &object->local);
        if (!object->parent && vrc_world_teleport(world, object, &moved) != VRC_OK)
            die("%s: it is too large or too small at that scale", path);
    }
}

static place moved_place(const vrc_world_place *p, const vrc_mat4 *placement)
{
    return (place){vrc_mat4_transform_point(placement, p->position), p->heading, p->name};
}

/* The route tells what matters in a world with wide grounds. */
static vrc_aabb subject_of(const level *self)
{
    const vrc_vec3 margin = {7, 3, 7};
    vrc_aabb all = self->bounds;
    for (size_t i = 0; i < self->route_length; i++) {
        const vrc_vec3 stop = self->route[i].position;
        const vrc_aabb box = {vrc_vec3_subtract(stop, margin), vrc_vec3_add(stop, margin)};
        all = i == 0 ? box : vrc_aabb_union(&all, &box);
    }
    return all;
}

static void upload(level *self, app *a)
{
    world_level *w = (world_level *)self;
    w->view = upload_world(a->renderer, w->world);
    w->view.placement = w->placement;
    self->environment = w->view.environment;
}

static void draw(level *self, renderer *r, culling *c, const vrc_frustum *frustum)
{
    world_level *w = (world_level *)self;
    draw_world(r, &w->view, c, frustum);
    /* Rooms that nobody has lit would look flat. */
    if (vrc_world_light_count(w->world) == 0) draw_light(r, render_eye(r), rgb(0.42f, 0.4f, 0.36f), 30);
}

static void step(level *self, float dt, bool crushed)
{
    platforms_step(&((world_level *)self)->platforms, dt, crushed);
}

static char *describe(const level *self, const vrc_hit *hit)
{
    const vrc_world *world = ((const world_level *)self)->world;
    const vrc_world_object *object = vrc_world_instance_object(world, self->visible, hit->instance);
    const vrc_model *model = object->model->model;
    const char *name = object->name[0] ? object->name : object->model->name;
    if (!model) return format_string("%s", name);
    const vrc_part *part = vrc_model_triangle_part(model, hit->triangle, NULL);
    const char *piece = part->frame == VRC_NO_FRAME ? "" : vrc_model_frame(model, part->frame)->name;
    if (!piece[0]) piece = part->name;
    const char *made_of = part->material->name;
    return format_string("%s%s%s%s%s", name, piece[0] ? ", " : "", piece, made_of[0] ? ": " : "", made_of);
}

static void destroy(level *self)
{
    world_level *w = (world_level *)self;
    platforms_free(&w->platforms);
    world_view_free(&w->view);
    vrc_world_destroy(w->world);
    free(self->route);
    free(w);
}

static void read_places(level *self, const vrc_world *world, const vrc_mat4 *placement)
{
    self->has_start = vrc_world_start_count(world) > 0;
    if (self->has_start) self->start = moved_place(vrc_world_start_at(world, 0), placement);
    self->route_length = vrc_world_waypoint_count(world);
    self->route = allocate(self->route_length, sizeof *self->route);
    for (size_t i = 0; i < self->route_length; i++)
        self->route[i] = moved_place(vrc_world_waypoint_at(world, i), placement);
}

level *open_world(const char *path, const vrc_mat4 *placement)
{
    vrc_world *world;
    vrc_error error;
    const vrc_status status = path_has_extension(path, ".world") ? load_world(path, &world, &error)
                                                                 : load_lone_model(path, &world, &error);
    if (status != VRC_OK) die("%s", error.message);
    move_everything(world, placement, path);

    const vrc_aabb bounds = vrc_world_bounds(world);
    if (bounds.min.x > bounds.max.x) die("%s: there is nothing in it to see", path);
    world_level *w = allocate(1, sizeof *w);
    *w = (world_level){.world = world, .placement = *placement, .platforms = platforms_find(world)};
    w->level = (level){.solid = vrc_world_scene(world),
                       .visible = vrc_world_visible_scene(world),
                       .bounds = bounds,
                       .view_distance = fmaxf(2 * vrc_vec3_distance(bounds.min, bounds.max), 200),
                       .upload = upload,
                       .draw = draw,
                       .step = step,
                       .describe = describe,
                       .destroy = destroy};
    read_places(&w->level, world, placement);
    w->level.subject = subject_of(&w->level);
    return &w->level;
}
