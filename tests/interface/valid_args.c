#include "valid_args.h"

#include "files.h"
#include "support/check.h"

#include <math.h>
#include <string.h>

static bool visit_node(void *user, const vrc_tree_node *node)
{
    (void)user;
    return node != NULL;
}

static bool visit_triangle(void *user, const vrc_scene_triangle *triangle)
{
    (void)user;
    return triangle != NULL;
}

static void run_tasks(void *user, void (*task)(void *context, uint32_t index), void *context, uint32_t count)
{
    (void)user;
    for (uint32_t i = 0; i < count; i++) task(context, i);
}

static const vrc_triangle floor_triangle = {{-9, 0, -9}, {0, 0, 9}, {9, 0, -9}};

static const vrc_vec3 tetrahedron[4] = {{0, -1, 0}, {1, 1, 0}, {0, 1, 1}, {-1, 1, -1}};

static const vrc_aabb unit_cube = {{-0.5f, -0.5f, -0.5f}, {0.5f, 0.5f, 0.5f}};

static const float heights[4] = {0, 1, 0, 2};
static const uint32_t first_part = 0;

/* Its first four particles are loose, so that any joint can be added between them. */
static const char skeleton_text[] =
    "skeleton 1\n"
    "particle a 0 2 0\nparticle b 0 1 0\nparticle c 1 1 0\nparticle d 0 .1 .1\n"
    "box crate 2 0 0 3 1 1\nparticle e 0 1 2\nparticle f 0 2 2\nbone e f\n";

static const valid_args plain_values = {
    .string = "floor",
    .model_path = MODEL_FILE,
    .world_path = WORLD_FILE,
    .skeleton_path = SKELETON_FILE,
    .model_bytes = MODEL_TEXT,
    .model_size = sizeof MODEL_TEXT - 1,
    .world_bytes = WORLD_TEXT,
    .world_size = sizeof WORLD_TEXT - 1,
    .skeleton_bytes = skeleton_text,
    .skeleton_size = sizeof skeleton_text - 1,
    .mesh_visit = visit_node,
    .scene_visit = visit_triangle,
    .size_count = 1,
    .size_capacity = OUTPUT_CAPACITY,
    .uint32_b = 1,
    .uint32_joint = 1,
    .uint32_axis = 2,
    .uint32_tip = 3,
    .real = 0.5f,
    .real_dt = 0.01f,
    .real_longest = 2,
    .real_max_angle = 1,
    .real_max_distance = 5,
    .vec3 = {0, 0.1f, 0},
    .vec3_b = {1, 0, 0},
    .vec3_c = {0, 0, 1},
    .vec3_motion = {0, -1, 0},
    .plane = {{0, 1, 0}, 0},
    .ray = {{0, 2, 0}, 0, {0, -1, 0}, 5},
    .aabb = {{-1, -1, -1}, {1, 1, 1}},
    .obb = {.half_size = {1, 1, 1}},
    .sphere = {{0, 0.1f, 0}, 0.2f},
    .capsule = {{0, 0.1f, 0}, {0, 1, 0}, 0.2f},
    .arc = {{0, 1, 0}, {1, 0, 0}, 9.81f, 3},
    .convex = {tetrahedron, 4, 0.1f},
    .mesh_points = tetrahedron,
    .mesh_create_hull_count = 4,
    .mesh_part = {.positions = &floor_triangle, .vertex_count = 3, .triangle_count = 1},
    .uint32_parts = &first_part,
    .tasks = {run_tasks, NULL},
    .filter = {.struct_size = sizeof(vrc_filter)},
    .mesh_desc = {.struct_size = sizeof(vrc_mesh_desc),
                  .vertex_count = 3,
                  .triangle_count = 1,
                  .positions = &floor_triangle,
                  .flags = VRC_MESH_DEFORMABLE},
    .height_field_desc = {sizeof(vrc_height_field_desc), 2, 2, .heights = heights},
    .scene_desc = {.struct_size = sizeof(vrc_scene_desc)},
    .instance_desc = {.struct_size = sizeof(vrc_instance_desc)},
    .load_desc = {.struct_size = sizeof(vrc_load_desc)},
    .build_desc = {.struct_size = sizeof(vrc_build_desc)},
    .world_desc = {.struct_size = sizeof(vrc_world_desc)},
    .walker_desc = {.struct_size = sizeof(vrc_walker_desc)},
    .walker_input = {.struct_size = sizeof(vrc_walker_input), .velocity = {1, 0, 0}},
    .floor_map_desc = {.struct_size = sizeof(vrc_floor_map_desc),
                       .cell_size = 0.5f,
                       .bounds = &unit_cube,
                       .max_columns = 1024},
    .ball_desc = {.struct_size = sizeof(vrc_ball_desc), .position = {0, 0.5f, 0}},
    .skeleton_desc = {.struct_size = sizeof(vrc_skeleton_desc)},
    .particle_desc = {.struct_size = sizeof(vrc_particle_desc), .name = "new"},
    .bone_desc = {.struct_size = sizeof(vrc_bone_desc), .b = 1, .name = "new"},
    .rope_desc = {.struct_size = sizeof(vrc_rope_desc), .b = 1},
    .box_desc = {.struct_size = sizeof(vrc_box_desc), .name = "new", .bounds.max = {1, 1, 1}},
    .body_system_desc = {.struct_size = sizeof(vrc_body_system_desc)},
    .body_desc = {.struct_size = sizeof(vrc_body_desc), .groups = 1},
};

