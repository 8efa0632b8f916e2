/* Reads or writes saved state, so that its layout is described once. Integers are little-endian, and floats
 * are IEEE. Each call writes the value that it is given, or replaces it by the one that it reads. */
#ifndef VRC_CORE_ARCHIVE_H
#define VRC_CORE_ARCHIVE_H

#include "core/floating_point.h"

#include <vrcollide/core.h>

typedef struct vrc_archive {
    const uint8_t *input; /* NULL unless it reads. */
    uint8_t *output;      /* NULL unless it writes. With neither, it only measures. */
    size_t size, position;
    bool is_valid; /* Whether every value so far was there, and in range. */
} vrc_archive;

/* `bytes` may be NULL, to measure. */
static inline vrc_archive vrc_archive_writer(void *bytes, size_t size)
{
    return (vrc_archive){NULL, bytes, size, 0, true};
}
static inline vrc_archive vrc_archive_reader(const void *bytes, size_t size)
{
    return (vrc_archive){bytes, NULL, size, 0, true};
}

/* An unsigned integer of `size` bytes. One above `max` is invalid, and is read as zero. */
uint64_t vrc_archive_integer(vrc_archive *archive, uint64_t value, unsigned size, uint64_t max);

static inline void vrc_archive_u32(vrc_archive *archive, uint32_t *value)
{
    *value = (uint32_t)vrc_archive_integer(archive, *value, 4, UINT32_MAX);
}

static inline void vrc_archive_bool(vrc_archive *archive, bool *value)
{
    *value = vrc_archive_integer(archive, *value, 1, 1);
}

/* A NaN, or a magnitude above `max`, is invalid. */
void vrc_archive_float(vrc_archive *archive, float *value, double max);
void vrc_archive_double(vrc_archive *archive, double *value, double max);

/* Starts a record. Reading, it returns VRC_ERROR_FORMAT for another kind, and VRC_ERROR_UNSUPPORTED for a
 * later version. */
vrc_status vrc_archive_header(vrc_archive *archive, const char magic[4], uint32_t version);

/* Ends a record with a hash of all that came before. Reading, another hash or further bytes are invalid. */
void vrc_archive_checksum(vrc_archive *archive);

#endif
