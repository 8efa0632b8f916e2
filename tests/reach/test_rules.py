"""The rules for doors, units, the ground and the start, which examples/reach shares with the walkthrough."""
import itertools
import math
import random

from box_models import Case, Model, main, standing_area, two_rooms

FIRST = standing_area(6, 4)
BOTH = FIRST + standing_area(4, 4) + 0.4


def shut(name):
    return two_rooms().box((6.08, 6.12), (0, 2.1), (1.55, 2.45), name)


class Doors(Case):
    def test_ifc_doors_let_one_through_and_are_drawn(self):
        for name in 'IfcDoor_Front', 'IfcDoorStandardCase/1', 'IfcDoor7>Leaf>Glass', 'IfcPlate_Glass Door':
            report = self.reach(shut(name), name='model.gltf')
            self.assert_area(report.area, BOTH)
            self.assertIsNotNone(report.plans[0].find('.//*[@class="door"]'))
        self.assert_area(self.reach(shut('IfcDoor'), '--shut-doors', name='model.gltf').area, FIRST)

    def test_other_parts_are_solid(self):
        for name in 'Door', 'IfcPlate_Outdoor panel', 'IfcSpaceHeater', 'IfcSpace>IfcFurniture_Door':
            self.assert_area(self.reach(shut(name), name='model.gltf').area, FIRST)

    def test_spaces_and_openings_are_not_solid(self):
        model = shut('IfcOpeningElement').box((0, 6), (0, 3), (0, 4), 'IfcSpace_Hall')
        self.assert_area(self.reach(model, name='model.gltf').area, BOTH)

    def test_a_pattern_picks_doors(self):
        for name, pattern, area in (('FrontDOOR_2', 'door', BOTH), ('Gate 12 leaf', 'gate*LEAF', BOTH),
                                    ('Outdoor screen', 'door', FIRST), ('trapdoor', '*door', BOTH)):
            report = self.reach(shut(name), '--doors', 'x', '--doors', pattern, name='doors.obj')
            self.assert_area(report.area, area)
        self.assertIn('matches --doors', self.run_program(shut('Gate'), '--doors', 'door').stderr)


def town(size, tallest):
    model = Model().box((0, size), (-1, 0), (0, size), 'Ground')
    choose = random.Random(size).uniform
    for x, z in itertools.product(range(20, size - 40, 60), repeat=2):
        model.box((x, x + choose(10, 40)), (0, choose(6, tallest)), (z, z + choose(10, 40)))
    return model


class Units(Case):
    def unit_of(self, model, scale=1, **saving):
        """A large walker makes the map coarse, and does not change the unit."""
        text = self.reach(model, '--radius', 100, '--no-ground', scale=scale, **saving).text
        return 1000 if 'millimetres' in text else 100 if 'centimetres' in text else 1

    def test_a_scaled_copy_gives_the_same_area(self):
        for scale, word in (100, 'centimetres'), (1000, 'millimetres'):
            report = self.reach(two_rooms(), name='model.gltf', scale=scale)
            self.assert_area(report.area, BOTH)
            self.assertRegex(report.text, word + '.*--scale 1')
        report = self.reach(two_rooms(), '--scale', 0.1, scale=10)
        self.assert_area(report.area, BOTH)
        self.assertNotIn('scaled', report.text)

    def test_buildings_of_many_sizes(self):
        tower = Model().walls(20, 20, (0, 180))
        for y in range(0, 181, 3):
            tower.slab(20, 20, y)
        models = (Model().room(2, 2, 2.1), Model().room(9, 7), Model().room(150, 80, 10), tower,
                  Model().slab(9, 7, 0).walls(9, 7, (0, 2.4)), Model().walls(9, 7, (0, 2.4)),
                  Model().room(9, 7).inside_out(),
                  Model().room(9, 7).box((-200, 200), (-1, -0.25), (-200, 200)))
        for (i, model), scale in itertools.product(enumerate(models), (1, 100, 1000)):
            with self.subTest(model=i, scale=scale):
                self.assertEqual(self.unit_of(model, scale), scale)

    def test_large_outdoor_levels_stay_in_metres(self):
        def point(x, z):
            return 90 * x, 250 * math.sin(x / 3) * math.cos(z / 4), 90 * z

        hills = Model().quads('Hills', [[point(x, z), point(x, z + 1), point(x + 1, z + 1), point(x + 1, z)]
                                        for x, z in itertools.product(range(20), repeat=2)])
        skybox = town(600, 20).box((-200, 800), (-5, 500), (-200, 800), 'Sky')
        mast = Model().slab(900, 900, 0).box((400, 440), (0, 300), (400, 440))
        plain = Model().slab(3000, 3000, 0)
        for i, model in enumerate((hills, town(900, 30), town(900, 300), skybox, mast, plain)):
            with self.subTest(model=i):
                self.assertEqual(self.unit_of(model), 1)

    def test_a_bare_floor_in_millimetres(self):
        square = [(0, 0, 0), (0, 0, 6), (9, 0, 6), (9, 0, 0)]
        for model in Model().slab(9, 6, 0), Model().quads('Floor', [square]):
            self.assertEqual(self.unit_of(model, 1000), 1000)

    def test_a_stray_triangle_decides_nothing(self):
        for scale in 1, 1000:
            model = two_rooms()
            model.parts.append(('Stray', [(9000, 500, 0), (9001, 500, 0), (9000, 501, 1)]))
            self.assert_area(self.reach(model, scale=scale).area, BOTH)

    def test_a_stated_unit_wins(self):
        self.assertEqual(self.unit_of(Model().room(3, 3), 100, name='model.dae'), 1)
        self.assert_area(self.reach(two_rooms(), name='model.dxf', scale=1 / 0.0254).area, BOTH)
        Model().room(3, 3).save(self.folder / 'room.obj', 100)
        (self.folder / 'a.world').write_text('world 2\nmodel room room.obj\nobject room\n')
        self.assertEqual(self.unit_of('a.world'), 1)


