"""What screenshots show of textures and alpha, and which files a screenshot may replace."""

import base64
import json
import os
import resource
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

from window import HEIGHT, WIDTH, Display, png_pixel

PROGRAM, HAS_IMPORT = sys.argv[1], sys.argv[2] == "1"
WALL = """xof 0303txt 0032
Mesh { 4; -1;-1;0;, -1;1;0;, 1;1;0;, 1;-1;0;; 1; 4;0,1,2,3;; MeshTextureCoords { 4; 0;0;, 0;1;, 1;1;, 1;0;; }
MeshMaterialList { 1; 1; 0; Material { 1;1;1;1;; 0; 0;0;0;; 0;0;0;; TextureFilename { "%s"; } } } }
"""


def red_tga(alpha, alpha_bits):
    return struct.pack("<3B9x2H2B", 0, 0, 2, 1, 1, 32, alpha_bits) + bytes([0, 0, 255, alpha])


def look(display, folder, *arguments):
    """What is in the middle of the picture, and what the program printed."""
    output = display.run(PROGRAM, *arguments, "--frames", 1, "--screenshot", "view.png", cwd=folder)
    red, green, blue = png_pixel(folder / "view.png", WIDTH // 2, HEIGHT // 2)
    seen = "red" if red > 100 and green < 20 else "pink" if red > blue + 20 else "no red"
    return seen, output


def test_a_tga_without_alpha_bits_is_opaque(display, folder):
    (folder / "wall.x").write_text(WALL % "red.tga")
    for alpha_bits, expected in (0, "red"), (8, "no red"):
        (folder / "red.tga").write_bytes(red_tga(0, alpha_bits))
        assert look(display, folder, "wall.x")[0] == expected, alpha_bits


def test_a_texture_outside_the_folder_needs_the_option(display, folder):
    for name in "models", "art":
        (folder / name).mkdir()
    (folder / "art/red.tga").write_bytes(red_tga(255, 8))
    (folder / "models/wall.x").write_text(WALL % "../art/red.tga")
    (folder / "wall.world").write_text("world 1\nmodel wall models/wall.x\nobject wall\n")
    for level in "models/wall.x", "wall.world":
        seen, output = look(display, folder, level)
        assert seen == "no red" and "red.tga" in output, output
        assert look(display, folder, level, "--folder", "models", "--folder", "art")[0] == "red"
    assert "is not a folder" in display.run(PROGRAM, "wall.world", "--folder", "absent", status=1, cwd=folder)


def gltf_wall(alpha, **material):
    """A red wall with this alpha at its vertices."""
    data = struct.pack("<21f", -1, -1, 0, 1, -1, 0, 0, 1, 0, *[1, 0, 0, alpha] * 3)
    floats = {"bufferView": 0, "componentType": 5126, "count": 3}
    return json.dumps({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "COLOR_0": 1}, "material": 0}]}],
        "materials": [material], "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "accessors": [{**floats, "type": "VEC3", "min": [-1, -1, 0], "max": [1, 1, 0]},
                      {**floats, "type": "VEC4", "byteOffset": 36}],
        "buffers": [{"byteLength": len(data),
                     "uri": "data:application/octet-stream;base64," + base64.b64encode(data).decode()}]})


def test_alpha_modes_are_drawn(display, folder):
    cases = [(gltf_wall(0.3), "red"), (gltf_wall(0.5, alphaMode="BLEND"), "pink"),
             (gltf_wall(0, alphaMode="BLEND"), "no red"), (gltf_wall(0.3, alphaMode="MASK"), "no red"),
             (gltf_wall(0.3, alphaMode="MASK", alphaCutoff=0.2), "red")]
    for text, expected in cases if HAS_IMPORT else []:
        (folder / "wall.gltf").write_text(text)
        assert look(display, folder, "wall.gltf")[0] == expected, text


def test_the_walker_and_the_ground_do_not_hide_a_small_model(display, folder):
    (folder / "stool.world").write_text("world 2\nmodel a box 0.7 0.4 0.7\nobject a color 1 0 0\n")
    output = look(display, folder, "stool.world")[1]
    assert "nowhere to walk in 0.7 by 0.4 by 0.7 m" in output, output
    red, green, blue = png_pixel(folder / "view.png", WIDTH // 2, HEIGHT // 2)
    assert red > 150 and abs(green - blue) < 10, (red, green, blue)  # The walker is orange.
    red, green, blue = png_pixel(folder / "view.png", 0, HEIGHT // 2)
    assert blue > green, (red, green, blue)  # The sky.


def test_the_added_ground_is_seen_only_from_above(display, folder):
    (folder / "a.world").write_text("world 2\nmodel a box 2 5 2\nobject a position 0 2.5 0\n")
    for pitch, expected in (-30, True), (30, False):
        look(display, folder, "a.world", "--mode", "orbit", f"--view=9,0,0,0,{pitch},9")
        red, green, blue = png_pixel(folder / "view.png", WIDTH // 2, HEIGHT // 2)
        assert (green > max(red, blue)) == expected, (pitch, red, green, blue)


def test_a_world_does_not_wait_on_a_pipe(display, folder):
    for name in "pipe.x", "pipe.obj", "pipe.world":
        os.mkfifo(folder / name)
        (folder / "a.world").write_text(f"world 1\nmodel a {name}\nobject a\n")
        for level in "a.world", name:
            assert "is a pipe" in display.run(PROGRAM, level, status=1, cwd=folder)


def test_a_screenshot_replaces_only_a_picture(display, folder):
    for name in "my.world", "notes.png":
        (folder / name).write_text("world 1\n")
        output = display.run(PROGRAM, "--screenshot", name, status=1, cwd=folder)
        assert "is not a PNG or JPEG" in output and (folder / name).read_text() == "world 1\n", output
    assert "cannot write" in display.run(PROGRAM, "--screenshot", "absent/a.png", status=1, cwd=folder)


def test_a_cut_screenshot_leaves_the_old_one(display, folder):
    old = b"\x89PNG\r\n\x1a\nold"
    (folder / "a.png").write_bytes(old)
    (folder / "link.png").symlink_to("a.png")
    arguments = ["--maze", "1x1", "--frames", "1", "--screenshot", "link.png"]
    result = subprocess.run([PROGRAM, "--size", "320x240", *arguments], cwd=folder, capture_output=True,
                            env={**display.environment, "MESA_SHADER_CACHE_DISABLE": "true"},
                            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)))
    assert result.returncode == 1 and b"cannot write" in result.stderr, result
    assert (folder / "a.png").read_bytes() == old and len(list(folder.iterdir())) == 2
    display.run(PROGRAM, *arguments, cwd=folder)
    assert (folder / "link.png").is_symlink() and (folder / "a.png").stat().st_size > 4096


with Display() as server:
    for test in [value for name, value in globals().items() if name.startswith("test_")]:
        with tempfile.TemporaryDirectory() as scratch:
            test(server, Path(scratch))
