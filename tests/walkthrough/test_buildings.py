"""Walks, flies and lands in a small building whose measures are known, with real key presses."""

import base64
import json
import math
import struct
import sys
import tempfile
import time
from pathlib import Path

from driver import fly_poses, hold_until, point, until, walker
from window import HEIGHT, WIDTH, Display, png_pixel

PROGRAM = sys.argv[1]
LONG_NAME = "Wand %s%n \u00fcber\t\u5899" + "\u00e9" * 300

# Two storeys of 12 by 8 m. Downstairs, a wall at x = 8 has a door at z = 2 and a slot of 0.52 m at z = 6.
BOXES = {
    "IfcSlab ground": (0, -0.2, 0, 12, 0, 8), "IfcSlab upper": (0, 2.8, 0, 12, 3, 8),
    "IfcRoof": (0, 5.8, 0, 12, 6, 8), LONG_NAME: (-0.2, 0, 0, 0, 6, 8),
    "IfcWall east": (12, 0, 0, 12.2, 6, 8),
    "IfcWall north": (0, 0, -0.2, 12, 6, 0), "IfcWall south": (0, 0, 8, 12, 6, 8.2),
    "IfcWall a": (8, 0, 0, 8.2, 2.8, 1.5), "IfcDoor hall": (8.05, 0, 1.5, 8.15, 2.8, 2.5),
    "IfcWall b": (8, 0, 2.5, 8.2, 2.8, 5.74), "IfcWall c": (8, 0, 6.26, 8.2, 2.8, 8),
    "pier": (2, 3, 5, 3.4, 5.8, 6.4), "cupboard": (6, 3, 1, 7, 5, 2), "table": (6, 3, 5, 7, 3.7, 6),
    "low ceiling": (10, 4.4, 0, 12, 4.5, 8)}


def write_building(path, unit=1):
    corners = [c for i in range(8) for c in (i & 1, i >> 1 & 1, i >> 2)]
    faces = [(0, 2, 3, 1), (4, 5, 7, 6), (0, 1, 5, 4), (2, 6, 7, 3), (0, 4, 6, 2), (1, 3, 7, 5)]
    data = struct.pack("<24f36H", *corners, *(f[i] for f in faces for i in (0, 1, 2, 0, 2, 3)))
    nodes = [{"name": name, "mesh": 0, "translation": [low * unit for low in box[:3]],
              "scale": [(high - low) * unit for low, high in zip(box, box[3:])]}
             for name, box in BOXES.items()]
    path.write_text(json.dumps({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": list(range(len(nodes)))}], "nodes": nodes,
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 8, "type": "VEC3",
                       "min": [0, 0, 0], "max": [1, 1, 1]},
                      {"bufferView": 0, "byteOffset": 96, "componentType": 5123, "count": 36,
                       "type": "SCALAR"}],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "buffers": [{"byteLength": len(data),
                     "uri": "data:application/octet-stream;base64," + base64.b64encode(data).decode()}]}))
    return path


def standing(window):
    return until(window, lambda w: w["stance"] == "standing")


def place_of(state):
    return state["x"], state["y"], state["z"]


def enter(display, model, *options):
    """Laying the ground and drawing a full window would take most of a test's time."""
    return display.start(PROGRAM, model, "--no-ground", "--size", "32x24", *options)


def picture(display, model, *options):
    path = model.with_suffix(".png")
    display.run(PROGRAM, model, "--no-ground", *options, "--frames", 3, "--screenshot", path)
    return path


def test_a_door_is_named_and_lets_one_through(display, model):
    with enter(display, model, "--start", "6,0,2,-90") as window:
        standing(window)
        window.xdotool("click", 1)
        window.wait_for(r"hall \(IfcDoor\).*, 2\.[01] m away")
        assert hold_until(window, "w", lambda w: w["x"] > 11.69)["x"] < 11.7


def test_a_part_that_is_named_by_its_material_is_named_once(display, model):
    path = model.with_name("wall.x")
    path.write_text("xof 0303txt 0032\nMesh { 3; -9;0;2;, 9;0;2;, 0;9;2;; 1; 3;0,1,2;; MeshMaterialList "
                    "{ 1; 1; 0; Material Brick { 1;1;1;1;; 0; 0;0;0;; 0;0;0;; } } }\n")
    with enter(display, path, "--mode", "fly", "--view=0,1,0") as window:
        window.xdotool("click", 1)
        assert window.wait_for(".* away")[0] == "wall.x: Brick, 2.0 m away"


