/* Runs IfcConvert on a private copy of the file. The copy has a fixed name, so no text of the user's is among
 * the arguments. */
#include "core/file.h"
#include "import/ifc/ifc.h"
#include "import/ifc/temporary_folder.h"
#include "import/process/process.h"

#include <string.h>

#define INPUT_NAME "model.ifc"
#define OUTPUT_STEM "model"

enum { LOG_CHUNK_SIZE = 4096, MAX_LOG_SIZE = 16 << 20 };

static const char step_signature[] = "ISO-10303-21";

typedef struct conversion {
    importer *importer;
    const char *program;
    file_content input;
    ifc_elements elements;
    char *log;
} conversion;

/* Skips a byte-order mark and blank lines, which IfcConvert may not accept. */
static size_t size_of_preamble(const char *text, size_t size)
{
    size_t at = size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    while (at < size && text[at] && strchr(" \t\r\n", text[at])) at++;
    return at;
}

bool vrc_is_ifc(const char *path, const void *start, size_t size)
{
    const size_t at = size_of_preamble(start, size), length = sizeof step_signature - 1;
    return (size - at >= length && memcmp((const char *)start + at, step_signature, length) == 0) ||
           vrc_has_extension(path, ".ifc") || vrc_has_extension(path, ".ifczip") ||
           vrc_has_extension(path, ".ifcxml");
}

/* Takes the next error from the log as one line, or returns NULL. An entry is "[Error] [TIME] MESSAGE", and
 * may continue on further lines. */
static const char *next_error(char **log)
{
    static const char tag[] = "[Error] ";
    char *message = strstr(*log, tag);
    if (!message) return NULL;
    message += sizeof tag - 1;
    while (*message == '[') {
        message += strcspn(message, "]\n");
        message += strspn(message, "] ");
    }
    char *end = message;
    for (; *end && !(end[0] == '\n' && end[1] && strchr("[\r\n", end[1])); end++)
        if (*end == '\n' || *end == '\r') *end = ' ';
    *log = end + (*end != '\0');
    while (end > message && end[-1] == ' ') end--;
    *end = '\0';
    return message;
}

/* Reads the child's output to its end, and keeps the start. NULL when the load has failed. */
static char *read_log(loader *l, const child_process *child)
{
    LIST(char) log = {0};
    while (list_reserve(l, log, LOG_CHUNK_SIZE)) {
        const size_t size = vrc_process_read(l, child, log.items + log.count, LOG_CHUNK_SIZE);
        if (size == 0) {
            log.items[log.count] = '\0';
            return loader_ok(l) ? log.items : NULL;
        }
        if (log.count < MAX_LOG_SIZE) log.count += size;
    }
    return NULL;
}

static bool run_converter(conversion *c, const char *folder)
{
    loader *l = c->importer->loader;
    const char *const arguments[] = {
        c->program,           "--quiet", "--yes", "--no-progress", "--use-element-step-ids", INPUT_NAME,
        (OUTPUT_STEM ".obj"), NULL};
    child_process child;
    if (!vrc_process_start(l, &(process_desc){arguments, folder, true}, &child)) return false;
    c->log = read_log(l, &child);
    const int code = vrc_process_end(&child, !c->log);
    if (!c->log) return false;
    if (code == 0 || code == PROCESS_UNKNOWN_EXIT) return true;
    if (code < 0)
        return loader_fail(l, VRC_ERROR_FORMAT, NO_LOCATION, "IfcConvert was ended by signal %d", -code);
    const char *first_line = c->log + strspn(c->log, "\r\n"), *error = next_error(&c->log);
    if (!error) error = first_line;
    return loader_fail(l, VRC_ERROR_FORMAT, NO_LOCATION, "IfcConvert failed with exit code %d: %.*s", code,
                       (int)strcspn(error, "\r\n"), error);
}

/* NULL if there is none. */
static FILE *open_output(loader *l, const char *folder, const char *extension)
{
    const size_t size = strlen(folder) + sizeof "/" OUTPUT_STEM + strlen(extension);
    char *path = vrc_loader_alloc_scratch(l, size, 1);
    if (!path) return NULL;
    snprintf(path, size, "%s/" OUTPUT_STEM "%s", folder, extension);
    FILE *file = NULL;
    uint64_t file_size;
    vrc_open_file(path, &l->allocator, &file, &file_size, NULL);
    return file;
}

static void convert_in(void *context, const char *folder)
{
    conversion *c = context;
    loader *l = c->importer->loader;
    vrc_loader_free_scratch(l, c->input.bytes);
    if (!run_converter(c, folder)) return;
    FILE *obj = open_output(l, folder, ".obj"), *mtl = open_output(l, folder, ".mtl");
    if (obj && mtl) vrc_ifc_read_geometry(c->importer->graph, obj, mtl, &c->elements);
    if (obj) fclose(obj);
    if (mtl) fclose(mtl);
    if (c->importer->graph->meshes.count) return;
    const char *error = next_error(&c->log);
    vrc_loader_stop(l, VRC_ERROR_FORMAT, NO_LOCATION, "IfcConvert gave no triangles%s%s", error ? ": " : "",
                    error ? error : "");
}

/* IfcConvert's log names the shapes that failed, but not their elements. */
static void report_failures(conversion *c)
{
    loader *l = c->importer->loader;
    for (size_t i = 0; i < c->elements.count; i++) {
        const ifc_element *e = &c->elements.items[i];
        if (e->type.is_physical && e->has_representation && !e->has_triangles)
            vrc_loader_warn(l, e->line,
                            "%s \"%.64s\" (#%llu) is left out: IfcConvert gave no triangles for it",
                            e->type.name, e->name, (unsigned long long)e->number);
    }
    /* IfcConvert reports an error for each use of a material that has no colour. */
    for (const char *error; (error = next_error(&c->log));)
        if (!strstr(error, "=IfcMaterial(")) vrc_loader_warn(l, NO_LOCATION, "IfcConvert: %s", error);
}

static bool check_encoding(loader *l, const char *text)
{
    if (strncmp(text, "PK", 2) == 0)
        return loader_fail(l, VRC_ERROR_UNSUPPORTED, NO_LOCATION,
                           "it is a zip archive; unzip it and open the .ifc");
    if (*text == '<')
        return loader_fail(l, VRC_ERROR_UNSUPPORTED, NO_LOCATION,
                           "ifcXML is not read; export the model as .ifc");
    return strncmp(text, step_signature, sizeof step_signature - 1) == 0 || strncmp(text, "/*", 2) == 0 ||
           loader_fail(l, VRC_ERROR_FORMAT, 1, "an IFC file starts with %s, in ASCII or UTF-8",
                       step_signature);
}

bool vrc_read_ifc(importer *im)
{
    loader *l = im->loader;
    conversion c = {.importer = im, .program = vrc_find_program(l, "IfcConvert")};
    if (!c.program)
        return loader_fail(
            l, VRC_ERROR_UNSUPPORTED, NO_LOCATION,
            "IFC needs IfcConvert on PATH; install it with: conda install -c conda-forge ifcopenshell");
    l->counts_lines = true;
    if (!vrc_import_read(im, im->path, &c.input)) return false;
    const size_t start = size_of_preamble(c.input.bytes, c.input.size);
    if (!check_encoding(l, c.input.bytes + start) || !vrc_ifc_scan(l, c.input.bytes, &c.elements) ||
        !vrc_with_temporary_folder(l, INPUT_NAME, c.input.bytes + start, c.input.size - start, convert_in,
                                   &c))
        return false;
    report_failures(&c);
    l->model->unit = 1;
    return loader_ok(l);
}
