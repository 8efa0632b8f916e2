#include "renderer.h"

#include <stdlib.h>
#include <string.h>

#include "ambient_occlusion.h"
#include "draw_list.h"
#include "render_target.h"
#include "shaders.h"
#include "shadow.h"
#include "util.h"
#include "visibility.h"

/* The alpha below which a material with no cutoff of its own is not drawn, in each pass. */
#define OPAQUE_CUTOFF 0.5f
#define BLENDED_CUTOFF 0.004f

/* llvmpipe clips by any distance that a shader writes, even while clipping is disabled. */
#define NO_CUT 1e30f

/* In software, the depth buffer is first read for occlusion culling after this many indices are drawn. */
#define FIRST_OCCLUDER_INDICES 15000
#define MIN_OCCLUDEES 200 /* Fewer draws than this do not repay a read. */

typedef enum pass { PASS_SHADOW, PASS_OPAQUE, PASS_BLENDED } pass;

typedef struct light {
    vrc_vec3 from_eye;
    float range;
    color color;
} light;

struct renderer {
    GLuint surface, sky, empty_array;
    shadow_map shadows;
    render_target half_resolution_target;
    ambient_occlusion ambient_occlusion;
    depth_tiles occluders;
    bool is_half_resolution, is_software;
    struct {
        GLint emissive, specular, cutoff, black_level, is_masked, is_unlit, is_points;
    } uniforms;
    void (*on_upload)(void *user);
    void *upload_user;
    texture white;
    gpu_mesh *meshes, *shapes[SHAPE_COUNT], *line_mesh, *point_mesh;

    viewport area, target_area; /* In the window, and in the framebuffer that is drawn to. */
    vrc_mat4 to_clip;           /* From the world, with the eye as its origin. */
    camera camera;
    environment environment;
    geometry lines, points;
    draw_list opaque, blended;
    instance *instances;
    light *lights;
    size_t instance_capacity, light_count, light_capacity;
};

environment outdoor_light(void)
{
    return (environment){.zenith = rgb(0.30f, 0.52f, 0.86f),
                         .horizon = rgb(0.79f, 0.87f, 0.95f),
                         .sky_light = rgb(0.70f, 0.72f, 0.77f),
                         .ground_light = rgb(0.54f, 0.52f, 0.49f),
                         .sunlight = rgb(0.44f, 0.41f, 0.34f),
                         .to_sun = {0.35f, 0.75f, 0.56f},
                         .clouds = 0.85f,
                         .fog = rgb(0.79f, 0.87f, 0.95f)};
}

environment clay_light(void)
{
    environment env = outdoor_light();
    env.sky_light = rgb(0.88f, 0.88f, 0.90f);
    env.ground_light = rgb(0.79f, 0.77f, 0.73f);
    env.sunlight = rgb(0.13f, 0.12f, 0.10f);
    env.to_sun = (vrc_vec3){0.3f, 0.9f, 0.15f};
    env.is_clay = true;
    return env;
}

gpu_mesh *upload_geometry(renderer *r, const geometry *g)
{
    gpu_mesh *mesh = gpu_mesh_create(g);
    mesh->next = r->meshes;
    r->meshes = mesh;
    return mesh;
}

gpu_mesh *upload_and_free(renderer *r, geometry *g)
{
    gpu_mesh *mesh = upload_geometry(r, g);
    geometry_free(g);
    return mesh;
}

renderer *renderer_create(int shadow_map_size)
{
    renderer *r = allocate(1, sizeof *r);
    r->surface = gl_program(surface_vertex_shader, surface_fragment_shader);
    r->sky = gl_program(screen_vertex_shader, sky_fragment_shader);
    r->uniforms.emissive = glGetUniformLocation(r->surface, "emissive");
    r->uniforms.specular = glGetUniformLocation(r->surface, "specular");
    r->uniforms.cutoff = glGetUniformLocation(r->surface, "cutoff");
    r->uniforms.black_level = glGetUniformLocation(r->surface, "black_level");
    r->uniforms.is_masked = glGetUniformLocation(r->surface, "is_masked");
    r->uniforms.is_unlit = glGetUniformLocation(r->surface, "is_unlit");
    r->uniforms.is_points = glGetUniformLocation(r->surface, "is_points");
    r->shadows = shadow_map_create(shadow_map_size);
    r->ambient_occlusion = ambient_occlusion_create();
    r->is_software = strstr((const char *)glGetString(GL_RENDERER), "llvmpipe");
    glGenVertexArrays(1, &r->empty_array);
    r->white = texture_from_pixels((const unsigned char[]){255, 255, 255, 255}, 1, 1);
    r->point_mesh = upload_geometry(r, &r->points);
    r->line_mesh = upload_geometry(r, &r->lines);
    r->line_mesh->mode = GL_LINES;

    glEnable(GL_PROGRAM_POINT_SIZE);
    glEnable(GL_POLYGON_OFFSET_LINE);
    glDepthFunc(GL_LEQUAL);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    return r;
}

