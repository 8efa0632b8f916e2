/* Declares a function that src/runtime.ts supplies. Other targets compile the glue only to check it. */
#ifndef VRC_JS_IMPORT_H
#define VRC_JS_IMPORT_H

#ifdef __wasm__
#define IMPORT(name) __attribute__((import_module("env"), import_name(name)))
#else
#define IMPORT(name)
#endif

#endif
