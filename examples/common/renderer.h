/* A small forward renderer. Between render_begin() and render_end(), draw in any order: meshes that
 * cannot be seen are culled, copies of a mesh go to the GPU as one instanced call, and what is transparent
 * is sorted from back to front. Both sides of every triangle are drawn and lit. */
#ifndef COMMON_RENDERER_H
#define COMMON_RENDERER_H

#include "camera.h"
#include "geometry.h"
#include "texture.h"

typedef struct renderer renderer;

/* Geometry on the GPU. The renderer owns it. */
typedef struct gpu_mesh gpu_mesh;

typedef struct viewport {
    int x, y, width, height; /* In pixels from the bottom left. */
} viewport;

static inline float aspect_of(viewport area) { return (float)area.width / (float)area.height; }

#define MAX_DEPTH_BIAS 24

/* For qsort(): -1, 0 or 1. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

typedef struct material {
    color color; /* Multiplies the texture and the vertex colours. An alpha below 1 is transparent. */
    texture texture;
    color emissive; /* Added to the light that falls on it. */
    float specular; /* The strength of the sun's highlight, from 0 to 1. */
    /* With is_masked, the alpha of the texture and the vertices is not blended. It only removes the parts
     * where it is below the cutoff, so a cutoff of zero ignores it. */
    float cutoff;
    int depth_bias; /* From 0 to MAX_DEPTH_BIAS. Of two coplanar faces, the one with more is seen. */
    bool is_masked;
    bool is_unlit;
    bool is_wireframe;
} material;

static inline material plain(color c) { return (material){.color = c}; }

static inline material textured(texture t) { return (material){.color = WHITE, .texture = t}; }

static inline bool needs_blending(const material *m, bool has_vertex_alpha)
{
    return m->color.a < 1 || (!m->is_masked && (m->texture.is_translucent || has_vertex_alpha));
}

typedef struct environment {
    color zenith, horizon;         /* The backdrop. */
    color sky_light, ground_light; /* Ambient light on upward and downward faces. */
    color sunlight;
    vrc_vec3 to_sun;
    float shadow_distance; /* The radius of the shadowed area. Its centre is 0.6 radii ahead of the camera. */
    float clouds;          /* From 0 for none to 1. */
    color fog;
    float fog_start, fog_end; /* In metres. Fog is opaque at its end. An end of zero turns it off. */
    /* With is_clay, dark colours are raised, corners get ambient occlusion, edges get lines, and there are no
     * shadows. */
    bool is_clay;
    /* With has_cut, meshes are clipped above y = cut_height, and there are no shadows. Lines and points are
     * not clipped. */
    bool has_cut;
    float cut_height;
} environment;

/* Daylight with no fog and no shadows. */
environment outdoor_light(void);

/* Even light that shows the shape of a model, inside and out, whatever its colours. */
environment clay_light(void);

/* Geometry with no triangles is drawn as points. */
gpu_mesh *upload_geometry(renderer *r, const geometry *g);

/* upload_geometry() and then geometry_free(). */
gpu_mesh *upload_and_free(renderer *r, geometry *g);

/* upload_model() calls upload_yield() after each texture and mesh, and that calls `call`, which may handle
 * events and draw a frame. NULL turns it off. */
void renderer_on_upload(renderer *r, void (*call)(void *user), void *user);
void upload_yield(const renderer *r);

/* Starts a view. A frame may have several, side by side. */
void render_begin(renderer *r, viewport area, const camera *cam, const environment *env);

/* Where this view is seen from. */
vrc_vec3 render_eye(const renderer *r);

/* Whether this view has shadows, and the space from which things cast them. */
bool shadow_frustum(const renderer *r, vrc_frustum *frustum);

/* Draws a mesh under any affine transform; NULL is the identity. What is unlit or transparent casts no
 * shadow. */
void draw_mesh(renderer *r, gpu_mesh *mesh, const vrc_mat4 *transform, material m);

/* A unit shape for draw_mesh(), uploaded when first asked for. */
gpu_mesh *shape_mesh(renderer *r, shape which);

void draw_line(renderer *r, vrc_vec3 a, vrc_vec3 b, color c);

/* A round dot `size` metres wide, and never less than a pixel. */
void draw_point(renderer *r, vrc_vec3 position, float size, color c);

/* A point light for this view, fading to zero at `range`. Only the 8 nearest light volumes are used. */
void draw_light(renderer *r, vrc_vec3 position, color c, float range);

void render_end(renderer *r);

/* The app calls these. */
renderer *renderer_create(int shadow_map_size);
void renderer_halve_resolution(renderer *r);
void renderer_destroy(renderer *r);

#endif
