/* The path from a board's start to its nearest goal. */
#ifndef LABYRINTH_ROUTE_H
#define LABYRINTH_ROUTE_H

#include "board.h"

typedef struct route {
    cell *turns;  /* For free(): the start, each cell where the path turns, and the goal. */
    size_t count; /* Zero when there is no path. */
} route;

/* Keeps to rows and columns if it can. Otherwise it also moves diagonally between two holes that
 * meet at a corner. */
route route_find(const board *b);

#endif
