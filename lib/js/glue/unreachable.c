/* Replaces the calls into those parts of the library that JavaScript cannot reach, so that the linker leaves
 * them out. The build gives the linker a --wrap option for each REPLACE in this file. */
#include "core/error.h"
#include "mesh/compact.h"
#include "motion/walker/walker_internal.h"

#include <vrcollide/height_field.h>

#ifdef __wasm__
/* The declaration makes the compiler check the replacement's type. */
#define REPLACE(name) __typeof__(name) __wrap_##name

/* Without vrc_walker_attach(), no walker has an instance or a neighbour. */
REPLACE(vrc_scene_has_characters);
bool __wrap_vrc_scene_has_characters(const vrc_scene *scene) { return false; }

REPLACE(vrc_walker_update_instance);
void __wrap_vrc_walker_update_instance(vrc_walker *walker, bool is_teleport) {}

REPLACE(vrc_find_neighbours);
void __wrap_vrc_find_neighbours(const vrc_walker_env *env, const vrc_upright_capsule *capsule,
                                bool is_airborne)
{
    __builtin_trap();
}

REPLACE(vrc_part_from_neighbours);
dvec3 __wrap_vrc_part_from_neighbours(const vrc_neighbours *neighbours, dvec3 velocity, double time)
{
    __builtin_trap();
}

REPLACE(vrc_neighbours_overlap);
bool __wrap_vrc_neighbours_overlap(const vrc_walker_env *env, const vrc_upright_capsule *capsule,
                                   vrc_world_dtriangle *deepest)
{
    __builtin_trap();
}

REPLACE(vrc_has_neighbour_in);
bool __wrap_vrc_has_neighbour_in(const vrc_walker_env *env, const vrc_upright_capsule *region)
{
    __builtin_trap();
}

/* Without vrc_scene_set_mesh(), no ground changes its shape. */
REPLACE(vrc_walker_follow_deformed_ground);
void __wrap_vrc_walker_follow_deformed_ground(vrc_walker_context *ctx, const vrc_scene_sync *sync) {}

/* The kernel is compiled with VRC_NO_PACKED_FORMATS, and only a saved mesh can ask for one. A compact mesh
 * stays plain, which gives the same results. */
REPLACE(vrc_compact_mesh);
bool __wrap_vrc_compact_mesh(vrc_mesh *mesh) { return true; }

REPLACE(vrc_mesh_create_height_field);
vrc_status __wrap_vrc_mesh_create_height_field(const vrc_height_field_desc *desc, vrc_mesh **out,
                                               vrc_error *error)
{
    return vrc_fail(error, VRC_ERROR_UNSUPPORTED, "the npm package has no height fields");
}
#endif
