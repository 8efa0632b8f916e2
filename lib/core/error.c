#include "core/error.h"

#include <stdarg.h>
#include <stdio.h>

void vrc_clear_error(vrc_error *error)
{
    if (error) *error = (vrc_error){.status = VRC_OK};
}

void vrc_set_error(vrc_error *error, vrc_status status, const char *format, ...)
{
    if (!error) return;
    vrc_error result = {.status = status};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.message, sizeof result.message, format, arguments);
    va_end(arguments);
    for (char *c = result.message; *c; c++) {
        if ((unsigned char)*c < ' ' || *c == '\x7f') *c = '?';
        if (*c == '\xc2' && ((unsigned char)c[1] & 0xe0) == 0x80) c[0] = c[1] = '?'; /* A C1 control. */
    }
    *error = result;
}

const char *vrc_status_name(vrc_status status)
{
    switch (status) {
    case VRC_OK: return "ok";
    case VRC_ERROR_INVALID_ARGUMENT: return "invalid argument";
    case VRC_ERROR_OUT_OF_MEMORY: return "out of memory";
    case VRC_ERROR_IO: return "cannot read the file";
    case VRC_ERROR_FORMAT: return "broken file";
    case VRC_ERROR_LIMIT: return "over a limit";
    case VRC_ERROR_UNSUPPORTED: return "unsupported";
    case VRC_ERROR_STALE_HANDLE: return "stale handle";
    case VRC_ERROR_CANCELLED: return "cancelled";
    }
    return "unknown status";
}
