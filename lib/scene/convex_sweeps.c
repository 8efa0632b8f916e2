/* Box and convex hull sweeps (shape casts) against a scene. */
#include "scene/convex_query.h"

/* A support is a triangle that the shape touches at the start, within rounding, and does not move into. */
typedef struct convex_sweep {
    vrc_scene_convex_query convex;
    dvec3 motion;
    bool ignores_leaving;
    bool may_have_support; /* False once a search has shown that there is none. */
    vrc_overlap support;   /* The one found last, or zeros. */
    vrc_obstacle best;
    double best_t;          /* The base holds a rank in place of this. */
    vrc_overlap best_swept; /* Of the best obstacle with the swept volume, if leaving is ignored. */
} convex_sweep;

typedef struct support_search {
    vrc_scene_convex_query convex;
    convex_sweep *sweep;
    const vrc_obstacle *obstacle;
    vrc_overlap swept;
} support_search;

/* A solid that the shape is inside is no support. */
static vrc_solid_result skip_enclosing_solid(vrc_scene_capsule_query *q)
{
    vrc_solid_candidate way_out;
    const vrc_solid_result result = vrc_find_convex_exit((vrc_scene_convex_query *)q, &way_out);
    return result == VRC_SOLID_STOP ? VRC_SOLID_DONE : result;
}

/* Visits the triangles that a shape may touch within rounding, under the filter of a sweep. Returns whether
 * `visit` stopped the traversal. */
static bool query_supports(vrc_scene_convex_query *q, const convex_sweep *sweep, const vrc_dconvex *shape,
                           vrc_triangle_visit *visit)
{
    const vrc_query *query = &sweep->convex.base.query;
    if (!vrc_begin_convex_query(q, query->scene, shape, v3(0, 0, 0), &query->filter)) return false;
    q->base.visit_solid = skip_enclosing_solid;
    return !vrc_query_touching_convex(q, vrc_convex_rounding(shape, 0), visit);
}

/* Whether the shape touches a triangle within rounding. */
static bool load_support(const vrc_scene_convex_query *q, const vrc_triangle *corners,
                         vrc_convex_candidate *candidate)
{
    return vrc_load_convex_candidate(q, corners, candidate) &&
           vrc_dhulls_are_within(&q->shape->hull, &candidate->hull,
                                 candidate->radius + vrc_convex_rounding(q->shape, 0));
}

/* Stops the traversal at a support on which the shape slides over the obstacle. */
static bool find_support(vrc_collector *collector, const vrc_triangle *corners, uint32_t triangle_index,
                         float lower_bound)
{
    (void)lower_bound;
    const support_search *search = (support_search *)collector;
    const vrc_dconvex *shape = search->convex.shape;
    vrc_convex_candidate candidate;
    if (!load_support(&search->convex, corners, &candidate)) return true;
    vrc_closest_points closest = vrc_dhull_separation(&shape->hull, &candidate.hull, INFINITY);
    if (!vrc_convex_is_leaving(shape, search->sweep->motion, &candidate.obstacle.triangle, &closest))
        return true;
    search->sweep->may_have_support = true;
    const vrc_overlap support = vrc_overlap_of(shape, &candidate.obstacle, &closest);
    if (!(vrc_convex_is_behind(shape, &support, search->obstacle) ||
          vrc_convex_grazes(shape, &search->swept, &support, search->obstacle)) ||
        !vrc_accepts(&search->convex.base.query, triangle_index))
        return true;
    search->sweep->support = support;
    return false;
}

/* Whether the shape slides over an obstacle. Any support counts, so the answer does not depend on the order
 * of the traversal. */
static bool slides_over(convex_sweep *sweep, const vrc_obstacle *obstacle, vrc_overlap *swept)
{
    if (!sweep->ignores_leaving) return false;
    const vrc_dconvex *shape = sweep->convex.shape;
    *swept = vrc_swept_overlap(shape, sweep->motion, obstacle);
    if (vrc_convex_grazes(shape, swept, NULL, obstacle)) return true;
    if (!sweep->may_have_support) return false;
    support_search search;
    search.sweep = sweep, search.obstacle = obstacle, search.swept = *swept;
    sweep->may_have_support = false;
    return query_supports(&search.convex, sweep, shape, find_support);
}