void renderer_on_upload(renderer *r, void (*call)(void *user), void *user)
{
    r->on_upload = call;
    r->upload_user = user;
}

void upload_yield(const renderer *r)
{
    if (r->on_upload) r->on_upload(r->upload_user);
}

void renderer_halve_resolution(renderer *r) { r->is_half_resolution = true; }

void renderer_destroy(renderer *r)
{
    for (gpu_mesh *mesh = r->meshes, *next; mesh; mesh = next) {
        next = mesh->next;
        free(mesh);
    }
    geometry_free(&r->lines);
    geometry_free(&r->points);
    free(r->opaque.items);
    free(r->blended.items);
    free(r->instances);
    free(r->occluders.depths);
    free(r->lights);
    free(r);
}

gpu_mesh *shape_mesh(renderer *r, shape which)
{
    if (!r->shapes[which]) {
        geometry g = {0};
        geometry_shape(&g, which);
        r->shapes[which] = upload_and_free(r, &g);
    }
    return r->shapes[which];
}

void render_begin(renderer *r, viewport area, const camera *cam, const environment *env)
{
    r->area = area;
    r->target_area =
        r->is_half_resolution ? (viewport){0, 0, (area.width + 1) / 2, (area.height + 1) / 2} : area;
    r->camera = *cam;
    vrc_mat4 rotation = camera_view(cam);
    rotation.m[12] = rotation.m[13] = rotation.m[14] = 0;
    const vrc_mat4 projection = camera_projection(cam, aspect_of(area));
    r->to_clip = vrc_mat4_multiply(&projection, &rotation);
    r->environment = *env;
    r->opaque.count = r->blended.count = r->light_count = r->lines.vertex_count = r->points.vertex_count = 0;
    shadow_map_aim(&r->shadows, cam, env);
}

vrc_vec3 render_eye(const renderer *r) { return camera_position(&r->camera); }

bool shadow_frustum(const renderer *r, vrc_frustum *frustum)
{
    *frustum = vrc_frustum_from_matrix(&r->shadows.to_clip);
    return r->shadows.texel > 0;
}

void draw_mesh(renderer *r, gpu_mesh *mesh, const vrc_mat4 *transform, material m)
{
    if (mesh->count == 0) return;
    draw_list_add(needs_blending(&m, mesh->is_translucent) ? &r->blended : &r->opaque, mesh, transform, m);
}

static void add_point(geometry *g, vrc_vec3 position, float size, color c)
{
    geometry_paint(g, geometry_vertex(g, position, (vrc_vec3){0, 1, 0}, size, 0), c);
}

void draw_line(renderer *r, vrc_vec3 a, vrc_vec3 b, color c)
{
    add_point(&r->lines, a, 0, c);
    add_point(&r->lines, b, 0, c);
}

void draw_point(renderer *r, vrc_vec3 position, float size, color c)
{
    add_point(&r->points, position, size, c);
}

void draw_light(renderer *r, vrc_vec3 position, color c, float range)
{
    if (!(range > 0)) return;
    r->lights = reserve(r->lights, &r->light_capacity, r->light_count + 1, sizeof(light));
    r->lights[r->light_count++] = (light){vrc_vec3_subtract(position, render_eye(r)), range, c};
}

static void set_color(GLuint program, const char *name, color c)
{
    glUniform3f(glGetUniformLocation(program, name), c.r, c.g, c.b);
}

static void set_vector(GLuint program, const char *name, vrc_vec3 v)
{
    glUniform3f(glGetUniformLocation(program, name), v.x, v.y, v.z);
}

