/* A Python process that serves one script. skeleton_kit/server.py describes the protocol. */
#ifndef RALLY_CHILD_H
#define RALLY_CHILD_H

#include <stdbool.h>
#include <stddef.h>

/* All zeros means none. */
typedef struct child {
    long id;
    int socket;
    char *bytes; /* Of the answer that is arriving. */
    size_t size, capacity;
    char kind[32]; /* Of the last whole answer. */
    const char *text;
    size_t text_size;
} child;

typedef enum child_status { CHILD_PENDING, CHILD_REPLIED, CHILD_EXITED } child_status;

/* False where there is no such program. */
bool child_start(child *c, const char *python, const char *compiler, const char *script);

void child_send(child *c, const char *text, size_t size);

/* Waits for a whole answer, but for no more than `seconds` of silence. */
child_status child_receive(child *c, float seconds);

void child_stop(child *c);

#endif
