/* The eye trails the body where that steps or changes its height. */
#include "motion/walker/walker_internal.h"

/* Seconds in which the lag falls to 1/e. */
static const double EYE_TIME = 0.1;

double vrc_walker_eye_rest(const vrc_figure *figure, const vrc_pillar *pillar)
{
    return figure->skin + (pillar->height - 2 * figure->skin) * (figure->eye_height / figure->height);
}

void vrc_walker_glide_eye(vrc_stepping *step, double dt)
{
    const vrc_figure *figure = step->setting.figure;
    vrc_progress *now = step->now;
    if (now->eye_lag == 0) return;

    const double x = dt / EYE_TIME, lag = now->eye_lag / (1 + x + x * x / 2);
    const double rest = vrc_walker_eye_rest(figure, &now->pillar);
    now->eye_lag = fabs(lag) < figure->tolerance ? 0 : double_max(lag, -0.75 * rest);

    /* It may trail above the head only where nothing is there. */
    const double radius = now->pillar.radius / 8, highest = double_max(now->pillar.height - radius - rest, 0);
    if (now->eye_lag <= highest) return;
    const vrc_pillar stalk = {now->pillar.base, radius, rest + now->eye_lag + radius};
    if (vrc_nearby_overlap(&step->setting.nearby, &stalk, figure->skin / 2, NULL)) now->eye_lag = highest;
}
