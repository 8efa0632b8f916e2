#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): it declares the spawn actions that end in _np.  \
                     */
#endif
#define _DARWIN_C_SOURCE /* NOLINT(bugprone-reserved-identifier): the same on macOS. */

#include "import/process/process.h"

#ifndef _WIN32
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): only some systems declare it. */

/* An empty entry of PATH, which a shell takes for the working folder, is skipped. */
const char *vrc_find_program(loader *l, const char *name)
{
    const size_t capacity = PATH_MAX + strlen(name) + 1;
    char *path = vrc_loader_alloc_scratch(l, capacity, 1);
    for (const char *rest = getenv("PATH"); path && rest && *rest; rest += strspn(rest, ":")) {
        const size_t length = strcspn(rest, ":");
        char folder[PATH_MAX];
        const bool fits = (size_t)snprintf(folder, sizeof folder, "%.*s", (int)length, rest) < sizeof folder;
        rest += length;
        if (!fits || !realpath(folder, path)) continue;
        snprintf(path + strlen(path), capacity - strlen(path), "/%s", name);
        struct stat info;
        if (stat(path, &info) == 0 && S_ISREG(info.st_mode) && access(path, X_OK) == 0) return path;
    }
    return NULL;
}

/* Unlike a pipe, a socket can be written without the risk of SIGPIPE. Other threads' children must not
 * inherit it, or it would stay open after our child has ended. Returns an errno value. */
static int make_sockets(int sockets[2])
{
#ifdef SOCK_CLOEXEC
    return socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) ? errno : 0;
#else
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, sockets)) return errno;
    for (int i = 0; i < 2; i++) fcntl(sockets[i], F_SETFD, FD_CLOEXEC);
    return 0;
#endif
}

static int add_actions(posix_spawn_file_actions_t *actions, const process_desc *desc, int socket)
{
    int code = posix_spawn_file_actions_adddup2(actions, socket, STDIN_FILENO);
    if (!code) code = posix_spawn_file_actions_adddup2(actions, socket, STDOUT_FILENO);
    if (!code)
        code = desc->captures_errors
                   ? posix_spawn_file_actions_adddup2(actions, socket, STDERR_FILENO)
                   : posix_spawn_file_actions_addopen(actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    if (!code && desc->folder) code = posix_spawn_file_actions_addchdir_np(actions, desc->folder);
    return code;
}

/* The child does not inherit the calling thread's signal mask. */
static int spawn(const process_desc *desc, int socket, pid_t *id)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    int code = posix_spawn_file_actions_init(&actions);
    if (code) return code;
    code = posix_spawnattr_init(&attributes);
    if (!code) {
        sigset_t none;
        sigemptyset(&none);
        posix_spawnattr_setsigmask(&attributes, &none);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
        code = add_actions(&actions, desc, socket);
        if (!code)
            code = posix_spawn(id, desc->arguments[0], &actions, &attributes, (char *const *)desc->arguments,
                               environ);
        posix_spawnattr_destroy(&attributes);
    }
    posix_spawn_file_actions_destroy(&actions);
    return code;
}

bool vrc_process_start(loader *l, const process_desc *desc, child_process *child)
{
    int sockets[2];
    int code = make_sockets(sockets);
    if (!code) {
        pid_t id = 0;
        code = spawn(desc, sockets[1], &id);
        *child = (child_process){id, sockets[0], sockets[0]};
        close(sockets[1]);
        if (code) close(sockets[0]);
    }
    if (code == ENOENT)
        return loader_fail(l, VRC_ERROR_UNSUPPORTED, NO_LOCATION, "the program %s is missing",
                           desc->arguments[0]);
    return !code || loader_fail(l, VRC_ERROR_IO, NO_LOCATION, "system error %d in starting %s", code,
                                desc->arguments[0]);
}

size_t vrc_process_read(loader *l, const child_process *child, void *out, size_t size)
{
    size_t done = 0;
    while (done < size && vrc_loader_may_continue(l)) {
        struct pollfd output = {.fd = (int)child->output, .events = POLLIN};
        if (l->desc.is_cancelled && poll(&output, 1, PROCESS_POLL_MILLISECONDS) <= 0) continue;
        const ssize_t count = read((int)child->output, (char *)out + done, size - done);
        if (count > 0)
            done += (size_t)count;
        else if (count == 0 || errno != EINTR)
            break;
    }
    return done;
}

bool vrc_process_write(const child_process *child, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t count = send((int)child->input, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        if (count >= 0)
            done += (size_t)count;
        else if (errno != EINTR)
            return false;
    }
    return true;
}

int vrc_process_end(const child_process *child, bool kills)
{
    const pid_t id = (pid_t)child->id;
    int status = 0;
    /* The id of a child that the calling program has collected may now be another process's. */
    pid_t ended = waitpid(id, &status, WNOHANG);
    if (ended == 0 && kills) kill(id, SIGKILL);
    close((int)child->output);
    while (ended == 0 || (ended < 0 && errno == EINTR)) ended = waitpid(id, &status, 0);
    if (ended < 0) return PROCESS_UNKNOWN_EXIT;
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}
#endif
