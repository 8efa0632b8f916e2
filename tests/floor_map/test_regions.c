/* Areas, the order of the regions, and their starts. */
#include "site.h"

static const float RADIUS = 0.3f;

/* The squares cover nearly all that the walker's axis can get to, and pass each edge by less than one cell.
 */
static void assert_area(const site *s, const vrc_floor_region *region, float width, float depth)
{
    const double side = vrc_floor_map_cell_size(s->map), x = width - 2 * RADIUS, z = depth - 2 * RADIUS;
    assert_between(region->area, x * z, (x + 2 * side) * (z + 2 * side));
}

static void a_rooms_area_is_that_of_the_squares_which_the_walker_enters(void **state)
{
    (void)state;
    static const float cell_sizes[] = {0, 0.1f, 0.04f};
    for (size_t trial = 0; trial < 9; trial++) {
        site s;
        site_open(&s, trial);
        s.desc.cell_size = cell_sizes[trial % 3];
        add_room(&s, -3, 3);
        site_map(&s);
        assert_near(vrc_floor_map_cell_size(s.map), trial % 3 ? s.desc.cell_size : 0.25, 1e-6);
        assert_area(&s, vrc_floor_map_region(s.map, 0), 6, 4);
        assert_near(vrc_floor_map_region(s.map, 0)->covered_area, 0, 0);
        site_close(&s);
    }
}

static void cells_are_sorted_and_add_up_to_their_regions(void **state)
{
    (void)state;
    site s;
    site_open(&s, 3);
    add_room(&s, -6, 6);
    add_box(&s, -6, 0, 3, 3.2f, -2, 2);
    add_box(&s, 2, 3, 0, 0.3f, -1, 1);
    site_map(&s);
    const double side = vrc_floor_map_cell_size(s.map);
    double area = 0, covered = 0;
    const vrc_floor_cell *last = NULL;
    for (size_t i = 0; i < vrc_floor_map_cell_count(s.map); i++) {
        const vrc_floor_cell *cell = vrc_floor_map_cell(s.map, i);
        assert_between(cell->position.x, cell->column * side, (cell->column + 1) * side);
        assert_between(cell->position.z, cell->row * side, (cell->row + 1) * side);
        assert_holds(!last || last->row < cell->row ||
                     (last->row == cell->row &&
                      (last->column < cell->column ||
                       (last->column == cell->column && last->position.y <= cell->position.y))));
        assert_non_null(vrc_scene_mesh(s.scene, cell->instance));
        area += cell->region == 0 ? cell->area : 0;
        covered += cell->region == 0 && cell->flags & VRC_FLOOR_COVERED ? cell->area : 0;
        last = cell;
    }
    assert_area(&s, vrc_floor_map_region(s.map, 0), 12, 4);
    assert_near(vrc_floor_map_region(s.map, 0)->area, area, 1e-4);
    assert_near(vrc_floor_map_region(s.map, 0)->covered_area, covered, 1e-4);
    assert_between(covered, 5.6 * 3.4, 6 * 3.9);
    assert_null(vrc_floor_map_find_cell(s.map, to_world(&s, -3, 1.5f, 0)));
    assert_null(vrc_floor_map_find_cell(s.map, to_world(&s, 8, 0, 0)));
    site_close(&s);
}

static void flip_some(soup *s, uint32_t period)
{
    for (uint32_t i = 0; i < s->count; i += period)
        s->triangles[i] = (vrc_triangle){s->triangles[i].a, s->triangles[i].c, s->triangles[i].b};
}

static vrc_vec3 first_start(const site *s) { return to_site(s, vrc_floor_map_region(s->map, 0)->start); }

/* The roof is the largest floor. */
static void the_start_is_in_the_largest_room_in_any_winding(void **state)
{
    (void)state;
    for (uint32_t trial = 0; trial < 12; trial++) {
        site s;
        site_open(&s, trial);
        add_room(&s, -4, 9);
        add_box(&s, 0, 0.1f, 0, 3, -2, 2);
        add_box(&s, -6, 11, 3, 3.2f, -4, 4);
        if (trial % 4) flip_some(&s.pending, trial % 4);
        site_map(&s);
        const vrc_vec3 start = first_start(&s);

        /* A slab with some faces flipped looks partly raised, so that start need not be in the middle. */
        const double clearance = trial % 4 < 2 ? 1.6 : 0.6;
        assert_between(start.x, 0.1 + clearance, 9 - clearance);
        assert_near(start.y, 0, 0.01);
        assert_near(start.z, 0, 2 - clearance);

        const float heading = vrc_floor_map_region(s.map, 0)->heading;
        const vrc_vec3 ahead = to_site(
            &s, v3_add(vrc_floor_map_region(s.map, 0)->start, v3(-4 * sinf(heading), 0, -4 * cosf(heading))));
        assert_between(ahead.x, 0.1, 9);
        assert_between(ahead.z, -2, 2);
        site_close(&s);
    }
}

/* The room is 7 by 7 m, and the hall 5 by 40 m. */
static void the_start_is_in_a_long_hall_and_not_in_a_wider_room(void **state)
{
    (void)state;
    for (size_t trial = 0; trial < 4; trial++) {
        site s;
        site_open(&s, trial);
        add_box(&s, -20, 20, -0.1f, 0, -2.5f, 2.5f);
        add_box(&s, 0, 7, -0.1f, 0, 2.5f, 9.7f);
        add_box(&s, -20, 3, 0, 3, 2.5f, 2.7f);
        add_box(&s, 4, 20, 0, 3, 2.5f, 2.7f);
        site_map(&s);
        assert_ptr_equal(region_at(&s, 3.5f, 0, 6), vrc_floor_map_region(s.map, 0));
        assert_near(first_start(&s).z, 0, 1.3);
        site_close(&s);
    }
}

