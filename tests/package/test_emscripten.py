"""A program outside the checkout links an installed WebAssembly build, and runs under Node.js.

usage: test_emscripten.py BUILD-FOLDER      `.ci/run wasm` runs this, with emcc on PATH.
"""

import sys
import tempfile
import unittest
from pathlib import Path

from project import CMAKE, run

CONSUMER = Path(__file__).resolve().with_name("consumer")
LINK = ["-O1", "-sSTRICT", "-sNODERAWFS", "-sSINGLE_FILE", "-sALLOW_MEMORY_GROWTH"]


class Installed(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.prefix = Path(scratch.name)
        run(CMAKE, "--install", sys.argv[1], "--prefix", self.prefix)

    def assert_finds_floor(self, program):
        self.assertEqual(run("node", program, CONSUMER / "floor.x"), "3.000\n")

    def test_find_package_needs_no_zlib(self):
        build = self.prefix / "build"
        run("emcmake", CMAKE, "-S", CONSUMER, "-B", build, "-DHOW=find_package", "-DCOMPONENTS=static",
            f"-DWHERE={self.prefix}", f"-DCMAKE_FIND_ROOT_PATH={self.prefix}",
            f"-DCMAKE_EXE_LINKER_FLAGS={' '.join(LINK)}")
        run(CMAKE, "--build", build)
        self.assert_finds_floor(build / "with_shared.js")
        self.assert_finds_floor(build / "with_static.js")

    def test_pkg_config_names_no_zlib(self):
        path = str(next(self.prefix.rglob("pkgconfig")))
        flags = run("pkg-config", "--cflags", "--libs", "--static", "vrcollide", PKG_CONFIG_PATH=path).split()
        self.assertNotIn("-lz", flags)
        run("emcc", CONSUMER / "main.c", *flags, *LINK, "-o", self.prefix / "program.js")
        self.assert_finds_floor(self.prefix / "program.js")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
