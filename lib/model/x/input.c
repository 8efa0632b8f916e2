#include "model/x/input.h"

#include "core/lexer.h"
#include "core/unicode.h"
#include "model/formats.h"

#include <string.h>

enum { CHUNK_SIZE = MSZIP_MAX_BLOCK + 1 };

/* Consumes blanks and then `word`, ignoring case, within the source's first bytes. */
static bool take_word(byte_source *source, const char *word)
{
    size_t at = (size_t)source->offset;
    for (size_t space = 1; at < source->start_size && space; at += space) {
        const unsigned char *p = source->start + at;
        space = is_blank(*p) ? 1 : vrc_unicode_space_length(p, source->start + source->start_size);
    }
    const vrc_token found = {.text = (const char *)source->start + at, .length = strlen(word)};
    if (found.length > source->start_size - at || !vrc_token_is(found, word)) return false;
    source->offset = at + found.length;
    return true;
}

bool vrc_x_find_header(byte_source *source)
{
    const size_t first = (size_t)source->offset;
    for (size_t at = first; at < source->start_size && at < SOURCE_START_SIZE; at++) {
        if (at > first && source->start[at - 1] != '\n' && source->start[at - 1] != '\r') continue;
        source->offset = at;
        if (take_word(source, "xof") && take_word(source, "0")) return true;
    }
    source->offset = 0;
    return false;
}

/* CR, LF and CR LF each end a line. This also reads p[-1]. The inner loop uses a one-byte counter so that
 * compilers vectorise it. */
static uint64_t count_line_ends(const unsigned char *p, const unsigned char *end)
{
    enum { BATCH = 240 };
    uint64_t total = 0;
    while (p < end) {
        const ptrdiff_t size = end - p < BATCH ? end - p : BATCH;
        unsigned char count = 0;
        for (ptrdiff_t i = 0; i < size; i++) count += (p[i] == '\r') | ((p[i] == '\n') & (p[i - 1] != '\r'));
        total += count;
        p += size;
    }
    return total;
}

uint64_t vrc_x_line(x_input *in)
{
    in->line += count_line_ends(in->counted, in->cursor);
    in->counted = in->cursor;
    return in->line;
}

/* All versions are parsed in the same way, so the remaining version digits are skipped. */
static bool read_header(x_input *in, bool *is_compressed)
{
    byte_source *source = in->source;
    while (source->offset < source->start_size && (unsigned)(source->start[source->offset] - '0') < 10)
        source->offset++;
    const unsigned char *first = source->start;
    in->line = 1 + (*first == '\r' || *first == '\n') + count_line_ends(first + 1, first + source->offset);

    const bool is_compressed_text = take_word(source, "tzip");
    const bool is_text = is_compressed_text || take_word(source, "txt");
    *is_compressed = is_compressed_text || (!is_text && take_word(source, "bzip"));
    if (!is_text && !*is_compressed && !take_word(source, "bin"))
        return loader_fail(in->loader, VRC_ERROR_FORMAT, source->offset,
                           "the header's encoding is not txt, bin, tzip or bzip");
    in->is_binary = !is_text;
    in->has_doubles = take_word(source, "0064");
    return in->has_doubles || take_word(source, "0032") ||
           loader_fail(in->loader, VRC_ERROR_FORMAT, source->offset,
                       "the header's float size is not 0032 or 0064");
}

bool vrc_x_open_input(x_input *in, loader *l, byte_source *source)
{
    *in = (x_input){.loader = l, .source = source};
    bool is_compressed;
    if (!read_header(in, &is_compressed)) return false;
    in->end_offset = source->offset;
    if (is_compressed) in->compressed = vrc_mszip_open(l, source);
    if (!loader_ok(l)) return false;
    l->counts_lines = !in->is_binary;
    unsigned char *memory = vrc_loader_alloc_scratch(l, 1 + X_LOOKAHEAD + CHUNK_SIZE + X_PADDING, 1);
    if (!memory) return false;
    memory[0] = 0;
    in->cursor = in->counted = in->end = in->window = memory + 1;
    vrc_x_refill(in);
    return true;
}

void vrc_x_refill(x_input *in)
{
    if (in->is_at_eof) return;
    size_t size = (size_t)(in->end - in->cursor);
    if (!in->is_binary) vrc_x_line(in);
    memmove(in->window - 1, in->cursor - 1, size + 1);
    while (size <= X_LOOKAHEAD && !in->is_at_eof) {
        unsigned char *out = in->window + size;
        const size_t added = in->compressed ? vrc_mszip_read(in->compressed, out)
                                            : vrc_source_read(in->loader, in->source, out, CHUNK_SIZE);
        in->is_at_eof = added == 0;
        in->end_offset += added;
        size += added;
    }
    memset(in->window + size, 0, X_PADDING);
    in->cursor = in->counted = in->window;
    in->end = in->window + size;
    in->refill_at = in->is_at_eof ? in->end : in->end - X_LOOKAHEAD;
}

uint64_t vrc_x_max_bytes_left(const x_input *in)
{
    return (size_t)(in->end - in->cursor) +
           (in->compressed ? vrc_mszip_max_bytes_left(in->compressed) : source_left(in->source));
}
