/* Spatial splits (Stich, Friedrich and Dietrich, "Spatial Splits in Bounding Volume Hierarchies", 2009). A
 * triangle that crosses the plane may go to both sides, each with the AABB of its own fragment. */
#include "mesh/build_split.h"
#include "mesh/source.h"

enum { BINS = 16, MIN_SAMPLES = 48, MAX_SAMPLES = 256 };

/* Planes are tried only if the object split's sides share this much of the range's area. */
#define MIN_OVERLAP 0.05f
/* They are tried only on the axes that have this much of the longest side's length. */
#define MIN_SIDE 0.7f

/* In a smaller range, the size of a bin could underflow. */
#define MAX_SCALE 1e30f

/* A triangle with its corners in order along the axis of the cuts. */
typedef struct sorted_triangle {
    vf corner[3];
    float at[3];
    vf error; /* Bounds the error of a point computed on an edge. */
} sorted_triangle;

/* Let u be 2^-24, and m the largest size of a corner's coordinate on one axis. In point_on_edge() the edge is
 * at most 2m, and is rounded once. The fraction is computed in doubles and rounded once, and so is the
 * product. That is 3u * 2m. Adding the start costs u * m, and so does adding or subtracting the error. The
 * total is 8u * m and higher-order terms, and VRC_AABB_MARGIN is twice that. FLT_MIN for each of the four
 * float operations covers underflow, even where denormals are flushed to zero. */
VRC_INLINE sorted_triangle sort_triangle(const vrc_build *build, const vrc_prim_ref *prim, int axis)
{
    const vrc_triangle t = vrc_source_triangle(build->desc, prim->tagged_index & ~VRC_PRIM_TAG);
    const float p[3][4] = {{t.a.x, t.a.y, t.a.z}, {t.b.x, t.b.y, t.b.z}, {t.c.x, t.c.y, t.c.z}};
    const vf corners[3] = {vf_set_three(t.a.x, t.a.y, t.a.z), vf_set_three(t.b.x, t.b.y, t.b.z),
                           vf_set_three(t.c.x, t.c.y, t.c.z)};
    const int ab = p[1][axis] < p[0][axis], ac = p[2][axis] < p[0][axis], bc = p[2][axis] < p[1][axis];
    const int ranks[3] = {ab + ac, 1 - ab + bc, 2 - ac - bc};
    sorted_triangle s;
    for (int i = 0; i < 3; i++) s.corner[ranks[i]] = corners[i], s.at[ranks[i]] = p[i][axis];
    s.error = vf_mul_add(vf_max_abs(vf_max_abs(corners[0], corners[1]), corners[2]),
                         vf_splat(VRC_AABB_MARGIN), vf_splat(4 * FLT_MIN));
    return s;
}

VRC_INLINE vf point_on_edge(const sorted_triangle *t, int from, int to, float plane)
{
    const float fraction = (float)(((double)plane - t->at[from]) / ((double)t->at[to] - t->at[from]));
    return vf_mul_add(vf_sub(t->corner[to], t->corner[from]), vf_splat(fraction), t->corner[from]);
}

/* Encloses the points of the triangle that lie in `bounds`, below and above the plane. A part may be empty.
 * The plane must lie strictly between the first and last corners. */
VRC_INLINE void cut(const sorted_triangle *t, box bounds, int axis, float plane, box parts[2])
{
    const int middle_side = t->at[1] >= plane;
    const vf a = point_on_edge(t, 0, 2, plane), b = point_on_edge(t, !middle_side, 1 + !middle_side, plane);
    const box section = {vf_sub(vf_min(a, b), t->error), vf_add(vf_max(a, b), t->error)};
    const vf low = t->corner[!middle_side], high = t->corner[2 - middle_side];
    static const float lanes[4] = {0, 1, 2, 3};
    const vm on_axis = vf_less(vf_abs(vf_sub(vf_load(lanes), vf_splat((float)axis))), vf_splat(1));
    parts[0] = box_union(section, (box){vf_min(t->corner[0], low), vf_max(t->corner[0], low)});
    parts[1] = box_union(section, (box){vf_min(t->corner[2], high), vf_max(t->corner[2], high)});
    parts[0].max = vf_select(on_axis, vf_splat(plane), parts[0].max);
    parts[1].min = vf_select(on_axis, vf_splat(plane), parts[1].min);
    for (int side = 0; side < 2; side++) parts[side] = box_intersection(parts[side], bounds);
}

VRC_INLINE bool spans(const vrc_prim_ref *prim, int axis, float low, float high)
{
    const float *words = (const float *)prim;
    return (words[axis] < low) & (high < words[4 + axis]);
}

typedef struct plane_split {
    int axis; /* -1 if no plane is better than the object split. */
    float plane, cost;
} plane_split;

typedef struct bins {
    float start, size;
    box bounds[BINS];
    uint32_t entries[BINS], exits[BINS];
} bins;

VRC_INLINE float plane_before(const bins *b, int bin) { return b->start + b->size * (float)bin; }

