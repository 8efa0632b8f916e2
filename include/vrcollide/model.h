/** @file
 * Loading model files (DirectX .x and .vec): triangles, materials and the frame hierarchy.
 * Only the library creates materials, frames and parts, so later versions may add members to them. */
#ifndef VRCOLLIDE_MODEL_H
#define VRCOLLIDE_MODEL_H

#include "math.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A loaded model. It is immutable, so any number of threads may share it. It owns everything that its
 * functions return. Its strings are never NULL. They hold the file's bytes, in the author's character set. */
typedef struct vrc_model vrc_model;

/** The parent of a top-level frame, and the frame of a top-level part. */
#define VRC_NO_FRAME UINT32_MAX

/** Bits of vrc_load_desc::flags. */
enum {
    /** Keeps the file's axes, handedness, units and winding order. */
    VRC_LOAD_KEEP_COORDINATES = 1
};

/** Options for loading a model. A file that exceeds a limit is refused with VRC_ERROR_LIMIT. */
typedef struct vrc_load_desc {
    uint32_t struct_size;           /**< sizeof(vrc_load_desc). */
    uint32_t flags;                 /**< VRC_LOAD_ bits. */
    uint32_t max_depth;             /**< Nesting depth of frames or objects; by default 16384. */
    uint32_t max_triangles;         /**< Triangles and points in all parts; by default 200 million. */
    size_t max_memory;              /**< Peak bytes allocated during the load; by default 1.5 GiB. */
    size_t max_inflated_size;       /**< Decompressed bytes of a compressed file; by default 1 GiB. */
    const vrc_allocator *allocator; /**< By default malloc and free. */
    /** For vrc_model_import(): folders in and below which a model may name files, besides its own. The list
     * ends with NULL. By default there are none. @since 1.1 */
    const char *const *folders;
    /** For vrc_model_import(): bytes in any one file; by default 1 GiB. @since 1.1 */
    size_t max_file_size;
    /** If set, it is called on the loading thread at each allocation, and every 50 ms while a converter runs.
     * When it returns true, the load ends its child process, removes its temporary files and returns
     * VRC_ERROR_CANCELLED. @since 1.1 */
    bool (*is_cancelled)(void *user);
    void *user; /**< Passed to `is_cancelled`. @since 1.1 */
} vrc_load_desc;

/** How a material's alpha is drawn. Alpha is the product of the colour's, the texture's and the vertex's.
 * @since 1.1 */
typedef enum vrc_alpha_mode {
    VRC_ALPHA_BLEND = 0,  /**< The surface covers what is behind it in proportion to alpha. */
    VRC_ALPHA_OPAQUE = 1, /**< Alpha is ignored. */
    VRC_ALPHA_MASK = 2    /**< The surface is opaque where alpha reaches the cutoff, and absent elsewhere. */
} vrc_alpha_mode;

/** How a surface looks. Colours are in sRGB for every format, as images are. This struct may grow. */
typedef struct vrc_material {
    const char *name;         /**< Empty when it has none. */
    const char *texture;      /**< The image's file name, with `/` or `\` as its author wrote; or empty. */
    const void *texture_data; /**< The bytes of an embedded image file, or NULL. */
    size_t texture_size;      /**< The size of texture_data in bytes. */
    float color[4];           /**< Diffuse red, green, blue and alpha. An alpha of 1 is opaque. */
    float specular[3];        /**< Specular red, green and blue. */
    float emissive[3];        /**< Emissive red, green and blue. */
    float shininess;          /**< The specular exponent. */
    uint32_t index;           /**< Its index for vrc_model_material(). */
    /** The image file to open, as vrc_model_import() found it in the allowed folders; or empty. @since 1.1 */
    const char *texture_path;
    uint32_t alpha_mode; /**< A vrc_alpha_mode. @since 1.1 */
    float alpha_cutoff;  /**< For VRC_ALPHA_MASK. @since 1.1 */
} vrc_material;

/** A node of a model's scene graph. This struct may grow. */
typedef struct vrc_frame {
    vrc_mat4 transform; /**< From this frame to its parent. */
    const char *name;   /**< Empty when it has none. Names may repeat. */
    uint32_t parent;    /**< An index below this frame's own, or VRC_NO_FRAME. */
    const char *type;   /**< The IFC type of the element, such as "IfcDoor"; or empty. @since 1.1 */
} vrc_frame;

/** One instance of a submesh: an indexed triangle list with one material. Instances of one submesh share
 * their arrays, but a mirrored instance may have its own normals or indices. This struct may grow. */
