"""A program outside the checkout gets the library in each way that the manual names, and runs.

usage: test_package.py BUILD-FOLDER [TEST-CLASS]
"""

import json
import shutil
import sys
import tempfile
import unittest
from pathlib import Path

from project import CC, CMAKE, ROOT, copy_sources, run, skip_without

BUILD = Path(sys.argv[1])


class Outside(unittest.TestCase):
    """Works in a folder outside the checkout that holds the user's project."""

    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        shutil.copytree(Path(__file__).with_name("consumer"), cls.folder / "consumer")

    def assert_finds_floor(self, program, floor="floor.x", **environment):
        self.assertEqual(run(program, floor, cwd=self.folder / "consumer", **environment), "3.000\n")

    def build_with_cmake(self, name, how, where, *options):
        build = self.folder / name
        run(CMAKE, "-S", self.folder / "consumer", "-B", build, f"-DHOW={how}", f"-DWHERE={where}", *options)
        run(CMAKE, "--build", build, "--parallel", "2")
        self.assert_finds_floor(build / "with_shared")
        return build

    def assert_static_works(self, program):
        self.assertNotIn("libvrcollide", run("readelf", "--dynamic", program))
        self.assert_finds_floor(program)


class Packages(Outside):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        run(Path(CMAKE).with_name("cpack"), "--config", BUILD / "CPackConfig.cmake", "-B", cls.folder)
        [tarball] = cls.folder.glob("*.tar.gz")
        run("tar", "-xf", tarball, cwd=cls.folder)
        cls.prefixes = [cls.folder / tarball.name.removesuffix(".tar.gz")]
        if shutil.which("dpkg-shlibdeps"):
            [cls.deb] = cls.folder.glob("*.deb")
            run("dpkg-deb", "--extract", cls.deb, cls.folder / "deb")
            cls.prefixes.append(cls.folder / "deb/usr")
        cls.has_import = any((BUILD / "lib").glob("libvrcollide-import.so"))

    def libraries(self, prefix):
        return next(prefix.rglob("libvrcollide.so")).parent

    def compile(self, *options):
        run(CC, "consumer/main.c", *options, "-o", "program", cwd=self.folder)
        return self.folder / "program"

    def compile_with_pkg_config(self, prefix, query, *options):
        path = str(self.libraries(prefix) / "pkgconfig")
        flags = run("pkg-config", "--cflags", "--libs", *query, PKG_CONFIG_PATH=path)
        return self.compile(*options, *flags.split())

    def test_the_compiler_alone(self):
        for prefix in self.prefixes:
            program = self.compile(f"-I{prefix}/include", f"-L{self.libraries(prefix)}", "-lvrcollide")
            self.assert_finds_floor(program, LD_LIBRARY_PATH=str(self.libraries(prefix)))

    @unittest.skipUnless(shutil.which("pkg-config"), "pkg-config is not installed")
    def test_pkg_config(self):
        for prefix in self.prefixes:
            search = {"LD_LIBRARY_PATH": str(self.libraries(prefix))}
            self.assert_finds_floor(self.compile_with_pkg_config(prefix, ["vrcollide"]), **search)
            program = self.compile_with_pkg_config(prefix, ["--static", "vrcollide"], "-static")
            self.assert_static_works(program)
            if self.has_import:
                program = self.compile_with_pkg_config(prefix, ["vrcollide-import"], "-DWITH_IMPORT")
                self.assert_finds_floor(program, "floor.off", **search)

    def test_find_package(self):
        components = "static;import" if self.has_import else "static"
        for prefix in self.prefixes:
            build = self.build_with_cmake(f"for-{prefix.name}", "find_package", prefix,
                                          f"-DCOMPONENTS={components}")
            self.assert_static_works(build / "with_static")
            if self.has_import:
                self.assert_finds_floor(build / "with_import", "floor.off")

    def test_only_the_static_library_needs_zlib_to_link(self):
        arguments = ["no-zlib", "find_package", self.prefixes[0], "-DCMAKE_DISABLE_FIND_PACKAGE_ZLIB=ON"]
        self.build_with_cmake(*arguments)
        with self.assertRaisesRegex(AssertionError, 'component "static" is missing'):
            self.build_with_cmake(*arguments, "-DCOMPONENTS=static")

    @unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "there is no .deb here")
    def test_the_deb_names_what_it_needs(self):
        self.assertRegex(run("dpkg-deb", "--field", self.deb, "Depends"), r"libc6.*zlib1g")

    @unittest.skipUnless(shutil.which("xvfb-run"), "Xvfb is not installed")
    def test_the_examples_use_their_installed_data(self):
        built = {f"vrcollide-{folder.name}" for folder in (ROOT / "examples").iterdir()
                 if folder.is_dir() and (BUILD / "examples" / folder.name).is_file()}
        for prefix in self.prefixes:
            self.assertEqual({path.name for path in prefix.glob("bin/*")}, built)
            for data in prefix.glob("share/vrcollide/*"):
                with self.subTest(data):
                    self.assert_uses_data(prefix / f"bin/vrcollide-{data.name}", data)

    def assert_uses_data(self, program, data):
        command = ["env", "-u", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE=x11",
                   "xvfb-run", "--auto-servernum", program, "--frames", "1"]
        if data.name == "minimal":  # It has no window, and is told which model to load.
            command = [program, next(data.glob("*.x"))]
        run(*command, cwd=self.folder)
        # The checkout's copy is there too, so only spoiling the installed one shows which is read.
        for path in data.rglob("*"):
            if path.is_file():
                path.write_text("spoilt")
        with self.assertRaisesRegex(AssertionError, f"share/vrcollide/{data.name}"):
            run(*command, cwd=self.folder)


