"""A building is made twice over: in detail to be drawn, and plainly to be collided with."""

from __future__ import annotations

import math
from collections.abc import Sequence

import materials as m
from materials import Material
from model import Model, box_faces, mapped, normal_of
from vectors import UP, Box, Span, Vec

OCCLUSION_GRID = 0.3  # Metres between the vertices that carry ambient occlusion.


def _cuts(span: Span, edges: Sequence[float], step: float) -> list[float]:
    """Where to divide a span: at the edges of holes, and then evenly into pieces of at most `step`."""
    fixed = sorted({round(c, 4) for c in (*span, *edges) if span[0] <= c <= span[1]})
    cuts = fixed[:1]
    for low, high in zip(fixed, fixed[1:]):
        pieces = math.ceil((high - low) / step)
        cuts += [low + (high - low) * (i + 1) / pieces for i in range(pieces)]
    return cuts


def _extent(points: Sequence[Vec], direction: Vec) -> Span:
    return min(p.dot(direction) for p in points), max(p.dot(direction) for p in points)


def _panel(model: Model, material: Material, face: Sequence[Vec], holes: Sequence[Box], step: float) -> None:
    """A rectangle along the axes, as a grid that lacks the cells inside the holes."""
    normal = normal_of(face)
    right, up = normal.tangents()
    depth, across, upward = face[0].dot(normal), _extent(face, right), _extent(face, up)
    gaps = []
    for hole in holes:
        ends = [Vec(*corner) for corner in zip(*hole)]
        near, far = _extent(ends, normal)
        if near - 1e-3 < depth < far + 1e-3:
            gaps.append((_extent(ends, right), _extent(ends, up)))
    us = _cuts(across, [c for gap in gaps for c in gap[0]], step)
    vs = _cuts(upward, [c for gap in gaps for c in gap[1]], step)

    vertices = []
    for v in vs:
        for u in us:
            vertex = mapped(material, normal.scaled(depth).plus(right, u).plus(up, v), normal)
            # On the rim, a ray origin would lie in the next wall's plane.
            inner_u, inner_v = (min(max(c, low + 0.02), high - 0.02)
                                for c, (low, high) in ((u, across), (v, upward)))
            vertex.ray_origin = normal.scaled(depth + 0.02).plus(right, inner_u).plus(up, inner_v)
            vertices.append(vertex)

    def is_open(i: int, j: int) -> bool:
        u, v = (us[i] + us[i + 1]) / 2, (vs[j] + vs[j + 1]) / 2
        return any(a[0] < u < a[1] and b[0] < v < b[1] for a, b in gaps)

    n = len(us)
    firsts = [j * n + i for j in range(len(vs) - 1) for i in range(n - 1) if not is_open(i, j)]
    model.surfaces[material].add(vertices, [(k, k + 1, k + n + 1, k + n) for k in firsts])


class Building:
    def __init__(self) -> None:
        self.drawn = Model()
        self.solid = Model()
        self.holes: list[Box] = []  # Cut out of the panels that are made after them.

    def include(self, other: Building, at: Vec, yaw: float) -> None:
        self.drawn.include(other.drawn, at, yaw)
        self.solid.include(other.solid, at, yaw)
        for hole in other.holes:
            a, b = (Vec(*corner).turned(yaw).plus(at) for corner in zip(*hole))
            x, y, z = ((min(ends), max(ends)) for ends in zip(a, b))
            self.holes.append((x, y, z))

    def box(self, material: Material, *box: Span) -> None:
        self.drawn.box(material, *box)
        self.solid.box(m.PAINT, *box)

    def prism(self, material: Material, outline: Sequence[Vec], depth: Vec) -> None:
        self.drawn.prism(material, outline, depth)
        self.solid.prism(m.PAINT, outline, depth)

    def panel(self, material: Material, face: Sequence[Vec]) -> None:
        _panel(self.drawn, material, face, self.holes, OCCLUSION_GRID)
        _panel(self.solid, m.PAINT, face, self.holes, 1000)

    def outer_walls(self, material: Material, box: Box) -> None:
        for face in box_faces(box)[:4]:
            self.panel(material, face)

    def platform(self, top: Material, sides: Material, box: Box) -> None:
        faces = box_faces(box)
        for face in faces:
            self.panel(top if face is faces[4] else sides, face)

    def room(self, walls: Material, floor: Material, box: Box) -> None:
        for material, face in zip([walls] * 4 + [m.CEILING, floor], box_faces(box)):
            self.panel(material, face[::-1])
        (x0, x1), (y, _), (z0, z1) = box
        for face in box_faces(((x0 + 0.015, x1 - 0.015), (y, y + 0.12), (z0 + 0.015, z1 - 0.015)))[:4]:
            doorways = [(hx, hy, hz) for hx, hy, hz in self.holes if hy[0] < y + 0.1 < hy[1] - 1]
            _panel(self.drawn, m.PAINT, face[::-1], doorways, OCCLUSION_GRID)

    def railing(self, start: Vec, end: Vec) -> None:
        """Balusters to look at, and one thin wall to collide with."""
        along = end.minus(start)
        count = max(2, round(math.hypot(along.x, along.z) / 0.14))
        for i in range(count + 1):
            foot, is_post = start.plus(along, i / count), i in (0, count)
            width, height = (0.09, 1.08) if is_post else (0.03, 0.95)
            self.drawn.beam(m.PAINT, foot.plus(UP, -0.1), foot.plus(UP, height), width, width)
        self.drawn.beam(m.WALNUT, start.plus(UP, 0.96), end.plus(UP, 0.96), 0.07, 0.05)
        thickness = UP.cross(along).unit().scaled(0.06)
        outline = [p.plus(thickness, -0.5) for p in (start, end, end.plus(UP), start.plus(UP))]
        self.solid.prism(m.PAINT, outline, thickness)
