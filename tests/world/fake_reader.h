/* A model reader that needs no files. Every path gives a horizontal square from -1 to 1. A path that contains
 * "missing" fails. */
#ifndef TESTS_WORLD_FAKE_READER_H
#define TESTS_WORLD_FAKE_READER_H

#include <vrcollide/vrcollide.h>

typedef struct fake_reader {
    int reads;
} fake_reader;

/* Options that use the fake reader. */
vrc_world_desc fake_reader_desc(fake_reader *reader);

/* Loads a world called levels/a.world from its text. */
vrc_status fake_reader_load(const char *text, vrc_world **out, vrc_error *error);

#endif