typedef struct vrc_part {
    vrc_mat4 transform;           /**< From the positions to model space, all frames applied. */
    const vrc_vec3 *positions;    /**< One per vertex, all finite. */
    const uint32_t *indices;      /**< Three per triangle; NULL for a point cloud. In model space,
                                       (b - a) x (c - a) is the front-face normal. */
    uint32_t vertex_count;        /**< At least one. */
    uint32_t triangle_count;      /**< Zero for a point cloud. */
    const vrc_vec3 *normals;      /**< One per vertex, of unit length; NULL for a point cloud. */
    const float *texcoords;       /**< u and v per vertex, with (0, 0) at the image's top left; or NULL. */
    const float *colors;          /**< Red, green, blue and alpha per vertex; or NULL. */
    const vrc_material *material; /**< Never NULL: plain white where the file gives none. */
    const char *name;             /**< The mesh's name; empty when it has none. */
    uint32_t frame;               /**< The frame that holds it, or VRC_NO_FRAME. */
} vrc_part;

/**
 * Loads a DirectX .x file, in any of its encodings, or a .vec point file. By default a .x file is mirrored
 * in z, from left-handed to right-handed, and a .vec file is rotated from z up to y up. A face of n corners
 * gives n - 2 triangles, degenerate ones included. Skinning and animation are skipped. Invalid normals,
 * texture coordinates, colours or materials cause a warning. Invalid geometry is an error.
 * Any number of threads may load at once.
 *
 * @param path   In UTF-8.
 * @param desc   NULL for the defaults.
 * @param out    Receives the model, or NULL on failure.
 * @param error  Names the file, the line or byte, and the cause. May be NULL.
 * @return       VRC_OK, or VRC_ERROR_IO, _FORMAT, _LIMIT, _UNSUPPORTED, _INVALID_ARGUMENT or _OUT_OF_MEMORY.
 */
VRC_API vrc_status vrc_model_load(const char *path, const vrc_load_desc *desc, vrc_model **out,
                                  vrc_error *error);

/** Like vrc_model_load(), from a file's bytes. The bytes are not needed after the call. */
VRC_API vrc_status vrc_model_load_memory(const void *bytes, size_t size, const vrc_load_desc *desc,
                                         vrc_model **out, vrc_error *error);

/** Frees a model with its parts, frames, materials and strings. Accepts NULL. */
VRC_API void vrc_model_destroy(vrc_model *model);

/** The number of parts; zero for NULL. */
VRC_API size_t vrc_model_part_count(const vrc_model *model);

/** A part, or NULL past the last. */
VRC_API const vrc_part *vrc_model_part(const vrc_model *model, size_t index);

/** The number of frames; zero for NULL. Each instance of a frame counts. */
VRC_API size_t vrc_model_frame_count(const vrc_model *model);

/** A frame, or NULL past the last. They are in depth-first order, each parent before its children. */
VRC_API const vrc_frame *vrc_model_frame(const vrc_model *model, size_t index);

/** The number of materials that the parts use; zero for NULL. */
VRC_API size_t vrc_model_material_count(const vrc_model *model);

/** A material, or NULL past the last. */
VRC_API const vrc_material *vrc_model_material(const vrc_model *model, size_t index);

/** The number of warnings; zero for NULL. After 100 warnings, a last one says that there were more. */
VRC_API size_t vrc_model_warning_count(const vrc_model *model);

/** One readable line that gives a problem and how it was handled, or NULL past the last. */
VRC_API const char *vrc_model_warning(const vrc_model *model, size_t index);

/** The axis-aligned bounding box (AABB) of all triangles and points, in model space. It takes time linear in
 * their number. The box is empty for an empty model and for NULL. */
VRC_API vrc_aabb vrc_model_bounds(const vrc_model *model);

/** Writes the x, y and z to add to model space to get the file's own position, in the model's axes and unit.
 * They are zero unless the import moved a distant model to the origin, and for NULL.
 * @since 1.1 */
VRC_API void vrc_model_offset(const vrc_model *model, double offset[3]);

/** Metres in one unit of model space, if the file states its unit; otherwise zero, and for NULL. It is 1 for
 * IFC, FBX and a Collada file with `<unit>`, which are converted. A DXF drawing keeps the unit of its
 * `$INSUNITS`. glTF only implies the metre, and many files break that rule, so it gives zero. @since 1.1 */
VRC_API double vrc_model_unit(const vrc_model *model);

#ifdef __cplusplus
}
#endif
#endif
