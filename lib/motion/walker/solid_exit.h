/* The way out of a solid that contains the capsule's centre. */
#ifndef VRC_MOTION_WALKER_SOLID_EXIT_H
#define VRC_MOTION_WALKER_SOLID_EXIT_H

#include "motion/walker/ground.h"

/* Moves the capsule to a free position beyond the nearest surface that has one. The way there crosses no
 * other instance, apart from solids that also contain the start. Returns false if there is none. */
bool vrc_find_solid_exit(const vrc_walker_env *env, vrc_instance solid, vrc_upright_capsule *capsule);

#endif
