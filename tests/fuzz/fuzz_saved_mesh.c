/* A saved mesh, and every query on whatever loads. Few mutations would pass the frame, so the sizes and the
 * checksum are made to fit. */
#include "fuzz/fuzz.h"
#include "large/saved_bytes.h"

#include <stdlib.h>
#include <string.h>

/* The kernel that the cache suits, as far as this processor has it. */
static vrc_kernel kernel_for(saved_bytes saved)
{
    const size_t offset = saved_cache_offset(saved) + 4;
    const uint32_t width = offset < saved.size - 4 ? saved_word(saved, offset) : 0;
    const vrc_kernel kernel = width == 4 ? VRC_KERNEL_SSE2 : width == 8 ? VRC_KERNEL_AVX2 : VRC_KERNEL_BEST;
    return vrc_kernel_is_supported(kernel) ? kernel : VRC_KERNEL_BEST;
}

/* What loads must save to bytes that load as the same mesh. */
static void save_again(const vrc_mesh *mesh, const vrc_build_desc *desc)
{
    const saved_bytes first = save_mesh(mesh);
    vrc_mesh *loaded;
    if (vrc_mesh_load_memory(first.data, first.size, desc, &loaded, NULL) != VRC_OK) abort();
    const saved_bytes second = save_mesh(loaded);
    if (second.size != first.size || memcmp(first.data, second.data, first.size) != 0) abort();
    vrc_mesh_destroy(loaded);
    free(second.data);
    free(first.data);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const saved_bytes saved = copy_bytes(data, size);
    vrc_build_desc desc = {.struct_size = sizeof desc};
    if (size >= SAVED_HEADER_BYTES + SAVED_CHECKSUM_BYTES) {
        const size_t cache_end = size - SAVED_CHECKSUM_BYTES;
        if (saved_cache_offset(saved) <= cache_end)
            set_saved_word(saved, SAVED_CACHE_SIZE, (uint32_t)(cache_end - saved_cache_offset(saved)));
        fit_checksum(saved);
        desc.kernel = kernel_for(saved);
    }
    vrc_mesh *mesh;
    vrc_error error;
    if (vrc_mesh_load_memory(saved.data, size, &desc, &mesh, &error) == VRC_OK) {
        exercise_mesh(mesh);
        save_again(mesh, &desc);
    } else if (mesh || !error.message[0]) {
        abort();
    }
    vrc_mesh_destroy(mesh);
    free(saved.data);
    return 0;
}
