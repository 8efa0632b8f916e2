// A collision world that holds one scene.
#ifndef BENCH_BULLET_WORLD_HPP
#define BENCH_BULLET_WORLD_HPP

#include "peers/bullet_mesh.hpp"

extern "C" {
#include "harness/comparison.h"
}

struct bullet_empty_world {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btCollisionWorld world{&dispatcher, &broadphase, &configuration};
};

struct bullet_world : bullet_empty_world {
    bullet_mesh mesh;

    explicit bullet_world(const bench_scene *scene) : mesh(scene) { world.addCollisionObject(&mesh.object); }
    ~bullet_world() { world.removeCollisionObject(&mesh.object); }
};

// Answers the queries of inputs/sweep.h in any world.
void bullet_sweep_in(const btCollisionWorld &world, const void *queries, size_t count, answer *answers);

#endif