static void create_geometry(valid_args *args)
{
    const vrc_mat4 slanted = vrc_mat4_rotation((vrc_vec3){1, 0, 0}, 0.01f);
    assert_ok(vrc_mesh_create(&args->mesh_desc, &args->mesh, NULL));
    args->mesh_bytes = args->saved_mesh;
    args->mesh_size = vrc_mesh_save(args->mesh, args->saved_mesh, sizeof args->saved_mesh);
    assert_ok(vrc_scene_create(&args->scene_desc, &args->scene, NULL));
    assert_ok(vrc_scene_add(args->scene, args->mesh, NULL, &args->instance));
    assert_ok(vrc_scene_add(args->scene, args->mesh, NULL, &args->instance_b));
    assert_ok(vrc_scene_move(args->scene, args->instance_b, &slanted));
    assert_ok(
        vrc_model_load_memory(args->model_bytes, args->model_size, &args->load_desc, &args->model, NULL));
    assert_ok(vrc_world_load(args->world_path, &args->world_desc, &args->world, NULL));
    args->world_object = vrc_world_object_at(args->world, 0);
}

static void create_moving_objects(valid_args *args)
{
    assert_ok(vrc_walker_create(&args->walker_desc, &args->walker, NULL));
    assert_ok(vrc_walker_save(args->walker, &args->walker_state));
    assert_ok(vrc_floor_map_create(args->scene, &args->floor_map_desc, &args->floor_map, NULL));
    assert_ok(vrc_ball_create(&args->ball_desc, &args->ball, NULL));
    args->ball_bytes = args->saved_ball;
    args->ball_size = vrc_ball_save(args->ball, args->saved_ball, sizeof args->saved_ball);
    assert_ok(vrc_skeleton_load_memory(args->skeleton_bytes, args->skeleton_size, &args->skeleton_desc,
                                       &args->skeleton, NULL));
    args->body_desc.skeleton = args->skeleton;
    assert_ok(vrc_body_system_create(&args->body_system_desc, &args->body_system, NULL));
    assert_ok(vrc_body_create(args->body_system, &args->body_desc, &args->body, NULL));
    assert_ok(vrc_body_create(args->body_system, &args->body_desc, &args->body_other, NULL));
    static unsigned char saved_bodies[SAVED_CAPACITY];
    args->body_bytes = saved_bodies;
    args->body_size = vrc_body_system_save(args->body_system, saved_bodies, sizeof saved_bodies);
    assert_true(args->body_size <= sizeof saved_bodies);
    args->body_count = vrc_body_count(args->body, VRC_ITEM_PARTICLE);
    for (uint32_t i = 0; i < args->body_count; i++)
        args->body_positions[i] = vrc_body_position(args->body, i);
}

