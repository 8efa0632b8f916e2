/* The walkthrough's .maze reader. Whatever it accepts is solved, which visits its cells. */
#include <stdlib.h>

#include "fuzz/fuzz.h"
#include "maze.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    maze m;
    grid_error error = {""};
    if (!maze_read((const char *)data, size, &m, &error)) {
        if (!error.message[0] || m.cells) abort();
        return 0;
    }
    if (m.rows < 1 || m.columns < 1) abort();
    size_t length;
    free(maze_solve(&m, &length));
    maze_free(&m);
    return 0;
}
