#include "model/x/mszip.h"

#ifdef VRC_NO_ZLIB
mszip *vrc_mszip_open(loader *l, byte_source *source)
{
    (void)source;
    vrc_loader_stop(l, VRC_ERROR_UNSUPPORTED, NO_LOCATION,
                    "the file is compressed, and this libvrcollide was built without zlib");
    return NULL;
}

/* No stream opens, so these are never called. */
size_t vrc_mszip_read(mszip *z, unsigned char *out)
{
    (void)z;
    (void)out;
    return 0;
}

uint64_t vrc_mszip_max_bytes_left(const mszip *z)
{
    (void)z;
    return 0;
}
#else
#include <zlib.h>

enum {
    FILE_HEADER_SIZE = 16, /* The stated size counts it. */
    BLOCK_HEADER_SIZE = 6,
    SIGNATURE_SIZE = 2,
    MAX_EXCESS_SIZE = 16 << 20, /* How far the data may exceed the stated size. Stops decompression bombs. */
    MAX_DEFLATE_RATIO = 1032    /* The highest compression ratio that deflate can reach. */
};

struct mszip {
    loader *loader;
    byte_source *source;
    z_stream stream;
    uint64_t stated_size, inflated_size;
    unsigned char compressed[MSZIP_MAX_BLOCK];
    unsigned char dictionary[1 << MAX_WBITS];
};

/* zlib allocates from the scratch arena, which is freed when the load ends. */
static void *zlib_alloc(void *l, unsigned count, unsigned size)
{
    return vrc_loader_alloc_scratch(l, count, size);
}

static void zlib_free(void *l, void *memory)
{
    (void)l;
    (void)memory;
}

static bool check_size(loader *l, uint64_t size)
{
    return size <= l->desc.max_inflated_size ||
           loader_fail(l, VRC_ERROR_LIMIT, NO_LOCATION, "it unpacks to more than the limit of %llu bytes",
                       (unsigned long long)l->desc.max_inflated_size);
}

/* The location is a byte offset in the compressed file, even if the body is text. */
static size_t refuse(mszip *z, uint64_t offset, const char *cause)
{
    z->loader->counts_lines = false;
    vrc_loader_stop(z->loader, VRC_ERROR_FORMAT, offset, "%s", cause);
    return 0;
}

mszip *vrc_mszip_open(loader *l, byte_source *source)
{
    mszip *z = vrc_loader_alloc_scratch(l, 1, sizeof *z);
    if (!z) return NULL;
    z->loader = l;
    z->source = source;
    z->stream = (z_stream){.zalloc = zlib_alloc, .zfree = zlib_free, .opaque = l};
    z->inflated_size = FILE_HEADER_SIZE;

    unsigned char size[4] = {0};
    if (vrc_source_read(l, source, size, sizeof size) < sizeof size)
        refuse(z, source->size, "the file ends before its first compressed block");
    z->stated_size = read_le32(size);
    if (check_size(l, z->stated_size) && inflateInit2(&z->stream, -MAX_WBITS) != Z_OK)
        vrc_loader_stop(l, VRC_ERROR_UNSUPPORTED, NO_LOCATION, "zlib did not start");
    return loader_ok(l) ? z : NULL;
}

/* Each block is a whole deflate stream, whose matches may reach back into the blocks before it. */
static bool inflate_block(mszip *z, unsigned input_size, unsigned char *out, unsigned size)
{
    z_stream *stream = &z->stream;
    uInt length = 0;
    if (inflateGetDictionary(stream, z->dictionary, &length) != Z_OK || inflateReset(stream) != Z_OK ||
        inflateSetDictionary(stream, z->dictionary, length) != Z_OK)
        return false;
    stream->next_in = z->compressed;
    stream->avail_in = input_size;
    stream->next_out = out;
    stream->avail_out = size;

    const int result = inflate(stream, Z_SYNC_FLUSH); /* Z_FINISH would not update the dictionary. */
    return (result == Z_OK || result == Z_STREAM_END) && stream->avail_out == 0;
}

size_t vrc_mszip_read(mszip *z, unsigned char *out)
{
    const uint64_t offset = z->source->offset;
    unsigned char header[BLOCK_HEADER_SIZE];
    const bool has_header = vrc_source_read(z->loader, z->source, header, sizeof header) == sizeof header;
    if (!has_header || header[4] != 'C' || header[5] != 'K' || read_le16(header) == 0 ||
        read_le16(header + 2) < SIGNATURE_SIZE) {
        if (z->inflated_size >= z->stated_size) return 0; /* What is left is padding. */
        return refuse(z, offset,
                      has_header ? "expected a compressed block" : "the file ends before its last block");
    }
    const unsigned size = read_le16(header), input_size = read_le16(header + 2) - SIGNATURE_SIZE;
    z->inflated_size += size;
    if (!check_size(z->loader, z->inflated_size)) return 0;
    if (z->inflated_size > z->stated_size + MAX_EXCESS_SIZE)
        return refuse(z, offset, "the file unpacks to far more than the size that it states");
    if (vrc_source_read(z->loader, z->source, z->compressed, input_size) < input_size)
        return refuse(z, offset, "the file ends within a compressed block");
    return inflate_block(z, input_size, out, size) ? size : refuse(z, offset, "a compressed block is broken");
}

uint64_t vrc_mszip_max_bytes_left(const mszip *z) { return source_left(z->source) * MAX_DEFLATE_RATIO; }
#endif
