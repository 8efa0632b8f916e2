"""What stands in the rooms. Each piece stands on its origin and faces +z."""

from __future__ import annotations

import random

import materials as m
from materials import Material
from model import Model
from vectors import ORIGIN, Vec, around


def _legs(piece: Model, material: Material, x: float, z: float, height: float, radius: float) -> None:
    for foot in Vec(x, 0, z), Vec(-x, 0, z), Vec(x, 0, -z), Vec(-x, 0, -z):
        piece.lathe(material, [(radius * 0.6, 0), (radius, height)], foot, 8)


def table() -> Model:
    piece = Model()
    piece.box(m.OAK, around(0.9), (0.72, 0.76), around(0.48))
    piece.box(m.WALNUT, around(0.8), (0.64, 0.72), around(0.38))
    _legs(piece, m.WALNUT, 0.78, 0.36, 0.72, 0.04)
    return piece


def chair() -> Model:
    piece = Model()
    _legs(piece, m.WALNUT, 0.18, 0.18, 0.43, 0.024)
    piece.cushion(m.GOLD_CLOTH, around(0.22), (0.42, 0.49), around(0.22), radius=0.03)
    for x in -0.18, -0.06, 0.06, 0.18:
        piece.beam(m.WALNUT, Vec(x, 0.43, -0.19), Vec(x, 0.88, -0.25), 0.03, 0.02)
    piece.box(m.WALNUT, around(0.22), (0.85, 0.94), around(0.016, -0.25))
    return piece


def _upholstered(seats: int, cloth: Material, pillow: Material) -> Model:
    piece, half = Model(), seats * 0.33
    _legs(piece, m.WALNUT, half + 0.08, 0.34, 0.14, 0.035)
    piece.cushion(cloth, around(half + 0.05), (0.12, 0.32), around(0.42))
    piece.cushion(cloth, around(half + 0.05), (0.2, 0.82), (-0.45, -0.28))
    for side in -1, 1:
        piece.cushion(cloth, (side * half, side * (half + 0.18)), (0.12, 0.64), around(0.44))
    for i in range(seats):
        x = around(0.33, 0.66 * i + 0.33 - half)
        piece.cushion(cloth, x, (0.3, 0.47), (-0.3, 0.46))
        piece.cushion(cloth, x, (0.45, 0.9), (-0.33, -0.13), radius=0.08)
    piece.cushion(pillow, (0.05 - half, 0.45 - half), (0.46, 0.8), (-0.15, 0), radius=0.07)
    return piece


def sofa() -> Model:
    return _upholstered(3, m.BLUE_CLOTH, m.GOLD_CLOTH)


def armchair() -> Model:
    return _upholstered(1, m.GOLD_CLOTH, m.LINEN)


def bed() -> Model:
    piece = Model()
    _legs(piece, m.WALNUT, 0.78, 0.95, 0.2, 0.05)
    piece.box(m.WALNUT, around(0.85), (0.18, 0.34), around(1.03))
    piece.cushion(m.WALNUT, around(0.88), (0.18, 1.15), (-1.1, -1.02), radius=0.03)
    piece.cushion(m.LINEN, around(0.8), (0.3, 0.56), around(1))
    piece.cushion(m.BLUE_CLOTH, around(0.84), (0.32, 0.61), (-0.4, 1.02), radius=0.08)
    piece.cushion(m.GOLD_CLOTH, around(0.86), (0.36, 0.63), (0.35, 0.85), radius=0.08)
    for x in -0.4, 0.4:
        piece.cushion(m.LINEN, around(0.32, x), (0.54, 0.72), (-0.97, -0.55), radius=0.085)
    return piece


def bookcase() -> Model:
    piece, rng = Model(), random.Random(1)
    piece.box(m.WALNUT, around(0.5), (0, 2), (-0.17, -0.15))
    for side in -1, 1:
        piece.box(m.OAK, (side * 0.5, side * 0.53), (0, 2.02), around(0.17))
    for shelf in range(6):
        y, x = 0.08 + shelf * 0.385, -0.49
        piece.box(m.OAK, around(0.5), (y - 0.03, y), (-0.15, 0.165))
        while shelf < 5 and x < rng.uniform(0.2, 0.42):
            width, height = rng.uniform(0.035, 0.07), rng.uniform(0.2, 0.31)
            piece.box(rng.choice(m.BOOKS), (x, x + width), (y, y + height),
                      (-0.12, rng.uniform(0.06, 0.12)))
            x += width + 0.003
    return piece


def cupboard() -> Model:
    piece = Model()
    piece.box(m.IRON, around(0.45), (0, 0.1), (-0.3, 0.22))
    piece.box(m.DOOR._replace(name="cupboard"), around(0.45), (0.1, 0.86), around(0.29))
    piece.box(m.OAK, around(0.45), (0.86, 0.9), (-0.3, 0.33))
    for side in -1, 1:
        piece.cushion(m.DOOR, (side * 0.01, side * 0.44), (0.12, 0.84), (0.27, 0.315), radius=0.02)
        piece.box(m.BRASS, around(0.008, side * 0.06), (0.6, 0.76), (0.31, 0.335))
    return piece


def fireplace() -> Model:
    piece = Model()
    piece.box(m.STONE, around(0.85), (0, 0.06), (0, 0.6))
    piece.box(m.IRON, around(0.45), (0.06, 0.85), (0, 0.05))
    piece.box(m.BRICK, around(0.8), (0.85, 2.75), (0, 0.35))
    piece.box(m.WALNUT, around(0.9), (1.1, 1.2), (0, 0.48))
    for side in -1, 1:
        piece.box(m.BRICK, (side * 0.45, side * 0.8), (0.06, 0.85), (0, 0.35))
        piece.beam(m.BARK, Vec(-0.3, 0.12, 0.22 + side * 0.1), Vec(0.3, 0.13, 0.22 - side * 0.06), 0.09, 0.09)
    flame = Material("fire", (0.65, 0.32, 0.06), glow=1)
    for x, height in (-0.14, 0.3), (0, 0.45), (0.13, 0.35):
        piece.lathe(flame, [(0.04, 0), (0.08, 0.08), (0.03, height * 0.6), (0, height)], Vec(x, 0.15, 0.22),
                    8)
    return piece


def lamp() -> Model:
    piece = Model()
    piece.rod(m.IRON, ORIGIN, 0.16, 0.03)
    piece.rod(m.BRASS, ORIGIN, 0.014, 1.45, 6)
    piece.lathe(m.LIGHT, [(0.24, 1.35), (0.15, 1.7)], sides=16)
    return piece


def pendant() -> Model:
    """It hangs from its origin."""
    piece = Model()
    piece.rod(m.IRON, Vec(0, -0.3, 0), 0.008, 0.3, 6)
    piece.lathe(m.LIGHT, [(0, -0.56), (0.12, -0.53), (0.19, -0.43), (0.13, -0.32), (0, -0.29)], sides=16)
    return piece


def rug() -> Model:
    piece = Model()
    piece.picture(m.RUG, [Vec(x * 1.3, 0.008, z * 0.95) for x, z in ((-1, 1), (1, 1), (1, -1), (-1, -1))],
                  0.85)
    return piece


def painting() -> Model:
    """Its middle is its origin."""
    piece = Model()
    piece.box(m.WALNUT, around(0.55), around(0.4), (0, 0.03))
    piece.picture(m.CANVAS, [Vec(x * 0.5, y * 0.35, 0.035) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))])
    return piece
