/* Frustum and occlusion culling of boxes, for the renderer's own files. */
#ifndef COMMON_VISIBILITY_H
#define COMMON_VISIBILITY_H

#include "renderer.h"

/* The farthest depth in each tile of a view. Start with all zeros, and free() the depths. */
typedef struct depth_tiles {
    float *depths;
    size_t capacity;
    int width, height; /* Of the view, in pixels. With a width of zero, the tiles hide nothing. */
} depth_tiles;

/* Reads an area of the bound depth buffer. This waits for all drawing, so it pays only in software. */
void depth_tiles_read(depth_tiles *tiles, viewport area);

/* False if a box is outside the clip volume, or behind all the tiles that it covers. */
bool box_may_be_seen(const vrc_aabb *box, const vrc_mat4 *to_clip, const depth_tiles *tiles);

#endif
