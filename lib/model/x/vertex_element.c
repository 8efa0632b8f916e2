#include "model/x/vertex_element.h"

#include "core/compiler.h"

#include <math.h>
#include <string.h>

const x_element_type vrc_x_element_types[X_ELEMENT_TYPES] = {
    {1, 32, true, true, false},   /* FLOAT1 */
    {2, 32, true, true, false},   /* FLOAT2 */
    {3, 32, true, true, false},   /* FLOAT3 */
    {4, 32, true, true, false},   /* FLOAT4 */
    {4, 8, false, false, true},   /* D3DCOLOR */
    {4, 8, false, false, false},  /* UBYTE4 */
    {2, 16, false, true, false},  /* SHORT2 */
    {4, 16, false, true, false},  /* SHORT4 */
    {4, 8, false, false, true},   /* UBYTE4N */
    {2, 16, false, true, true},   /* SHORT2N */
    {4, 16, false, true, true},   /* SHORT4N */
    {2, 16, false, false, true},  /* USHORT2N */
    {4, 16, false, false, true},  /* USHORT4N */
    {3, 10, false, false, false}, /* UDEC3 */
    {3, 10, false, true, true},   /* DEC3N */
    {2, 16, true, true, false},   /* FLOAT16_2 */
    {4, 16, true, true, false},   /* FLOAT16_4 */
    {0, 0, false, false, false},  /* UNUSED */
};

static float half_to_float(uint32_t bits)
{
    const int exponent = (int)(bits >> 10 & 31);
    const float fraction = (float)(bits & 1023);
    if (exponent == 31) return NAN;
    const float magnitude = exponent ? ldexpf(1024 + fraction, exponent - 25) : ldexpf(fraction, -24);
    return bits >> 15 ? -magnitude : magnitude;
}

static float unpack_component(const x_element_type *type, const uint32_t *words, unsigned index)
{
    float value;
    if (type->bits == 32) return *(float *)memcpy(&value, words + index, sizeof value);
    const unsigned first = index * type->bits;
    const uint32_t mask = (1u << type->bits) - 1, bits = words[first / 32] >> first % 32 & mask;
    if (type->is_float) return half_to_float(bits);
    const uint32_t largest = type->is_signed ? mask / 2 : mask;
    value = bits > largest ? (float)bits - (float)(mask + 1) : (float)bits;
    return type->is_normalized ? fmaxf(value / (float)largest, -1) : value;
}

void vrc_x_unpack_element(uint32_t type, const uint32_t *words, float out[4])
{
    const x_element_type *format = &vrc_x_element_types[type];
    for (unsigned i = 0; i < 4; i++) {
        const unsigned stored = type == X_D3DCOLOR && i < 3 ? 2 - i : i; /* Blue is the lowest byte. */
        out[i] = i < format->components ? unpack_component(format, words, stored) : (float)(i == 3);
    }
}