/* Whether the shape leaves a candidate that it touches. */
static bool is_leaving(const convex_sweep *sweep, const vrc_convex_candidate *candidate,
                       vrc_closest_points *closest)
{
    return sweep->ignores_leaving &&
           vrc_convex_is_leaving(sweep->convex.shape, sweep->motion, &candidate->obstacle.triangle, closest);
}

/* The rank of a time of impact. Where an edge lands on a seam, the tiles and their sides are hit at once, and
 * some give a slanted normal. A hit on a triangle's face wins such a tie, and on its front before its back. A
 * shape that lands flush with the side of a solid hits that side from inside, which ranks last. */
static double impact_rank(const convex_sweep *sweep, const vrc_convex_candidate *candidate,
                          const vrc_toi *toi)
{
    const vrc_dtriangle *triangle = &candidate->obstacle.triangle;
    const dvec3 normal = d3_unit_or(toi->closest.direction, d3(0, 1, 0));
    const double facing = (triangle->is_mirrored ? -1 : 1) * d3_dot(normal, triangle->normal),
                 flat = 1 - 0x1p-40;
    if (facing > flat) return toi->t;
    const bool is_solid = vrc_mesh_is_solid(sweep->convex.base.query.slot->mesh);
    const double weight = facing < -flat ? (is_solid ? 2 : 0.5) : 1;
    const double tie = 16 * vrc_dhull_tolerance(&sweep->convex.shape->hull, &candidate->hull);
    return toi->t + weight * tie / double_max(-d3_dot(normal, sweep->motion), 0x1p26 * tie);
}

/* The rank of an initial overlap, deepest first. A box that stands on a floor touches the sides of the tiles
 * around it too, but only with its rim. Those contacts lose a tie. */
static double overlap_rank(const convex_sweep *sweep, const vrc_convex_candidate *candidate,
                           const vrc_closest_points *closest)
{
    const vrc_dhull *hull = &sweep->convex.shape->hull;
    const double tie = 16 * vrc_dhull_tolerance(hull, &candidate->hull),
                 rank = closest->distance - candidate->obstacle.radius;
    return fabs(closest->distance) <= tie && vrc_touches_only_rim(hull, &candidate->hull, closest->direction)
               ? rank + 2 * tie
               : rank;
}

/* Keeps a result if its rank is the lowest so far. Only the rank of a time of impact limits the traversal. */
static void keep_by_rank(vrc_scene_capsule_query *q, double rank, const vrc_closest_points *closest,
                         const vrc_obstacle *obstacle, uint32_t triangle_index)
{
    const float limit = q->query.collector.limit;
    vrc_keep_if_best(q, &(vrc_toi){rank, vrc_on_obstacle(obstacle, *closest)}, &obstacle->triangle,
                     triangle_index);
    if (((vrc_scene_convex_query *)q)->is_at_start) q->query.collector.limit = limit;
}

static void keep_if_obstacle(convex_sweep *sweep, double rank, const vrc_toi *toi,
                             const vrc_obstacle *obstacle, uint32_t triangle_index)
{
    vrc_scene_capsule_query *q = &sweep->convex.base;
    vrc_overlap swept = {.depth = INFINITY};
    if (!vrc_beats_best(q, rank, triangle_index) || slides_over(sweep, obstacle, &swept)) return;
    keep_by_rank(q, rank, &toi->closest, obstacle, triangle_index);
    if (vrc_beats_best(q, rank, triangle_index)) return; /* The filter's callback rejected it. */
    sweep->best = *obstacle, sweep->best_t = toi->t, sweep->best_swept = swept;
}

/* Whether the sweep goes on although the shape touches a candidate at the start. */
static bool passes_overlap(convex_sweep *sweep, const vrc_convex_candidate *candidate,
                           uint32_t triangle_index)
{
    if (sweep->ignores_leaving) {
        vrc_closest_points closest =
            vrc_dhull_separation(&sweep->convex.shape->hull, &candidate->hull, INFINITY);
        vrc_overlap swept;
        if (is_leaving(sweep, candidate, &closest) || slides_over(sweep, &candidate->obstacle, &swept))
            return true;
    }
    return !vrc_accepts(&sweep->convex.base.query, triangle_index);
}

