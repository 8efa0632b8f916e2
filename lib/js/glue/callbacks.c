/* C function pointers that lead to JavaScript. The package calls the rest of the library directly. */
#include "js_import.h"

#include <vrcollide/scene.h>

typedef bool accept_callback(void *user, vrc_instance instance, uint32_t triangle);
typedef void progress_callback(void *user, float fraction);

IMPORT("accept") bool js_accept(uint32_t instance_index, uint32_t triangle);
IMPORT("progress") void js_progress(float fraction);
accept_callback *js_accept_pointer(void);
progress_callback *js_progress_pointer(void);

static bool forward_accept(void *user, vrc_instance instance, uint32_t triangle)
{
    (void)user;
    return js_accept(instance.index, triangle);
}

static void forward_progress(void *user, float fraction)
{
    (void)user;
    js_progress(fraction);
}

accept_callback *js_accept_pointer(void) { return forward_accept; }

progress_callback *js_progress_pointer(void) { return forward_progress; }
