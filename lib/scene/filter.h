/* Filter reading and result ordering, shared by scene queries, the walker, the ball and bodies. */
#ifndef VRC_SCENE_FILTER_H
#define VRC_SCENE_FILTER_H

#include "core/compiler.h"
#include "core/desc.h"

#include <string.h>
#include <vrcollide/scene.h>

/* The size of the filter of version 1.0. A filter whose struct_size is zero has this size. */
#define VRC_FIRST_FILTER_SIZE (offsetof(vrc_filter, flags) + sizeof(uint64_t))

/* A private bit of vrc_filter::flags. With it, an instance that has VRC_INSTANCE_ONE_WAY is met only from the
 * front, or from outside if it is solid. A triangle must have in front of it a ray's origin, an overlap's
 * centre, or the whole of a swept sphere or capsule at its start, to within 1/16 of the radius. */
#define VRC_FILTER_ONE_WAY (UINT64_C(1) << 63)

/* A private bit of vrc_filter::flags, which hides the instances of attached walkers. */
#define VRC_FILTER_NO_CHARACTERS (UINT64_C(1) << 62)

/* Copies a caller's filter to one of full size. NULL passes everything. */
VRC_INLINE vrc_status vrc_read_filter(const vrc_filter *user, vrc_filter *filter, vrc_error *error)
{
    vrc_status status = VRC_OK;
    *filter = (vrc_filter){0};
    if (user && user->struct_size && user->struct_size != VRC_FIRST_FILTER_SIZE)
        status = vrc_read_desc(user, filter, sizeof *filter, "vrc_filter", error);
    else if (user)
        memcpy(filter, user, VRC_FIRST_FILTER_SIZE);
    filter->struct_size = sizeof *filter;
    return status;
}

/* The sort key that breaks ties between results: instance index, then triangle index. */
VRC_INLINE uint64_t vrc_triangle_order(vrc_instance instance, uint32_t triangle)
{
    return (uint64_t)instance.index << 32 | triangle;
}

#endif
