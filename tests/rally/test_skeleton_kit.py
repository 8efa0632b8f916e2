"""The skeleton kit: what it compiles, how it reports mistakes, and how it serves a force."""

import resource
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

RALLY = Path(sys.argv.pop(1))
sys.path.insert(0, str(RALLY))

from skeleton_kit import BallJoint, Bone, Group, Hinge, Link, Particle, Skeleton, script  # noqa: E402

COMPILER = [sys.executable, "-B", str(RALLY / "compile_skeleton.py")]
START = ('from skeleton_kit import *\n'
         'a, b, c = Particle("a", (0, 0, 0)), Particle("b", (1, 0, 0)), Particle("c", (2, 0, 0))\n')


def statements(*items):
    """The compiled lines that follow the version and the constants."""
    return [line for line in Skeleton(*items).compile().splitlines()[6:] if line]


class Compiling(unittest.TestCase):
    def test_each_part_becomes_its_statement(self):
        a, b = Particle("a", (0, 1, 0), pinned=True), Particle("b #1", (0.1, 0, 0), mass=2, radius=0.25)
        c, d = Particle("c", (0, 0, 1)), Particle("d", (1, 0, 0))
        joints = BallJoint(a, b, c, cone=120), Hinge(a, b, c, d, low=-5, high=9)
        self.assertEqual(statements(a, b, [c, d], Bone(a, b, name="x", radius=0.01), Link(a, "d", longest=3),
                                    Link(c, d), joints),
                         ["particle a 0 1 0 mass 1 radius 0.05 pinned",
                          'particle "b #1" 0.1 0 0 mass 2 radius 0.25',
                          "particle c 0 0 1 mass 1 radius 0.05",
                          "particle d 1 0 0 mass 1 radius 0.05",
                          'bone a "b #1" name x radius 0.01',
                          "link a d min 0 max 3",
                          "link c d",
                          'ball_joint a "b #1" c cone 120',
                          'hinge a "b #1" c d min -5 max 9'])

    def test_a_mirror_swaps_sides_shares_the_middle_and_reverses_hinges(self):
        side = Group(Particle("cleft", (0, 1, 0)), Particle("left_knee", (-1, 0, 0)),
                     Particle("Left", (-1, 0, 1)), Particle("footLeft", (-1, -1, 0)),
                     Bone("cleft", "left_knee", name="thigh_left"),
                     Hinge("cleft", "left_knee", "Left", "footLeft", low=-100, high=10))
        image = side.mirrored()
        self.assertEqual([(particle.name, particle.position) for particle in image.particles],
                         [("right_knee", (1, 0, 0)), ("Right", (1, 0, 1)), ("footRight", (1, -1, 0))])
        self.assertEqual(statements(side, image)[-3:],
                         ["hinge cleft left_knee Left footLeft min -100 max 10",
                          "bone cleft right_knee name thigh_right",
                          "hinge cleft right_knee Right footRight min -10 max 100"])

    def test_a_mirror_does_not_copy_what_is_its_own_image(self):
        half = Group(Particle("hip", (1e-16, 0, 0)), Particle("neck", (0, 1, 0)), Particle("LEFT", (1, 1, 0)),
                     Bone("hip", "neck", name="spine"), Bone("LEFT", "RIGHT"), Bone("hip", "LEFT"))
        self.assertEqual([line.split(" mass")[0] for line in statements(half, half.mirrored())[3:]],
                         ["particle RIGHT -1 1 0", "bone hip neck name spine", "bone LEFT RIGHT",
                          "bone hip LEFT", "bone hip RIGHT"])

    def test_copies_turn_shift_and_share_what_the_group_does_not_own(self):
        hub, tip = Particle("hub", (0, 0, 0)), Particle("tip", (1, 0, 0))
        spokes = Group(tip, Bone(hub, tip, name="spoke")).repeated(3, (0, 0.5, 0), turn=90)
        self.assertEqual([line.split(" mass")[0] for line in statements(hub, spokes)[1:]],
                         ["particle tip_0 1 0 0", "particle tip_1 0 0.5 -1", "particle tip_2 -1 1 0",
                          *(f"bone hub tip_{i} name spoke_{i}" for i in range(3))])

    def test_the_shipped_files_are_what_their_scripts_compile_to(self):
        paths = sorted((RALLY / "skeletons").glob("*.py"))
        self.assertEqual([path.stem for path in paths], ["human", "rope", "spider"])
        for path in paths:
            self.assertEqual(script.load(str(path))[1], path.with_suffix(".skeleton").read_text())


