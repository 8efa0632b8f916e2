#include "peers/bullet_mesh.hpp"

extern "C" {
#include "peers/bullet_mesh.h"
}

bullet_mesh *bullet_mesh_create(const bench_scene *scene) { return new bullet_mesh(scene); }

void bullet_mesh_destroy(bullet_mesh *mesh) { delete mesh; }
