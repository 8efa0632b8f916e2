"""examples/reach on real buildings. It is skipped without them."""
import shutil
import sys
import unittest
from pathlib import Path

from box_models import Case, main

LEVELS = Path(sys.argv[2]).resolve()


class Levels(Case):
    def test_clinic(self):
        report = self.reach(LEVELS / 'clinic.glb')
        self.assertGreaterEqual(report.area, 3500)
        self.assertEqual(report.heights[:2], [0, 4.6])
        self.assertLess(sum(storey.unreached for storey in report.storeys), 200)

    @unittest.skipUnless(shutil.which('IfcConvert'), 'it needs IfcConvert')
    def test_duplex(self):
        report = self.reach(LEVELS / 'duplex.ifc')
        self.assertGreaterEqual(report.area, 110)
        self.assertEqual([storey.name for storey in report.storeys], ['1 (Level 1)', '2 (Level 2)'])

    def test_hotel_room(self):
        report = self.reach(LEVELS / 'hotel_room.glb', '--cell-size', 0.25)
        self.assertIn('millimetres', report.text)
        self.assertTrue(20 < report.area < 60)

    def test_apartment(self):
        report = self.reach(LEVELS / 'apartment.glb', '--cell-size', 0.25)
        self.assertEqual(report.heights, [0])
        self.assertIn('narrow', [barrier.kind for barrier in report.barriers])


if not (LEVELS / 'clinic.glb').exists():
    sys.exit(77)
main()
