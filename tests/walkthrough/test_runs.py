"""Runs the walkthrough from its command line: tours, other people's files, and mistakes."""

import os
import re
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

from window import Display

PROGRAM = sys.argv[1]
DATA = Path(__file__).resolve().parents[2] / "examples/walkthrough"
UPPER_FLOOR = 3.45

# A floor 8 m wide and 2 m up, in centimetres with z up, whose texture has its author's path.
FLOOR = r"""xof 0303txt 0032
Mesh { 4; -400;-400;200;, 400;-400;200;, 400;400;200;, -400;400;200;; 1; 4;0,1,2,3;;
MeshMaterialList { 1; 1; 0; Material { 1;1;1;1;; 0; 0;0;0;; 0;0;0;;
TextureFilename { "C:\\Art\\Maps\\GRASS.JPG"; } } } }
"""


def position(output, label="walker position"):
    found = re.search(label + r" (\S+) (\S+) (\S+)", output)
    assert found, output
    return tuple(map(float, found.groups()))


def test_the_tour_goes_upstairs(display, folder):
    output = display.run(PROGRAM, "--tour", "--frames", 900, "--screenshot", "tour.png", cwd=folder)
    assert "warning" not in output, output
    assert abs(position(output, "tour finished at")[1] - UPPER_FLOOR) < 0.02, output
    picture = (folder / "tour.png").read_bytes()
    assert picture.startswith(b"\x89PNG") and len(picture) > 20000


def test_the_lift_the_doors_the_stairs_and_the_ramp_can_be_taken(display, folder):
    lines = [line for line in (DATA / "house/house.world").read_text().splitlines()
             if not line.startswith(("start", "waypoint"))]
    upstairs = ["7.6 1", "4 1", "2.5 2.9", "0.6 2.9", "0.6 -3.2", "-0.9 -3.2"]
    downstairs = ["-0.9 2.2", "0 2.9", "0.3 6.3"]
    route = [f"7.6 {UPPER_FLOOR + 0.5} 3.9", *(stop.replace(" ", f" {UPPER_FLOOR} ") for stop in upstairs),
             *(stop.replace(" ", " 0.45 ") for stop in downstairs), "-8 0 6.3", "-1 0.45 6.3"]
    lines += ["start position 7.6 0.11 3.9", *(f"waypoint position {stop}" for stop in route)]
    world = re.sub(r"(\w+\.x)\b", lambda name: f'"{DATA}/house/{name[1]}"', "\n".join(lines))
    (folder / "lift.world").write_text(world)
    output = display.run(PROGRAM, folder / "lift.world", "--tour", "--frames", 2400)
    assert abs(position(output, "tour finished at")[1] - 0.45) < 0.02, output


def test_the_tour_solves_the_shipped_maze(display, folder):
    output = display.run(PROGRAM, DATA / "garden.maze", "--tour", "--frames", 4000)
    x, _, z = position(output, "tour finished at")
    assert (x // 3, z // 3) == (7, 7), output


def test_a_model_is_scaled_turned_and_finds_its_texture(display, folder):
    model = folder / "my \"odd\" #floor.X"
    model.write_text(FLOOR)
    output = display.run(PROGRAM, model, "--scale", 0.01, "--up", "Z", "--frames", 30)
    x, y, z = position(output)
    assert abs(x) < 4 and abs(y - 2) < 0.01 and abs(z) < 4 and "standing" in output, output
    assert len(re.findall("warning: .*GRASS.JPG", output)) == 1, output

    (folder / "maps").mkdir()
    (folder / "maps/grass.jpg").write_bytes((DATA / "house/textures/grass.jpg").read_bytes())
    output = display.run(PROGRAM, model, "--frames", 1)
    assert "GRASS" not in output and "give --scale" in output, output


def test_an_image_is_walked_on_and_solids_are_drawn(display, folder):
    (folder / "flat.pgm").write_bytes(b"P5 2 2 255\n" + bytes([51] * 4))
    ground = "world 2\nmodel g heightfield flat.pgm cell 20 height 10\nobject g\nstart position 10 2 15\n"
    pictures = set()
    for solid in "sphere 1", "capsule 0.5 2", "box 1 2 1":
        (folder / "a.world").write_text(f"{ground}model solid {solid}\nobject solid position 10 3 11\n")
        output = display.run(PROGRAM, "a.world", "--frames", 5, "--screenshot", "a.png", cwd=folder)
        assert abs(position(output)[1] - 2) < 0.01 and "warning" not in output, output
        pictures.add((folder / "a.png").read_bytes())
    assert len(pictures) == 3


def test_points_are_drawn(display, folder):
    sizes = []
    for count in 2, 2000:
        points = b"".join(struct.pack("<3h", i * 37 % 101, i * 53 % 103, i % 107) for i in range(count))
        (folder / "cloud.vec").write_bytes(struct.pack("<2H", count, 0) + points)
        output = display.run(PROGRAM, "cloud.vec", "--frames", 1, "--screenshot", "cloud.png", cwd=folder)
        assert "warning" not in output, output
        sizes.append((folder / "cloud.png").stat().st_size)
    assert sizes[1] > 2 * sizes[0], sizes


def test_mistakes_are_explained_without_a_display(display, folder):
    (folder / "bad.maze").write_text("1 1 1 1\n1 x 1 1\n")
    environment = {name: value for name, value in os.environ.items() if not name.endswith("DISPLAY")}
    mistakes = {
        "--maze 2x2": "there is no display", "absent.x": "absent.x", "absent.maze": "absent.maze",
        "bad.maze": "bad.maze: line 2, column 3", "--maze 0x5": "--maze takes", "--up w": "--up takes",
        "--maze 5000x5000": "--maze takes", "--scale 0": "above zero", "--scale nan": "takes a number",
        "--mode swim": "--mode takes", "--frames": "--frames: missing argument",
        "--fly": "--fly: unknown option", "a.x b.x": 'unexpected argument "b.x"', "--fog=1": "--fog=1",
        "--seed -1": "--seed takes a whole number", "--seed=": "--seed", "--scale -2": "above zero",
        "--view 1,2": "--view takes", "--view 0,0,0,0,91": "--view takes", "--zoom 0": "--zoom takes",
        "--view 0,0,0,0,0,5": "--view takes", "--view 1e30,0,0": "--view takes", "--cut x": "--cut takes",
        "--maze 2x2 --start 90,0,90": "cannot stand", "--maze 2x2 --scale 2": "not for mazes",
        "--maze=2x2 --seed=08": "there is no display", "--up -z absent.x --scale=.5": "absent.x"}
    for arguments, message in mistakes.items():
        result = subprocess.run([PROGRAM, *arguments.split()], env=environment, cwd=folder,
                                capture_output=True)
        assert result.returncode == 1 and message in result.stderr.decode(), (arguments, result)
    assert b"--tour" in subprocess.check_output([PROGRAM, "--help"], env=environment)


with tempfile.TemporaryDirectory() as scratch, Display() as server:
    for test in [value for name, value in globals().items() if name.startswith("test_")]:
        test(server, Path(scratch))