/* Stops the traversal at an initial overlap. */
static bool sweep_triangle(vrc_collector *collector, const vrc_triangle *corners, uint32_t triangle_index,
                           float lower_bound)
{
    convex_sweep *sweep = (convex_sweep *)collector;
    const vrc_scene_capsule_query *q = &sweep->convex.base;
    const vrc_dconvex *shape = sweep->convex.shape;
    vrc_convex_candidate candidate;
    if (!vrc_load_convex_candidate(&sweep->convex, corners, &candidate)) return true;
    if (sweep->may_have_support && vrc_convex_is_behind(shape, &sweep->support, &candidate.obstacle))
        return true;
    if (!(lower_bound > 0) && vrc_convex_touches(&sweep->convex, &candidate, NULL))
        return passes_overlap(sweep, &candidate, triangle_index);
    vrc_toi toi;
    const bool has_hit = vrc_sweep_dhull(&shape->hull, sweep->motion, &candidate.hull, candidate.radius,
                                         q->has_best ? q->best.t : VRC_SWEEP_END, &toi);
    vrc_learn_plane(&sweep->convex, toi.closest.direction);
    if (!has_hit) return true;
    keep_if_obstacle(sweep, impact_rank(sweep, &candidate, &toi), &toi, &candidate.obstacle, triangle_index);
    return true;
}

static bool find_deepest(vrc_collector *collector, const vrc_triangle *corners, uint32_t triangle_index,
                         float lower_bound)
{
    (void)lower_bound;
    convex_sweep *sweep = (convex_sweep *)collector;
    vrc_convex_candidate candidate;
    vrc_closest_points closest;
    if (!vrc_load_convex_candidate(&sweep->convex, corners, &candidate) ||
        !vrc_convex_touches(&sweep->convex, &candidate, &closest) || is_leaving(sweep, &candidate, &closest))
        return true;
    keep_if_obstacle(sweep, overlap_rank(sweep, &candidate, &closest), &(vrc_toi){0, closest},
                     &candidate.obstacle, triangle_index);
    return true;
}

/* A shape that starts inside a solid is an initial overlap. One that leaves passes out through the back
 * faces, but may hit the solid again from outside. */
static vrc_solid_result start_in_solid(vrc_scene_capsule_query *q)
{
    convex_sweep *sweep = (convex_sweep *)q;
    vrc_solid_candidate way_out;
    const vrc_solid_result result = vrc_find_convex_exit(&sweep->convex, &way_out);
    /* A mere touch is left to overlap_rank. */
    const bool wants_deepest = sweep->convex.is_at_start && !sweep->ignores_leaving;
    if (result != VRC_SOLID_STOP &&
        !(wants_deepest && vrc_load_for_convex(&sweep->convex, vrc_load_penetration, &way_out) &&
          way_out.closest.distance < 0))
        return result;
    if (sweep->ignores_leaving && vrc_is_leaving(&way_out.closest, sweep->motion)) {
        q->culls_back_faces = true;
        return VRC_SOLID_VISIT_TRIANGLES;
    }
    if (!sweep->convex.is_at_start) return VRC_SOLID_STOP;
    if (vrc_beats_best(q, way_out.closest.distance, way_out.triangle_index))
        sweep->best_swept.depth = INFINITY;
    keep_by_rank(q, way_out.closest.distance, &way_out.closest, &(vrc_obstacle){way_out.triangle, 0},
                 way_out.triangle_index);
    return VRC_SOLID_DONE;
}

typedef struct floor_search {
    vrc_scene_convex_query convex;
    vrc_obstacle seam;
    dvec3 motion, hit_normal, swept_normal;
} floor_search;

/* The swept overlap's normal is that of the floor, unless the shape only clips the side of a tile. A surface
 * that a face of the shape presses on counts too. */
static bool may_be_floor(const floor_search *search, const vrc_convex_candidate *candidate, dvec3 normal)
{
    if (vrc_is_same_surface(normal, search->hit_normal)) return false;
    const dvec3 face = candidate->obstacle.triangle.normal;
    const bool is_on_face = vrc_is_same_surface(normal, face) || vrc_is_same_surface(normal, d3_negate(face));
    if (!is_on_face) return false;
    return vrc_is_same_surface(normal, search->swept_normal) ||
           (d3_dot(normal, search->motion) < 0 &&
            !vrc_touches_only_rim(&search->convex.shape->hull, &candidate->hull, normal));
}