def test_pointing_needs_no_click(display, model):
    def title(window):
        time.sleep(0.02)
        return window.xdotool("getwindowname", window.id).strip()

    with display.start(PROGRAM, model, "--start", "4,0,4,90") as window:
        shown = until(window, lambda text: "Wand" in text, title)
        assert shown.startswith("walkthrough: Wand %s%n \u00fcber?\u5899"), shown
        assert shown.endswith("\u00e9..."), shown
        window.tap("Tab")
        standing(window)
        point(window, 0.5, 0.98)
        until(window, lambda text: text == "walkthrough: ground", title)


def test_a_narrow_opening_gives_a_radius_that_passes(display, model):
    with enter(display, model, "--start", "7,0,6,-90") as window:
        window.press("w")
        radius = window.wait_for(r"too narrow for a radius of 0\.3 m; --radius (\S+) passes")[1]
        window.release("w")
        assert radius == "0.25" and standing(window)["x"] < 8
    with enter(display, model, "--start", "7,0,6,-90", "--radius", radius) as window:
        hold_until(window, "w", lambda w: w["x"] > 9)


def test_a_corner_is_no_opening(display, model):
    with enter(display, model, "--start", "0.5,0,0.5,45") as window:
        window.press("w")
        until(window, lambda w: w["x"] < 0.31)
        time.sleep(1)
        window.release("w")
        assert "narrow" not in window.quit()


def test_landings(display, model):
    # The camera, the height of the floor, and the least and the greatest distance sideways.
    for camera, floor, least, greatest in [
            ((4, 5, 3), 3, 0, 0.01), ((4, 2.5, 3), 0, 0, 0.01), ((4, 20, 3), 6, 0, 0.01),
            ((6.5, 5.5, 5.5), 3.7, 0, 0.01),  # The table.
            ((6.5, 5.5, 1.5), 3, 0.8, 1.2),  # The cupboard leaves no headroom.
            ((7.95, 1.5, 4), 0, 0.24, 0.5), ((8.05, 1.5, 4), 0, 0.34, 0.7),  # At and in a wall.
            ((2.7, 4.5, 5.7), 3, 1, 1.4),  # In the pier, which has room for the walker.
            ((11, 4, 4), 3, 1.2, 1.6)]:  # Under the low ceiling.
        view = "--view=%g,%g,%g,70,-20,10" % camera
        with enter(display, model, "--mode", "fly", view, "--start", "1,0,1") as window:
            window.tap("1")
            landed = until(window, lambda w: w["heading"] == 70 and w["stance"] == "standing")
        distance = math.hypot(landed["x"] - camera[0], landed["z"] - camera[2])
        assert abs(landed["y"] - floor) < 0.01 and least <= distance <= greatest, (camera, landed)
        assert camera[0] != 7.95 or landed["x"] < 8, landed


def test_one_lands_on_the_added_ground(display, model):
    with display.start(PROGRAM, model, "--mode", "fly", "--view=20,9,3,70,-20,10") as window:
        window.tap("1")
        landed = until(window, lambda w: w["heading"] == 70 and w["stance"] == "standing")
    assert math.dist(place_of(landed), (20, 0, 3)) < 0.01, landed


def test_over_nothing_one_keeps_flying(display, model):
    with enter(display, model, "--mode", "fly", "--view=30,5,3") as window:
        window.tap("1")
        window.wait_for("there is no floor")
        assert fly_poses(window)[0][:3] == (30, 5, 3)


def test_every_change_of_mode_keeps_the_place(display, model):
    with enter(display, model, "--start", "1,0,4,-90") as window:
        standing(window)
        window.tap("3")
        x = hold_until(window, "w", lambda f: f[0][0] > 2, fly_poses)[0][0]
        x = hold_until(window, "s", lambda f: f[0][0] < 7, fly_poses)[0][0] if x > 7 else x
        for key in "434143132131":
            window.tap(key)
            walker(window)
        landed = standing(window)
        assert math.dist(place_of(landed), (x, 0, 4)) < 0.01 and landed["heading"] == -90, (x, landed)


