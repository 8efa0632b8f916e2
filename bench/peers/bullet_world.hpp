// A collision world that holds one scene.
#ifndef BENCH_BULLET_WORLD_HPP
#define BENCH_BULLET_WORLD_HPP

#include "peers/bullet_mesh.hpp"

struct bullet_world {
    bullet_mesh mesh;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btCollisionWorld world{&dispatcher, &broadphase, &configuration};

    explicit bullet_world(const bench_scene *scene) : mesh(scene) { world.addCollisionObject(&mesh.object); }
};

#endif
