"""The window during a load. A script stands in for IfcConvert, and runs until the test lets it fail."""

import os
import signal
import subprocess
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
MESH = """Mesh { 3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;; MeshMaterialList { 1; 1; 0;
Material { 1;1;1;1;; 0; 0;0;0;; 0;0;0;; TextureFilename { "%s"; } } } }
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


def test_the_close_button_ends_the_conversion(window, folder):
    display.close_window(window.id)
    assert window.wait_for_end(0) == ""


def test_a_signal_ends_the_conversion(window, folder):
    window.send_signal(signal.SIGTERM)
    assert window.wait_for_end(-signal.SIGTERM) == ""


def test_a_late_error_is_reported(window, folder):
    (folder / "go").touch()
    assert "exit code 3: no good" in window.wait_for_end(1)


def check_quitting_during_the_upload(folder, quit_window):
    """The upload warns of each empty texture, so it waits while the warnings are not read."""
    names = [f"{i:0200}.png" for i in range(1000)]
    for name in names:
        (folder / name).touch()
    (folder / "a.x").write_text("xof 0303txt 0032\n" + "".join(MESH % name for name in names))
    (folder / "a.world").write_text("world 1\nmodel a a.x\nobject a\nstart position 0 0 5\n")
    with subprocess.Popen([PROGRAM, "--size", "64x48", folder / "a.world"], env=display.environment,
                          text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        try:
            assert any("cannot read" in line for line in process.stdout)
            window = display.xdotool("search", "--sync", "--onlyvisible", "--name", "walkthrough").strip()
            display.xdotool("windowfocus", "--sync", window)
            quit_window(window)
            time.sleep(0.2)  # The window reads its events 20 times a second.
            rest = process.stdout.read()
            assert process.wait(TIMEOUT) == 0 and rest.count("cannot read") < len(names) / 2, rest[-500:]
        finally:
            process.kill()


with Display() as display:
    with tempfile.TemporaryDirectory() as name:
        check_quitting_during_the_upload(Path(name), display.close_window)
        check_quitting_during_the_upload(Path(name), lambda _: display.xdotool("key", "Escape"))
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
