#include "shape/predicates.h"

/* A floating-point expansion: a sum of non-zero, non-overlapping doubles of increasing magnitude. Adding a
 * double adds at most one part. A 4 by 4 determinant with a column of ones is 24 products of two parts
 * each. */
typedef struct expansion {
    double parts[48];
    int count;
} expansion;

static void add(expansion *sum, double value)
{
    if (value == 0) return;
    int kept = 0;
    for (int i = 0; i < sum->count; i++) {
        const double part = sum->parts[i], total = value + part, taken = total - value;
        const double lost = (value - (total - taken)) + (part - taken);
        if (lost != 0) sum->parts[kept++] = lost;
        value = total;
    }
    if (value != 0) sum->parts[kept++] = value;
    sum->count = kept;
}

static int sign_of(const expansion *sum)
{
    if (sum->count == 0) return 0;
    return sum->parts[sum->count - 1] > 0 ? 1 : -1;
}

/* A product of two floats is exact in a double. It is split into halves of 26 bits, so that each half times a
 * third float is also exact. */
static void add_product(expansion *sum, float a, float b, float c)
{
    const double pair = (double)a * b, big = (0x1p27 + 1) * pair, high = big - (big - pair);
    add(sum, high * c);
    add(sum, (pair - high) * c);
}

static void add_determinant(expansion *sum, const vrc_vec3 *a, const vrc_vec3 *b, const vrc_vec3 *c)
{
    add_product(sum, a->x, b->y, c->z);
    add_product(sum, a->y, b->z, c->x);
    add_product(sum, a->z, b->x, c->y);
    add_product(sum, -a->x, b->z, c->y);
    add_product(sum, -a->y, b->x, c->z);
    add_product(sum, -a->z, b->y, c->x);
}

static bool is_same(const vrc_vec3 *a, const vrc_vec3 *b)
{
    return a->x == b->x && a->y == b->y && a->z == b->z;
}

int vrc_side_of_plane_exactly(const vrc_vec3 *a, const vrc_vec3 *b, const vrc_vec3 *c, const vrc_vec3 *point)
{
    /* The usual cause of an uncertain sign is a corner that two triangles share. */
    if (is_same(point, b) || is_same(point, c) || is_same(b, c)) return 0;
    expansion sum = {.count = 0};
    add_determinant(&sum, b, c, point);
    add_determinant(&sum, c, a, point);
    add_determinant(&sum, a, b, point);
    add_determinant(&sum, b, a, c);
    return sign_of(&sum);
}

static void add_cross(expansion *sum, vrc_vec3 a, vrc_vec3 b)
{
    add(sum, (double)a.x * b.y);
    add(sum, -(double)a.y * b.x);
}

int vrc_side_of_line(vrc_vec3 a, vrc_vec3 b, vrc_vec3 point)
{
    const double plus = ((double)b.x - a.x) * ((double)point.y - a.y);
    const double minus = ((double)b.y - a.y) * ((double)point.x - a.x);
    const double error = 0x1p-50 * (fabs(plus) + fabs(minus)); /* Twice the error of 4 roundings. */
    if (fabs(plus - minus) > error) return plus > minus ? 1 : -1;
    if (error == 0) return 0;
    expansion sum = {.count = 0};
    add_cross(&sum, a, b);
    add_cross(&sum, b, point);
    add_cross(&sum, point, a);
    return sign_of(&sum);
}
