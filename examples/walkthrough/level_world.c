#include <math.h>
#include <stdlib.h>

#include "level.h"
#include "platforms.h"

#define GROUND_COLOR rgb(0.52f, 0.57f, 0.5f)

typedef struct world_level {
    level level;
    building *building;
    world_view view;
    gpu_mesh *ground;
    vrc_instance ground_instance; /* In the visible scene, for snow and for pointing. */
    platforms platforms;
} world_level;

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
    w->view = upload_world(a->renderer, w->building->world, w->building);
    w->view.placement = w->building->placement;
    if (w->building->ground) w->ground = upload_collision_mesh(a->renderer, w->building->ground);
    self->environment = w->view.environment;
}

static void draw(level *self, renderer *r, culling *c, const vrc_frustum *frustum)
{
    world_level *w = (world_level *)self;
    draw_world(r, &w->view, c, frustum);
    /* The added ground would hide a model from below, and may cut through one that is no building. */
    if (w->ground && !is_small(self) && render_eye(r).y > vrc_mesh_bounds(w->building->ground).max.y)
        draw_mesh(r, w->ground, NULL, plain(GROUND_COLOR));
}

static void step(level *self, float dt, bool crushed)
{
    platforms_step(&((world_level *)self)->platforms, dt, crushed);
}

static building_part describe(level *self, const vrc_hit *hit)
{
    const world_level *w = (world_level *)self;
    const building *b = w->building;
    return vrc_instance_equal(hit->instance, w->ground_instance)
               ? building_part_at(b, b->solid, b->ground_instance, hit->triangle)
               : building_part_at(b, b->visible, hit->instance, hit->triangle);
}

static void destroy(level *self)
{
    world_level *w = (world_level *)self;
    platforms_free(&w->platforms);
    world_view_free(&w->view);
    building_destroy(w->building);
    free(self->route);
    free(w);
}

static void read_route(level *self, const building *b)
{
    self->route_length = vrc_world_waypoint_count(b->world);
    self->route = allocate(self->route_length, sizeof *self->route);
    for (size_t i = 0; i < self->route_length; i++) {
        const vrc_world_place *p = vrc_world_waypoint_at(b->world, i);
        self->route[i] = (place){vrc_mat4_transform_point(&b->placement, p->position), p->heading, p->name};
    }
}

level *open_world(const char *path, const building_settings *settings, vrc_error *error)
{
    building *b = building_open(path, settings, error);
    if (!b) return NULL;
    world_level *w = allocate(1, sizeof *w);
    *w = (world_level){.building = b, .platforms = platforms_find(b->world)};
    if (b->ground && vrc_scene_add(b->visible, b->ground, NULL, &w->ground_instance) != VRC_OK)
        die("out of memory");
    const vrc_aabb all = vrc_world_bounds(b->world);
    w->level = (level){.solid = b->solid,
                       .visible = b->visible,
                       .bounds = b->bounds,
                       .view_distance = fmaxf(2 * vrc_vec3_distance(all.min, all.max), 200),
                       .has_start = b->has_start,
                       .is_start_given = settings->has_start || vrc_world_start_count(b->world) > 0,
                       .scale_note = b->scale_note,
                       .start = {b->start, b->heading, ""},
                       .upload = upload,
                       .draw = draw,
                       .step = step,
                       .describe = describe,
                       .destroy = destroy};
    read_route(&w->level, b);
    w->level.subject = subject_of(&w->level);
    return &w->level;
}
