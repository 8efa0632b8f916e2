/* Reads the OBJ and MTL files that IfcConvert writes. An element is a line "g id-NUMBER", then its vertices,
 * a normal for each or for none, and its triangles. The OBJ reader is not used, because it reads floats. */

#include "import/ifc/ifc.h"
#include "import/number.h"
#include "math/vec3.h"
#include "model/polygon_mesh.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MAX_DISTANCE 100.0 /* A model within this many metres of the origin along each axis is not moved. */

typedef struct geometry_reader {
    graph *graph;
    loader *loader;
    ifc_elements *elements;
    char line[1024];
    polygon_mesh mesh;
    ifc_element *element;  /* The one being read. */
    uint64_t first_vertex; /* Its first vertex's number in the file. */
    uint64_t triangle_count;
    LIST(material_slot) materials; /* Those of the MTL file, sorted by name. */
} geometry_reader;

static bool fail_on_line(geometry_reader *r)
{
    return loader_fail(r->loader, VRC_ERROR_FORMAT, NO_LOCATION,
                       "IfcConvert wrote the unexpected line \"%.48s\"", r->line);
}

/* Drops the line's end, and whatever does not fit. */
static bool read_line(geometry_reader *r, FILE *file)
{
    if (!loader_ok(r->loader) || !fgets(r->line, sizeof r->line, file)) return false;
    if (!strchr(r->line, '\n'))
        for (int c = 0; c != '\n' && c != EOF;) c = getc(file);
    r->line[strcspn(r->line, "\r\n")] = '\0';
    return true;
}

/* The rest of a line that starts with `keyword`, or NULL. */
static const char *after(const geometry_reader *r, const char *keyword)
{
    return strncmp(r->line, keyword, strlen(keyword)) == 0 ? r->line + strlen(keyword) : NULL;
}

static const char *read_double(const char *text, double *out)
{
    const char *end = vrc_read_double(text, out);
    return end && (*end == ' ' || !*end) ? end : NULL;
}

/* Turns IFC's z up to y up. */
static bool read_vector(const char *text, double out[3])
{
    double v[3];
    for (int i = 0; i < 3; i++)
        if (!(text = read_double(text, &v[i]))) return false;
    out[0] = v[0];
    out[1] = v[2];
    out[2] = 0 - v[1];
    return true;
}

static void read_floats(const char *text, float *out, int count)
{
    for (double value; count > 0 && (text = read_double(text, &value)); count--)
        if (fabs(value) < 1e9) *out++ = (float)value;
}

static int compare_materials(const void *a, const void *b)
{
    return strcmp(((const material_slot *)a)->material->name, ((const material_slot *)b)->material->name);
}

static bool read_materials(geometry_reader *r, FILE *mtl)
{
    vrc_material *material = NULL;
    for (const char *rest; read_line(r, mtl);) {
        if ((rest = after(r, "newmtl "))) {
            material =
                vrc_graph_new_material(r->graph, vrc_loader_copy_string(r->loader, rest, strlen(rest)));
            if (!material || !list_add(r->loader, r->materials, (material_slot){material})) return false;
        }
        if (!material) continue;
        if ((rest = after(r, "Kd "))) read_floats(rest, material->color, 3);
        if ((rest = after(r, "d "))) read_floats(rest, &material->color[3], 1);
        if ((rest = after(r, "Ks "))) read_floats(rest, material->specular, 3);
        if ((rest = after(r, "Ns "))) read_floats(rest, &material->shininess, 1);
    }
    if (r->materials.count)
        qsort(r->materials.items, r->materials.count, sizeof(material_slot), compare_materials);
    return loader_ok(r->loader);
}

/* The element that a line "g id-NUMBER" starts. One of a type that is newer than our list has no entry. */
static ifc_element *element_named(const geometry_reader *r, const char *number)
{
    return vrc_ifc_find_element(r->elements, strtoull(number, NULL, 10));
}

static bool is_kept(const ifc_element *element) { return !element || element->type.is_physical; }

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The offset is the median of the elements' first vertices, in whole metres. The centre of the bounds would
 * be far from the building in a file that also has a marker at the survey's origin. */
static bool choose_offset(geometry_reader *r, FILE *obj)
{
    LIST(double) samples[3] = {0};
    bool needs_sample = false;
    for (const char *rest; read_line(r, obj);) {
        if ((rest = after(r, "g id-"))) needs_sample = is_kept(element_named(r, rest));
        double position[3];
        if (!needs_sample || !(rest = after(r, "v ")) || !read_vector(rest, position)) continue;
        needs_sample = false;
        for (int axis = 0; axis < 3; axis++)
            if (!list_add(r->loader, samples[axis], position[axis])) return false;
    }
    double median[3] = {0};
    bool is_far = false;
    for (int axis = 0; axis < 3 && samples[axis].count; axis++) {
        qsort(samples[axis].items, samples[axis].count, sizeof(double), compare_doubles);
        median[axis] = round(samples[axis].items[(samples[axis].count - 1) / 2]) + 0;
        is_far |= fabs(median[axis]) > MAX_DISTANCE;
    }
    if (is_far) memcpy(r->loader->model->offset, median, sizeof median);
    rewind(obj);
    return loader_ok(r->loader);
}

