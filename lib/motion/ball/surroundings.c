#include "motion/ball/surroundings.h"

/* The cosine of a quarter of a degree. An edge that is this nearly under the ball counts as its face, so
 * that a hairline crack between two tiles is not felt. */
static const double OVER_FACE = 1 - 1e-5;

/* Half the share of a step over which a surface's velocity is measured. */
static const double INSTANT = 1e-3;

enum { MOST_EDITS_A_FRAME = 4096 };

double vrc_ball_slack(const vrc_ball *ball)
{
    const dvec3 size = d3_abs(ball->position);
    const double rounding = 4 * FLT_EPSILON * double_max(size.x, double_max(size.y, size.z));
    return double_clamp(rounding, 1e-3 * ball->radius, 0.5 * ball->radius);
}

static bool accept_still(void *user, vrc_instance instance, uint32_t triangle)
{
    const ball_surroundings *around = user;
    for (size_t i = 0; i < around->passage_count; i++)
        if (vrc_same_instance(around->passages[i].instance, instance)) return false;
    const vrc_filter *own = &around->ball->filter;
    return !own->accept || own->accept(own->user, instance, triangle);
}

/* The ball's filter, narrowed to one passing instance, or for NULL to all that stand still. */
static vrc_filter filter_for(const ball_surroundings *around, const vrc_instance_motion *passage)
{
    vrc_filter filter = around->ball->filter;
    filter.flags |= VRC_FILTER_IGNORE_LEAVING;
    if (passage) {
        filter.only = passage->instance;
    } else if (around->passage_count > 0) {
        filter.accept = accept_still;
        filter.user = (void *)around;
    }
    return filter;
}

