#include "world/names.h"

#include "core/lexer.h"
#include "core/top_k.h"

static int compare_texts(const vrc_names *names, const char *a, const char *b)
{
    return names->heeds_case ? strcmp(a, b) : vrc_token_compare(vrc_token_from(a), vrc_token_from(b));
}

static bool comes_before(const void *first, const void *second, const void *names)
{
    const vrc_name *a = first, *b = second;
    const int order = compare_texts(names, a->text, b->text);
    return order ? order < 0 : a->item < b->item;
}

/* A list fills its buffer from the start, so it never writes over a name that is still to be offered. */
void vrc_names_sort(vrc_names *names)
{
    vrc_name *items = names->array.items;
    vrc_top_k sorted = vrc_top_k_begin(items, sizeof *items, names->array.count, comes_before);
    sorted.context = names;
    for (size_t i = 0; i < names->array.count; i++) {
        const vrc_name name = items[i];
        vrc_top_k_push(&sorted, &name);
    }
    vrc_top_k_finish(&sorted, NULL);
}

const vrc_name *vrc_names_find(const vrc_names *names, const char *text)
{
    const vrc_name *sorted = names->array.items;
    size_t low = 0, high = names->array.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (compare_texts(names, sorted[middle].text, text) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low < names->array.count && compare_texts(names, sorted[low].text, text) == 0 ? &sorted[low]
                                                                                         : NULL;
}

const vrc_name *vrc_names_first_repeat(const vrc_names *names)
{
    const vrc_name *sorted = names->array.items, *first = NULL;
    for (size_t i = 1; i < names->array.count; i++)
        if (compare_texts(names, sorted[i - 1].text, sorted[i].text) == 0 &&
            (!first || sorted[i].item < first->item))
            first = &sorted[i];
    return first;
}