static void add_to_bins(const vrc_build *build, bins *b, const vrc_prim_ref *prim, int axis, uint32_t weight)
{
    box parts[2] = {empty_box(), prim_box(prim)};
    const float *words = (const float *)prim;
    const int first = (int)float_clamp((words[axis] - b->start) / b->size, 0, BINS - 1);
    const int last = (int)float_clamp((words[4 + axis] - b->start) / b->size, 0, BINS - 1);
    b->entries[first] += weight, b->exits[last] += weight;
    int bin = first;
    if (first < last) {
        const sorted_triangle t = sort_triangle(build, prim, axis);
        for (; bin < last; bin++) {
            const float plane = plane_before(b, bin + 1);
            if (!spans(prim, axis, plane, plane)) continue;
            cut(&t, parts[1], axis, plane, parts);
            b->bounds[bin] = box_union(b->bounds[bin], parts[0]);
        }
    }
    b->bounds[last] = box_union(b->bounds[last], parts[1]);
}

static void try_axis(const vrc_build *build, vrc_prim_range range, box all, int axis, float scale,
                     plane_split *best)
{
    const uint32_t count = range.end - range.begin,
                   step = vrc_sample_step(count,
                                          (uint32_t)float_clamp((float)count / 32, MIN_SAMPLES, MAX_SAMPLES));
    bins b = {.start = lane_of(all.min, axis), .size = lane_of(vf_sub(all.max, all.min), axis) / BINS};
    for (int i = 0; i < BINS; i++) b.bounds[i] = empty_box();
    uint32_t total = 0;
    for (uint32_t i = range.begin; i < range.end; i += step, total += step)
        add_to_bins(build, &b, &build->prims[i], axis, step);

    box above[BINS], below = empty_box();
    above[BINS - 1] = b.bounds[BINS - 1];
    for (int i = BINS - 2; i > 0; i--) above[i] = box_union(above[i + 1], b.bounds[i]);
    uint32_t left = 0, right = total;
    for (int i = 1; i < BINS; i++) {
        below = box_union(below, b.bounds[i - 1]);
        left += b.entries[i - 1], right -= b.exits[i - 1];
        if (box_is_empty(below) || box_is_empty(above[i]) ||
            left + right - total > range.limit - range.end + step)
            continue;
        const float cost = ((half_area(below, scale) + VRC_LEAF_AREA) * (float)left +
                            (half_area(above[i], scale) + VRC_LEAF_AREA) * (float)right) /
                           (float)build->width;
        if (cost < best->cost) *best = (plane_split){axis, plane_before(&b, i), cost};
    }
}

/* A primitive that overhangs the plane by little stays whole. The n primitives of a range lie on surfaces, so
 * its leaves are a few times 1 / sqrt(n) of its length. A smaller overhang enlarges no AABB by much. */
static void cut_prims(const vrc_build *build, vrc_prim_range *range, const plane_split *s, float scale)
{
    const float overhang = float_min(2 / sqrtf((float)(range->end - range->begin)), 1.0f / BINS) / scale;
    const vrc_prim_ref *end = build->prims + range->end;
    for (vrc_prim_ref *prim = build->prims + range->begin; prim < end; prim++) {
        if (!spans(prim, s->axis, s->plane - overhang, s->plane + overhang)) continue;
        if (range->end == range->limit) return;
        const sorted_triangle t = sort_triangle(build, prim, s->axis);
        box parts[2];
        cut(&t, prim_box(prim), s->axis, s->plane, parts);
        const float max_abs =
            v3_max_abs(xyz_of(vf_max_abs(vf_max_abs(t.corner[0], t.corner[1]), t.corner[2])));
        const uint32_t tagged_index = prim->tagged_index;
        vrc_prim_ref *to = prim;
        for (int side = 0; side < 2; side++) {
            if (box_is_empty(parts[side])) continue;
            if (!to) to = &build->prims[range->end++];
            *to = (vrc_prim_ref){xyz_of(parts[side].min), tagged_index, xyz_of(parts[side].max),
                                 float_max(max_abs, FLT_MIN)};
            to = NULL;
        }
    }
}

void vrc_try_spatial_split(const vrc_build *build, vrc_prim_range *range, vrc_split *split)
{
    const float scale = split->scale;
    const box all = box_union(split->bounds[0], split->bounds[1]);
    const box overlap = box_intersection(split->bounds[0], split->bounds[1]);
    if (scale > MAX_SCALE || box_is_empty(overlap) ||
        half_area(overlap, scale) <= MIN_OVERLAP * half_area(all, scale))
        return;

    plane_split best = {.axis = -1, .cost = split->cost};
    for (int axis = 0; axis < 3; axis++)
        if (lane_of(vf_sub(all.max, all.min), axis) * scale > MIN_SIDE)
            try_axis(build, *range, all, axis, scale, &best);
    if (best.axis < 0) return;
    cut_prims(build, range, &best, scale);
    split->axis = best.axis, split->start = 2 * best.plane, split->factor = 1, split->bin = 0;
}
