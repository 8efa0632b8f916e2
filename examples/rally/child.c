#include "child.h"

#include "util.h"

#include <stdlib.h>
#include <string.h>

#ifdef _WIN32 /* Scripts are not run here, just as where there is no Python. */

bool child_start(child *c, const char *python, const char *compiler, const char *script)
{
    (void)c, (void)python, (void)compiler, (void)script;
    return false;
}

void child_send(child *c, const char *text, size_t size) { (void)c, (void)text, (void)size; }

child_status child_receive(child *c, float seconds)
{
    (void)c, (void)seconds;
    return CHILD_EXITED;
}

void child_stop(child *c) { (void)c; }

#else

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

bool child_start(child *c, const char *python, const char *compiler, const char *script)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) return false;
    for (int i = 0; i < 2; i++) fcntl(ends[i], F_SETFD, FD_CLOEXEC);
    signal(SIGPIPE, SIG_IGN); /* A child that has died shows at the next read. */

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    const char *arguments[] = {python, "-B", "-u", compiler, "--serve", "--", script, NULL};
    pid_t id;
    const bool started = posix_spawnp(&id, python, &actions, NULL, (char *const *)arguments, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (started)
        *c = (child){.id = id, .socket = ends[0]};
    else
        close(ends[0]);
    return started;
}

void child_send(child *c, const char *text, size_t size)
{
    for (ssize_t sent; size > 0 && (sent = write(c->socket, text, size)) > 0; size -= (size_t)sent)
        text += sent;
}

/* Whether the bytes hold a line "KIND SIZE" and that many more. If so, they count as taken. */
static bool parse_reply(child *c)
{
    const size_t kind_size = strcspn(c->bytes, " ");
    if (!strchr(c->bytes, '\n') || kind_size >= sizeof c->kind || !c->bytes[kind_size]) return false;
    char *end;
    c->text_size = strtoul(c->bytes + kind_size, &end, 10);
    if (*end != '\n' || c->size - (size_t)(end + 1 - c->bytes) < c->text_size) return false;
    memcpy(c->kind, c->bytes, kind_size);
    c->kind[kind_size] = '\0';
    c->text = end + 1;
    c->size = 0;
    return true;
}

child_status child_receive(child *c, float seconds)
{
    enum { CHUNK = 65536 };
    struct pollfd wanted = {.fd = c->socket, .events = POLLIN};
    while (poll(&wanted, 1, (int)(1000 * seconds)) > 0) {
        c->bytes = reserve(c->bytes, &c->capacity, c->size + CHUNK + 1, 1);
        const ssize_t got = read(c->socket, c->bytes + c->size, CHUNK);
        if (got <= 0) return CHILD_EXITED;
        c->size += (size_t)got;
        c->bytes[c->size] = '\0';
        if (parse_reply(c)) return CHILD_REPLIED;
    }
    return CHILD_PENDING;
}

void child_stop(child *c)
{
    if (!c->id) return;
    close(c->socket);
    kill((pid_t)c->id, SIGKILL);
    waitpid((pid_t)c->id, NULL, 0);
    free(c->bytes);
    *c = (child){0};
}

#endif
