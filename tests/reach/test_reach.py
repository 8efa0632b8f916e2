"""The report and the plans of examples/reach, on buildings whose answer is known by construction."""
import itertools
import math
import re

from box_models import SVG, Case, Model, main, standing_area, two_rooms

FIRST, SECOND = standing_area(6, 4), standing_area(4, 4)
WHEELCHAIR = ('--step-height', 0.02)


def raised_end(height):
    return Model().room(10, 4, 4).box((6, 10), (0, height), (0, 4), 'Platform')


def ramp(degrees):
    foot = 6 - 0.5 / math.tan(math.radians(degrees))
    return raised_end(0.5).quads('Ramp', [[(foot, 0, 0), (foot, 0, 4), (6, 0.5, 4), (6, 0.5, 0)]])


def two_storeys():
    """Two flights with a landing between them rise by 4.5 m."""
    model = Model().room(12, 6, 7.5).stairs(1, 0, (0, 1.5), 12).box((4, 6), (0, 2.25), (0, 1.5), 'Landing')
    model.stairs(6, 2.25, (0, 1.5), 12)
    return model.box((0, 12), (4.25, 4.5), (1.5, 6), 'Slab').box((9, 12), (4.25, 4.5), (0, 1.5), 'Slab')


class Barriers(Case):
    def assert_barrier(self, report, kind, limit, obstacle, delta=0.02):
        self.assertEqual([(b.kind, b.obstacle) for b in report.barriers], [(kind, obstacle)], report.text)
        self.assertAlmostEqual(report.barriers[0].limit, limit, delta=delta)
        self.assertIn(f'1 too {kind}', ''.join(report.plans[0].itertext()))

    def test_an_open_door_joins_two_rooms(self):
        report = self.reach(two_rooms())
        self.assert_area(report.area, FIRST + SECOND + 0.4)
        self.assertEqual((report.barriers, report.heights, report.storeys[0].unreached), ([], [0], 0))

    def test_a_narrow_door(self):
        report = self.reach(two_rooms(width=0.5))
        self.assert_area(report.area, FIRST)
        self.assert_area(report.storeys[0].unreached, SECOND)
        self.assert_barrier(report, 'narrow', 0.5, 'Jamb')
        self.assertLess(math.dist(report.barriers[0].position, (6, 0, 2)), 0.5)
        self.assert_area(report.barriers[0].behind, SECOND)
        self.assertEqual(self.reach(two_rooms(width=0.5), '--radius', 0.24).storeys[0].unreached, 0)

    def test_a_low_lintel(self):
        self.assert_barrier(self.reach(two_rooms(height=1.5)), 'low', 1.5, 'Lintel')
        self.assertEqual(self.reach(two_rooms(height=1.5), '--height', 1.45).storeys[0].unreached, 0)

    def test_a_step_stops_a_wheelchair(self):
        self.assert_area(self.reach(raised_end(0.15)).area, standing_area(10, 4))
        for step_height in 0.02, 0:
            report = self.reach(raised_end(0.15), '--step-height', step_height)
            self.assert_area(report.area, 5.45 * 3.4)
            self.assert_barrier(report, 'high', 0.15, 'Platform')

    def test_a_ramp_lets_it_pass_up_to_its_slope_limit(self):
        self.assert_area(self.reach(ramp(10), *WHEELCHAIR).area, standing_area(10, 4))
        report = self.reach(ramp(20), *WHEELCHAIR, '--slope', 10, '--start', '1,0,2')
        self.assert_barrier(report, 'steep', 20, 'Ramp', delta=1)
        self.assertEqual(report.heights, [0])

    def test_a_drop_has_no_way_back(self):
        storey, = self.reach(raised_end(1), '--start', '8,2,2').storeys
        self.assert_area(storey.reached, 3.7 * 3.4)
        self.assert_area(storey.one_way, FIRST)
        self.assert_area(self.reach(raised_end(1), '--start', '8,2,2', '--max-drop', 0.5).area, 3.7 * 3.4)

    def test_what_cannot_be_climbed_is_too_high_by_its_drop(self):
        self.assert_barrier(self.reach(raised_end(1.6)), 'high', 1.6, 'Platform')
        mezzanine = Model().room(10, 4, 6).box((6, 10), (2.6, 2.8), (0, 4), 'Mezzanine')
        self.assert_barrier(self.reach(mezzanine, '--max-drop', 1), 'high', 2.8, 'Mezzanine')
        in_the_open = Model().slab(10, 6, 0).box((6, 9), (0, 2), (1, 4), 'Platform')
        self.assert_barrier(self.reach(in_the_open), 'high', 2, 'Platform')

    def test_a_small_raised_room_is_floor_and_the_solids_beside_it_are_not(self):
        model = Model().room(8.2, 4).box((6, 8.2), (0, 0.5), (1, 3), 'Platform')
        model.box((6, 6.2), (0, 3), (0, 1.5)).box((6, 6.2), (0, 3), (2.5, 4))
        report = self.reach(model.box((6.2, 8.2), (0, 3), (0, 1)).box((6.2, 8.2), (0, 3), (3, 4)))
        self.assert_barrier(report, 'high', 0.5, 'Platform')
        self.assert_area(report.storeys[0].unreached, 1.9 * 1.4)

    def test_a_sealed_room_has_no_barrier(self):
        report = self.reach(Model().room(10.2, 4).box((6, 6.2), (0, 3), (0, 4)))
        self.assert_area(report.storeys[0].unreached, SECOND)
        self.assertEqual(report.barriers, [])


