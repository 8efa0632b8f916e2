/* The capsule instance of an attached walker. */
#include "motion/walker/walker_internal.h"

static vrc_character_shape shape_of(const vrc_walker *walker)
{
    const vrc_walker_params *params = &walker->params;
    const vrc_upright_capsule *capsule = &walker->pose.capsule;
    affine map = walker->frame ? *walker->frame : affine_identity();
    map.origin = vrc_to_world(walker->frame, vrc_params_position(params, capsule));
    return (vrc_character_shape){vrc_pose_round(&map), (float)double_max(capsule->radius - params->skin, 0),
                                 (float)(capsule->height - 2 * params->skin)};
}

vrc_status vrc_walker_attach(vrc_walker *walker, vrc_scene *scene, const vrc_instance_desc *desc,
                             vrc_instance *out)
{
    if (out) *out = (vrc_instance){0, 0};
    if (!walker || !scene || walker->member.character.scene) return VRC_ERROR_INVALID_ARGUMENT;
    const vrc_character_shape shape = shape_of(walker);
    const vrc_status status =
        vrc_character_add(&walker->member.character, scene, &shape, desc, &walker->allocator);
    if (out && status == VRC_OK) *out = walker->member.character.instance;
    return status;
}

void vrc_walker_place_instance(vrc_walker *walker)
{
    if (!walker->member.character.scene) return;
    const vrc_character_shape shape = shape_of(walker);
    vrc_character_place(&walker->member.character, &shape);
}

void vrc_walker_update_instance(vrc_walker *walker, bool is_teleport)
{
    vrc_walker_place_instance(walker);
    if (walker->member.character.scene) vrc_character_end_move(&walker->member.character, is_teleport);
}
