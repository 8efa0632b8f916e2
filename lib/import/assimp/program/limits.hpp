/* The limits on the program's own memory and processor time. Exceeding one ends it with an ASSIMP_EXIT_ code.
 * Windows has neither limit. */
#ifndef VRC_IMPORT_ASSIMP_LIMITS_HPP
#define VRC_IMPORT_ASSIMP_LIMITS_HPP

#include <cstdint>

void set_limits(uint64_t max_memory);

/* Extends the time limit in proportion to the size of a file. */
void allow_time_for(uint64_t file_size);

#endif
