"""Models as polygons sorted by material, and the simple solids that they are built from."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from materials import Material
from vectors import ORIGIN, Box, Vec

# The corners of a box's faces, anticlockwise from outside. Bits 0, 1 and 2 choose the end of x, y and z.
BOX_FACES = ((4, 5, 7, 6), (1, 0, 2, 3), (5, 1, 3, 7), (0, 4, 6, 2), (6, 7, 3, 2), (0, 1, 5, 4))


@dataclass
class Vertex:
    position: Vec
    normal: Vec
    uv: tuple[float, float]
    shade: float = 1
    ray_origin: Vec | None = None  # Where to sample ambient occlusion, if it is to be baked.


@dataclass
class Surface:
    vertices: list[Vertex] = field(default_factory=list)
    faces: list[list[int]] = field(default_factory=list)

    def add(self, vertices: Sequence[Vertex], faces: Sequence[Sequence[int]]) -> None:
        self.faces += [[len(self.vertices) + corner for corner in face] for face in faces]
        self.vertices += vertices


def mapped(material: Material, position: Vec, normal: Vec) -> Vertex:
    """A vertex whose texture runs unbroken across all faces in its plane."""
    right, up = normal.tangents()
    return Vertex(position, normal, (position.dot(right) / material.size, -position.dot(up) / material.size))


def normal_of(corners: Sequence[Vec]) -> Vec:
    return corners[1].minus(corners[0]).cross(corners[2].minus(corners[0])).unit()


def box_faces(box: Box) -> list[list[Vec]]:
    corners = [Vec(box[0][i & 1], box[1][i >> 1 & 1], box[2][i >> 2]) for i in range(8)]
    return [[corners[i] for i in face] for face in BOX_FACES]


class Model:
    def __init__(self) -> None:
        self.surfaces: dict[Material, Surface] = defaultdict(Surface)

    def vertices(self) -> Iterator[Vertex]:
        for surface in self.surfaces.values():
            yield from surface.vertices

    def triangles(self) -> Iterator[tuple[Vec, Vec, Vec]]:
        for surface in self.surfaces.values():
            for face in surface.faces:
                first, *rest = (surface.vertices[i].position for i in face)
                yield from ((first, b, c) for b, c in zip(rest, rest[1:]))

    def include(self, other: Model, at: Vec = ORIGIN, yaw: float = 0) -> None:
        for material, surface in other.surfaces.items():
            moved = [Vertex(v.position.turned(yaw).plus(at), v.normal.turned(yaw), v.uv, v.shade)
                     for v in surface.vertices]
            self.surfaces[material].add(moved, surface.faces)

    def polygon(self, material: Material, corners: Sequence[Vec]) -> None:
        normal = normal_of(corners)
        self.surfaces[material].add([mapped(material, p, normal) for p in corners], [range(len(corners))])

    def picture(self, material: Material, corners: Sequence[Vec], shade: float = 1) -> None:
        """A quad that shows its texture once, anticlockwise from the bottom left."""
        uvs = (0, 1), (1, 1), (1, 0), (0, 0)
        vertices = [Vertex(p, normal_of(corners), uv, shade) for p, uv in zip(corners, uvs)]
        self.surfaces[material].add(vertices, [range(4)])

    def box(self, material: Material, *box: tuple[float, float]) -> None:
        x, y, z = ((min(span), max(span)) for span in box)
        for face in box_faces((x, y, z)):
            self.polygon(material, face)

    def prism(self, material: Material, outline: Sequence[Vec], depth: Vec) -> None:
        """A convex outline, drawn out along `depth`."""
        near = list(outline) if normal_of(outline).dot(depth) < 0 else list(reversed(outline))
        far = [p.plus(depth) for p in near]
        self.polygon(material, near)
        self.polygon(material, far[::-1])
        for i in range(len(near)):
            self.polygon(material, [near[i], near[i - 1], far[i - 1], far[i]])

    def beam(self, material: Material, start: Vec, end: Vec, width: float, height: float) -> None:
        along = end.minus(start)
        right, up = along.unit().tangents()
        signs = (-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)
        self.prism(material, [start.plus(right, a * width).plus(up, b * height) for a, b in signs], along)

    def sheet(self, material: Material, rows: Sequence[Sequence[Vertex]]) -> None:
        """A grid of vertices. From its front, rows run to the right and follow each other upwards."""
        n = len(rows[0])
        firsts = [j * n + i for j in range(len(rows) - 1) for i in range(n - 1)]
        self.surfaces[material].add([v for row in rows for v in row],
                                    [(k, k + 1, k + n + 1, k + n) for k in firsts])

    def lathe(self, material: Material, outline: Sequence[tuple[float, float]], at: Vec = ORIGIN,
              sides: int = 12) -> None:
        """Radii and heights, from the bottom up, turned about y. A point given twice makes a sharp edge."""
        repeats = max(1, round(math.tau * max(radius for radius, _ in outline) / material.size))
        rows, length = [], 0.0
        for i, (radius, y) in enumerate(outline):
            before, after = outline[max(i - 1, 0)], outline[min(i + 1, len(outline) - 1)]
            normal = Vec(0, before[0] - after[0], after[1] - before[1]).unit()
            length += math.dist(before, (radius, y)) / material.size
            rows.append([Vertex(Vec(0, y, radius).turned(360 * j / sides).plus(at),
                                normal.turned(360 * j / sides), (repeats * j / sides, -length))
                         for j in range(sides + 1)])
        self.sheet(material, rows)

    def rod(self, material: Material, foot: Vec, radius: float, height: float, sides: int = 12) -> None:
        outline = [(0, 0), (radius, 0), (radius, 0), (radius, height), (radius, height), (0, height)]
        self.lathe(material, outline, foot, sides)

    def cushion(self, material: Material, *box: tuple[float, float], radius: float = 0.06) -> None:
        """A box with round edges: each face is a grid that is pulled onto a smaller box grown by `radius`."""
        x, y, z = ((min(span), max(span)) for span in box)

        def rounded(point: Vec, facing: Vec) -> Vertex:
            core = Vec(*(min(max(c, low + radius), high - radius)
                         for c, (low, high) in zip(point, (x, y, z))))
            normal = point.minus(core).unit()
            uv = mapped(material, point, facing).uv
            return Vertex(core.plus(normal, radius), normal, uv, 0.88 + 0.12 * normal.y)

        for face in box_faces((x, y, z)):
            first, right, up = face[0], face[1].minus(face[0]), face[3].minus(face[0])
            across, upward = (radius / math.sqrt(side.dot(side)) for side in (right, up))
            self.sheet(material, [[rounded(first.plus(right, a).plus(up, b), normal_of(face))
                                   for a in (0, across, 1 - across, 1)] for b in (0, upward, 1 - upward, 1)])
