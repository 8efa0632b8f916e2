#include "fuzz/fuzz.h"
#include "world/fake_reader.h"

#include <stdlib.h>

static void require(bool condition)
{
    if (!condition) abort();
}

static void check_object(vrc_world *world, const vrc_world_object *object)
{
    const vrc_scene *scene = vrc_world_scene(world);
    if (object->name[0]) require(vrc_world_find_object(world, object->name) == object);
    if (vrc_scene_mesh(scene, object->instance))
        require(vrc_world_instance_object(world, scene, object->instance) == object);
    if (!object->parent) require(vrc_world_move(world, object, &object->local) == VRC_OK);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fake_reader reader = {0};
    const vrc_world_desc desc = fake_reader_desc(&reader);
    vrc_world *world;
    vrc_error error;
    const vrc_status status = vrc_world_load_memory(data, size, "a/b.world", &desc, &world, &error);
    require(status == error.status && status != VRC_ERROR_OUT_OF_MEMORY);
    require(status == VRC_OK ? world != NULL : !world && error.message[0]);
    for (size_t i = 0; i < vrc_world_object_count(world); i++)
        check_object(world, vrc_world_object_at(world, i));
    vrc_world_destroy(world);
    return 0;
}
