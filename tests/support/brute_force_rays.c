#include "support/brute_force_rays.h"

#include "math/vec3.h"

vrc_vec3 brute_surface_point(const brute *all, const setting *where, rng *r)
{
    if (all->count == 0) return setting_point(where, 4, r);
    const dvec3 *p = all->triangles[random_below(r, (uint32_t)all->count)].corners.corner;
    const uint32_t first = random_below(r, 3), corner_count = 1 + random_below(r, 3);
    dvec3 point = p[first];
    for (uint32_t i = 1; i < corner_count; i++)
        point = d3_add_scaled(point, d3_sub(p[(first + i) % 3], point), random_between(r, 0, 1));
    return d3_round(point);
}

vrc_vec3 edge_case_direction(rng *r)
{
    static const float small[] = {0.0f, -0.0f, 0.0f, 1e-7f, -1e-20f, 1e-42f};
    const vrc_vec3 any = random_direction(r);
    float d[3] = {any.x, any.y, any.z};
    const uint32_t axis = random_below(r, 3), kind = random_below(r, 6);
    for (uint32_t i = kind; i < 2; i++) d[(axis + i) % 3] = small[random_below(r, COUNT_OF(small))];
    if (kind == 2) d[(axis + 1) % 3] = d[axis];
    return d3_round(d3_unit_or(d3(d[0], d[1], d[2]), d3(0, -1, 0)));
}

static vrc_ray aim(const brute *all, const setting *where, rng *r)
{
    const vrc_vec3 target = brute_surface_point(all, where, r);
    const vrc_vec3 delta = v3_scale(edge_case_direction(r), where->scale * random_between(r, 0.1f, 8));
    switch (random_below(r, 6)) {
    case 0: return (vrc_ray){setting_point(where, 8, r), 0, delta, INFINITY};
    case 1: return (vrc_ray){target, 0, delta, INFINITY};
    case 2: {
        const vrc_vec3 origin = brute_surface_point(all, where, r), between = v3_sub(target, origin);
        return (vrc_ray){origin, 0, v3_max_abs(between) > 0 ? between : delta, INFINITY};
    }
    default: return (vrc_ray){v3_sub(target, delta), 0, delta, INFINITY};
    }
}

vrc_ray edge_case_ray(const brute *all, const setting *where, rng *r)
{
    vrc_ray ray = aim(all, where, r);
    switch (random_below(r, 10)) {
    case 0: ray.t_max = 1; break;
    case 1: ray.t_min = 1; break;
    case 2: ray.t_max = random_between(r, 0, 2); break;
    case 3: ray.t_min = -INFINITY; break;
    case 4:
        ray.t_min = random_between(r, -2, 1);
        ray.t_max = ray.t_min + random_between(r, 0, 2);
        break;
    case 5: ray.direction = v3_scale(ray.direction, random_below(r, 2) ? 0x1p40f : 0x1p-40f); break;
    default: break;
    }
    return ray;
}

void make_camera_rays(const setting *where, unsigned tiles, bool parallel, rng *r, vrc_ray *rays)
{
    const vrc_vec3 forward = edge_case_direction(r);
    const vrc_vec3 right = d3_round(d3_perpendicular(d3_from(forward))), up = v3_cross(right, forward);
    const vrc_vec3 eye =
        v3_add_scaled(setting_point(where, 1, r), forward, -where->scale * random_between(r, 0, 8));
    const float pixel = random_between(r, 0.05f, 0.4f) / (float)tiles, middle = 2 * (float)tiles;
    for (unsigned i = 0; i < 16 * tiles * tiles; i++) {
        const unsigned tile = i / 16, column = tile % tiles * 4 + i % 4, row = tile / tiles * 4 + i / 4 % 4;
        const vrc_vec3 offset = v3_add_scaled(v3_scale(right, ((float)column - middle) * pixel), up,
                                              ((float)row - middle) * pixel);
        rays[i] = parallel ? (vrc_ray){v3_add_scaled(eye, offset, 5 * where->scale), 0, forward, INFINITY}
                           : (vrc_ray){eye, 0, v3_add(forward, offset), INFINITY};
    }
}

static dvec3 point_at(const vrc_ray *ray, double t)
{
    return d3_add_scaled(d3_from(ray->origin), d3_from(ray->direction), t);
}

void brute_check_ray_is_clear(const brute *all, const vrc_ray *ray, double from, double to)
{
    if (from >= to) return;
    const dvec3 a = point_at(ray, from), b = point_at(ray, to);
    for (const brute_triangle *t = all->triangles; t < all->triangles + all->count; t++) {
        const double height_a = d3_dot(d3_sub(a, t->corners.corner[0]), t->front);
        const double height_b = d3_dot(d3_sub(b, t->corners.corner[0]), t->front);
        if (height_a * height_b < 0 && reference_crosses(a, b, &t->corners, all->error_bound))
            assert_holds(!brute_must_see(all, t, a));
    }
}

void brute_check_ray(const brute *all, const setting *where, const vrc_ray *ray, const vrc_hit *hits,
                     size_t count, bool whole)
{
    const double layout = 4 * LAYOUT_REACH * where->scale / d3_length(d3_from(ray->direction));
    double from = double_max(ray->t_min, -layout);
    for (const vrc_hit *hit = hits; hit < hits + count; hit++) {
        assert_holds(hit->t >= from && hit->t <= ray->t_max);
        const dvec3 before_hit = point_at(ray, hit->t - layout);
        assert_holds(brute_may_see(all, brute_check_hit(all, hit, before_hit), before_hit));
        assert_at_most(distance_between(point_at(ray, hit->t), d3_from(hit->position)), all->error_bound);
        assert_same_bits(&hit->normal, &hit->face_normal, 1);
        brute_check_ray_is_clear(all, ray, from, hit->t);
        from = hit->t;
    }
    if (whole) brute_check_ray_is_clear(all, ray, from, double_min(ray->t_max, layout));
}

void make_invalid_rays(vrc_ray good, vrc_ray rays[IMPOSSIBLE_RAY_COUNT])
{
    static const float impossible[] = {NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < IMPOSSIBLE_RAY_COUNT; i++) rays[i] = good;
    vrc_ray *next = rays;
    for (size_t i = 0; i < COUNT_OF(impossible); i++) {
        (next++)->origin.x = impossible[i];
        (next++)->origin.y = impossible[i];
        (next++)->origin.z = impossible[i];
        (next++)->direction.x = impossible[i];
        (next++)->direction.y = impossible[i];
        (next++)->direction.z = impossible[i];
    }
    (next++)->t_min = NAN;
    (next++)->t_max = NAN;
    (next++)->t_min = INFINITY;
    (next++)->t_max = -INFINITY;
    (next++)->t_max = good.t_min - 1;
    (next++)->direction = v3(0, -0.0f, 0);
    (next++)->origin = v3_add_scaled(good.origin, good.direction, -1e19f / v3_max_abs(good.direction));
    (next++)->origin = v3(FLT_MAX, -FLT_MAX, FLT_MAX);
    assert_holds(next == rays + IMPOSSIBLE_RAY_COUNT);
}
