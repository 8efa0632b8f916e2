#!/usr/bin/env python3
"""Compiles a skeleton script to the text that vrc_skeleton_load() reads."""

import argparse
import contextlib
import sys
from pathlib import Path

from skeleton_kit import output_file, script
from skeleton_kit.server import Server

SIGNATURE = rb"(?i)(?:\A|\xef\xbb\xbf|[\r\n])[ \t]*skeleton[ \t]+\d"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("script", help="a Python file that assigns a Skeleton to `skeleton`")
    parser.add_argument("-o", "--output", type=Path, help="the file to write; by default standard output")
    parser.add_argument("--serve", action="store_true", help="answer a running program, as the rally asks")
    arguments = parser.parse_args()
    if arguments.serve:
        Server(arguments.script).run()
        return
    try:
        with contextlib.redirect_stdout(sys.stderr):
            _, text = script.load(arguments.script)
    except (Exception, SystemExit) as error:
        sys.exit(script.describe(error, arguments.script))
    try:
        if arguments.output:
            output_file.save(arguments.output, text.encode(), "a skeleton file", SIGNATURE)
        else:
            sys.stdout.buffer.write(text.encode())
            sys.stdout.flush()
    except OSError as error:
        sys.exit(f"compile_skeleton.py: {error}")


if __name__ == "__main__":
    main()
