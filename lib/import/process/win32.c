#include "import/process/process.h"

#ifdef _WIN32
#include "import/process/win32.h"

#include <stdio.h>
#include <string.h>

enum { MAX_TRANSFER = 1 << 20, BUSY_POLLS = 1000 };

static wchar_t *to_wide(loader *l, const char *text)
{
    const int length = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = vrc_loader_alloc_scratch(l, (uint64_t)length, sizeof *wide);
    return wide && MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, length) ? wide : NULL;
}

char *vrc_to_utf8(loader *l, const wchar_t *wide, size_t extra)
{
    const int length = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = vrc_loader_alloc_scratch(l, (uint64_t)length + extra, 1);
    return text && WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, length, NULL, NULL) ? text : NULL;
}

const char *vrc_find_program(loader *l, const char *name)
{
    wchar_t *folders = vrc_loader_alloc_scratch(l, 2 * (uint64_t)MAX_WIDE_PATH, sizeof *folders);
    const wchar_t *wide_name = to_wide(l, name);
    if (!folders || !wide_name || !GetEnvironmentVariableW(L"PATH", folders, MAX_WIDE_PATH)) return NULL;
    wchar_t *path = folders + MAX_WIDE_PATH;
    const DWORD length = SearchPathW(folders, wide_name, L".exe", MAX_WIDE_PATH, path, NULL);
    return length && length < MAX_WIDE_PATH ? vrc_to_utf8(l, path, 0) : NULL;
}

/* Quotes are enough, because the arguments are the program's path and our own constants. */
static wchar_t *command_line(loader *l, const char *const *arguments)
{
    size_t size = 1;
    for (size_t i = 0; arguments[i]; i++) size += strlen(arguments[i]) + 3;
    char *line = vrc_loader_alloc_scratch(l, size, 1);
    if (!line) return NULL;
    for (size_t i = 0, at = 0; arguments[i]; i++)
        at += (size_t)snprintf(line + at, size - at, "\"%s\" ", arguments[i]);
    return to_wide(l, line);
}

/* The child inherits these handles and no others, such as those of another thread's child. */
static HANDLE create_process(loader *l, const process_desc *desc, HANDLE handles[2])
{
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    STARTUPINFOEXW start = {.StartupInfo = {.cb = sizeof start,
                                            .dwFlags = STARTF_USESTDHANDLES,
                                            .hStdInput = handles[0],
                                            .hStdOutput = handles[1],
                                            .hStdError = desc->captures_errors ? handles[1] : NULL},
                            .lpAttributeList = vrc_loader_alloc_scratch(l, size, 1)};
    wchar_t *line = command_line(l, desc->arguments);
    const wchar_t *folder = desc->folder ? to_wide(l, desc->folder) : NULL;
    if (!loader_ok(l) || !InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size)) return NULL;
    PROCESS_INFORMATION process = {0};
    for (int i = 0; i < 2; i++) SetHandleInformation(handles[i], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    if (UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, handles,
                                  2 * sizeof(HANDLE), NULL, NULL) &&
        CreateProcessW(NULL, line, NULL, NULL, TRUE, EXTENDED_STARTUPINFO_PRESENT | CREATE_NO_WINDOW, NULL,
                       folder, &start.StartupInfo, &process))
        CloseHandle(process.hThread);
    DeleteProcThreadAttributeList(start.lpAttributeList);
    return process.hProcess;
}

static void close_pair(HANDLE a, HANDLE b)
{
    if (a) CloseHandle(a);
    if (b) CloseHandle(b);
}

bool vrc_process_start(loader *l, const process_desc *desc, child_process *child)
{
    HANDLE theirs[2] = {NULL, NULL}, input = NULL, output = NULL, process = NULL;
    if (CreatePipe(&theirs[0], &input, NULL, 0) && CreatePipe(&output, &theirs[1], NULL, 0))
        process = create_process(l, desc, theirs);
    close_pair(theirs[0], theirs[1]);
    *child = (child_process){(intptr_t)process, (intptr_t)input, (intptr_t)output};
    if (process) return true;
    close_pair(input, output);
    return loader_fail(l, VRC_ERROR_UNSUPPORTED, NO_LOCATION, "the program %s cannot be started",
                       desc->arguments[0]);
}

static DWORD transfer_size(size_t left) { return left < MAX_TRANSFER ? (DWORD)left : MAX_TRANSFER; }

size_t vrc_process_read(loader *l, const child_process *child, void *out, size_t size)
{
    size_t done = 0;
    HANDLE output = (HANDLE)child->output;
    for (DWORD count, silent_polls = 0; done < size && vrc_loader_may_continue(l); done += count) {
        /* An anonymous pipe cannot be waited on. A busy child refills it sooner than a sleep ends. */
        if (l->desc.is_cancelled && PeekNamedPipe(output, NULL, 0, NULL, &count, NULL) && count == 0)
            Sleep(silent_polls++ < BUSY_POLLS ? 0 : PROCESS_POLL_MILLISECONDS);
        else if (ReadFile(output, (char *)out + done, transfer_size(size - done), &count, NULL))
            silent_polls = 0;
        else
            break;
    }
    return done;
}

bool vrc_process_write(const child_process *child, const void *bytes, size_t size)
{
    DWORD count;
    for (size_t done = 0; done < size; done += count)
        if (!WriteFile((HANDLE)child->input, (const char *)bytes + done, transfer_size(size - done), &count,
                       NULL))
            return false;
    return true;
}

int vrc_process_end(const child_process *child, bool kills)
{
    HANDLE process = (HANDLE)child->id;
    if (kills) TerminateProcess(process, 1);
    close_pair((HANDLE)child->input, (HANDLE)child->output);
    DWORD code;
    const bool is_known =
        WaitForSingleObject(process, INFINITE) == WAIT_OBJECT_0 && GetExitCodeProcess(process, &code);
    CloseHandle(process);
    return is_known ? (int)(code & INT_MAX) : PROCESS_UNKNOWN_EXIT;
}
#endif
