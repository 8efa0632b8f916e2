/* The winding number against the sum of every triangle's solid angle. Lattice points lie in line with edges
 * and vertices. */
#include "core/memory.h"
#include "mesh/winding.h"
#include "support/property.h"
#include "support/reference.h"
#include "support/soup.h"

/* NaN for a point on the surface. */
static double sum_solid_angles(const soup *s, vrc_vec3 point)
{
    double sum = 0;
    for (uint32_t i = 0; i < s->count; i++) {
        const dtriangle t = reference_triangle(NULL, &s->triangles[i]);
        const dvec3 p = d3_from(point), a = d3_sub(t.corner[0], p), b = d3_sub(t.corner[1], p),
                    c = d3_sub(t.corner[2], p);
        if (reference_point_to_triangle(p, &t) < 1e-6) return NAN;
        const double la = d3_length(a), lb = d3_length(b), lc = d3_length(c);
        sum += atan2(d3_dot(a, d3_cross(b, c)),
                     la * lb * lc + d3_dot(a, b) * lc + d3_dot(b, c) * la + d3_dot(c, a) * lb);
    }
    return sum / 6.283185307179586;
}

static vrc_vec3 lattice_point(rng *r, float cells)
{
    const vrc_vec3 p = random_point(r, 2 * cells);
    return v3(roundf(p.x) / cells, roundf(p.y) / cells, roundf(p.z) / cells);
}

static void match_solid_angles(vrc_kernel kernel)
{
    rng r = {1};
    for (size_t trial = 0; trial < trial_count(12); trial++) {
        name_case(settings, trial);
        soup s = {0};
        soup_add_globe(&s, 2, 0.3f, &r);
        for (int i = 0; i < 4; i++) {
            const vrc_vec3 low = lattice_point(&r, 1), b = lattice_point(&r, 1), c = lattice_point(&r, 1);
            soup_add_box(&s, low, v3_add(low, v3(1, 2, 1)));
            if (trial % 3 == 2) soup_add(&s, low, b, c);
        }
        for (size_t i = 0; i < trial % 3 * 10; i++)
            s.triangles[random_below(&r, s.count - 1)] = s.triangles[s.count - 1], s.count--;
        vrc_mesh *mesh = soup_mesh(&s, kernel);
        size_t edge_count, boundary_count = 0;
        vrc_edge *edges = vrc_list_edges(mesh, &edge_count);
        for (size_t i = 0; i < edge_count; i++)
            if (edges[i].excess) edges[boundary_count++] = edges[i];
        assert_holds((boundary_count == 0) == (trial % 3 == 0));
        for (int i = 0; i < 150; i++) {
            const vrc_vec3 point = i % 3 ? lattice_point(&r, 2) : random_point(&r, 2);
            const double expected = sum_solid_angles(&s, point);
            if (!isnan(expected))
                assert_at_most(fabs(vrc_winding_number(mesh, edges, boundary_count, point) - expected), 1e-9);
        }
        vrc_release(&mesh->allocator, edges);
        vrc_mesh_destroy(mesh);
        soup_free(&s);
    }
}

PROPERTY(it_is_the_sum_of_solid_angles_with_holes_and_overlaps, on_every_kernel(match_solid_angles))

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_the_sum_of_solid_angles_with_holes_and_overlaps)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
