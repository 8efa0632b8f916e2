#include "motion/ball/collision.h"

#include "motion/ball/crushers.h"
#include "scene/filter.h"

/* The cosine of a quarter of a degree. An edge contact this close to the face normal counts as a face
 * contact, so that a thin crack between two tiles does not deflect the ball. */
static const double OVER_FACE = 1 - 1e-5;

double vrc_ball_linear_slop(const vrc_ball *ball)
{
    const dvec3 size = d3_abs(ball->position);
    const double rounding = 4 * FLT_EPSILON * double_max(size.x, double_max(size.y, size.z));
    return double_clamp(rounding, 1e-3 * ball->radius, 0.5 * ball->radius);
}

/* Around all that a sphere at the ball's centre touches as it moves. */
static vrc_aabb swept_bounds(const vrc_ball *ball, double radius, dvec3 motion)
{
    const dvec3 half = d3_scale(motion, 0.5);
    return aabb_around(d3_add(ball->position, half), d3_add(d3_abs(half), d3(radius, radius, radius)));
}

static bool read_shape(const void *view, size_t index, vrc_capsule *capsule)
{
    *capsule = ((const ball_scene *)view)->start;
    return index == 0;
}

void vrc_ball_open_scene(ball_scene *view, vrc_ball *ball, const vrc_scene *scene, dvec3 gravity, double dt)
{
    view->ball = ball;
    view->start = (vrc_capsule){d3_round(ball->position), d3_round(ball->position), (float)ball->radius};
    view->gravity = gravity;
    view->dt = dt;
    vrc_local_scene_open(&view->local, scene, &ball->sync, &ball->filter, read_shape, view);
    view->local.filter.flags |= VRC_FILTER_IGNORE_LEAVING | VRC_FILTER_ONE_WAY;
    view->local.filter.flags &= ~(uint64_t)VRC_FILTER_SENSORS;
    view->local.gravity = gravity;
    vrc_ball_hide_crushers(view);

    const double speed = d3_length(ball->motion.velocity) + d3_length(ball->motion.spin_times_radius);
    const double radius =
        double_min(2 * ball->radius + (speed + d3_length(gravity) * dt) * dt, VRC_MAX_COORDINATE);
    vrc_local_scene_set_region(&view->local, swept_bounds(ball, radius, d3(0, 0, 0)));
}

/* Transforms a scene contact back to the ball's current time. The query was a sphere of `search_radius`.
 * `offset` leads from the ball's exact centre to the query's rounded one. */
