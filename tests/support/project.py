"""What the scripts that check the build and the sources share."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
INCLUDE = ROOT / "include"
HEADERS = sorted((INCLUDE / "vrcollide").glob("*.h"))
IMPORT_HEADER = INCLUDE / "vrcollide" / "import.h"
LIBRARY_HEADERS = [header for header in HEADERS if header != IMPORT_HEADER]
CC = os.environ.get("CC", "cc")
CMAKE = os.environ.get("CMAKE", "cmake")
GENERATED = {"__pycache__", "build", "dist", "node_modules"}
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]


def run(*command: str | Path, stdin: str = "", cwd: Path | None = None, **environment: str) -> str:
    """Returns a command's output. When it fails, so does the test, with all that it printed."""
    result = subprocess.run(command, input=stdin, cwd=cwd, env={**os.environ, "LC_ALL": "C", **environment},
                            capture_output=True, encoding="utf-8", errors="replace")
    if result.returncode != 0:
        words = " ".join(map(str, command))
        raise AssertionError(f"{words}\nexited with {result.returncode}:\n{result.stdout}{result.stderr}")
    return result.stdout


def skip_without(*programs: str) -> None:
    for program in programs:
        if not shutil.which(program):
            print(f"skipped: {program} is not installed")
            sys.exit(77)


def source_files(folder: str) -> list[Path]:
    """The files under a folder of the project, but for those that a build or npm put there."""
    found: list[Path] = []
    for parent, folders, names in os.walk(ROOT / folder):
        folders[:] = set(folders) - GENERATED
        found += [Path(parent, name) for name in names]
    return sorted(found)


def copy_sources(folder: str, destination: Path) -> None:
    shutil.copytree(ROOT / folder, destination / folder, ignore=shutil.ignore_patterns(*GENERATED))


def code_of(path: Path) -> str:
    """A C file without its comments."""
    return re.sub(r"/\*.*?\*/|//[^\n]*", " ", path.read_text(encoding="utf-8"), flags=re.S)


def declared_functions(headers: list[Path]) -> set[str]:
    """The functions that headers declare, whether or not they are marked for export."""
    return {name for header in headers for name in re.findall(r"\b(vrc_\w+)\s*\((?!\*)", code_of(header))}


def sized_structs(headers: list[Path]) -> set[str]:
    """The structs that start with struct_size."""
    pattern = r"struct (\w+)\s*\{\s*uint32_t struct_size;"
    return {name for header in headers for name in re.findall(pattern, code_of(header))}
