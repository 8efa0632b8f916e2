/* Opens a model or a .world as a place to walk in, by the rules of docs/reach.md for doors, units, the ground
 * and the start. It needs no window. */
#ifndef COMMON_BUILDING_H
#define COMMON_BUILDING_H

#include <vrcollide/vrcollide.h>

#include "options.h"

/* A table to include. It includes model_options. */
extern struct poptOption building_options[];

typedef struct building_settings {
    float scale;         /* Metres in one of the model's units, or zero to find out. */
    vrc_vec3 up;         /* The file's upward axis, or zero if --up is not given. */
    const char **doors;  /* The patterns of --doors, then NULL; or NULL. */
    bool has_shut_doors; /* IFC doors are solid. */
    bool has_no_ground;  /* No ground plane is added. */
    bool has_start, has_heading;
    vrc_vec3 start;         /* In metres, after scaling. It may be above the floor. */
    float heading;          /* In radians. */
    vrc_walker_desc walker; /* Valid. Its radius, height, step height and slope limit are filled in. */

    const vrc_load_desc *load;                                       /* For each model. Optional. */
    void (*progress)(void *user, const char *stage, float fraction); /* Optional. `stage` is static text. */
    void *user;
} building_settings;

/* Converts what options_read() found for building_options, or exits with a message. */
building_settings building_read_options(const char *program);

typedef struct building {
    vrc_world *world;   /* Its objects have been moved by `placement`. Its places and lights have not. */
    vrc_scene *solid;   /* The world's, without doors and with the added ground. */
    vrc_scene *visible; /* The world's. It has the doors, and lacks the added ground. */
    vrc_mat4 placement; /* From the file's space to metres with y up. */
    char *scale_note;   /* A line for the user if the size has decided the unit, or NULL. */
    vrc_aabb bounds;    /* Of the model, without the added ground and stray distant triangles. */
    vrc_aabb focus;     /* The bounds, or on a wide site only the surroundings of its buildings. */
    size_t door_count;  /* Of parts and objects that let one through. */
    float ground_level; /* The height at which one leaves the building. */
    vrc_mesh *ground;   /* The added ground in world space, or NULL. */
    vrc_instance ground_instance; /* In `solid`. */
    bool lacks_floor;             /* Its walls stand on the added ground, which is the floor between them. */
    bool has_start;               /* False if there is nowhere to stand. */
    vrc_vec3 start;               /* Where the feet are. */
    float heading;                /* In radians: 0 faces -z, and pi / 2 faces -x. */

    building_settings settings;
    struct part_list *solid_parts, *visible_parts; /* One for each of the world's models. */
} building;

/* Returns NULL on failure, with a whole message in `error`. Any thread may call it. */
building *building_open(const char *path, const building_settings *settings, vrc_error *error);

/* Frees it with its world. Accepts NULL. */
void building_destroy(building *b);

typedef enum part_role {
    PART_SOLID,
    PART_DOOR,  /* Drawn, and not solid. */
    PART_VOLUME /* An IFC space or opening in a glTF file. It is not solid, and should not be drawn. */
} part_role;

part_role building_part_role(const building *b, const vrc_model *model, const vrc_part *part);

/* The strings belong to the building, and may be empty. They are the file's bytes. */
typedef struct building_part {
    const char *name; /* Of the element, node, mesh or material; or else of the object. */
    const char *type; /* Such as "IfcWall". */
    const char *material;
    const char *object; /* The name of the .world's object or of its model; a lone model's file name. */
    const char *storey; /* The name of the IfcBuildingStorey that holds it. */
    uint32_t index;     /* The part's, in its model. */
    part_role role;
} building_part;

/* What a triangle of b->solid or b->visible belongs to.  */
building_part building_part_at(const building *b, const vrc_scene *scene, vrc_instance instance,
                               uint32_t triangle);

/* The focus with room to walk around the model, for a floor map. */
vrc_aabb building_map_bounds(const building *b);

/* Whether a region is in the open, nowhere wide, and has a drop beside it, as the top of a wall is. */
bool building_is_ledge(const building *b, const vrc_floor_region *region);

/* Whether walls at least `height` above a point, and within `distance` of it, hide 7/8 of its horizon. */
bool building_is_enclosed(const building *b, vrc_vec3 feet, float height, float distance);

/* Whether the floor and the ceiling at a point show their back faces. */
bool building_is_inside_out(const building *b, vrc_vec3 feet);

/* Whether the walls and the ceiling at a point show their back faces, as inside a closed mesh. */
bool building_is_in_solid(const building *b, vrc_vec3 feet);

/* Finds where a walker stands at `point`, or else below it or up to a few metres aside. */
bool building_floor_below(const vrc_scene *scene, const vrc_walker *walker, vrc_vec3 point, vrc_vec3 *feet);

#endif
