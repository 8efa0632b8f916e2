#include "level.h"
#include "math/vec3.h"
#include "parts.h"

#include <vrcollide/convex.h>

void hash_convex(uint64_t *hash, vrc_kernel kernel)
{
    enum { SHAPE_COUNT = 200 };
    const level l = make_level(kernel);
    vrc_instance instances[8];
    const vrc_aabb bounds = vrc_scene_bounds(l.scene);
    const size_t instance_count =
        vrc_scene_instances_in_box(l.scene, &bounds, NULL, instances, COUNT_OF(instances), NULL);
    rng r = {16};
    size_t hit_count = 0, contact_count = 0, distance_count = 0;
    for (int i = 0; i < SHAPE_COUNT; i++) {
        move_platform(&l, i);
        vrc_obb box = {.center = random_position(&r)};
        box.half_size = v3_abs(random_point(&r, 0.7f));
        const vrc_vec3 axis = random_direction(&r), motion = random_point(&r, 3);
        box.rotation = (vrc_quat){axis.x, axis.y, axis.z, 1};
        vrc_vec3 points[7];
        for (size_t k = 0; k < COUNT_OF(points); k++) points[k] = v3_add(box.center, random_point(&r, 0.6f));
        const vrc_convex convex = {points, COUNT_OF(points), (float)(i % 3) / 8};
        const vrc_filter filter = {.struct_size = sizeof filter, .flags = (uint64_t)i % 4};

        vrc_hit hits[2] = {{0}};
        vrc_contact contacts[4] = {{0}};
        hit_count += mix_count(hash, vrc_scene_sweep_obb(l.scene, &box, motion, &filter, &hits[0]));
        hit_count +=
            mix_count(hash, vrc_scene_sweep_convex(l.scene, &convex, NULL, motion, &filter, &hits[1]));
        mix_count(hash, vrc_scene_overlaps_convex(l.scene, &convex, NULL, &filter));
        contact_count += mix_count(hash, vrc_scene_convex_contacts(l.scene, &convex, NULL, &filter, contacts,
                                                                   COUNT_OF(contacts), NULL));
        MIX(hash, hits);
        MIX(hash, contacts);
        if (i % 8) continue;

        float distance = 0;
        vrc_vec3 closest[2] = {{0}};
        distance_count += mix_count(
            hash, vrc_scene_instances_distance(l.scene, l.platform, instances[(size_t)i / 8 % instance_count],
                                               10, NULL, &distance, &closest[0], &closest[1]));
        MIX(hash, distance);
        MIX(hash, closest);
    }
    assert_true(hit_count > SHAPE_COUNT / 2 && contact_count > SHAPE_COUNT / 4 && distance_count > 10);
    vrc_scene_destroy(l.scene);
}
