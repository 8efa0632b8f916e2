/* The cases of queries. */
#ifndef BENCH_QUERIES_CASES_H
#define BENCH_QUERIES_CASES_H

#include "harness/comparison.h"

void run_instances(bench *b);
void run_batch(bench *b);
void run_level(bench *b);
void run_move(bench *b);
void run_sweep(bench *b);
void run_convex(bench *b);
void run_solids(bench *b);
void run_point(bench *b);
void run_meshes(bench *b);
void run_refit(bench *b);
void run_saved(bench *b);
void run_compact(bench *b);
void run_heights(bench *b);
void run_threads(bench *b);
void run_ragdolls(bench *b);
void run_walker(bench *b);
void run_crowd(bench *b);
void run_moving(bench *b);
void run_far(bench *b);
void run_rotated(bench *b);
void run_spawn(bench *b);
void run_bodies(bench *b);

#endif
