import {
    vrc_aabb, vrc_error, vrc_filter, vrc_hit, vrc_instance, vrc_landing, vrc_mat4, vrc_obb, vrc_ray, vrc_vec3,
    vrc_walker_desc,
} from './layout.js';

export const enum Batch { RAYS = 512 }

/**
 * The addresses of a call's arguments and results. The linker puts the library's own data after END, so these are
 * constants. The optimiser assumes that the first 1024 bytes are unused.
 */
export const enum At {
    ERROR = 1024,
    FILTER = ERROR + vrc_error.sizeof,
    /** Any descriptor or walker input. */
    DESC = FILTER + vrc_filter.sizeof,
    MATRIX = DESC + 128,
    INSTANCE = MATRIX + vrc_mat4.sizeof,
    /** Any ray, arc or shape. The box is the largest. */
    SHAPE = INSTANCE + vrc_instance.sizeof,
    BOUNDS = SHAPE + vrc_obb.sizeof,
    VECTOR = BOUNDS + vrc_aabb.sizeof,
    WALKER_DESC = VECTOR + vrc_vec3.sizeof,
    /** Any single result. The landing is the largest. */
    RESULT = WALKER_DESC + vrc_walker_desc.sizeof,
    USED = RESULT + vrc_landing.sizeof,
    RAYS = (USED + 63) & ~63,
    /** The hits of a batch, a list or a saved state. */
    LIST = RAYS + Batch.RAYS * vrc_ray.sizeof,
    END = LIST + Batch.RAYS * vrc_hit.sizeof,
}