static void find_passages(ball_surroundings *around, uint64_t revision, double reach)
{
    const vrc_ball *ball = around->ball;
    const dvec3 p = ball->position;
    float low[3], high[3];
    const double center[3] = {p.x, p.y, p.z};
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = (float)double_max(center[axis] - reach, -VRC_MAX_COORDINATE);
        high[axis] = (float)double_min(center[axis] + reach, VRC_MAX_COORDINATE);
    }
    const vrc_aabb box = {{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
    around->passage_count =
        vrc_find_instance_motions(around->scene, revision, &box, &ball->filter, around->passages);
}

/* Whether an instance began just under the ball and has risen past its centre. */
static bool rose_through(const ball_surroundings *around, const vrc_instance_motion *passage)
{
    const vrc_ball *ball = around->ball;
    const vrc_sphere center = {d3_round(ball->position), (float)vrc_ball_slack(ball)};
    vrc_hit hit;
    if (!vrc_instance_motion_sweep_sphere(passage, around->scene, 0, 1, &center, d3(0, 0, 0),
                                          filter_for(around, passage), &hit))
        return false;
    const dvec3 normal = d3_from(hit.normal);
    const dvec3 way = d3_sub(affine_point(&passage->delta, ball->position), ball->position);
    const double height = hit.t * d3_dot(way, normal);
    return d3_dot(normal, around->gravity) < 0 && height >= ball->radius / 2 && height <= 2 * ball->radius;
}

static bool is_over_still_ground(const ball_surroundings *around)
{
    const dvec3 down = d3_unit_or(around->gravity, d3(0, -1, 0));
    const vrc_ray ray = {d3_round(around->ball->position), 0, d3_round(down),
                         (float)(2 * around->ball->radius)};
    const vrc_filter still = filter_for(around, NULL);
    return vrc_scene_blocks_ray(around->scene, &ray, &still);
}

/* A newly placed ball cannot tell which moves came after it was placed, and most only set the scene up. It
 * heeds one alone: that of a floor which it would otherwise be left under. Looking twice as far back each
 * time meets an instance's last move before the one of the frame before. */
static void find_lift(ball_surroundings *around)
{
    const uint64_t now = vrc_scene_revision(around->scene);
    for (uint64_t edits = 1; edits <= MOST_EDITS_A_FRAME && edits / 2 < now; edits *= 2) {
        find_passages(around, edits < now ? now - edits : 0, around->ball->radius);
        for (size_t i = 0; i < around->passage_count; i++) {
            if (!rose_through(around, &around->passages[i])) continue;
            around->passages[0] = around->passages[i];
            around->passage_count = 1;
            if (is_over_still_ground(around)) around->passage_count = 0;
            return;
        }
    }
    around->passage_count = 0;
}

void vrc_ball_look_around(ball_surroundings *around, const vrc_ball *ball, const vrc_scene *scene,
                          dvec3 gravity, double dt)
{
    around->scene = scene;
    around->ball = ball;
    around->gravity = gravity;
    around->dt = dt;
    around->passage_count = 0;
    for (size_t i = 0; i < VRC_MAX_INSTANCE_MOTIONS; i++) around->crushing[i] = false;
    if (!ball->knows_scene) find_lift(around);
    if (!ball->knows_scene || ball->revision == vrc_scene_revision(scene)) return;

    const double speed = d3_length(ball->motion.velocity) + d3_length(ball->motion.rim);
    const double reach = 2 * ball->radius + (speed + d3_length(gravity) * dt) * dt;
    find_passages(around, ball->revision, reach);

    /* A blow adds up to twice the striker's speed, and may send the ball to instances farther off. */
    double farthest = 0;
    for (size_t i = 0; i < around->passage_count; i++) {
        const dvec3 carried = affine_point(&around->passages[i].delta, ball->position);
        farthest = double_max(farthest, d3_length(d3_sub(carried, ball->position)));
    }
    if (farthest > 0) find_passages(around, ball->revision, reach + 2 * farthest);
}

/* Takes a scene's contact back to the ball's moment. `offset` leads from the ball's exact centre to the
 * rounded one that the scene was asked about, with a sphere of radius `reach`. */
static ball_contact convert(const vrc_contact *found, const affine *back, dvec3 offset, double reach,
                            double radius)
{
    const dvec3 towards = d3_from(found->normal), face = d3_from(found->face_normal);
    const double cosine = d3_dot(towards, face), distance = reach - found->depth;
    ball_contact contact = {.on_face = cosine >= OVER_FACE, found->triangle, found->instance};
    const dvec3 normal = d3_unit_or(contact.on_face ? face : towards, d3(0, 1, 0));
    const double height =
        (contact.on_face ? distance * double_min(cosine, 1) : distance) - d3_dot(offset, normal);

    /* Planes go by the cofactors, which also tell how a stretch changes their distance. */
    const affine cofactors = affine_cofactors(back);
    const dvec3 turned = affine_direction(&cofactors, normal);
    contact.normal = d3_unit_or(turned, normal);
    contact.gap = height * affine_determinant(back) / d3_length(turned) - radius;
    return contact;
}

/* Writes the contacts with one passing instance, or for NULL with all that stand still. */
static size_t touch(const ball_surroundings *around, const vrc_instance_motion *passage, double time,
                    ball_contact *contacts, size_t capacity)
{
    const vrc_ball *ball = around->ball;
    const affine ahead =
        passage ? vrc_instance_motion_between(passage, time / around->dt, 1) : affine_identity();
    const affine back = passage ? affine_inverse(&ahead) : ahead;
    const dvec3 center = affine_point(&ahead, ball->position);
    if (!ball_in_range(center)) return 0;

    const double stretch = double_max(d3_length(ahead.x), double_max(d3_length(ahead.y), d3_length(ahead.z)));
    const double slack = vrc_ball_slack(ball);
    const vrc_sphere sphere = {d3_round(center), (float)((ball->radius + slack) * stretch)};
    const vrc_filter filter = filter_for(around, passage);
    vrc_contact found[BALL_MAX_CANDIDATES];
    const size_t found_count =
        vrc_scene_sphere_contacts(around->scene, &sphere, &filter, found, capacity, NULL);

    const dvec3 offset = d3_sub(d3_from(sphere.center), center);
    size_t count = 0;
    for (size_t i = 0; i < found_count; i++) {
        ball_contact contact = convert(&found[i], &back, offset, sphere.radius, ball->radius);
        contact.passage = passage;
        /* A centre that lies in the surface is on neither side. Upwards is what its user meant. */
        if (found[i].depth >= sphere.radius && d3_dot(contact.normal, around->gravity) > 0)
            contact.normal = d3_negate(contact.normal);
        if (contact.gap <= slack) contacts[count++] = contact;
    }
    return count;
}

void vrc_ball_find_contacts(const ball_surroundings *around, double time, ball_contacts *contacts)
{
    /* Each query gets its deepest contacts, and leaves room for a few from each that follows. */
    enum { FEW = 3 };
    ball_contact candidates[BALL_MAX_CANDIDATES + FEW * VRC_MAX_INSTANCE_MOTIONS];
    size_t count = touch(around, NULL, time, candidates, BALL_MAX_CANDIDATES);
    for (size_t i = 0; i < around->passage_count; i++) {
        const size_t room = BALL_MAX_CANDIDATES + FEW * (i + 1) - count;
        if (around->crushing[i]) continue;
        count += touch(around, &around->passages[i], time, candidates + count,
                       room < BALL_MAX_CANDIDATES ? room : BALL_MAX_CANDIDATES);
    }
    vrc_ball_choose_contacts(candidates, count, around->ball->radius, vrc_ball_slack(around->ball) / 2,
                             contacts);
}

double vrc_ball_sweep(const ball_surroundings *around, double radius, vrc_vec3 motion, double start,
                      double end)
{
    const vrc_sphere sphere = {d3_round(around->ball->position), (float)radius};
    const vrc_filter still = filter_for(around, NULL);
    vrc_hit hit;
    double first = vrc_scene_sweep_sphere(around->scene, &sphere, motion, &still, &hit) ? hit.t : INFINITY;
    for (size_t i = 0; i < around->passage_count; i++) {
        const vrc_instance_motion *passage = &around->passages[i];
        if (!around->crushing[i] &&
            vrc_instance_motion_sweep_sphere(passage, around->scene, start / around->dt, end / around->dt,
                                             &sphere, d3_from(motion), filter_for(around, passage), &hit))
            first = double_min(first, hit.t);
    }
    /* Over a very long way the rounding of t is more than the radius. Stop short; the next sweep is finer. */
    return double_min(first * (1 - 2 * FLT_EPSILON), 1);
}

/* Half the curl of a linear map, which for a small turn is its axis times its angle. */
static dvec3 turn_of(const affine *map)
{
    return d3((map->y.z - map->z.y) / 2, (map->z.x - map->x.z) / 2, (map->x.y - map->y.x) / 2);
}

ball_motion vrc_ball_surface_motion(const ball_surroundings *around, const ball_contact *contact, dvec3 point,
                                    double time)
{
    if (!contact->passage) return (ball_motion){{0, 0, 0}, {0, 0, 0}};
    const double moment = time / around->dt, rate = 1 / (2 * INSTANT * around->dt);
    const affine later = vrc_instance_motion_between(contact->passage, moment, moment + INSTANT);
    const affine earlier = vrc_instance_motion_between(contact->passage, moment, moment - INSTANT);
    const dvec3 way = d3_sub(affine_point(&later, point), affine_point(&earlier, point));
    const dvec3 turn = d3_sub(turn_of(&later), turn_of(&earlier));
    return (ball_motion){d3_scale(way, rate), d3_scale(turn, rate * around->ball->radius)};
}

double vrc_ball_largest_turn(const ball_surroundings *around)
{
    double largest = 0;
    for (size_t i = 0; i < around->passage_count; i++) {
        const affine *whole = &around->passages[i].delta;
        const double chords = d3_length(d3_sub(whole->x, d3(1, 0, 0))) +
                              d3_length(d3_sub(whole->y, d3(0, 1, 0))) +
                              d3_length(d3_sub(whole->z, d3(0, 0, 1)));
        largest = double_max(largest, chords / 2);
    }
    return largest;
}
