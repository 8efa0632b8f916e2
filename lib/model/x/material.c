/* Materials, and the lists that give them to a mesh's faces. */
#include "model/x/parser.h"

#include <string.h>

static bool read_finite(x_tokens *t, float *out, size_t count)
{
    float values[4];
    if (!x_read_floats(t, values, count)) return false;
    for (size_t i = 0; i < count; i++)
        if (!isfinite(values[i])) return false;
    memcpy(out, values, count * sizeof *out);
    return true;
}

/* Some converters leave the line end of their input inside the quotes. */
static x_token without_line_ends(x_token name)
{
    if (!memchr(name.text, '\n', name.length) && !memchr(name.text, '\r', name.length)) return name;
    for (; name.length && is_white_space((unsigned char)*name.text); name.length--) name.text++;
    while (name.length && is_white_space((unsigned char)name.text[name.length - 1])) name.length--;
    return name;
}

static void read_texture(x_parser *p, const x_object *object, vrc_material *material)
{
    const x_token token = without_line_ends(p->tokens->encoding->next_file_name(p->tokens));
    const bool has_name = token.kind == X_STRING || token.kind == X_WORD;
    if (has_name) material->texture = vrc_loader_copy_string(p->loader, token.text, token.length);
    if (token.kind != X_STRING)
        vrc_loader_warn(p->loader, object->location, "a texture of material \"%.48s\" %s", material->name,
                        has_name ? "lacks a quote" : "has no file name");
    vrc_x_close_object_from(&p->objects, token);
}

void vrc_x_read_material(x_parser *p, const x_object *object)
{
    const x_object copy = vrc_x_copy_object(p, *object);
    vrc_material *material = vrc_graph_new_material(&p->graph, copy.name);
    if (!material || !list_add(p->loader, p->graph.materials, (material_slot){material})) return;
    vrc_x_define(&p->names, p->loader, &copy, (uint32_t)p->graph.materials.count - 1);

    x_tokens *t = p->tokens;
    if (!read_finite(t, material->color, 4) || !read_finite(t, &material->shininess, 1) ||
        !read_finite(t, material->specular, 3) || !read_finite(t, material->emissive, 3))
        vrc_loader_warn(p->loader, copy.location,
                        "material \"%.48s\" lacks some values; plain white's were used", copy.name);

    for (x_object child; (child = vrc_x_next_object(&p->objects)).type != X_NO_MORE;) {
        if (child.type == X_TEXTURE && !*material->texture)
            read_texture(p, &child, material);
        else
            vrc_x_skip_object(&p->objects, &child);
    }
}

/* The last index applies to all remaining faces. Many files give only one. */
static bool read_face_slots(x_parser *p)
{
    polygon_mesh *m = &p->mesh;
    const size_t face_count = m->face_sizes.count;
    uint32_t counts[2];
    if (!x_read_integers(p->tokens, counts, 2)) return false;
    if (counts[1] == 0 || face_count == 0) return true;
    if (!list_reset(p->loader, m->face_slots, face_count)) return false;

    uint32_t *slots = m->face_slots.items;
    const size_t wanted = counts[1] < face_count ? counts[1] : face_count;
    const size_t found = p->tokens->encoding->read_integers(p->tokens, slots, wanted);
    const uint32_t last = found ? slots[found - 1] : 0;
    for (size_t face = found; face < face_count; face++) slots[face] = last;
    return found == counts[1] && (found == 1 || found == face_count);
}

static void read_slots(x_parser *p)
{
    graph *g = &p->graph;
    const size_t first = g->materials.count;
    for (x_object child; (child = vrc_x_next_object(&p->objects)).type != X_NO_MORE;) {
        if (child.type == X_MATERIAL)
            vrc_x_read_material(p, &child);
        else if (child.type != X_REFERENCE)
            vrc_x_close_object(&p->objects);
        else if (list_add(p->loader, g->materials, (material_slot){NULL}))
            vrc_x_add_reference(&p->names, p->loader, &child, (uint32_t)g->materials.count - 1, true);
    }
    p->mesh.first_slot = (uint32_t)first;
    p->mesh.slot_count = (uint32_t)(g->materials.count - first);
}

void vrc_x_read_material_list(x_parser *p, const x_object *object)
{
    polygon_mesh *m = &p->mesh;
    if (!read_face_slots(p))
        vrc_x_warn_mesh(p, object, "material indices",
                        "are not one for each face; the last one fills any gap");
    read_slots(p);

    bool lacks_material = false;
    for (size_t face = 0; face < m->face_slots.count; face++) {
        if (m->face_slots.items[face] < m->slot_count) continue;
        m->face_slots.items[face] = m->slot_count;
        lacks_material = true;
    }
    if (lacks_material)
        vrc_x_warn_mesh(p, object, "faces", "use materials that its list lacks; white was used");
}
