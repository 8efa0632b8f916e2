/* Raycasts in a scene: closest hit, layer filter, line of sight, all hits and a batch.
 * cc examples/raycasts/main.c -lvrcollide */
#include <stdio.h>
#include <stdlib.h>
#include <vrcollide/vrcollide.h>

enum { LAYER_OPAQUE = 1, LAYER_GLASS = 2 };
enum { FLOOR, WINDOW, TARGET };
static const char *const names[] = {"floor", "window", "target"};

static void check(vrc_status status)
{
    if (status == VRC_OK) return;
    fprintf(stderr, "raycasts: %s\n", vrc_status_name(status));
    exit(EXIT_FAILURE);
}

/* Adds an instance. The scene keeps its own reference to the mesh. */
static void place(vrc_scene *scene, vrc_mesh *mesh, vrc_vec3 position, uint32_t layer, uint64_t name)
{
    const vrc_mat4 transform = vrc_mat4_translation(position);
    const vrc_instance_desc desc = {
        .struct_size = sizeof desc, .layers = layer, .transform = &transform, .user = name};
    check(vrc_scene_add_with(scene, mesh, &desc, NULL));
    vrc_mesh_destroy(mesh);
}

static vrc_scene *make_scene(void)
{
    vrc_scene *scene;
    vrc_mesh *mesh;
    check(vrc_scene_create(NULL, &scene, NULL));

    const float positions[] = {-20, 0, -20, -20, 0, 20, 20, 0, 20, 20, 0, -20};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    const vrc_mesh_desc quad = {.struct_size = sizeof quad,
                                .positions = positions,
                                .vertex_count = 4,
                                .indices = indices,
                                .triangle_count = 2};
    check(vrc_mesh_create(&quad, &mesh, NULL));
    place(scene, mesh, (vrc_vec3){0, 0, 0}, LAYER_OPAQUE, FLOOR);

    check(vrc_mesh_create_box(&(vrc_obb){.half_size = {2, 2, 0.05f}}, NULL, &mesh, NULL));
    place(scene, mesh, (vrc_vec3){0, 2, -4}, LAYER_GLASS, WINDOW);

    check(vrc_mesh_create_sphere(&(vrc_sphere){.radius = 1}, NULL, &mesh, NULL));
    place(scene, mesh, (vrc_vec3){0, 1.5f, -10}, LAYER_OPAQUE, TARGET);
    return scene;
}

static void print_hit(const vrc_scene *scene, const char *label, const vrc_hit *hit)
{
    printf("%s: %s at %.2f m\n", label, names[vrc_scene_user(scene, hit->instance)], hit->t);
}

int main(void)
{
    vrc_scene *scene = make_scene();
    const vrc_vec3 eye = {0, 1.5f, 0};
    const vrc_filter opaque = {.struct_size = sizeof opaque, .layers = LAYER_OPAQUE};

    /* The direction has unit length, so a hit's t is in metres. */
    const vrc_ray ahead = {.origin = eye, .direction = {0, 0, -1}, .t_max = 100};
    vrc_hit hit;
    if (vrc_scene_cast_ray(scene, &ahead, NULL, &hit)) print_hit(scene, "Closest hit", &hit);
    if (vrc_scene_cast_ray(scene, &ahead, &opaque, &hit)) print_hit(scene, "Closest opaque hit", &hit);

    /* For line of sight, the direction runs from one point to the other, and t from 0 to 1. */
    for (int distance = 6; distance <= 12; distance += 6) {
        const vrc_vec3 point = {0, 1.5f, (float)-distance};
        const vrc_ray sight = {.origin = eye, .direction = vrc_vec3_subtract(point, eye), .t_max = 1};
        const bool is_hidden = vrc_scene_blocks_ray(scene, &sight, &opaque);
        printf("The point %d m ahead is %s.\n", distance, is_hidden ? "hidden" : "visible");
    }

    vrc_hit all[8];
    const size_t count = vrc_scene_cast_ray_all(scene, &ahead, NULL, all, 8, NULL);
    for (size_t i = 0; i < count; i++) print_hit(scene, all[i].back_face ? "Exit" : "Entry", &all[i]);

    /* A batch is faster than single calls. This one measures heights along a line across the target. */
    enum { SAMPLES = 5 };
    vrc_ray rays[SAMPLES];
    vrc_hit hits[SAMPLES];
    for (int i = 0; i < SAMPLES; i++)
        rays[i] = (vrc_ray){.origin = {0.6f * (float)(i - 2), 5, -10}, .direction = {0, -1, 0}, .t_max = 10};
    vrc_scene_cast_rays(scene, rays, SAMPLES, NULL, hits);
    printf("Heights:");
    for (int i = 0; i < SAMPLES; i++)
        if (hits[i].triangle != VRC_NO_TRIANGLE) printf(" %.2f", hits[i].position.y);
    printf("\n");

    vrc_scene_destroy(scene);
    return 0;
}
