/* The renderer's materials for those of a vrc_model. */
#ifndef COMMON_MODEL_MATERIALS_H
#define COMMON_MODEL_MATERIALS_H

#include "renderer.h"

/* Uploads each texture once. The result is numbered as the model's materials, and is for free(). */
material *convert_materials(const renderer *r, const vrc_model *model, const char *path);

/* Whether a colour or an alpha of zero is meant, as in glTF. Exporters of the older formats write zeros for
 * what they do not use. */
bool means_zeros(const char *path);

#endif
