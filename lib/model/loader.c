#include "model/loader.h"

#include "core/desc.h"
#include "core/error.h"
#include "core/file.h"
#include "core/memory.h"

#include <stdarg.h>
#include <string.h>

enum {
    SMALL_SIZE = 4096, /* Model allocations up to this size share blocks. */
    MAX_SHARED_BLOCK = 256 * 1024,
    ALIGNMENT = 8
};

static vrc_status read_desc(loader *l, const vrc_load_desc *user_desc)
{
    vrc_load_desc *desc = &l->desc;
    const vrc_status status = vrc_read_desc(user_desc, desc, sizeof *desc, "vrc_load_desc", l->error);
    if (status != VRC_OK) return status;
    if (desc->flags & ~(uint32_t)VRC_LOAD_KEEP_COORDINATES)
        return vrc_fail(l->error, VRC_ERROR_INVALID_ARGUMENT, "vrc_load_desc has unknown flags");
    if (!desc->max_depth) desc->max_depth = 16384;
    if (!desc->max_triangles) desc->max_triangles = 200000000;
    if (!desc->max_memory) desc->max_memory = (size_t)1536 << 20;
    if (desc->max_memory > SIZE_MAX / 2) desc->max_memory = SIZE_MAX / 2;
    if (!desc->max_inflated_size) desc->max_inflated_size = (size_t)1 << 30;
    if (!desc->max_file_size) desc->max_file_size = (size_t)1 << 30;
    return vrc_choose_allocator(desc->allocator, &l->allocator, l->error);
}

bool vrc_loader_may_continue(loader *l)
{
    if (loader_ok(l) && l->desc.is_cancelled && l->desc.is_cancelled(l->desc.user))
        vrc_loader_stop(l, VRC_ERROR_CANCELLED, NO_LOCATION, "the load was cancelled");
    return loader_ok(l);
}

/* Counts a request against the limit on memory. */
static bool count_allocation(loader *l, uint64_t count, size_t item_size, size_t overhead)
{
    if (!vrc_loader_may_continue(l)) return false;
    const size_t available = l->desc.max_memory - l->bytes_held;
    if (available < overhead || count > (available - overhead) / item_size)
        return loader_fail(l, VRC_ERROR_LIMIT, NO_LOCATION,
                           "it needs more memory than the limit of %llu bytes",
                           (unsigned long long)l->desc.max_memory);
    l->bytes_held += (size_t)count * item_size + overhead;
    return true;
}

static void *check_allocation(loader *l, void *memory)
{
    if (!memory) vrc_loader_stop(l, VRC_ERROR_OUT_OF_MEMORY, NO_LOCATION, "no memory for the model");
    return memory;
}

bool vrc_loader_begin(loader *l, const vrc_load_desc *desc, vrc_model **out, vrc_error *error)
{
    *l = (loader){.error = error};
    vrc_clear_error(error);
    if (!out) return loader_fail(l, VRC_ERROR_INVALID_ARGUMENT, NO_LOCATION, "out is NULL");
    *out = NULL;
    l->status = read_desc(l, desc);
    if (!count_allocation(l, 1, sizeof *l->model, 0)) return false;
    l->model = check_allocation(l, vrc_allocate_zeroed(&l->allocator, 1, sizeof *l->model));
    if (!l->model) return false;
    l->model->allocator = l->allocator;
    return true;
}

vrc_status vrc_loader_end(loader *l, const char *path, vrc_model **out)
{
    vrc_arena_clear(&l->scratch, &l->allocator);
    if (loader_ok(l)) {
        *out = l->model;
    } else {
        vrc_model_destroy(l->model);
        if (path) vrc_error_prefix_path(l->error, path);
    }
    return l->status;
}

