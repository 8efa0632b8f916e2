/* The bytes of a file, from disk or from memory, read once from start to end. */
#ifndef VRC_MODEL_SOURCE_H
#define VRC_MODEL_SOURCE_H

#include "model/loader.h"

#include <stdio.h>

enum { SOURCE_START_SIZE = 4096 };

typedef struct byte_source {
    FILE *file;                 /* NULL for memory. */
    const unsigned char *start; /* All of the memory, or the first bytes of the file. */
    size_t start_size;          /* At least SOURCE_START_SIZE, or else all that there is. */
    uint64_t size, offset;      /* The offset may be moved anywhere within the start before reading. */
} byte_source;

/* Reads the start of an open file. */
bool vrc_source_from_file(loader *l, byte_source *source, FILE *file, uint64_t size);

/* Returns how many bytes it read: fewer than `size` only at the end, or when the load has failed. */
size_t vrc_source_read(loader *l, byte_source *source, void *out, size_t size);

static inline uint64_t source_left(const byte_source *source) { return source->size - source->offset; }

static inline uint16_t read_le16(const unsigned char *p) { return (uint16_t)(p[0] | p[1] << 8); }

static inline uint32_t read_le32(const unsigned char *p)
{
    return p[0] | (uint32_t)p[1] << 8 | (uint32_t)p[2] << 16 | (uint32_t)p[3] << 24;
}

#endif
