/* Loading and measuring models. Any failure fails the running test. */
#ifndef TESTS_MODEL_MODELS_H
#define TESTS_MODEL_MODELS_H

#include "support/check.h"
#include "support/reference.h"

#define X_HEADER "xof 0303txt 0032\n"

/* The values of a mesh that is one triangle with an area of 6, and of one that is two with 12 in all. */
#define TRIANGLE " 3; 0;0;0;, 0;3;0;, 4;0;0;; 1; 3;0,1,2;; "
#define TWO_TRIANGLES " 4; 0;0;0;, 0;3;0;, 4;3;0;, 4;0;0;; 2; 3;0,1,2;, 3;0,2,3;; "
#define MOVED(x, y, z) " FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, " #x "," #y "," #z ",1;; } "
#define WHITE " 1;1;1;1;; 0; 0;0;0;; 0;0;0;; "

extern const vrc_load_desc keep_coordinates;

/* These keep the file's coordinates, and check all that the header promises of a model. */
vrc_model *load_bytes(const void *bytes, size_t size);
vrc_model *load_text(const char *text);

/* Asserts that a text is refused with this status, and returns the error. `desc` may be NULL. */
vrc_error load_error(const char *text, const vrc_load_desc *desc, vrc_status status);

typedef vrc_status path_loader(const char *path, const vrc_load_desc *desc, vrc_model **out,
                               vrc_error *error);

/* Asserts that a load fails with this status and a message that contains `message`. */
void assert_refused(path_loader *load, const char *path, const vrc_load_desc *desc, vrc_status status,
                    const char *message);

/* Fails each allocation of a load in turn. */
void assert_handles_failed_allocations(path_loader *load, const char *path);

typedef struct model_totals {
    size_t triangles;
    double area;
    double volume; /* Positive where closed surfaces face outwards. */
} model_totals;

model_totals totals_of(const vrc_model *model);

/* One triangle of a part, in model space. */
dtriangle triangle_of(const vrc_part *part, uint32_t index);

/* Asserts that two models have the same frames, parts and materials, bit for bit. */
void assert_same_model(const vrc_model *a, const vrc_model *b);

#endif
