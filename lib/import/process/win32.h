/* Paths from the Windows API. */
#ifndef VRC_IMPORT_PROCESS_WIN32_H
#define VRC_IMPORT_PROCESS_WIN32_H

#include "model/loader.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

enum { MAX_WIDE_PATH = 32768 };

/* A copy in scratch memory with room for `extra` more bytes, or NULL. */
char *vrc_to_utf8(loader *l, const wchar_t *wide, size_t extra);

#endif
