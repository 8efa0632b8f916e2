#include "textures.h"

#include "color.h"
#include "util.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>

static const color IVORY = {0.98f, 0.96f, 0.9f, 1}, INK = {0.1f, 0.1f, 0.12f, 1};

/* From a function of u and v, which run from 0 to 1. */
static texture make_texture(int size, color (*color_at)(float u, float v))
{
    unsigned char *pixels = allocate((size_t)size * (size_t)size, 4), *pixel = pixels;
    for (int y = 0; y < size; y++)
        for (int x = 0; x < size; x++) {
            const color c = color_at(((float)x + 0.5f) / (float)size, ((float)y + 0.5f) / (float)size);
            const float channels[4] = {c.r, c.g, c.b, c.a};
            for (int i = 0; i < 4; i++) *pixel++ = (unsigned char)(255 * clamp(channels[i], 0, 1));
        }
    const texture picture = texture_from_pixels(pixels, size, size);
    free(pixels);
    return picture;
}

static float hash(uint32_t x, uint32_t y)
{
    uint32_t bits = x * 0x9e3779b1u + y * 0x7f4a7c15u + 1;
    for (int iteration = 0; iteration < 2; iteration++) bits = (bits ^ (bits >> 15)) * 0x2c1b3c6du;
    return (float)(bits >> 8) / (1 << 24);
}

static float ease(float from, float to, float t) { return from + (to - from) * t * t * (3 - 2 * t); }

/* Smooth noise from 0 to 1 on a lattice that wraps round. */
static float noise(float u, float v, uint32_t across, uint32_t down)
{
    const float x = u * (float)across, y = v * (float)down;
    const uint32_t left = (uint32_t)x, top = (uint32_t)y, right = (left + 1) % across,
                   bottom = (top + 1) % down;
    return ease(ease(hash(left, top), hash(right, top), x - (float)left),
                ease(hash(left, bottom), hash(right, bottom), x - (float)left), y - (float)top);
}

static color wood_at(float u, float v)
{
    const float years = 34 * v + 7 * noise(u, v, 2, 7) + 1.2f * noise(u, v, 6, 22);
    const float season = years - floorf(years),
                ring = ease(0, 1, season < 0.8f ? season / 0.8f : (1 - season) / 0.2f);
    const float dark = 0.4f * ring * ring + 0.3f * noise(u, v, 24, 500) + 0.3f * noise(u, v, 3, 16);
    return rgb(0.97f - 0.2f * dark, 0.85f - 0.28f * dark, 0.65f - 0.32f * dark);
}

static color ball_at(float u, float v)
{
    if (fabsf(v - 0.5f) < 0.03f) return INK;
    return ((int)(4 * u) + (int)(2 * v)) % 2 ? rgb(0.86f, 0.1f, 0.09f) : IVORY;
}

static color chequers_at(float u, float v) { return ((int)(4 * u) + (int)(4 * v)) % 2 ? INK : IVORY; }

texture wood_texture(void) { return make_texture(1024, wood_at); }

texture ball_texture(void) { return make_texture(128, ball_at); }

texture chequer_texture(void) { return make_texture(64, chequers_at); }