static bool find_floor(vrc_collector *collector, const vrc_triangle *corners, uint32_t triangle_index,
                       float lower_bound)
{
    (void)lower_bound;
    floor_search *search = (floor_search *)collector;
    const vrc_dconvex *shape = search->convex.shape;
    vrc_convex_candidate candidate;
    if (!load_support(&search->convex, corners, &candidate)) return true;
    const vrc_closest_points closest = vrc_dhull_closest_points(&shape->hull, &candidate.hull);
    const vrc_overlap overlap = vrc_overlap_of(shape, &candidate.obstacle, &closest);
    if (!vrc_convex_is_behind(shape, &overlap, &search->seam) ||
        !may_be_floor(search, &candidate, overlap.normal))
        return true;
    keep_by_rank(&search->convex.base, -overlap.depth, &closest, &candidate.obstacle, triangle_index);
    return true;
}

/* A shape that descends at a shallow angle grazes some tiles of a floor, and then hits the edge of the next.
 * The hit that is written is then on the floor that the shape has come to touch. */
static bool write_hit(const convex_sweep *sweep, vrc_hit *hit)
{
    const vrc_scene_capsule_query *q = &sweep->convex.base;
    const float t = vrc_toi_fraction(&(vrc_toi){.t = sweep->best_t});
    if (!hit || !vrc_is_resting(&sweep->best_swept)) return vrc_write_best(q, t, hit);
    const dvec3 moved = d3_scale(sweep->motion, sweep->best_t);
    vrc_dconvex shape = *sweep->convex.shape;
    shape.capsule.center = d3_add(shape.capsule.center, moved);
    floor_search search = {.seam = sweep->best,
                           .motion = sweep->motion,
                           .hit_normal = d3_unit_or(q->best.closest.direction, d3(0, 1, 0)),
                           .swept_normal = sweep->best_swept.normal};
    for (int i = 0; i < 3; i++)
        search.seam.triangle.corner[i] = d3_sub(search.seam.triangle.corner[i], moved);
    query_supports(&search.convex, sweep, &shape, find_floor);
    return vrc_write_best(&search.convex.base, t, hit) || vrc_write_best(q, t, hit);
}

static bool sweep_shape(const vrc_scene *scene, const vrc_dconvex *shape, vrc_vec3 motion,
                        const vrc_filter *filter, vrc_hit *hit)
{
    convex_sweep sweep;
    vrc_scene_capsule_query *q = &sweep.convex.base;
    if (!vrc_begin_convex_query(&sweep.convex, scene, shape, motion, filter)) return false;
    sweep.motion = d3_from(motion);
    sweep.may_have_support = sweep.ignores_leaving = q->query.filter.flags & VRC_FILTER_IGNORE_LEAVING;
    q->visit_solid = start_in_solid;
    sweep.best_swept = (vrc_overlap){.depth = INFINITY};
    sweep.support = (vrc_overlap){.reach = 0};
    if (vrc_query_swept_convex(&sweep.convex, sweep_triangle)) return q->has_best && write_hit(&sweep, hit);
    if (!hit) return true;
    sweep.best_t = 0;
    vrc_query_touching_convex(&sweep.convex, 0, find_deepest);
    return write_hit(&sweep, hit);
}

bool vrc_scene_sweep_convex(const vrc_scene *scene, const vrc_convex *convex, const vrc_mat4 *transform,
                            vrc_vec3 motion, const vrc_filter *filter, vrc_hit *hit)
{
    vrc_dconvex shape;
    return vrc_read_convex(convex, transform, &shape) && sweep_shape(scene, &shape, motion, filter, hit);
}

bool vrc_scene_sweep_obb(const vrc_scene *scene, const vrc_obb *box, vrc_vec3 motion,
                         const vrc_filter *filter, vrc_hit *hit)
{
    if (!vrc_obb_is_valid(box)) return false;
    const affine axes = vrc_affine_from_quat(box->rotation);
    const affine map = {d3_scale(axes.x, box->half_size.x), d3_scale(axes.y, box->half_size.y),
                        d3_scale(axes.z, box->half_size.z), d3_from(box->center)};
    vrc_dconvex shape;
    return vrc_make_dconvex_box(&map, &shape) && sweep_shape(scene, &shape, motion, filter, hit);
}