def two_houses(level):
    """Each has its exit at x = 0, so the way between them leads over the ground."""
    model = Model().slab(6, 4, 0).walls(6, 4, (0, 3), exit_height=0).slab(6, 4, 3.25)
    model.parts = [(name, [(x, y + level, z + dz) for x, y, z in points])
                   for name, points in model.parts for dz in (0, 7)]
    return model


class Ground(Case):
    def test_it_joins_houses_and_is_not_counted(self):
        for level, step_height in (0, 0.35), (12.5, 0.02), (-3, 0):
            storey, = self.reach(two_houses(level), '--step-height', step_height).storeys
            self.assert_area(storey.reached, 2 * (FIRST + 0.3))
        self.assert_area(self.reach(two_houses(0), '--no-ground').area, FIRST + 0.3)

    def test_it_is_at_the_exit_and_leaves_the_basement_open(self):
        model = Model().slab(8, 5, 7).walls(8, 5, (7, 13), exit_height=10).slab(8, 5, 13.25)
        model.stairs(2, 7, (3.8, 5))
        model.box((0, 8), (9.75, 10), (0, 3.8), 'Slab').box((6, 8), (9.75, 10), (3.8, 5), 'Slab')
        report = self.reach(model, '--start', '-1,11,1.5')
        self.assertEqual((report.start[1], report.heights), (10, [7, 10]))
        self.assertEqual([(s.one_way, s.unreached) for s in report.storeys], [(0, 0), (0, 0)])
        self.assertGreater(report.storeys[0].reached, standing_area(8, 3.8))

    def test_a_model_with_ground_gets_none(self):
        report = self.reach(two_houses(0).box((-8, 14), (-1, -0.02), (-8, 19), 'Lawn'))
        self.assertNotIn('added ground', ''.join(report.plans[0].itertext()))

    def test_it_is_the_floor_between_walls_that_have_none(self):
        report = self.reach(two_rooms(width=0.5).without_floor())
        self.assertEqual((report.start[1], report.heights, len(report.barriers)), (0, [0], 1))
        self.assert_area(report.area, FIRST)
        model = Model().walls(6, 4, (0, 3), exit_height=0).box((0, 1), (0.7, 0.75), (3, 4), 'Table')
        report = self.reach(model.mapped(lambda x, y, z: (0.8 * x + 0.6 * z, y, 0.8 * z - 0.6 * x)))
        self.assertEqual(report.start[1], 0)
        self.assert_area(report.area, FIRST - 1)

    def test_a_lone_wall_encloses_no_floor(self):
        report = self.reach(Model().quads('Wall', [[(0, 0, 0), (6, 0, 0), (6, 3, 0), (0, 3, 0)]]))
        self.assertEqual((report.start[1], report.area), (0, 0))

    def test_a_table_stands_on_it(self):
        table = Model().box((0, 2), (0.7, 0.75), (0, 2), 'Top').box((0.9, 1.1), (0, 0.7), (0.9, 1.1), 'Leg')
        self.assertEqual(self.reach(table, '--start', '-1,1,1').start[1], 0)

    def test_it_covers_footings(self):
        model = Model().slab(6, 4, 0).walls(6, 4, (0, 3), exit_height=0).slab(6, 4, 3.25)
        report = self.reach(model.box((-1, 7), (-1.5, -1.2), (-1, 5), 'Concrete'), '--start', '-0.7,0,1.5')
        self.assertEqual((report.start[1], report.storeys[0].one_way), (0, 0))
        self.assert_area(report.area, FIRST + 0.3)

    def test_a_house_on_a_wide_site_is_mapped_finely(self):
        model = Model().walls(10.2, 4, (0, 3), exit_height=0).slab(10.2, 4, 3.25)
        model.box((6, 6.2), (0, 3), (0, 1.75)).box((6, 6.2), (0, 3), (2.25, 4))
        report = self.reach(model.box((-100, 100), (-1, 0), (-100, 100), 'Site'), '--cell-size', 0.25)
        self.assertEqual([(b.kind, b.limit) for b in report.barriers], [('narrow', 0.5)])
        self.assertLess(math.hypot(*report.start), 25)
        self.assertAlmostEqual(report.area, 200 * 200, delta=400)


