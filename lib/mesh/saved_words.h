/* Runs of little-endian 32-bit words in an archive, for the large parts of a saved mesh. A word is a uint32_t
 * or the bits of a float. */
#ifndef VRC_MESH_SAVED_WORDS_H
#define VRC_MESH_SAVED_WORDS_H

#include "core/archive.h"
#include "core/compiler.h"

#include <string.h>

#define VRC_WORDS_IN(value) (sizeof(value) / 4)

VRC_INLINE uint32_t vrc_word_at(const uint8_t *p)
{
    return p[0] | (uint32_t)p[1] << 8 | (uint32_t)p[2] << 16 | (uint32_t)p[3] << 24;
}

VRC_INLINE bool vrc_is_little_endian(void) { return vrc_word_at((const uint8_t *)&(uint32_t){1}) == 1; }

/* Converts words from this system's byte order to little-endian, or back. */
VRC_INLINE void vrc_convert_words(void *to, const void *from, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const uint32_t word = vrc_word_at((const uint8_t *)from + 4 * i);
        memcpy((uint8_t *)to + 4 * i, &word, 4);
    }
}

/* Advances by `count` words and returns true, or makes the archive invalid if they do not fit. */
VRC_INLINE bool vrc_skip_words(vrc_archive *archive, uint64_t count)
{
    if (count > (archive->size - archive->position) / 4) archive->is_valid = false;
    if (archive->is_valid) archive->position += 4 * (size_t)count;
    return archive->is_valid;
}

VRC_INLINE void vrc_write_words(vrc_archive *archive, const void *words, size_t count)
{
    const size_t start = archive->position;
    if (vrc_skip_words(archive, count) && archive->output)
        vrc_convert_words(archive->output + start, words, count);
}

/* Returns false, and leaves `words` unchanged, if they are not all there. */
VRC_INLINE bool vrc_read_words(vrc_archive *archive, void *words, size_t count)
{
    const size_t start = archive->position;
    if (!vrc_skip_words(archive, count)) return false;
    vrc_convert_words(words, archive->input + start, count);
    return true;
}

#endif
