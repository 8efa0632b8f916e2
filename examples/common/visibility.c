#include "visibility.h"

#include <math.h>

#include "gl.h"
#include "util.h"

enum { TILE = 8 }; /* Pixels a side. */

/* Covers the rounding of depths and the largest depth bias. */
#define DEPTH_MARGIN 4e-6f

static int column_count(const depth_tiles *tiles) { return (tiles->width + TILE - 1) / TILE; }

void depth_tiles_read(depth_tiles *tiles, viewport area)
{
    tiles->width = area.width;
    tiles->height = area.height;
    tiles->depths =
        reserve(tiles->depths, &tiles->capacity, (size_t)area.width * (size_t)area.height, sizeof(float));
    glReadPixels(area.x, area.y, area.width, area.height, GL_DEPTH_COMPONENT, GL_FLOAT, tiles->depths);
    /* A tile overwrites only a pixel that has been read. */
    const float *pixel = tiles->depths;
    for (int y = 0; y < area.height; y++) {
        float *tile = &tiles->depths[(size_t)(y / TILE) * (size_t)column_count(tiles)];
        for (int x = 0; x < area.width; tile++) {
            float farthest = y % TILE ? *tile : 0;
            for (const int end = x + TILE; x < end && x < area.width; x++, pixel++)
                farthest = *pixel > farthest ? *pixel : farthest;
            *tile = farthest;
        }
    }
}

/* The tile at a device coordinate, moved by some pixels. */
static int tile_at(float coordinate, float margin, int size)
{
    return (int)clamp((coordinate + 1) / 2 * (float)size + margin, 0, (float)size - 1) / TILE;
}

bool box_may_be_seen(const vrc_aabb *box, const vrc_mat4 *to_clip, const depth_tiles *tiles)
{
    float low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    unsigned outside_of_all = ~0u;
    bool passes_near_plane = false;
    for (int i = 0; i < 8; i++) {
        const vrc_vec3 p = box_corner(*box, i);
        const float *m = to_clip->m, w = m[3] * p.x + m[7] * p.y + m[11] * p.z + m[15];
        unsigned outside = 0;
        for (int k = 0; k < 3; k++) {
            const float value = m[k] * p.x + m[4 + k] * p.y + m[8 + k] * p.z + m[12 + k];
            outside |= (value < -w ? 1u : value > w ? 2u : 0u) << 2 * k;
            passes_near_plane |= k == 2 && !(value > -w && w > 0);
            low[k] = fminf(low[k], value / w);
            high[k] = fmaxf(high[k], value / w);
        }
        outside_of_all &= outside;
    }
    if (outside_of_all) return false;
    if (passes_near_plane || tiles->width == 0) return true;

    const int left = tile_at(low[0], -1, tiles->width), right = tile_at(high[0], 1, tiles->width);
    for (int y = tile_at(low[1], -1, tiles->height); y <= tile_at(high[1], 1, tiles->height); y++)
        for (int x = left; x <= right; x++)
            if (tiles->depths[y * column_count(tiles) + x] + DEPTH_MARGIN >= (low[2] + 1) / 2) return true;
    return false;
}
