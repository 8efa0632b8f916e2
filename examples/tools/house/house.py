"""The house. Its front faces +z, with a hall in the middle and a room on either side on both storeys."""

from __future__ import annotations

import materials as m
from construction import Building
from joinery import doorway, window
from materials import Material
from vectors import UP, Span, Vec, around

GROUND_FLOOR, UPPER_FLOOR, EAVES, RIDGE = 0.45, 3.45, 6.3, 9.2
ROOM_HEIGHT = 2.75
WIDTH, DEPTH = around(6), around(4.5)
OUTER_WALL, INNER_WALL = 0.3, 0.15
WEST, HALL, EAST, INSIDE = (-5.7, -1.65), around(1.5), (1.65, 5.7), around(4.2)
STAIRS_X, STAIRS_Z, RISERS = (-1.5, -0.3), (-2.6, 1.6), 16


def _openings(b: Building) -> None:
    for floor in GROUND_FLOOR, UPPER_FLOOR:
        sill = floor + 0.8
        for x in -3.7, 3.7:
            b.include(window(1.9, 1.5, OUTER_WALL), Vec(x, sill, DEPTH[1]), 0)
            b.include(window(1.3, 1.5, OUTER_WALL), Vec(x, sill + 0.2, DEPTH[0]), 180)
        for z in -2.4, 2.4:
            b.include(window(1.3, 1.5, OUTER_WALL), Vec(WIDTH[0], sill, z), -90)
        b.include(window(1.3, 1.5, OUTER_WALL), Vec(WIDTH[1], sill, -2.6), 90)
        b.include(window(1.3, 1.5, OUTER_WALL), Vec(0.3, sill, DEPTH[0]), 180)
        b.include(doorway(1.3, OUTER_WALL), Vec(WIDTH[1], floor, 1), 90)
        b.include(doorway(1.3, INNER_WALL), Vec(HALL[0], floor, 2.9), 90)
        b.include(doorway(1.3, INNER_WALL), Vec(HALL[1], floor, 2.9), -90)
    b.include(doorway(1.2, INNER_WALL), Vec(HALL[1], UPPER_FLOOR, -3.3), -90)
    b.include(doorway(1.2, OUTER_WALL), Vec(0, GROUND_FLOOR, DEPTH[1]), 0)
    b.include(window(1.2, 1, OUTER_WALL), Vec(0, UPPER_FLOOR + 1.25, DEPTH[1]), 0)
    b.holes.append((STAIRS_X, (GROUND_FLOOR + ROOM_HEIGHT, UPPER_FLOOR), STAIRS_Z))


def _storeys(b: Building) -> None:
    lower, upper = ((floor, floor + ROOM_HEIGHT) for floor in (GROUND_FLOOR, UPPER_FLOOR))
    b.room(m.GREEN_WALL, m.FLOOR, (WEST, lower, INSIDE))
    b.room(m.CREAM_WALL, m.TILES, (HALL, lower, INSIDE))
    b.room(m.CREAM_WALL, m.TILES, (EAST, lower, INSIDE))
    b.room(m.BLUE_WALL, m.FLOOR, (WEST, upper, INSIDE))
    b.room(m.CREAM_WALL, m.FLOOR, (HALL, upper, INSIDE))
    b.room(m.GREEN_WALL, m.FLOOR, (EAST, upper, INSIDE))
    b.outer_walls(m.STONE, (WIDTH, (0, GROUND_FLOOR - 0.05), DEPTH))
    b.outer_walls(m.BRICK, (WIDTH, (GROUND_FLOOR - 0.05, lower[1]), DEPTH))
    b.outer_walls(m.PAINT, (WIDTH, (lower[1], UPPER_FLOOR), DEPTH))
    b.outer_walls(m.SIDING, (WIDTH, (UPPER_FLOOR, EAVES), DEPTH))
    for x in WIDTH:
        for z in DEPTH:
            b.drawn.box(m.PAINT, around(0.1, x * 0.988), (UPPER_FLOOR, EAVES), around(0.1, z * 0.984))


def _stairs(b: Building) -> None:
    (left, right), (top, bottom) = STAIRS_X, STAIRS_Z
    rise, going = (UPPER_FLOOR - GROUND_FLOOR) / RISERS, (bottom - top) / (RISERS - 1)
    for i in range(RISERS - 1):
        y, front = GROUND_FLOOR + rise * (i + 1), bottom - going * i
        b.solid.box(m.PAINT, STAIRS_X, (GROUND_FLOOR, y), (front - going, front))
        b.drawn.box(m.PAINT._replace(name="stairs"), STAIRS_X, (GROUND_FLOOR, y - 0.04),
                    (front - going, front))
        b.drawn.box(m.OAK._replace(name="stair_tread"), (left, right + 0.02), (y - 0.04, y),
                    (front - going, front + 0.03))
    between = GROUND_FLOOR + ROOM_HEIGHT - 0.01, UPPER_FLOOR + 0.002
    for x in STAIRS_X:
        b.box(m.PAINT, around(0.02, x), between, STAIRS_Z)
    for z in STAIRS_Z:
        b.box(m.PAINT, (left + 0.02, right - 0.02), between, around(0.02, z))

    b.railing(Vec(right - 0.05, GROUND_FLOOR + rise * 0.7, bottom - 0.1),
              Vec(right - 0.05, GROUND_FLOOR + rise * 10.3, bottom - going * 10))
    corner = Vec(right + 0.06, UPPER_FLOOR, bottom + 0.06)
    b.railing(corner._replace(z=top), corner)
    b.railing(corner, corner._replace(x=left))


