"""The command line and the CSV file. Usage: test_report.py RAYTRI"""

import csv
import os
import statistics
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

RAYTRI = sys.argv[1]


def run(*command):
    return subprocess.run([str(word) for word in command], capture_output=True, text=True,
                          env={**os.environ, "POSIXLY_CORRECT": "1"})


class ReportTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.csv = Path(folder.name, "figures.csv")

    def measure(self, *arguments):
        result = run(RAYTRI, "--quick", "--csv", self.csv, *arguments)
        self.assertEqual(result.returncode, 0, result.stderr)
        return list(csv.DictReader(self.csv.read_text().splitlines()))

    def test_one_case_alone_has_one_hash_on_any_kernel(self):
        (best,) = self.measure("--alone", "closest/terrain/short")
        (scalar,) = self.measure("--alone", "--kernel", "scalar", "closest/terrain/short")
        self.assertEqual([scalar[key] for key in ("scene", "variant", "kernel")],
                         ["terrain", "short", "scalar"])
        self.assertEqual(len(best["hash"]), 16)
        self.assertEqual(best["hash"], scalar["hash"])

    def test_the_mean_is_geometric(self):
        rows = [row for row in self.measure("triangle") if row["contender"] == "cglm"]
        ratios = [float(row["ratio"]) for row in rows if row["scene"] not in ("mean", "worst")]
        (mean,) = [float(row["ratio"]) for row in rows if (row["scene"], row["variant"]) == ("mean", "all")]
        self.assertAlmostEqual(mean / statistics.geometric_mean(ratios), 1, places=2)

    def test_a_folder_of_levels_gives_the_worst_level_and_cameras_inside(self):
        room = ("xof 0303txt 0032 Mesh { 8; 0;0;0;, 9;0;0;, 0;3;0;, 9;3;0;, 0;0;9;, 9;0;9;, 0;3;9;, 9;3;9;;"
                " 6; 4;0,1,3,2;, 4;4,6,7,5;, 4;0,4,5,1;, 4;2,3,7,6;, 4;0,2,6,4;, 4;1,5,7,3;; }")
        for name in ("a,b.x", "HALL.X", "notes.txt"):
            self.csv.with_name(name).write_text(room)
        arguments = ("--levels", self.csv.parent, "batch")
        rows = [row for row in self.measure(*arguments) if row["contender"] == "vrcollide-single"]
        levels = [statistics.geometric_mean(float(row["ratio"]) for row in rows if row["scene"] == name)
                  for name in ("a_b", "HALL")]
        (worst,) = [float(row["ratio"]) for row in rows
                    if (row["scene"], row["variant"]) == ("worst", "all")]
        self.assertAlmostEqual(worst / min(levels), 1, places=2)
        self.assertEqual(run(RAYTRI, "--quick", *arguments).stdout.count("where players stand"), 2)

    def test_a_failed_run_or_a_file_of_another_kind_is_not_overwritten(self):
        for text, case in ("v 0 0 0\n", "triangle"), ("case,scene,old\n", "closest/castle"):
            self.csv.write_text(text)
            self.assertEqual(run(RAYTRI, "--quick", "--csv", self.csv, case).returncode, 2)
            self.assertEqual(self.csv.read_text(), text)

    def test_mistakes_on_the_command_line_are_named(self):
        for arguments, message in [
            (["--fast"], "--fast: unknown option"),
            (["--rounds"], "--rounds: missing argument"),
            (["--rounds", "0"], "needs a number"),
            (["triangle", "--rounds", "2.7"], "needs a whole number"),
            (["--levels", "absent"], "absent: is not a folder that holds levels"),
            (["--rounds", "many"], "many: invalid numeric value"),
            (["--model-size", "nan"], "needs a number"),
            (["--model-size", "2"], "needs --model"),
            (["--kernel", "mmx"], "no such kernel"),
            (["nearest"], "no such case"),
            (["closest/castle"], "no case has that scene"),
            (["--model", "absent.x", "closest"], "absent.x"),
        ]:
            result = run(RAYTRI, "--quick", *arguments)
            self.assertEqual(result.returncode, 2, arguments)
            self.assertIn(message, result.stderr)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
