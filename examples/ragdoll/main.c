/* A ragdoll stands on a ledge until it is hit. It then falls to the floor and comes to rest.
 * cc examples/ragdoll/main.c -lvrcollide */
#include <stdio.h>
#include <stdlib.h>
#include <vrcollide/vrcollide.h>

/* The format is in docs/bodies.md. The links make the torso rigid, and keep the legs apart. */
static const char figure[] = "skeleton 1\n"
                             "particle head       0   1.70 0  mass 5   radius 0.11\n"
                             "particle neck       0   1.45 0  mass 20  radius 0.11\n"
                             "particle left_hip  -0.1 0.90 0  mass 12  radius 0.09\n"
                             "particle right_hip  0.1 0.90 0  mass 12  radius 0.09\n"
                             "particle left_knee -0.1 0.48 0  mass 5\n"
                             "particle right_knee 0.1 0.48 0  mass 5\n"
                             "particle left_foot -0.1 0.05 0  mass 3\n"
                             "particle right_foot 0.1 0.05 0  mass 3\n"
                             "particle left_hand -0.6 1.10 0  mass 2.5\n"
                             "particle right_hand 0.6 1.10 0  mass 2.5\n"
                             "bone neck head\n"
                             "bone neck left_hip\n"
                             "bone neck right_hip\n"
                             "bone neck left_hand\n"
                             "bone neck right_hand\n"
                             "bone left_hip left_knee  name thigh\n"
                             "bone right_hip right_knee\n"
                             "bone left_knee left_foot\n"
                             "bone right_knee right_foot\n"
                             "link left_hip right_hip\n"
                             "link left_knee right_knee min 0.15\n"
                             "link left_foot right_foot min 0.15\n"
                             "ball_joint left_hip neck head  cone 45\n"
                             "ball_joint neck left_hip left_knee  cone 80\n"
                             "ball_joint neck right_hip right_knee  cone 80\n"
                             "ball_joint left_hip left_knee left_foot  cone 100\n"
                             "ball_joint right_hip right_knee right_foot  cone 100\n";

static vrc_error error;

static void check(vrc_status status)
{
    if (status == VRC_OK) return;
    fprintf(stderr, "ragdoll: %s\n", error.status != VRC_OK ? error.message : vrc_status_name(status));
    exit(EXIT_FAILURE);
}

static void add_box(vrc_scene *scene, vrc_obb box)
{
    vrc_mesh *mesh;
    check(vrc_mesh_create_box(&box, NULL, &mesh, &error));
    check(vrc_scene_add(scene, mesh, NULL, NULL));
    vrc_mesh_destroy(mesh);
}

/* Steps the system until the body is asleep, for at most 20 s. */
static void settle(vrc_body_system *system, const vrc_scene *scene, const vrc_body *body)
{
    for (int tick = 0; tick < 20 * 60 && !vrc_body_is_asleep(body); tick++)
        check(vrc_body_system_step(system, scene, 1.0f / 60));
}

int main(void)
{
    vrc_scene *scene;
    check(vrc_scene_create(NULL, &scene, &error));
    add_box(scene, (vrc_obb){.center = {0, -1, 0}, .half_size = {20, 1, 20}});
    add_box(scene, (vrc_obb){.center = {0, 1, -0.8f}, .half_size = {1, 1, 1}});

    vrc_skeleton *skeleton;
    check(vrc_skeleton_load_memory(figure, sizeof figure - 1, NULL, &skeleton, &error));
    const uint32_t head = vrc_skeleton_find(skeleton, VRC_ITEM_PARTICLE, "head");
    const uint32_t neck = vrc_skeleton_find(skeleton, VRC_ITEM_PARTICLE, "neck");
    const uint32_t thigh = vrc_skeleton_find(skeleton, VRC_ITEM_BONE, "thigh");

    const vrc_mat4 on_ledge = vrc_mat4_translation((vrc_vec3){0, 2, 0});
    const vrc_body_desc desc = {.struct_size = sizeof desc,
                                .flags = VRC_BODY_STARTS_ASLEEP,
                                .skeleton = skeleton,
                                .transform = &on_ledge};
    vrc_body_system *system;
    vrc_body *body;
    check(vrc_body_system_create(NULL, &system, &error));
    check(vrc_body_create(system, &desc, &body, &error));
    vrc_skeleton_destroy(skeleton); /* The body has its own copy. */

    check(vrc_body_system_step(system, scene, 1));
    printf("After 1 s its head is at a height of %.2f m.\n", vrc_body_position(body, head).y);

    check(vrc_body_add_impulse(body, neck, (vrc_vec3){0, 0, 210}, VRC_AXES_WORLD));
    printf("An impulse of 210 N s gives its %.0f kg a speed of %.2f m/s.\n",
           vrc_body_mass(body, VRC_WHOLE_BODY), vrc_vec3_length(vrc_body_velocity(body, VRC_WHOLE_BODY)));

    settle(system, scene, body);
    printf("After %.1f s it is %s, with its head at a height of %.2f m.\n", vrc_body_system_time(system),
           vrc_body_is_asleep(body) ? "asleep" : "awake", vrc_body_position(body, head).y);

    /* A game draws each bone as a capsule, or skins a model with vrc_body_bone_transform(). */
    vrc_capsule bone;
    if (vrc_body_bone(body, thigh, &bone))
        printf("Its thigh is %.2f m long.\n", vrc_vec3_distance(bone.a, bone.b));

    vrc_body_system_destroy(system);
    vrc_scene_destroy(scene);
    return 0;
}
