"""Drives the walkthrough with real key presses and mouse moves, in a corridor of two cells."""

import math
import sys
import tempfile
from pathlib import Path

from driver import fly_poses, hold_until, point, until, walker
from window import Display

PROGRAM = sys.argv[1]
# Cells are 3 m. Only the third cell names the wall at x = 6, which is 0.16 m thick.
CORRIDOR = "1 0 1 1   2 0 2 0   3 3 3 4\n"
STOPPED_X = 6 - 0.08 - 0.3


def test_walking_ends_at_the_wall(window):
    start = until(window, lambda w: w["stance"] == "standing")
    assert (start["x"], start["z"], start["heading"]) == (1.5, 1.5, -90), start
    window.press("w")
    until(window, lambda w: w["x"] > STOPPED_X - 0.01)
    for _ in range(10):
        pushing = walker(window)
        assert STOPPED_X - 0.01 < pushing["x"] <= STOPPED_X and abs(pushing["z"] - 1.5) < 0.01, pushing
    window.release("w")


def test_a_click_names_the_wall(window):
    window.xdotool("click", 1)
    window.wait_for(r"^wall: texture 4, 0\.3 m away")


def test_jumping_and_crouching(window):
    hold_until(window, "space", lambda w: w["y"] > 0.3)
    hold_until(window, "c", lambda w: w["stance"] == "crouching")
    until(window, lambda w: w["stance"] == "standing")


def test_the_mouse_looks(window):
    def nudged(window):
        window.xdotool("mousemove_relative", 20, 0)
        return walker(window)
    until(window, lambda w: w["heading"] < -95, nudged)


def test_a_right_click_teleports(window):
    window.tap("r", "Tab")
    until(window, lambda w: w["x"] == 1.5)
    point(window, 0.5, 0.95)
    window.xdotool("click", 3)
    landed = until(window, lambda w: w["x"] != 1.5)
    below_horizon = 0.9 * math.tan(math.radians(30))
    assert abs(landed["x"] - (1.5 + 0.92 * 1.8 / below_horizon)) < 0.1, landed


def test_the_cursor_alone_walks_and_turns(window):
    point(window, 0.5, 0.52)
    window.tap("r", "2")
    until(window, lambda w: w["x"] == 1.5)
    point(window, 0.5, 0.3)
    assert until(window, lambda w: w["x"] > 2)["heading"] == -90
    point(window, 0.35, 0.5)
    until(window, lambda w: w["heading"] > -85)
    point(window, 0.5, 0.52)


def test_the_camera_and_the_aeroplane_fly_apart(window):
    window.tap("r", "1")
    until(window, lambda w: w["heading"] == -90)
    window.tap("3")
    camera, first = fly_poses(window)
    still, turned = hold_until(window, "Up", lambda f: f[1][4] > 0.3, fly_poses)
    assert math.dist(still, camera) < 0.003 and turned[:3] == first[:3]

    moved, still = hold_until(window, "s", lambda f: f[0][0] < camera[0] - 0.5, fly_poses)
    assert math.dist(still, turned) < 0.003 and math.dist(moved[1:], camera[1:]) < 0.003

    still, flown = hold_until(window, "i", lambda f: f[1][1] > turned[1] + 0.1, fly_poses)
    assert math.dist(still, moved) < 0.003 and math.dist(flown[3:], turned[3:]) < 0.003


def test_every_switch_draws(window):
    for key in "4vxfnlb1vxfnlb":
        window.tap(key)
        walker(window)


with tempfile.TemporaryDirectory() as folder, Display() as display:
    path = Path(folder, "corridor.maze")
    path.write_text(CORRIDOR)
    with display.start(PROGRAM, path) as running:
        for test in [value for name, value in globals().items() if name.startswith("test_")]:
            test(running)
        running.quit()
