/* The frame of a saved mesh: a header, the geometry, the cache and a checksum. docs/saved-meshes.md describes
 * the bytes. */
#include "core/desc.h"
#include "core/error.h"
#include "core/memory.h"
#include "mesh/saved_bvh.h"
#include "mesh/saved_geometry.h"
#include "mesh/saved_words.h"
#include "mesh/source.h"

#include <vrcollide/saved_mesh.h>

enum { VERSION = 1, HEADER_SIZE = 40, SUMS = 4, CHECKSUM_SIZE = 8 * SUMS };

static const char magic[8] = "VRCMESH";

typedef struct header {
    uint32_t version, kind;
    uint64_t flags, geometry_size, cache_size;
} header;

static void archive_u64(vrc_archive *archive, uint64_t *value)
{
    *value = vrc_archive_integer(archive, *value, 8, UINT64_MAX);
}

static void archive_header(vrc_archive archive, header *h)
{
    archive.position = sizeof magic;
    vrc_archive_u32(&archive, &h->version);
    vrc_archive_u32(&archive, &h->kind);
    archive_u64(&archive, &h->flags);
    archive_u64(&archive, &h->geometry_size);
    archive_u64(&archive, &h->cache_size);
}

/* Fletcher's checksum with four 64-bit sums. It takes one cycle a word; a CRC would double the time of a
 * load.
 */
static void make_checksum(const uint8_t *bytes, size_t size, uint8_t checksum[CHECKSUM_SIZE])
{
    uint64_t a = 0, b = 0, c = 0, d = 0;
    for (size_t i = 0; i < size; i += 4) a += vrc_word_at(bytes + i), b += a, c += b, d += c;
    uint64_t sums[SUMS] = {a, b, c, d};
    vrc_archive archive = vrc_archive_writer(checksum, CHECKSUM_SIZE);
    for (size_t i = 0; i < SUMS; i++) archive_u64(&archive, &sums[i]);
}

/* Only measures if `bytes` is NULL. Returns the size, or zero if it is above `capacity`. */
static size_t write_mesh(const vrc_mesh *mesh, uint8_t *bytes, size_t capacity)
{
    const vrc_saved_kind *kind = vrc_find_saved_kind(mesh->kind);
    vrc_archive archive = vrc_archive_writer(bytes, capacity - CHECKSUM_SIZE);
    archive.position = HEADER_SIZE;
    kind->write(&archive, mesh);
    const size_t cache_start = archive.position;
    if (kind->has_cache) vrc_write_bvh(&archive, mesh);
    if (!archive.is_valid) return 0;
    if (bytes) {
        header h = {VERSION, mesh->kind, mesh->flags, cache_start - HEADER_SIZE,
                    archive.position - cache_start};
        memcpy(bytes, magic, sizeof magic);
        archive_header(archive, &h);
        make_checksum(bytes, archive.position, bytes + archive.position);
    }
    return archive.position + CHECKSUM_SIZE;
}

size_t vrc_mesh_save(const vrc_mesh *mesh, void *bytes, size_t capacity)
{
    const size_t size = mesh ? write_mesh(mesh, NULL, SIZE_MAX) : 0;
    return size && bytes && size <= capacity ? write_mesh(mesh, bytes, size) : size;
}

