#include "peers/cglm.h"

#include <cglm/cglm.h>

#define COORDINATES(v) ((vec3){(v).x, (v).y, (v).z})

void cglm_cast_rays(const void *target, const void *queries, size_t count, answer *answers)
{
    const vrc_triangle *triangles = target;
    const vrc_ray *rays = queries;
    for (size_t i = 0; i < count; i++) {
        float t;
        const bool hit = glm_ray_triangle(COORDINATES(rays[i].origin), COORDINATES(rays[i].direction),
                                          COORDINATES(triangles[i].a), COORDINATES(triangles[i].b),
                                          COORDINATES(triangles[i].c), &t);
        answers[i] = hit ? t : MISS;
    }
}
