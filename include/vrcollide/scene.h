/** @file
 * Scenes of static and kinematic mesh instances, and their queries: raycasts, sweeps (shape casts), closest
 * points, overlaps and broad-phase lists. */
#ifndef VRCOLLIDE_SCENE_H
#define VRCOLLIDE_SCENE_H

#include "mesh.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A set of instances, each a mesh with a transform. A dynamic BVH over the instances is the broad phase. An
 * edit takes about O(log n) time, and the next query sees it. Any number of threads may query a scene while
 * none edits it. Results are deterministic: a tie goes to the lowest instance index, then to the lowest
 * triangle index. */
typedef struct vrc_scene vrc_scene;

/** Whether two handles are equal. A stale handle never equals that of a later instance. @since 1.1 */
VRC_API bool vrc_instance_equal(vrc_instance a, vrc_instance b);

/** The maximum number of instances that one scene holds. */
#define VRC_MAX_INSTANCES 16777216u

/** Options for a scene. */
typedef struct vrc_scene_desc {
    uint32_t struct_size;           /**< sizeof(vrc_scene_desc). */
    vrc_kernel kernel;              /**< For the BVH of instances. Each mesh has its own kernel. */
    const vrc_allocator *allocator; /**< By default malloc and free. */
} vrc_scene_desc;

/** Bits of vrc_filter::flags. */
enum {
    /** Back-face culling. A ray skips the triangles that it hits from behind. A shape skips those that its
     * centre starts behind. Under a mirroring transform, a mesh's outside is still its front. */
    VRC_FILTER_FRONT_FACES = 1,
    /** Lets a swept shape leave a surface, or slide along it across internal edges. The sweep skips a
     * triangle that it touches at the start and does not move further into. It also skips the triangles in
     * or behind a plane that the shape rests on. */
    VRC_FILTER_IGNORE_LEAVING = 2,
    /** Passes sensors as well as other instances. Walkers, balls and bodies ignore it. @since 1.1 */
    VRC_FILTER_SENSORS = 4
};

/** Bits of an instance's flags. @since 1.1 */
enum {
    /** A trigger volume. Only vrc_scene_instances_touching() and a query with VRC_FILTER_SENSORS meet it.
     * Walkers, balls and bodies pass through it, and its edits do not wake them. */
    VRC_INSTANCE_SENSOR = 1,
    /** Walkers, balls and bodies meet only its front faces, and only from the front. Queries meet it as they
     * meet any instance. */
    VRC_INSTANCE_ONE_WAY = 2
};

/** Options for an instance. @since 1.1 */
typedef struct vrc_instance_desc {
    uint32_t struct_size;      /**< sizeof(vrc_instance_desc). */
    uint32_t layers;           /**< Its layer bits. By default 1. */
    const vrc_mat4 *transform; /**< By default the identity. */
    uint64_t user;             /**< Its user value. */
    uint64_t flags;            /**< VRC_INSTANCE_ bits. Any other bit is refused. */
} vrc_instance_desc;

/** A collision filter for queries. NULL, or a filter of zeros, passes all but sensors. A struct_size of zero
 * means the size in version 1.0, because a query cannot return an error. */
typedef struct vrc_filter {
    uint32_t struct_size; /**< sizeof(vrc_filter). */
    uint32_t layers;      /**< Layer mask. Passes instances that share a bit with it; zero passes all. */
    vrc_instance ignore;  /**< An instance to skip. */
    vrc_instance only;    /**< If set, the only instance to test. */
    /** An optional callback that returns whether a triangle counts. It gets only triangles that pass the rest
     * of the filter and the query. A query that lists instances calls it with VRC_NO_TRIANGLE. The order of
     * calls is not fixed, and it may get one triangle twice. It must not edit the scene. */
    bool (*accept)(void *user, vrc_instance instance, uint32_t triangle);
    void *user;     /**< Passed to accept. */
    uint64_t flags; /**< VRC_FILTER_ bits. */
} vrc_filter;

/** @name Building a scene
 * An edit returns VRC_ERROR_STALE_HANDLE for an instance that is not in the scene. It returns
 * VRC_ERROR_INVALID_ARGUMENT for a transform that is singular, not affine or not finite. It also does so if
 * the transform takes the mesh past VRC_MAX_COORDINATE, or scales it up or down by more than that factor. A
 * sphere or a capsule also refuses non-uniform scale and shear. A failed edit changes nothing.
 * @{ */

/** Creates an empty scene in `out`. On failure `out` is set to NULL. `desc` and `error` may be NULL. */
VRC_API vrc_status vrc_scene_create(const vrc_scene_desc *desc, vrc_scene **out, vrc_error *error);

/** Frees a scene and releases its references to meshes. Accepts NULL. */
VRC_API void vrc_scene_destroy(vrc_scene *scene);

