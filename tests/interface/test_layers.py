"""Each layer includes only those below it, and the examples only the public header."""

import re
import unittest

from project import HEADERS, ROOT, code_of, source_files

# What a layer stands on directly. It may also use all that those stand on.
BELOW = {
    "core": [],
    "math": ["core"],
    "shape": ["math"],
    "simd": ["core"],
    "bvh": ["shape", "simd"],
    "mesh": ["bvh"],
    "scene": ["mesh"],
    "motion": ["scene"],
    "model": ["math"],
    "world": ["model", "scene"],
    "import": ["model"],
    "js": ["motion"],
}
# Layers that another one reaches through their public calls alone.
PUBLIC_ONLY = {"motion": {"scene", "mesh", "bvh"}}
# The private headers that are open to it all the same.
SHARED_HEADERS = {"scene/edits.h", "scene/filter.h", "scene/instance_path.h", "scene/near_triangles.h",
                  "scene/inside.h", "scene/characters.h"}
# The public headers that are not named after their layer.
HEADER_LAYERS = {"triangle": "shape", "walker": "motion", "ball": "motion", "body": "motion",
                 "skeleton": "motion", "headset": "motion", "floor_map": "motion",
                 "convex": "scene", "solid": "mesh",
                 "saved_mesh": "mesh", "height_field": "mesh"}
# The one layer that may include each outside library.
OUTSIDE = {"cglm/": "math", "zlib.h": "model", "assimp/": "import", "GL": None, "glad/": None, "stb": None}


def reach(layer):
    return {layer}.union(*map(reach, BELOW[layer]))


def includes(path):
    return re.findall(r'^\s*#\s*include\s*[<"](.+?)[>"]', code_of(path), re.M)


def sources(folder):
    return sorted(path for path in source_files(folder) if path.suffix in (".c", ".h", ".inc"))


def header_layer(name):
    stem = name.removeprefix("vrcollide/").removesuffix(".h")
    return HEADER_LAYERS.get(stem, stem)


def is_allowed(layer, name):
    folder = name.split("/")[0]
    if folder == "vrcollide":
        return header_layer(name) in reach(layer)
    if folder in BELOW:
        hidden = set() if name in SHARED_HEADERS else PUBLIC_ONLY.get(layer, set())
        return folder in reach(layer) - hidden
    return folder != ".." and all(user == layer for start, user in OUTSIDE.items() if name.startswith(start))


class Layers(unittest.TestCase):
    maxDiff = None

    def test_every_folder_of_the_library_is_a_known_layer(self):
        self.assertLessEqual({path.relative_to(ROOT / "lib").parts[0] for path in sources("lib")}, set(BELOW))

    def test_the_library_includes_downwards(self):
        upwards = [f"{path.relative_to(ROOT)} includes {name}" for layer in BELOW
                   for path in sources(f"lib/{layer}") for name in includes(path)
                   if not is_allowed(layer, name)]
        self.assertEqual(upwards, [])

    def test_the_public_headers_include_downwards(self):
        upwards = [f"{header.name} includes {name}" for header in HEADERS if header.name != "vrcollide.h"
                   for name in includes(header) if name not in ("stdbool.h", "stddef.h", "stdint.h")
                   and header_layer(name) not in reach(header_layer(header.name))]
        self.assertEqual(upwards, [])

    def test_no_private_header_has_the_name_of_a_public_one(self):
        """abidw would take its types for public, and put them in the ABI baseline."""
        self.assertEqual({path.name for path in sources("lib")} & {header.name for header in HEADERS}, set())

    def test_the_examples_use_only_the_public_header(self):
        private = [f"{path.relative_to(ROOT)} includes {name}" for path in sources("examples")
                   for name in includes(path) if (ROOT / "lib" / name).is_file() or "../lib/" in name]
        self.assertEqual(private, [])


if __name__ == "__main__":
    unittest.main()
