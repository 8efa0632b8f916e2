"""Writes models as DirectX .x files."""

from __future__ import annotations

import struct
import zlib
from collections.abc import Iterable

from materials import Material
from model import Model, Surface
from vectors import Vec

BLOCK = 32768  # What one block of a compressed file unpacks to.


def _numbers(values: Iterable[float], digits: int = 3) -> str:
    return "".join(f"{round(value, digits) + 0.0:g};" for value in values)


def _array(items: list[str]) -> str:
    return f"{len(items)};\n" + ",\n".join(items) + ";\n"


def _vectors(vectors: Iterable[Vec]) -> str:
    """The format is left-handed, so z is mirrored here and the faces' corners are reversed."""
    return _array([_numbers((v.x, v.y, -v.z)) for v in vectors])


def _material(material: Material) -> str:
    texture = material.texture and f'TextureFilename {{ "textures/{material.texture}"; }}\n'
    colors = (_numbers((*material.color, material.opacity)), "32", _numbers([material.shine] * 3),
              _numbers([material.glow] * 3))
    return f"Material {material.name} {{\n{';'.join(colors)};\n{texture}}}\n"


def _mesh(material: Material, surface: Surface) -> str:
    vertices = surface.vertices
    faces = _array([f"{len(face)};{','.join(map(str, reversed(face)))};" for face in surface.faces])
    text = f"Mesh {{\n{_vectors(v.position for v in vertices)}{faces}"
    text += f"MeshNormals {{\n{_vectors(v.normal for v in vertices)}{faces}}}\n"
    if material.texture:
        text += f"MeshTextureCoords {{\n{_array([_numbers(v.uv) for v in vertices])}}}\n"
    if any(v.shade != 1 for v in vertices):
        colors = [f"{i};{_numbers([v.shade] * 3 + [1], 2)};" for i, v in enumerate(vertices)]
        text += f"MeshVertexColors {{\n{_array(colors)}}}\n"
    numbers = _array(["0"] * len(surface.faces))
    return text + f"MeshMaterialList {{\n1;\n{numbers}{_material(material)}}}\n}}\n"


def _compressed(body: bytes) -> bytes:
    blocks = [struct.pack("<I", 16 + len(body))]
    for start in range(0, len(body), BLOCK):
        plain, packer = body[start:start + BLOCK], zlib.compressobj(9, wbits=-15)
        packed = b"CK" + packer.compress(plain) + packer.flush()
        blocks.append(struct.pack("<HH", len(plain), len(packed)) + packed)
    return b"".join(blocks)


def encode(model: Model) -> bytes:
    """As compressed text."""
    body = "\n" + "".join(_mesh(material, surface) for material, surface in model.surfaces.items())
    return b"xof 0303tzip0032" + _compressed(body.encode())
