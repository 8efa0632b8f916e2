/* Boards written out in a test. */
#ifndef TESTS_LABYRINTH_BOARDS_H
#define TESTS_LABYRINTH_BOARDS_H

#include "board.h"
#include "support/check.h"

#include <string.h>

static inline board board_from(const char *text)
{
    board b = {0};
    grid_error error;
    if (!board_parse(text, strlen(text), &b, &error)) fail_msg("%s", error.message);
    return b;
}

#endif
