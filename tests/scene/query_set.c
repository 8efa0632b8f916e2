#include "query_set.h"

#include "math/vec3.h"

#include <string.h>

query_set query_set_at(vrc_vec3 point, vrc_instance a, vrc_instance b)
{
    const vrc_vec3 low = v3_sub(point, v3(1, 1, 1)), high = v3_add(point, v3(1, 1, 1));
    const vrc_vec3 above = v3_add(point, v3(0, 0.25f, 0));
    return (query_set){.ray = {above, 0, {0.1f, -1, 0.2f}, INFINITY},
                       .sphere = {above, 0.5f},
                       .capsule = {above, high, 0.5f},
                       .obb = {above, {0.5f, 0.5f, 1}, {0, 0.6f, 0, 0.8f}},
                       .motion = {0.5f, -2, 0},
                       .point = above,
                       .eye = high,
                       .max_distance = INFINITY,
                       .box = {low, high},
                       .frustum = {{{{1, 0, 0}, low.x},
                                    {{-1, 0, 0}, -high.x},
                                    {{0, 1, 0}, low.y},
                                    {{0, -1, 0}, -high.y},
                                    {{0, 0, 1}, low.z},
                                    {{0, 0, -1}, -high.z}}},
                       .a = a,
                       .b = b};
}

void run_query_set(const vrc_scene *scene, const query_set *p, const vrc_filter *filter, query_results *out)
{
    memset(out, 0, sizeof *out);
    const size_t capacity = QUERY_CAPACITY;
    size_t *totals = out->totals;
    const size_t results[] = {
        vrc_scene_cast_ray(scene, &p->ray, filter, &out->hits[0]),
        vrc_scene_blocks_ray(scene, &p->ray, filter),
        vrc_scene_cast_rays(scene, &p->ray, 1, filter, &out->hits[1]),
        vrc_scene_cast_ray_all(scene, &p->ray, filter, out->all_hits, capacity, &totals[0]),
        vrc_scene_sweep_sphere(scene, &p->sphere, p->motion, filter, &out->hits[2]),
        vrc_scene_overlaps_sphere(scene, &p->sphere, filter),
        vrc_scene_sphere_contacts(scene, &p->sphere, filter, out->contacts[0], capacity, &totals[1]),
        vrc_scene_sweep_capsule(scene, &p->capsule, p->motion, filter, &out->hits[3]),
        vrc_scene_overlaps_capsule(scene, &p->capsule, filter),
        vrc_scene_capsule_contacts(scene, &p->capsule, filter, out->contacts[1], capacity, &totals[2]),
        vrc_scene_overlaps_obb(scene, &p->obb, filter),
        vrc_scene_obb_contacts(scene, &p->obb, filter, out->contacts[2], capacity, &totals[3]),
        vrc_scene_closest_point(scene, p->point, p->max_distance, filter, &out->hits[4]),
        vrc_scene_triangles_in_box(scene, &p->box, filter, out->triangles, capacity, &totals[4]),
        vrc_scene_instances_in_box(scene, &p->box, filter, out->instances[0], capacity, &totals[5]),
        vrc_scene_movements(scene, 0, &p->box, filter, out->movements, capacity, &totals[6]),
        vrc_scene_instances_in_frustum(scene, &p->frustum, filter, out->instances[1], capacity, &totals[7]),
        vrc_scene_instances_back_to_front(scene, &p->frustum, p->eye, filter, out->instances[2], capacity,
                                          &totals[8]),
        vrc_scene_instances_intersect(scene, p->a, p->b, filter),
        vrc_scene_intersecting_triangles(scene, p->a, p->b, filter, out->pairs, capacity, &totals[9]),
    };
    for (size_t i = 0; i < sizeof results / sizeof *results; i++)
        out->found |= (uint64_t)(results[i] > 0) << i;
}