class Storeys(Case):
    def test_stairs_join_storeys_and_a_landing_is_none(self):
        report = self.reach(two_storeys())
        self.assertEqual(report.heights, [0, 4.5])
        self.assertEqual([(s.one_way, s.unreached) for s in report.storeys], [(0, 0), (0, 0)])
        self.assertGreater(report.storeys[1].reached, 11.4 * 4.2)

    def test_stairs_are_one_barrier_to_a_wheelchair(self):
        report = self.reach(two_storeys(), *WHEELCHAIR, '--start', '6,0,4')
        self.assertEqual((report.heights, report.storeys[1].reached), ([0, 4.5], 0))
        self.assertEqual([(b.kind, b.storey, b.obstacle) for b in report.barriers], [('high', 1, 'Stair')])
        self.assertGreater(report.barriers[0].behind, 11.4 * 4.2)

    def test_roofs_tables_and_the_tops_of_walls_are_no_floor(self):
        table = Model().room(8, 6).box((2, 4), (0.7, 0.75), (2, 3), 'Table')
        hut = Model().slab(4, 4, 0).walls(4, 4, (0, 2.1), exit_height=0).box((0, 4), (2.1, 2.15), (0, 4))
        for model in table, hut, Model().slab(8, 6, 0).walls(8, 6, (0, 2.5)):
            report = self.reach(model)
            self.assertEqual((report.heights, report.storeys[0].unreached, report.barriers), ([0], 0, []))

    def test_an_upper_storey_with_no_roof_and_no_stairs_is_not_reached(self):
        report = self.reach(Model().room(6, 4).walls(6, 4, (3.25, 6)))
        self.assertEqual([round(s.height, 2) for s in report.storeys], [0, 3.25])
        self.assert_area(report.storeys[1].unreached, FIRST)

    def test_hills_are_one_storey(self):
        def point(x, z):
            return 2 * x, 3 * math.sin(x / 4) * math.cos(z / 5), 2 * z

        quads = [[point(x, z), point(x, z + 1), point(x + 1, z + 1), point(x + 1, z)]
                 for x, z in itertools.product(range(20), repeat=2)]
        report = self.reach(Model().quads('Hills', quads))
        self.assertEqual(len(report.storeys), 1)
        self.assert_area(report.area, 1600)


class Plans(Case):
    def test_floor_is_drawn_where_it_is(self):
        plan, = self.reach(two_rooms(width=0.5)).plans
        paths = {path.get('class'): path for path in plan.iter(SVG + 'path')}
        self.assertIn('wall filled', paths)
        for name, low, high in ('reached', 0.3, 5.8), ('unreached', 6.4, 9.9):
            cell = float(re.match(r'scale\((.*?)\)', paths[name].get('transform'))[1]) / 100
            ends = [(x + 0.5) * cell for x in
                    itertools.accumulate(map(int, re.findall(r'[mh](-?\d+)', paths[name].get('d'))))]
            self.assertAlmostEqual(min(ends), low, delta=0.15)
            self.assertAlmostEqual(max(ends), high, delta=0.15)

    def test_labels_do_not_overlap(self):
        model = Model().room(60, 6)
        for i in range(12):
            x = 20 + 1.6 * i
            model.box((x - 0.1, x), (0, 3), (0, 2)).box((x, x + 1), (0, 3), (1.9, 2))
        report = self.reach(model.box((39.1, 39.2), (0, 3), (0, 2)))
        boxes = [[float(r.get(key)) for key in ('x', 'y', 'width', 'height')]
                 for r in report.plans[0].iterfind(f'{SVG}g/{SVG}rect')]
        self.assertEqual((len(report.barriers), len(boxes)), (12, 13))
        for a, b in itertools.combinations(boxes, 2):
            self.assertTrue(any(a[i] + a[i + 2] <= b[i] or b[i] + b[i + 2] <= a[i] for i in (0, 1)))

    def test_names_are_escaped(self):
        model = two_rooms(height=1.5)
        model.parts[-1] = ('<script>"&%n\x1b[2J\udcff\udced\udca0\udc80\uffff\xe9', model.parts[-1][1])
        report = self.reach(model, name='<a>&%s.obj')
        words = ''.join(report.plans[0].itertext())
        self.assertRegex(words, r'<script>"&%n\?\[2J\?+\xe9')
        self.assertIn('<a>&%s.obj', words)
        self.assertNotIn('\x1b', report.text)

    def test_only_its_own_plans_are_replaced(self):
        for _ in range(2):
            self.reach(two_rooms(), '--out', 'new/plans')
        path = self.folder / 'new/plans/model-storey-1.svg'
        path.write_text('<svg>a drawing</svg>')
        self.assert_refused(self.run_program(two_rooms(), '--out', 'new/plans'), 'not a plan')
        self.assertEqual(path.read_text(), '<svg>a drawing</svg>')

    def test_cells_wider_than_the_walker_give_a_warning(self):
        for size, warns in (0.5, False), (0.7, True):
            result = self.run_program(two_rooms(), '--cell-size', size)
            self.assertEqual('may be missed' in result.stderr, warns)

    def test_bad_options_are_refused(self):
        for option, value in (('--radius', 'nan'), ('--radius', '0,3'), ('--height', '0'), ('--slope', '91'),
                              ('--step-height', '-1'), ('--start', '1,2'), ('--up', 'w'), ('--scale', '0'),
                              ('--cell-size', ''), ('--max-drop', '1m'), ('--doors', '')):
            self.assert_refused(self.run_program(two_rooms(), option, value), option)
        self.assert_refused(self.run_program('missing.obj'), 'missing.obj')


main()
