/* Places cameras where players stand. */
#include "inputs/surface.h"
#include "scenes/shapes.h"

#define EYE_HEIGHT 1.6f
#define ATTEMPTS 20000
#define PROBES 8

/* Finds the floor below a point, and fails unless it is level and has room for a person. */
static bool find_eye(const vrc_scene *level, vrc_vec3 point, vrc_vec3 *eye)
{
    vrc_hit floor;
    if (!vrc_scene_cast_ray(level, &(vrc_ray){point, 0, {0, -1, 0}, INFINITY}, NULL, &floor)) return false;
    *eye = v3(point.x, point.y - floor.t + EYE_HEIGHT, point.z);
    const vrc_capsule person = {v3(eye->x, eye->y - 1.2f, eye->z), *eye, 0.3f};
    return fabsf(floor.normal.y) > 0.9f && !vrc_scene_overlaps_capsule(level, &person, NULL);
}

/* Aims the camera at the furthest wall that it finds. Returns how many rays hit, of one that points up and
 * PROBES horizontal ones. Indoors all of them do. */
static unsigned aim(const vrc_scene *level, bench_camera *camera, rng *r)
{
    unsigned hits = vrc_scene_blocks_ray(level, &(vrc_ray){camera->eye, 0, {0, 1, 0}, INFINITY}, NULL);
    const float first_angle = random_between(r, 0, 6.2831853f);
    float furthest = 0;
    for (unsigned i = 0; i < PROBES; i++) {
        const float angle = first_angle + 6.2831853f * (float)i / PROBES;
        const vrc_ray ray = {camera->eye, 0, {cosf(angle), 0, sinf(angle)}, INFINITY};
        vrc_hit hit;
        if (!vrc_scene_cast_ray(level, &ray, NULL, &hit)) continue;
        hits++;
        if (hit.t > furthest) furthest = hit.t, camera->target = v3_add(ray.origin, ray.direction);
    }
    return furthest > 0 ? hits : 0;
}

void place_cameras(const bench *b, bench_scene *scene)
{
    vrc_scene *level = bench_create_scene(b, scene);
    bench_camera cameras[MAX_CAMERAS];
    unsigned hits[MAX_CAMERAS] = {0};
    size_t worst = 0;
    rng r = {13};
    for (unsigned attempt = 0; attempt < ATTEMPTS && hits[worst] <= PROBES; attempt++) {
        bench_camera camera = {0};
        if (!find_eye(level, random_point_in(scene->bounds, &r), &camera.eye)) continue;
        const unsigned count = aim(level, &camera, &r);
        if (count > hits[worst]) cameras[worst] = camera, hits[worst] = count;
        for (size_t i = 0; i < MAX_CAMERAS; i++)
            if (hits[i] < hits[worst]) worst = i;
    }
    vrc_scene_destroy(level);
    if (hits[worst] < PROBES / 2) return;
    for (size_t i = 0; i < MAX_CAMERAS; i++) scene->cameras[i] = cameras[i];
    scene->has_players = true;
}
