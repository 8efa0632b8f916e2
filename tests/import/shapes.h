/* Imports a file and checks its surface. */
#ifndef TESTS_IMPORT_SHAPES_H
#define TESTS_IMPORT_SHAPES_H

#include "imports.h"
#include "model/text.h"

#include <stdlib.h>

typedef struct shape {
    double area;
    vrc_vec3 min, max;
} shape;

static inline void assert_shape(const char *path, shape expected)
{
    vrc_model *model = import(path, NULL);
    const vrc_aabb box = vrc_model_bounds(model);
    assert_near(totals_of(model).area, expected.area, 1e-4);
    assert_vec3_near(box.min, expected.min.x, expected.min.y, expected.min.z, 1e-5);
    assert_vec3_near(box.max, expected.max.x, expected.max.y, expected.max.z, 1e-5);
    vrc_model_destroy(model);
}

/* Saves a text, frees it and returns the path. */
static inline const char *saved_text(const char *path, text t)
{
    text_save(&t, path);
    free(t.bytes);
    return path;
}

/* Checks an ASCII file as it is, with other line ends, with a byte-order mark, and as UTF-16. */
static inline void assert_shape_however_saved(const char *path, const char *content, shape expected)
{
    assert_shape(saved(path, content), expected);
    assert_shape(saved_text(path, text_replacing(content, "\n", "\r\n")), expected);
    text marked = {0};
    text_add(&marked, "\xef\xbb\xbf%s", content);
    assert_shape(saved_text(path, marked), expected);
    for (int is_big_endian = 0; is_big_endian < 2; is_big_endian++) {
        text wide = {0};
        text_append(&wide, is_big_endian ? "\xfe\xff" : "\xff\xfe", 2);
        for (const char *c = content; *c; c++) text_append(&wide, (char[]){*c, 0, *c} + is_big_endian, 2);
        assert_shape(saved_text(path, wide), expected);
    }
}

static inline void assert_broken(const char *path, const char *message)
{
    assert_refused(vrc_model_import, path, NULL, VRC_ERROR_FORMAT, message);
}

#endif