static VRC_PRINTF(5, 0) void format_message(const loader *l, vrc_error *out, vrc_status status,
                                            file_location location, const char *format, va_list arguments)
{
    char cause[sizeof out->message];
    vsnprintf(cause, sizeof cause, format, arguments);
    if (location == NO_LOCATION) {
        vrc_set_error(out, status, "%s", cause);
        return;
    }
    vrc_set_error(out, status, "%s %llu: %s", l->counts_lines ? "line" : "byte", (unsigned long long)location,
                  cause);
    if (l->counts_lines)
        out->line = (uint32_t)location;
    else
        out->offset = location;
}

void vrc_loader_stop(loader *l, vrc_status status, file_location location, const char *format, ...)
{
    if (!loader_ok(l)) return;
    l->status = status;
    if (!l->error) return;
    va_list arguments;
    va_start(arguments, format);
    format_message(l, l->error, status, location, format, arguments);
    va_end(arguments);
}

void vrc_loader_warn(loader *l, file_location location, const char *format, ...)
{
    vrc_model *model = l->model;
    if (model->warning_count == MODEL_MAX_WARNINGS)
        model->warnings[model->warning_count++] = "there were more warnings";
    if (model->warning_count > MODEL_MAX_WARNINGS) return;

    vrc_error warning;
    va_list arguments;
    va_start(arguments, format);
    format_message(l, &warning, VRC_OK, location, format, arguments);
    va_end(arguments);
    model->warnings[model->warning_count++] =
        vrc_loader_copy_string(l, warning.message, strlen(warning.message));
}

static void *allocate_in(loader *l, arena *a, uint64_t count, size_t item_size)
{
    if (!count_allocation(l, count, item_size, sizeof(arena_block))) return NULL;
    return check_allocation(l, vrc_arena_allocate(a, &l->allocator, (size_t)count * item_size));
}

void *vrc_loader_alloc_scratch(loader *l, uint64_t count, size_t item_size)
{
    return allocate_in(l, &l->scratch, count, item_size);
}

void vrc_loader_free_scratch(loader *l, void *memory)
{
    if (!memory) return;
    l->bytes_held -= vrc_arena_size(memory);
    vrc_arena_release(&l->allocator, memory);
}

void *vrc_loader_alloc_model(loader *l, uint64_t count, size_t item_size)
{
    if (!loader_ok(l)) return NULL;
    if (count > SMALL_SIZE || count * item_size > SMALL_SIZE)
        return allocate_in(l, &l->model->memory, count, item_size);

    const size_t size = ((size_t)count * item_size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!l->spare || size > l->spare_size) {
        const size_t block_size = SMALL_SIZE + l->bytes_held / 32;
        l->spare_size = block_size < MAX_SHARED_BLOCK ? block_size : MAX_SHARED_BLOCK;
        l->spare = allocate_in(l, &l->model->memory, l->spare_size, 1);
        if (!l->spare) return NULL;
    }
    l->spare += size;
    l->spare_size -= size;
    return l->spare - size;
}

const char *vrc_loader_copy_string(loader *l, const char *text, size_t length)
{
    char *copy = vrc_loader_alloc_model(l, length + 1, 1);
    if (!copy) return "";
    memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

void *vrc_loader_grow(loader *l, void *items, size_t count, size_t *capacity, uint64_t extra,
                      size_t item_size)
{
    if (*capacity && extra <= *capacity - count) return items;
    const uint64_t min_growth = count < 16 ? 16 : count;
    const uint64_t larger = count + (extra > min_growth ? extra : min_growth);
    void *moved = vrc_loader_alloc_scratch(l, larger, item_size);
    if (!moved) return items;
    if (*capacity) {
        memcpy(moved, items, count * item_size);
        vrc_loader_free_scratch(l, items);
    }
    *capacity = (size_t)larger;
    return moved;
}

void *vrc_loader_move_to_model(loader *l, void *items, size_t size, size_t *capacity)
{
    if (size > SMALL_SIZE && size >= vrc_arena_size(items) / 4 * 3) {
        vrc_arena_adopt(&l->model->memory, items);
        *capacity = 0;
        return items;
    }
    void *copy = vrc_loader_alloc_model(l, size, 1);
    return copy ? memcpy(copy, items, size) : NULL;
}
