"""Points and directions, in metres with y up."""

from __future__ import annotations

import math
from typing import NamedTuple


class Vec(NamedTuple):
    x: float
    y: float
    z: float

    def plus(self, other: Vec, times: float = 1) -> Vec:
        return Vec(self.x + other.x * times, self.y + other.y * times, self.z + other.z * times)

    def minus(self, other: Vec) -> Vec:
        return self.plus(other, -1)

    def scaled(self, factor: float) -> Vec:
        return ORIGIN.plus(self, factor)

    def dot(self, other: Vec) -> float:
        return self.x * other.x + self.y * other.y + self.z * other.z

    def cross(self, other: Vec) -> Vec:
        return Vec(self.y * other.z - self.z * other.y, self.z * other.x - self.x * other.z,
                   self.x * other.y - self.y * other.x)

    def unit(self) -> Vec:
        return self.scaled(1 / math.sqrt(self.dot(self)))

    def turned(self, degrees: float) -> Vec:
        """About y, anticlockwise from above."""
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        return Vec(self.x * cos + self.z * sin, self.y, self.z * cos - self.x * sin)

    def tangents(self) -> tuple[Vec, Vec]:
        """Right and up on a face with this normal."""
        right = Vec(1, 0, 0) if abs(self.y) > 0.999 else UP.cross(self).unit()
        return right, self.cross(right)


ORIGIN = Vec(0, 0, 0)
UP = Vec(0, 1, 0)

Span = tuple[float, float]
Box = tuple[Span, Span, Span]  # From and to along x, y and z.


def around(half: float, middle: float = 0) -> Span:
    return middle - half, middle + half
