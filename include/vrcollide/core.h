/** @file
 * Version, status codes, errors, custom allocators and SIMD instruction sets. */
#ifndef VRCOLLIDE_CORE_H
#define VRCOLLIDE_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Marks what the library exports. */
#if defined(__GNUC__) && !defined(_WIN32)
#define VRC_API __attribute__((visibility("default")))
#else
#define VRC_API
#endif

#define VRC_VERSION_MAJOR 1 /**< The version of this header: major. */
#define VRC_VERSION_MINOR 1 /**< The version of this header: minor. */
#define VRC_VERSION_PATCH 0 /**< The version of this header: patch. */
/** The version of this header as one number, to compare with vrc_version(). */
#define VRC_VERSION (VRC_VERSION_MAJOR * 10000 + VRC_VERSION_MINOR * 100 + VRC_VERSION_PATCH)

/** The version of the library that is running, in the form of VRC_VERSION. */
VRC_API uint32_t vrc_version(void);

/** The largest allowed magnitude of a coordinate in a mesh, an instance or a query. */
#define VRC_MAX_COORDINATE 1e18f

/** The result of a call. Later versions may add codes. */
typedef enum vrc_status {
    VRC_OK = 0,                     /**< Success. */
    VRC_ERROR_INVALID_ARGUMENT = 1, /**< A NULL, a NaN, or a value out of range. */
    VRC_ERROR_OUT_OF_MEMORY = 2,    /**< The allocator returned NULL. */
    VRC_ERROR_IO = 3,               /**< A file could not be opened or read. */
    VRC_ERROR_FORMAT = 4,           /**< A file's content is broken. */
    VRC_ERROR_LIMIT = 5,            /**< The input is larger or deeper than a stated limit. */
    VRC_ERROR_UNSUPPORTED = 6,      /**< This version or this processor cannot do it. */
    VRC_ERROR_STALE_HANDLE = 7,     /**< The handle is null, or its object was removed. */
    VRC_ERROR_CANCELLED = 8         /**< The caller's callback stopped it. @since 1.1 */
} vrc_status;

/** A static description of a status, such as "out of memory". Never NULL. */
VRC_API const char *vrc_status_name(vrc_status status);

/** Why a call failed. Every function that takes one accepts NULL, and clears it on success. */
typedef struct vrc_error {
    vrc_status status; /**< What the call returned. */
    char message[256]; /**< One readable line: the file, the location and the cause. */
    uint32_t line;     /**< The line in a text file, counting from 1; otherwise 0. */
    uint64_t offset;   /**< The byte offset in a binary file; otherwise 0. */
} vrc_error;

/** A custom allocator. An object copies this struct and uses it until the object is destroyed. */
typedef struct vrc_allocator {
    void *(*allocate)(void *user, size_t size); /**< Like malloc. The size is never zero. */
    void (*release)(void *user, void *block);   /**< Like free. The block is never NULL. */
    void *user;                                 /**< Passed to both. */
} vrc_allocator;

/** The SIMD instruction set of an object's queries. Results are deterministic: all give the same bits. */
typedef enum vrc_kernel {
    VRC_KERNEL_BEST = 0,   /**< The fastest that this processor supports. */
    VRC_KERNEL_SCALAR = 1, /**< Plain C, on any processor. A WebAssembly build has it only on request. */
    VRC_KERNEL_SSE2 = 2,   /**< Any x86-64. */
    VRC_KERNEL_AVX2 = 3,   /**< x86-64 with AVX2, FMA, BMI1 and BMI2. */
    VRC_KERNEL_AVX512 = 4, /**< x86-64 with those and AVX-512 F, VL, DQ and BW. */
    VRC_KERNEL_NEON = 5,   /**< Any aarch64. */
    VRC_KERNEL_SIMD128 = 6 /**< WebAssembly with 128-bit SIMD. @since 1.1 */
} vrc_kernel;

/** Whether this processor supports a kernel. */
VRC_API bool vrc_kernel_is_supported(vrc_kernel kernel);

/** A kernel's static name, such as "avx2". For VRC_KERNEL_BEST, that of the kernel which it selects. */
VRC_API const char *vrc_kernel_name(vrc_kernel kernel);

#ifdef __cplusplus
}
#endif
#endif
