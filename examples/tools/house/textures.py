"""Paints the textures. All but the rug, the painting and the leaves repeat without a seam."""

from __future__ import annotations

import math
import random
from collections.abc import Callable

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

SIZE = 512
Rgb = tuple[int, int, int]
rng = random.Random()


def _noise(across: int, down: int) -> Image.Image:
    """Smooth grey value noise with the given number of cells a side."""
    cells = Image.frombytes("L", (across, down), rng.randbytes(across * down))
    tiled = Image.new("L", (3 * across, 3 * down))
    for i in range(9):
        tiled.paste(cells, (i % 3 * across, i // 3 * down))
    return tiled.resize((SIZE, SIZE), Image.BICUBIC, (across, down, 2 * across, 2 * down))


def _roughened(image: Image.Image, *layers: tuple[int, int, float]) -> Image.Image:
    """Lays noise over an image. A layer is its cells across, its cells down and its strength."""
    for across, down, strength in layers:
        grey = Image.blend(Image.new("L", image.size, 128), _noise(across, down), strength)
        image = ImageChops.add(image, grey.convert("RGB"), offset=-128)
    return image


def _flat(color: Rgb) -> Image.Image:
    return Image.new("RGB", (SIZE, SIZE), color)


def _varied(color: Rgb, amount: float) -> Rgb:
    light = 1 + rng.uniform(-amount, amount)
    r, g, b = (min(round(c * (light + rng.uniform(-amount, amount) / 6)), 255) for c in color)
    return r, g, b


def _courses(color: Rgb, joint: Rgb, columns: int, rows: int, gap: int, variety: float,
             stagger: float = 0.5) -> Image.Image:
    """Rows of blocks, each a little different, lit from above."""
    image = _flat(joint)
    pen, width, height = ImageDraw.Draw(image), SIZE / columns, SIZE / rows
    for row in range(rows):
        for column in range(columns):
            r, g, b = fill = _varied(color, variety)
            for wrap in 0, SIZE:
                x, y = (column + row * stagger) * width % SIZE - wrap, row * height
                box = x + gap / 2, y + gap / 2, x + width - gap / 2 - 1, y + height - gap / 2 - 1
                pen.rounded_rectangle(box, gap, (r * 3 // 4, g * 3 // 4, b * 3 // 4))
                pen.rounded_rectangle((*box[:3], box[3] - gap / 2), gap, fill)
    return image


def _lapped(image: Image.Image, rows: int, depth: float) -> Image.Image:
    """Shades the top of each row, where the one above overlaps it."""
    column = bytes(round(255 * (1 - depth * math.exp(-7 * (y * rows / SIZE % 1)))) for y in range(SIZE))
    return ImageChops.multiply(image,
                               Image.frombytes("L", (1, SIZE), column).resize(image.size).convert("RGB"))


def _leaf(pen: ImageDraw.ImageDraw, x: float, y: float, length: float, color: Rgb) -> None:
    angle = rng.uniform(0, math.tau)
    cos, sin = math.cos(angle) * length, math.sin(angle) * length
    outline = (-1, 0), (-0.5, 0.42), (0.2, 0.45), (1, 0), (0.2, -0.45), (-0.5, -0.42)
    fill = _varied(color, 0.3)
    for dx in -SIZE, 0, SIZE:
        for dy in -SIZE, 0, SIZE:
            pen.polygon([(x + dx + a * cos - b * sin, y + dy + a * sin + b * cos) for a, b in outline], fill)


def hedge() -> Image.Image:
    image = _flat((34, 58, 28))
    pen = ImageDraw.Draw(image)
    for i in range(3000):
        _leaf(pen, rng.uniform(0, SIZE), rng.uniform(0, SIZE), 13, (48 + i // 100, 82 + i // 75, 38))
    return image


def leaves() -> Image.Image:
    image = Image.new("RGBA", (SIZE, SIZE), (92, 136, 54, 0))
    pen = ImageDraw.Draw(image)
    for _ in range(170):
        angle, distance = rng.uniform(0, math.tau), 220 * math.sqrt(rng.random())
        _leaf(pen, SIZE / 2 + distance * math.cos(angle), SIZE / 2 + distance * math.sin(angle),
              30, (98, 144, 56))
    return image


def stripes() -> Image.Image:
    image = _flat((250, 250, 250))
    for x in range(0, SIZE, 128):
        ImageDraw.Draw(image).rectangle((x, 0, x + 56, SIZE), (230, 233, 238))
    return image


def rug() -> Image.Image:
    red, blue, cream = (150, 52, 44), (44, 62, 92), (226, 208, 172)
    image = _flat(cream)
    pen = ImageDraw.Draw(image)
    for inset, color in (6, blue), (40, cream), (48, red), (60, cream), (64, red):
        pen.rectangle((inset, inset, SIZE - inset, SIZE - inset), color)
    for x in range(128, 385, 64):
        for y in range(128, 385, 64):
            for r, color in (30, cream), (23, blue if (x + y) % 128 else red), (8, cream):
                pen.polygon([(x - r, y), (x, y - r), (x + r, y), (x, y + r)], color)
    return _roughened(image, (256, 256, 0.15), (8, 8, 0.05))


def painting() -> Image.Image:
    image = ImageOps.colorize(Image.linear_gradient("L").resize((SIZE, SIZE)), (96, 140, 180),
                              (255, 214, 150),
                              whitepoint=150)
    pen = ImageDraw.Draw(image)
    pen.ellipse((330, 150, 400, 250), (255, 244, 210))
    for i, color in enumerate(((140, 140, 165), (98, 118, 138), (70, 104, 96), (44, 74, 60))):
        phase = rng.uniform(0, math.tau)
        ridge = [(x, 260 + 60 * i + 30 * math.sin(x / 70 + phase) + 9 * math.sin(x / 23 + i))
                 for x in range(SIZE)]
        pen.polygon([*ridge, (SIZE, SIZE), (0, SIZE)], color)
    return _roughened(image.filter(ImageFilter.SMOOTH), (40, 120, 0.06))


GRIT = (8, 8, 0.06), (48, 48, 0.07), (256, 256, 0.1)
GRAIN = (3, 40, 0.09), (6, 200, 0.12), (64, 256, 0.04)

PAINTERS: dict[str, Callable[[], Image.Image]] = {
    "brick.jpg": lambda: _roughened(_courses((164, 86, 64), (188, 178, 164), 6, 16, 4, 0.17), *GRIT),
    "stone.jpg": lambda: _roughened(_courses((156, 150, 138), (98, 94, 88), 4, 8, 6, 0.16, 0.37), *GRIT,
                                    *GRIT),
    "paving.jpg": lambda: _roughened(_courses((178, 168, 152), (112, 106, 94), 4, 6, 4, 0.09), *GRIT),
    "roof.jpg": lambda: _lapped(_roughened(_courses((98, 104, 116), (50, 52, 60), 8, 8, 3, 0.15), *GRIT), 8,
                                0.6),
    "tiles.jpg": lambda: _roughened(_courses((208, 196, 176), (150, 140, 126), 4, 4, 3, 0.06, 0), GRIT[0]),
    "planks.jpg": lambda: _roughened(_courses((186, 140, 92), (96, 66, 40), 2, 14, 2, 0.11, 0.37), *GRAIN),
    "wood.jpg": lambda: _roughened(_flat((190, 142, 92)), *GRAIN),
    "siding.jpg": lambda: _lapped(_roughened(_flat((244, 244, 244)), (4, 160, 0.04)), 8, 0.42),
    "plaster.jpg": lambda: _roughened(_flat((244, 244, 244)), (12, 12, 0.012), (200, 200, 0.025)),
    "cloth.jpg": lambda: _roughened(_flat((232, 232, 232)), (128, 16, 0.08), (16, 128, 0.08)),
    "grass.jpg": lambda: _roughened(_flat((98, 136, 60)), (6, 6, 0.04), (40, 40, 0.06), (256, 170, 0.2)),
    "hedge.jpg": hedge, "leaves.png": leaves, "stripes.jpg": stripes, "rug.jpg": rug,
    "painting.jpg": painting,
}


def paint(name: str) -> Image.Image:
    rng.seed(name)
    return PAINTERS[name]()
