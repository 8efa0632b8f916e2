#include "model/x/input.h"

#include "core/lexer.h"
#include "model/x/x.h"

#include <string.h>

enum { CHUNK_SIZE = MSZIP_LARGEST_BLOCK + 1 };

/* Takes blanks and then a word, in either case, from the start of the source. */
static bool take_word(byte_source *source, const char *word)
{
    size_t at = (size_t)source->offset;
    while (at < source->start_size && is_blank(source->start[at])) at++;
    const vrc_token found = {.text = (const char *)source->start + at, .length = strlen(word)};
    if (found.length > source->start_size - at || !vrc_token_is(found, word)) return false;
    source->offset = at + found.length;
    return true;
}

bool vrc_x_find_header(byte_source *source)
{
    take_word(source, "\xef\xbb\xbf");
    const size_t first = (size_t)source->offset;
    for (size_t at = first; at < source->start_size && at < SOURCE_START_SIZE; at++) {
        if (at > first && source->start[at - 1] != '\n' && source->start[at - 1] != '\r') continue;
        source->offset = at;
        if (take_word(source, "xof") && take_word(source, "0")) return true;
    }
    source->offset = 0;
    return false;
}

/* CR, LF and CR LF each end a line. This looks at the byte before the first too. Its inner loop counts in
 * single bytes so that compilers turn it into vector code. */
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

/* All versions read alike, so the rest of the version's digits are passed over. */
static bool read_header(x_input *in, bool *is_packed)
{
    byte_source *source = in->source;
    while (source->offset < source->start_size && (unsigned)(source->start[source->offset] - '0') < 10)
        source->offset++;
    const unsigned char *first = source->start;
    in->line = 1 + (*first == '\r' || *first == '\n') + count_line_ends(first + 1, first + source->offset);

    const bool is_packed_text = take_word(source, "tzip");
    const bool is_text = is_packed_text || take_word(source, "txt");
    *is_packed = is_packed_text || (!is_text && take_word(source, "bzip"));
    if (!is_text && !*is_packed && !take_word(source, "bin"))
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
    bool is_packed;
    if (!read_header(in, &is_packed)) return false;
    in->end_offset = source->offset;
    if (is_packed) in->packed = vrc_mszip_open(l, source);
    l->counts_lines = !in->is_binary;
    unsigned char *memory = vrc_loader_borrow(l, 1 + X_LOOKAHEAD + CHUNK_SIZE + X_PADDING, 1);
    if (!memory) return false;
    memory[0] = 0;
    in->cursor = in->counted = in->end = in->window = memory + 1;
    vrc_x_refill(in);
    return true;
}

void vrc_x_refill(x_input *in)
{
    if (in->is_drained) return;
    size_t size = (size_t)(in->end - in->cursor);
    if (!in->is_binary) vrc_x_line(in);
    memmove(in->window - 1, in->cursor - 1, size + 1);
    while (size <= X_LOOKAHEAD && !in->is_drained) {
        unsigned char *out = in->window + size;
        const size_t added = in->packed ? vrc_mszip_read(in->packed, out)
                                        : vrc_source_read(in->loader, in->source, out, CHUNK_SIZE);
        in->is_drained = added == 0;
        in->end_offset += added;
        size += added;
    }
    memset(in->window + size, 0, X_PADDING);
    in->cursor = in->counted = in->window;
    in->end = in->window + size;
    in->refill_at = in->is_drained ? in->end : in->end - X_LOOKAHEAD;
}

uint64_t vrc_x_most_bytes_left(const x_input *in)
{
    return (size_t)(in->end - in->cursor) +
           (in->packed ? vrc_mszip_most_left(in->packed) : source_left(in->source));
}
