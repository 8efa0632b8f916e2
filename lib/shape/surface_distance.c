#include "shape/surface_distance.h"

enum { BISECTIONS = 48 };

static dvec3 offset_from_axis(const vrc_piece *round, dvec3 point)
{
    return d3_sub(point, vrc_closest_on_segment(point, round->corner[0], round->corner[1]));
}

/* The direction from a round piece's axis to a point. For a point on the axis, it is perpendicular to the
 * axis and to `across`. */
static dvec3 direction_from_axis(const vrc_piece *round, dvec3 point, dvec3 across)
{
    const dvec3 offset = offset_from_axis(round, point), axis = d3_sub(round->corner[1], round->corner[0]);
    const double length = d3_length(offset);
    if (length > 0x1p-26 * round->radius) return d3_scale(offset, 1 / length);
    const dvec3 line = d3_unit_or(axis, d3_unit_or(across, d3(1, 0, 0)));
    const dvec3 both = d3_cross(line, across);
    return d3_length(both) > 0x1p-26 * d3_length(across) ? d3_unit_or(both, both) : d3_perpendicular(line);
}

/* Takes a point within a piece to the nearest point of its surface. */
static dvec3 onto_surface(const vrc_piece *piece, dvec3 point, dvec3 across)
{
    if (!(piece->radius > 0)) return point;
    return d3_add_scaled(vrc_closest_on_segment(point, piece->corner[0], piece->corner[1]),
                         direction_from_axis(piece, point, across), piece->radius);
}

/* Bisects along a piece's surface, between a point inside a round piece and one outside it. */
static dvec3 find_crossing(const vrc_piece *round, const vrc_piece *piece, dvec3 inside, dvec3 outside)
{
    for (int i = 0; i < BISECTIONS; i++) {
        const dvec3 middle =
            onto_surface(piece, d3_scale(d3_add(inside, outside), 0.5), d3_sub(outside, inside));
        *(d3_length(offset_from_axis(round, middle)) < round->radius ? &inside : &outside) = middle;
    }
    return outside;
}

/* For a round piece, first, and one of no greater radius that overlaps it. `nearest` is the point of the
 * second's core that is nearest to the axis. The distance from an axis is convex, so a corner is the
 * farthest. */
static vrc_surface_pair closest_when_overlapping(const vrc_piece *round, const vrc_piece *piece,
                                                 dvec3 nearest)
{
    dvec3 corner = piece->corner[0];
    for (int i = 1; i < 3; i++)
        if (d3_length(offset_from_axis(round, piece->corner[i])) > d3_length(offset_from_axis(round, corner)))
            corner = piece->corner[i];
    const dvec3 axis = d3_sub(piece->corner[1], piece->corner[0]);
    const dvec3 outwards = direction_from_axis(round, corner, axis);
    const dvec3 farthest = d3_add_scaled(corner, outwards, piece->radius);
    const double gap = round->radius - piece->radius - d3_length(offset_from_axis(round, corner));
    if (gap > 0) return (vrc_surface_pair){gap, d3_add_scaled(farthest, outwards, gap), farthest};
    const dvec3 deepest = d3_add_scaled(nearest, direction_from_axis(round, nearest, axis), -piece->radius);
    const dvec3 crossing = find_crossing(round, piece, deepest, farthest);
    return (vrc_surface_pair){0, crossing, crossing};
}

vrc_surface_pair vrc_closest_on_surfaces(const vrc_piece *first, const vrc_piece *second,
                                         const vrc_closest_points *cores)
{
    const dvec3 direction = d3_unit_or(cores->direction, d3(0, 1, 0));
    const double distance = cores->distance - (first->radius + second->radius);
    if (distance >= 0) {
        const dvec3 on_first = d3_add_scaled(cores->point, direction, first->radius);
        return (vrc_surface_pair){distance, on_first, d3_add_scaled(on_first, direction, distance)};
    }
    if (first->radius >= second->radius)
        return closest_when_overlapping(first, second,
                                        d3_add_scaled(cores->point, direction, cores->distance));
    const vrc_surface_pair pair = closest_when_overlapping(second, first, cores->point);
    return (vrc_surface_pair){pair.distance, pair.on_second, pair.on_first};
}
