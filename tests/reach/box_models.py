"""Builds small models out of boxes, runs examples/reach on them, and reads its report."""
import base64
import json
import re
import struct
import subprocess
import sys
import tempfile
import unittest
from collections import namedtuple
from pathlib import Path
from xml.etree import ElementTree

PROGRAM = str(Path(sys.argv[1]).resolve())
SVG = '{http://www.w3.org/2000/svg}'
QUADS = ((0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3))

Storey = namedtuple('Storey', 'height reached one_way unreached name')
Barrier = namedtuple('Barrier', 'kind limit storey behind position obstacle')


def standing_area(width, depth):
    """Where the axis of the default walker can be in a room."""
    return (width - 0.6) * (depth - 0.6)


class Model:
    def __init__(self):
        self.parts = []

    def quads(self, name, quads):
        self.parts.append((name, [q[i] for q in quads for i in (0, 1, 2, 0, 2, 3)]))
        return self

    def box(self, xs, ys, zs, name='Wall'):
        corners = [(x, y, z) for x in xs for y in ys for z in zs]
        return self.quads(name, [[corners[i] for i in quad] for quad in QUADS])

    def walls(self, width, depth, ys, exit_height=None):
        """Around (0, 0) to (width, depth). The exit is in the wall at x = 0, from z = 1 to 2."""
        for zs in (-0.2, 0), (depth, depth + 0.2):
            self.box((-0.2, width + 0.2), ys, zs)
        self.box((width, width + 0.2), ys, (0, depth))
        if exit_height is None:
            return self.box((-0.2, 0), ys, (0, depth))
        self.box((-0.2, 0), ys, (0, 1)).box((-0.2, 0), ys, (2, depth))
        self.box((-0.2, 0), (ys[0], exit_height), (1, 2))
        return self.box((-0.2, 0), (exit_height + 2.1, ys[1]), (1, 2))

    def slab(self, width, depth, y):
        return self.box((-0.2, width + 0.2), (y - 0.25, y), (-0.2, depth + 0.2), 'Slab')

    def room(self, width, depth, height=3):
        return self.slab(width, depth, 0).walls(width, depth, (0, height)).slab(width, depth, height + 0.25)

    def stairs(self, x, y, zs, count=16, rise=0.1875):
        for i in range(count):
            self.box((x + 0.25 * i, x + 0.25 * (i + 1)), (y, y + rise * (i + 1)), zs, 'Stair')
        return self

    def mapped(self, move):
        self.parts = [(name, [move(*p) for p in points]) for name, points in self.parts]
        return self

    def inside_out(self):
        self.parts = [(name, points[::-1]) for name, points in self.parts]
        return self

    def without_floor(self):
        del self.parts[0]
        return self

    def save(self, path, scale=1):
        parts = [(name, [[scale * c for c in p] for p in points]) for name, points in self.parts]
        writers = {'.obj': save_obj, '.gltf': save_gltf, '.dae': save_collada, '.dxf': save_dxf}
        writers[path.suffix](path, parts)


def two_rooms(width=0.9, height=2.1):
    """Rooms of 6 by 4 m and 4 by 4 m, with an opening at x = 6 and z = 2."""
    model = Model().room(10.2, 4)
    model.box((6, 6.2), (0, 3), (0, 2 - width / 2), 'Jamb').box((6, 6.2), (0, 3), (2 + width / 2, 4), 'Jamb')
    return model.box((6, 6.2), (height, 3), (2 - width / 2, 2 + width / 2), 'Lintel')


def save_obj(path, parts):
    lines = []
    for name, points in parts:
        lines += [f'o {name}'] + ['v %r %r %r' % tuple(p) for p in points]
        lines += [f'f {-i} {1 - i} {2 - i}' for i in range(len(points), 0, -3)]
    path.write_bytes('\n'.join(lines).encode(errors='surrogateescape'))


