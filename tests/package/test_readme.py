"""The README's shell commands work, in the order in which they stand, in a copy of the sources.

Nothing outside the scratch folder changes: DESTDIR redirects the installation, and sudo, apt-get and ldconfig
are stand-ins. tests/run is a stand-in too, which does nothing. The real one would start this test again, and
its build would hide a missing step from a reader who skips the tests.

usage: test_readme.py SCRATCH-FOLDER      The folder is made anew. A fixed path lets ccache reuse objects.
"""

import os
import re
import shlex
import shutil
import sys
import unittest
from pathlib import Path

from project import ROOT, copy_sources, run, skip_without

SCRATCH = Path(sys.argv[1]).resolve()
SOURCES = SCRATCH / "sources"
PREFIX = SCRATCH / "root/usr/local"
README = (ROOT / "README.md").read_text(encoding="utf-8")

STAND_INS = {
    "bin/sudo": 'case $1 in cmake | ldconfig) exec "$@" ;; esac\n'
                'case " $* " in *" apt-get "*) exit 0 ;; esac\n'
                'echo "sudo has no stand-in for: $*" >&2; exit 1',
    "bin/apt-get": "exit 0",
    # As on a real system, the loader finds a newly installed library only after ldconfig.
    "bin/ldconfig": 'ln -sfn "$LIBRARY_PATH" "$LD_LIBRARY_PATH"',
    "sources/tests/run": "exit 0",
}

# CMake reads this at the first configuration. It builds only what is installed, without optimisation.
CHEAP_BUILD = """
set(CMAKE_BUILD_TYPE None CACHE STRING "")
set(CMAKE_C_FLAGS -DVRC_NO_FORCED_INLINING CACHE STRING "")
set(VRC_BUILD_TESTS OFF CACHE BOOL "")
set(VRC_BUILD_BENCH OFF CACHE BOOL "")
set(CMAKE_INSTALL_LIBDIR lib CACHE PATH "")
"""


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", README, re.M | re.S)


def script_of(commands):
    """Stops at the first line that fails. `set -e` would ignore a failure on the left of `&&`."""
    lines = commands.replace("\\\n", "").splitlines()
    return "\n".join(f"eval {shlex.quote(line)} || exit" for line in lines)


class Readme(unittest.TestCase):
    def setUp(self):
        shutil.rmtree(SCRATCH, ignore_errors=True)
        self.addCleanup(shutil.rmtree, SCRATCH)
        for folder in ".ci", "docs", "examples", "include", "lib":
            copy_sources(folder, SOURCES)
        for file in "CMakeLists.txt", "LICENSE", "README.md":
            shutil.copy(ROOT / file, SOURCES)
        for name, body in STAND_INS.items():
            path = SCRATCH / name
            path.parent.mkdir(exist_ok=True)
            path.write_text(f"#!/bin/sh\n{body}\n")
            path.chmod(0o755)
        (SCRATCH / "cheap.cmake").write_text(CHEAP_BUILD)

    def test_the_commands_build_install_and_run_the_program(self):
        # With no display, examples/run takes a tour of fixed length under Xvfb and exits.
        unset = "unset DISPLAY WAYLAND_DISPLAY VRC_BUILD_DIR CMAKE_INSTALL_PREFIX\n"
        output = run("bash", "-c", unset + script_of("".join(blocks("sh"))), cwd=SOURCES,
                     PATH=f"{SCRATCH / 'bin'}:{os.environ['PATH']}",
                     CMAKE_TOOLCHAIN_FILE=str(SCRATCH / "cheap.cmake"), DESTDIR=str(SCRATCH / "root"),
                     CPATH=str(PREFIX / "include"), LIBRARY_PATH=str(PREFIX / "lib"),
                     LD_LIBRARY_PATH=str(SCRATCH / "loader"))

        self.assertTrue((SOURCES / "build/walkthrough.png").is_file())
        self.assertTrue((SCRATCH / "loader/libvrcollide.so").is_file())
        # The ray meets the apex, which four triangles share. A tie goes to the lowest index.
        self.assertEqual(output.splitlines()[-1], "The ray hits triangle 0 of 6 at (2, 3, 2).")
        self.assertEqual(blocks("text"), output.splitlines(keepends=True)[-1:])


if __name__ == "__main__":
    skip_without("bash", "cc", "cmake", "xvfb-run")
    unittest.main(argv=sys.argv[:1])
