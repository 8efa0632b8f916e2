#include "imports.h"

#include "core/file.h"
#include "core/memory.h"
#include "model/invariants.h"

#include <string.h>

void save_bytes(const char *path, const void *bytes, size_t size)
{
    remove(path); /* Some file systems flush a file that is truncated and written again. */
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

const char *saved(const char *path, const char *content)
{
    save_bytes(path, content, strlen(content));
    return path;
}

const char *saved_json(const char *path, const char *content)
{
    char json[4096];
    assert_true(snprintf(json, sizeof json, "%s", content) < (int)sizeof json);
    for (char *quote = json; (quote = strchr(quote, '\'')) != NULL;) *quote = '"';
    return saved(path, json);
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

static void assert_imports_or_explains(const char *path, const char *bytes, size_t size)
{
    save_bytes(path, bytes, size);
    vrc_model *model;
    vrc_error error;
    if (vrc_model_import(path, NULL, &model, &error) == VRC_OK)
        assert_string_equal(violated_invariant(model), "");
    else
        assert_true(strlen(error.message) > strlen(path) + strlen(": "));
    vrc_model_destroy(model);
}

void assert_survives_damage(const char *path, const char *copy_path)
{
    vrc_allocator allocator;
    char *bytes;
    size_t size;
    assert_ok(vrc_choose_allocator(NULL, &allocator, NULL));
    assert_ok(vrc_read_file(path, &allocator, SIZE_MAX, &bytes, &size, NULL));
    for (size_t i = 0; i < size; i++) {
        assert_imports_or_explains(copy_path, bytes, i);
        for (int bit = 1; bit <= 8; bit *= 8) { /* These turn most digits into other digits. */
            bytes[i] = (char)(bytes[i] ^ bit);
            assert_imports_or_explains(copy_path, bytes, size);
            bytes[i] = (char)(bytes[i] ^ bit);
        }
    }
    vrc_release(&allocator, bytes);
}
