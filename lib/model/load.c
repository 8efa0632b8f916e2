/* Detects a file's format, by its content first and then by its extension. */
#include "core/file.h"
#include "model/formats.h"

static void refuse_unknown(loader *l, const byte_source *source)
{
    const unsigned mark = source->size >= 2 ? read_le16(source->start) : 0;
    const char *cause = "not a .x or .vec file: it does not start with \"xof\"";
    if (source->size == 0) cause = "the file is empty";
    if (mark == 0xfeff || mark == 0xfffe) cause = "the file is UTF-16; save it as ASCII or UTF-8";
    vrc_loader_stop(l, VRC_ERROR_FORMAT, NO_LOCATION, "%s", cause);
}

void vrc_read_built_in_format(loader *l, const char *path, byte_source *source)
{
    const bool is_vec_sized = vrc_vec_size_matches(source);
    if (!is_vec_sized && vrc_x_find_header(source))
        vrc_x_read(l, source);
    else if (is_vec_sized || vrc_has_extension(path, ".vec"))
        vrc_vec_read(l, source);
    else
        refuse_unknown(l, source);
}

vrc_status vrc_load_path(const char *path, source_reader *read, const vrc_load_desc *desc, vrc_model **out,
                         vrc_error *error)
{
    loader l;
    FILE *file = NULL;
    uint64_t size = 0;
    if (vrc_loader_begin(&l, desc, out, error))
        l.status = vrc_open_file(path, &l.allocator, &file, &size, error);
    if (!file) return vrc_loader_end(&l, NULL, out);

    byte_source source;
    if (vrc_source_from_file(&l, &source, file, size)) read(&l, path, &source);
    fclose(file);
    return vrc_loader_end(&l, path, out);
}

vrc_status vrc_model_load(const char *path, const vrc_load_desc *desc, vrc_model **out, vrc_error *error)
{
    return vrc_load_path(path, vrc_read_built_in_format, desc, out, error);
}

vrc_status vrc_model_load_memory(const void *bytes, size_t size, const vrc_load_desc *desc, vrc_model **out,
                                 vrc_error *error)
{
    loader l;
    if (vrc_loader_begin(&l, desc, out, error)) {
        byte_source source = {NULL, bytes, size, size, 0};
        if (bytes)
            vrc_read_built_in_format(&l, "", &source);
        else
            vrc_loader_stop(&l, VRC_ERROR_INVALID_ARGUMENT, NO_LOCATION, "bytes is NULL");
    }
    return vrc_loader_end(&l, NULL, out);
}
