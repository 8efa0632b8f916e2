/* Formats the library's error messages in JavaScript, because libc's printf would be 3% of the package. */
#include "js_import.h"

#include <stdarg.h>
#include <stddef.h>

IMPORT("format") int js_format(char *text, size_t size, const char *format, va_list arguments);

#ifdef __wasm__
int vsnprintf(char *text, size_t size, const char *format, va_list arguments)
{
    return js_format(text, size, format, arguments);
}
#endif