void valid_args_create(valid_args *args, counting_allocator *counter)
{
    *args = plain_values;
    args->triangle = floor_triangle;
    args->mat4 = vrc_mat4_identity();
    args->frustum = vrc_frustum_from_matrix(&args->mat4);
    args->allocator = counter->allocator;
    args->height_field_desc.allocator = args->build_desc.allocator = args->mesh_desc.allocator =
        args->scene_desc.allocator = args->load_desc.allocator = args->world_desc.allocator =
            args->walker_desc.allocator = args->ball_desc.allocator = args->skeleton_desc.allocator =
                args->floor_map_desc.allocator = args->body_system_desc.allocator = &counter->allocator;
    create_geometry(args);
    create_moving_objects(args);
}

void valid_args_destroy(valid_args *args)
{
    vrc_body_system_destroy(args->body_system);
    vrc_skeleton_destroy(args->skeleton);
    vrc_floor_map_destroy(args->floor_map);
    vrc_ball_destroy(args->ball);
    vrc_walker_destroy(args->walker);
    vrc_world_destroy(args->world);
    vrc_model_destroy(args->model);
    vrc_scene_destroy(args->scene);
    vrc_mesh_destroy(args->mesh);
}

/* The size is a whole number of 32-bit words. */
static uint64_t mix(uint64_t hash, const void *words, size_t size)
{
    for (size_t i = 0; i < size; i += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)words + i, sizeof word);
        hash = hash * 1099511628211u + word;
    }
    return hash;
}

uint64_t valid_args_hash(const valid_args *args)
{
    const uint64_t counts[] = {vrc_scene_revision(args->scene),
                               vrc_scene_instance_count(args->scene),
                               vrc_scene_revision(vrc_world_scene(args->world)),
                               vrc_skeleton_count(args->skeleton, VRC_ITEM_PARTICLE),
                               vrc_skeleton_count(args->skeleton, VRC_ITEM_BONE),
                               vrc_skeleton_count(args->skeleton, VRC_ITEM_BOX)};
    const vrc_aabb bounds = vrc_scene_bounds(args->scene);
    const vrc_vec3 motions[] = {bounds.min,
                                bounds.max,
                                vrc_ball_position(args->ball),
                                vrc_ball_velocity(args->ball),
                                vrc_ball_get_report(args->ball)->spin,
                                vrc_body_position(args->body, VRC_WHOLE_BODY),
                                vrc_body_velocity(args->body, VRC_WHOLE_BODY)};
    vrc_walker_state walker;
    assert_ok(vrc_walker_save(args->walker, &walker));
    uint64_t hash = mix(mix(0, counts, sizeof counts), motions, sizeof motions);
    hash = mix(hash, &args->world_object->transform, sizeof(vrc_mat4));
    return mix(hash, &walker, sizeof walker);
}

static bool is_finite(vrc_vec3 v) { return isfinite(v.x) && isfinite(v.y) && isfinite(v.z); }

bool valid_args_step(valid_args *args)
{
    const float dt = plain_values.real_dt;
    vrc_walker_step(args->walker, args->scene, &plain_values.walker_input, dt);
    vrc_ball_step(args->ball, args->scene, (vrc_vec3){0, -9.81f, 0}, dt);
    vrc_body_system_step(args->body_system, args->scene, dt);
    return is_finite(vrc_walker_position(args->walker)) && is_finite(vrc_ball_position(args->ball)) &&
           is_finite(vrc_body_position(args->body, VRC_WHOLE_BODY));
}