static void the_start_is_inside_a_lone_box_and_on_top_of_a_plinth(void **state)
{
    (void)state;
    site s;
    site_open(&s, 2);
    add_box(&s, -10, 10, -3, 0, -10, 10);
    site_map(&s);
    assert_near(first_start(&s).y, -3, 0.01);
    add_box(&s, 0, 1, 0, 1, 0, 1);
    site_map(&s);
    assert_near(first_start(&s).y, 0, 0.01);
    site_close(&s);
}

static void a_solid_has_no_floor_inside(void **state)
{
    (void)state;
    site s;
    site_open(&s, 0);
    vrc_mesh *block;
    assert_ok(
        vrc_mesh_create_box(&(vrc_obb){.center = {0, -2, 0}, .half_size = {3, 2, 3}}, NULL, &block, NULL));
    assert_ok(vrc_scene_add(s.scene, block, NULL, NULL));
    vrc_mesh_destroy(block);
    site_map(&s);
    assert_int_equal(vrc_floor_map_region_count(s.map), 1);
    assert_near(vrc_floor_map_region(s.map, 0)->area, 36, 1e-3);
    assert_vec3_near(first_start(&s), 0, 0, 0, 0.13);
    site_close(&s);
}

static void the_start_is_indoors_and_beside_the_bed(void **state)
{
    (void)state;
    site s;
    site_open(&s, 3);
    add_box(&s, -30, 30, -0.4f, -0.1f, -30, 30);
    add_box(&s, 10, 20, -0.1f, 0, 10, 20);
    add_box(&s, 10, 20, 3, 3.2f, 10, 20);
    add_box(&s, 13, 17, 0.1f, 0.3f, 13, 17);
    site_map(&s);
    assert_vec3_near(first_start(&s), 15, 0, 15, 4);
    assert_near(first_start(&s).y, 0, 0.2);
    site_close(&s);
}

/* z = 0.4 sin x sin y has slopes of up to 22 degrees. */
static void rolling_terrain_is_one_region(void **state)
{
    (void)state;
    enum { SAMPLES = 41 };
    float heights[SAMPLES][SAMPLES];
    for (int i = 0; i < SAMPLES; i++)
        for (int j = 0; j < SAMPLES; j++)
            heights[i][j] = 0.4f * sinf(0.5f * (float)i) * sinf(0.5f * (float)j);
    const vrc_height_field_desc desc = {.struct_size = sizeof desc,
                                        .columns = SAMPLES,
                                        .rows = SAMPLES,
                                        .cell_size = 0.5f,
                                        .heights = heights[0]};
    site s;
    site_open(&s, 0);
    vrc_mesh *terrain;
    assert_ok(vrc_mesh_create_height_field(&desc, &terrain, NULL));
    assert_ok(vrc_scene_add(s.scene, terrain, NULL, NULL));
    vrc_mesh_destroy(terrain);
    site_map(&s);
    assert_near(vrc_floor_map_region(s.map, 0)->area, 400, 4);
    site_close(&s);
}

static void the_map_is_the_same_in_other_units_and_far_away(void **state)
{
    (void)state;
    static const struct {
        float scale, offset;
    } cases[] = {{0.01f, 0}, {100, 0}, {1000, 50000}, {1, 9000}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const float scale = cases[i].scale, offset = cases[i].offset;
        site s;
        site_open(&s, 0);
        s.to_world = vrc_mat4_compose(v3(offset, offset, offset), vrc_quat_from_yaw_pitch_roll(0.4f, 0, 0),
                                      v3(scale, scale, scale));
        s.walker = (vrc_walker_desc){sizeof s.walker, .radius = 0.3f * scale, .height = 1.8f * scale,
                                     .step_height = 0.35f * scale};
        add_room(&s, -4, 6);
        add_partition(&s, 0, 0.2f, 0.66f, 2);
        add_box(&s, 3, 6, 0, 0.3f, -2, 2);
        site_map(&s);
        assert_ptr_equal(region_at(&s, -2, 0, 0), region_at(&s, 5, 0.3f, 0));
        assert_between(region_at(&s, -2, 0, 0)->area / (scale * scale), (3.4 + 5.2) * 3.4, 10 * 3.9);
        site_close(&s);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rooms_area_is_that_of_the_squares_which_the_walker_enters),
        cmocka_unit_test(cells_are_sorted_and_add_up_to_their_regions),
        cmocka_unit_test(the_start_is_in_the_largest_room_in_any_winding),
        cmocka_unit_test(the_start_is_in_a_long_hall_and_not_in_a_wider_room),
        cmocka_unit_test(the_start_is_inside_a_lone_box_and_on_top_of_a_plinth),
        cmocka_unit_test(a_solid_has_no_floor_inside),
        cmocka_unit_test(the_start_is_indoors_and_beside_the_bed),
        cmocka_unit_test(rolling_terrain_is_one_region),
        cmocka_unit_test(the_map_is_the_same_in_other_units_and_far_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