class Start(Case):
    def test_it_is_in_the_largest_room(self):
        x, y, z = self.reach(two_rooms(width=0.3)).start
        self.assertTrue(1 < x < 5 and y == 0 and 1 < z < 3)

    def test_a_given_start_wins_and_drops_to_the_floor(self):
        two_rooms(width=0.3).save(self.folder / 'rooms.obj')
        (self.folder / 'a.world').write_text('world 2\nmodel a rooms.obj\nobject a\nstart position 8 0 2\n')
        self.assert_area(self.reach('a.world').area, standing_area(4, 4))
        self.assertEqual(self.reach('a.world', '--start', '1,2.5,3,90').start, [1, 0, 3])
        self.assert_refused(self.run_program('a.world', '--start', '50,0,0'), 'cannot stand')

    def test_a_wheelchair_starts_on_the_entrance_storey(self):
        model = Model().slab(8, 5, 0).walls(8, 5, (0, 6), exit_height=0).slab(8, 5, 3).slab(8, 5, 6.25)
        model.box((4, 4.2), (0, 2.75), (0, 5))
        self.assertEqual(self.reach(model).start[1], 3)
        self.assertEqual(self.reach(model, '--step-height', 0.02).start[1], 0)

    def test_up_turns_the_model(self):
        model = two_rooms().mapped(lambda x, y, z: (x, -z, y))
        self.assert_area(self.reach(model, '--up', 'z', scale=1000).area, BOTH)

    def test_a_start_in_a_wall_moves_aside(self):
        x, y, z = self.reach(two_rooms(), '--start', '6.1,0,0.5').start
        self.assertTrue(0.39 < abs(x - 6.1) < 1 and y == 0 and abs(z - 0.5) < 1)

    def test_a_thick_ground_is_stood_on_and_a_lone_room_is_stood_in(self):
        for ys in (-3, 0), (0, 3):
            report = self.reach(Model().box((0, 5), ys, (0, 5)))
            self.assertEqual((report.start[1], report.heights), (0, [0]))

    def test_it_is_in_the_larger_room_of_a_box_whichever_way_the_partition_faces(self):
        for zs in (0, 4), (4, 0):
            partition = [(6, 0, zs[0]), (6, 0, zs[1]), (6, 3, zs[1]), (6, 3, zs[0])]
            storey, = self.reach(Model().box((0, 10), (0, 3), (0, 4)).quads('Partition', [partition])).storeys
            self.assert_area(storey.reached, FIRST)
            self.assert_area(storey.unreached, standing_area(4, 4))

    def test_it_is_above_a_basement_of_the_same_size(self):
        model = Model().slab(8, 6, -3).walls(8, 6, (-3, 3), exit_height=0).slab(8, 6, 3.25)
        model.box((0, 8), (-0.25, 0), (0, 4.8), 'Slab')
        self.assertEqual(self.reach(model.box((0, 8), (-3, 0), (4.8, 5))).start[1], 0)
        del model.parts[-1]
        model.stairs(2, -3, (4.8, 6)).box((6, 8), (-0.25, 0), (4.8, 6), 'Slab')
        self.assertEqual(self.reach(model).start[1], 0)


main()
