/* The blocks of a compressed .x file. */
#ifndef VRC_MODEL_X_MSZIP_H
#define VRC_MODEL_X_MSZIP_H

#include "model/source.h"

/* The format allows half of this, but the 16-bit size field can hold it. */
enum { MSZIP_MAX_BLOCK = 65535 };

typedef struct mszip mszip;

/* Starts after the file's header. It needs no closing. NULL when the load has failed. */
mszip *vrc_mszip_open(loader *l, byte_source *source);

/* Inflates one block and returns its size. Returns zero at the end and when the load has failed. */
size_t vrc_mszip_read(mszip *z, unsigned char *out);

/* An upper bound on the decompressed bytes that remain. */
uint64_t vrc_mszip_max_bytes_left(const mszip *z);

#endif
