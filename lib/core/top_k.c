#include "core/top_k.h"

#include <string.h>

static void *item_at(const vrc_top_k *list, size_t index) { return list->items + index * list->item_size; }

static void put(const vrc_top_k *list, size_t index, const void *item)
{
    memcpy(item_at(list, index), item, list->item_size);
}

static bool is_before(const vrc_top_k *list, const void *a, const void *b)
{
    return list->comes_before(a, b, list->context);
}

/* Replaces the root of a heap of `count` items, and sifts down. */
static void replace_root(const vrc_top_k *list, size_t count, const void *item)
{
    size_t hole = 0;
    for (size_t child = 1; child < count; child = 2 * hole + 1) {
        child += child + 1 < count && is_before(list, item_at(list, child), item_at(list, child + 1));
        if (!is_before(list, item, item_at(list, child))) break;
        put(list, hole, item_at(list, child));
        hole = child;
    }
    put(list, hole, item);
}

void vrc_top_k_push(vrc_top_k *list, const void *item)
{
    size_t hole = list->pushed++;
    if (hole >= list->capacity) {
        if (list->capacity && is_before(list, item, list->items)) replace_root(list, list->capacity, item);
        return;
    }
    for (; hole && is_before(list, item_at(list, (hole - 1) / 2), item); hole = (hole - 1) / 2)
        put(list, hole, item_at(list, (hole - 1) / 2));
    put(list, hole, item);
}

size_t vrc_top_k_finish(vrc_top_k *list, size_t *total)
{
    const size_t count = list->pushed < list->capacity ? list->pushed : list->capacity;
    for (size_t left = count; left > 1; left--) {
        _Alignas(8) unsigned char last[VRC_TOP_K_MAX_ITEM_SIZE];
        memcpy(last, item_at(list, left - 1), list->item_size);
        put(list, left - 1, list->items);
        replace_root(list, left - 1, last);
    }
    if (total) *total = list->pushed;
    return count;
}
