/* Runs vrcollide-assimp, and sends it the files that it asks for and that the model may name. */
#include "import/assimp/session.h"

#include "core/file.h"
#include "import/files.h"

#include <string.h>

enum { CHUNK_SIZE = 16384 };

/* A write fails when the program has ended. The next read reports that. */
static void send_bytes(assimp_session *s, const void *bytes, size_t size)
{
    vrc_process_write(&s->child, bytes, size);
}

static const char *file_name_of(const char *path)
{
#ifdef _WIN32
    const char *const separators = "/\\:";
#else
    const char *const separators = "/";
#endif
    for (const char *separator; (separator = strpbrk(path, separators));) path = separator + 1;
    return path;
}

static void send_request(assimp_session *s, const char *name)
{
    const loader *l = s->loader;
    const assimp_request request = {ASSIMP_PROTOCOL_VERSION, loader_keeps_coordinates(l),
                                    l->desc.max_triangles, l->desc.max_memory};
    const uint32_t size = (uint32_t)strlen(name);
    send_bytes(s, &request, sizeof request);
    send_bytes(s, &size, sizeof size);
    send_bytes(s, name, size);
}

static bool send_file(assimp_session *s, const char *path)
{
    loader *l = s->loader;
    FILE *file;
    uint64_t left;
    l->status = vrc_open_file(path, &l->allocator, &file, &left, l->error);
    if (!file) return false;
    if (vrc_import_check_size(l, left)) send_bytes(s, &left, sizeof left);
    while (left > 0 && loader_ok(l)) {
        char chunk[CHUNK_SIZE];
        const size_t size = left < sizeof chunk ? (size_t)left : sizeof chunk;
        if (fread(chunk, 1, size, file) != size)
            vrc_loader_stop(l, VRC_ERROR_IO, NO_LOCATION, "cannot be read to its end");
        if (!loader_ok(l) || !vrc_process_write(&s->child, chunk, size)) break;
        left -= size;
    }
    fclose(file);
    return loader_ok(l);
}

/* Assimp tries many names that do not exist, and warns itself of a file that it needs and lacks. */
static bool answer_request_for_file(assimp_session *s, importer *im)
{
    if (!vrc_assimp_receive_text(s)) return false;
    const char *name = s->text.items;
    if (strcmp(name, file_name_of(im->path)) == 0) return send_file(s, im->path);
    const file_lookup found = vrc_import_find(im, name);
    if (!loader_ok(s->loader)) return false;
    if (found.path) return send_file(s, found.path);
    if (found.names_forbidden_file && vrc_has_extension(im->path, ".gltf"))
        return vrc_import_find_required(im, name, "buffer") !=
               NULL; /* Assimp opens no other file of a glTF. */
    if (found.names_forbidden_file)
        vrc_loader_warn(s->loader, NO_LOCATION, "the file \"%.120s\" %s", name,
                        vrc_import_describe(found.result));
    send_bytes(s, &(uint64_t){ASSIMP_NO_FILE}, sizeof(uint64_t));
    return true;
}

static bool receive_warning(assimp_session *s)
{
    if (!vrc_assimp_receive_text(s)) return false;
    vrc_loader_warn(s->loader, NO_LOCATION, "%s", s->text.items);
    return true;
}

static bool receive_error(assimp_session *s)
{
    assimp_error error;
    if (!vrc_assimp_receive(s, &error, sizeof error) || !vrc_assimp_receive_text(s)) return false;
    if (error.status < VRC_ERROR_IO || error.status > VRC_ERROR_UNSUPPORTED)
        return vrc_assimp_fail_on_message(s);
    s->loader->counts_lines = true;
    return loader_fail(s->loader, (vrc_status)error.status, error.line, "%s", s->text.items);
}

/* False after the last message. */
static bool handle_message(assimp_session *s, importer *im)
{
    uint32_t kind;
    if (!vrc_assimp_receive(s, &kind, sizeof kind)) return false;
    switch (kind) {
    case ASSIMP_READ_FILE: return answer_request_for_file(s, im);
    case ASSIMP_WARNING: return receive_warning(s);
    case ASSIMP_ERROR: return receive_error(s);
    case ASSIMP_IMAGE: return vrc_assimp_receive_image(s);
    case ASSIMP_MATERIAL: return vrc_assimp_receive_material(s);
    case ASSIMP_MESH: return vrc_assimp_receive_mesh(s);
    case ASSIMP_NODE: return vrc_assimp_receive_node(s);
    case ASSIMP_END:
        if (vrc_assimp_receive(s, s->loader->model->offset, sizeof s->loader->model->offset))
            vrc_assimp_receive(s, &s->loader->model->unit, sizeof s->loader->model->unit);
        return false;
    default: return vrc_assimp_fail_on_message(s);
    }
}

static void explain_early_end(loader *l, int code)
{
    if (code == ASSIMP_EXIT_MEMORY_LIMIT)
        vrc_loader_stop(l, VRC_ERROR_LIMIT, NO_LOCATION,
                        "Assimp needs more memory for it than the limit of %llu bytes",
                        (unsigned long long)l->desc.max_memory);
    else if (code == ASSIMP_EXIT_TIME_LIMIT)
        vrc_loader_stop(l, VRC_ERROR_LIMIT, NO_LOCATION,
                        "Assimp needs more time for it than its size allows");
    else if (code == ASSIMP_EXIT_PROTOCOL)
        vrc_loader_stop(l, VRC_ERROR_UNSUPPORTED, NO_LOCATION,
                        "vrcollide-assimp is of another version than the library");
    else if (code == PROCESS_UNKNOWN_EXIT)
        vrc_loader_stop(l, VRC_ERROR_FORMAT, NO_LOCATION, "Assimp crashed on it, or met a limit");
    else if (code == PROCESS_NOT_LOADED)
        vrc_loader_stop(l, VRC_ERROR_UNSUPPORTED, NO_LOCATION,
                        "vrcollide-assimp cannot start; is Assimp installed?");
    else
        vrc_loader_stop(l, VRC_ERROR_FORMAT, NO_LOCATION, "Assimp crashed on it, with %s %d",
                        code < 0 ? "signal" : "exit code", code < 0 ? -code : code);
}

bool vrc_read_with_assimp(importer *im)
{
    loader *l = im->loader;
    assimp_session s = {.loader = l, .graph = im->graph};
    const char *const arguments[] = {vrc_assimp_program_path(l), NULL};
    if (!arguments[0] || !vrc_process_start(l, &(process_desc){.arguments = arguments}, &s.child))
        return false;
    send_request(&s, file_name_of(im->path));
    while (handle_message(&s, im)) continue;
    const int code = vrc_process_end(&s.child, !loader_ok(l));
    if (s.has_ended_early) explain_early_end(l, code);
    return loader_ok(l);
}
