/* The public functions on AABBs. */
#include "math/aabb.h"

static vrc_aabb read_aabb(const vrc_aabb *box) { return box && !aabb_is_empty(*box) ? *box : aabb_empty(); }

vrc_aabb vrc_aabb_union(const vrc_aabb *a, const vrc_aabb *b)
{
    return aabb_union(read_aabb(a), read_aabb(b));
}
