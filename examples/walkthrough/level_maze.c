/* Every wall of a maze is an instance of one box, and every post of another. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "level.h"

#define CELL 3.0f
#define WALL_HEIGHT 2.6f
#define HALF_WALL 0.08f
#define HALF_POST 0.17f
/* Beyond this, posts are not drawn, and a wall needs only the side in view. */
#define DETAIL_DISTANCE 120.0f
#define LAWN 24.0f /* Round the maze. */

typedef enum piece { WALL, POST, FLOOR, GROUND, PIECE_COUNT } piece;

/* An instance's user value holds its piece, and a wall's texture numbers on its +z and -z. */
static uint64_t tag(piece kind, uint8_t near, uint8_t far)
{
    return kind | (uint64_t)near << 8 | (uint64_t)far << 16;
}

static piece piece_of(uint64_t user) { return (piece)(user & 0xFF); }

static uint8_t texture_of(uint64_t user, bool is_near) { return (uint8_t)(user >> (is_near ? 8 : 16)); }

typedef struct maze_level {
    level level;
    maze maze;
    const char *path;
    gpu_mesh *meshes[PIECE_COUNT], *far_side; /* A wall's own mesh is its near side. */
    material materials[PIECE_COUNT], walls[MAZE_TEXTURES];
    char texture_name[16];
} maze_level;

static vrc_vec3 middle_of(maze_coord coord)
{
    return (vrc_vec3){((float)coord.column + 0.5f) * CELL, 0, ((float)coord.row + 0.5f) * CELL};
}

static vrc_aabb box_of(const maze *m, piece kind)
{
    const float width = (float)m->columns * CELL, depth = (float)m->rows * CELL;
    switch (kind) {
    case WALL: return (vrc_aabb){{-CELL / 2, 0, -HALF_WALL}, {CELL / 2, WALL_HEIGHT, HALF_WALL}};
    case POST: return (vrc_aabb){{-HALF_POST, 0, -HALF_POST}, {HALF_POST, WALL_HEIGHT + 0.15f, HALF_POST}};
    case FLOOR: return (vrc_aabb){{-0.5f, -0.3f, -0.5f}, {width + 0.5f, 0, depth + 0.5f}};
    default: return (vrc_aabb){{-LAWN, -1, -LAWN}, {width + LAWN, -0.15f, depth + LAWN}};
    }
}

static void add(vrc_scene *scene, const vrc_mesh *mesh, vrc_vec3 at, bool is_rotated, uint64_t user)
{
    const float c = is_rotated ? 0.0f : 1.0f, s = 1 - c;
    const vrc_mat4 transform = {{c, 0, -s, 0, 0, 1, 0, 0, s, 0, c, 0, at.x, at.y, at.z, 1}};
    vrc_instance instance;
    if (vrc_scene_add(scene, mesh, &transform, &instance) != VRC_OK) die("out of memory");
    vrc_scene_set_user(scene, instance, user);
}

/* Adds the back and left walls of a cell, which may be one past the last, and the post between them. */
static void add_corner(vrc_scene *scene, const maze *m, vrc_mesh *const *meshes, maze_coord coord)
{
    const maze_coord behind = maze_neighbour(coord, BACK), beside = maze_neighbour(coord, LEFT);
    const uint8_t back = maze_wall(m, coord, BACK), left = maze_wall(m, coord, LEFT);
    if (back)
        add(scene, meshes[WALL], vrc_vec3_lerp(middle_of(coord), middle_of(behind), 0.5f), false,
            tag(WALL, back, maze_wall(m, behind, FRONT)));
    if (left)
        add(scene, meshes[WALL], vrc_vec3_lerp(middle_of(coord), middle_of(beside), 0.5f), true,
            tag(WALL, left, maze_wall(m, beside, RIGHT)));
    if (back || left || maze_wall(m, behind, LEFT) || maze_wall(m, beside, BACK))
        add(scene, meshes[POST], vrc_vec3_lerp(middle_of(behind), middle_of(beside), 0.5f), false, POST);
}

static vrc_scene *build_scene(const maze *m)
{
    vrc_scene *scene;
    vrc_error error;
    if (vrc_scene_create(NULL, &scene, &error) != VRC_OK) die("%s", error.message);
    vrc_mesh *meshes[PIECE_COUNT];
    for (piece kind = WALL; kind < PIECE_COUNT; kind++) {
        geometry g = {0};
        geometry_box(&g, box_of(m, kind).min, box_of(m, kind).max);
        meshes[kind] = geometry_collision_mesh(&g);
        geometry_free(&g);
    }
    for (int row = 0; row <= m->rows; row++)
        for (int column = 0; column <= m->columns; column++)
            add_corner(scene, m, meshes, (maze_coord){row, column});
    for (piece kind = FLOOR; kind < PIECE_COUNT; kind++)
        add(scene, meshes[kind], (vrc_vec3){0, 0, 0}, false, kind);
    for (piece kind = WALL; kind < PIECE_COUNT; kind++) vrc_mesh_destroy(meshes[kind]);
    return scene;
}

/* Darkens it towards the ground, uploads it and frees it. */
static gpu_mesh *finish(renderer *r, geometry *g)
{
    for (size_t i = 0; i < g->vertex_count; i++)
        if (g->vertices[i].position.y < 1 && g->vertices[i].normal.y == 0)
            g->vertices[i].color = rgb(0.7f, 0.7f, 0.7f);
    return upload_and_free(r, g);
}

