#include "large/transcript.h"

#include "large/same_results.h"
#include "math/vec3.h"
#include "same_bits/hash.h"

#include <vrcollide/convex.h>
#include <vrcollide/solid.h>

enum { QUERY_TRIALS = 24, TRIALS_PER_PAIR = 8, BATCH_SIZE = 256, FRAME_COUNT = 45 };

typedef struct recorder {
    const vrc_mesh *mesh;
    placed_mesh placed;
    const soup *targets;
    const vrc_filter *filter;
    rng r;
    transcript out;
} recorder;

#define RECORD(rec, topic, value) MIX(&(rec)->out.hashes[topic], value)

static void record_count(recorder *rec, int topic, size_t count)
{
    rec->out.found[topic] += mix_count(&rec->out.hashes[topic], count);
}

/* A vertex, or the middle of an edge. */
static vrc_vec3 random_target(recorder *rec)
{
    const vrc_triangle *t = &rec->targets->triangles[random_below(&rec->r, rec->targets->count)];
    return v3_scale(v3_add(t->b, random_below(&rec->r, 2) ? t->b : t->c), 0.5f);
}

static void record_queries(recorder *rec, const query_set *q)
{
    query_results results;
    run_query_set(rec->placed.scene, q, rec->filter, &results);
    RECORD(rec, TOPIC_QUERIES, results);
    record_count(rec, TOPIC_QUERIES, (results.found & QUERY_SWEEPS) != 0);
    vrc_hit hits[4] = {{0}};
    const float distance = vrc_mesh_signed_distance(rec->mesh, q->point, INFINITY);
    record_count(rec, TOPIC_QUERIES, vrc_mesh_cast_ray_all(rec->mesh, &q->ray, hits, COUNT_OF(hits), NULL));
    record_count(rec, TOPIC_QUERIES, vrc_mesh_blocks_ray(rec->mesh, &q->ray));
    RECORD(rec, TOPIC_QUERIES, hits);
    RECORD(rec, TOPIC_QUERIES, distance);
}

static void record_convex(recorder *rec, const query_set *q)
{
    const vrc_scene *scene = rec->placed.scene;
    const vrc_vec3 points[] = {q->box.min, q->box.max, q->capsule.b,
                               v3(q->box.min.x, q->box.max.y, q->point.z)};
    const vrc_convex convex = {points, COUNT_OF(points), q->sphere.radius / 4};
    vrc_hit hits[2] = {{0}};
    vrc_contact contacts[4] = {{0}};
    record_count(rec, TOPIC_CONVEX, vrc_scene_sweep_obb(scene, &q->obb, q->motion, rec->filter, &hits[0]));
    record_count(rec, TOPIC_CONVEX,
                 vrc_scene_sweep_convex(scene, &convex, NULL, q->motion, rec->filter, &hits[1]));
    record_count(
        rec, TOPIC_CONVEX,
        vrc_scene_convex_contacts(scene, &convex, NULL, rec->filter, contacts, COUNT_OF(contacts), NULL));
    RECORD(rec, TOPIC_CONVEX, hits);
    RECORD(rec, TOPIC_CONVEX, contacts);
}

/* The mesh against a box, in both orders. */
static void record_pairs(recorder *rec, const query_set *q)
{
    vrc_scene *scene = rec->placed.scene;
    vrc_mesh *box;
    vrc_instance other;
    if (vrc_mesh_create_box(&q->obb, NULL, &box, NULL) != VRC_OK) return;
    assert_ok(vrc_scene_add(scene, box, NULL, &other));
    vrc_triangle_pair pairs[4];
    memset(pairs, 0, sizeof pairs);
    size_t total;
    vrc_scene_intersecting_triangles(scene, rec->placed.in_place, other, rec->filter, pairs, COUNT_OF(pairs),
                                     &total);
    record_count(rec, TOPIC_PAIRS, total);
    record_count(rec, TOPIC_PAIRS,
                 vrc_scene_instances_intersect(scene, other, rec->placed.rotated, rec->filter));
    float distance = 0;
    vrc_vec3 closest[2] = {{0}};
    vrc_scene_instances_distance(scene, other, rec->placed.rotated, INFINITY, rec->filter, &distance,
                                 &closest[0], &closest[1]);
    RECORD(rec, TOPIC_PAIRS, pairs);
    RECORD(rec, TOPIC_PAIRS, distance);
    RECORD(rec, TOPIC_PAIRS, closest);
    assert_ok(vrc_scene_remove(scene, other));
    vrc_mesh_destroy(box);
}

/* Half of the rays are coherent, and form packets. The others form a stream. */
static void record_batches(recorder *rec)
{
    const vrc_aabb bounds = vrc_mesh_bounds(rec->mesh);
    const float size = v3_max_abs(v3_sub(bounds.max, bounds.min));
    const vrc_vec3 aim = random_target(rec), eye = v3_add(aim, v3(0.1f * size, 0.3f * size, 0.2f * size));
    vrc_ray rays[BATCH_SIZE];
    for (size_t i = 0; i < BATCH_SIZE; i++) {
        const vrc_vec3 offset = random_point(&rec->r, size);
        const vrc_vec3 to = i < BATCH_SIZE / 2 ? v3_add_scaled(aim, offset, 0.01f) : random_target(rec);
        const vrc_vec3 from = i < BATCH_SIZE / 2 ? eye : v3_add(to, offset);
        rays[i] = (vrc_ray){from, 0, v3_sub(to, from), INFINITY};
    }
    vrc_hit hits[2][BATCH_SIZE];
    record_count(rec, TOPIC_BATCHES, vrc_mesh_cast_rays(rec->mesh, rays, BATCH_SIZE, hits[0]));
    record_count(rec, TOPIC_BATCHES,
                 vrc_scene_cast_rays(rec->placed.scene, rays, BATCH_SIZE, rec->filter, hits[1]));
    RECORD(rec, TOPIC_BATCHES, hits);
}

