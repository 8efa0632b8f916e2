/* Away from the triangles, the winding number is smooth. Projected gradient ascent looks for a point of the
 * shape where it is above one half in size. */
#include "scene/holes.h"

#include "mesh/winding.h"

enum { MAX_ASCENT_STEPS = 24, BISECTIONS = 24 };

/* An ascent ends when this many times the gain that the gradient predicts would not reach one half. */
static const double GAIN_MARGIN = 4;

typedef struct sample {
    dvec3 point;    /* Relative to the shape's centre. */
    double winding; /* Its size. */
    dvec3 gradient; /* Of that size, in world space. */
} sample;

static sample take_sample(const vrc_query *query, const vrc_query_shape *shape, dvec3 point)
{
    const vrc_instance_transform *xf = &query->slot->transform;
    const vrc_mesh *mesh = query->slot->mesh;
    const dvec3 local = vrc_local_point(xf, d3_add(shape->center, point));
    if (d3_max_abs(local) > VRC_MAX_COORDINATE) return (sample){.point = point};
    const double winding = vrc_winding_number(mesh, mesh->boundary, mesh->boundary_count, d3_round(local));
    const dvec3 gradient = vrc_world_normal(xf, vrc_winding_gradient(mesh, local));
    return (sample){point, fabs(winding), winding < 0 ? d3_negate(gradient) : gradient};
}

static bool is_inside(const vrc_query *query, const vrc_query_shape *shape, dvec3 point)
{
    return vrc_instance_contains(query->scene, query->instance, d3_add(shape->center, point));
}

static dvec3 project_onto_shape(const vrc_query_shape *shape, dvec3 point)
{
    vrc_dtriangle corner;
    vrc_dhull hull;
    vrc_closest_points closest;
    vrc_make_dtriangle(point, point, point, false, &corner);
    vrc_dhull_of_triangle(&corner, &hull);
    if (!vrc_dhull_distance(&hull, shape->hull, INFINITY, &closest)) return d3(0, 0, 0);
    const dvec3 offset = d3_sub(point, closest.point);
    const double distance = d3_length(offset);
    return distance > shape->radius ? d3_add_scaled(closest.point, offset, shape->radius / distance) : point;
}

/* Climbs from the shape's nearest point to `*point`. Returns whether it ends inside, and writes where. */
static bool ascend(const vrc_query *query, const vrc_query_shape *shape, dvec3 *point)
{
    sample best = take_sample(query, shape, project_onto_shape(shape, *point));
    double step = 4 * (shape->hull->size + shape->radius);
    for (int i = 0; i < MAX_ASCENT_STEPS && !(best.winding > 0.5); i++) {
        const double slope = d3_length(best.gradient);
        const double gain = vrc_dhull_extent(shape->hull, best.gradient) + shape->radius * slope -
                            d3_dot(best.point, best.gradient);
        if (!(best.winding + GAIN_MARGIN * gain > 0.5 && slope > 0)) return false;
        const dvec3 target = d3_add_scaled(best.point, best.gradient, step / slope);
        const sample next = take_sample(query, shape, project_onto_shape(shape, target));
        if (next.winding > best.winding)
            best = next;
        else
            step /= 4;
    }
    *point = best.point;
    return best.winding > 0.5 && is_inside(query, shape, best.point);
}

/* Starts from the shape's centre, from the instance's, and from the shape's extremes along each axis. */
static bool find_point_inside(const vrc_query *query, const vrc_query_shape *shape, dvec3 *point)
{
    const vrc_aabb bounds = query->slot->transform.bounds;
    const dvec3 middle = d3_scale(d3_add(d3_from(bounds.min), d3_from(bounds.max)), 0.5);
    const dvec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    dvec3 starts[8] = {{0, 0, 0}, d3_sub(middle, shape->center)};
    for (int i = 0; i < 6; i++)
        starts[2 + i] = vrc_dhull_support(shape->hull, i % 2 ? d3_negate(axes[i / 2]) : axes[i / 2]);
    for (int i = 0; i < 8; i++) {
        int first = 0;
        while (d3_max_abs(d3_sub(starts[first], starts[i])) > 0) first++;
        *point = starts[i];
        if (first == i && ascend(query, shape, point)) return true;
    }
    return false;
}

static bool is_behind_triangle(const vrc_query *query, const vrc_query_shape *shape, dvec3 point)
{
    const vrc_filter only = {
        .struct_size = sizeof only, .only = query->instance, .flags = VRC_FILTER_SENSORS};
    return vrc_scene_blocks_ray(query->scene, &(vrc_ray){d3_round(shape->center), 0, d3_round(point), 1},
                                &only);
}

bool vrc_find_exit_by_hole(const vrc_query *query, const vrc_query_shape *shape, vrc_exit *way_out)
{
    /* Walkers, balls and bodies pass this flag. They leave a solid once their centre is inside. */
    if (!query->slot->mesh->boundary_count || (query->filter.flags & VRC_FILTER_ONE_WAY)) return false;
    dvec3 inside, outside = d3(0, 0, 0);
    if (shape->hull->size + shape->radius == 0 || !find_point_inside(query, shape, &inside) ||
        is_behind_triangle(query, shape, inside))
        return false;
    const dvec3 back = d3_unit_or(d3_negate(inside), d3(0, 1, 0));
    for (int i = 0; i < BISECTIONS; i++) {
        const dvec3 middle = d3_scale(d3_add(inside, outside), 0.5);
        *(is_inside(query, shape, middle) ? &inside : &outside) = middle;
    }
    /* The winding number jumps at a triangle, which the ray has then missed by rounding. */
    const sample entry = take_sample(query, shape, inside);
    if (fabs(entry.winding - take_sample(query, shape, outside).winding) > 0.25 ||
        !vrc_find_nearest_triangle(query->scene, query->instance, d3_add(shape->center, inside), way_out))
        return false;
    way_out->normal = d3_unit_or(d3_negate(entry.gradient), back);
    way_out->distance = d3_dot(outside, way_out->normal);
    return true;
}
