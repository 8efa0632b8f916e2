"""Reads the running walkthrough's state, by pressing its key for that."""

from __future__ import annotations

import time
from typing import Any, Callable

from window import HEIGHT, TIMEOUT, WIDTH, Window

NUMBERS = r" (\S+) (\S+) (\S+)"
Condition = Callable[[Any], bool]
Reader = Callable[[Window], Any]


def walker(window: Window) -> dict[str, Any]:
    window.tap("p")
    *numbers, stance = window.wait_for(rf"walker position{NUMBERS} heading (\S+) (.*)").groups()
    return dict(zip(("x", "y", "z", "heading", "stance"), [*map(float, numbers), stance]))


def fly_poses(window: Window) -> list[tuple[float, ...]]:
    """The position and direction of the camera, and of the aeroplane."""
    window.tap("p")
    return [tuple(map(float, window.wait_for(rf"{name} position{NUMBERS} direction{NUMBERS}").groups()))
            for name in ("camera", "aeroplane")]


def until(window: Window, condition: Condition, read: Reader = walker) -> Any:
    deadline = time.monotonic() + TIMEOUT
    while not condition(state := read(window)):
        assert time.monotonic() < deadline, state
    return state


def hold_until(window: Window, key: str, condition: Condition, read: Reader = walker) -> Any:
    window.press(key)
    until(window, condition, read)
    window.release(key)
    read(window)
    return read(window)


def point(window: Window, x: float, y: float) -> None:
    window.xdotool("mousemove", "--window", window.id, round(x * WIDTH), round(y * HEIGHT))