static vrc_status read_header(const uint8_t *bytes, size_t size, header *h, vrc_error *error)
{
    if (size < sizeof magic || memcmp(bytes, magic, sizeof magic) != 0)
        return vrc_fail(error, VRC_ERROR_FORMAT, "the bytes are not a saved mesh");
    if (size < HEADER_SIZE + CHECKSUM_SIZE)
        return vrc_fail(error, VRC_ERROR_FORMAT, "the saved mesh is cut short");
    archive_header(vrc_archive_reader(bytes, size), h);
    if (h->version > VERSION)
        return vrc_fail(error, VRC_ERROR_UNSUPPORTED,
                        "a saved mesh of version %lu needs a newer libvrcollide", (unsigned long)h->version);

    const size_t content_size = size - HEADER_SIZE - CHECKSUM_SIZE;
    if (h->geometry_size > content_size || h->cache_size > content_size - h->geometry_size)
        return vrc_fail(error, VRC_ERROR_FORMAT, "the saved mesh is cut short");
    if (h->geometry_size + h->cache_size < content_size)
        return vrc_fail(error, VRC_ERROR_FORMAT, "the saved mesh is followed by %llu more bytes",
                        (unsigned long long)(content_size - h->geometry_size - h->cache_size));
    if (!h->version || h->geometry_size % 4 || h->cache_size % 4)
        return vrc_fail(error, VRC_ERROR_FORMAT, "the saved mesh has an invalid header");

    uint8_t checksum[CHECKSUM_SIZE];
    make_checksum(bytes, size - CHECKSUM_SIZE, checksum);
    if (memcmp(checksum, bytes + size - CHECKSUM_SIZE, CHECKSUM_SIZE) == 0) return VRC_OK;
    return vrc_fail(error, VRC_ERROR_FORMAT, "the saved mesh is damaged: its checksum is wrong");
}

static vrc_status check_kind(const header *h, vrc_error *error)
{
    const vrc_saved_kind *kind = vrc_find_saved_kind(h->kind);
    const vrc_status status = vrc_check_mesh_flags(h->flags, NULL);
    if (!kind || status == VRC_ERROR_UNSUPPORTED)
        return vrc_fail(error, VRC_ERROR_UNSUPPORTED,
                        "the saved mesh has a %s that needs a newer libvrcollide", kind ? "flag" : "kind");
    if (status != VRC_OK || h->flags & ~kind->allowed_flags || kind->required_flags & ~h->flags)
        return vrc_fail(error, VRC_ERROR_FORMAT, "the saved mesh has flags that do not suit its kind");
    return VRC_OK;
}

/* Checks the caller's options now, so that any later invalid argument comes from the bytes. */
static vrc_status read_options(const vrc_build_desc *user, uint64_t saved_flags, vrc_build_desc *options,
                               vrc_allocator *allocator, vrc_error *error)
{
    vrc_status status = vrc_read_desc(user, options, sizeof *options, "vrc_build_desc", error);
    if (status == VRC_OK) status = vrc_choose_allocator(options->allocator, allocator, error);
    if (status != VRC_OK) return status;
    options->struct_size = sizeof *options, options->allocator = allocator, options->flags |= saved_flags;
    vrc_mesh_desc full;
    const vrc_mesh_desc empty = {.struct_size = sizeof empty,
                                 .kernel = options->kernel,
                                 .tasks = options->tasks,
                                 .flags = options->flags};
    return vrc_read_mesh_desc(&empty, &full, error);
}

static vrc_archive section_at(const void *bytes, size_t start, size_t size)
{
    vrc_archive section = vrc_archive_reader(bytes, start + size);
    section.position = start;
    return section;
}

vrc_status vrc_mesh_load_memory(const void *bytes, size_t size, const vrc_build_desc *desc, vrc_mesh **out,
                                vrc_error *error)
{
    vrc_clear_error(error);
    if (!out) return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "out is NULL");
    *out = NULL;
    if (!bytes) return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "bytes is NULL");

    header h = {0};
    vrc_saved_mesh saved;
    vrc_allocator allocator;
    vrc_status status = read_header(bytes, size, &h, error);
    if (status == VRC_OK) status = check_kind(&h, error);
    if (status == VRC_OK) status = read_options(desc, h.flags, &saved.options, &allocator, error);
    if (status != VRC_OK) return status;

    saved.kind = (vrc_mesh_kind)h.kind, saved.saved_flags = h.flags;
    saved.geometry = section_at(bytes, HEADER_SIZE, (size_t)h.geometry_size);
    saved.cache = section_at(bytes, saved.geometry.size, (size_t)h.cache_size);
    status = vrc_find_saved_kind(h.kind)->load(&saved, out, error);
    if (status != VRC_ERROR_INVALID_ARGUMENT) return status;
    return vrc_fail(error, VRC_ERROR_FORMAT, "the saved geometry is invalid: %s",
                    error ? error->message : "");
}
