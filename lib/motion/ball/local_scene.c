#include "motion/ball/local_scene.h"

/* The cosine of a quarter of a degree. An edge contact this close to the face normal counts as a face
 * contact, so that a thin crack between two tiles does not deflect the ball. */
static const double OVER_FACE = 1 - 1e-5;

/* Half the time fraction over which a surface's velocity is measured, by central difference. */
static const double HALF_INTERVAL = 1e-3;

enum { MAX_EDITS_PER_FRAME = 4096 };

double vrc_ball_linear_slop(const vrc_ball *ball)
{
    const dvec3 size = d3_abs(ball->position);
    const double rounding = 4 * FLT_EPSILON * double_max(size.x, double_max(size.y, size.z));
    return double_clamp(rounding, 1e-3 * ball->radius, 0.5 * ball->radius);
}

static bool accept_static(void *user, vrc_instance instance, uint32_t triangle)
{
    const ball_local_scene *local = user;
    for (size_t i = 0; i < local->motion_count; i++)
        if (vrc_same_instance(local->motions[i].instance, instance)) return false;
    const vrc_filter *own = &local->ball->filter;
    return !own->accept || own->accept(own->user, instance, triangle);
}

/* The ball's filter, restricted to one moving instance or, for NULL, to the static ones. */
static vrc_filter filter_for(const ball_local_scene *local, const vrc_instance_motion *instance_motion)
{
    vrc_filter filter = local->ball->filter;
    filter.flags |= VRC_FILTER_IGNORE_LEAVING;
    if (instance_motion) {
        filter.only = instance_motion->instance;
    } else if (local->motion_count > 0) {
        filter.accept = accept_static;
        filter.user = (void *)local;
    }
    return filter;
}