/** Adds an instance of a mesh, with layer bits of 1 and a user value of zero. The transform may mirror, scale
 * and shear. NULL is the identity. The scene holds a reference to the mesh. `out` may be NULL. Adding is the
 * only edit that allocates. It can also return VRC_ERROR_OUT_OF_MEMORY or VRC_ERROR_LIMIT. */
VRC_API vrc_status vrc_scene_add(vrc_scene *scene, const vrc_mesh *mesh, const vrc_mat4 *transform,
                                 vrc_instance *out);

/** Adds an instance like vrc_scene_add(), with layers, a user value and flags. `desc` may be NULL.
 * @since 1.1 */
VRC_API vrc_status vrc_scene_add_with(vrc_scene *scene, const vrc_mesh *mesh, const vrc_instance_desc *desc,
                                      vrc_instance *out);

/** Returns VRC_OK if a scene accepts this transform for this mesh. Otherwise it returns
 * VRC_ERROR_INVALID_ARGUMENT, and `error` gives the reason. `transform` and `error` may be NULL. @since 1.1
 */
VRC_API vrc_status vrc_scene_check_transform(const vrc_mesh *mesh, const vrc_mat4 *transform,
                                             vrc_error *error);

/** Moves an instance kinematically, as a moving platform or a door. At their next step, it carries the
 * walkers, balls and bodies on it and pushes those in its path. NULL is the identity. */
VRC_API vrc_status vrc_scene_move(vrc_scene *scene, vrc_instance instance, const vrc_mat4 *transform);

/** Sets an instance's transform without sweeping the space between. It neither carries nor pushes. */
VRC_API vrc_status vrc_scene_teleport(vrc_scene *scene, vrc_instance instance, const vrc_mat4 *transform);

/** Gives an instance another mesh, or the same mesh after it has changed. Its handle, transform, layers,
 * flags and user value stay. Like a teleport, this neither carries nor pushes. The scene releases its
 * reference to the old mesh. The instance's transform must be valid for the new mesh. @since 1.1 */
VRC_API vrc_status vrc_scene_set_mesh(vrc_scene *scene, vrc_instance instance, const vrc_mesh *mesh);

/** Removes an instance. Its handle becomes stale. */
VRC_API vrc_status vrc_scene_remove(vrc_scene *scene, vrc_instance instance);

/** Sets the bits that vrc_filter::layers is compared with. No query meets an instance that is on no layer. */
VRC_API vrc_status vrc_scene_set_layers(vrc_scene *scene, vrc_instance instance, uint32_t layers);

/** Sets an instance's VRC_INSTANCE_ bits. Any other bit gives VRC_ERROR_INVALID_ARGUMENT. A change of
 * VRC_INSTANCE_SENSOR counts as a teleport to where the instance is. @since 1.1 */
VRC_API vrc_status vrc_scene_set_flags(vrc_scene *scene, vrc_instance instance, uint64_t flags);

/** Stores a number, or a pointer cast through uintptr_t, with an instance. */
VRC_API vrc_status vrc_scene_set_user(vrc_scene *scene, vrc_instance instance, uint64_t user);

/** @}
 * @name Reading a scene
 * @{ */

/** How many instances the scene holds; zero for NULL. */
VRC_API size_t vrc_scene_instance_count(const vrc_scene *scene);

/** The AABB of all instances, sensors included. It is empty if the scene has no triangles. */
VRC_API vrc_aabb vrc_scene_bounds(const vrc_scene *scene);

/** An instance's mesh, or NULL for a stale handle. The pointer is valid while the instance exists. */
VRC_API const vrc_mesh *vrc_scene_mesh(const vrc_scene *scene, vrc_instance instance);

/** Writes an instance's transform. False, with nothing written, for a stale handle. */
VRC_API bool vrc_scene_transform(const vrc_scene *scene, vrc_instance instance, vrc_mat4 *out);

/** An instance's layer bits; zero for a stale handle. */
VRC_API uint32_t vrc_scene_layers(const vrc_scene *scene, vrc_instance instance);

/** An instance's VRC_INSTANCE_ bits; zero for a stale handle. @since 1.1 */
VRC_API uint64_t vrc_scene_flags(const vrc_scene *scene, vrc_instance instance);

/** An instance's user value; zero for a stale handle. */
VRC_API uint64_t vrc_scene_user(const vrc_scene *scene, vrc_instance instance);

/** @}
 * @name Raycasts
 * Each works like the vrc_mesh_ function of the same name, in world space. Raycasts are watertight within an
 * instance. They are also watertight between two instances whose transformed vertices are exactly equal, such
 * as tiles that are scaled, mirrored or rotated by exact right angles.
 * @{ */

/** Finds a ray's closest hit. `hit` may be NULL, and is written only on a hit. */
VRC_API bool vrc_scene_cast_ray(const vrc_scene *scene, const vrc_ray *ray, const vrc_filter *filter,
                                vrc_hit *hit);