/* Gives a program the view and the environment. OpenGL ignores the names that it does not use. */
static void use_program(const renderer *r, GLuint program)
{
    const environment *env = &r->environment;
    const vrc_mat4 view = camera_view(&r->camera);
    const vrc_mat4 projection = camera_projection(&r->camera, aspect_of(r->area));
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "view"), 1, GL_FALSE, view.m);
    glUniformMatrix4fv(glGetUniformLocation(program, "projection"), 1, GL_FALSE, projection.m);
    glUniform1f(glGetUniformLocation(program, "pixels_per_metre"),
                projection.m[5] * (float)r->target_area.height / 2);
    glUniform1f(glGetUniformLocation(program, "cut_above_eye"),
                env->has_cut ? env->cut_height - render_eye(r).y : NO_CUT);
    glUniform1f(glGetUniformLocation(program, "clouds"), env->clouds);
    glUniformMatrix4fv(glGetUniformLocation(program, "to_shadow"), 1, GL_FALSE, r->shadows.to_clip.m);
    glUniform1f(glGetUniformLocation(program, "shadow_texel"), r->shadows.texel);
    glUniform1i(glGetUniformLocation(program, "shadows"), SHADOW_UNIT);
    glUniform2f(glGetUniformLocation(program, "fog_range"), env->fog_start, env->fog_end);
    set_vector(program, "eye", render_eye(r));
    set_vector(program, "to_sun", vrc_vec3_normalize(env->to_sun));
    set_color(program, "zenith", env->zenith);
    set_color(program, "horizon", env->horizon);
    set_color(program, "sky_light", env->sky_light);
    set_color(program, "ground_light", env->ground_light);
    set_color(program, "sunlight", env->sunlight);
    set_color(program, "fog", env->fog);
}

static int compare_lights(const void *first, const void *second)
{
    const light *a = first, *b = second;
    return COMPARE(vrc_vec3_length(a->from_eye) - a->range, vrc_vec3_length(b->from_eye) - b->range);
}

static void set_lights(renderer *r)
{
    if (r->light_count > MAX_LIGHTS) qsort(r->lights, r->light_count, sizeof(light), compare_lights);
    const GLsizei count = r->light_count < MAX_LIGHTS ? (GLsizei)r->light_count : MAX_LIGHTS;
    float positions[MAX_LIGHTS][4] = {{0}}, colors[MAX_LIGHTS][3] = {{0}};
    for (GLsizei i = 0; i < count; i++) {
        memcpy(positions[i], &r->lights[i], sizeof positions[i]);
        memcpy(colors[i], &r->lights[i].color, sizeof colors[i]);
    }
    glUniform1i(glGetUniformLocation(r->surface, "light_count"), count);
    glUniform4fv(glGetUniformLocation(r->surface, "light_positions"), MAX_LIGHTS, positions[0]);
    glUniform3fv(glGetUniformLocation(r->surface, "light_colors"), MAX_LIGHTS, colors[0]);
}

static void set_material(const renderer *r, const gpu_mesh *mesh, const material *m, pass which)
{
    const float cutoff = m->is_masked ? m->cutoff : which == PASS_BLENDED ? BLENDED_CUTOFF : OPAQUE_CUTOFF;
    glBindTexture(GL_TEXTURE_2D, m->texture.id ? m->texture.id : r->white.id);
    if (which == PASS_SHADOW) {
        glUniform1f(glGetUniformLocation(r->shadows.program, "cutoff"), cutoff);
        return;
    }
    glUniform1f(r->uniforms.cutoff, cutoff);
    glUniform1i(r->uniforms.is_masked, m->is_masked);
    glUniform3f(r->uniforms.emissive, m->emissive.r, m->emissive.g, m->emissive.b);
    glUniform1f(r->uniforms.specular, m->specular);
    glUniform1f(r->uniforms.black_level, !r->environment.is_clay ? 0 : m->texture.id ? 0.12f : 0.45f);
    glUniform1i(r->uniforms.is_unlit, m->is_unlit || m->is_wireframe || mesh->mode != GL_TRIANGLES);
    glUniform1i(r->uniforms.is_points, mesh->mode == GL_POINTS);
    glPolygonMode(GL_FRONT_AND_BACK, m->is_wireframe ? GL_LINE : GL_FILL);
    /* A step of bias exceeds the error from snapping vertices to 1/256 of a pixel. Faces are pushed away, so
     * that lines and what is blended onto them are in front. */
    const float steps =
        m->is_wireframe || which == PASS_BLENDED ? 0 : (float)(MAX_DEPTH_BIAS + 1 - m->depth_bias);
    glPolygonOffset(m->is_wireframe ? -1 : steps / 100, m->is_wireframe ? -1 : 2 * steps);
}

