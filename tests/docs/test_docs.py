"""The code in README.md and docs/ compiles, what the pages link to and name exists, and the index of
calls is complete.

Each ```c block is a file of its own, after the includes below. One with a main() is linked too.

usage: test_docs.py SHARED [IMPORT]
"""

import re
import sys
import tempfile
import unittest
from pathlib import Path

from project import CC, HEADERS, IMPORT_HEADER, INCLUDE, ROOT, STRICT, declared_functions, run, source_files

LIBRARIES = sys.argv[1:]
PAGES = sorted([*ROOT.glob("README.md"), *(ROOT / "docs").rglob("*.md")])
PRELUDE = "#include <vrcollide/vrcollide.h>\n#include <math.h>\n#include <stdio.h>\n"
BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.M | re.S)


def text_of(page):
    return page.read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", text_of(page)), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def link_works(page, link):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or target.suffix != ".md" or anchor in anchors(target))


def can_link(code):
    needs_import = any(name in code for name in declared_functions([IMPORT_HEADER]))
    return re.search(r"\bint main\(", code) and (len(LIBRARIES) > 1 or not needs_import)


class Docs(unittest.TestCase):
    maxDiff = None

    def test_the_code_compiles(self):
        blocks = [(page, match) for page in PAGES for match in BLOCK.finditer(text_of(page))
                  if match[1] == "c"]
        self.assertTrue(blocks)
        for page, match in blocks:
            line = match.string.count("\n", 0, match.start(2)) + 1
            with self.subTest(f"{page.name}:{line}"), tempfile.TemporaryDirectory() as scratch:
                rest = ["-x", "none", *LIBRARIES, "-lm"] if can_link(match[2]) else ["-c"]
                run(CC, "-std=c11", *STRICT, "-Wno-unused-function", f"-I{INCLUDE}", "-x", "c", "-", *rest,
                    "-o", Path(scratch, "block"), stdin=f'{PRELUDE}#line {line} "{page}"\n{match[2]}')

    def test_the_links_lead_somewhere(self):
        broken = [f"{page.name}: {link}" for page in PAGES
                  for link in re.findall(r"\]\(([^)\s:]+)\)", BLOCK.sub("", text_of(page)))
                  if not link_works(page, link)]
        self.assertEqual(broken, [])

    def test_the_names_exist(self):
        files = [*HEADERS, *source_files("lib"), ROOT / "CMakeLists.txt", ROOT / "tests" / "run",
                 *(path for path in source_files("tests") if path.suffix in (".txt", ".c", ".h"))]
        name = r"\b(?:vrc|VRC)_\w*[^\W_]\b"  # One that ends in an underscore stands for a family.
        known = {word for path in files for word in re.findall(name, text_of(path))}
        unknown = [f"{page.name}: {word}" for page in PAGES for word in re.findall(name, text_of(page))
                   if word not in known]
        self.assertEqual(unknown, [])

    def test_the_index_lists_every_call_under_its_header(self):
        sections = re.findall(r"^## (\S+)\n(.*?)(?=^## |\Z)", text_of(ROOT / "docs/calls.md"), re.M | re.S)
        listed = [f"{header}: {name}" for header, text in sections
                  for name in re.findall(r"`(vrc_\w+)`", text)]
        declared = [f"{header.name}: {name}" for header in HEADERS for name in declared_functions([header])]
        self.assertCountEqual(declared, listed, "First is the headers, and second is docs/calls.md.")

    def test_the_readme_shows_the_program_that_it_compiles(self):
        shown = [code for language, code in BLOCK.findall(text_of(ROOT / "README.md")) if language == "c"]
        self.assertIn(text_of(ROOT / "examples/minimal/main.c"), shown)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
