#include "mesh/split_triangles.h"

bool vrc_visit_unique_triangle(vrc_collector *filter, const vrc_triangle *corners, uint32_t stored_index,
                               float lower_bound)
{
    const vrc_mesh_view *view = (vrc_mesh_view *)filter;
    const uint32_t index = vrc_unique_index(view->mesh, stored_index);
    if (index == VRC_NO_TRIANGLE) return true;
    const bool goes_on = view->target->visit_triangle(view->target, corners, index, lower_bound);
    filter->limit = view->target->limit;
    return goes_on;
}
