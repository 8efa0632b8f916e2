#include "raytri/cases.h"

int main(int argc, char **argv)
{
    static const bench_case cases[] = {
        {"triangle", "one ray against one triangle, beside cglm", run_triangle},
        {"build", "building a mesh, and its size, beside Embree", run_build},
        {"closest", "single raycasts with the full hit record, beside Embree", run_closest},
        {"any", "single raycasts that stop at any hit, beside Embree", run_any},
        {"batch", "batches of incoherent and short rays, beside single rays", run_batch},
        {"packet", "batches of camera rays, beside single rays and Embree's packets", run_packet},
        {"leaks", "rays from inside a closed mesh at its vertices and edges", run_leaks},
        {"growth", "a terrain of 10 thousand to 10 million triangles", run_growth},
    };
    return bench_main(argc, argv, "Times rays against triangles and meshes.", cases, COUNT_OF(cases));
}
