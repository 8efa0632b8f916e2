/* One skeleton on a floor, to drop and drag. */
#ifndef RALLY_SKELETON_VIEWER_H
#define RALLY_SKELETON_VIEWER_H

#include "script.h"

void run_skeleton_viewer(app *a, script *source);

#endif
