/* Command lines, parsed by popt. Numbers are taken as strings and converted here, because popt's own types
 * read 010 as octal, accept NaN and an empty value, and do not name the option in their errors. */
#ifndef COMMON_OPTIONS_H
#define COMMON_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <popt.h>

/* Parses the options in `table`, and stores the one positional argument, if given, in `file`. The strings are
 * never freed, so store them in static variables. On --help it prints `usage` and the options, and returns
 * false. On an error it exits with a message. */
bool options_read(const char *program, const char *usage, struct poptOption *table, const char **file,
                  int argc, char **argv);

/* Converts the value of the option `name` to a whole number, or exits with a message. */
uint32_t options_read_count(const char *program, const char *name, const char *text);

/* Reads up to `capacity` finite numbers with commas between them. Returns how many, or zero for other text.
 */
size_t options_read_numbers(const char *text, float *numbers, size_t capacity);

/* Converts the value of the option `name` to a number from `low` to `high`, or exits with a message. */
float options_read_number(const char *program, const char *name, const char *text, float low, float high);

/* Reads two whole numbers from 1 to `max`, as in "800x600". */
bool options_read_size(const char *text, uint32_t max, uint32_t *first, uint32_t *second);

#endif
