"""Plays the labyrinth in a window: by itself on every shipped board, and with real key presses."""

import os
import re
import sys
import tempfile
from pathlib import Path

from window import Display

PROGRAM, BOARDS = sys.argv[1], Path(sys.argv[2])


def write_board(folder, text):
    path = folder / "typed.board"
    path.write_text(text)
    return path


def autoplay_wins_every_shipped_board_in_turn(display, _):
    output = display.run(PROGRAM, "--autoplay", "--frames", 60000)
    won = re.findall(r"^(\S+): \d+ by \d+ cells\ngoal reached in [\d.]+ s, falls: 0$", output, re.MULTILINE)
    assert won == sorted(path.name for path in BOARDS.iterdir()) and len(won) >= 3, output


def errors_are_named(display, folder):
    assert "typed.board: line 2, column 2" in display.run(PROGRAM, write_board(folder, "31\n1x"), status=1)
    assert "no route" in display.run(PROGRAM, "--autoplay", write_board(folder, "324"), status=1)
    assert "needs a goal" in display.run(PROGRAM, "--autoplay", write_board(folder, "311"), status=1)
    assert "absent.board" in display.run(PROGRAM, folder / "absent.board", status=1)
    huge = write_board(folder, "314")
    os.truncate(huge, 65 << 20)
    assert "at most 64 MiB" in display.run(PROGRAM, huge, status=1)


def each_arrow_tilts_its_own_way(display, folder):
    for text, to_hole, to_goal in ("01314", "Left", "Right"), ("4\n1\n3\n1\n0", "Down", "Up"):
        with display.start(PROGRAM, write_board(folder, text)) as window:
            window.press(to_hole)
            window.wait_for("fall 1 ")
            window.release(to_hole)
            window.tap("r")
            window.wait_for("restarted")
            window.press(to_goal)
            window.wait_for(r"goal reached in [\d.]+ s, falls: 0")
            window.release(to_goal)
            window.quit("q")


def n_skips_a_board(display, _):
    with display.start(PROGRAM) as window:
        window.wait_for("^1-")
        window.tap("n")
        window.wait_for("^2-")
        window.quit()


with Display() as screen, tempfile.TemporaryDirectory() as scratch:
    for test in (autoplay_wins_every_shipped_board_in_turn, errors_are_named, each_arrow_tilts_its_own_way,
                 n_skips_a_board):
        test(screen, Path(scratch))
