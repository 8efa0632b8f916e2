"""Doorways and windows. Each stands on its origin, in a wall that runs along x and is `depth` thick behind
z = 0."""

from __future__ import annotations

import materials as m
from construction import Building
from model import Model
from vectors import Vec, around

DOOR_HEIGHT = 2.2
LINING = 0.02


def _opening(width: float, height: float, depth: float) -> Building:
    b, half = Building(), width / 2
    b.holes.append((around(half), (0, height), (-depth - 0.02, 0.02)))
    b.box(m.PAINT, around(half - LINING), (height - LINING, height), (-depth, 0))
    for side in -1, 1:
        b.box(m.PAINT, (side * half, side * (half - LINING)), (0, height), (-depth, 0))
    for z in (0, 0.03), (-depth - 0.03, -depth):
        b.drawn.box(m.PAINT, around(half + 0.11), (height - LINING, height + 0.11), z)
        for side in -1, 1:
            b.drawn.box(m.PAINT, (side * (half - LINING), side * (half + 0.09)), (0, height - LINING), z)
    return b


def doorway(width: float, depth: float) -> Building:
    b = _opening(width, DOOR_HEIGHT, depth)
    b.box(m.WALNUT, around(width / 2 - LINING), (-0.05, 0), (-depth, 0))
    return b


def window(width: float, height: float, depth: float) -> Building:
    b, half = _opening(width, height, depth), width / 2
    b.box(m.PAINT, around(half + 0.13), (-0.05, 0.01), (-depth - 0.06, 0.08))
    pane = [Vec(-half, 0, -0.1), Vec(half, 0, -0.1), Vec(half, height, -0.1), Vec(-half, height, -0.1)]
    b.drawn.polygon(m.GLASS, pane)
    b.solid.polygon(m.PAINT, pane)
    columns = round(width / 0.6)
    for i in range(columns + 1):
        b.drawn.box(m.PAINT, around(0.025, (half - 0.04) * (2 * i / columns - 1)), (0, height),
                    (-0.13, -0.07))
    for y in 0.03, height * 0.66, height - 0.04:
        b.drawn.box(m.PAINT, around(half), around(0.022, y), (-0.125, -0.075))
    for side in -1, 1:
        b.drawn.box(m.SHUTTER, (side * (half + 0.11), side * (half + 0.52)), (0, height), (0, 0.045))
    return b


def door() -> Model:
    """A leaf that reaches along x from its hinge."""
    leaf = Model()
    leaf.box(m.DOOR, (0, 1.1), (0.01, DOOR_HEIGHT - 0.03), around(0.02))
    for x in (0.12, 0.5), (0.6, 0.98):
        for y in (0.2, 0.9), (1.1, 2):
            leaf.cushion(m.DOOR, x, y, around(0.035), radius=0.03)
    leaf.cushion(m.BRASS, around(0.03, 1.02), around(0.03, 1), around(0.08), radius=0.028)
    return leaf
