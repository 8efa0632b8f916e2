/* Hashes of the results of every query and mover on a mesh, for comparing meshes of the same triangles. */
#ifndef TESTS_LARGE_TRANSCRIPT_H
#define TESTS_LARGE_TRANSCRIPT_H

#include "support/soup.h"

enum {
    TOPIC_BOUNDS,
    TOPIC_QUERIES,
    TOPIC_CONVEX,
    TOPIC_PAIRS,
    TOPIC_BATCHES,
    TOPIC_WALKER,
    TOPIC_BALL,
    TOPIC_BODIES,
    TOPIC_COUNT
};

typedef struct transcript {
    uint64_t hashes[TOPIC_COUNT];
    size_t found[TOPIC_COUNT]; /* How often a topic met the mesh. */
} transcript;

/* The queries are near `targets`. The movers run only if `with_movers`. `filter` may be NULL. */
transcript make_transcript(const vrc_mesh *mesh, const soup *targets, const vrc_filter *filter,
                           bool with_movers);

/* Names the first topic that differs. */
void assert_same_transcript(const transcript *expected, const transcript *actual, const char *name);

#endif
