/* The things that inspect prints, loads and saves. */
#ifndef INSPECT_H
#define INSPECT_H

#include <vrcollide/vrcollide.h>

/* The arguments for a "(%g, %g, %g)". Adding zero turns -0 into 0. */
#define XYZ(v) (v).x + 0.0, (v).y + 0.0, (v).z + 0.0

/* The counts, bounds, hierarchy, materials and warnings. */
void print_model(const vrc_model *model);

/* The kind, flags, shape, counts and bounds. */
void print_mesh(const vrc_mesh *mesh);

/* The triangles without area, and the edges that do not join exactly two triangles. */
void print_health(const vrc_mesh *mesh);

/* The BVH in Graphviz's language, with `depth` levels below the root. */
void print_dot(const vrc_mesh *mesh, uint32_t depth);

/* Loads a saved mesh, or returns NULL for a file that does not start like one. Dies if it is damaged. */
vrc_mesh *load_saved_mesh(const char *path, const vrc_build_desc *desc);

/* Each dies rather than replace a file of another kind. */
void check_save_path(const char *path);
void save_mesh(const vrc_mesh *mesh, const char *path);

#endif