class Scripts(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.path = Path(folder.name) / "my figure.py"

    def run_compiler(self, text, *options, requests=b""):
        self.path.write_bytes(text.encode())
        return subprocess.run([*COMPILER, str(self.path), *options], input=requests, capture_output=True)

    def test_a_mistake_names_its_line(self):
        cases = {
            'Particle("d", (0, 0))': "three numbers",
            'Particle("d", (0, 0, float("nan")))': "not nan",
            'Particle("d", (0, 0, 0), mass=0)': "a mass must be",
            'Particle("d", (0, 0, 0), weight=1)': "TypeError",
            'Particle(\'d"\', (0, 0, 0))': "double quotes",
            'Particle("A", (0, 0, 0))': "already given on line 2",
            'Bone(a, a)': "2 different particles",
            'Bone(a, "d")': '"d" is not in the skeleton',
            'Link(a, b, shortest=2, longest=1)': "the longest length",
            '[Bone(a, b), Link(b, a, longest=0.5)]': "meets all their limits",
            'BallJoint(a, b, c, cone=200)': "a cone must be",
            '[Particle("d", (0, 1, 0)), Hinge(a, b, c, "d")]': "off its axis",
            'Group(Particle("d", (1, 1, 0))).mirrored()': '"left" or "right"',
            'Group(Bone(a, "left", name="arm")).mirrored()': '"arm" needs "left" or "right"',
            '[Particle("d", (i, 1, 0)) for i in range(2)]': "made or listed twice",
            'Group("text")': "is not a particle",
            '1 / 0': "ZeroDivisionError",
            'Bone(a b)': "syntax",
            '__import__("sys").exit(0)': "SystemExit",
        }
        for mistake, cause in cases.items():
            with self.subTest(mistake):
                self.path.write_text(f"{START}extra = {mistake}\nskeleton = Skeleton(a, b, c, extra)\n")
                try:
                    _, message = script.load(str(self.path))
                except BaseException as error:
                    message = script.describe(error, str(self.path))
                self.assertIn(f"{self.path}: line 3: ", message)
                self.assertIn(cause, message)

    def test_a_bad_force_is_found_at_once(self):
        for result in ("None", '{"d": (0, 0, 0)}', '{"a": 1}', 'state["d"]'):
            ran = self.run_compiler(f"{START}force = lambda time, state: {result}\n"
                                    "skeleton = Skeleton(a, force=force)")
            self.assertEqual((ran.returncode, ran.stdout), (1, b""))
            self.assertIn(b"my figure.py: line 3: ", ran.stderr)

    def test_a_script_as_windows_saves_it_may_print(self):
        text = "\ufeff" + f"{START}print('café')\nskeleton = Skeleton(a)\n".replace("\n", "\r\n")
        self.assertEqual(self.run_compiler(text).stdout.decode(),
                         Skeleton(Particle("a", (0, 0, 0))).compile())

    def test_the_server_answers_with_forces_until_one_never_returns(self):
        text = START + ("def force(time, state):\n"
                        "    print('noise')\n"
                        "    while time > 5: pass\n"
                        "    return {'b': (time, state['a'].position[1], state['b'].velocity[2])}\n"
                        "skeleton = Skeleton(a, b, force=force)\n")
        requests = b"2.5 0 7 0 0 0 0 0 0 0 0 0 -3\n9" + b" 0" * 12 + b"\n"
        self.assertRegex(self.run_compiler(text, "--serve", requests=requests).stdout.decode(),
                         r"(?s)^skeleton_with_force \d+\nskeleton 1\n.*\n"
                         r"forces 14\n0 0 0 2.5 7 -3error \d+\n.*line 5: it takes too long$")


class Writing(unittest.TestCase):
    def compile_to(self, path, **options):
        return subprocess.run([*COMPILER, RALLY / "skeletons/rope.py", "-o", path], capture_output=True,
                              text=True, **options)

    def test_only_a_skeleton_is_replaced_and_only_by_a_whole_one(self):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "mine")
            path.write_text("skeleton = 1\n")
            self.assertIn("is not a skeleton file", self.compile_to(path).stderr)
            self.assertEqual(path.read_text(), "skeleton = 1\n")

            path.write_text("skeleton 1\n")
            cut = self.compile_to(path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9, 9)))
            self.assertIn("cannot write", cut.stderr)
            self.assertEqual((cut.returncode, path.read_text()), (1, "skeleton 1\n"))
            self.assertEqual(list(path.parent.iterdir()), [path])

            self.assertEqual(self.compile_to(path).returncode, 0)
            self.assertEqual(path.read_text(), (RALLY / "skeletons/rope.skeleton").read_text())


if __name__ == "__main__":
    unittest.main()
