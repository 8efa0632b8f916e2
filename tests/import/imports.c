#include "imports.h"

#include "model/invariants.h"
#include "model/text.h"

#include <stdlib.h>
#include <string.h>

const char *saved(const char *path, const char *content)
{
    text t = {0};
    text_repeat(&t, content, 1);
    text_save(&t, path);
    free(t.bytes);
    return path;
}

vrc_model *import(const char *path, const vrc_load_desc *desc)
{
    vrc_model *model;
    vrc_error error;
    if (vrc_model_import(path, desc, &model, &error) != VRC_OK) fail_msg("%s", error.message);
    assert_string_equal(violated_invariant(model), "");
    return model;
}

void assert_warns(const vrc_model *model, const char *words)
{
    for (size_t i = 0; i < vrc_model_warning_count(model); i++)
        if (strstr(vrc_model_warning(model, i), words)) return;
    fail_msg("no warning contains \"%s\"", words);
}
