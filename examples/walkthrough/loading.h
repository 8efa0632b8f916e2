/* Loads a level on a worker thread and uploads it, while the window shows the progress. */
#ifndef WALKTHROUGH_LOADING_H
#define WALKTHROUGH_LOADING_H

#include "level.h"

/* Opens the window too. It dies if the level cannot be read, and only then if there is no display. Esc, the
 * close button, SIGINT, SIGTERM and SIGHUP cancel the load and end the program. */
level *load_with_progress(app *a, const level_source *source);

#endif
