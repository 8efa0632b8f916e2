"""The command line and the CSV file. Usage: test_report.py RAYTRI"""

import csv
import statistics
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

RAYTRI = sys.argv[1]


def run(*command):
    return subprocess.run([str(word) for word in command], capture_output=True, text=True)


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

    def test_mistakes_on_the_command_line_are_named(self):
        for arguments, message in [
            (["--fast"], "--fast: unknown option"),
            (["--rounds"], "--rounds: missing argument"),
            (["--rounds", "0"], "needs a number"),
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
