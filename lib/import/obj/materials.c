#include "import/obj/materials.h"

#include "core/file.h"
#include "core/memory.h"

#include <math.h>
#include <string.h>

/* The diffuse colour of a material that gives neither a colour nor a texture. */
#define DEFAULT_GREY 0.6f

/* Statements about what vrc_material does not hold. */
static const char unused_statements[] =
    "ka ni illum tf kt km sharpness pr pm ps pc pcr aniso anisor bump disp decal refl norm ";

/* One newmtl block while it is read. */
typedef struct definition {
    uint32_t slot;
    bool has_color, has_dissolve, has_emissive_map;
} definition;

static bool equals(const char *text, obj_word word)
{
    return strncmp(text, word.start, word_length(word)) == 0 && text[word_length(word)] == '\0';
}

static uint64_t hash_of(obj_word word)
{
    return vrc_hash_bytes(VRC_HASH_START, word.start, word_length(word));
}

static bool insert(loader *l, vrc_hash_table *table, obj_word name, size_t index)
{
    if (!vrc_hash_table_reserve(table, &l->allocator, 1))
        return loader_fail(l, VRC_ERROR_OUT_OF_MEMORY, NO_LOCATION, "no memory for the model");
    vrc_hash_table_insert(table, hash_of(name), (uint32_t)index);
    return true;
}

uint32_t vrc_obj_material_slot(obj_materials *m, obj_word name)
{
    graph *g = m->importer->graph;
    loader *l = g->loader;
    size_t probe = 0;
    for (uint32_t slot; (slot = vrc_hash_table_next(&m->slot_table, hash_of(name), &probe)) != VRC_NO_ITEM;)
        if (equals(g->materials.items[slot].material->name, name)) return slot;

    vrc_material *material =
        vrc_graph_new_material(g, vrc_loader_copy_string(l, name.start, word_length(name)));
    if (!material || !vrc_graph_add_material(g, material) ||
        !list_add(l, m->list, (obj_material){.uv_scale = {1, 1}}) ||
        !insert(l, &m->slot_table, name, m->list.count - 1))
        return GRAPH_NONE;
    for (int i = 0; i < 3; i++) material->color[i] = DEFAULT_GREY;
    return (uint32_t)m->list.count - 1;
}

/* Reads `count` finite numbers, or one that stands for all. A colour may have a fourth, which is ignored. */
static bool read_values(obj_lines *lines, float *out, size_t count)
{
    float values[3];
    obj_word bad;
    const size_t found = vrc_obj_read_numbers(lines, values, count, &bad);
    if (word_length(bad) || (found != 1 && found < count)) return false;
    for (size_t i = 0; i < count && i < found; i++)
        if (!isfinite(values[i])) return false;
    for (size_t i = 0; i < count; i++) out[i] = values[found == 1 ? 0 : i];
    return true;
}

/* Reads the options before a texture's name, and leaves `lines` at the name. */
static void read_map_options(obj_lines *lines, obj_material *extra)
{
    obj_word option, argument;
    for (obj_lines next = *lines; vrc_obj_next_word(&next, &option); next = *lines) {
        if (vrc_obj_is(option, "-blendu -blendv -bm -boost -cc -clamp -colorspace -imfchan -texres -type ")) {
            vrc_obj_next_word(&next, &argument);
            *lines = next;
            continue;
        }
        if (!vrc_obj_is(option, "-s -o -t -mm ")) return;
        float *out = vrc_obj_is(option, "-s ")   ? extra->uv_scale
                     : vrc_obj_is(option, "-o ") ? extra->uv_offset
                                                 : NULL;
        *lines = next;
        float value;
        for (int i = 0;
             i < 3 && vrc_obj_next_word(&next, &argument) && vrc_obj_parse_number(argument, &value); i++) {
            if (out && i < 2) out[i] = value;
            *lines = next;
        }
    }
}

static bool read_property(obj_materials *m, obj_lines *lines, obj_word keyword, definition *d)
{
    vrc_material *material = m->importer->graph->materials.items[d->slot].material;
    float value;
    if (vrc_obj_is(keyword, "kd ")) return read_values(lines, material->color, 3) && (d->has_color = true);
    if (vrc_obj_is(keyword, "ks ")) return read_values(lines, material->specular, 3);
    if (vrc_obj_is(keyword, "ke ")) return d->has_emissive_map || read_values(lines, material->emissive, 3);
    if (vrc_obj_is(keyword, "ns ")) return read_values(lines, &material->shininess, 1);
    if (vrc_obj_is(keyword, "d "))
        return read_values(lines, &material->color[3], 1) && (d->has_dissolve = true);
    if (vrc_obj_is(keyword, "tr ")) {
        if (!read_values(lines, &value, 1)) return false;
        if (!d->has_dissolve) material->color[3] = 1 - value; /* Exporters agree on d, but not on Tr. */
        return true;
    }
    if (vrc_obj_is(keyword, "map_kd ")) {
        read_map_options(lines, &m->list.items[d->slot]);
        const obj_word name = vrc_obj_rest(lines);
        material->texture = vrc_loader_copy_string(m->importer->loader, name.start, word_length(name));
        for (int i = 0; i < 3 && !d->has_color; i++) material->color[i] = 1;
        return true;
    }
    if (vrc_obj_is(keyword, "map_ke ")) { /* Ke alone would light the whole surface. */
        memset(material->emissive, 0, sizeof material->emissive);
        return d->has_emissive_map = true;
    }
    const obj_word prefix = {keyword.start, word_length(keyword) > 4 ? keyword.start + 4 : keyword.end};
    return vrc_obj_is(prefix, "map_ ") || vrc_obj_is(keyword, unused_statements);
}