static void record_walker(recorder *rec, vrc_vec3 start)
{
    const vrc_walker_desc desc = {.struct_size = sizeof desc, .position = start};
    const vrc_walker_input input = {
        .struct_size = sizeof input, .filter = rec->filter, .velocity = {-0.5f, 0, 0.3f}};
    vrc_walker *walker;
    assert_ok(vrc_walker_create(&desc, &walker, NULL));
    for (int frame = 0; frame < FRAME_COUNT; frame++) {
        assert_ok(vrc_walker_step(walker, rec->placed.scene, &input, 1.0f / 30));
        const vrc_walker_report *report = vrc_walker_get_report(walker);
        RECORD(rec, TOPIC_WALKER, report->eye);
        RECORD(rec, TOPIC_WALKER, report->velocity);
        record_count(rec, TOPIC_WALKER, report->grounded);
    }
    vrc_walker_destroy(walker);
}

static void record_ball(recorder *rec, vrc_vec3 start)
{
    const vrc_ball_desc desc = {
        .struct_size = sizeof desc, .position = start, .radius = 0.2f, .filter = rec->filter};
    vrc_ball *ball;
    assert_ok(vrc_ball_create(&desc, &ball, NULL));
    for (int frame = 0; frame < FRAME_COUNT; frame++) {
        assert_ok(vrc_ball_step(ball, rec->placed.scene, v3(0, -9.81f, 0), 1.0f / 30));
        const vrc_ball_report *report = vrc_ball_get_report(ball);
        RECORD(rec, TOPIC_BALL, report->position);
        RECORD(rec, TOPIC_BALL, report->spin);
        record_count(rec, TOPIC_BALL, report->grounded);
    }
    vrc_ball_destroy(ball);
}

static void record_body(recorder *rec, vrc_vec3 start)
{
    static const char text[] = "skeleton 1\nbox crate -0.2 0 -0.2 0.2 0.3 0.2 mass 10\n"
                               "particle head 0 0.6 0 radius 0.1\nbone crate.2 head\n";
    vrc_skeleton *skeleton;
    vrc_body_system *system;
    vrc_body *body;
    assert_ok(vrc_skeleton_load_memory(text, sizeof text - 1, NULL, &skeleton, NULL));
    assert_ok(vrc_body_system_create(NULL, &system, NULL));
    const vrc_mat4 place = vrc_mat4_translation(start);
    const vrc_body_desc desc = {
        .struct_size = sizeof desc, .skeleton = skeleton, .transform = &place, .filter = rec->filter};
    assert_ok(vrc_body_create(system, &desc, &body, NULL));
    for (int frame = 0; frame < FRAME_COUNT; frame++) {
        assert_ok(vrc_body_system_step(system, rec->placed.scene, 1.0f / 30));
        for (uint32_t i = 0; i < vrc_body_count(body, VRC_ITEM_PARTICLE); i++) {
            const vrc_vec3 position = vrc_body_position(body, i);
            RECORD(rec, TOPIC_BODIES, position);
        }
    }
    /* A free fall would end 11 m lower. */
    record_count(rec, TOPIC_BODIES, vrc_body_position(body, VRC_WHOLE_BODY).y > start.y - 8);
    vrc_body_system_destroy(system);
    vrc_skeleton_destroy(skeleton);
}

transcript make_transcript(const vrc_mesh *mesh, const soup *targets, const vrc_filter *filter,
                           bool with_movers)
{
    recorder rec = {mesh, place_mesh(mesh), targets, filter, {targets->count}, {{0}, {0}}};
    assert_holds(rec.placed.scene);
    const vrc_aabb bounds = vrc_mesh_bounds(mesh), scene_bounds = vrc_scene_bounds(rec.placed.scene);
    RECORD(&rec, TOPIC_BOUNDS, bounds);
    RECORD(&rec, TOPIC_BOUNDS, scene_bounds);
    record_count(&rec, TOPIC_BOUNDS, vrc_mesh_triangle_count(mesh));
    for (size_t trial = 0; trial < trial_count(QUERY_TRIALS); trial++) {
        query_set q = queries_near(&rec.placed, random_target(&rec), &rec.r);
        q.b = trial ? q.a : rec.placed.rotated;
        record_queries(&rec, &q);
        record_convex(&rec, &q);
        if (trial % TRIALS_PER_PAIR) continue;
        record_pairs(&rec, &q);
        record_batches(&rec);
    }
    if (with_movers) {
        const vrc_vec3 start = v3_add(v3_scale(v3_add(bounds.min, bounds.max), 0.5f), v3(1.5f, 1.5f, -1));
        assert_ok(vrc_scene_remove(rec.placed.scene, rec.placed.rotated));
        record_walker(&rec, start);
        record_ball(&rec, start);
        record_body(&rec, start);
    }
    vrc_scene_destroy(rec.placed.scene);
    return rec.out;
}

void assert_same_transcript(const transcript *expected, const transcript *actual, const char *name)
{
    static const char *const topics[TOPIC_COUNT] = {"bounds",  "queries", "convex", "pairs",
                                                    "batches", "walker",  "ball",   "bodies"};
    for (int topic = 0; topic < TOPIC_COUNT; topic++) {
        if (expected->hashes[topic] != actual->hashes[topic])
            print_error("%s: %s differ\n", name, topics[topic]);
        assert_holds(expected->hashes[topic] == actual->hashes[topic]);
    }
}
