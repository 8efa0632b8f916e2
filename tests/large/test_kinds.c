/* Every kind of mesh, built or loaded and on every kernel, gives the results of one plain mesh. */
#include "large/saved_bytes.h"
#include "large/terrain.h"
#include "large/transcript.h"
#include "math/aabb.h"
#include "mesh/split_level.h"

#include <stdlib.h>

/* Triangles, and the results that they must give. */
typedef struct geometry {
    soup all;                     /* A hole has a NaN. */
    soup present;                 /* Without the holes. */
    vrc_height_field_desc *field; /* NULL unless they are a height field's. */
    uint64_t flags;               /* Zero or VRC_MESH_SOLID. */
    bool with_movers;
    transcript expected;
} geometry;

static bool is_present(void *all, vrc_instance instance, uint32_t triangle)
{
    if (triangle == VRC_NO_TRIANGLE || instance.index > 1) return true;
    const vrc_triangle *t = &((const soup *)all)->triangles[triangle];
    return !isnan(t->a.y + t->b.y + t->c.y);
}

static bool accept_all(void *user, vrc_instance instance, uint32_t triangle)
{
    (void)user, (void)instance, (void)triangle;
    return true;
}

static vrc_mesh *create(const soup *s, uint64_t flags, vrc_kernel kernel)
{
    vrc_mesh_desc desc = soup_desc(s);
    desc.flags = flags, desc.kernel = kernel;
    vrc_mesh *mesh;
    assert_ok(vrc_mesh_create(&desc, &mesh, NULL));
    return mesh;
}

/* In the plain mesh a hole keeps its index as a point on another triangle, which a filter hides. */
static void set_expected(geometry *g)
{
    for (uint32_t i = 0; i < g->all.count; i++)
        if (is_present(&g->all, (vrc_instance){0}, i))
            soup_add(&g->present, g->all.triangles[i].a, g->all.triangles[i].b, g->all.triangles[i].c);
    assert_holds(g->present.triangles);
    soup filled = {0};
    for (uint32_t i = 0; i < g->all.count; i++) {
        const vrc_vec3 p = g->present.triangles[0].a;
        const vrc_triangle t =
            is_present(&g->all, (vrc_instance){0}, i) ? g->all.triangles[i] : (vrc_triangle){p, p, p};
        soup_add(&filled, t.a, t.b, t.c);
    }
    const vrc_filter filter = {.struct_size = sizeof filter, .accept = is_present, .user = &g->all};
    vrc_mesh *plain = create(&filled, g->flags, VRC_KERNEL_BEST);
    g->expected =
        make_transcript(plain, &g->present, g->present.count < g->all.count ? &filter : NULL, g->with_movers);
    vrc_mesh_destroy(plain);
    soup_free(&filled);
}

typedef struct tree_check {
    vrc_aabb path[VRC_MAX_DEPTH + 1];
    size_t awaited,
        triangles; /* The nodes that were announced and not yet visited, and the triangles so far. */
    soup leaves;   /* The corners a and b of each are a leaf's AABB. */
} tree_check;

static bool check_node(void *user, const vrc_tree_node *node)
{
    tree_check *c = user;
    c->path[node->depth] = node->bounds;
    assert_holds(!node->depth || aabb_contains(c->path[node->depth - 1], node->bounds));
    assert_holds((node->child_count == 0) != (node->triangle_count == 0));
    c->awaited += (size_t)node->child_count - 1, c->triangles += node->triangle_count;
    if (node->triangle_count) soup_add(&c->leaves, node->bounds.min, node->bounds.max, node->bounds.max);
    return true;
}

static void check_tree(const geometry *g, const vrc_mesh *mesh)
{
    tree_check c = {.awaited = 1};
    vrc_mesh_visit_tree(mesh, check_node, &c);
    assert_holds(c.awaited == 0 && c.triangles == g->present.count);
    for (uint32_t i = 0; i < g->present.count; i += 1 + g->present.count / 64) {
        const vrc_aabb box = aabb_of_triangle(&g->present.triangles[i]);
        const vrc_triangle *leaf = c.leaves.triangles, *end = leaf + c.leaves.count;
        while (leaf < end && !aabb_contains((vrc_aabb){leaf->a, leaf->b}, box)) leaf++;
        assert_holds(leaf < end);
    }
    soup_free(&c.leaves);
}

static void check_mesh(const geometry *g, const vrc_mesh *mesh, const char *name)
{
    vrc_triangle *copy = malloc(g->all.count * sizeof *copy);
    assert_holds(copy && vrc_mesh_copy_triangles(mesh, copy, SIZE_MAX) == g->all.count);
    for (uint32_t i = 0; i < g->all.count; i++) {
        const bool is_hole = isnan(copy[i].a.y + copy[i].b.y + copy[i].c.y);
        assert_holds(is_hole != is_present((void *)&g->all, (vrc_instance){0}, i));
        if (!is_hole) assert_same_bits(&copy[i], &g->all.triangles[i], 1);
    }
    free(copy);
    check_tree(g, mesh);
    /* With holes the plain mesh needs a callback, which can change the sign of a zero in a normal. */
    const vrc_filter filter = {.struct_size = sizeof filter,
                               .accept = g->present.count < g->all.count ? accept_all : NULL};
    const transcript actual = make_transcript(mesh, &g->present, &filter, g->with_movers);
    assert_same_transcript(&g->expected, &actual, name);
}

