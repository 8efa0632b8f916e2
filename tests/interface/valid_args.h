/* One valid argument of every kind that a public function takes. write_calls.py reads this file: a parameter
 * NAME of type vrc_TYPE, in a function vrc_NOUN_REST, gets the first that exists of the members
 * NOUN_REST_NAME, NOUN_NAME, TYPE_NAME and TYPE. */
#ifndef TESTS_INTERFACE_VALID_ARGS_H
#define TESTS_INTERFACE_VALID_ARGS_H

#include "support/counting_allocator.h"

/* The capacity of each output array: more than any query finds. */
enum { OUTPUT_CAPACITY = 64, SAVED_CAPACITY = 65536 };

typedef struct valid_args {
    vrc_mesh *mesh;
    vrc_scene *scene;
    vrc_model *model;
    vrc_world *world;
    const vrc_world_object *world_object;
    vrc_walker *walker;
    vrc_floor_map *floor_map;
    vrc_ball *ball;
    vrc_skeleton *skeleton;
    vrc_body_system *body_system;
    vrc_body *body, *body_other;

    const char *string, *model_path, *world_path, *skeleton_path;
    const char *model_bytes, *world_bytes, *skeleton_bytes;
    unsigned char *ball_bytes, saved_ball[1024], *mesh_bytes, saved_mesh[4096], *body_bytes;
    size_t body_size, ball_size, mesh_size, model_size, world_size, skeleton_size;
    bool (*mesh_visit)(void *user, const vrc_tree_node *node);
    bool (*scene_visit)(void *user, const vrc_scene_triangle *triangle);

    size_t size, size_count, size_capacity;
    uint32_t uint32, uint32_b, uint32_joint, uint32_axis, uint32_tip, body_count;
    uint64_t uint64;
    float real, real_dt, real_longest, real_max_angle, real_max_distance, real_rows[16];
    vrc_status status;
    vrc_kernel kernel;
    vrc_axes axes;
    vrc_item_kind item_kind;
    vrc_instance instance, instance_b;

    vrc_vec3 vec3, vec3_b, vec3_c, vec3_motion, body_positions[OUTPUT_CAPACITY],
        body_velocities[OUTPUT_CAPACITY];
    vrc_quat quat;
    vrc_mat4 mat4;
    vrc_plane plane;
    vrc_frustum frustum;
    vrc_ray ray;
    vrc_aabb aabb;
    vrc_obb obb;
    vrc_sphere sphere;
    vrc_capsule capsule;
    vrc_triangle triangle;
    vrc_arc arc;
    vrc_convex convex;
    const vrc_vec3 *mesh_points;
    size_t mesh_create_hull_count;
    vrc_mesh_part mesh_part;
    const uint32_t *uint32_parts;

    vrc_allocator allocator;
    vrc_tasks tasks;
    vrc_filter filter;
    vrc_mesh_desc mesh_desc;
    vrc_height_field_desc height_field_desc;
    vrc_scene_desc scene_desc;
    vrc_instance_desc instance_desc;
    vrc_load_desc load_desc;
    vrc_build_desc build_desc;
    vrc_world_desc world_desc;
    vrc_walker_desc walker_desc;
    vrc_walker_input walker_input;
    vrc_walker_state walker_state;
    vrc_floor_map_desc floor_map_desc;
    vrc_ball_desc ball_desc;
    vrc_skeleton_desc skeleton_desc;
    vrc_particle_desc particle_desc;
    vrc_bone_desc bone_desc;
    vrc_rope_desc rope_desc;
    vrc_box_desc box_desc;
    vrc_body_system_desc body_system_desc;
    vrc_body_desc body_desc;
} valid_args;

/* Makes the objects in the counter's memory. The shapes all touch the scene and one another. */
void valid_args_create(valid_args *args, counting_allocator *counter);
void valid_args_destroy(valid_args *args);

/* Changes when anything that can be read from an object does. */
uint64_t valid_args_hash(const valid_args *args);

/* Steps all that moves, and tells whether it is still at a finite position. */
bool valid_args_step(valid_args *args);

#endif
