#include "core/desc.h"

#include "core/error.h"

#include <string.h>

/* No descriptor will come near this, so a larger struct_size is one that was never set. */
enum { MAX_DESC_SIZE = 4096 };

vrc_status vrc_read_desc(const void *user, void *out, size_t out_size, const char *name, vrc_error *error)
{
    memset(out, 0, out_size);
    if (!user) return VRC_OK;

    uint32_t size;
    memcpy(&size, user, sizeof size);
    if (size == 0 || size % sizeof size != 0 || size > MAX_DESC_SIZE)
        return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "struct_size is %lu: set it to sizeof(%s)",
                        (unsigned long)size, name);

    const unsigned char *bytes = user;
    for (size_t i = out_size; i < size; i++)
        if (bytes[i])
            return vrc_fail(error, VRC_ERROR_UNSUPPORTED, "%s sets a member that needs a newer libvrcollide",
                            name);
    memcpy(out, user, size < out_size ? size : out_size);
    return VRC_OK;
}