/** Whether the ray hits any surface: an any-hit query, for line of sight or occlusion. */
VRC_API bool vrc_scene_blocks_ray(const vrc_scene *scene, const vrc_ray *ray, const vrc_filter *filter);

/** Casts a batch of rays and returns how many hit. A miss has a triangle of VRC_NO_TRIANGLE. */
VRC_API size_t vrc_scene_cast_rays(const vrc_scene *scene, const vrc_ray *rays, size_t count,
                                   const vrc_filter *filter, vrc_hit *hits);

/** Writes all hits along a ray, nearest first. A buffer that is too small gets the nearest. Where two
 * instances touch, each has its own hit. */
VRC_API size_t vrc_scene_cast_ray_all(const vrc_scene *scene, const vrc_ray *ray, const vrc_filter *filter,
                                      vrc_hit *hits, size_t capacity, size_t *total);

/** @}
 * @name Sweeps (shape casts) and the closest point
 * A sweep is continuous collision detection: it tests the whole motion, so a fast shape cannot tunnel through
 * a thin wall. `hit` may be NULL, and is written only when the result is true.
 * @{ */

/** Sweeps a sphere by `motion` and finds its first hit. hit->t is the time of impact, as a fraction of the
 * motion from 0 to 1. A sphere that starts overlapping hits at t = 0. The normal then points out of the
 * triangle with the greatest penetration depth. */
VRC_API bool vrc_scene_sweep_sphere(const vrc_scene *scene, const vrc_sphere *sphere, vrc_vec3 motion,
                                    const vrc_filter *filter, vrc_hit *hit);

/** Sweeps a capsule, like vrc_scene_sweep_sphere(). The capsule does not rotate. */
VRC_API bool vrc_scene_sweep_capsule(const vrc_scene *scene, const vrc_capsule *capsule, vrc_vec3 motion,
                                     const vrc_filter *filter, vrc_hit *hit);

/** Finds the closest surface point to `point` within `max_distance`, which may be INFINITY. hit->t is the
 * distance. */
VRC_API bool vrc_scene_closest_point(const vrc_scene *scene, vrc_vec3 point, float max_distance,
                                     const vrc_filter *filter, vrc_hit *hit);

/** @}
 * @name Overlaps
 * Each triangle that the shape touches gives one contact. A plain mesh is only a surface, so a shape wholly
 * inside it overlaps nothing. A shape whose centre is inside a solid (see solid.h) has one contact with it
 * instead, which leads out by the nearest surface. Contacts are sorted by penetration depth, deepest first. A
 * buffer that is too small gets the deepest.
 * @{ */

/** Whether a sphere touches any surface or is inside a solid. */
VRC_API bool vrc_scene_overlaps_sphere(const vrc_scene *scene, const vrc_sphere *sphere,
                                       const vrc_filter *filter);

/** Whether a capsule touches any surface or is inside a solid. */
VRC_API bool vrc_scene_overlaps_capsule(const vrc_scene *scene, const vrc_capsule *capsule,
                                        const vrc_filter *filter);

/** Whether an oriented box touches any surface or is inside a solid. */
VRC_API bool vrc_scene_overlaps_obb(const vrc_scene *scene, const vrc_obb *box, const vrc_filter *filter);

/** Writes a sphere's contacts. */
VRC_API size_t vrc_scene_sphere_contacts(const vrc_scene *scene, const vrc_sphere *sphere,
                                         const vrc_filter *filter, vrc_contact *contacts, size_t capacity,
                                         size_t *total);

/** Writes a capsule's contacts. */
VRC_API size_t vrc_scene_capsule_contacts(const vrc_scene *scene, const vrc_capsule *capsule,
                                          const vrc_filter *filter, vrc_contact *contacts, size_t capacity,
                                          size_t *total);

/** Writes an oriented box's contacts. */
VRC_API size_t vrc_scene_obb_contacts(const vrc_scene *scene, const vrc_obb *box, const vrc_filter *filter,
                                      vrc_contact *contacts, size_t capacity, size_t *total);

/** A triangle of a scene. */
typedef struct vrc_scene_triangle {
    vrc_triangle corners;  /**< In world space, in the mesh's order. */
    uint32_t triangle;     /**< Its index in the mesh. */
    vrc_instance instance; /**< The instance that it belongs to. */
} vrc_scene_triangle;

/** Writes the triangles whose AABBs overlap a box, sorted by instance index and then triangle index. A sphere
 * or a capsule gives its axis as a triangle, if its whole AABB overlaps. Use it for decals or for your own
 * narrow phase. VRC_FILTER_FRONT_FACES is tested from the centre of the box. */
