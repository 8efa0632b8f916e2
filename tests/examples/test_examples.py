"""Each one-file example compiles with the command in its first comment, and prints the right values.

usage: test_examples.py LIBRARY_FOLDER
"""

import math
import re
import sys
import tempfile
import unittest
from pathlib import Path

from project import CC, INCLUDE, ROOT, STRICT, run

LIBRARY_FOLDER = sys.argv[1]
GRAVITY = 9.81


def output_of(name):
    source = (ROOT / "examples" / name / "main.c").read_text(encoding="utf-8")
    arguments = re.search(r"^ \* cc (.*) \*/$", source, re.M)[1].split()
    with tempfile.TemporaryDirectory() as scratch:
        program = Path(scratch, name)
        run(CC, *STRICT, f"-I{INCLUDE}", f"-L{LIBRARY_FOLDER}", *arguments, "-o", program, cwd=ROOT)
        return run(program, LD_LIBRARY_PATH=LIBRARY_FOLDER).splitlines()


def numbers(line):
    return [float(word) for word in re.findall(r"-?\d+(?:\.\d+)?", line)]


class Examples(unittest.TestCase):
    maxDiff = None

    def assert_numbers(self, line, expected, tolerance):
        self.assertEqual(len(numbers(line)), len(expected), line)
        for actual, wanted in zip(numbers(line), expected):
            self.assertAlmostEqual(actual, wanted, delta=tolerance, msg=line)

    def test_raycasts(self):
        self.assertEqual(output_of("raycasts"), [
            "Closest hit: window at 3.95 m",
            "Closest opaque hit: target at 9.00 m",
            "The point 6 m ahead is visible.",
            "The point 12 m ahead is hidden.",
            "Entry: window at 3.95 m",
            "Exit: window at 4.05 m",
            "Entry: target at 9.00 m",
            "Exit: target at 11.00 m",
            "Heights: 0.00 2.30 2.50 2.30 0.00"])

    def test_lift(self):
        lines = output_of("lift")
        self.assertEqual(len(lines), 12)
        for second in range(2, 7):
            line, angle = lines[second - 1], (second - 2) * math.pi / 8
            place, turn = line.split("turned")
            self.assert_numbers(place, [second, math.cos(angle), second - 2, -math.sin(angle)], 0.01)
            self.assert_numbers(turn, [math.degrees(angle)], 0.51)
            self.assertTrue(line.endswith("on the lift"), line)
        self.assertRegex(lines[7], r"\(4.00, 4.00, -1.00\).*on the landing")
        self.assert_numbers(lines[9], [math.sqrt(2 * GRAVITY * 4)], 0.1)
        self.assertRegex(lines[11], r"\(8.00, 0.00, -1.00\).*on the floor")

    def test_ball(self):
        *impacts, roll, shot = output_of("ball")
        self.assertEqual(len(impacts), 3)
        speed = math.sqrt(2 * GRAVITY * 2)
        time = speed / GRAVITY
        for line in impacts:
            self.assert_numbers(line, [time, speed], 0.006)
            speed /= 2
            time += 2 * speed / GRAVITY
        speed = 2 * 5 / 7 * GRAVITY * math.sin(math.atan(1 / 4))
        self.assert_numbers(roll, [2, speed, speed / 0.1], 0.05)
        self.assert_numbers(shot, [500, 9.9 - (500 / 60 - 4.9) / 2, -250], 0.01)

    def test_ragdoll(self):
        standing, hit, resting, thigh = output_of("ragdoll")
        self.assert_numbers(standing, [1, 2 + 1.7], 0.005)
        self.assert_numbers(hit, [210, 70, 210 / 70], 0.005)
        self.assertIn("asleep", resting)
        self.assertTrue(0.1 <= numbers(resting)[1] < 0.5, resting)
        self.assert_numbers(thigh, [0.9 - 0.48], 0.005)

    def test_threads(self):
        counts, results = zip(*(line.split(". ", 1) for line in output_of("threads")))
        self.assertEqual(counts, ("Threads: 1", "Threads: 2", "Threads: 4"))
        self.assertEqual(len(set(results)), 1, results)
        self.assertTrue(0 < numbers(results[0])[1] < 200, "Walkers hide the lamp from some others.")

    def test_rollback(self):
        straight, delayed, verdict = output_of("rollback")
        self.assertEqual(numbers(straight)[:2], [0, 300])
        self.assertEqual(numbers(delayed)[:2], [8, sum(min(9, 300 - tick) for tick in range(300))])
        self.assertEqual(straight.split("steps")[1], delayed.split("steps")[1])
        self.assertAlmostEqual(numbers(straight)[-2], 300 * 0.01 + 0.2, delta=0.01, msg="The ball rides.")
        self.assertEqual(verdict, "The saved states are identical.")

    def test_platformer(self):
        *lines, result, enemies = output_of("platformer")
        events = [line.split(": ")[1] for line in lines]
        self.assertEqual(events, [
            "takes a coin", "is knocked back", "lands",
            "lands", "lands on the ledge", "takes a coin", "lands",
            "is launched by the pad", "takes a coin", "lands",
            "takes a coin", "reaches the goal"])
        landing_heights = [numbers(line)[2] for line in lines if "lands" in line]
        self.assertEqual(landing_heights, [0, 0, 2, 0, 4])
        self.assertEqual(result, "The player wins with 2 of 3 lives.")
        count, distance = numbers(enemies)
        self.assertEqual(count, 8)
        self.assertTrue(0.9 * 0.6 <= distance <= 0.62, enemies)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
