/* The .x and .vec readers: any input gives either a valid model or an error message. */
#include "fuzz/fuzz.h"
#include "model/invariants.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* Low limits keep each run short. */
    const vrc_load_desc desc = {.struct_size = sizeof desc,
                                .flags = size % 2 ? VRC_LOAD_KEEP_COORDINATES : 0,
                                .max_triangles = 100000,
                                .max_memory = 16 << 20,
                                .max_inflated_size = 1 << 20};
    vrc_model *model;
    vrc_error error;
    const char *fault = "";
    if (vrc_model_load_memory(data, size, &desc, &model, &error) == VRC_OK)
        fault = violated_invariant(model);
    else if (model || !*error.message)
        fault = "a refusal has a model or no message";
    if (*fault) {
        fprintf(stderr, "%s\n", fault);
        abort();
    }
    vrc_model_destroy(model);
    return 0;
}
