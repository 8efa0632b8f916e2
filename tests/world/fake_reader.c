#include "fake_reader.h"

#include <string.h>

static vrc_status read_model(void *user, const char *path, const vrc_load_desc *desc, vrc_model **out,
                             vrc_error *error)
{
    static const char square[] =
        "xof 0303txt 0032 Mesh { 4; -1;0;-1;, -1;0;1;, 1;0;1;, 1;0;-1;; 1; 4;0,1,2,3;; }";
    fake_reader *reader = user;
    reader->reads++;
    if (strstr(path, "missing")) return VRC_ERROR_IO;
    return vrc_model_load_memory(square, sizeof square - 1, desc, out, error);
}

vrc_world_desc fake_reader_desc(fake_reader *reader)
{
    return (vrc_world_desc){.struct_size = sizeof(vrc_world_desc), .read_model = read_model, .user = reader};
}

vrc_status fake_reader_load(const char *text, vrc_world **out, vrc_error *error)
{
    fake_reader reader = {0};
    const vrc_world_desc desc = fake_reader_desc(&reader);
    return vrc_world_load_memory(text, strlen(text), "levels/a.world", &desc, out, error);
}
