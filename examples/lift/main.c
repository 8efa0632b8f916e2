/* A walker boards a lift, rides it up while it turns, and walks off the landing at the top.
 * cc examples/lift/main.c -lvrcollide */
#include <stdio.h>
#include <stdlib.h>
#include <vrcollide/vrcollide.h>

enum { TICKS_PER_SECOND = 60 };

static void check(vrc_status status)
{
    if (status == VRC_OK) return;
    fprintf(stderr, "lift: %s\n", vrc_status_name(status));
    exit(EXIT_FAILURE);
}

/* Adds a slab 0.2 m thick, given the centre of its top face. */
static vrc_instance add_slab(vrc_scene *scene, vrc_vec3 top, float half_width)
{
    const vrc_obb slab = {.center = {0, -0.1f, 0}, .half_size = {half_width, 0.1f, half_width}};
    const vrc_mat4 transform = vrc_mat4_translation(top);
    vrc_mesh *mesh;
    vrc_instance instance;
    check(vrc_mesh_create_box(&slab, NULL, &mesh, NULL));
    check(vrc_scene_add(scene, mesh, &transform, &instance));
    vrc_mesh_destroy(mesh);
    return instance;
}

/* From second 2 to second 6, the lift rises 4 m and makes a quarter turn. */
static vrc_mat4 lift_transform(float seconds)
{
    const float progress = seconds < 2 ? 0 : seconds > 6 ? 1 : (seconds - 2) / 4;
    const vrc_quat rotation = vrc_quat_from_axis_angle((vrc_vec3){0, 1, 0}, progress * VRC_PI / 2);
    return vrc_mat4_compose((vrc_vec3){0, 4 * progress, 0}, rotation, (vrc_vec3){1, 1, 1});
}

/* The player walks along x, and stands still during the ride and at the end. */
static vrc_vec3 player_velocity(int tick)
{
    const int second = tick / TICKS_PER_SECOND;
    return (vrc_vec3){second < 2 || (second >= 6 && second < 10) ? 2.0f : 0.0f, 0, 0};
}

int main(void)
{
    const char *const names[] = {"the floor", "the lift", "the landing"};
    vrc_scene *scene;
    check(vrc_scene_create(NULL, &scene, NULL));
    add_slab(scene, (vrc_vec3){0, 0, 0}, 20);
    const vrc_instance lift = add_slab(scene, (vrc_vec3){0, 0, 0}, 1.5f);
    check(vrc_scene_set_user(scene, lift, 1));
    check(vrc_scene_set_user(scene, add_slab(scene, (vrc_vec3){3.5f, 4, 0}, 2), 2));

    const vrc_walker_desc desc = {.struct_size = sizeof desc, .position = {-3, 0, 0}};
    vrc_walker *walker;
    check(vrc_walker_create(&desc, &walker, NULL));
    const vrc_walker_report *now = vrc_walker_get_report(walker);

    float yaw = 0;
    for (int tick = 0; tick < 11 * TICKS_PER_SECOND; tick++) {
        /* Move the platforms first. The walker's step then carries it along. */
        const float seconds = (float)(tick + 1) / TICKS_PER_SECOND;
        const vrc_mat4 transform = lift_transform(seconds);
        check(vrc_scene_move(scene, lift, &transform));

        const vrc_walker_input input = {.struct_size = sizeof input, .velocity = player_velocity(tick)};
        check(vrc_walker_step(walker, scene, &input, 1.0f / TICKS_PER_SECOND));
        yaw += now->turn; /* A game adds this to its camera's yaw. */

        if (now->landing_speed > 1) printf("It lands at %.1f m/s.\n", now->landing_speed);
        if ((tick + 1) % TICKS_PER_SECOND != 0) continue;
        printf("%2.0f s: at (%.2f, %.2f, %.2f), turned %.0f degrees, ", seconds, now->position.x,
               now->position.y, now->position.z, yaw / VRC_RADIANS(1));
        if (now->grounded)
            printf("on %s\n", names[vrc_scene_user(scene, now->ground)]);
        else
            printf("in the air\n");
    }

    vrc_walker_destroy(walker);
    vrc_scene_destroy(scene);
    return 0;
}
