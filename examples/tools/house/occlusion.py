"""Bakes ambient occlusion into the vertices with the library's raycasts."""

from __future__ import annotations

import ctypes
import math
import struct
from pathlib import Path

from model import Model
from vectors import Vec

RAYS = 96
MAX_DISTANCE = 1.1  # Metres within which a surface occludes.
DARKEST = 0.3


def _hemisphere() -> list[Vec]:
    """Directions round +z on a golden spiral, as dense as the light that each brings."""
    spiral = ((math.sqrt((i + 0.5) / RAYS), i * math.pi * (3 - math.sqrt(5))) for i in range(RAYS))
    return [Vec(r * math.cos(angle), r * math.sin(angle), math.sqrt(1 - r * r)) for r, angle in spiral]


class _MeshDesc(ctypes.Structure):
    """The start of vrc_mesh_desc. The library gives the later members their defaults."""

    _fields_ = [("struct_size", ctypes.c_uint32), ("vertex_count", ctypes.c_uint32),
                ("triangle_count", ctypes.c_uint32), ("position_stride", ctypes.c_uint32),
                ("positions", ctypes.c_char_p), ("later", ctypes.c_void_p * 4)]


def bake(model: Model, blockers: Model, library_path: Path) -> None:
    library = ctypes.CDLL(str(library_path.resolve()))
    library.vrc_mesh_cast_ray.restype = ctypes.c_bool
    corners = [struct.pack("3f", *corner) for triangle in blockers.triangles() for corner in triangle]
    desc = _MeshDesc(ctypes.sizeof(_MeshDesc), len(corners), len(corners) // 3, 0, b"".join(corners))
    mesh = ctypes.c_void_p()
    if library.vrc_mesh_create(ctypes.byref(desc), ctypes.byref(mesh), None) != 0:
        raise RuntimeError("the library refused the house's triangles")

    hit = (ctypes.c_float * 16)()  # A vrc_hit, which starts with its t.
    directions: dict[Vec, list[bytes]] = {}
    for vertex in model.vertices():
        if vertex.ray_origin is None:
            continue
        if vertex.normal not in directions:
            right, up = vertex.normal.tangents()
            turned = (right.scaled(d.x).plus(up, d.y).plus(vertex.normal, d.z) for d in _hemisphere())
            directions[vertex.normal] = [struct.pack("4f", *d, MAX_DISTANCE) for d in turned]
        origin = struct.pack("4f", *vertex.ray_origin, 0)
        blocked = sum(1 - hit[0] / MAX_DISTANCE for direction in directions[vertex.normal]
                      if library.vrc_mesh_cast_ray(mesh, origin + direction, hit))
        vertex.shade = 1 - (1 - DARKEST) * blocked / RAYS
    library.vrc_mesh_destroy(mesh)
