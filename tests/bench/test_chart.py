"""The chart of a benchmark's CSV file. Usage: test_chart.py RAYTRI"""

import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from project import ROOT, run

HEADER = "case,scene,variant,contender,ratio\n"


class Chart(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.csv = Path(folder.name, "figures.csv")

    def labels(self, *arguments):
        svg = self.csv.with_suffix(".svg")
        run(sys.executable, ROOT / "bench/chart.py", self.csv, "-o", svg, *arguments)
        return {node.text for node in ElementTree.parse(svg).iterfind(".//{*}text")}

    def test_it_draws_the_chosen_means_of_a_benchmark(self):
        run(sys.argv[1], "--quick", "--csv", self.csv, "triangle")
        names = {label for label in self.labels("--only", "*/all/*") if "against" in label}
        self.assertEqual(names, {"triangle against cglm"})

    def test_names_from_a_spreadsheet_stay_plain_text(self):
        self.csv.write_bytes(f"\ufeff{HEADER}$a<b,mean,all,c&d$,0.37\n\n".replace("\n", "\r\n").encode())
        self.assertLessEqual({"$a<b against c&d$", "0.37x"}, self.labels())

    def test_it_keeps_a_file_of_another_kind(self):
        self.csv.write_text(HEADER + "a,mean,all,b,2\n")
        self.csv.with_suffix(".svg").write_text("notes")
        self.assertRaisesRegex(AssertionError, "not an SVG file", self.labels)
        self.assertEqual(self.csv.with_suffix(".svg").read_text(), "notes")

    def test_it_names_a_bad_line(self):
        self.csv.write_text(HEADER + "a,mean,all,b,fast\n")
        self.assertRaisesRegex(AssertionError, "figures.csv:2", self.labels)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