def _gable_roof(length: Span, half: float, eaves: float, ridge: float, ends: Material) -> Building:
    """A roof with its ridge along x, over walls at z = -half and z = half."""
    b, overhang = Building(), 0.45
    gable = [Vec(length[0], eaves, -half), Vec(length[0], eaves, half), Vec(length[0], ridge, 0)]
    b.prism(ends, gable, Vec(length[1] - length[0], 0, 0))
    start, along = length[0] - overhang, Vec(length[1] - length[0] + 2 * overhang, 0, 0)
    for side in -1, 1:
        top = Vec(start, ridge + 0.01, 0)
        edge = Vec(start, eaves - overhang * (ridge - eaves) / half, side * (half + overhang))
        b.prism(m.PAINT, [top, edge, edge.plus(UP, 0.18), top.plus(UP, 0.18)], along)
        top, edge = top.plus(Vec(-0.04, 0.18, 0)), edge.plus(Vec(-0.04, 0.16, side * 0.05))
        b.prism(m.ROOF, [top, edge, edge.plus(UP, 0.08), top.plus(UP, 0.07)], along.plus(Vec(0.08, 0, 0)))
    return b


def _roof(b: Building) -> None:
    b.include(_gable_roof(WIDTH, DEPTH[1], EAVES, RIDGE, m.SIDING), Vec(0, 0, 0), 0)
    b.include(_gable_roof((1, DEPTH[1] - 0.1), 1.9, EAVES + 0.3, EAVES + 1.9, m.SIDING), Vec(0, 0, 0), -90)
    b.box(m.BRICK, (-6.45, -5.95), (0, 9.9), around(0.6))
    b.box(m.STONE, (-6.52, -5.88), (9.9, 10.05), around(0.67))
    for z in -0.28, 0.28:
        b.drawn.rod(m.CLAY, Vec(-6.2, 10.05, z), 0.13, 0.45)


def _porch(b: Building) -> None:
    front = 6.9
    b.platform(m.DECK, m.STONE, (around(2), (0, GROUND_FLOOR), (DEPTH[1], front)))
    for i in 1, 2:
        b.box(m.PAVING, around(1.1), (0, GROUND_FLOOR - 0.15 * i), (front + 0.32 * (i - 1), front + 0.32 * i))
    b.include(_gable_roof((DEPTH[1] + 0.45, front - 0.05), 1.95, 3.2, 4.2, m.SIDING), Vec(0, 0, 0), -90)
    b.box(m.PAINT, around(1.97), (3, 3.2), (DEPTH[1], front - 0.03))
    for side in -1, 1:
        b.box(m.PAINT, around(0.09, side * 1.85), (GROUND_FLOOR, 3), around(0.09, front - 0.15))
    b.railing(Vec(1.85, GROUND_FLOOR, DEPTH[1] + 0.05), Vec(1.85, GROUND_FLOOR, front - 0.15))

    top, foot = Vec(-2, GROUND_FLOOR, 5.2), Vec(-6.5, 0, 5.2)
    b.prism(m.DECK._replace(name="ramp"), [top, foot, top._replace(y=0)], Vec(0, 0, front - top.z))
    b.railing(foot._replace(z=front - 0.15), top._replace(z=front - 0.15))


def _balcony(b: Building) -> None:
    """It stands over a terrace, and the lift runs up its front."""
    x, z = (WIDTH[1], 8.8), (-1.4, 3)
    b.platform(m.PAVING, m.STONE, (x, (0, GROUND_FLOOR), z))
    for i in 1, 2:
        b.box(m.PAVING, (x[1] + 0.32 * (i - 1), x[1] + 0.32 * i), (0, GROUND_FLOOR - 0.15 * i), (0, 2))
    b.platform(m.DECK._replace(name="balcony"), m.PAINT, (x, (UPPER_FLOOR - 0.25, UPPER_FLOOR), z))
    back, front = (Vec(x[1] - 0.1, UPPER_FLOOR, end) for end in (z[0] + 0.1, z[1] - 0.1))
    for post in back, front:
        b.box(m.PAINT, around(0.08, post.x), (GROUND_FLOOR, UPPER_FLOOR - 0.25), around(0.08, post.z))
    b.railing(back._replace(x=x[0]), back)
    b.railing(back, front)
    b.railing(front._replace(x=x[0]), front._replace(x=6.7))
    for guide in 6.62, 8.58:
        b.box(m.IRON._replace(name="lift_guide"), around(0.05, guide), (0, 5.7), around(0.07, 3.9))
    b.box(m.IRON._replace(name="lift_guide"), (6.57, 8.63), (5.7, 5.82), around(0.07, 3.9))


def house() -> Building:
    b = Building()
    for part in _openings, _storeys, _stairs, _roof, _porch, _balcony:
        part(b)
    return b
