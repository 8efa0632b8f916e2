/* The element types of a Direct3D 9 vertex declaration (D3DDECLTYPE). */
#ifndef VRC_MODEL_X_VERTEX_ELEMENT_H
#define VRC_MODEL_X_VERTEX_ELEMENT_H

#include "core/floating_point.h"

#include <stdbool.h>
#include <stdint.h>

enum { X_FLOAT2 = 1, X_FLOAT3 = 2, X_D3DCOLOR = 4, X_ELEMENT_TYPES = 18 };

typedef struct x_element_type {
    unsigned char components, bits; /* The bits are those of one component. */
    bool is_float, is_signed, is_normalized;
} x_element_type;

extern const x_element_type vrc_x_element_types[X_ELEMENT_TYPES];

/* In 32-bit words. */
static inline uint32_t x_element_size(const x_element_type *type)
{
    return ((uint32_t)type->components * type->bits + 31) / 32;
}

/* Components that the type lacks are taken from (0, 0, 0, 1). A colour comes as red, green, blue, alpha. */
void vrc_x_unpack_element(uint32_t type, const uint32_t *words, float out[4]);

#endif
