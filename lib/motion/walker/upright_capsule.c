#include "motion/walker/upright_capsule.h"

#include "core/compiler.h"

VRC_INLINE dvec3 unit_normal(const dvec3 corner[3])
{
    return d3_unit_or(vrc_area_normal(corner), d3(0, 0, 0));
}

/* Returns a bit for each edge that has the origin outside it, seen along the normal. A degenerate triangle
 * sets all three. */
VRC_INLINE unsigned edges_facing_origin(const dvec3 corner[3], dvec3 normal)
{
    const bool first = !(d3_dot(d3_cross(corner[0], corner[1]), normal) > 0);
    const bool second = !(d3_dot(d3_cross(corner[1], corner[2]), normal) > 0);
    const bool third = !(d3_dot(d3_cross(corner[2], corner[0]), normal) > 0);
    return (unsigned)first | (unsigned)second << 1 | (unsigned)third << 2;
}

static void corners_from(const vrc_world_dtriangle *triangle, dvec3 origin, dvec3 corner[3])
{
    for (int i = 0; i < 3; i++) corner[i] = d3_sub(triangle->corner[i], origin);
}

static double clamped_ratio(double part, double whole)
{
    return whole > 0 ? double_clamp(part / whole, 0, 1) : 0;
}

/* The point of an edge that is closest to the capsule's axis, which runs up from the origin. */
VRC_INLINE dvec3 closest_on_edge(dvec3 from, dvec3 to, double length)
{
    const dvec3 edge = d3_sub(to, from);
    const double along = -from.x * edge.x - from.z * edge.z, run_squared = edge.x * edge.x + edge.z * edge.z;
    dvec3 point = d3_add_scaled(from, edge, clamped_ratio(along, run_squared));
    if (point.y < 0 || point.y > length) {
        const double rise = double_clamp(point.y, 0, length) - from.y;
        point =
            d3_add_scaled(from, edge, clamped_ratio(along + rise * edge.y, run_squared + edge.y * edge.y));
    }
    return point;
}

VRC_INLINE dvec3 edge_to_axis(dvec3 from, dvec3 to, double length)
{
    const dvec3 point = closest_on_edge(from, to, length);
    return d3(-point.x, double_clamp(point.y, 0, length) - point.y, -point.z);
}

static vrc_separation separation_from_edges(const dvec3 corner[3], double length, double radius, dvec3 face)
{
    dvec3 shortest = edge_to_axis(corner[2], corner[0], length);
    for (int i = 0; i < 2; i++) {
        const dvec3 delta = edge_to_axis(corner[i], corner[i + 1], length);
        if (d3_dot(delta, delta) < d3_dot(shortest, shortest)) shortest = delta;
    }
    const double distance = d3_length(shortest);
    if (distance > 0) return (vrc_separation){distance - radius, d3_scale(shortest, 1 / distance)};
    return (vrc_separation){-radius, d3_unit_or(face, d3(1, 0, 0))};
}

bool vrc_upright_separation(const vrc_world_dtriangle *triangle, const vrc_upright_capsule *capsule,
                            double limit, vrc_separation *out)
{
    const double radius = capsule->radius + triangle->radius, length = capsule->height - 2 * capsule->radius;
    dvec3 corner[3];
    corners_from(triangle, d3(capsule->base.x, capsule->base.y + capsule->radius, capsule->base.z), corner);
    const dvec3 front = unit_normal(corner);

    /* Signed distances from the plane to the ends of the axis. The side with more of the axis is positive. */
    const double bottom_ahead = -d3_dot(front, corner[0]), top_ahead = bottom_ahead + front.y * length;
    const double side = bottom_ahead + top_ahead < 0 ? -1 : 1;
    const double bottom = side * bottom_ahead, top = side * top_ahead, nearer = double_min(bottom, top);
    if (nearer - radius >= limit) return false;

    /* The face is the closest feature if the axis's point nearest the plane projects into the triangle. */
    const double fraction = nearer < 0 ? bottom / (bottom - top) : top < bottom;
    const dvec3 face = d3_scale(front, side);
    dvec3 relative[3];
    for (int i = 0; i < 3; i++) relative[i] = d3(corner[i].x, corner[i].y - fraction * length, corner[i].z);
    *out = edges_facing_origin(relative, front) ? separation_from_edges(corner, length, radius, face)
                                                : (vrc_separation){nearer - radius, face};
    return out->distance < limit;
}

