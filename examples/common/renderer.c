#include "renderer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "gpu_mesh.h"
#include "render_target.h"
#include "shaders.h"
#include "shadow.h"
#include "util.h"

/* The alpha below which a material with no cutoff of its own is not drawn, in each pass. */
#define OPAQUE_CUTOFF 0.5f
#define BLENDED_CUTOFF 0.004f

typedef struct transparent {
    gpu_mesh *mesh;
    material material;
    instance instance;
    float distance;
    size_t order;
} transparent;

typedef struct light {
    vrc_vec3 from_eye;
    float range;
    color color;
} light;

struct renderer {
    GLuint surface, section, sky, empty_array;
    shadow_map shadows;
    render_target half_resolution_target;
    bool only_shadows, is_half_resolution;
    struct {
        GLint emissive, specular, cutoff, is_masked, is_unlit, is_points;
    } uniforms;
    void (*report_progress)(void *user, float fraction);
    void *progress_user;
    texture white;
    gpu_mesh *meshes, *queued, *shapes[SHAPE_COUNT], *line_mesh, *point_mesh;

    viewport area;
    camera camera;
    environment environment;
    geometry lines, points;
    transparent *transparents;
    light *lights;
    size_t transparent_count, transparent_capacity, light_count, light_capacity;
};

environment daylight(void)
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

gpu_mesh *upload_geometry(renderer *r, const geometry *g)
{
    gpu_mesh *mesh = gpu_mesh_create(g);
    mesh->next = r->meshes;
    r->meshes = mesh;
    return mesh;
}

renderer *renderer_create(int shadow_map_size)
{
    renderer *r = allocate(1, sizeof *r);
    r->surface = gl_program(surface_vertex_shader, surface_fragment_shader);
    r->section = gl_geometry_program(section_vertex_shader, section_geometry_shader, section_fragment_shader);
    r->sky = gl_program(sky_vertex_shader, sky_fragment_shader);
    r->uniforms.emissive = glGetUniformLocation(r->surface, "emissive");
    r->uniforms.specular = glGetUniformLocation(r->surface, "specular");
    r->uniforms.cutoff = glGetUniformLocation(r->surface, "cutoff");
    r->uniforms.is_masked = glGetUniformLocation(r->surface, "is_masked");
    r->uniforms.is_unlit = glGetUniformLocation(r->surface, "is_unlit");
    r->uniforms.is_points = glGetUniformLocation(r->surface, "is_points");
    r->shadows = shadow_map_create(shadow_map_size);
    glGenVertexArrays(1, &r->empty_array);
    r->white = texture_from_pixels((const unsigned char[]){255, 255, 255, 255}, 1, 1);
    r->point_mesh = upload_geometry(r, &r->points);
    r->line_mesh = upload_geometry(r, &r->lines);
    r->line_mesh->mode = GL_LINES;

    glEnable(GL_PROGRAM_POINT_SIZE);
    glPolygonOffset(-1, -1);
    glDepthFunc(GL_LEQUAL);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    return r;
}

void renderer_on_progress(renderer *r, void (*report)(void *user, float fraction), void *user)
{
    r->report_progress = report;
    r->progress_user = user;
}

void upload_progress(const renderer *r, float fraction)
{
    if (r->report_progress) r->report_progress(r->progress_user, fraction);
}

void renderer_halve_resolution(renderer *r) { r->is_half_resolution = true; }

void renderer_destroy(renderer *r)
{
    for (gpu_mesh *mesh = r->meshes, *next; mesh; mesh = next) {
        next = mesh->next;
        gpu_mesh_destroy(mesh);
    }
    geometry_free(&r->lines);
    geometry_free(&r->points);
    free(r->transparents);
    free(r->lights);
    free(r);
}

gpu_mesh *shape_mesh(renderer *r, shape which)
{
    if (!r->shapes[which]) {
        geometry g = {0};
        geometry_shape(&g, which);
        r->shapes[which] = upload_geometry(r, &g);
        geometry_free(&g);
    }
    return r->shapes[which];
}

void render_begin(renderer *r, viewport area, const camera *cam, const environment *env)
{
    r->area = area;
    r->camera = *cam;
    r->environment = *env;
    r->transparent_count = r->light_count = r->lines.vertex_count = r->points.vertex_count = 0;
    shadow_map_aim(&r->shadows, cam, env);
}

vrc_vec3 render_eye(const renderer *r) { return camera_position(&r->camera); }

bool shadow_frustum(const renderer *r, vrc_frustum *frustum)
{
    *frustum = vrc_frustum_from_matrix(&r->shadows.to_clip);
    return r->shadows.texel > 0;
}

void draw_only_shadows(renderer *r, bool on) { r->only_shadows = on; }

void draw_mesh(renderer *r, gpu_mesh *mesh, const vrc_mat4 *transform, material m)
{
    const instance copy = {transform ? *transform : vrc_mat4_identity(), m.color};
    if (m.color.a < 1 || (!m.is_masked && (m.texture.is_translucent || mesh->is_translucent))) {
        if (r->only_shadows) return;
        const vrc_vec3 centroid = vrc_mat4_transform_point(&copy.transform, mesh->centroid);
        const float distance = vrc_vec3_distance(centroid, render_eye(r));
        const size_t order = r->transparent_count++;
        r->transparents = reserve(r->transparents, &r->transparent_capacity, order + 1, sizeof(transparent));
        r->transparents[order] = (transparent){mesh, m, copy, distance, order};
    } else {
        if (mesh->batch_count == 0) {
            mesh->next_queued = r->queued;
            r->queued = mesh;
        }
        gpu_mesh_queue(mesh, &m, r->only_shadows, &copy);
    }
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
                projection.m[5] * (float)r->area.height / (r->is_half_resolution ? 4.0f : 2.0f));
    glUniform1f(glGetUniformLocation(program, "cut_above_eye"), env->cut_height - render_eye(r).y);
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

