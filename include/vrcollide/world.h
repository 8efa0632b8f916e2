/** @file
 * Collision meshes from models and from several vertex arrays, and levels from .world files.
 * Only the library creates the structs that the accessors return, so later versions may add members. */
#ifndef VRCOLLIDE_WORLD_H
#define VRCOLLIDE_WORLD_H

#include "model.h"
#include "scene.h"

#ifdef __cplusplus
extern "C" {
#endif

/** @name Meshes from models
 * @{ */

/** Builds one collision mesh, with its BVH, from all of a model's triangles in model space. Triangles are
 * indexed in the order of the parts. The model is not needed afterwards. The errors are those of
 * vrc_mesh_create(). On failure, `out` receives NULL. */
VRC_API vrc_status vrc_mesh_from_model(const vrc_model *model, vrc_mesh **out, vrc_error *error);

/** Like vrc_mesh_from_model(), with options. `desc` may be NULL. */
VRC_API vrc_status vrc_mesh_from_model_with(const vrc_model *model, const vrc_build_desc *desc,
                                            vrc_mesh **out, vrc_error *error);

/** Maps a triangle index of a mesh from vrc_mesh_from_model() to its part, which gives its material. Returns
 * NULL if the index is out of range. `part_triangle` receives the index within the part, and may be NULL. The
 * time is linear in the number of parts. */
VRC_API const vrc_part *vrc_model_triangle_part(const vrc_model *model, uint32_t triangle,
                                                uint32_t *part_triangle);

/** Like vrc_mesh_from_model_with(), from only some of the parts. `parts` holds `count` indices for
 * vrc_model_part(). Triangles are indexed in the order of that list. @since 1.1 */
VRC_API vrc_status vrc_mesh_from_model_parts(const vrc_model *model, const uint32_t *parts, size_t count,
                                             const vrc_build_desc *desc, vrc_mesh **out, vrc_error *error);

/** Like vrc_model_triangle_part(), for a mesh that vrc_mesh_from_model_parts() made from the same list.
 * @since 1.1 */
VRC_API const vrc_part *vrc_model_triangle_part_among(const vrc_model *model, const uint32_t *parts,
                                                      size_t count, uint32_t triangle,
                                                      uint32_t *part_triangle);

/** @}
 * @name Meshes from several vertex arrays
 * @{ */

/** One of the caller's triangle lists, and its place in a merged mesh. The arrays are as in vrc_mesh_desc. It
 * is an array element, so it never gains members.
 * @since 1.1 */
typedef struct vrc_mesh_part {
    const void *positions;     /**< Three floats each. */
    const void *indices;       /**< Three per triangle. If NULL, consecutive vertices are used. */
    const vrc_mat4 *transform; /**< From the positions to mesh space; by default the identity. */
    uint32_t vertex_count;     /**< The number of positions. */
    uint32_t triangle_count;   /**< May be zero. */
    uint32_t position_stride;  /**< Bytes from one position to the next; by default 12. */
    uint32_t index_size;       /**< Bytes in an index: 2, or by default 4. */
} vrc_mesh_part;

/** Builds one mesh from `count` parts. Triangles are indexed in the order of the parts. Under a mirroring
 * transform, each triangle's second and third corners are swapped, so that a part's outside stays its front.
 * The errors are those of vrc_mesh_create(), and the message names the part. On failure, `out` receives NULL.
 * `desc` may be NULL. @since 1.1 */
VRC_API vrc_status vrc_mesh_from_parts(const vrc_mesh_part *parts, size_t count, const vrc_build_desc *desc,
                                       vrc_mesh **out, vrc_error *error);

/** Like vrc_model_triangle_part(), for a mesh that vrc_mesh_from_parts() made from the same list. It reads
 * only each part's triangle_count, so the vertex arrays may have been freed. @since 1.1 */
VRC_API const vrc_mesh_part *vrc_mesh_triangle_part(const vrc_mesh_part *parts, size_t count,
                                                    uint32_t triangle, uint32_t *part_triangle);

/** @} */

/** A loaded .world file. It owns its scenes, its models and everything that its functions return. Those
 * pointers stay valid until it is destroyed. Names are never NULL. Name lookup ignores ASCII case. */
typedef struct vrc_world vrc_world;

/** Bits of vrc_world_desc::flags. */
enum {
    /** For a server: loads only collision models, and treats every object as hidden. */
    VRC_WORLD_COLLISION_ONLY = 1
};

/** A file's bytes or an image's pixels, as a callback of vrc_world_desc gives them. The library creates it,
 * with all members zero. @since 1.1 */
typedef struct vrc_world_data {
    void *bytes;      /**< For an image: a uint16_t of grey for each pixel, row by row from the top left. */
    size_t size;      /**< In bytes. */
    uint32_t columns; /**< The width of an image. */
    uint32_t rows;    /**< The height of an image. */
    /** If set, it is called with `bytes` when the library has finished with them, also after a failure. */
    void (*release)(void *bytes);
} vrc_world_data;

/** Options for loading a world. */
typedef struct vrc_world_desc {
    uint32_t struct_size; /**< sizeof(vrc_world_desc). */
    uint32_t flags;       /**< VRC_WORLD_ bits. */
    /** Replaces vrc_model_load(), to read other formats or an archive. It is called once for each file, on
     * the calling thread. The path includes the world's folder and uses `/` as its separator. Only `user` may
     * be NULL. The world takes ownership of the model. */
    vrc_status (*read_model)(void *user, const char *path, const vrc_load_desc *desc, vrc_model **out,
                             vrc_error *error);
    void *user;                     /**< Passed to each callback. */
    const vrc_load_desc *load;      /**< For each model. If it names no allocator, it gets the one below. */
    const vrc_allocator *allocator; /**< By default malloc and free. */
    const vrc_tasks *tasks;         /**< For building meshes; by default one thread does. */
    vrc_kernel kernel;              /**< For the meshes and scenes; by default the fastest. */
    uint32_t max_file_size;         /**< Bytes in the .world file; by default 256 MiB. */
    /** Reads a saved mesh or a raw height field, and is called like read_model. By default the library opens
     * the file, of up to vrc_load_desc::max_file_size bytes. If read_model is set, there is no default, so
     * that no file is opened without the caller's consent. @since 1.1 */
    vrc_status (*read_file)(void *user, const char *path, vrc_world_data *out, vrc_error *error);
    /** Reads and decodes the image of a height field, and is called like read_model. There is no default.
     * @since 1.1 */
    vrc_status (*read_image)(void *user, const char *path, vrc_world_data *out, vrc_error *error);
} vrc_world_desc;

/** A `model` statement. A shape, a hull, a saved mesh or a height field has a mesh and no vrc_model. Under
 * VRC_WORLD_COLLISION_ONLY, `model` and `mesh` are NULL. This struct may grow. */
typedef struct vrc_world_model {
    const char *name;                 /**< The model's name in the file. */
    const char *path;                 /**< The visible file, or empty. Textures are relative to it. */
    const vrc_model *model;           /**< What to draw, or NULL. */
    const vrc_mesh *mesh;             /**< The visible mesh. Draw it if `model` is NULL. */
    const vrc_model *collision_model; /**< The model of `collision_mesh`, or NULL. */
    const vrc_mesh *collision_mesh;   /**< What to collide with; NULL for decoration. */
    uint32_t index;                   /**< Its index for vrc_world_model_at(). */
} vrc_world_model;

/** An `object` or a `group`. This struct may grow. */
typedef struct vrc_world_object {
    const char *name;                      /**< Empty when it has none. */
    const vrc_world_model *model;          /**< NULL for a group. */
    const struct vrc_world_object *parent; /**< NULL for a top-level object. */
    vrc_mat4 local;                        /**< From object space to the parent's space. */
    vrc_mat4 transform;                    /**< From object space to world space. */
    vrc_instance instance;                 /**< In vrc_world_scene(); null if it has no collision. */
    vrc_instance visible_instance;         /**< In vrc_world_visible_scene(); null if it is not drawn. */
    float color[4];                        /**< Multiplies its materials' red, green, blue and alpha. */
    uint32_t index;                        /**< Its index for vrc_world_object_at(). */
} vrc_world_object;

/** A `start` (spawn point) or a `waypoint`. This struct may grow. */
typedef struct vrc_world_place {
    const char *name;   /**< Empty when it has none. These names may repeat. */
    vrc_vec3 position;  /**< The position of a walker's feet. */
    float heading;      /**< Yaw in radians: 0 faces -z, and pi / 2 faces -x. */
    vrc_vec3 direction; /**< The heading as a unit vector. */
} vrc_world_place;

/** The kind of a light. Later versions may add kinds. */
typedef enum vrc_light_kind {
    VRC_LIGHT_AMBIENT = 0,     /**< Lights all surfaces equally. */
    VRC_LIGHT_DIRECTIONAL = 1, /**< Has parallel rays, like the sun. */
    VRC_LIGHT_POINT = 2        /**< Shines in all directions from a position. */
} vrc_light_kind;

/** A `light`. This struct may grow. */
typedef struct vrc_world_light {
    const char *name;    /**< Empty when it has none. These names may repeat. */
    vrc_light_kind kind; /**< Decides which of the members below apply. */
    float color[3];      /**< Red, green and blue, with the intensity multiplied in. */
    vrc_vec3 position;   /**< Of a point light. */
    float range;         /**< How far a point light reaches, in metres. */
    vrc_vec3 direction;  /**< The unit direction in which a directional light travels. */
} vrc_world_light;

/** The `fog`. This struct may grow. */
typedef struct vrc_world_fog {
    float color[3]; /**< Red, green and blue. */
    float start;    /**< The distance at which it begins, in metres. */
    float end;      /**< The greater distance at which it hides everything. */
} vrc_world_fog;

/** @name Loading a world
 * @{ */

/**
 * Reads a .world file, loads and builds each model file once, and places the objects.
 *
 * @param path   In UTF-8. The paths inside the file are relative to its folder.
 * @param desc   NULL for the defaults.
 * @param out    Receives the world, or NULL on failure.
 * @param error  Names the file, the line and the cause. May be NULL.
 * @return       VRC_OK, or VRC_ERROR_IO, _FORMAT, _LIMIT, _UNSUPPORTED, _INVALID_ARGUMENT or _OUT_OF_MEMORY.
 */
VRC_API vrc_status vrc_world_load(const char *path, const vrc_world_desc *desc, vrc_world **out,
                                  vrc_error *error);

/** Like vrc_world_load(), from a file's bytes. `path` is not opened. It gives the models' folder and the name
 * in messages. NULL selects the working folder. */
VRC_API vrc_status vrc_world_load_memory(const void *bytes, size_t size, const char *path,
                                         const vrc_world_desc *desc, vrc_world **out, vrc_error *error);

/** Creates a world that has one object, of `model`, at the origin. On success the world takes ownership of
 * the model. On failure the caller keeps it. `path` is not opened, and may be NULL. It becomes the world
 * model's path, and its file name becomes that model's name. `desc` and `error` may be NULL. @since 1.1 */
VRC_API vrc_status vrc_world_from_model(vrc_model *model, const char *path, const vrc_world_desc *desc,
                                        vrc_world **out, vrc_error *error);

/** Frees a world with its scenes and models. Accepts NULL. */
VRC_API void vrc_world_destroy(vrc_world *world);

/** The collision scene; NULL for NULL. You may add your own instances, remove objects' instances, and set
 * layers and user values. Move objects only with vrc_world_move() or vrc_world_teleport(). Do not destroy the
 * scene. */
VRC_API vrc_scene *vrc_world_scene(vrc_world *world);

/** The scene of visible objects, for frustum culling and picking. It includes objects with no collision. The
 * rules of vrc_world_scene() apply. Neither function changes the world, so both are thread-safe. */
VRC_API vrc_scene *vrc_world_visible_scene(vrc_world *world);

/** An AABB around all objects where they are now, with hidden objects and point clouds. It is empty for NULL.
 * The time is linear in the number of objects. @since 1.1 */
VRC_API vrc_aabb vrc_world_bounds(const vrc_world *world);

/** @}
 * @name Objects
 * @{ */

/** The number of objects and groups; zero for NULL. */
VRC_API size_t vrc_world_object_count(const vrc_world *world);

/** An object or a group, in the file's order, or NULL past the last. */
VRC_API const vrc_world_object *vrc_world_object_at(const vrc_world *world, size_t index);

/** The object or group with a name, or NULL. */
VRC_API const vrc_world_object *vrc_world_find_object(const vrc_world *world, const char *name);

/** The object that owns an instance in either of the world's scenes, or NULL. */
VRC_API const vrc_world_object *vrc_world_instance_object(const vrc_world *world, const vrc_scene *scene,
                                                          vrc_instance instance);

/** Sets an object's transform relative to its parent. NULL is the identity. The object and its descendants
 * move kinematically in both scenes, as with vrc_scene_move(). It allocates nothing. If the object is not in
 * this world, or a scene would refuse any new transform, it moves nothing and returns
 * VRC_ERROR_INVALID_ARGUMENT. */
VRC_API vrc_status vrc_world_move(vrc_world *world, const vrc_world_object *object, const vrc_mat4 *local);

/** Like vrc_world_move(), but with vrc_scene_teleport(): nothing is carried or pushed. */
VRC_API vrc_status vrc_world_teleport(vrc_world *world, const vrc_world_object *object,
                                      const vrc_mat4 *local);

/** @}
 * @name Models, places, lights and fog
 * Each list is in the file's order. A count is zero for NULL, and an item past the last is NULL.
 * @{ */

/** The number of `model` statements. */
VRC_API size_t vrc_world_model_count(const vrc_world *world);

/** The model at an index. Statements with the same geometry share one vrc_model and one vrc_mesh. */
VRC_API const vrc_world_model *vrc_world_model_at(const vrc_world *world, size_t index);

/** The model with a name, or NULL. */
VRC_API const vrc_world_model *vrc_world_find_model(const vrc_world *world, const char *name);

/** The number of start points. */
VRC_API size_t vrc_world_start_count(const vrc_world *world);

/** The start point at an index. */
VRC_API const vrc_world_place *vrc_world_start_at(const vrc_world *world, size_t index);

/** The number of waypoints. */
VRC_API size_t vrc_world_waypoint_count(const vrc_world *world);

/** The waypoint at an index. */
VRC_API const vrc_world_place *vrc_world_waypoint_at(const vrc_world *world, size_t index);

/** The number of lights. */
VRC_API size_t vrc_world_light_count(const vrc_world *world);

/** The light at an index. */
VRC_API const vrc_world_light *vrc_world_light_at(const vrc_world *world, size_t index);

/** The fog, or NULL when there is none. */
VRC_API const vrc_world_fog *vrc_world_get_fog(const vrc_world *world);

/** @} */

#ifdef __cplusplus
}
#endif
#endif
