#include "support/brute_force.h"

#include "support/property.h"

#include <stdlib.h>

static bool mirrors(const vrc_mat4 *transform)
{
    if (!transform) return false;
    const float *m = transform->m;
    return d3_dot(d3_cross(d3(m[0], m[1], m[2]), d3(m[4], m[5], m[6])), d3(m[8], m[9], m[10])) < 0;
}

static brute_triangle measure(dtriangle corners, bool mirrored)
{
    brute_triangle t = {.corners = corners, .low = corners.corner[0], .high = corners.corner[0]};
    double longest = 0;
    for (int i = 0; i < 3; i++) {
        t.low = reference_min(t.low, corners.corner[i]);
        t.high = reference_max(t.high, corners.corner[i]);
        longest = double_max(longest, distance_between(corners.corner[i], corners.corner[(i + 1) % 3]));
    }
    const dvec3 normal = reference_normal(&corners);
    t.front = d3_unit_or(mirrored ? d3_negate(normal) : normal, d3(0, 0, 0));
    t.width = longest > 0 ? d3_length(normal) / longest : 0;
    return t;
}

void brute_add(brute *all, const soup *s, const vrc_mat4 *transform, vrc_instance instance)
{
    brute_triangle *grown = realloc(all->triangles, (all->count + s->count + 1) * sizeof *grown);
    assert_holds(grown);
    all->triangles = grown;
    for (uint32_t i = 0; i < s->count; i++) {
        brute_triangle *t = &grown[all->count++];
        *t = measure(reference_triangle(transform, &s->triangles[i]), mirrors(transform));
        t->triangle_index = i;
        t->instance = instance;
    }
}

void brute_clear(brute *all)
{
    all->count = 0;
    brute_add(all, &(soup){0}, NULL, (vrc_instance){0, 0});
}

void brute_free(brute *all) { free(all->triangles); }

const brute_triangle *brute_find(const brute *all, vrc_instance instance, uint32_t triangle_index)
{
    const brute_triangle *t = all->triangles, *end = t + all->count;
    while (t < end && !(t->triangle_index == triangle_index && same_instance(t->instance, instance))) t++;
    assert_holds(t < end);
    assert_holds(brute_accepts(all, t));
    return t;
}

bool brute_accepts(const brute *all, const brute_triangle *t)
{
    const vrc_filter *filter = all->filter;
    return !filter || !filter->accept || filter->accept(filter->user, t->instance, t->triangle_index);
}

bool brute_has_flag(const brute *all, uint64_t flag) { return all->filter && (all->filter->flags & flag); }

int brute_side(const brute *all, const brute_triangle *t, dvec3 point)
{
    if (t->width <= all->error_bound) return 0;
    /* A corner's rounding error tilts the plane, so the error grows with the point's distance. */
    const dvec3 offset = d3_sub(point, t->corners.corner[0]);
    const double height = d3_dot(offset, t->front),
                 error_bound = all->error_bound * (1 + d3_length(offset) / t->width);
    return (height > error_bound) - (height < -error_bound);
}

bool brute_must_see(const brute *all, const brute_triangle *t, dvec3 viewpoint)
{
    return brute_accepts(all, t) &&
           (!brute_has_flag(all, VRC_FILTER_FRONT_FACES) || brute_side(all, t, viewpoint) > 0);
}

bool brute_may_see(const brute *all, const brute_triangle *t, dvec3 viewpoint)
{
    return !brute_has_flag(all, VRC_FILTER_FRONT_FACES) || brute_side(all, t, viewpoint) >= 0;
}

bool brute_is_near(const brute_triangle *t, dvec3 low, dvec3 high, double margin)
{
    const dvec3 gap = reference_max(d3_sub(t->low, high), d3_sub(low, t->high));
    return gap.x <= margin && gap.y <= margin && gap.z <= margin;
}

void assert_unit(vrc_vec3 normal) { assert_at_most(fabs(d3_length(d3_from(normal)) - 1), 4 * FLT_EPSILON); }

void brute_check_face(const brute *all, const brute_triangle *t, vrc_vec3 position, vrc_vec3 face_normal,
                      dvec3 viewpoint)
{
    assert_at_most(reference_point_to_triangle(d3_from(position), &t->corners), all->error_bound);
    assert_unit(face_normal);
    if (t->width <= all->error_bound) return;
    const double tilt = d3_length(d3_cross(d3_from(face_normal), t->front));
    assert_at_most(tilt, all->error_bound / t->width + 4 * FLT_EPSILON);
    assert_holds(brute_side(all, t, viewpoint) * d3_dot(d3_from(face_normal), t->front) >= 0);
}

const brute_triangle *brute_check_hit(const brute *all, const vrc_hit *hit, dvec3 viewpoint)
{
    const brute_triangle *t = brute_find(all, hit->instance, hit->triangle);
    brute_check_face(all, t, hit->position, hit->face_normal, viewpoint);
    assert_unit(hit->normal);

    const dvec3 *p = t->corners.corner;
    const dvec3 weighted =
        d3_add_scaled(d3_add_scaled(p[0], d3_sub(p[1], p[0]), hit->u), d3_sub(p[2], p[0]), hit->v);
    assert_holds(hit->u >= 0 && hit->v >= 0 && hit->u + hit->v <= 1 + 2 * FLT_EPSILON);
    assert_at_most(distance_between(weighted, d3_from(hit->position)), all->error_bound);

    const int side = brute_side(all, t, viewpoint);
    assert_holds(side == 0 ? hit->back_face <= 1 : hit->back_face == (side < 0));
    return t;
}
