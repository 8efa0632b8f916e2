/* Repairs invalid normals, texture coordinates, colours and unused positions. */
#include "math/dvec3.h"
#include "math/vec3.h"
#include "model/polygon_mesh.h"

#include <string.h>

/* Sums the area-weighted face normals at each position. */
static bool sum_face_normals(polygon_mesh *m, loader *l)
{
    if (!list_reset(l, m->normal_sums, m->positions.count)) return false;
    dvec3 *sums = m->normal_sums.items;
    memset(sums, 0, m->positions.count * sizeof *sums);
    polygon face = {m->positions.items, m->corners.items, 0};
    for (size_t f = 0; f < m->face_sizes.count; f++, face.corners += face.size) {
        face.size = m->face_sizes.items[f];
        if (face.size < 3) continue;
        const dvec3 normal = vrc_polygon_normal(&face);
        for (uint32_t i = 0; i < face.size; i++)
            sums[face.corners[i]] = d3_add(sums[face.corners[i]], normal);
    }
    return true;
}

static vrc_vec3 computed_normal(const polygon_mesh *m, size_t position)
{
    return d3_round(d3_unit_or(m->normal_sums.items[position], d3(0, 1, 0)));
}

static bool is_zero(vrc_vec3 v) { return v.x == 0 && v.y == 0 && v.z == 0; }

/* Zeroes the normals that cannot be normalised, and returns their count. */
static size_t normalize_all(vrc_vec3 *normals, size_t count)
{
    size_t broken = 0;
    for (size_t i = 0; i < count; i++) {
        const dvec3 normal = d3_from(normals[i]);
        if (fabs(d3_dot(normal, normal) - 1) < 4e-6) continue; /* Unit, to the usual six decimals. */
        normals[i] = d3_round(d3_fits_float(normal) ? d3_unit_or(normal, d3(0, 0, 0)) : d3(0, 0, 0));
        broken += is_zero(normals[i]);
    }
    return broken;
}

/* Distant corners may share one invalid normal, so each gets the computed normal of its own position. */
static bool replace_indexed_normals(polygon_mesh *m, loader *l)
{
    const size_t first = m->normals.count;
    if (first + m->positions.count > UINT32_MAX)
        return loader_fail(l, VRC_ERROR_LIMIT, m->location, "a mesh has over 4 billion normals");
    if (!list_reserve(l, m->normals, m->positions.count)) return false;
    for (size_t i = 0; i < m->positions.count; i++)
        m->normals.items[m->normals.count++] = computed_normal(m, i);
    uint32_t *indices = m->normal_corners.items;
    for (size_t i = 0; i < m->corners.count; i++)
        if (is_zero(m->normals.items[indices[i]])) indices[i] = (uint32_t)first + m->corners.items[i];
    return true;
}

bool vrc_polygon_mesh_repair_normals(polygon_mesh *m, loader *l)
{
    if (m->normals.count) {
        const size_t broken = normalize_all(m->normals.items, m->normals.count);
        if (!broken) return true;
        vrc_loader_warn(l, m->location,
                        "%llu normals of mesh \"%.48s\" have no direction; they were computed",
                        (unsigned long long)broken, m->name);
    } else {
        if (!list_reset(l, m->normals, m->positions.count)) return false;
        memset(m->normals.items, 0, m->normals.count * sizeof *m->normals.items);
    }
    if (!sum_face_normals(m, l)) return false;
    if (m->normal_corners.count) return replace_indexed_normals(m, l);
    for (size_t i = 0; i < m->positions.count; i++)
        if (is_zero(m->normals.items[i])) m->normals.items[i] = computed_normal(m, i);
    return true;
}

/* Returns whether it changed any. */
static bool make_finite(float *values, size_t count, float replacement)
{
    bool changed = false;
    for (size_t i = 0; i < count; i++) {
        if (isfinite(values[i])) continue;
        values[i] = replacement;
        changed = true;
    }
    return changed;
}

bool vrc_polygon_mesh_repair_positions(polygon_mesh *m, loader *l, file_location location)
{
    for (size_t i = 0; i < m->corners.count; i++)
        if (!v3_is_finite(m->positions.items[m->corners.items[i]]))
            return loader_fail(l, VRC_ERROR_FORMAT, location, "vertex %u is not finite", m->corners.items[i]);
    make_finite((float *)m->positions.items, 3 * m->positions.count, 0);
    vrc_loader_warn(l, location, "mesh \"%.48s\" has unused vertices that are not finite; they are now 0",
                    m->name);
    return loader_ok(l);
}

void vrc_polygon_mesh_repair_attributes(polygon_mesh *m, loader *l)
{
    if (make_finite((float *)m->texcoords.items, 2 * m->texcoords.count, 0))
        vrc_loader_warn(l, m->location,
                        "mesh \"%.48s\" has texture coordinates that are not finite; they are now 0",
                        m->name);
    if (make_finite((float *)m->colors.items, 4 * m->colors.count, 1))
        vrc_loader_warn(l, m->location, "mesh \"%.48s\" has colours that are not finite; they are now 1",
                        m->name);
}