/* Checks the mesh and its saved copy, and destroys it. */
static void check_kind(const geometry *g, vrc_mesh *mesh, const char *name)
{
    check_mesh(g, mesh, name);
    const saved_bytes saved = save_mesh(mesh);
    const vrc_build_desc desc = {.struct_size = sizeof desc, .kernel = vrc_mesh_kernel(mesh)};
    vrc_mesh_destroy(mesh);
    assert_ok(vrc_mesh_load_memory(saved.data, saved.size, &desc, &mesh, NULL));
    check_mesh(g, mesh, "a loaded mesh");
    vrc_mesh_destroy(mesh);
    free(saved.data);
}

/* It is built mirrored, and refitted. */
static vrc_mesh *create_deformed(soup *s, vrc_kernel kernel)
{
    soup mirrored = {0};
    for (const vrc_triangle *t = s->triangles; t < s->triangles + s->count; t++)
        soup_add(&mirrored, v3_negate(t->a), v3_negate(t->b), v3_negate(t->c));
    vrc_mesh *mesh = create(&mirrored, VRC_MESH_DEFORMABLE, kernel);
    const vrc_mesh_desc desc = soup_desc(s);
    assert_ok(vrc_mesh_refit(mesh, &desc, NULL));
    soup_free(&mirrored);
    return mesh;
}

static size_t found[TOPIC_COUNT];

static void check_every_kind(geometry g)
{
    set_expected(&g);
    for (int topic = 0; topic < TOPIC_COUNT; topic++) found[topic] += g.expected.found[topic] > 0;
    const kernel_list list = supported_kernels();
    for (size_t k = 0; k < list.count; k++) {
        const vrc_kernel kernel = list.kernels[k];
        if (g.field) g.field->kernel = kernel, check_kind(&g, terrain_mesh(g.field), "a height field");
        if (g.present.count < g.all.count) continue;
        check_kind(&g, create(&g.all, g.flags | VRC_MESH_COMPACT, kernel), "a compact mesh");
        if (g.with_movers) check_kind(&g, create(&g.all, g.flags, kernel), "a plain mesh");
        if (g.with_movers && !g.flags) check_kind(&g, create_deformed(&g.all, kernel), "a deformable mesh");
    }
    soup_free(&g.all), soup_free(&g.present);
}

/* Single samples, and a block that empties whole leaves and tiles. Cell (0, 0) stays. */
static void add_holes(const vrc_height_field_desc *field, rng *r)
{
    for (uint32_t row = 0; row < field->rows; row++)
        for (uint32_t column = row < 2 ? 2 : 0; column < field->columns; column++)
            if (!random_below(r, 24) || (column >= 15 && row >= 16))
                ((float *)field->heights)[row * field->columns + column] = NAN;
}

static void check_terrains(void)
{
    static const uint32_t sizes[][2] = {{35, 34}, {2, 2}, {18, 10}, {2, 75}, {131, 3}, {17, 17}, {7, 4}};
    for (size_t trial = 0; trial < (size_t)2 * SETTING_COUNT; trial++) {
        const setting *where = &settings[trial / 2];
        name_case(where, trial);
        rng r = {trial};
        const uint32_t *size = sizes[trial < 2 ? 0 : trial % COUNT_OF(sizes)];
        const float roughness = trial % 5 == 4 ? 0 : trial < 2 ? 0.1f : 2;
        vrc_height_field_desc field =
            random_terrain(size[0], size[1], where->center.y, roughness * where->scale, &r);
        field.cell_size = 0.7f * where->scale;
        field.first_column = (int32_t)(where->center.x / field.cell_size) - 9;
        field.first_row = (int32_t)(where->center.z / field.cell_size) - 1;
        if (trial % 2) add_holes(&field, &r);
        check_every_kind(
            (geometry){.all = terrain_triangles(&field), .field = &field, .with_movers = trial < 2});
        free((float *)field.heights);
    }
}

static void check_levels(void)
{
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        name_case(&settings[i], 0);
        soup s = {0};
        soup_add_level(&s, 300, &(rng){i});
        soup_scale_and_shift(&s, settings[i].scale, settings[i].center);
        check_every_kind(
            (geometry){.all = s, .flags = i % 3 == 2 ? VRC_MESH_SOLID : 0, .with_movers = i == 0});
    }
}

static void every_kind_gives_the_results_of_a_plain_mesh(void **state)
{
    (void)state;
    check_terrains();
    check_levels();
    for (int topic = 0; topic < TOPIC_COUNT; topic++) assert_true(found[topic] >= 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_kind_gives_the_results_of_a_plain_mesh)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
