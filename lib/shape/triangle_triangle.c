/* Triangle-triangle intersection, from exact orientation predicates alone. */
#include "shape/predicates.h"
#include "shape/valid.h"

/* A triangle, and which side of the other one's plane each corner is on. */
typedef struct corners {
    const vrc_vec3 *at[3];
    int side[3];
} corners;

static int next(int corner) { return (1 << corner) & 3; }

/* Fills in `side`, and returns whether all three corners are strictly on one side. */
VRC_INLINE bool lies_to_one_side(corners *triangle, const corners *other)
{
    const vrc_exact_plane plane = vrc_exact_plane_through(other->at[0], other->at[1], other->at[2]);
    for (int i = 0; i < 3; i++) triangle->side[i] = vrc_side_of_plane(&plane, triangle->at[i]);
    const int sum = triangle->side[0] + triangle->side[1] + triangle->side[2];
    return sum == 3 || sum == -3;
}

static int orientation(const vrc_vec3 *a, const vrc_vec3 *b, const vrc_vec3 *c, const vrc_vec3 *d)
{
    const vrc_exact_plane plane = vrc_exact_plane_through(a, b, c);
    return vrc_side_of_plane(&plane, d);
}

/* The corner that is alone on its side. No corner may be in the plane. */
static int lone_corner(const corners *triangle)
{
    return 2 * (triangle->side[0] == triangle->side[1]) + (triangle->side[0] == triangle->side[2]);
}

/* The usual case: each triangle crosses the other's plane. Each then covers an interval of the line where the
 * planes intersect, and two predicates decide whether the intervals overlap. See Guigue and Devillers, "Fast
 * and Robust Triangle-Triangle Overlap Test Using Orientation Predicates" (2003). */
static bool intervals_overlap(const corners *a, const corners *b)
{
    /* Each is wound so that the other's lone corner is in front of it. */
    const int a0 = lone_corner(a), b0 = lone_corner(b);
    const int a1 = b->side[b0] > 0 ? next(a0) : next(next(a0)), a2 = 3 - a0 - a1;
    const int b1 = a->side[a0] > 0 ? next(b0) : next(next(b0)), b2 = 3 - b0 - b1;
    return orientation(a->at[a0], a->at[a1], b->at[b0], b->at[b1]) <= 0 &&
           orientation(a->at[a0], a->at[a2], b->at[b2], b->at[b0]) <= 0;
}

/* Whether a segment and a triangle are disjoint when projected along z. Either may be degenerate. */
static bool projections_are_disjoint(vrc_vec3 p, vrc_vec3 q, const vrc_vec3 t[3])
{
    if (float_max(p.x, q.x) < float_min(float_min(t[0].x, t[1].x), t[2].x) ||
        float_min(p.x, q.x) > float_max(float_max(t[0].x, t[1].x), t[2].x))
        return true; /* The other two projections compare y and z. */

    const int winding = vrc_side_of_line(t[0], t[1], t[2]);
    int sum = 0;
    for (int i = 0; i < 3; i++) {
        const int side = vrc_side_of_line(t[i], t[next(i)], p);
        if (side != 0 && side != winding && side == vrc_side_of_line(t[i], t[next(i)], q)) return true;
        sum += vrc_side_of_line(p, q, t[i]);
    }
    return sum == 3 || sum == -3;
}

static vrc_vec3 rotate_xyz(vrc_vec3 v) { return v3(v.y, v.z, v.x); }

/* The projection along at least one axis preserves the common plane, so coplanar shapes intersect if all
 * three projections do. */
static bool intersect_coplanar(vrc_vec3 p, vrc_vec3 q, const corners *triangle)
{
    vrc_vec3 t[3] = {*triangle->at[0], *triangle->at[1], *triangle->at[2]};
    for (int axis = 0; axis < 3; axis++) {
        if (projections_are_disjoint(p, q, t)) return false;
        p = rotate_xyz(p);
        q = rotate_xyz(q);
        for (int i = 0; i < 3; i++) t[i] = rotate_xyz(t[i]);
    }
    return true;
}

/* A line misses a triangle if its orientations with the edges have both signs. This also holds for a
 * degenerate triangle, unless it is coplanar with the line. */
static bool line_misses(const vrc_vec3 *p, const vrc_vec3 *q, const corners *triangle)
{
    int sense = 0;
    for (int i = 0; i < 3; i++) {
        const int sign = orientation(p, q, triangle->at[i], triangle->at[next(i)]);
        if (sign * sense < 0) return true;
        if (sign != 0) sense = sign;
    }
    return false;
}

static bool any_edge_intersects(const corners *edges, const corners *triangle)
{
    for (int i = 0; i < 3; i++) {
        const vrc_vec3 *p = edges->at[i], *q = edges->at[next(i)];
        const int p_side = edges->side[i], q_side = edges->side[next(i)];
        if (p_side * q_side > 0 || line_misses(p, q, triangle)) continue;
        if (p_side != q_side || intersect_coplanar(*p, *q, triangle)) return true;
    }
    return false;
}

bool vrc_triangle_triangle(const vrc_triangle *a, const vrc_triangle *b)
{
    if (!a || !b) return false;
    corners first = {.at = {&a->a, &a->b, &a->c}}, second = {.at = {&b->a, &b->b, &b->c}};
    if (lies_to_one_side(&first, &second) || lies_to_one_side(&second, &first)) return false;

    /* Most calls return above, so the input is validated only here. */
    if (!vrc_triangle_is_valid(a) || !vrc_triangle_is_valid(b)) return false;
    if (first.side[0] & first.side[1] & first.side[2] & second.side[0] & second.side[1] & second.side[2])
        return intervals_overlap(&first, &second);
    return any_edge_intersects(&first, &second) || any_edge_intersects(&second, &first);
}