dvec3 vrc_upright_closest_point(const vrc_world_dtriangle *triangle, const vrc_upright_capsule *capsule,
                                const vrc_separation *separation)
{
    const double length = capsule->height - 2 * capsule->radius;
    const dvec3 origin = d3(capsule->base.x, capsule->base.y + capsule->radius, capsule->base.z);
    double height = separation->normal.y < 0 ? length : 0, nearest = INFINITY;

    /* A level normal can come from any height. The nearest edge tells which. */
    dvec3 corner[3];
    corners_from(triangle, origin, corner);
    for (int i = 0; i < 3 && fabs(separation->normal.y) < 1e-6; i++) {
        const double distance = d3_length(edge_to_axis(corner[i], corner[(i + 1) % 3], length));
        if (distance >= nearest) continue;
        nearest = distance;
        height = double_clamp(closest_on_edge(corner[i], corner[(i + 1) % 3], length).y, 0, length);
    }
    return d3_add_scaled(d3(origin.x, origin.y + height, origin.z), separation->normal,
                         -capsule->radius - separation->distance);
}

/* Lowers a sphere down the y axis onto an edge. Writes the contact and the height of the centre over it. */
static bool drop_on_edge(dvec3 from, dvec3 to, double radius, dvec3 *point, double *over)
{
    const dvec3 edge = d3_sub(to, from);
    const double run_squared = edge.x * edge.x + edge.z * edge.z, lateral = from.x * edge.z - from.z * edge.x;
    /* The edge's vertical plane cuts a circle from the sphere. This is its radius^2 * run_squared. */
    const double section = radius * radius * run_squared - lateral * lateral;
    if (section < 0) return false;
    double fraction = edge.y > 0;
    if (run_squared > 0) {
        const double uphill = edge.y * sqrt(section / (run_squared + edge.y * edge.y));
        fraction = clamped_ratio(uphill - from.x * edge.x - from.z * edge.z, run_squared);
    }
    *point = d3_add_scaled(from, edge, fraction);
    const double over_squared = radius * radius - point->x * point->x - point->z * point->z;
    if (over_squared <= 0) return false;
    *over = sqrt(over_squared);
    return true;
}

static bool drop_on_edges(const dvec3 corner[3], unsigned edges, double radius, vrc_drop_hit *out)
{
    out->height = -INFINITY;
    for (unsigned i = 0; i < 3; i++) {
        dvec3 point;
        double over;
        if (!(edges >> i & 1) || !drop_on_edge(corner[i], corner[(i + 1) % 3], radius, &point, &over))
            continue;
        if (point.y + over - radius <= out->height) continue;
        out->height = point.y + over - radius;
        out->point = point;
        out->normal = d3_scale(d3(-point.x, over, -point.z), 1 / radius);
    }
    return out->height > -INFINITY;
}

/* A round triangle is raised by its radius, and hit by a sphere that is larger by as much. */
bool vrc_upright_drop(const vrc_world_dtriangle *triangle, const vrc_upright_capsule *capsule, double lowest,
                      vrc_drop_hit *out)
{
    const double radius = capsule->radius + triangle->radius;
    const dvec3 origin = d3(capsule->base.x, -triangle->radius, capsule->base.z);
    dvec3 corner[3];
    corners_from(triangle, origin, corner);
    const dvec3 front = unit_normal(corner), face = front.y < 0 ? d3_negate(front) : front;

    /* If the contact with the plane is outside the triangle, only the edges that it is outside of can be hit.
     * A face within 1e-6 of vertical is too ill-conditioned for this test. It is equally close to its edges,
     * so all three are tested instead. */
    unsigned edges = 7;
    if (face.y > 1e-6) {
        const dvec3 offset = d3_scale(face, radius);
        const double across = face.x * (corner[0].x + offset.x) + face.z * (corner[0].z + offset.z);
        out->point = d3(-offset.x, corner[0].y + across / face.y, -offset.z);
        out->height = out->point.y + offset.y - radius;
        out->normal = face;
        if (out->height < lowest) return false;
        dvec3 relative[3];
        for (int i = 0; i < 3; i++) relative[i] = d3(corner[i].x + offset.x, 0, corner[i].z + offset.z);
        edges = edges_facing_origin(relative, d3(0, front.y, 0));
    }
    if (edges && (!drop_on_edges(corner, edges, radius, out) || out->height < lowest)) return false;
    out->point = d3_add(out->point, origin);
    out->face = face;
    out->on_edge = d3_dot(out->normal, face) < 1 - 1e-12;
    out->may_be_flush = false;
    if (triangle->radius > 0) {
        out->point = d3_add_scaled(out->point, out->normal, triangle->radius);
        out->face = out->normal;
        out->on_edge = false;
    }
    out->id = triangle->id;
    return true;
}
