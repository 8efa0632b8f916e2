/* The escapes of a STEP string: '' and \\, \S\c and \X\HH for ISO 8859-1, and runs of UTF-16 or UTF-32 in
 * hexadecimal from \X2\ or \X4\ to \X0\. Anything else is kept as it is. */
#include "import/ifc/ifc.h"

#include <string.h>

/* False if there are fewer digits. The text's closing quote is no digit. */
static bool read_hex(const char **text, int digit_count, uint32_t *value)
{
    static const char digits[] = "0123456789ABCDEF0123456789abcdef";
    *value = 0;
    for (int i = 0; i < digit_count; i++) {
        const char *digit = memchr(digits, (*text)[i], sizeof digits - 1);
        if (!digit) return false;
        *value = *value << 4 | (uint32_t)(digit - digits) % 16;
    }
    *text += digit_count;
    return true;
}

static char *append_utf8(char *out, uint32_t c)
{
    if (c == 0 || c > 0x10ffff || (c >= 0xd800 && c < 0xe000)) c = 0xfffd;
    const int extra = (c >= 0x80) + (c >= 0x800) + (c >= 0x10000);
    *out++ = (char)(extra ? 0xff80 >> extra | c >> 6 * extra : c);
    for (int i = extra - 1; i >= 0; i--) *out++ = (char)(0x80 | (c >> 6 * i & 0x3f));
    return out;
}

static bool skip(const char **text, const char *prefix)
{
    const bool is_there = strncmp(*text, prefix, strlen(prefix)) == 0;
    if (is_there) *text += strlen(prefix);
    return is_there;
}

static char *append_run(char *out, const char **text, int digit_count)
{
    for (uint32_t c, low; read_hex(text, digit_count, &c); out = append_utf8(out, c))
        if (c >> 10 == 0xd800 >> 10 && read_hex(text, digit_count, &low))
            c = 0x10000 + ((c & 0x3ff) << 10 | (low & 0x3ff));
    skip(text, "\\X0\\");
    return out;
}

/* No escape is shorter than its UTF-8. */
const char *vrc_ifc_decode_string(loader *l, const char *text, const char *end)
{
    char *decoded = vrc_loader_alloc_model(l, (size_t)(end - text) + 1, 1), *out = decoded;
    if (!decoded) return "";
    for (uint32_t c; text < end;) {
        if (skip(&text, "\\X2\\")) {
            out = append_run(out, &text, 4);
        } else if (skip(&text, "\\X4\\")) {
            out = append_run(out, &text, 8);
        } else if (skip(&text, "\\X\\")) {
            if (read_hex(&text, 2, &c)) out = append_utf8(out, c);
        } else {
            const bool is_shifted = end - text > 3 && skip(&text, "\\S\\");
            const char plain = *text++;
            if ((plain == '\'' || (plain == '\\' && !is_shifted)) && text < end && *text == plain) text++;
            if (is_shifted)
                out = append_utf8(out, (unsigned char)plain | 0x80U);
            else if (plain != '\r' && plain != '\n')
                *out++ = plain;
        }
    }
    *out = '\0';
    return decoded;
}
