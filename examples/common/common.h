/* Includes all code that the examples share. app.h shows how a program is put together. */
#ifndef COMMON_COMMON_H
#define COMMON_COMMON_H

#include "app.h"
#include "model_file.h"
#include "paths.h"
#include "shapes.h"
#include "util.h"
#include "world_view.h"

#endif