VRC_API size_t vrc_scene_triangles_in_box(const vrc_scene *scene, const vrc_aabb *box,
                                          const vrc_filter *filter, vrc_scene_triangle *triangles,
                                          size_t capacity, size_t *total);

/** Calls `visit` for the triangles of vrc_scene_triangles_in_box(), until it returns false. This needs no
 * buffer and is faster. The order is not fixed, and differs between kernels. `visit` may query the scene, but
 * must not edit it. */
VRC_API void vrc_scene_visit_triangles(const vrc_scene *scene, const vrc_aabb *box, const vrc_filter *filter,
                                       bool (*visit)(void *user, const vrc_scene_triangle *triangle),
                                       void *user);

/** @}
 * @name Triggers
 * @{ */

/** Writes the instances, sensors among them, that a capsule touches or is inside anywhere along `motion`.
 * Each is listed once, in order of index. Nothing stops the capsule, so a fast object cannot skip a trigger.
 * Only a solid has an inside. VRC_FILTER_IGNORE_LEAVING is ignored. @since 1.1 */
VRC_API size_t vrc_scene_instances_touching(const vrc_scene *scene, const vrc_capsule *capsule,
                                            vrc_vec3 motion, const vrc_filter *filter,
                                            vrc_instance *instances, size_t capacity, size_t *total);

/** @}
 * @name Mesh against mesh
 * A mesh wholly inside another intersects it only if that is a solid, and then in one pair: its lowest
 * triangle inside, and the solid's nearest triangle. The filter's callback is called for both triangles of a
 * pair. The filter's `only` is ignored, and so are its flags but VRC_FILTER_SENSORS. An instance does not
 * intersect itself.
 * @{ */

/** Two triangles that intersect. */
typedef struct vrc_triangle_pair {
    uint32_t a; /**< Of the first instance. */
    uint32_t b; /**< Of the second instance. */
} vrc_triangle_pair;

/** Whether two instances intersect or touch. */
VRC_API bool vrc_scene_instances_intersect(const vrc_scene *scene, vrc_instance a, vrc_instance b,
                                           const vrc_filter *filter);

/** Writes the pairs of triangles in which two instances intersect, in order of a and then b. */
VRC_API size_t vrc_scene_intersecting_triangles(const vrc_scene *scene, vrc_instance a, vrc_instance b,
                                                const vrc_filter *filter, vrc_triangle_pair *pairs,
                                                size_t capacity, size_t *total);

/** @}
 * @name Broad phase: listing instances
 * These test each instance's world-space AABB, not its triangles. An instance of an empty mesh is never
 * listed.
 * @{ */

/** Writes the instances that overlap a box, in order of index. */
VRC_API size_t vrc_scene_instances_in_box(const vrc_scene *scene, const vrc_aabb *box,
                                          const vrc_filter *filter, vrc_instance *instances, size_t capacity,
                                          size_t *total);

/** Frustum culling. Writes the instances that are not wholly behind any one plane, in order of index. */
VRC_API size_t vrc_scene_instances_in_frustum(const vrc_scene *scene, const vrc_frustum *frustum,
                                              const vrc_filter *filter, vrc_instance *instances,
                                              size_t capacity, size_t *total);

/** Writes the instances of vrc_scene_instances_in_frustum() from back to front, for drawing transparent
 * objects. They are sorted by the distance from `eye` to their centres. A buffer that is too small gets the
 * nearest. */
VRC_API size_t vrc_scene_instances_back_to_front(const vrc_scene *scene, const vrc_frustum *frustum,
                                                 vrc_vec3 eye, const vrc_filter *filter,
                                                 vrc_instance *instances, size_t capacity, size_t *total);

/** @}
 * @name Kinematic motion
 * Walkers, balls and bodies use these to ride moving instances and be pushed by them. Your own character
 * controller can do the same.
 * @{ */

/** A count of the scene's edits, which only grows; zero for NULL. */
VRC_API uint64_t vrc_scene_revision(const vrc_scene *scene);

/** How an instance has moved. */
typedef struct vrc_movement {
    vrc_instance instance; /**< The instance that moved. */
    vrc_mat4 from;         /**< Its transform at the given revision. */
    vrc_mat4 to;           /**< Its transform now. */
} vrc_movement;

/** Writes the instances that vrc_scene_move() has moved since `revision` and whose swept volume may overlap
 * `box`, in order of index. An instance keeps its last 8 moves since it was added or teleported, and a
 * simplified path before those. After more than 8 moves since `revision`, `from` is therefore an estimate.
 * The cost does not depend on what has moved elsewhere. */
VRC_API size_t vrc_scene_movements(const vrc_scene *scene, uint64_t revision, const vrc_aabb *box,
                                   const vrc_filter *filter, vrc_movement *movements, size_t capacity,
                                   size_t *total);

/** @} */

#ifdef __cplusplus
}
#endif
#endif