static ball_contact to_ball_contact(const vrc_contact *found, const affine *to_ball_time, dvec3 offset,
                                    double search_radius, double radius)
{
    const dvec3 towards = d3_from(found->normal), face = d3_from(found->face_normal);
    const double cosine = d3_dot(towards, face), distance = search_radius - found->depth;
    ball_contact contact = {
        .on_face = cosine >= OVER_FACE, .triangle = found->triangle, .instance = found->instance};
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

static bool is_crusher(const ball_scene *view, const vrc_scene_part *part)
{
    return part->path && ball_find_crusher(view->ball, part->path->instance);
}

/* Whether the ball is still on its way through a one-way surface. It is met once an eighth of the radius is
 * left, which is sooner than a sweep meets it. */
static bool is_passing_through(const ball_scene *view, const vrc_contact *found, dvec3 center, double radius)
{
    return d3_dot(d3_sub(center, d3_from(found->position)), d3_from(found->face_normal)) < 0.875 * radius &&
           vrc_scene_flags(view->local.scene, found->instance) & VRC_INSTANCE_ONE_WAY;
}

/* Writes the deepest BALL_MAX_CANDIDATES contacts with one part of the scene. */
static size_t query_contacts(const ball_scene *view, const vrc_scene_part *part, double time,
                             ball_contact *contacts)
{
    const vrc_ball *ball = view->ball;
    const affine to_scene = vrc_scene_part_between(part, time / view->dt, 1);
    const affine to_ball_time = part->path ? affine_inverse(&to_scene) : to_scene;
    const dvec3 center = affine_point(&to_scene, ball->position);
    if (!ball_in_range(center)) return 0;

    const bool crushes = is_crusher(view, part);
    const double radius = crushes ? BALL_CORE * ball->radius : ball->radius,
                 slop = vrc_ball_linear_slop(ball);
    const double stretch =
        double_max(d3_length(to_scene.x), double_max(d3_length(to_scene.y), d3_length(to_scene.z)));
    /* A crusher is seen at the full radius, so that no push can take the core across it unnoticed. */
    const vrc_sphere sphere = {d3_round(center), (float)((ball->radius + slop) * stretch)};
    vrc_contact found[BALL_MAX_CANDIDATES];
    const size_t found_count = vrc_scene_sphere_contacts(view->local.scene, &sphere, &part->filter, found,
                                                         BALL_MAX_CANDIDATES, NULL);

    const dvec3 offset = d3_sub(d3_from(sphere.center), center);
    size_t count = 0;
    for (size_t i = 0; i < found_count; i++) {
        if (is_passing_through(view, &found[i], center, radius * stretch)) continue;
        ball_contact contact = to_ball_contact(&found[i], &to_ball_time, offset, sphere.radius, radius);
        contact.is_moving = part->path != NULL;
        contact.is_crusher = crushes;
        /* A centre exactly on the surface has no side. The normal that opposes gravity is used. */
        if (found[i].depth >= sphere.radius && d3_dot(contact.normal, view->gravity) > 0)
            contact.normal = d3_negate(contact.normal);
        if (contact.separation <= slop || crushes) contacts[count++] = contact;
    }
    return count;
}

void vrc_ball_find_contacts(const ball_scene *view, double time, ball_contacts *contacts)
{
    const vrc_ball *ball = view->ball;
    const double slop = vrc_ball_linear_slop(ball);
    ball_contact candidates[2 * BALL_MAX_CANDIDATES];
    size_t count = 0;
    vrc_scene_part part;
    vrc_scene_part_first(&part, &view->local, swept_bounds(ball, ball->radius + slop, d3(0, 0, 0)));
    do {
        if (count > BALL_MAX_CANDIDATES) {
            vrc_ball_reduce_contacts(candidates, count, ball->radius, slop / 2, contacts);
            for (count = 0; count < contacts->count; count++) candidates[count] = contacts->at[count];
        }
        count += query_contacts(view, &part, time, candidates + count);
    } while (vrc_scene_part_next(&part));
    vrc_ball_reduce_contacts(candidates, count, ball->radius, slop / 2, contacts);
}

double vrc_ball_sweep(const ball_scene *view, double radius, vrc_vec3 motion, double start, double end)
{
    const vrc_vec3 center = d3_round(view->ball->position);
    double first = INFINITY;
    vrc_scene_part part;
    vrc_scene_part_first(&part, &view->local, swept_bounds(view->ball, radius, d3_from(motion)));
    do {
        const double half_core = BALL_CORE * view->ball->radius / 2;
        const vrc_capsule sphere = {center, center, (float)(is_crusher(view, &part) ? half_core : radius)};
        vrc_hit hit;
        if (vrc_scene_part_sweep(&part, &sphere, d3_from(motion), start / view->dt, end / view->dt, &hit))
            first = double_min(first, hit.t);
    } while (vrc_scene_part_next(&part));
    /* In a very long sweep the rounding error of t exceeds the radius. Stop early: the next sweep is shorter
     * and more precise. */
    return double_min(first * (1 - 2 * FLT_EPSILON), 1);
}

ball_motion vrc_ball_surface_motion(const ball_scene *view, const ball_contact *contact, dvec3 point,
                                    double time)
{
    vrc_instance_path path;
    if (!contact->is_moving || !vrc_local_scene_path(&view->local, contact->instance, &path))
        return (ball_motion){{0, 0, 0}, {0, 0, 0}};
    dvec3 spin;
    const dvec3 velocity = vrc_instance_path_velocity(&path, time / view->dt, point, &spin);
    return (ball_motion){d3_scale(velocity, 1 / view->dt), d3_scale(spin, view->ball->radius / view->dt)};
}

double vrc_ball_max_rotation(const ball_scene *view)
{
    double largest = 0;
    vrc_scene_part part;
    vrc_scene_part_first(&part, &view->local, view->local.region);
    while (vrc_scene_part_next(&part)) {
        double spin;
        vrc_instance_path_max_speeds(part.path, NULL, NULL, &spin);
        largest = double_max(largest, spin);
    }
    return largest;
}
