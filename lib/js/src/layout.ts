// The byte offsets of the C structs' members in wasm32, and the C constants. The build turns each entry into a
// static assertion against the headers, so a wrong number does not compile.

export const enum vrc_vec3 { x = 0, y = 4, z = 8, sizeof = 12 }
export const enum vrc_quat { x = 0, y = 4, z = 8, w = 12, sizeof = 16 }
export const enum vrc_mat4 { m = 0, sizeof = 64 }
export const enum vrc_aabb { min = 0, max = 12, sizeof = 24 }
export const enum vrc_ray { origin = 0, t_min = 12, direction = 16, t_max = 28, sizeof = 32 }
export const enum vrc_sphere { center = 0, radius = 12, sizeof = 16 }
export const enum vrc_capsule { a = 0, b = 12, radius = 24, sizeof = 28 }
export const enum vrc_obb { center = 0, half_size = 12, rotation = 24, sizeof = 40 }
export const enum vrc_instance { index = 0, generation = 4, sizeof = 8 }
export const enum vrc_error { message = 4, sizeof = 272 }
export const enum vrc_hit {
    t = 0, position = 4, normal = 16, triangle = 28, instance = 32, u = 40, v = 44, face_normal = 48, back_face = 60,
    sizeof = 64,
}
export const enum vrc_contact {
    depth = 0, position = 4, normal = 16, triangle = 28, instance = 32, face_normal = 40, sizeof = 52,
}
export const enum vrc_mesh_desc {
    vertex_count = 4, triangle_count = 8, positions = 16, indices = 20, flags = 40, sizeof = 48,
}
export const enum vrc_instance_desc { layers = 4, transform = 8, flags = 24, sizeof = 32 }
export const enum vrc_filter { layers = 4, ignore = 8, only = 16, accept = 24, flags = 32, sizeof = 40 }
export const enum vrc_walker_desc {
    position = 4, radius = 16, height = 20, step_height = 24, max_slope = 28, crouch_height = 32, eye_height = 36,
    gravity = 40, flags = 44, braking = 52, air_braking = 56, sizeof = 60,
}
export const enum vrc_walker_input { velocity = 4, jump_speed = 16, crouch = 20, filter = 24, flags = 32, sizeof = 40 }
export const enum vrc_walker_report {
    position = 0, eye = 12, velocity = 24, capsule = 36, ground_normal = 64, ground = 76, ground_triangle = 84,
    turn = 88, grounded = 92, crouched = 93, crushed = 94, landing_speed = 96, ground_velocity = 100, momentum = 112,
    up = 124,
}
export const enum vrc_walker_state { sizeof = 256 }
export const enum vrc_arc { origin = 0, velocity = 12, gravity = 24, duration = 28, sizeof = 32 }
export const enum vrc_landing { hit = 0, place = 64, sizeof = 76 }
export const enum vrc_floor_map_desc {
    cell_size = 4, walker = 8, filter = 12, bounds = 16, progress = 24, max_drop = 36, max_columns = 40, sizeof = 44,
}
export const enum vrc_floor_region { area = 0, covered_area = 4, bounds = 8, start = 32, heading = 44 }

/* eslint-disable @typescript-eslint/no-duplicate-enum-values -- These are several C enums. */
/** Each stands for the C constant with the prefix VRC_. */
export const enum VRC {
    OK = 0, ERROR_INVALID_ARGUMENT = 1, ERROR_OUT_OF_MEMORY = 2, ERROR_FORMAT = 4, ERROR_LIMIT = 5,
    ERROR_UNSUPPORTED = 6, ERROR_STALE_HANDLE = 7,
    MAX_TRIANGLES = 200000000,
    MESH_SOLID = 1,
    INSTANCE_SENSOR = 1, INSTANCE_ONE_WAY = 2,
    FILTER_FRONT_FACES = 1, FILTER_IGNORE_LEAVING = 2, FILTER_SENSORS = 4,
    WALKER_NO_STEPS = 1, WALKER_NO_GRAVITY = 2, WALKER_INPUT_FLY = 1,
}
