#include "ball_fixture.h"

ball_fixture fixture_create(vrc_ball_desc desc)
{
    ball_fixture f = {.gravity = xyz(0, -G, 0), .radius = desc.radius};
    desc.struct_size = sizeof desc;
    assert_ok(vrc_scene_create(NULL, &f.scene, NULL));
    assert_ok(vrc_ball_create(&desc, &f.ball, NULL));
    f.now = vrc_ball_get_report(f.ball);
    return f;
}

void fixture_destroy(ball_fixture *f)
{
    vrc_ball_destroy(f->ball);
    vrc_scene_destroy(f->scene);
}

void fixture_roll(ball_fixture *f, vrc_vec3 velocity)
{
    assert_ok(
        vrc_ball_set_motion(f->ball, velocity, xyz(velocity.z / f->radius, 0, -velocity.x / f->radius)));
}

void fixture_step(ball_fixture *f, double rate)
{
    assert_ok(vrc_ball_step(f->ball, f->scene, f->gravity, (float)(1 / rate)));
}

void fixture_run(ball_fixture *f, double seconds, double rate)
{
    for (long i = lround(seconds * rate); i > 0; i--) fixture_step(f, rate);
}

double fixture_energy(const ball_fixture *f)
{
    const double speed = length_of(f->now->velocity), surface_speed = length_of(f->now->spin) * f->radius;
    return speed * speed / 2 + surface_speed * surface_speed / 5 -
           d3_dot(d3_from(f->gravity), d3_from(f->now->position));
}

double fixture_depth(const ball_fixture *f)
{
    vrc_hit hit;
    if (!vrc_scene_closest_point(f->scene, f->now->position, (float)f->radius, NULL, &hit)) return 0;
    return f->radius - hit.t;
}

vrc_instance fixture_add_floor(ball_fixture *f, double half_width, uint32_t count, const vrc_mat4 *transform)
{
    soup s = {0};
    const double side = 2 * half_width / count;
    soup_add_tiles(&s, xyz(-half_width, 0, -half_width), xyz(0, 0, side), xyz(side, 0, 0), count, count);
    for (uint32_t i = 0; i < s.count; i += 3)
        s.triangles[i] = (vrc_triangle){s.triangles[i].a, s.triangles[i].c, s.triangles[i].b};
    return soup_place(&s, f->scene, transform);
}

vrc_instance fixture_add_box(ball_fixture *f, vrc_vec3 min, vrc_vec3 max)
{
    soup s = {0};
    soup_add_box(&s, min, max);
    return soup_place(&s, f->scene, NULL);
}

void fixture_add_corner(ball_fixture *f, double degrees)
{
    soup s = {0};
    for (int side = -1; side <= 1; side += 2) {
        const double x = -50 * cos(radians(degrees / 2)), z = side * 50 * sin(radians(degrees / 2));
        soup_add_quad(&s, xyz(0, -1, 0), xyz(x, -1, z), xyz(x, 50, z), xyz(0, 50, 0));
    }
    soup_place(&s, f->scene, NULL);
}

static vrc_vec3 on_circle(double radius, double y, int corner, int sides)
{
    const double angle = radians(360.0 * (corner % sides) / sides);
    return xyz(radius * cos(angle), y, radius * sin(angle));
}

void add_band(soup *s, double radius, double y, double other_radius, double other_y, int sides)
{
    for (int i = 0; i < sides; i++)
        soup_add_quad(s, on_circle(radius, y, i, sides), on_circle(radius, y, i + 1, sides),
                      on_circle(other_radius, other_y, i + 1, sides),
                      on_circle(other_radius, other_y, i, sides));
}
