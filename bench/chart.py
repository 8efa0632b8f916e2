#!/usr/bin/env python3
"""Draws the benchmarks' mean speed ratios as an SVG bar chart. It needs matplotlib."""

import argparse
import csv
import io
import math
import sys
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

import matplotlib
from matplotlib.figure import Figure

sys.path.append(str(Path(__file__).resolve().parents[1] / "examples/rally"))
from skeleton_kit.output_file import save  # noqa: E402

# Names are written as plain SVG text, never read as mathematics. The same figures give the same file.
STYLE = {"text.parse_math": False, "text.usetex": False, "svg.fonttype": "none", "svg.hashsalt": "chart"}


class Bar(NamedTuple):
    key: str  # CASE/VARIANT/PEER
    label: str
    ratio: float


def read_bars(path: Path) -> Iterator[Bar]:
    with path.open(newline="", encoding="utf-8-sig") as file:
        rows = csv.DictReader(file, restval="")
        try:
            for row in (row for row in rows if row["scene"] == "mean"):
                case, variant, peer = row["case"], row["variant"], row["contender"]
                ratio = float(row["ratio"])
                if not 0 < ratio < math.inf:
                    raise ValueError(f"the ratio {ratio} is not a positive number")
                work = case if variant in ("all", case) else f"{case}, {variant}"
                yield Bar(f"{case}/{variant}/{peer}", f"{work} against {peer}", ratio)
        except KeyError as column:
            raise ValueError(f"{path}:1: no column named {column}")
        except (ValueError, csv.Error) as error:
            raise ValueError(f"{path}:{rows.line_num}: {error}")


def choose(bars: list[Bar], patterns: list[str]) -> Iterator[Bar]:
    for pattern in patterns:
        matches = [bar for bar in bars if fnmatchcase(bar.key, pattern)]
        if not matches:
            raise ValueError(f"no mean matches {pattern!r}")
        yield from matches


def draw(bars: list[Bar], title: str, output: Path) -> None:
    matplotlib.rcParams.update(STYLE)
    figure = Figure(figsize=(6, 0.5 + 0.3 * len(bars)))
    axes = figure.add_subplot(title=title)
    drawn = axes.barh(range(len(bars)), [bar.ratio - 1 for bar in bars], left=1,
                      tick_label=[bar.label for bar in bars],
                      color=["#2a7ab0" if bar.ratio >= 1 else "#c8553d" for bar in bars])
    axes.bar_label(drawn, [f"{bar.ratio:.3g}x" for bar in bars], padding=3)
    axes.set_xscale("log", base=2)
    axes.xaxis.set_major_formatter("{x:g}x")
    axes.axvline(1, color="black", linewidth=0.8)
    axes.margins(0.15, 0.02)
    axes.invert_yaxis()
    svg = io.BytesIO()
    figure.savefig(svg, format="svg", bbox_inches="tight", metadata={"Date": None})
    save(output, svg.getvalue(), "an SVG file", rb"<svg")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="CSV", help="written by a benchmark's --csv")
    parser.add_argument("-o", "--output", type=Path, required=True, help="the SVG file to write")
    parser.add_argument("--title", default="libvrcollide's speed over its peers'")
    parser.add_argument(
        "--only", action="append", metavar="CASE/VARIANT/PEER",
        help="a pattern such as 'closest/all/*robust'; repeat it to choose and order the bars")
    arguments = parser.parse_args()
    try:
        bars = [bar for path in arguments.files for bar in read_bars(path)]
        draw(list(dict.fromkeys(choose(bars, arguments.only or ["*"]))), arguments.title, arguments.output)
    except (OSError, ValueError) as error:
        sys.exit(f"chart.py: {error}")


if __name__ == "__main__":
    main()
