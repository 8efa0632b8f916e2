"""The window during a load. A shell script stands in for IfcConvert, and runs until the test lets it fail."""

import os
import signal
import sys
import tempfile
import time
from pathlib import Path

from window import TIMEOUT, Display

PROGRAM = sys.argv[1]
IFC = """ISO-10303-21;
HEADER;
FILE_SCHEMA(('IFC4'));
ENDSEC;
DATA;
ENDSEC;
END-ISO-10303-21;
"""
CONVERTER = """#!/bin/sh
echo $$ >../../id.new && mv ../../id.new ../../id
until [ -e ../../go ]; do sleep 0.05; done
echo "no good"; exit 3
"""


def converter_id(folder):
    deadline = time.monotonic() + TIMEOUT
    while not (folder / "id").exists():
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return int((folder / "id").read_text())


def assert_nothing_is_left(folder, child):
    assert not list((folder / "tmp").iterdir())
    try:
        os.kill(child, 0)
    except ProcessLookupError:
        return
    raise AssertionError("the converter still runs")


def test_escape_ends_the_conversion(window, folder):
    window.xdotool("windowsize", "--sync", window.id, 400, 300)
    assert window.quit() == ""


def test_a_signal_ends_the_conversion(window, folder):
    window.send_signal(signal.SIGTERM)
    assert window.wait_for_end(-signal.SIGTERM) == ""


def test_a_late_error_is_reported(window, folder):
    (folder / "go").touch()
    assert "exit code 3: no good" in window.wait_for_end(1)


with Display() as display:
    for test in [value for name, value in globals().items() if name.startswith("test_")]:
        with tempfile.TemporaryDirectory() as name:
            scratch = Path(name)
            (scratch / "tmp").mkdir()
            (scratch / "a.ifc").write_text(IFC)
            (scratch / "IfcConvert").write_text(CONVERTER)
            (scratch / "IfcConvert").chmod(0o700)
            display.environment.update(PATH=f"{scratch}:{os.environ['PATH']}", TMPDIR=str(scratch / "tmp"))
            with display.start(PROGRAM, scratch / "a.ifc") as running:
                converter = converter_id(scratch)
                assert list((scratch / "tmp").iterdir())
                test(running, scratch)
            assert_nothing_is_left(scratch, converter)
