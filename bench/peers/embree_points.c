/* Embree's point query. It traverses the BVH and leaves each triangle to a callback. */
#include "math/vec3.h"
#include "peers/embree_scene.h"

/* The offset from vertex a to the triangle's nearest point, given the offsets to b, c and the point. It
 * tries the regions of the vertices and edges in turn (Ericson, Real-Time Collision Detection, 5.1.5). */
static vrc_vec3 nearest_offset(vrc_vec3 ab, vrc_vec3 ac, vrc_vec3 ap)
{
    const float b_at_a = v3_dot(ab, ap), c_at_a = v3_dot(ac, ap);
    if (b_at_a <= 0 && c_at_a <= 0) return v3(0, 0, 0);

    const vrc_vec3 bp = v3_sub(ap, ab), cp = v3_sub(ap, ac);
    const float b_at_b = v3_dot(ab, bp), c_at_b = v3_dot(ac, bp);
    if (b_at_b >= 0 && c_at_b <= b_at_b) return ab;
    const float b_at_c = v3_dot(ab, cp), c_at_c = v3_dot(ac, cp);
    if (c_at_c >= 0 && b_at_c <= c_at_c) return ac;

    const float barycentric_c = b_at_a * c_at_b - b_at_b * c_at_a;
    if (barycentric_c <= 0 && b_at_a >= 0 && b_at_b <= 0) return v3_scale(ab, b_at_a / (b_at_a - b_at_b));
    const float barycentric_b = b_at_c * c_at_a - b_at_a * c_at_c;
    if (barycentric_b <= 0 && c_at_a >= 0 && c_at_c <= 0) return v3_scale(ac, c_at_a / (c_at_a - c_at_c));
    const float barycentric_a = b_at_b * c_at_c - b_at_c * c_at_b;
    const float past_b = c_at_b - b_at_b, before_c = b_at_c - c_at_c;
    if (barycentric_a <= 0 && past_b >= 0 && before_c >= 0)
        return v3_add_scaled(ab, v3_sub(ac, ab), past_b / (past_b + before_c));

    return v3_scale(v3_add_scaled(v3_scale(ab, barycentric_b), ac, barycentric_c),
                    1 / (barycentric_a + barycentric_b + barycentric_c));
}

static bool shrink_to_triangle(struct RTCPointQueryFunctionArguments *arguments)
{
    const bench_scene *scene = arguments->userPtr;
    struct RTCPointQuery *query = arguments->query;
    const uint32_t *vertices = scene->indices + 3 * (size_t)arguments->primID;
    const vrc_vec3 a = scene->positions[vertices[0]], ap = v3_sub(v3(query->x, query->y, query->z), a);
    const vrc_vec3 ab = v3_sub(scene->positions[vertices[1]], a),
                   ac = v3_sub(scene->positions[vertices[2]], a);
    const float distance = v3_length(v3_sub(ap, nearest_offset(ab, ac, ap)));
    if (!(distance < query->radius)) return false;
    query->radius = distance;
    return true;
}

void embree_closest_points(const void *target, const void *queries, size_t count, answer *answers)
{
    const embree_scene *e = target;
    const vrc_vec3 *points = queries;
    for (size_t i = 0; i < count; i++) {
        struct RTCPointQuery query = {points[i].x, points[i].y, points[i].z, 0, INFINITY};
        struct RTCPointQueryContext context;
        rtcInitPointQueryContext(&context);
        rtcPointQuery(e->mesh, &query, &context, shrink_to_triangle, (void *)e->source);
        answers[i] = query.radius;
    }
}
