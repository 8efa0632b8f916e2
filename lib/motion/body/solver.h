/* The constraint solver, and the rigid boxes that it maintains. */
#ifndef VRC_MOTION_BODY_SOLVER_H
#define VRC_MOTION_BODY_SOLVER_H

#include "motion/body/types.h"

/* Penetration is removed at no more than this many radii a second. Faster recovery would throw the body. */
#define VRC_RECOVERY_SPEED 5.0

/* box.c */

/* The rigid frame that best fits a box's corners, at their start or predicted positions. */
affine vrc_box_frame(const vrc_rigid_box *box, bool at_start);

/* Moves the corners to that frame. Returns the largest error, as a multiple of the tolerance. */
double vrc_box_make_rigid(vrc_rigid_box *box);

/* The largest distance of a predicted corner from its place in that frame. */
double vrc_box_distortion(const vrc_rigid_box *box);

/* Adds to a contact the point of a face that is nearest to `local`, with a total weight of `sign`. */
void vrc_constraint_add_face(vrc_contact_constraint *contact, const vrc_rigid_box *box, int axis, dvec3 local,
                             double sign);

/* The penetration depth of two boxes at the start of the substep, without their radii. If it is positive,
 * moving the first box that far along `normal` separates them. */
double vrc_box_penetration(const vrc_rigid_box *first, const vrc_rigid_box *second, dvec3 *normal);

/* solver.c */

/* Adds to a contact the point at a fraction of a capsule's axis, with a total weight of `sign`. */
void vrc_constraint_add_capsule(vrc_contact_constraint *contact, const vrc_body_capsule *capsule,
                                double fraction, double sign);

/* Initialises a contact's solver state for a substep. */
void vrc_constraint_prepare(vrc_contact_constraint *contact, double substep_time);

/* Iterates over an island's constraints until they converge or the iteration limit is reached. Returns
 * whether they have converged. An island that is not expected to converge gets a quarter of the iterations.
 */
bool vrc_solve_island(vrc_body *root, bool may_converge);

/* crush.c */

/* After solving, shortens the motions that nothing has given the energy for. Returns whether there were any.
 */
bool vrc_island_limit_travel(vrc_body *root, bool has_converged);

/* Sets the bodies' `is_crushed`, at the end of a substep. */
void vrc_island_find_crushed(vrc_body *root);

/* step.c */

/* Integrates velocities and forces into the particles' predicted positions. */
void vrc_body_predict(vrc_body *body);

#endif
