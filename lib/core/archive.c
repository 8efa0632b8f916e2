#include "core/archive.h"

#include "core/hash_table.h"

#include <math.h>
#include <string.h>

uint64_t vrc_archive_integer(vrc_archive *archive, uint64_t value, unsigned size, uint64_t max)
{
    const size_t start = archive->position;
    archive->position += size;
    if (!archive->input && !archive->output) return value;
    if (archive->position > archive->size) {
        archive->is_valid = false;
        return archive->input ? 0 : value;
    }
    if (archive->output) {
        for (unsigned i = 0; i < size; i++) archive->output[start + i] = (uint8_t)(value >> 8 * i);
        return value;
    }
    value = 0;
    for (unsigned i = 0; i < size; i++) value |= (uint64_t)archive->input[start + i] << 8 * i;
    archive->is_valid &= value <= max;
    return value <= max ? value : 0;
}

void vrc_archive_float(vrc_archive *archive, float *value, double max)
{
    uint32_t bits;
    memcpy(&bits, value, sizeof bits);
    vrc_archive_u32(archive, &bits);
    memcpy(value, &bits, sizeof bits);
    archive->is_valid &= fabsf(*value) <= max;
}

void vrc_archive_double(vrc_archive *archive, double *value, double max)
{
    uint64_t bits;
    memcpy(&bits, value, sizeof bits);
    bits = vrc_archive_integer(archive, bits, 8, UINT64_MAX);
    memcpy(value, &bits, sizeof bits);
    archive->is_valid &= fabs(*value) <= max;
}

vrc_status vrc_archive_header(vrc_archive *archive, const char magic[4], uint32_t version)
{
    bool matches = true;
    for (int i = 0; i < 4; i++)
        matches &= vrc_archive_integer(archive, (uint8_t)magic[i], 1, UINT8_MAX) == (uint8_t)magic[i];
    const uint64_t found = vrc_archive_integer(archive, version, 4, UINT32_MAX);
    if (!matches || found == 0) return VRC_ERROR_FORMAT;
    return found > version ? VRC_ERROR_UNSUPPORTED : VRC_OK;
}

void vrc_archive_checksum(vrc_archive *archive)
{
    const uint8_t *bytes = archive->input ? archive->input : archive->output;
    const uint64_t hash = bytes && archive->position <= archive->size
                              ? vrc_hash_bytes(VRC_HASH_START, bytes, archive->position)
                              : 0;
    archive->is_valid &= vrc_archive_integer(archive, hash, 8, UINT64_MAX) == hash;
    if (archive->input) archive->is_valid &= archive->position == archive->size;
}
