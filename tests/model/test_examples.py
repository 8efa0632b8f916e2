"""The examples minimal and inspect, run as a user would."""

import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from project import ROOT, run

MINIMAL, INSPECT = sys.argv[1:3]
PYRAMID = ROOT / "examples/minimal/pyramid.x"
SAMPLES = Path(__file__).parent / "files"


def complaint(*command):
    result = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert result.returncode in (1, 2), result
    return result.stderr


def inspect_text(body, *options):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "model.x"
        path.write_text("xof 0303txt 0032\n" + body, encoding="utf-8", errors="surrogateescape")
        return run(INSPECT, path, *options)


class Minimal(unittest.TestCase):
    def test_the_ray_hits_the_tip(self):
        self.assertIn("of 6 at (2, 3, 2)", run(MINIMAL, PYRAMID))

    def test_points_are_missed(self):
        self.assertIn("misses", run(MINIMAL, SAMPLES / "points.vec"))

    def test_mistakes_are_named(self):
        self.assertIn("usage", complaint(MINIMAL))
        self.assertIn("absent.x: no such file", complaint(MINIMAL, "absent.x"))


class Inspect(unittest.TestCase):
    def assert_lines(self, output, *lines):
        self.assertEqual([line for line in lines if line not in output.splitlines()], [], output)

    def test_a_model_is_described(self):
        self.assert_lines(
            run(INSPECT, SAMPLES / "bzip.x"), "triangles: 12", "bounds: (10, 0, -6) to (14, 4.5, 2)",
            "  frame House at (10, 0, -2)", "    frame Upstairs at (0, 3, 0)",
            "        part (no name): 1 triangles, 3 vertices, material 0, colours",
            "  2 Glass: colour (0.25, 0.5, 0.75), alpha 0.5, texture maps\\glass.png", "warnings: 0")
        self.assert_lines(run(INSPECT, SAMPLES / "points.vec"), "  part (no name): 2 points")

    def test_health_is_counted(self):
        self.assert_lines(run(INSPECT, PYRAMID), "degenerate triangles: 0", "open edges: 0")
        three_fins = "Mesh { 5; 0 0 0, 1 0 0, 0 1 0, 0 0 1, 0 1 1; 4; 3 0 1 2, 3 0 1 3, 3 0 1 4, 3 2 2 3; }"
        self.assert_lines(inspect_text(three_fins), "degenerate triangles: 1", "open edges: 6",
                          "edges of more than two triangles: 1")

    def test_a_mesh_is_saved_and_described(self):
        with tempfile.TemporaryDirectory() as folder:
            saved, notes = Path(folder) / "pyramid.vrcmesh", Path(folder) / "notes.txt"
            run(INSPECT, PYRAMID, "--save", saved)
            run(INSPECT, PYRAMID, "--save", saved, "--solid")
            self.assert_lines(run(INSPECT, saved, "--ray", "2,5,2,0,-1,0"), "saved mesh: triangles, solid",
                              "triangles: 6", "open edges: 0", "  position: (2, 3, 2)")
            notes.write_text("keep me", encoding="utf-8")
            self.assertIn("is not a saved mesh", complaint(INSPECT, saved, "--save", notes))
            self.assertEqual(notes.read_text(encoding="utf-8"), "keep me")
            saved.write_bytes(saved.read_bytes()[:-9])
            self.assertIn("pyramid.vrcmesh: ", complaint(INSPECT, saved))

    def test_names_cannot_command_the_terminal(self):
        self.assert_lines(inspect_text("Frame \x1b[2J%n { { Lost } }"), "  frame ?[2J%n at (0, 0, 0)",
                          "warnings: 1", "bounds: empty")
        self.assert_lines(inspect_text("Frame é\x9b31m\u202e\udc9b家 {}"), "  frame é?31m??家 at (0, 0, 0)")

    def test_options_may_follow_the_file_in_any_environment(self):
        self.assertIn("digraph", run(INSPECT, PYRAMID, "--dot", POSIXLY_CORRECT="1", POSIX_ME_HARDER="1"))

    def test_a_ray_is_cast(self):
        self.assert_lines(run(INSPECT, PYRAMID, "--ray", "2,-5,1,0,10,0"), "  distance: 5",
                          "  position: (2, 0, 1)", "  normal: (0, -1, 0)")
        self.assert_lines(run(INSPECT, PYRAMID, "--keep-coordinates", "--ray=2 -5 1 0 1 0"), "ray: misses")

    def test_the_tree_is_drawn_to_a_depth(self):
        corners = "".join(f"{x} 0 0, {x} 1 0, {x} 0 1," for x in range(1000))
        faces = "".join(f"3 {i} {i + 1} {i + 2}," for i in range(0, 3000, 3))
        mesh = f"Mesh {{ 3000; {corners} 1000; {faces} }}"
        whole = inspect_text(mesh, "--dot", "--depth", "99")
        self.assertRegex(whole, r"(?s)^digraph tree \{.*\}\n$")
        self.assertEqual(sum(map(int, re.findall(r'"(\d+) triangles', whole))), 1000)
        self.assertEqual(whole.count("->"), whole.count("label") - 1)
        self.assertEqual(set(re.findall(r"(\w+) ->", inspect_text(mesh, "--dot", "--depth", "1"))), {"n0"})

    def test_mistakes_are_named(self):
        self.assertIn("name a model file", complaint(INSPECT))
        self.assertIn("absent.x: no such file", complaint(INSPECT, "absent.x"))
        for ray in "1,2,3", "1,2,3,4,5,6,7", "1,2,3,nan,0,0", "1,2,3,0,0,0":
            self.assertIn("--ray", complaint(INSPECT, PYRAMID, "--ray", ray))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
