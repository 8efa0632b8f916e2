#include "world/names.h"

#include "core/lexer.h"

#include <stdlib.h>

static int compare_texts(bool is_case_sensitive, const char *a, const char *b)
{
    return is_case_sensitive ? strcmp(a, b) : vrc_token_compare(vrc_token_from(a), vrc_token_from(b));
}

/* Equal names are ordered by item, so the result does not depend on whether qsort is stable. */
static int compare(bool is_case_sensitive, const vrc_name *a, const vrc_name *b)
{
    const int order = compare_texts(is_case_sensitive, a->text, b->text);
    return order ? order : (a->item > b->item) - (a->item < b->item);
}

static int compare_with_case(const void *a, const void *b) { return compare(true, a, b); }
static int compare_without_case(const void *a, const void *b) { return compare(false, a, b); }

void vrc_names_sort(vrc_names *names)
{
    if (names->array.count > 1)
        qsort(names->array.items, names->array.count, sizeof(vrc_name),
              names->is_case_sensitive ? compare_with_case : compare_without_case);
}

const vrc_name *vrc_names_find(const vrc_names *names, const char *text)
{
    const vrc_name *sorted = names->array.items;
    size_t low = 0, high = names->array.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (compare_texts(names->is_case_sensitive, sorted[middle].text, text) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == names->array.count) return NULL;
    return compare_texts(names->is_case_sensitive, sorted[low].text, text) == 0 ? &sorted[low] : NULL;
}

const vrc_name *vrc_names_first_duplicate(const vrc_names *names)
{
    const vrc_name *sorted = names->array.items, *first = NULL;
    for (size_t i = 1; i < names->array.count; i++)
        if (compare_texts(names->is_case_sensitive, sorted[i - 1].text, sorted[i].text) == 0 &&
            (!first || sorted[i].item < first->item))
            first = &sorted[i];
    return first;
}
