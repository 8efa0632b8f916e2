/* Finds vrcollide-assimp. This file is compiled for each library: the shared one looks in its own folder, and
 * the static one, which is never installed, knows the path in the build. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): it declares dladdr. */
#endif
#define _DARWIN_C_SOURCE /* NOLINT(bugprone-reserved-identifier): the same on macOS. */

#include "import/assimp/session.h"

#include <string.h>

#if defined(ASSIMP_PROGRAM_PATH)
const char *vrc_assimp_program_path(loader *l)
{
    (void)l;
    return ASSIMP_PROGRAM_PATH;
}
#else
#ifdef _WIN32
#include "import/process/win32.h"

static const char program_name[] = "\\vrcollide-assimp.exe";

static char *library_path(loader *l)
{
    wchar_t *path = vrc_loader_alloc_scratch(l, MAX_WIDE_PATH, sizeof *path);
    const DWORD flags = GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
    HMODULE module;
    if (!path || !GetModuleHandleExA(flags, program_name, &module)) return NULL;
    return GetModuleFileNameW(module, path, MAX_WIDE_PATH) ? vrc_to_utf8(l, path, sizeof program_name) : NULL;
}
#else
#include <dlfcn.h>
#include <stdlib.h>

static const char program_name[] = "/vrcollide-assimp";
static char resolved_path[PATH_MAX]; /* Written once, before any import can run. */

/* The dynamic linker's path may be relative, so it is resolved before the working folder can change. */
__attribute__((constructor)) static void resolve_library_path(void)
{
    Dl_info info;
    if (!dladdr(program_name, &info) || !realpath(info.dli_fname, resolved_path)) resolved_path[0] = '\0';
}

static char *library_path(loader *l)
{
    const size_t size = strlen(resolved_path) + 1;
    char *path = vrc_loader_alloc_scratch(l, size + sizeof program_name, 1);
    return path ? memcpy(path, resolved_path, size) : NULL;
}
#endif

const char *vrc_assimp_program_path(loader *l)
{
    char *path = library_path(l), *separator = path ? strrchr(path, program_name[0]) : NULL;
    if (!separator) {
        vrc_loader_stop(l, VRC_ERROR_IO, NO_LOCATION, "the folder of libvrcollide-import is unknown");
        return NULL;
    }
    memcpy(separator, program_name, sizeof program_name);
    return path;
}
#endif