static int compare_floats(float a, float b) { return (a > b) - (a < b); }

static int compare_lights(const void *first, const void *second)
{
    const light *a = first, *b = second;
    return compare_floats(vrc_vec3_length(a->from_eye) - a->range, vrc_vec3_length(b->from_eye) - b->range);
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

static void bind_texture(const renderer *r, const material *m)
{
    glBindTexture(GL_TEXTURE_2D, m->texture.id ? m->texture.id : r->white.id);
}

static void submit_shadows(const renderer *r)
{
    shadow_map_begin(&r->shadows);
    const GLint cutoff = glGetUniformLocation(r->shadows.program, "cutoff");
    for (const gpu_mesh *mesh = r->queued; mesh; mesh = mesh->next_queued)
        for (const batch *b = mesh->batches; b < mesh->batches + mesh->batch_count; b++) {
            if (mesh->mode != GL_TRIANGLES || b->material.is_unlit || b->material.is_wireframe) continue;
            bind_texture(r, &b->material);
            glUniform1f(cutoff, b->material.is_masked ? b->material.cutoff : OPAQUE_CUTOFF);
            gpu_mesh_draw(mesh, b->instances, b->count);
        }
    shadow_map_end();
}

static void submit(const renderer *r, const gpu_mesh *mesh, const material *m, const instance *instances,
                   size_t count, float default_cutoff)
{
    bind_texture(r, m);
    glUniform1f(r->uniforms.cutoff, m->is_masked ? m->cutoff : default_cutoff);
    glUniform1i(r->uniforms.is_masked, m->is_masked);
    glUniform3f(r->uniforms.emissive, m->emissive.r, m->emissive.g, m->emissive.b);
    glUniform1f(r->uniforms.specular, m->specular);
    glUniform1i(r->uniforms.is_unlit, m->is_unlit || m->is_wireframe || mesh->mode != GL_TRIANGLES);
    glUniform1i(r->uniforms.is_points, mesh->mode == GL_POINTS);
    if (m->is_wireframe) {
        glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        glEnable(GL_POLYGON_OFFSET_LINE);
    }
    gpu_mesh_draw(mesh, instances, count);
    if (m->is_wireframe) {
        glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
        glDisable(GL_POLYGON_OFFSET_LINE);
    }
}

static void submit_section(const renderer *r)
{
    use_program(r, r->section);
    for (const gpu_mesh *mesh = r->queued; mesh; mesh = mesh->next_queued)
        for (const batch *b = mesh->batches; b < mesh->batches + mesh->batch_count; b++)
            if (mesh->mode == GL_TRIANGLES && !b->material.is_unlit && !b->material.is_wireframe)
                gpu_mesh_draw(mesh, b->instances, b->count);
}

static void clip_at_cut(const renderer *r)
{
    if (r->environment.has_cut) glEnable(GL_CLIP_DISTANCE0);
}

static void submit_opaque(renderer *r)
{
    use_program(r, r->surface);
    set_lights(r);
    for (; r->queued; r->queued = r->queued->next_queued) {
        gpu_mesh *mesh = r->queued;
        for (const batch *b = mesh->batches; b < mesh->batches + mesh->batch_count; b++)
            if (!b->only_shadows) submit(r, mesh, &b->material, b->instances, b->count, OPAQUE_CUTOFF);
        mesh->batch_count = 0;
    }
}

static void submit_immediate(renderer *r, gpu_mesh *mesh, const geometry *g)
{
    if (g->vertex_count == 0) return;
    const material white = plain(WHITE);
    const instance once = {vrc_mat4_identity(), white.color};
    gpu_mesh_fill(mesh, g, GL_STREAM_DRAW);
    submit(r, mesh, &white, &once, 1, BLENDED_CUTOFF);
}

static int farthest_first(const void *first, const void *second)
{
    const transparent *a = first, *b = second;
    const int by_distance = compare_floats(b->distance, a->distance);
    return by_distance ? by_distance : (a->order > b->order) - (a->order < b->order);
}

static void submit_blended(renderer *r)
{
    glUseProgram(r->surface);
    glEnable(GL_BLEND);
    submit_immediate(r, r->line_mesh, &r->lines);
    submit_immediate(r, r->point_mesh, &r->points);

    if (r->transparent_count)
        qsort(r->transparents, r->transparent_count, sizeof(transparent), farthest_first);
    glDepthMask(GL_FALSE);
    clip_at_cut(r);
    for (size_t i = 0; i < r->transparent_count; i++)
        submit(r, r->transparents[i].mesh, &r->transparents[i].material, &r->transparents[i].instance, 1,
               BLENDED_CUTOFF);
    glDisable(GL_CLIP_DISTANCE0);
    glDepthMask(GL_TRUE);
}

void render_end(renderer *r)
{
    glEnable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    if (r->shadows.texel > 0) submit_shadows(r);

    if (r->is_half_resolution)
        render_target_bind(&r->half_resolution_target, (r->area.width + 1) / 2, (r->area.height + 1) / 2);
    else
        glViewport(r->area.x, r->area.y, r->area.width, r->area.height);
    glClear(GL_DEPTH_BUFFER_BIT); /* The sky fills what the rest leaves. */
    if (r->environment.has_cut) submit_section(r);
    clip_at_cut(r);
    submit_opaque(r);
    glDisable(GL_CLIP_DISTANCE0);

    use_program(r, r->sky);
    glBindVertexArray(r->empty_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);

    submit_blended(r);
    if (r->is_half_resolution) render_target_blit(&r->half_resolution_target, r->area);
}
