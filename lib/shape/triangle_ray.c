#include "shape/triangle_ray.h"

#include "shape/valid.h"

#include <vrcollide/triangle.h>

/* The rounding error of a * b, by Dekker's splitting into halves of 26 bits. */
static double product_error(double a, double b)
{
    const double splitter = 0x1p27 + 1, big_a = splitter * a, big_b = splitter * b;
    const double a_high = big_a - (big_a - a), a_low = a - a_high;
    const double b_high = big_b - (big_b - b), b_low = b - b_high;
    return ((a_high * b_high - a * b) + a_high * b_low + a_low * b_high) + a_low * b_low;
}

double vrc_product_difference(double a, double b, double c, double d)
{
    return (a * b - c * d) + (product_error(a, b) - product_error(c, d));
}

bool vrc_ray_triangle(const vrc_ray *ray, const vrc_triangle *triangle, vrc_hit *hit)
{
    if (!ray || !triangle) return false;
    const vrc_permuted_ray permuted = vrc_permute_ray(d3_from(ray->origin), d3_from(ray->direction));
    const dvec3 corners[3] = {d3_from(triangle->a), d3_from(triangle->b), d3_from(triangle->c)};
    vrc_ray_intersection intersection;
    if (!vrc_intersect_triangle(&permuted, corners, &intersection)) return false;

    /* Most calls miss, so the input is validated only after a hit. */
    const float t = (float)intersection.t;
    if (!(t >= vrc_ray_start(ray) && t <= vrc_ray_end(ray)) || !vrc_ray_is_valid(ray)) return false;
    if (!vrc_triangle_is_valid(triangle)) return false;
    if (hit)
        vrc_write_ray_hit(ray, &intersection, vrc_unit_normal(vrc_area_normal(triangle)), 0,
                          (vrc_instance){0, 0}, hit);
    return true;
}
