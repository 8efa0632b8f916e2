/* The labyrinth's board reader, and the search for a route on what it accepts. */
#include "fuzz/fuzz.h"

#include "route.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    board b;
    grid_error error = {""};
    if (!board_parse((const char *)data, size, &b, &error)) {
        if (!error.message[0]) abort();
        return 0;
    }
    if (board_at(&b, b.start) != START && board_at(&b, b.start) != FLOOR) abort();
    const route solution = route_find(&b);
    if (solution.count > 0 && board_at(&b, solution.turns[solution.count - 1]) != GOAL) abort();
    free(solution.turns);
    board_free(&b);
    return 0;
}