static bool add_position(geometry_reader *r, const char *text)
{
    const double *offset = r->loader->model->offset;
    double v[3];
    if (!read_vector(text, v)) return fail_on_line(r);
    for (int axis = 0; axis < 3; axis++) {
        v[axis] -= offset[axis];
        if (!(fabs(v[axis]) < FLT_MAX)) return fail_on_line(r);
    }
    return list_add(r->loader, r->mesh.positions, v3((float)v[0], (float)v[1], (float)v[2]));
}

/* A normal that is not a number becomes zero, and is then computed. */
static bool add_normal(geometry_reader *r, const char *text)
{
    double v[3] = {0};
    read_vector(text, v);
    return list_add(r->loader, r->mesh.normals, v3((float)v[0], (float)v[1], (float)v[2]));
}

/* Gives the mesh a slot for the material. An unknown name gives plain white. */
static bool use_material(geometry_reader *r, const char *name)
{
    vrc_material wanted = {.name = name};
    const material_slot key = {&wanted}, *found = NULL;
    if (r->materials.count)
        found = bsearch(&key, r->materials.items, r->materials.count, sizeof key, compare_materials);
    r->mesh.slot_count++;
    return list_add(r->loader, r->graph->materials, found ? *found : (material_slot){NULL});
}

static bool add_triangle(geometry_reader *r, const char *text)
{
    loader *l = r->loader;
    polygon_mesh *m = &r->mesh;
    if (++r->triangle_count > l->desc.max_triangles)
        return loader_fail(l, VRC_ERROR_LIMIT, NO_LOCATION, "it has more triangles than the limit of %lu",
                           (unsigned long)l->desc.max_triangles);
    for (int i = 0; i < 3; i++) {
        const uint64_t vertex = strtoull(text, NULL, 10) - r->first_vertex;
        if (vertex >= m->positions.count) return fail_on_line(r);
        if (!list_add(l, m->corners, (uint32_t)vertex)) return false;
        text += strspn(text, " ");
        text += strcspn(text, " ");
    }
    if (*text) return fail_on_line(r);
    return list_add(l, m->face_sizes, 3) && list_add(l, m->face_slots, m->slot_count - (m->slot_count > 0));
}

/* The node of the storey that holds the element, or the root. The limit ends a cycle of containers. */
static uint32_t parent_node(geometry_reader *r)
{
    ifc_element *e = r->element;
    for (int i = 0; i < 32 && e && (e = e->container); i++) {
        if (strcmp(e->type.name, "IfcBuildingStorey") != 0) continue;
        if (e->node) return e->node;
        const uint32_t node = vrc_graph_add_node(r->graph, e->name, NO_LOCATION);
        if (vrc_graph_add_edge(r->graph, GRAPH_ROOT, EDGE_TO_NODE, node) == GRAPH_NONE) break;
        r->graph->nodes.items[node].type = e->type.name;
        return e->node = node;
    }
    return GRAPH_ROOT;
}

static void finish_element(geometry_reader *r)
{
    polygon_mesh *m = &r->mesh;
    r->first_vertex += m->positions.count;
    if (!m->face_sizes.count) return;
    if (m->normals.count != m->positions.count) m->normals.count = 0;
    const uint32_t parent = parent_node(r), node = vrc_graph_add_node(r->graph, m->name, NO_LOCATION);
    if (vrc_graph_add_edge(r->graph, parent, EDGE_TO_NODE, node) == GRAPH_NONE) return;
    r->graph->nodes.items[node].type = r->element ? r->element->type.name : "IfcProduct";
    if (r->element) r->element->has_triangles = true;
    vrc_graph_add_edge(r->graph, node, EDGE_TO_MESH, vrc_polygon_mesh_finish(m, r->graph));
}

static void begin_element(geometry_reader *r, ifc_element *element)
{
    r->element = element;
    vrc_polygon_mesh_begin(&r->mesh, element ? element->name : "", NO_LOCATION);
    r->mesh.first_slot = (uint32_t)r->graph->materials.count;
}

bool vrc_ifc_read_geometry(graph *g, FILE *obj, FILE *mtl, ifc_elements *elements)
{
    geometry_reader r = {.graph = g, .loader = g->loader, .elements = elements, .first_vertex = 1};
    if (!read_materials(&r, mtl) || !choose_offset(&r, obj)) return false;
    begin_element(&r, NULL);
    for (const char *rest; read_line(&r, obj);) {
        if ((rest = after(&r, "g id-"))) {
            finish_element(&r);
            begin_element(&r, element_named(&r, rest));
        }
        if ((rest = after(&r, "v "))) add_position(&r, rest);
        if ((rest = after(&r, "vn "))) add_normal(&r, rest);
        if ((rest = after(&r, "usemtl "))) use_material(&r, rest);
        if ((rest = after(&r, "f ")) && is_kept(r.element)) add_triangle(&r, rest);
    }
    if (ferror(obj))
        return loader_fail(r.loader, VRC_ERROR_IO, NO_LOCATION, "IfcConvert's output cannot be read");
    if (loader_ok(r.loader)) finish_element(&r);
    return loader_ok(r.loader);
}