static void find_motions(ball_local_scene *local, uint64_t revision, double search_radius)
{
    const vrc_ball *ball = local->ball;
    const dvec3 p = ball->position;
    float low[3], high[3];
    const double center[3] = {p.x, p.y, p.z};
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = (float)double_max(center[axis] - search_radius, -VRC_MAX_COORDINATE);
        high[axis] = (float)double_min(center[axis] + search_radius, VRC_MAX_COORDINATE);
    }
    const vrc_aabb box = {{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
    local->motion_count =
        vrc_find_instance_motions(local->scene, revision, &box, &ball->filter, local->motions);
}

/* Whether an instance began just under the ball and has risen past its centre. */
static bool rose_through(const ball_local_scene *local, const vrc_instance_motion *instance_motion)
{
    const vrc_ball *ball = local->ball;
    const vrc_sphere center = {d3_round(ball->position), (float)vrc_ball_linear_slop(ball)};
    vrc_hit hit;
    if (!vrc_instance_motion_sweep_sphere(instance_motion, local->scene, 0, 1, &center, d3(0, 0, 0),
                                          filter_for(local, instance_motion), &hit))
        return false;
    const dvec3 normal = d3_from(hit.normal);
    const dvec3 delta = d3_sub(affine_point(&instance_motion->delta, ball->position), ball->position);
    const double height = hit.t * d3_dot(delta, normal);
    return d3_dot(normal, local->gravity) < 0 && height >= ball->radius / 2 && height <= 2 * ball->radius;
}

static bool is_over_static_ground(const ball_local_scene *local)
{
    const dvec3 down = d3_unit_or(local->gravity, d3(0, -1, 0));
    const vrc_ray ray = {d3_round(local->ball->position), 0, d3_round(down),
                         (float)(2 * local->ball->radius)};
    const vrc_filter static_filter = filter_for(local, NULL);
    return vrc_scene_blocks_ray(local->scene, &ray, &static_filter);
}

/* A newly placed ball cannot tell which moves came after its placement, and most only set the scene up. It
 * follows just one move: that of a rising floor which would otherwise end above it. Doubling the range of
 * revisions each time finds an instance's last move before that of the previous frame. */
static void find_rising_floor(ball_local_scene *local)
{
    const uint64_t now = vrc_scene_revision(local->scene);
    for (uint64_t edits = 1; edits <= MAX_EDITS_PER_FRAME && edits / 2 < now; edits *= 2) {
        find_motions(local, edits < now ? now - edits : 0, local->ball->radius);
        for (size_t i = 0; i < local->motion_count; i++) {
            if (!rose_through(local, &local->motions[i])) continue;
            local->motions[0] = local->motions[i];
            local->motion_count = 1;
            if (is_over_static_ground(local)) local->motion_count = 0;
            return;
        }
    }
    local->motion_count = 0;
}

void vrc_ball_init_local_scene(ball_local_scene *local, const vrc_ball *ball, const vrc_scene *scene,
                               dvec3 gravity, double dt)
{
    local->scene = scene;
    local->ball = ball;
    local->gravity = gravity;
    local->dt = dt;
    local->motion_count = 0;
    for (size_t i = 0; i < VRC_MAX_INSTANCE_MOTIONS; i++) local->crushing[i] = false;
    if (!ball->has_revision) find_rising_floor(local);
    if (!ball->has_revision || ball->revision == vrc_scene_revision(scene)) return;

    const double speed = d3_length(ball->motion.velocity) + d3_length(ball->motion.spin_times_radius);
    const double search_radius = 2 * ball->radius + (speed + d3_length(gravity) * dt) * dt;
    find_motions(local, ball->revision, search_radius);

    /* An impact adds up to twice the instance's speed, and may send the ball to more distant instances. */
    double farthest = 0;
    for (size_t i = 0; i < local->motion_count; i++) {
        const dvec3 carried = affine_point(&local->motions[i].delta, ball->position);
        farthest = double_max(farthest, d3_length(d3_sub(carried, ball->position)));
    }
    if (farthest > 0) find_motions(local, ball->revision, search_radius + 2 * farthest);
}

/* Transforms a scene contact back to the ball's current time. The query was a sphere of `search_radius`.
 * `offset` leads from the ball's exact centre to the query's rounded one. */
static ball_contact to_ball_contact(const vrc_contact *found, const affine *to_ball_time, dvec3 offset,
                                    double search_radius, double radius)
{
    const dvec3 towards = d3_from(found->normal), face = d3_from(found->face_normal);
    const double cosine = d3_dot(towards, face), distance = search_radius - found->depth;
    ball_contact contact = {.on_face = cosine >= OVER_FACE, found->triangle, found->instance};
    const dvec3 normal = d3_unit_or(contact.on_face ? face : towards, d3(0, 1, 0));
    const double height =
        (contact.on_face ? distance * double_min(cosine, 1) : distance) - d3_dot(offset, normal);

    /* Normals transform by the cofactor matrix, which also gives the scaling of the plane distance. */
    const affine cofactors = affine_cofactors(to_ball_time);
    const dvec3 transformed = affine_direction(&cofactors, normal);
    contact.normal = d3_unit_or(transformed, normal);
    contact.separation = height * affine_determinant(to_ball_time) / d3_length(transformed) - radius;
    return contact;
}

/* Writes the contacts with one moving instance or, for NULL, with the static ones. */
static size_t query_contacts(const ball_local_scene *local, const vrc_instance_motion *instance_motion,
                             double time, ball_contact *contacts, size_t capacity)
{
    const vrc_ball *ball = local->ball;
    const affine to_scene = instance_motion
                                ? vrc_instance_motion_between(instance_motion, time / local->dt, 1)
                                : affine_identity();
    const affine to_ball_time = instance_motion ? affine_inverse(&to_scene) : to_scene;
    const dvec3 center = affine_point(&to_scene, ball->position);
    if (!ball_in_range(center)) return 0;

    const double stretch =
        double_max(d3_length(to_scene.x), double_max(d3_length(to_scene.y), d3_length(to_scene.z)));
    const double slop = vrc_ball_linear_slop(ball);
    const vrc_sphere sphere = {d3_round(center), (float)((ball->radius + slop) * stretch)};
    const vrc_filter filter = filter_for(local, instance_motion);
    vrc_contact found[BALL_MAX_CANDIDATES];
    const size_t found_count =
        vrc_scene_sphere_contacts(local->scene, &sphere, &filter, found, capacity, NULL);

    const dvec3 offset = d3_sub(d3_from(sphere.center), center);
    size_t count = 0;
    for (size_t i = 0; i < found_count; i++) {
        ball_contact contact = to_ball_contact(&found[i], &to_ball_time, offset, sphere.radius, ball->radius);
        contact.instance_motion = instance_motion;
        /* A centre exactly on the surface has no side. The normal that opposes gravity is used. */
        if (found[i].depth >= sphere.radius && d3_dot(contact.normal, local->gravity) > 0)
            contact.normal = d3_negate(contact.normal);
        if (contact.separation <= slop) contacts[count++] = contact;
    }
    return count;
}

void vrc_ball_find_contacts(const ball_local_scene *local, double time, ball_contacts *contacts)
{
    /* Each query returns its deepest contacts, and leaves space for a few from each later query. */
    enum { RESERVED = 3 };
    ball_contact candidates[BALL_MAX_CANDIDATES + RESERVED * VRC_MAX_INSTANCE_MOTIONS];
    size_t count = query_contacts(local, NULL, time, candidates, BALL_MAX_CANDIDATES);
    for (size_t i = 0; i < local->motion_count; i++) {
        const size_t capacity_left = BALL_MAX_CANDIDATES + RESERVED * (i + 1) - count;
        if (local->crushing[i]) continue;
        count += query_contacts(local, &local->motions[i], time, candidates + count,
                                capacity_left < BALL_MAX_CANDIDATES ? capacity_left : BALL_MAX_CANDIDATES);
    }
    vrc_ball_reduce_contacts(candidates, count, local->ball->radius, vrc_ball_linear_slop(local->ball) / 2,
                             contacts);
}

double vrc_ball_sweep(const ball_local_scene *local, double radius, vrc_vec3 motion, double start, double end)
{
    const vrc_sphere sphere = {d3_round(local->ball->position), (float)radius};
    const vrc_filter static_filter = filter_for(local, NULL);
    vrc_hit hit;
    double first =
        vrc_scene_sweep_sphere(local->scene, &sphere, motion, &static_filter, &hit) ? hit.t : INFINITY;
    for (size_t i = 0; i < local->motion_count; i++) {
        const vrc_instance_motion *instance_motion = &local->motions[i];
        if (!local->crushing[i] && vrc_instance_motion_sweep_sphere(
                                       instance_motion, local->scene, start / local->dt, end / local->dt,
                                       &sphere, d3_from(motion), filter_for(local, instance_motion), &hit))
            first = double_min(first, hit.t);
    }
    /* In a very long sweep the rounding error of t exceeds the radius. Stop early: the next sweep is shorter
     * and more precise. */
    return double_min(first * (1 - 2 * FLT_EPSILON), 1);
}

/* Half the curl of a linear map. For a small rotation, this is the axis times the angle. */
static dvec3 rotation_of(const affine *map)
{
    return d3((map->y.z - map->z.y) / 2, (map->z.x - map->x.z) / 2, (map->x.y - map->y.x) / 2);
}

ball_motion vrc_ball_surface_motion(const ball_local_scene *local, const ball_contact *contact, dvec3 point,
                                    double time)
{
    if (!contact->instance_motion) return (ball_motion){{0, 0, 0}, {0, 0, 0}};
    const double time_fraction = time / local->dt, rate = 1 / (2 * HALF_INTERVAL * local->dt);
    const affine later =
        vrc_instance_motion_between(contact->instance_motion, time_fraction, time_fraction + HALF_INTERVAL);
    const affine earlier =
        vrc_instance_motion_between(contact->instance_motion, time_fraction, time_fraction - HALF_INTERVAL);
    const dvec3 delta = d3_sub(affine_point(&later, point), affine_point(&earlier, point));
    const dvec3 rotation = d3_sub(rotation_of(&later), rotation_of(&earlier));
    return (ball_motion){d3_scale(delta, rate), d3_scale(rotation, rate * local->ball->radius)};
}

double vrc_ball_max_rotation(const ball_local_scene *local)
{
    double largest = 0;
    for (size_t i = 0; i < local->motion_count; i++) {
        const affine *whole = &local->motions[i].delta;
        const double chords = d3_length(d3_sub(whole->x, d3(1, 0, 0))) +
                              d3_length(d3_sub(whole->y, d3(0, 1, 0))) +
                              d3_length(d3_sub(whole->z, d3(0, 0, 1)));
        largest = double_max(largest, chords / 2);
    }
    return largest;
}