static void read_library(obj_materials *m, const char *name, const char *path)
{
    loader *l = m->importer->loader;
    file_content file;
    if (!vrc_import_read(m->importer, path, &file)) return;
    obj_lines lines;
    const char *fault = vrc_obj_begin(&lines, file);
    if (fault)
        vrc_loader_warn(l, NO_LOCATION, "the material library \"%.100s\" was left out: it %s", name, fault);
    m->has_read_library |= !fault;

    definition d = {.slot = GRAPH_NONE};
    for (obj_word keyword; !fault && loader_ok(l) && vrc_obj_next_line(&lines, &keyword);) {
        if (vrc_obj_is(keyword, "newmtl ")) {
            d = (definition){.slot = vrc_obj_material_slot(m, vrc_obj_rest(&lines))};
            if (d.slot != GRAPH_NONE) m->list.items[d.slot].is_defined = true;
        } else if (d.slot == GRAPH_NONE || !read_property(m, &lines, keyword, &d)) {
            vrc_loader_warn(l, NO_LOCATION, "%.100s: line %llu: \"%.*s\" %s, and was ignored", name,
                            (unsigned long long)lines.line, WORD_ARGUMENTS(keyword),
                            d.slot == GRAPH_NONE ? "comes before any newmtl" : "cannot be read");
        }
    }
    vrc_loader_free_scratch(l, file.bytes);
}

/* Adds a text to those that have been seen, and says whether it was new. */
static bool is_first_use(obj_materials *m, const char *text)
{
    const obj_word word = {text, text + strlen(text)};
    size_t probe = 0;
    for (uint32_t i; (i = vrc_hash_table_next(&m->library_table, hash_of(word), &probe)) != VRC_NO_ITEM;)
        if (equals(m->libraries.items[i], word)) return false;
    loader *l = m->importer->loader;
    return list_add(l, m->libraries, text) && insert(l, &m->library_table, word, m->libraries.count - 1);
}

static char *scratch_copy(loader *l, obj_word word, const char *suffix)
{
    const size_t length = word_length(word), suffix_size = strlen(suffix) + 1;
    char *copy = vrc_loader_alloc_scratch(l, length + suffix_size, 1);
    if (copy) memcpy((char *)memcpy(copy, word.start, length) + length, suffix, suffix_size);
    return copy;
}

/* When both files have been renamed, the OBJ still gives the old name of the library. */
static const char *library_named_as_model(importer *im)
{
    const char *file = vrc_file_name(im->path), *dot = strrchr(file, '.');
    const obj_word stem = {file, dot ? dot : file + strlen(file)};
    const char *name = scratch_copy(im->loader, stem, ".mtl");
    return name ? vrc_import_find(im, name).path : NULL;
}

static void use_library(obj_materials *m, obj_word word)
{
    const char *name = scratch_copy(m->importer->loader, word, "");
    if (!name || !*name || !is_first_use(m, name)) return;
    const char *path = vrc_import_find_optional(m->importer, name, "material library");
    if (!path) path = library_named_as_model(m->importer);
    if (path && (strcmp(path, name) == 0 || is_first_use(m, path))) read_library(m, name, path);
}

/* The line may hold several names, and a name may hold spaces, so a name ends after ".mtl". */
void vrc_obj_read_libraries(obj_materials *m, obj_lines *lines)
{
    obj_lines one = *lines;
    obj_word word;
    while (vrc_obj_next_word(lines, &word) && lines->line == one.line) {
        if (word.end[-1] == '"') word.end--;
        if (word_length(word) < 4 || !vrc_obj_is((obj_word){word.end - 4, word.end}, ".mtl ")) continue;
        one.line_end = lines->at;
        use_library(m, vrc_obj_rest(&one));
        one = *lines;
    }
    use_library(m, vrc_obj_rest(&one));
}

void vrc_obj_end_materials(obj_materials *m)
{
    const graph *g = m->importer->graph;
    for (size_t slot = 0; m->has_read_library && loader_ok(g->loader) && slot < m->list.count; slot++)
        if (!m->list.items[slot].is_defined)
            vrc_loader_warn(g->loader, NO_LOCATION, "no material library defines \"%.48s\"",
                            g->materials.items[slot].material->name);
    vrc_release(&g->loader->allocator, m->slot_table.slots);
    vrc_release(&g->loader->allocator, m->library_table.slots);
}
