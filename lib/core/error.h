/* Filling in the caller's vrc_error, which may be NULL. */
#ifndef VRC_CORE_ERROR_H
#define VRC_CORE_ERROR_H

#include "core/compiler.h"

#include <vrcollide/core.h>

/* Every public call that takes a vrc_error starts with this. */
void vrc_clear_error(vrc_error *error);

/* Sets the status and message, and zeroes the line and offset. Control characters become '?', so text from a
 * file is safe as an argument. The error's own message may also be an argument. */
void vrc_set_error(vrc_error *error, vrc_status status, const char *format, ...) VRC_PRINTF(3, 4);

/* The same as an expression whose value is the status, which is evaluated twice. A macro, so that static
 * analysis sees that a failure is returned. */
#define vrc_fail(error, status, ...) (vrc_set_error((error), (status), __VA_ARGS__), (status))

#endif
