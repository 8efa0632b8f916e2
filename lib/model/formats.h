/* The readers of the built-in formats. */
#ifndef VRC_MODEL_FORMATS_H
#define VRC_MODEL_FORMATS_H

#include "model/source.h"

typedef void source_reader(loader *l, const char *path, byte_source *source);

/* Opens a file, has `read` fill the model, and ends the load. */
vrc_status vrc_load_path(const char *path, source_reader *read, const vrc_load_desc *desc, vrc_model **out,
                         vrc_error *error);

/* Reads a .x or .vec file. Only the path's extension is used. */
void vrc_read_built_in_format(loader *l, const char *path, byte_source *source);

/* Moves the source to "xof" if one of its first lines starts with that. */
bool vrc_x_find_header(byte_source *source);

/* Reads a DirectX .x file whose header has been found. The file is streamed through these stages in x/:
 * `mszip` inflates, `input` keeps a window, `text` or `binary` makes tokens, `objects` groups them, and
 * `parser` reads the objects. */
bool vrc_x_read(loader *l, byte_source *source);

/* A .vec file has no signature, so this tests whether its count matches its size. */
bool vrc_vec_size_matches(const byte_source *source);

/* Reads a .vec point file: a u16 count, a u16 zero, then three s16 per point. Little-endian, with z up. */
bool vrc_vec_read(loader *l, byte_source *source);

#endif
