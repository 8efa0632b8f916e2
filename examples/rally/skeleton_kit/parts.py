"""Particles, and the parts that join them. A part names its particles by object or by name."""

from __future__ import annotations

import copy
import math
import re
from abc import ABC, abstractmethod
from typing import Callable, NamedTuple

from . import checks
from .checks import SkeletonError, Vector


def spell(*words: str | float) -> str:
    """One statement. Numbers get the seven digits that a float holds, without rounding noise."""
    return " ".join(word if isinstance(word, str) else f"{round(word, 9) + 0.0:.7g}" for word in words)


def quote(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z_]\w*", name) else f'"{name}"'


class Particle:
    """A ball of `mass` kilograms at a place in the rest pose. A pinned one stays there."""

    def __init__(self, name: str, position: Vector, *, mass: float = 1, radius: float = 0.05,
                 pinned: bool = False) -> None:
        self.origin = checks.caller()
        self.name = checks.name(name)
        self.position = checks.vector(position, "a position")
        self.mass = checks.number(mass, "a mass", 1e-9, 1e9)
        self.radius = checks.number(radius, "a radius", 1e-4, 1e4)
        self.pinned = bool(pinned)

    def __repr__(self) -> str:
        return f"Particle({self.name!r})"

    def copy(self, name: str, position: Vector) -> Particle:
        twin = copy.copy(self)
        twin.name, twin.position = checks.name(name), checks.vector(position, "a position")
        return twin

    def statement(self) -> str:
        return spell("particle", quote(self.name), *self.position, "mass", self.mass, "radius", self.radius,
                     *["pinned"] * self.pinned)


class Span(NamedTuple):
    """The distances that a part allows between two of its ends, which are counted from zero."""

    first: int
    second: int
    shortest: float
    longest: float


def _rod(places: list[Vector], first: int, second: int) -> Span:
    length = math.dist(places[first], places[second])
    return Span(first, second, length, length)


class Part(ABC):
    """Something that holds between particles."""

    keyword: str

    def __init__(self, *ends: Particle | str, name: str | None = None) -> None:
        self.origin = checks.caller()
        self.name = None if name is None else checks.name(name)
        self.ends = [end.name if isinstance(end, Particle) else checks.name(end) for end in ends]
        if len({end.lower() for end in self.ends}) < len(ends):
            raise SkeletonError(f"a {type(self).__name__} needs {len(ends)} different particles")

    def copy(self, name: str | None, rename_end: Callable[[str], str]) -> Part:
        twin = copy.copy(self)
        twin.name, twin.ends = name and checks.name(name), [rename_end(end) for end in self.ends]
        return twin

    def reflect(self) -> None:
        """Changes whatever a mirror changes besides the particles."""

    def statement(self) -> str:
        return spell(self.keyword, *map(quote, self.ends), *self.properties())

    @abstractmethod
    def properties(self) -> list[str | float]:
        """The words that follow the particles in its statement."""

    @abstractmethod
    def spans(self, places: list[Vector]) -> list[Span]:
        """What it comes down to, given the places of its ends. Raises if they do not suit it."""


class Bone(Part):
    """A capsule that keeps its length and collides. It is as thick as its thinner end unless told."""

    keyword = "bone"

    def __init__(self, root: Particle | str, tip: Particle | str, *, name: str | None = None,
                 radius: float | None = None) -> None:
        super().__init__(root, tip, name=name)
        self.radius = None if radius is None else checks.number(radius, "a radius", 1e-4, 1e4)

    def properties(self) -> list[str | float]:
        words: list[str | float] = ["name", quote(self.name)] if self.name else []
        return [*words, "radius", self.radius] if self.radius else words

    def spans(self, places: list[Vector]) -> list[Span]:
        return [_rod(places, 0, 1)]


class Link(Part):
    """Keeps two particles within a range of distances or, given none, at that of the rest pose."""

    keyword = "link"

    def __init__(self, a: Particle | str, b: Particle | str, *, shortest: float | None = None,
                 longest: float | None = None) -> None:
        super().__init__(a, b)
        self.is_rod = shortest is None and longest is None
        self.shortest = 0.0 if shortest is None else checks.number(shortest, "the shortest length", 0, 1e9)
        self.longest = math.inf
        if longest is not None and longest != math.inf:
            self.longest = checks.number(longest, "the longest length", self.shortest, 1e9)

    def properties(self) -> list[str | float]:
        words: list[str | float] = [] if self.is_rod else ["min", self.shortest]
        return [*words, "max", self.longest] if self.longest < math.inf else words

    def spans(self, places: list[Vector]) -> list[Span]:
        return [_rod(places, 0, 1) if self.is_rod else Span(0, 1, self.shortest, self.longest)]


class BallJoint(Part):
    """Keeps `tip` within `cone` degrees of the line from `base` through `joint`."""

    keyword = "ball_joint"

    def __init__(self, base: Particle | str, joint: Particle | str, tip: Particle | str, *,
                 cone: float = 180) -> None:
        super().__init__(base, joint, tip)
        self.cone = checks.number(cone, "a cone", 0, 180)

    def properties(self) -> list[str | float]:
        return ["cone", self.cone]

    def spans(self, places: list[Vector]) -> list[Span]:
        rods = [_rod(places, 0, 1), _rod(places, 1, 2)]
        first, second = (rod.longest for rod in rods)
        if first == 0 or second == 0:
            raise SkeletonError("a ball joint's base and tip must lie away from the joint", self.origin)
        bend = math.radians(self.cone)
        shortest = math.hypot(first + second * math.cos(bend), second * math.sin(bend))
        return [*rods, Span(0, 2, shortest, math.inf)]


class Hinge(Part):
    """Lets `tip` turn only about the line from `joint` to `axis`, from `low` to `high` degrees. Zero is
    straight on from `base`, and the angle grows anticlockwise as seen from `axis`."""

    keyword = "hinge"

    def __init__(self, base: Particle | str, joint: Particle | str, axis: Particle | str, tip: Particle | str,
                 *, low: float = -180, high: float = 180) -> None:
        super().__init__(base, joint, axis, tip)
        self.low = checks.number(low, "the low limit", -360, 360)
        self.high = checks.number(high, "the high limit", self.low, 360)

    def reflect(self) -> None:
        self.low, self.high = -self.high, -self.low

    def properties(self) -> list[str | float]:
        return ["min", self.low, "max", self.high]

    def spans(self, places: list[Vector]) -> list[Span]:
        base, joint, axis, tip = places
        if not (checks.is_off_line(joint, axis, base) and checks.is_off_line(joint, axis, tip)):
            raise SkeletonError("a hinge's base and tip must lie off its axis", self.origin)
        return [_rod(places, *pair) for pair in ((1, 2), (0, 1), (0, 2), (3, 1), (3, 2))]