static bool is_in_pass(const renderer *r, const draw *d, pass which)
{
    const vrc_aabb *box = &d->mesh->bounds;
    if (which == PASS_SHADOW) {
        if (d->mesh->mode != GL_TRIANGLES || d->material.is_unlit || d->material.is_wireframe) return false;
        const vrc_mat4 to_clip = vrc_mat4_multiply(&r->shadows.to_clip, &d->transform);
        return box_may_be_seen(box, &to_clip, &(depth_tiles){0});
    }
    if (r->environment.has_cut &&
        vrc_mat4_transform_aabb(&d->transform, box).min.y > r->environment.cut_height)
        return false;
    vrc_mat4 from_eye = d->transform;
    for (int i = 12; i < 15; i++) from_eye.m[i] -= r->camera.pose.m[i];
    const vrc_mat4 to_clip = vrc_mat4_multiply(&r->to_clip, &from_eye);
    return box_may_be_seen(box, &to_clip, &r->occluders);
}

/* Draws what a pass sees of a list, with the program that is in use. */
static void submit(renderer *r, const draw_list *list, pass which)
{
    r->instances = reserve(r->instances, &r->instance_capacity, list->count, sizeof(instance));
    size_t drawn = 0, next_read = FIRST_OCCLUDER_INDICES;
    for (size_t i = 0; i < list->count;) {
        const draw *first = &list->items[i];
        size_t count = 0;
        for (; i < list->count && share_a_call(first, &list->items[i]); i++)
            if (is_in_pass(r, &list->items[i], which))
                r->instances[count++] = (instance){list->items[i].transform, list->items[i].material.color};
        if (count == 0) continue;
        set_material(r, first->mesh, &first->material, which);
        gpu_mesh_draw(first->mesh, r->instances, count);
        drawn += count * (size_t)first->mesh->count;
        if (which == PASS_OPAQUE && r->is_software && drawn > next_read && list->count - i > MIN_OCCLUDEES) {
            depth_tiles_read(&r->occluders, r->target_area);
            next_read = 3 * drawn;
        }
    }
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

static void submit_immediate(renderer *r, gpu_mesh *mesh, const geometry *g)
{
    if (g->vertex_count == 0) return;
    const material white = plain(WHITE);
    gpu_mesh_fill(mesh, g, GL_STREAM_DRAW);
    set_material(r, mesh, &white, PASS_BLENDED);
    gpu_mesh_draw(mesh, &(instance){vrc_mat4_identity(), white.color}, 1);
}

static void submit_surfaces(renderer *r, const draw_list *list, pass which)
{
    if (r->environment.has_cut) glEnable(GL_CLIP_DISTANCE0);
    glEnable(GL_POLYGON_OFFSET_FILL);
    submit(r, list, which);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_CLIP_DISTANCE0);
}

void render_end(renderer *r)
{
    sort_nearest_first(&r->opaque, render_eye(r));
    sort_farthest_first(&r->blended, render_eye(r));
    r->occluders.width = 0;
    glEnable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    if (r->shadows.texel > 0) {
        shadow_map_begin(&r->shadows);
        submit(r, &r->opaque, PASS_SHADOW);
        shadow_map_end();
    }

    const viewport area = r->target_area;
    if (r->is_half_resolution) render_target_bind(&r->half_resolution_target, area.width, area.height);
    glViewport(area.x, area.y, area.width, area.height);
    glClear(GL_DEPTH_BUFFER_BIT); /* The sky fills what the rest leaves. */
    use_program(r, r->surface);
    set_lights(r);
    submit_surfaces(r, &r->opaque, PASS_OPAQUE);

    glBindVertexArray(r->empty_array);
    if (r->environment.is_clay) {
        use_program(r, r->ambient_occlusion.sampling);
        use_program(r, r->ambient_occlusion.compositing);
        ambient_occlusion_apply(&r->ambient_occlusion, area);
    }
    use_program(r, r->sky);
    glDrawArrays(GL_TRIANGLES, 0, 3);

    glUseProgram(r->surface);
    glEnable(GL_BLEND);
    glUniform1f(glGetUniformLocation(r->surface, "cut_above_eye"), NO_CUT);
    submit_immediate(r, r->line_mesh, &r->lines);
    submit_immediate(r, r->point_mesh, &r->points);
    glDepthMask(GL_FALSE);
    use_program(r, r->surface);
    submit_surfaces(r, &r->blended, PASS_BLENDED);
    glDepthMask(GL_TRUE);
    if (r->is_half_resolution) render_target_blit(&r->half_resolution_target, r->area);
}
