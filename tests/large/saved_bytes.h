/* The bytes of saved meshes, read and changed as docs/saved-meshes.md describes them. */
#ifndef TESTS_LARGE_SAVED_BYTES_H
#define TESTS_LARGE_SAVED_BYTES_H

#include <vrcollide/saved_mesh.h>

enum {
    SAVED_VERSION = 8, /* Offsets in the header. */
    SAVED_KIND = 12,
    SAVED_FLAGS = 16,
    SAVED_GEOMETRY_SIZE = 24,
    SAVED_CACHE_SIZE = 32,
    SAVED_HEADER_BYTES = 40,
    SAVED_CHECKSUM_BYTES = 32
};

/* `data` is for free(), and is no longer than `size`, so that ASan sees a read past the end. */
typedef struct saved_bytes {
    uint8_t *data;
    size_t size;
} saved_bytes;

saved_bytes save_mesh(const vrc_mesh *mesh);
saved_bytes copy_bytes(const void *data, size_t size);

uint32_t saved_word(saved_bytes saved, size_t offset);
void set_saved_word(saved_bytes saved, size_t offset, uint32_t word);
size_t saved_cache_offset(saved_bytes saved);

/* Makes the checksum fit the bytes before it, if there is room for one. */
void fit_checksum(saved_bytes saved);

/* Runs every query on the mesh and steps a walker, for their safety alone. */
void exercise_mesh(const vrc_mesh *mesh);

#endif
