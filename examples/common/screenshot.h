/* Saving the window's picture. Both functions die on a failure, with `program` in the message. */
#ifndef COMMON_SCREENSHOT_H
#define COMMON_SCREENSHOT_H

/* Dies if the file cannot be written, or exists and is not a picture. It needs no window. */
void screenshot_check(const char *program, const char *path);

/* Saves a JPEG under a .jpg or .jpeg name, and otherwise a PNG. */
void screenshot_save(const char *program, const char *path, int width, int height);

#endif
