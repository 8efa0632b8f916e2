/* The former names of walker_scene.h, until its users are renamed. */
#include "motion/walker/walker_scene.h"

#define vrc_local_scene vrc_walker_scene
#define vrc_local_scene_init vrc_walker_scene_init
#define vrc_local_scene_visit vrc_walker_scene_visit
#define vrc_local_scene_overlap vrc_walker_scene_overlap
