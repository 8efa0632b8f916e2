"""Where everything stands, and the rest of the .world file."""

from __future__ import annotations

import random
from typing import NamedTuple

from garden import ground_height
from house import GROUND_FLOOR, ROOM_HEIGHT, UPPER_FLOOR
from vectors import Vec


class Placed(NamedTuple):
    model: str
    at: Vec
    yaw: float = 0
    scale: float = 1
    name: str = ""


def _on(floor: float, *rows: tuple[str, float, float, float]) -> list[Placed]:
    """From rows of model, x, z and yaw."""
    return [Placed(model, Vec(x, floor, z), yaw) for model, x, z, yaw in rows]


def _downstairs() -> list[Placed]:
    return [
        Placed("door", Vec(-0.62, GROUND_FLOOR, 4.55), -110, name="front door"),
        Placed("table", Vec(-3.9, GROUND_FLOOR, 0), 90, 0.58, "coffee table"),
        *_on(GROUND_FLOOR, ("fireplace", -5.7, 0, 90), ("sofa", -2.25, -0.2, -90), ("rug", -3.8, 0, 90),
             ("armchair", -4.2, -2, 15), ("lamp", -2.1, -1.8, 0), ("plant", -5.2, 3.7, 0),
             ("bookcase", -2.25, -4, 0), ("bookcase", -5.1, -4, 0), ("plant", 1.1, -3.7, 0),
             ("table", 3.6, -0.9, 90), ("plant", 5.2, 3.7, 0), ("plant", -1.5, 4.95, 0),
             ("plant", 1.3, 4.95, 0),
             *(("cupboard", 2.12 + 0.9 * i, -3.88, 0) for i in range(4)),
             *(("chair", 3.6 + 0.62 * side, z, -90 * side) for side in (-1, 1) for z in (-1.35, -0.45))),
        *_on(GROUND_FLOOR + 1.75, ("painting", -5.35, 0, 90), ("painting", 1.5, 0.6, -90),
             ("painting", 1.65, -0.9, 90)),
    ]


def _upstairs() -> list[Placed]:
    return [
        Placed("door", Vec(-1.7, UPPER_FLOOR, 3.55), 170, name="bedroom door"),
        *_on(UPPER_FLOOR, ("bed", -4.55, 0, 90), ("rug", -3.3, 0, 90), ("lamp", -5.35, 1.3, 0),
             ("armchair", -4.8, -3.3, 40), ("cupboard", -2, -1.6, -90), ("cupboard", -2, -2.5, -90),
             ("plant", -5.2, 3.7, 0), ("table", 3.7, 3.55, 0),
             ("chair", 3.7, 2.9, 10),
             ("rug", 3.7, -0.6, 90), ("armchair", 4.9, -1.2, -60), ("lamp", 5.3, -0.2, 0),
             ("plant", 5.2, 3.7, 0),
             ("chair", 7.1, -0.7, 10), ("chair", 8, -0.6, -25),
             *(("bookcase", 1.84, z, 90) for z in (-1.3, -0.22, 0.86))),
        *_on(UPPER_FLOOR + 1.7, ("painting", -5.7, 0, 90), ("painting", -1.5, -1.2, 90)),
    ]


def _garden() -> list[Placed]:
    rng = random.Random(6)
    trees = [Vec(x, 0, z) for x, z in ((-11, 2), (-9, -8), (13.5, -5), (4, -11), (-13.5, 10.5))]
    trees += [Vec(rng.uniform(24, 55), 0, 0).turned(i * 14 + rng.uniform(-4, 4)) for i in range(-2, 18)]
    bushes = (2.9, 5.3), (4.1, 5.4), (5.3, 5.3), (-2.4, 7.6), (-3.8, 7.6), (-5.2,
                                                                            7.6), (2, 7.5), (-7, -2), (-7, 2)
    return [
        Placed("lift", Vec(7.6, 0.11, 3.9), name="lift"),
        Placed("roundabout", Vec(-6.5, 0, 13), name="turntable"),
        *(Placed("tree", p._replace(y=ground_height(p.x, p.z)), rng.randrange(360), rng.uniform(1, 1.4))
          for p in trees),
        *(Placed("bush", Vec(x, 0, z), rng.randrange(360), rng.uniform(0.75, 1.1)) for x, z in bushes),
        *_on(0, *(("fence", side * (2.7 + 3 * i), 20, 0) for side in (-1, 1) for i in range(5)),
             *(("fence", 3 * i - 15, -16, 0) for i in range(11)),
             *(("fence", side * 16.3, 18.5 - 3 * i, 90) for side in (-1, 1) for i in range(12))),
    ]


LAMPS = [Vec(x, floor + ROOM_HEIGHT, z) for floor in (GROUND_FLOOR, UPPER_FLOOR)
         for x, z in ((-3.7, 0), (0.5, 1), (3.6, -0.9))]


def objects() -> list[Placed]:
    pendants = [Placed("pendant", at) for at in LAMPS]
    return [Placed("house", Vec(0, 0, 0)), Placed("grounds", Vec(0, 0, 0)), *_downstairs(), *_upstairs(),
            *pendants, *_garden()]


# Up the steps, through the hall, up the stairs and round the landing into the bedroom.
TOUR = [("", Vec(0.3, 0, 10)), ("porch", Vec(0, GROUND_FLOOR, 6)), ("hall", Vec(-0.1, GROUND_FLOOR, 3.4)),
        ("", Vec(-0.9, GROUND_FLOOR, 2.1)), ("upstairs", Vec(-0.9, UPPER_FLOOR, -3.2)),
        ("", Vec(0.6, UPPER_FLOOR, -3.1)), ("landing", Vec(0.6, UPPER_FLOOR, 2.4)),
        ("", Vec(-1.6, UPPER_FLOOR, 2.85)), ("bedroom", Vec(-2.6, UPPER_FLOOR, 2.6))]


def _position(at: Vec) -> str:
    return "position " + " ".join(f"{round(c, 2):g}" for c in at)


def _object_line(o: Placed) -> str:
    words = [f"object {o.model}", o.name and f'name "{o.name}"', _position(o.at),
             o.yaw and f"rotation {o.yaw:g} 0 0", o.scale != 1 and f"scale {o.scale:.2f}"]
    return "  ".join(str(word) for word in words if word)


def statements() -> list[str]:
    """All but the `model` lines."""
    *way, (goal, end) = TOUR
    return [
        *map(_object_line, objects()),
        f"group lift.end  {_position(Vec(7.6, UPPER_FLOOR, 3.9))}",
        "",
        "start  position 5.5 0 17  heading 15",
        *(f"waypoint  {_position(at)}" + (name and f"  name {name}") for name, at in way),
        f"waypoint  {_position(end)}  name {goal}  heading 28",
        "",
        "light ambient  color 0.72 0.74 0.8",
        "light directional  direction -0.55 -0.62 -0.56  color 0.56 0.5 0.38",
        *(f"light point  {_position(at._replace(y=at.y - 0.7))}  color 0.55 0.42 0.22  range 5.5"
          for at in LAMPS),
    ]
