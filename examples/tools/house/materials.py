"""What things are made of. The walkthrough shows these names when something is picked."""

from __future__ import annotations

from typing import NamedTuple

Color = tuple[float, float, float]


class Material(NamedTuple):
    name: str
    color: Color = (1, 1, 1)
    texture: str = ""
    size: float = 1  # Metres after which the texture repeats.
    opacity: float = 1
    glow: float = 0
    shine: float = 0


BRICK = Material("brick_wall", texture="brick.jpg", size=1.35)
SIDING = Material("weatherboard", (0.98, 0.94, 0.84), "siding.jpg", 1.4)
STONE = Material("stonework", texture="stone.jpg", size=1.8)
ROOF = Material("roof_tiles", texture="roof.jpg", size=2.2)
PAVING = Material("paving", texture="paving.jpg", size=2.4)
GRASS = Material("lawn", texture="grass.jpg", size=3)
DECK = Material("decking", (0.85, 0.8, 0.76), "planks.jpg", 2.2)
FLOOR = Material("oak_floor", texture="planks.jpg", size=2, shine=0.2)
TILES = Material("tiled_floor", texture="tiles.jpg", size=1.6, shine=0.3)
CEILING = Material("ceiling", (1, 0.99, 0.97), "plaster.jpg", 2, glow=0.12)
CREAM_WALL = Material("cream_wall", (1, 0.96, 0.87), "plaster.jpg", 2)
GREEN_WALL = Material("green_wall", (0.76, 0.85, 0.76), "plaster.jpg", 2)
BLUE_WALL = Material("striped_wall", (0.8, 0.87, 0.96), "stripes.jpg", 0.9)
PAINT = Material("white_woodwork", (0.96, 0.94, 0.9), glow=0.08)
SHUTTER = Material("shutter", (0.22, 0.4, 0.42), "siding.jpg", 0.5)
DOOR = Material("door", (0.2, 0.37, 0.4), shine=0.3)
GLASS = Material("window_pane", (0.6, 0.78, 0.9), opacity=0.25, shine=1)
OAK = Material("oak", texture="wood.jpg", shine=0.2)
WALNUT = Material("walnut", (0.56, 0.46, 0.42), "wood.jpg", shine=0.2)
IRON = Material("iron", (0.17, 0.18, 0.2), shine=0.6)
STEEL = Material("steel", (0.68, 0.7, 0.73), shine=0.8)
BRASS = Material("brass", (0.85, 0.66, 0.28), shine=1)
RED = Material("red_paint", (0.8, 0.17, 0.13), shine=0.8)
CLAY = Material("clay", (0.74, 0.4, 0.27))
LIGHT = Material("lampshade", (0.62, 0.55, 0.4), glow=0.75)
BLUE_CLOTH = Material("blue_cloth", (0.27, 0.42, 0.56), "cloth.jpg", 0.4)
GOLD_CLOTH = Material("gold_cloth", (0.92, 0.68, 0.26), "cloth.jpg", 0.4)
LINEN = Material("linen", (1, 0.98, 0.94), "cloth.jpg", 0.4)
RUG = Material("wool", texture="rug.jpg")
CANVAS = Material("canvas", texture="painting.jpg")
BARK = Material("bark", (0.48, 0.5, 0.56), "wood.jpg")
LEAVES = Material("leaves", texture="leaves.png")
HEDGE = Material("foliage", texture="hedge.jpg", size=1.5)
BOOKS = [Material("book", color) for color in
         ((0.6, 0.2, 0.18), (0.2, 0.33, 0.48), (0.85, 0.78, 0.6), (0.24, 0.42, 0.32), (0.8, 0.55, 0.2))]
