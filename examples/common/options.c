#include "options.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#include "util.h"

/* With either variable set, popt takes everything after the file name for another file name. */
static void allow_options_anywhere(void)
{
#ifdef _WIN32
    _putenv("POSIXLY_CORRECT=");
    _putenv("POSIX_ME_HARDER=");
#else
    unsetenv("POSIXLY_CORRECT");
    unsetenv("POSIX_ME_HARDER");
#endif
}

bool options_read(const char *program, const char *usage, struct poptOption *table, const char **file,
                  int argc, char **argv)
{
    const struct poptOption all[] = {{NULL, 0, POPT_ARG_INCLUDE_TABLE, table, 0, NULL, NULL},
                                     {"help", 'h', POPT_ARG_NONE, NULL, 'h', "print this and exit", NULL},
                                     POPT_TABLEEND};
    allow_options_anywhere();
    poptContext context = poptGetContext(program, argc, (const char **)argv, all, 0);
    if (!context) die("out of memory");
    poptSetOtherOptionHelp(context, usage);

    const int result = poptGetNextOpt(context);
    if (result < -1)
        die("%s: %s: %s; --help lists the options", program, poptBadOption(context, 0), poptStrerror(result));
    if (result == 'h') {
        poptPrintHelp(context, stdout, 0);
    } else if (poptPeekArg(context)) {
        *file = format_string("%s", poptGetArg(context));
        if (poptPeekArg(context)) die("%s: unexpected argument \"%s\"", program, poptPeekArg(context));
    }
    poptFreeContext(context);
    return result != 'h';
}

/* Returns the text after the number, or NULL if there is no number. */
static const char *read_count(const char *text, uint32_t *count)
{
    char *end;
    const unsigned long long value = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)text[0]) || value > UINT32_MAX) return NULL;
    *count = (uint32_t)value;
    return end;
}

uint32_t options_read_count(const char *program, const char *name, const char *text)
{
    uint32_t count;
    const char *end = read_count(text, &count);
    if (!end || *end)
        die("%s: %s takes a whole number from 0 to 4294967295, not \"%s\"", program, name, text);
    return count;
}

size_t options_read_numbers(const char *text, float *numbers, size_t capacity)
{
    for (size_t count = 0; count < capacity; count++) {
        char *end;
        numbers[count] = strtof(text, &end);
        if (end == text || !isfinite(numbers[count])) break;
        while (isspace((unsigned char)*end)) end++;
        if (*end != ',') return *end ? 0 : count + 1;
        text = end + 1;
    }
    return 0;
}

float options_read_number(const char *program, const char *name, const char *text, float low, float high)
{
    float number;
    if (!options_read_numbers(text, &number, 1) || number < low || number > high)
        die("%s: %s takes a number from %g to %g, not \"%s\"", program, name, low, high, text);
    return number;
}

bool options_read_size(const char *text, uint32_t max, uint32_t *first, uint32_t *second)
{
    const char *end = read_count(text, first);
    if (!end || tolower((unsigned char)*end) != 'x') return false;
    end = read_count(end + 1, second);
    return end && !*end && *first >= 1 && *first <= max && *second >= 1 && *second <= max;
}
