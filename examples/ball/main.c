/* A ball bounces on a floor, rolls down a ramp, and is shot at a wall that has no thickness.
 * cc examples/ball/main.c -lvrcollide */
#include <stdio.h>
#include <stdlib.h>
#include <vrcollide/vrcollide.h>

#define TICK (1.0f / 60)
#define RADIUS 0.1f

static const vrc_vec3 gravity = {0, -9.81f, 0};

static void check(vrc_status status)
{
    if (status == VRC_OK) return;
    fprintf(stderr, "ball: %s\n", vrc_status_name(status));
    exit(EXIT_FAILURE);
}

/* A floor at y = 0, a wall at x = 10, and a ramp that descends along x to the origin at a slope of 1 in 4. */
static vrc_scene *make_scene(void)
{
    static const vrc_triangle triangles[] = {
        {{0, 0, -50}, {0, 0, 50}, {50, 0, 0}},
        {{10, 0, -20}, {10, 0, 20}, {10, 20, 0}},
        {{0, 0, 50}, {0, 0, -50}, {-20, 5, 0}},
    };
    const vrc_mesh_desc desc = {
        .struct_size = sizeof desc, .positions = triangles, .vertex_count = 9, .triangle_count = 3};
    vrc_mesh *mesh;
    vrc_scene *scene;
    check(vrc_mesh_create(&desc, &mesh, NULL));
    check(vrc_scene_create(NULL, &scene, NULL));
    check(vrc_scene_add(scene, mesh, NULL, NULL));
    vrc_mesh_destroy(mesh);
    return scene;
}

/* A game would play a sound for each impact. */
static void bounce(vrc_ball *ball, const vrc_scene *scene)
{
    check(vrc_ball_teleport(ball, (vrc_vec3){5, 2 + RADIUS, 0}));
    for (int tick = 0; tick < 100; tick++) {
        check(vrc_ball_step(ball, scene, gravity, TICK));
        vrc_ball_impact impacts[4];
        const size_t count = vrc_ball_impacts(ball, impacts, 4, NULL);
        for (size_t i = 0; i < count; i++)
            printf("Impact after %.3f s at %.2f m/s\n", (float)tick * TICK + impacts[i].time,
                   impacts[i].speed);
    }
}

static void roll(vrc_ball *ball, const vrc_scene *scene)
{
    const vrc_vec3 normal = vrc_vec3_normalize((vrc_vec3){1, 4, 0});
    check(vrc_ball_teleport(ball, vrc_vec3_add((vrc_vec3){-8, 2, 0}, vrc_vec3_scale(normal, RADIUS))));
    for (int tick = 0; tick < 120; tick++) check(vrc_ball_step(ball, scene, gravity, TICK));
    const vrc_ball_report *now = vrc_ball_get_report(ball);
    printf("After 2 s on the ramp it rolls at %.2f m/s and spins at %.1f rad/s.\n",
           vrc_vec3_length(now->velocity), vrc_vec3_length(now->spin));
}

/* The wall is 5 m away, and the ball covers 8.3 m in one tick. Continuous collision detection stops it. */
static void shoot(vrc_ball *ball, const vrc_scene *scene)
{
    check(vrc_ball_teleport(ball, (vrc_vec3){5, 1, 0}));
    check(vrc_ball_set_motion(ball, (vrc_vec3){500, 0, 0}, (vrc_vec3){0, 0, 0}));
    check(vrc_ball_step(ball, scene, gravity, TICK));
    printf("One tick after a shot at 500 m/s, it is at x = %.2f m with a velocity of %.0f m/s.\n",
           vrc_ball_position(ball).x, vrc_ball_velocity(ball).x);
}

int main(void)
{
    vrc_scene *scene = make_scene();
    const vrc_ball_desc desc = {.struct_size = sizeof desc, .radius = RADIUS, .restitution = 0.5f};
    vrc_ball *ball;
    check(vrc_ball_create(&desc, &ball, NULL));

    bounce(ball, scene);
    roll(ball, scene);
    shoot(ball, scene);

    vrc_ball_destroy(ball);
    vrc_scene_destroy(scene);
    return 0;
}
