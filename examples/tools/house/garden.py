"""The grounds, and what stands or flies in them."""

from __future__ import annotations

import math
import random

import materials as m
from model import Model, Vertex, mapped
from vectors import ORIGIN, UP, Vec, around


def ground_height(x: float, z: float) -> float:
    """Level round the house, and rising to hills."""
    rise = min(max(math.hypot(x, z) - 26, 0) / 50, 1)
    return rise * rise * (3 - 2 * rise) * (7 + 3 * math.sin(x / 13 + 1) + 3 * math.cos(z / 17 + x / 29))


def grounds() -> Model:
    def turf(x: float, z: float) -> Vertex:
        y = ground_height(x, z)
        vertex = mapped(m.GRASS, Vec(x, y, z), UP)
        vertex.normal = Vec(y - ground_height(x + 1, z), 1, y - ground_height(x, z + 1)).unit()
        vertex.shade = rng.uniform(0.82, 1)
        return vertex

    piece, rng = Model(), random.Random(2)
    lines = [i * (3 + abs(i) / 5) for i in range(-15, 16)]
    piece.sheet(m.GRASS, [[turf(x, -z) for x in lines] for z in lines])
    path = m.PAVING._replace(name="path")
    for x, z in ((around(1.1), (7.5, 24)), ((1.1, 8.5), (8.4, 9.8)), ((6.7, 8.5), (4.8, 8.4)),
                 ((-8, -1.1), (8.4, 9.8)), ((-8, -6.5), (5.2, 8.4))):
        piece.box(path, x, (-0.1, 0.02), z)
    return piece


def _crown(piece: Model, rng: random.Random, middle: Vec, radius: float, sprays: int) -> None:
    """A solid core, which keeps a far tree from thinning out, under loose sprays of leaves."""
    arc = [(math.sin(math.pi * i / 5), -math.cos(math.pi * i / 5)) for i in range(6)]
    piece.lathe(m.HEDGE, [(r * radius * 0.78, y * radius * 0.78) for r, y in arc], middle, 8)
    for _ in range(sprays):
        out, tilt = (Vec(rng.gauss(0, 1), rng.gauss(0, 1), rng.gauss(0, 1)).unit() for _ in range(2))
        right, up = out.plus(tilt, 0.7).unit().tangents()
        at, half = middle.plus(out, radius * 0.85), radius * 0.45
        corners = [at.plus(right, a * half).plus(up, b * half)
                   for a, b in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
        piece.picture(m.LEAVES, corners, 0.85 + 0.15 * out.y)


def trunk() -> Model:
    piece = Model()
    piece.lathe(m.BARK, [(0.34, -0.4), (0.24, 0.3), (0.19, 1.6), (0.12, 4)], sides=8)
    return piece


def tree() -> Model:
    piece, rng = trunk(), random.Random(3)
    _crown(piece, rng, Vec(0, 5.3, 0), 1.7, 40)
    for i in range(4):
        middle = Vec(1.3, rng.uniform(3.5, 4.3), 0).turned(90 * i + rng.uniform(-20, 20))
        piece.beam(m.BARK, Vec(0, 2.1, 0), middle, 0.13, 0.13)
        _crown(piece, rng, middle, rng.uniform(1.1, 1.45), 28)
    return piece


def bush() -> Model:
    piece = Model()
    _crown(piece, random.Random(4), Vec(0, 0.4, 0), 0.6, 36)
    return piece


def plant() -> Model:
    piece = Model()
    piece.lathe(m.CLAY, [(0.14, 0), (0.2, 0.34), (0.22, 0.35), (0.22, 0.4), (0.18, 0.4), (0, 0.36)])
    piece.rod(m.BARK, Vec(0, 0.3, 0), 0.02, 0.6, 6)
    _crown(piece, random.Random(5), Vec(0, 1, 0), 0.3, 30)
    return piece


def fence() -> Model:
    """Three metres of it, along x."""
    piece = Model()
    for y in 0.3, 0.7:
        piece.box(m.PAINT, around(1.5), around(0.035, y), (-0.04, 0))
    for i in range(15):
        x = 0.2 * i - 1.4
        outline = (-0.05, 0), (0.05, 0), (0.05, 0.88), (0, 0.96), (-0.05, 0.88)
        piece.prism(m.PAINT, [Vec(x + dx, y, 0) for dx, y in outline], Vec(0, 0, 0.02))
    return piece


def lift() -> Model:
    """Its floor is at its origin, and it is open at both ends of z."""
    piece = Model()
    piece.box(m.STEEL, around(0.9), (-0.1, 0), around(0.88))
    for x in -0.87, 0.87:
        piece.box(m.RED, around(0.03, x), (1, 1.06), around(0.88))
        piece.box(m.GLASS, around(0.005, x), (0.05, 1), around(0.82))
        for z in -0.85, 0.85:
            piece.box(m.RED, around(0.03, x), (0, 1), around(0.03, z))
    return piece


def roundabout() -> Model:
    piece = Model()
    piece.rod(m.RED, ORIGIN, 1.5, 0.16, 32)
    piece.rod(m.STEEL, ORIGIN, 0.05, 1.1)
    for i in range(4):
        rim = Vec(1.42, 0.165, 0)
        piece.polygon(m.PAINT, [rim._replace(x=0), *(rim.turned(90 * i + a) for a in (0, 15, 30, 45))])
        piece.beam(m.STEEL, UP, Vec(0.5, 1, 0).turned(90 * i), 0.04, 0.04)
    return piece


def aeroplane() -> Model:
    """It is 0.8 m from tip to tip, and flies along -z."""
    piece = Model()
    piece.cushion(m.RED, around(0.05), around(0.055), (-0.26, 0.1), radius=0.045)
    piece.prism(m.RED, [Vec(-0.04, -0.02, 0.07), Vec(0.04, -0.02, 0.07), Vec(0, 0, 0.36)], Vec(0, 0.05, 0))
    piece.cushion(m.IRON, around(0.034), (0.02, 0.095), (-0.1, 0.04), radius=0.03)
    piece.cushion(m.PAINT, around(0.4), (-0.03, -0.005), (-0.16, -0.01), radius=0.012)
    piece.cushion(m.PAINT, around(0.14), (0.015, 0.03), (0.27, 0.35), radius=0.007)
    piece.prism(m.RED,
                [Vec(-0.005, y, z) for y, z in ((0.03, 0.23), (0.03, 0.36), (0.16, 0.37), (0.16, 0.32))],
                Vec(0.01, 0, 0))
    piece.beam(m.IRON, Vec(-0.09, -0.07, -0.27), Vec(0.09, 0.07, -0.27), 0.006, 0.022)
    for x in -0.1, 0.1:
        piece.cushion(m.IRON, around(0.012, x), (-0.1, -0.03), (-0.16, -0.1), radius=0.011)
    return piece
