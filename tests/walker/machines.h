/* Moving blocks for the walker's tests. */
#ifndef TESTS_WALKER_MACHINES_H
#define TESTS_WALKER_MACHINES_H

#include "walker/walker_fixture.h"

static inline test_instance *add_block_instance(walker_fixture *f, double x0, double x1, double y0, double y1)
{
    const affine still = affine_identity();
    add_block(f, x0, x1, y0, y1);
    return add_instance(f, &still);
}

static inline void step_with(walker_fixture *f, test_instance *p, affine transform)
{
    move_instance(f, p, &transform);
    step(f);
}

static inline double skin(const walker_fixture *f) { return fmin(0.3 / 200, 0.0015 / f->variant->scale); }

static inline void launch(const walker_fixture *f, double x, double y, double z)
{
    assert_ok(vrc_walker_launch(f->walker, world_vector(f, d3(x, y, z))));
}

static inline void assert_ground(const walker_fixture *f, vrc_instance instance)
{
    assert_true(report(f)->grounded);
    assert_int_equal(report(f)->ground.index, instance.index);
}

static inline double next_time(const walker_fixture *f) { return f->time + f->dt; }

static inline affine rotation_z(double angle)
{
    return (affine){{cos(angle), sin(angle), 0}, {-sin(angle), cos(angle), 0}, {0, 0, 1}, {0, 0, 0}};
}

#endif
