# Compiler flags for the sources that are built for one instruction set.
include(CheckCSourceCompiles)
if(EMSCRIPTEN)
    # An engine runs all of a module or none of it, so SIMD128 is a flag of every source: see vrc_set_options.
    if(NOT VRC_WASM_KERNELS MATCHES "^(simd128|scalar)(;(simd128|scalar))?$")
        message(FATAL_ERROR "VRC_WASM_KERNELS must be simd128, scalar or \"simd128;scalar\"")
    elseif(NOT "scalar" IN_LIST VRC_WASM_KERNELS)
        set_source_files_properties(core/processor.c bvh/kernel.c PROPERTIES COMPILE_DEFINITIONS VRC_NO_SCALAR_KERNEL)
        list(FILTER sources EXCLUDE REGEX "/bvh/kernel/scalar\\.c$")
    endif()
    # MinSizeRel makes all but the kernel as small as it can be, so that raycasts keep their speed. An -O
    # option turns the vectorisers on again. After -Oz, Emscripten 3.1.6 stops inlining, and then miscompiles sweeps.
    add_compile_options("$<$<CONFIG:MinSizeRel>:-Oz;-DVRC_NO_FORCED_INLINING>")
    set_source_files_properties(bvh/kernel/simd128.c PROPERTIES
        COMPILE_OPTIONS "$<$<CONFIG:MinSizeRel>:-O2;-finline-functions;-fno-vectorize;-fno-slp-vectorize;-UVRC_NO_FORCED_INLINING>")
    if(VRC_NO_PACKED_FORMATS) # Only for lib/js, whose glue keeps such meshes from being made.
        set_source_files_properties(bvh/kernel/simd128.c PROPERTIES COMPILE_DEFINITIONS VRC_NO_PACKED_FORMATS)
    endif()
elseif(APPLE AND "x86_64" IN_LIST CMAKE_OSX_ARCHITECTURES)
    set(VRC_TARGET_IS_X86_64 ON) # In a universal build the probe would fail for the other architecture.
else()
    check_c_source_compiles("
        #if !defined(__x86_64__) && !defined(_M_X64)
        #error
        #endif
        int main(void) { return 0; }" VRC_TARGET_IS_X86_64)
endif()

if(VRC_TARGET_IS_X86_64)
    if(MSVC)
        set(avx2_flags /arch:AVX2)
        set(avx512_flags /arch:AVX512)
    else()
        set(avx2_flags -mavx2 -mfma -mbmi -mbmi2)
        if(CMAKE_C_COMPILER_ID STREQUAL "GNU" AND WIN32)
            # GCC for Windows spills wide vectors as if the stack were aligned for them.
            list(APPEND avx2_flags -Wa,-muse-unaligned-vector-move)
        endif()
        set(avx512_flags ${avx2_flags} -mavx512f -mavx512vl -mavx512dq -mavx512bw)
    endif()
    if(VRC_EMULATE_AVX512)
        # For testing on a processor with only AVX2: SIMDe stands in for the instructions.
        set(avx512_flags ${avx2_flags} -Wno-psabi)
        set_source_files_properties(core/processor.c bvh/kernel/avx512.c PROPERTIES
            COMPILE_DEFINITIONS VRC_EMULATE_AVX512)
    endif()
    foreach(kernel avx2 avx512)
        if(APPLE AND CMAKE_OSX_ARCHITECTURES MATCHES ";")
            list(TRANSFORM ${kernel}_flags PREPEND "-Xarch_x86_64 ")
        endif()
        list(JOIN ${kernel}_flags " " flags)
        set_source_files_properties(bvh/kernel/${kernel}.c PROPERTIES COMPILE_FLAGS "${flags}")
    endforeach()
endif()