class Subproject(Outside):
    def make_repository(self):
        """A git repository of the sources as they are now, committed or not."""
        repository = self.folder / "repository"
        for name in "lib", "include", "examples", "tests", "bench":
            copy_sources(name, repository)
        shutil.copy(ROOT / "CMakeLists.txt", repository)
        git = ["git", "-C", repository, "-c", "user.name=test", "-c", "user.email="]
        run(*git, "init", "--initial-branch=main")
        run(*git, "add", ".")
        run(*git, "commit", "--no-verify", "--no-gpg-sign", "--message=Sources")
        return repository

    def assert_only_the_library_has_our_flags(self, build):
        for entry in json.loads((build / "compile_commands.json").read_text()):
            is_ours, words = "vrcollide-src" in entry["file"], entry["command"].split()
            contraction = [word for word in words if word.startswith("-ffp-contract")][-1]
            self.assertEqual(("-Og" in words, contraction == "-ffp-contract=off"), (is_ours, is_ours), entry)

    @unittest.skipUnless(shutil.which("git"), "git is not installed")
    def test_fetch_content_and_add_subdirectory(self):
        repository = self.make_repository()
        commit = run("git", "-C", repository, "rev-parse", "HEAD").strip()
        name = "game [old]"
        build = self.build_with_cmake(
            name, "FetchContent", repository.as_uri(), f"-DCOMMIT={commit}", "-DCMAKE_BUILD_TYPE=",
            "-DCMAKE_C_FLAGS=-D_DEFAULT_SOURCE -ffp-contract=fast", "-DCMAKE_UNITY_BUILD=ON",
            "-DCMAKE_C_FLAGS_RELEASE=-Og -DVRC_NO_FORCED_INLINING",  # These compile much sooner than -O3.
            "-DVRC_WARNINGS_AS_ERRORS=ON", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
        self.assert_only_the_library_has_our_flags(build)
        self.assert_static_works(build / "with_static")

        # It built the library alone, and looked for nothing but cglm and zlib.
        self.assertEqual({path.parent.name for path in build.glob("_deps/*-build/*/CMakeFiles")}, {"lib"})
        cache = (build / "CMakeCache.txt").read_text()
        self.assertNotRegex(cache, r"(?im)^\w*(assimp|glfw|cmocka|python|simde)")

        # The same two folders again, so that the library need not be compiled twice.
        (build / "with_shared").unlink()
        arguments = [name, "add_subdirectory", build / "_deps/vrcollide-src",
                     "-DCMAKE_DISABLE_FIND_PACKAGE_ZLIB=ON"]
        with self.assertRaisesRegex(AssertionError, "zlib was not found"):
            self.build_with_cmake(*arguments)
        self.build_with_cmake(*arguments, "-DVRC_USE_ZLIB=OFF")
        self.assertNotIn("libz", run("readelf", "--dynamic", build / "with_static"))


if __name__ == "__main__":
    skip_without("readelf")
    unittest.main(argv=[sys.argv[0], *sys.argv[2:]])
