"""The rally as a player meets it: a lap, the keys, and scripts that are saved while it runs."""

import re
import shutil
import sys
import tempfile
import time
import unittest
from pathlib import Path

from window import HEIGHT, WIDTH, Display

RALLY, FOLDER = sys.argv.pop(1), Path(sys.argv.pop(1))
PYTHON = ("--python", sys.executable)
HUMAN = (FOLDER / "skeletons/human.py").read_text()
BALL = ('from skeleton_kit import *\n'
        'skeleton = Skeleton(Particle("ball", (0, 0.4, 0), mass=2), gravity=(0, 0, 0), force={})\n')


def end_of(output):
    return [float(word) for word in re.search(r"ended at (\S+) (\S+) ([-.\d]+)", output).groups()]


class Rally(unittest.TestCase):
    def setUp(self):
        self.script = Path(tempfile.mkdtemp()) / "my figure.py"
        self.addCleanup(shutil.rmtree, self.script.parent)

    def test_autoplay_laps_within_a_minute_without_python(self):
        output = display.run(RALLY, "--autoplay", "--laps", 1, "--frames", 3600, "--python", "/no/python")
        self.assertIn("loaded human.skeleton", output)
        self.assertTrue(8 < float(re.search(r"lap 1 in (\S+) s", output)[1]) < 60, output)
        self.assertTrue(0 < int(re.search(r"(\d+) of 11 bystanders down", output)[1]) < 11, output)

    def test_the_keys_drive_and_right_the_frame(self):
        with display.start(RALLY, *PYTHON) as window:
            window.press("Up")
            deadline = time.monotonic() + 60
            while time.monotonic() < deadline:  # Each righting tells the place, and stops the frame.
                time.sleep(1)
                window.tap("r")
                if float(window.wait_for(r"righted at (\S+)")[1]) > -2:
                    break
            window.release("Up")
            self.assertGreater(end_of(window.quit())[0], -2.1)

    def test_a_saved_script_reloads_in_the_race_and_a_bad_one_is_explained(self):
        self.script.write_text(HUMAN)
        lines = HUMAN.count("\n")
        with display.start(RALLY, "--autoplay", "--laps", 999, "--driver", self.script, *PYTHON) as window:
            window.wait_for("loaded my figure.py: 17 particles")
            self.script.write_text(HUMAN + "Bone(head, head)\n")
            window.wait_for(f"my figure.py: line {lines + 1}: a Bone needs 2 different particles")
            self.script.write_text(HUMAN + "while True: pass\n")
            window.wait_for(f"my figure.py: line {lines + 1}: it takes too long")
            self.script.write_text(BALL.format(None))
            window.wait_for('needs a particle named "left_hand"')
            self.script.write_text(HUMAN + 'skeleton.add(Particle("hat", (0, 1.8, 0)), Bone(head, "hat"))\n')
            window.wait_for("loaded my figure.py: 18 particles")
            output = window.quit()
        self.assertEqual(output.count("loaded"), 2)
        self.assertGreater(end_of(output)[0] ** 2 + end_of(output)[2] ** 2, 25)  # Still in the corridor.

    def test_the_script_s_force_is_applied(self):
        self.script.write_text(BALL.format('lambda time, state: {"ball": (4 * (time < 0.999), 0, 0)}'))
        x, y, z = end_of(display.run(RALLY, "--skeleton", self.script, "--frames", 120, *PYTHON))
        self.assertAlmostEqual(x, 1 + 2, delta=0.02)  # One second at 2 m/s^2, and one at 2 m/s.

    def test_a_seated_driver_s_force_pushes_a_vehicle_of_the_track_s_own(self):
        track = self.script.with_name("flat.world")
        track.write_text("world 2\nmodel vehicle box 0.7 1 0.8 center 0 0.5 0\n"
                         "model floor box 200 1 200\nobject floor position 0 -0.5 0\nstart position 0 0 0\n" +
                         "".join(f"waypoint position {at}\n" for at in ("0 0 -80", "50 0 0", "0 0 20")))
        for newtons, least, most in (0, 0, 0.05), (560, 1.9, 2.6):  # 2 m/s^2 for 2 s, less drag and friction.
            force = f'lambda time, state: {{"chest": (0, 0, -{newtons})}}'
            self.script.write_text(HUMAN.replace("drag=0.1", f"force={force}"))
            output = display.run(RALLY, track, "--driver", self.script, "--frames", 120, *PYTHON)
            self.assertTrue(least <= abs(end_of(output)[2]) <= most, output)

    def test_a_force_that_breaks_later_leaves_the_body_running(self):
        self.script.write_text(BALL.format('lambda time, state: {"ball": (4, 0, 0 / (time < 0.999))}'))
        output = display.run(RALLY, "--skeleton", self.script, "--frames", 120, *PYTHON)
        self.assertIn("line 2: ZeroDivisionError", output)
        self.assertAlmostEqual(end_of(output)[0], 1 + 2, delta=0.02)

    def test_a_particle_is_dragged_with_the_mouse(self):
        self.script.write_text(BALL.format(None))
        with display.start(RALLY, "--skeleton", self.script, *PYTHON) as window:
            window.xdotool("mousedown", 1)
            window.wait_for("holding ball")
            window.xdotool("mousemove", "--window", window.id, WIDTH // 2, HEIGHT // 8)
            time.sleep(1)
            window.xdotool("mouseup", 1)
            self.assertGreater(float(window.wait_for(r"height of (\S+)")[1]), 1.2)
            window.quit()

    def test_what_cannot_be_shown_is_refused_with_its_cause(self):
        self.assertIn("no such file", display.run(RALLY, "--skeleton", self.script, status=1))
        self.script.write_text("\nimport nothing_like_it\n")
        self.assertIn("line 2: ModuleNotFoundError",
                      display.run(RALLY, "--skeleton", self.script, "--frames", 1, *PYTHON, status=1))


if __name__ == "__main__":
    with Display() as display:
        unittest.main()
