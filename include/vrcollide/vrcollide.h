/** @file
 * libvrcollide: raycasts, shape casts, overlap tests and a character controller for triangle meshes.
 * This header includes every other public header but import.h.
 *
 * The manual's docs/conventions.md has the rules that hold for every call: axes, units, descriptors, result
 * buffers, errors, memory and threads. The manual is installed in share/doc/vrcollide. */
#ifndef VRCOLLIDE_H
#define VRCOLLIDE_H

#include "convex.h"
#include "core.h"
#include "height_field.h"
#include "math.h"
#include "mesh.h"
#include "model.h"
#include "motion.h"
#include "saved_mesh.h"
#include "scene.h"
#include "shape.h"
#include "solid.h"
#include "triangle.h"
#include "world.h"

#endif
