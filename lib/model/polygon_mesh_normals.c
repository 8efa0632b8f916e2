/* Computes vertex normals with a crease angle. */
#include "math/dvec3.h"
#include "model/polygon_mesh.h"

/* Faces whose normals differ by more than 40 degrees meet in a crease. */
#define CREASE_COSINE 0.766

/* How many of a position's groups are searched. A miss only adds a crease. Searching all would take quadratic
 * time where very many faces meet. */
enum { MAX_GROUPS_SEARCHED = 8 };

/* The faces at one position whose normals are within the crease angle of the first one's. */
typedef struct smooth_group {
    dvec3 first_direction, sum;
    uint32_t earlier; /* The previous group at the same position, or GRAPH_NONE. */
} smooth_group;

/* The group that a face joins at a position, or GRAPH_NONE when the load has failed. */
static uint32_t group_for(polygon_mesh *m, loader *l, uint32_t position, dvec3 direction)
{
    uint32_t *latest = &m->latest_vertex.items[position];
    uint32_t g = *latest;
    for (int tried = 0; g != GRAPH_NONE && tried < MAX_GROUPS_SEARCHED;
         tried++, g = m->groups.items[g].earlier)
        if (d3_dot(m->groups.items[g].first_direction, direction) >= CREASE_COSINE) return g;
    if (!list_add(l, m->groups, (smooth_group){direction, d3(0, 0, 0), *latest})) return GRAPH_NONE;
    return *latest = (uint32_t)m->groups.count - 1;
}

static bool group_corners(polygon_mesh *m, loader *l)
{
    polygon face = {m->positions.items, m->corners.items, 0};
    uint32_t *out = m->normal_corners.items;
    for (size_t f = 0; f < m->face_sizes.count; f++, face.corners += face.size) {
        face.size = m->face_sizes.items[f];
        const dvec3 normal = face.size < 3 ? d3(0, 0, 0) : vrc_polygon_normal(&face);
        const dvec3 direction = d3_unit_or(normal, d3(0, 1, 0));
        for (uint32_t i = 0; i < face.size; i++, out++) {
            *out = group_for(m, l, face.corners[i], direction);
            if (*out == GRAPH_NONE) return false;
            m->groups.items[*out].sum = d3_add(m->groups.items[*out].sum, normal);
        }
    }
    return true;
}

bool vrc_polygon_mesh_add_creased_normals(polygon_mesh *m, loader *l)
{
    m->groups.count = 0;
    if (!list_reset(l, m->latest_vertex, m->positions.count) ||
        !list_reset(l, m->normal_corners, m->corners.count))
        return false;
    for (size_t i = 0; i < m->positions.count; i++) m->latest_vertex.items[i] = GRAPH_NONE;
    if (!group_corners(m, l) || !list_reset(l, m->normals, m->groups.count)) return false;
    for (size_t g = 0; g < m->groups.count; g++)
        m->normals.items[g] = d3_round(d3_unit_or(m->groups.items[g].sum, d3(0, 1, 0)));
    return true;
}
