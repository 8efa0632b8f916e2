#include "queries/agents.h"

#include "inputs/movers.h"
#include "inputs/surface.h"
#include "scenes/shapes.h"

vrc_walker *create_walker(vrc_vec3 position)
{
    const vrc_walker_desc desc = {.struct_size = sizeof desc, .position = position};
    vrc_walker *walker;
    bench_require(vrc_walker_create(&desc, &walker, NULL), "making a walker");
    return walker;
}

void step_walker(vrc_walker *walker, const vrc_scene *scene, vrc_vec3 velocity)
{
    const vrc_walker_input input = {.struct_size = sizeof input, .velocity = velocity};
    bench_require(vrc_walker_step(walker, scene, &input, FRAME_SECONDS), "stepping a walker");
}

static vrc_vec3 find_place(const bench_scene *level, const vrc_scene *scene, const vrc_walker *walker, rng *r)
{
    for (int tries = 0; tries < 200000; tries++) {
        vrc_vec3 place;
        if (!vrc_walker_can_stand(walker, scene, random_point_in(level->bounds, r), NULL, &place)) continue;
        if (tries > 2000 || vrc_scene_blocks_ray(scene, &(vrc_ray){place, 1, {0, 1, 0}, 10}, NULL))
            return place;
    }
    bench_stop(level->name, "has no place to stand");
}

vrc_vec3 *find_places(const bench_scene *level, const vrc_scene *scene, size_t count, rng *r)
{
    vrc_vec3 *places = bench_allocate(count, sizeof *places);
    vrc_walker *walker = create_walker(v3(0, 0, 0));
    for (size_t i = 0; i < count; i++) places[i] = find_place(level, scene, walker, r);
    vrc_walker_destroy(walker);
    return places;
}

vrc_skeleton *load_human(void)
{
    vrc_skeleton *skeleton;
    bench_require(vrc_skeleton_load(BENCH_HUMAN, NULL, &skeleton, NULL), "reading " BENCH_HUMAN);
    return skeleton;
}

size_t measure_skeleton(const vrc_skeleton *skeleton, vrc_capsule bones[MAX_BONES], float *mass)
{
    vrc_body_system *system = NULL;
    renew_system(&system);
    const vrc_body *body = create_body(system, skeleton, v3(0, 0, 0), 0);
    uint32_t count = 0;
    while (count < MAX_BONES && vrc_body_bone(body, count, &bones[count])) count++;
    *mass = vrc_body_mass(body, VRC_WHOLE_BODY);
    vrc_body_system_destroy(system);
    return count;
}

void renew_system(vrc_body_system **system)
{
    vrc_body_system_destroy(*system);
    bench_require(vrc_body_system_create(NULL, system, NULL), "making a body system");
}

vrc_body *create_body(vrc_body_system *system, const vrc_skeleton *skeleton, vrc_vec3 position,
                      uint32_t flags)
{
    const vrc_mat4 transform = vrc_mat4_translation(position);
    const vrc_body_desc desc = {
        .struct_size = sizeof desc, .flags = flags, .skeleton = skeleton, .transform = &transform};
    vrc_body *body;
    bench_require(vrc_body_create(system, &desc, &body, NULL), "making a body");
    return body;
}

vrc_mesh *create_box_mesh(const bench *b, vrc_vec3 half_size)
{
    bench_scene box = {.name = "box"};
    add_box(&box, v3(0, 0, 0), half_size, 0);
    vrc_mesh *mesh = bench_create_mesh(b, &box, NULL);
    bench_scene_free(&box);
    return mesh;
}
