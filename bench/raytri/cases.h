/* The cases of raytri. */
#ifndef BENCH_RAYTRI_CASES_H
#define BENCH_RAYTRI_CASES_H

#include "harness/comparison.h"

void run_triangle(bench *b);
void run_build(bench *b);
void run_closest(bench *b);
void run_any(bench *b);
void run_batch(bench *b);
void run_packet(bench *b);
void run_leaks(bench *b);
void run_growth(bench *b);

/* vrc_mesh_cast_ray() with the full hit record. */
solver cast_mesh_rays;

#endif