def save_gltf(path, parts):
    """A name such as 'A>B' gives the node A with the child B."""
    data, nodes, roots, accessors = b'', [], [], []
    for i, (name, points) in enumerate(parts):
        accessors.append(dict(bufferView=0, byteOffset=len(data), componentType=5126,
                              count=len(points), type='VEC3'))
        data += b''.join(struct.pack('<3f', *p) for p in points)
        content = dict(mesh=i)
        for word in reversed(name.split('>')):
            nodes.append(dict(name=word, **content))
            content = dict(children=[len(nodes) - 1])
        roots.append(len(nodes) - 1)
    uri = 'data:application/octet-stream;base64,' + base64.b64encode(data).decode()
    path.write_text(json.dumps(dict(
        asset=dict(version='2.0'), scenes=[dict(nodes=roots)], nodes=nodes, accessors=accessors,
        meshes=[dict(primitives=[dict(attributes=dict(POSITION=i))]) for i in range(len(parts))],
        bufferViews=[dict(buffer=0, byteLength=len(data))], buffers=[dict(uri=uri, byteLength=len(data))])))


def save_collada(path, parts):
    """It states that it is in metres."""
    numbers = [c for _, points in parts for p in points for c in p]
    count = len(numbers) // 3
    path.write_text(f'''<?xml version="1.0"?><COLLADA version="1.4.1"><asset><unit meter="1"/></asset>
<library_geometries><geometry id="g"><mesh><source id="s"><float_array id="f" count="{len(numbers)}">
{' '.join(map(str, numbers))}</float_array><technique_common><accessor source="#f" count="{count}" stride="3">
<param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/></accessor>
</technique_common></source><vertices id="v"><input semantic="POSITION" source="#s"/></vertices>
<triangles count="{count // 3}"><input semantic="VERTEX" source="#v" offset="0"/>
<p>{' '.join(map(str, range(count)))}</p></triangles></mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="w"><node><instance_geometry url="#g"/></node></visual_scene>
</library_visual_scenes><scene><instance_visual_scene url="#w"/></scene></COLLADA>''')


def save_dxf(path, parts):
    """It states that it is in inches."""
    words = '0 SECTION 2 HEADER 9 $INSUNITS 70 1 0 ENDSEC 0 SECTION 2 ENTITIES'.split()
    for _, points in parts:
        for first in range(0, len(points), 3):
            words += ['0', '3DFACE']
            for i, (x, y, z) in enumerate(points[first + k] for k in (0, 1, 2, 2)):
                words += [10 + i, x, 20 + i, -z, 30 + i, y]
    path.write_text('\n'.join(map(str, words + ['0', 'ENDSEC', '0', 'EOF', ''])))


class Report:
    def __init__(self, text, folder):
        self.text = text
        self.area = int(re.fullmatch(r'reachable: (\d+) m2', text.splitlines()[-1])[1])
        self.storeys = [Storey(*map(float, row[:4]), row[4])
                        for row
                        in re.findall(r'^ *(-?[\d.]+) +([\d.]+) +([\d.]+) +([\d.]+) +(\d.*)$', text, re.M)]
        self.heights = [round(storey.height, 1) for storey in self.storeys]
        self.barriers = [Barrier(kind, float(limit), int(storey), float(behind), numbers_in(at), obstacle)
                         for kind, limit, storey, behind, at, obstacle
                         in re.findall(r'too (\w+): ([\d.]+) \w+ +(\d+) +([\d.]+) +(\S+) +(.*)', text)]
        self.start = numbers_in(''.join(re.findall(r'^start: (.*)', text, re.M)))
        self.plans = [ElementTree.parse(folder / name).getroot()
                      for name in re.findall(r'^plan: (.*)', text, re.M)]


def numbers_in(text):
    return [float(word) for word in text.split(',') if word]


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_program(self, model, *options, name='model.obj', scale=1):
        if isinstance(model, Model):
            model.save(self.folder / name, scale)
            model = name
        return subprocess.run([PROGRAM, model, *map(str, options)], cwd=self.folder, capture_output=True,
                              encoding='utf-8', timeout=300)

    def reach(self, model, *options, **saving):
        result = self.run_program(model, *options, **saving)
        self.assertEqual(result.returncode, 0, result.stderr)
        report = Report(result.stdout, self.folder)
        self.assertEqual(len(report.plans), len(report.storeys))
        return report

    def assert_area(self, found, expected):
        """A grid misplaces each edge of an area by up to half a cell."""
        self.assertAlmostEqual(found, expected, delta=0.5 + 0.06 * expected)

    def assert_refused(self, result, words):
        self.assertEqual(result.returncode, 1)
        self.assertIn(words, result.stderr)


def main():
    unittest.main(argv=sys.argv[:1])
