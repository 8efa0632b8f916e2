/* The messages between the library and the program vrcollide-assimp, in the machine's byte order.
 *
 * The library sends an assimp_request and the model's file name. From then on the program sends messages,
 * each of which starts with its kind as a uint32_t. A string is a uint32_t size and that many bytes. */
#ifndef VRC_IMPORT_ASSIMP_PROTOCOL_H
#define VRC_IMPORT_ASSIMP_PROTOCOL_H

#include <stdint.h>

#define ASSIMP_NO_FILE UINT64_MAX
#define ASSIMP_NO_INDEX UINT32_MAX
enum { ASSIMP_PROTOCOL_VERSION = 2 };

/* The program's exit codes when it cannot send a message. */
enum { ASSIMP_EXIT_PROTOCOL = 80, ASSIMP_EXIT_MEMORY_LIMIT, ASSIMP_EXIT_TIME_LIMIT };

/* Whether the system holds the program to assimp_request::max_memory. A sanitizer reserves terabytes, which
 * would count against the limit. */
#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define ASSIMP_IS_SANITIZED
#endif
#endif
#if !defined(__linux__) || defined(ASSIMP_IS_SANITIZED) || defined(__SANITIZE_ADDRESS__) ||                  \
    defined(__SANITIZE_THREAD__)
enum { ASSIMP_LIMITS_MEMORY = 0 };
#else
enum { ASSIMP_LIMITS_MEMORY = 1 };
#endif

typedef struct assimp_request {
    uint32_t version, keeps_coordinates;
    uint64_t max_triangles, max_memory;
} assimp_request;

enum {
    ASSIMP_READ_FILE, /* A name. The library replies with a uint64_t size and the bytes, or ASSIMP_NO_FILE. */
    ASSIMP_WARNING,   /* A string. */
    ASSIMP_ERROR,     /* An assimp_error and a string. It is the last message. */
    ASSIMP_IMAGE,     /* The bytes of an embedded image file, as a string. */
    ASSIMP_MATERIAL,  /* An assimp_material, a name and a texture's name. */
    ASSIMP_MESH,      /* An assimp_mesh, a name, and the arrays in the order of their counts. */
    ASSIMP_NODE,      /* An assimp_node, a name, and a uint32_t for each of its meshes. */
    ASSIMP_END        /* The model's offset and unit, as four doubles. It is the last message. */
};

typedef struct assimp_error {
    uint32_t status; /* A vrc_status. */
    uint32_t line;   /* Zero where it is unknown. */
} assimp_error;

/* An index counts the earlier messages of the kind that it refers to. */
typedef struct assimp_material {
    float color[4], specular[3], emissive[3], shininess;
    uint32_t image; /* Or ASSIMP_NO_INDEX. */
} assimp_material;

/* The arrays are those of a polygon_mesh. A point cloud has no faces. */
typedef struct assimp_mesh {
    uint32_t position_count, normal_count, texcoord_count, color_count, face_count, corner_count;
    uint32_t material;
} assimp_mesh;

typedef struct assimp_node {
    float transform[16]; /* Column-major. */
    uint32_t parent;     /* Or ASSIMP_NO_INDEX. */
    uint32_t mesh_count;
} assimp_node;

#endif