def test_a_noted_viewpoint_gives_the_same_view(display, model):
    model = write_building(model.with_name("millimetres.gltf"), 1000)
    for options in (["--mode", "walk", "--view=3,3.002,2,-100,-15", "--eye-height", "1.2"],
                    ["--mode", "fly", "--view=3,4,2,-100,-15,30", "--scale", "0.002"],
                    ["--mode", "orbit", "--view=3,4,2,-100,-50,20", "--cut", "4"],
                    ["--mode", "walk", "--view=3,3.002,2,-100,0", "--plan", "--zoom", "2"]):
        with enter(display, model, *options) as window:
            standing(window)
            window.tap("g")
            noted = window.wait_for("^viewpoint: (.*)")[1].split()
            assert ("millimetres, so it is scaled" in window.output) == ("--scale" not in options)
        expected = picture(display, model, *options, "--size", "160x120").read_bytes()
        assert picture(display, model, *noted, "--size", "160x120").read_bytes() == expected, noted


def test_a_viewpoint_follows_the_keys(display, model):
    with enter(display, model, "--start", "4,0,4,0") as window:
        hold_until(window, "Left", lambda w: w["heading"] > 5)
        moved = hold_until(window, "w", lambda w: math.dist(place_of(w), (4, 0, 4)) > 0.3)
        window.tap("g")
        noted = window.wait_for("^viewpoint: (.*)")[1].split()
    with enter(display, model, *noted) as window:
        again = standing(window)
    assert math.dist(place_of(again), place_of(moved)) < 0.003, (again, moved)
    assert abs(again["heading"] - moved["heading"]) < 0.11


def test_a_crouch_is_noted_for_the_fly_camera(display, model):
    with enter(display, model, "--start", "4,0,4,30") as window:
        window.press("c")
        until(window, lambda w: w["stance"] == "crouching")
        window.tap("g")
        height = window.wait_for(r"^viewpoint: --mode fly --view=4\.0+,([\d.]+),4\.0+,30\.0+,")[1]
        window.release("c")
        assert 0.9 < float(height) < 1.65


def test_the_plan_shows_the_present_storey(display, model):
    def color_at(path, x, z):
        scale = HEIGHT / (1.1 * 12.4 * HEIGHT / WIDTH)  # The building's width decides it.
        column, row = int(WIDTH / 2 + (x - 6) * scale), int(HEIGHT / 2 + (z - 4) * scale)
        red, green, blue = png_pixel(path, column, row)
        return "dark" if red < 130 else "light" if red < blue + 60 else "orange" if green > 100 else "red"

    path = picture(display, model, "--plan", "--start", "4,0,4,-90")
    found = [color_at(path, *at) for at in [(8, 3), (8.05, 2), (2, 5.7), (4.1, 4), (3.5, 4)]]
    assert found == ["dark", "orange", "light", "red", "light"], found
    path = picture(display, model, "--plan", "--start", "4,3,4,-90")
    assert [color_at(path, *at) for at in [(8, 3), (2, 5.7)]] == ["light", "dark"]


def test_the_cutaway_outlines_the_storey_that_is_cut(display, model):
    for cut, is_outlined in (1, True), (4, False):  # The camera looks down on a face of the wall downstairs.
        path = picture(display, model, "--mode", "orbit", f"--view=8,{cut},4,0,-80,9", "--cut", cut)
        assert (max(png_pixel(path, WIDTH // 2, HEIGHT // 2)) < 160) == is_outlined, cut


def test_one_walks_and_teleports_on_the_plan(display, model):
    with display.start(PROGRAM, model, "--start", "4,3,4,-90") as window:
        window.tap("m", "Tab")
        hold_until(window, "w", lambda w: w["x"] > 5)
        point(window, 0.5 - 3 / 13.64, 0.5)
        window.xdotool("click", 3)
        landed = until(window, lambda w: w["x"] < 4 and w["stance"] == "standing")
        assert math.dist(place_of(landed), (3, 3, 4)) < 0.1, landed


with tempfile.TemporaryDirectory() as scratch, Display() as server:
    building = write_building(Path(scratch, "building.gltf"))
    for test in [value for name, value in globals().items() if name.startswith("test_")]:
        test(server, building)
