/* The camera, the light, and what the arrows mean from where the player looks. */
#ifndef LABYRINTH_VIEW_H
#define LABYRINTH_VIEW_H

#include "app.h"
#include "toy.h"

typedef struct view {
    orbit orbit;
    float whole_distance; /* From which the whole toy is seen. Nearer than that, it follows the ball. */
    vrc_vec3 followed;    /* Trails the ball. */
} view;

view view_create(const toy *t, const game *g);
void view_update(view *v, const app *a, const toy *t, const game *g);

/* The player's target tilt for game_tick(). Up tilts the board away along whichever axis is nearest to that.
 */
tilt view_target_tilt(const view *v, const input *in);

void view_draw(const view *v, const app *a, toy *t, const game *g);

#endif
