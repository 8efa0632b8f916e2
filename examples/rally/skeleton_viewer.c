#include "skeleton_viewer.h"

#include "ragdoll_draw.h"

#include <math.h>

static const float DROP_HEIGHT = 0.5f;
enum { FLOOR_HALF_SIZE = 20 }; /* Tiles of a metre, each way. */

typedef struct viewer {
    script *source;
    vrc_scene *scene;
    vrc_body_system *system;
    vrc_body *body; /* NULL until the script has once been good. */
    gpu_mesh *floor;
    orbit orbit;
    uint32_t held; /* A particle, or VRC_NOT_FOUND. */
    float held_distance;
    int shows_sticks;
} viewer;

static void create_floor(viewer *s, renderer *r)
{
    geometry g = {0};
    for (int row = -FLOOR_HALF_SIZE; row < FLOOR_HALF_SIZE; row++)
        for (int column = -FLOOR_HALF_SIZE; column < FLOOR_HALF_SIZE; column++) {
            const float x = (float)column, z = (float)row, shade = (row + column) % 2 ? 0.72f : 0.8f;
            const size_t first = g.vertex_count;
            geometry_quad(&g, (vrc_vec3){x, 0, z + 1}, (vrc_vec3){x + 1, 0, z + 1}, (vrc_vec3){x + 1, 0, z},
                          (vrc_vec3){x, 0, z});
            geometry_paint(&g, first, rgb(shade, shade, 0.92f * shade));
        }
    vrc_mesh *mesh = geometry_collision_mesh(&g);
    if (vrc_scene_create(NULL, &s->scene, NULL) || vrc_scene_add(s->scene, mesh, NULL, NULL))
        die("no memory");
    vrc_mesh_destroy(mesh);
    s->floor = upload_and_free(r, &g);
}

/* A view of the body and of the floor under it. */
static orbit frame_body(const vrc_body *body)
{
    const vrc_vec3 middle = vrc_body_position(body, VRC_WHOLE_BODY);
    float radius = fmaxf(0.7f * middle.y, 0.5f);
    vrc_sphere ball;
    for (uint32_t i = 0; vrc_body_particle(body, i, &ball); i++)
        radius = fmaxf(radius, vrc_vec3_distance(ball.center, middle) + ball.radius);
    const vrc_vec3 half = {radius, radius, radius};
    orbit view = orbit_around((vrc_aabb){vrc_vec3_subtract(middle, half), vrc_vec3_add(middle, half)});
    view.yaw = 160 * DEGREES;
    return view;
}

static void drop(viewer *s)
{
    if (!s->source->skeleton) return;
    const vrc_mat4 raised = vrc_mat4_translation((vrc_vec3){0, DROP_HEIGHT, 0});
    const vrc_body_desc desc = {
        .struct_size = sizeof desc, .skeleton = s->source->skeleton, .transform = &raised};
    vrc_error error;
    const bool is_first = !s->body;
    vrc_body_destroy(s->body);
    if (vrc_body_create(s->system, &desc, &s->body, &error)) die("%s", error.message);
    if (is_first) s->orbit = frame_body(s->body);
    s->held = VRC_NOT_FOUND;
}

/* Takes hold of the particle that is nearest to a ray, within a few degrees. */
static void grab(viewer *s, const vrc_ray *ray)
{
    float min_angle = 8 * DEGREES;
    vrc_sphere ball;
    for (uint32_t i = 0; vrc_body_particle(s->body, i, &ball); i++) {
        const vrc_vec3 towards = vrc_vec3_subtract(ball.center, ray->origin);
        if (vrc_vec3_angle(towards, ray->direction) >= min_angle) continue;
        min_angle = vrc_vec3_angle(towards, ray->direction);
        s->held = i;
        s->held_distance = vrc_vec3_length(towards);
    }
    if (s->held != VRC_NOT_FOUND)
        say("holding %s", vrc_skeleton_name(s->source->skeleton, VRC_ITEM_PARTICLE, s->held));
}

static void drag(viewer *s, const app *a)
{
    const camera cam = orbit_camera(&s->orbit);
    const vrc_ray ray = camera_ray(&cam, aspect_of(app_viewport(a)), a->input.cursor);
    if (input_pressed(&a->input, MOUSE_LEFT) && s->held == VRC_NOT_FOUND) grab(s, &ray);
    vrc_sphere ball;
    if (!vrc_body_particle(s->body, s->held, &ball)) return;
    if (input_held(&a->input, MOUSE_LEFT)) {
        vrc_vec3 target = vrc_vec3_add(ray.origin, vrc_vec3_scale(ray.direction, s->held_distance));
        target.y = fmaxf(target.y, ball.radius);
        vrc_body_pin(s->body, s->held, vrc_vec3_lerp(ball.center, target, 1 - expf(-15 * a->dt)));
    } else {
        say("let go at a height of %.2f m", ball.center.y);
        vrc_body_unpin(s->body, s->held);
        s->held = VRC_NOT_FOUND;
    }
}

static void draw(const viewer *s, app *a)
{
    const camera cam = orbit_camera(&s->orbit);
    environment env = outdoor_light();
    env.shadow_distance = 1.5f * s->orbit.distance;
    render_begin(a->renderer, app_viewport(a), &cam, &env);
    draw_mesh(a->renderer, s->floor, NULL, plain(WHITE));
    if (s->shows_sticks)
        draw_stick_figure(a->renderer, s->body, rgb(0.8f, 0.2f, 0.15f));
    else
        draw_ragdoll(a->renderer, s->body, s->source->skeleton, rgb(0.25f, 0.45f, 0.7f));
    render_end(a->renderer);
    overlay_text(a->overlay, AT_TOP_LEFT, "%s\nParticles\t%u\nBones\t%u\nMass\t%.4g kg",
                 path_name(s->source->path), vrc_body_count(s->body, VRC_ITEM_PARTICLE),
                 vrc_body_count(s->body, VRC_ITEM_BONE), vrc_body_mass(s->body, VRC_WHOLE_BODY));
    if (s->source->problem) overlay_text(a->overlay, AT_BOTTOM, "%s", s->source->problem);
    app_present(a);
}

void run_skeleton_viewer(app *a, script *source)
{
    viewer s = {.source = source, .held = VRC_NOT_FOUND, .orbit = frame_body(NULL)};
    a->desc.keys =
        "Drag\tpull a particle\nRight drag\torbit\nWheel\tzoom\nSpace\tdrop again\nF\tstick figure\n";
    app_open(a);
    create_floor(&s, a->renderer);
    if (vrc_body_system_create(NULL, &s.system, NULL)) die("no memory");
    drop(&s);
    while (app_next_frame(a)) {
        if (script_update(source, a->dt) || input_pressed(&a->input, GLFW_KEY_SPACE)) drop(&s);
        input_toggle(&a->input, GLFW_KEY_F, &s.shows_sticks);
        orbit_steer(&s.orbit, &a->input, MOUSE_RIGHT, a->dt);
        drag(&s, a);
        script_apply_force(source, s.body, NULL, vrc_body_system_time(s.system));
        vrc_body_system_step(s.system, s.scene, a->dt);
        if (app_should_draw(a)) draw(&s, a);
    }
    const vrc_vec3 middle = vrc_body_position(s.body, VRC_WHOLE_BODY);
    say("ended at %.2f %.2f %.2f", middle.x, middle.y, middle.z);
    vrc_body_system_destroy(s.system);
    vrc_scene_destroy(s.scene);
}