/* The face on the +z or the -z, and half of the top. Posts hide the ends. */
static gpu_mesh *upload_side(renderer *r, float sign)
{
    const float x = sign * CELL / 2, y = WALL_HEIGHT, z = sign * HALF_WALL;
    geometry g = {0};
    geometry_quad(&g, (vrc_vec3){-x, 0, z}, (vrc_vec3){x, 0, z}, (vrc_vec3){x, y, z}, (vrc_vec3){-x, y, z});
    geometry_quad(&g, (vrc_vec3){-x, y, z}, (vrc_vec3){x, y, z}, (vrc_vec3){x, y, 0}, (vrc_vec3){-x, y, 0});
    for (size_t i = 4; i < 8; i++) g.vertices[i].v *= HALF_WALL / WALL_HEIGHT;
    return finish(r, &g);
}

static material builtin_material(const app *a, const char *name)
{
    char *file = format_string("house/textures/%s.jpg", name), *path = app_data_path(a, file);
    const material m = textured(texture_load(path));
    free(path);
    free(file);
    return m;
}

static void load_wall_materials(maze_level *self, const app *a)
{
    static const char *const names[MAZE_BUILTIN_TEXTURES] = {"brick",  "hedge",  "stone",
                                                             "planks", "siding", "roof"};
    for (size_t i = 1; i < MAZE_TEXTURES; i++)
        self->walls[i] = i <= MAZE_BUILTIN_TEXTURES ? builtin_material(a, names[i - 1])
                                                    : self->walls[i - MAZE_BUILTIN_TEXTURES];
    for (size_t i = 1; i < MAZE_TEXTURES; i++) {
        const char *name = self->maze.textures[i];
        if (!name) continue;
        char *path = find_texture(self->path, name);
        self->walls[i] = textured(texture_or_placeholder(path));
        free(path);
    }
}

static void upload(level *base, app *a)
{
    static const char *const names[PIECE_COUNT] = {[POST] = "stone", [FLOOR] = "paving", [GROUND] = "grass"};
    maze_level *self = (maze_level *)base;
    self->meshes[WALL] = upload_side(a->renderer, 1);
    self->far_side = upload_side(a->renderer, -1);
    for (piece kind = POST; kind < PIECE_COUNT; kind++) {
        geometry g = {0};
        geometry_box(&g, box_of(&self->maze, kind).min, box_of(&self->maze, kind).max);
        geometry_project_texture(&g, 0, CELL);
        self->meshes[kind] = finish(a->renderer, &g);
        self->materials[kind] = builtin_material(a, names[kind]);
    }
    load_wall_materials(self, a);
    base->environment = outdoor_light();
}

static void draw_piece(renderer *r, void *user, vrc_instance instance)
{
    const maze_level *self = user;
    const uint64_t value = vrc_scene_user(self->level.visible, instance);
    const piece kind = piece_of(value);
    vrc_mat4 transform;
    vrc_scene_transform(self->level.visible, instance, &transform);
    const vrc_vec3 to_eye = vrc_vec3_subtract(render_eye(r), vrc_mat4_position(&transform));
    const bool is_distant = vrc_vec3_length(to_eye) > DETAIL_DISTANCE;
    if (kind != WALL) {
        if (kind != POST || !is_distant) draw_mesh(r, self->meshes[kind], &transform, self->materials[kind]);
        return;
    }
    const bool sees_near =
        vrc_vec3_dot(to_eye, vrc_mat4_transform_direction(&transform, (vrc_vec3){0, 0, 1})) > 0;
    if (sees_near || !is_distant)
        draw_mesh(r, self->meshes[WALL], &transform, self->walls[texture_of(value, true)]);
    if (!sees_near || !is_distant)
        draw_mesh(r, self->far_side, &transform, self->walls[texture_of(value, false)]);
}

static void draw(level *self, renderer *r, culling *c, const vrc_frustum *frustum)
{
    draw_culled(r, c, self->visible, frustum, draw_piece, self);
}

static building_part describe(level *base, const vrc_hit *hit)
{
    static const char *const names[PIECE_COUNT] = {"wall", "post", "floor", "lawn"};
    maze_level *self = (maze_level *)base;
    const uint64_t value = vrc_scene_user(base->visible, hit->instance);
    const char *name = names[piece_of(value)];
    snprintf(self->texture_name, sizeof self->texture_name, "texture %d",
             texture_of(value, hit->normal.x + hit->normal.z > 0));
    return (building_part){.name = name,
                           .type = "",
                           .material = piece_of(value) == WALL ? self->texture_name : "",
                           .object = name};
}

static void destroy(level *self)
{
    maze_free(&((maze_level *)self)->maze);
    vrc_scene_destroy(self->solid);
    free(self->route);
    free(self);
}

/* The start is the first cell, facing an open side, and the route leads to the last. */
static void find_places(level *self, const maze *m)
{
    const maze_coord first = {0, 0};
    self->has_start = self->is_start_given = true;
    self->start = (place){middle_of(first), maze_wall(m, first, RIGHT) ? PI : -PI / 2, ""};
    maze_coord *solution = maze_solve(m, &self->route_length);
    self->route = allocate(self->route_length, sizeof *self->route);
    for (size_t i = 0; i < self->route_length; i++)
        self->route[i] =
            (place){middle_of(solution[i]), PI, i + 1 < self->route_length ? "" : "the last cell"};
    free(solution);
}

level *open_maze(maze m, const char *path)
{
    maze_level *self = allocate(1, sizeof *self);
    vrc_scene *scene = build_scene(&m);
    self->maze = m;
    self->path = path;
    self->level = (level){.solid = scene,
                          .visible = scene,
                          .bounds = box_of(&m, FLOOR),
                          .subject = box_of(&m, FLOOR),
                          .view_distance = 75,
                          .upload = upload,
                          .draw = draw,
                          .describe = describe,
                          .destroy = destroy};
    find_places(&self->level, &m);
    return &self->level;
}
