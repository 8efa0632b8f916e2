#include "model/source.h"

#include <string.h>

static bool read_file(loader *l, FILE *file, void *out, size_t size)
{
    return fread(out, 1, size, file) == size ||
           loader_fail(l, VRC_ERROR_IO, NO_LOCATION, "cannot be read to its end");
}

bool vrc_source_from_file(loader *l, byte_source *source, FILE *file, uint64_t size)
{
    const size_t start_size = size < SOURCE_START_SIZE ? (size_t)size : SOURCE_START_SIZE;
    unsigned char *start = vrc_loader_alloc_scratch(l, start_size, 1);
    *source = (byte_source){file, start, start_size, size, 0};
    return start && read_file(l, file, start, start_size);
}

size_t vrc_source_read(loader *l, byte_source *source, void *out, size_t size)
{
    if (size > source_left(source)) size = (size_t)source_left(source);
    size_t copied = 0;
    if (source->offset < source->start_size) {
        copied = source->start_size - (size_t)source->offset;
        if (copied > size) copied = size;
        memcpy(out, source->start + source->offset, copied);
    }
    if (copied < size && !read_file(l, source->file, (char *)out + copied, size - copied)) return 0;
    source->offset += size;
    return size;
}
