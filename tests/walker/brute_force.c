#include "walker/brute_force.h"

#include "math/vec3.h"
#include "support/reference.h"

static bool is_beside(double a, double b, double c, double low, double high)
{
    return (a < low && b < low && c < low) || (a > high && b > high && c > high);
}

static bool misses_box(const dtriangle *t, vrc_vec3 low, vrc_vec3 high, double margin)
{
    const dvec3 *p = t->corner;
    return is_beside(p[0].x, p[1].x, p[2].x, low.x - margin, high.x + margin) ||
           is_beside(p[0].z, p[1].z, p[2].z, low.z - margin, high.z + margin) ||
           is_beside(p[0].y, p[1].y, p[2].y, low.y - margin, high.y + margin);
}

double soup_penetration_depth(const vrc_capsule *body, const soup *triangles, const vrc_mat4 *transform)
{
    double depth = 0;
    for (uint32_t i = 0; i < triangles->count; i++) {
        const dtriangle t = reference_triangle(transform, &triangles->triangles[i]);
        if (misses_box(&t, body->a, body->b, body->radius)) continue;
        depth =
            fmax(depth, body->radius - reference_segment_to_triangle(d3_from(body->a), d3_from(body->b), &t));
    }
    return depth;
}

bool segment_crosses_soup(vrc_vec3 from, vrc_vec3 to, const soup *triangles)
{
    for (uint32_t i = 0; i < triangles->count; i++) {
        const dtriangle t = reference_triangle(NULL, &triangles->triangles[i]);
        if (!misses_box(&t, v3_min(from, to), v3_max(from, to), 0) &&
            reference_crosses(d3_from(from), d3_from(to), &t, 0))
            return true;
    }
    return false;
}

void copy_triangles_in_box(soup *near, const soup *triangles, vrc_vec3 low, vrc_vec3 high)
{
    for (uint32_t i = 0; i < triangles->count; i++) {
        const vrc_triangle *t = &triangles->triangles[i];
        const dtriangle exact = reference_triangle(NULL, t);
        if (!misses_box(&exact, low, high, 0)) soup_add(near, t->a, t->b, t->c);
    }
}
