"""Rooms with no lights or textures are bright and readable, and their glass is seen through."""

import json
import struct
import sys
import tempfile
import unittest
from pathlib import Path

from window import Display, png_pixel

WALKTHROUGH, HAS_IMPORT = sys.argv.pop(1), sys.argv.pop(1) == "1"
WIDTH, HEIGHT = 96, 72
WHITE, BLACK, RED, GREEN = (1, 1, 1, 1), (0, 0, 0, 1), (1, 0, 0, 1), (0, 1, 0, 1)


def mesh(quads, color, material="Paint", frame="Part"):
    """A .x frame. Every second quad is wound the other way, and all normals point up."""
    corners = ", ".join(f"{x};{y};{z};" for quad in quads for x, y, z in quad)
    faces = ", ".join("4;" + ",".join(str(4 * i + k) for k in range(4)[::(-1) ** i]) + ";"
                      for i in range(len(quads)))
    rgba = ";".join(map(str, color))
    return (f"Frame {frame} {{ Mesh {{ {4 * len(quads)}; {corners}; {len(quads)}; {faces};\n"
            f"MeshNormals {{ 1; 0;1;0;; {len(quads)}; {', '.join(['4;0,0,0,0;'] * len(quads))}; }}\n"
            f"MeshMaterialList {{ 1; 1; 0; Material {material} {{ {rgba};; 0; 0;0;0;; 0;0;0;; }} }} }} }}\n")


def across(z, left=-3, right=3, low=0, high=3):
    """A quad that faces the start, z metres ahead of it."""
    return [(left, low, z), (right, low, z), (right, high, z), (left, high, z)]


def room(color):
    walls = [[(x, 0, -3), (x, 0, 3), (x, 3, 3), (x, 3, -3)] for x in (-3, 3)]
    slabs = [[(-3, y, -3), (3, y, -3), (3, y, 3), (-3, y, 3)] for y in (0, 3)]
    return mesh([*walls, *slabs, across(-3), across(3)], color)


class Interiors(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def look(self, *parts, heading=0, more=""):
        (self.folder / "room.x").write_text("xof 0303txt 0032\n" + "".join(parts))
        (self.folder / "room.world").write_text(
            f"world 1\nmodel room room.x\nobject room\nstart position 0 0 0 heading {heading}\n{more}")
        display.run(WALKTHROUGH, "room.world", "--size", f"{WIDTH}x{HEIGHT}", "--frames", 1,
                    "--screenshot", "view.png", cwd=self.folder)

    def pixel(self, x=WIDTH // 2, y=HEIGHT // 2):
        return png_pixel(self.folder / "view.png", x, y)

    def brightness(self, x, y):
        return sum(self.pixel(x, y)) / 3

    def test_walls_floor_ceiling_and_corners_can_be_told_apart(self):
        for color, darkest, heading in (WHITE, 170, 45), (WHITE, 170, 225), (BLACK, 75, 135):
            with self.subTest(color=color, heading=heading):
                self.look(room(color), heading=heading)
                left, right = self.brightness(20, 36), self.brightness(76, 36)
                floor, ceiling = self.brightness(48, 71), self.brightness(48, 0)
                self.assertGreater(min(left, right, floor, ceiling), darkest)
                for one, other in (left, right), (floor, left), (floor, right), (floor, ceiling):
                    self.assertGreater(abs(one - other), 0.03 * one)
                self.assertLess(min(self.brightness(x, 36) for x in range(46, 50)), 0.8 * min(left, right))
                self.assertLess(min(self.brightness(30, y) for y in range(6, 16)), 0.85 * min(left, ceiling))

    def redness_behind(self, *parts):
        self.look(room(RED), *parts)
        red, green, _ = self.pixel()
        return red - green

    def test_glass_is_seen_through(self):
        panes = [across(1), across(1.5), across(2)]
        for glass in (mesh(panes, (1, 1, 1, 0.2)), mesh(panes, WHITE, material="ClearGlass_2"),
                      mesh(panes, WHITE, frame="IfcWindow_7"),
                      mesh(panes, (1, 1, 1, 0.7), frame="IfcWindow_7")):
            self.assertGreater(self.redness_behind(glass), 80, glass)

    def test_what_is_not_glass_stays_opaque(self):
        mullion = across(1, -0.05, 0.05)
        for solid in (mesh([across(1)], WHITE, material="Glass_Wool"),
                      mesh([across(1)], WHITE, material="Fiberglass"),
                      mesh([mullion, across(1.5)], WHITE, frame="IfcWindow_7")):
            self.assertLess(self.redness_behind(solid), 10, solid)

    def test_the_nearer_pane_is_blended_last(self):
        for near, far in (1, 2), (2, 1):
            self.look(room(WHITE), mesh([across(near)], (1, 0, 0, 0.7)), mesh([across(far)], (0, 1, 0, 0.7)))
            red, green, _ = self.pixel()
            self.assertEqual(red > green, near < far)

    def test_a_finish_hides_the_wall_that_it_lies_in(self):
        self.look(room(RED), mesh([across(3, -2.9, 2.3, 0.7, 2.6)], GREEN), heading=20)
        for x in range(44, 76, 3):
            for y in 30, 36, 42:
                self.assertLess(self.pixel(x, y)[0], 30, (x, y))

    def test_occlusion_culling_keeps_what_shows_through_a_slit(self):
        strips = [across(1, side * i / 1000, side * (i + 1) / 1000)
                  for i in range(30, 3000) for side in (-1, 1)]
        hidden = [mesh([across(2, 1, 2)], (i / 300, 1, 1, 1), material=f"Paint{i}") for i in range(300)]
        self.look(room(WHITE), mesh(strips, WHITE), mesh([across(2.8, -0.2, 0.2, 1.4, 1.9)], RED), *hidden)
        red, green, _ = self.pixel()
        self.assertGreater(red - green, 80)

    @unittest.skipUnless(HAS_IMPORT, "it needs the import library")
    def test_an_ifc_space_in_a_gltf_file_is_not_drawn(self):
        (self.folder / "a.bin").write_bytes(struct.pack("<9f", -2, 0, -1, 2, 0, -1, 0, 3, -1))
        for name, is_drawn in ("IfcWall_1", True), ("IfcSpace_1", False):
            (self.folder / "a.gltf").write_text(json.dumps({
                "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0, "name": name}],
                "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
                "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
                "bufferViews": [{"buffer": 0, "byteLength": 36}],
                "buffers": [{"byteLength": 36, "uri": "a.bin"}]}))
            self.look(room(RED), more="model a a.gltf\nobject a\n")
            self.assertEqual(self.pixel()[1] > 100, is_drawn, name)


if __name__ == "__main__":
    with Display() as display:
        unittest.main()
