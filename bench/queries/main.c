#include "queries/cases.h"

int main(int argc, char **argv)
{
    static const bench_case cases[] = {
        {"instances", "rays among 10,000 instances, straight after adding them, beside Embree",
         run_instances},
        {"batch", "batches among 10,000 instances, beside single rays", run_batch},
        {"level", "batches through a scene that holds one level, beside single rays", run_level},
        {"move", "adding and moving 10,000 and 100,000 instances, beside Embree", run_move},
        {"sweep", "shape casts of spheres and capsules of radius 0.3, by 0.1 to 1 m, beside Bullet",
         run_sweep},
        {"convex", "shape casts of boxes and of a hull of 32 points, by 0.1 to 1 m, beside Bullet",
         run_convex},
        {"solids", "rays and shape casts among 10,000 mixed solids, beside Bullet", run_solids},
        {"point", "the closest point, beside Embree", run_point},
        {"meshes", "mesh against mesh, beside FCL", run_meshes},
        {"refit", "refitting a deformable mesh, beside building it and beside Embree's refit", run_refit},
        {"saved", "loading a saved mesh, beside building it", run_saved},
        {"compact", "rays and sweeps on a compact mesh, beside a plain one", run_compact},
        {"heights", "rays and sweeps on a height field, beside a plain mesh and Bullet", run_heights},
        {"threads", "two threads on one scene, beside one", run_threads},
        {"walker", "steps of a walker indoors, beside Bullet's character controller", run_walker},
        {"ragdolls", "100 and 1,000 ragdolls falling on hills, beside Bullet", run_ragdolls},
        {"crowd", "1,000 walkers that block one another, beside Bullet and on two threads", run_crowd},
        {"moving", "a walker and a ragdoll among moving instances, beside Bullet", run_moving},
        {"far", "a walker and a sleeping body with 1,000 movers far away, beside none", run_far},
        {"rotated", "a walker in a level rotated by 45 degrees, beside the straight level", run_rotated},
        {"spawn", "first steps inside walls and furniture", run_spawn},
        {"bodies", "creating, resetting and destroying 10,000 bodies, beside ten systems of 1,000",
         run_bodies},
    };
    return bench_main(argc, argv, "Times queries and motion in scenes.", cases, COUNT_OF(cases));
}
