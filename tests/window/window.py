"""Runs an example on a private X server, and drives it with real key presses and mouse moves."""

from __future__ import annotations

import ctypes
import os
import queue
import re
import shutil
import struct
import subprocess
import sys
import threading
import time
import zlib
from pathlib import Path
from typing import IO

WIDTH, HEIGHT = 320, 240
TIMEOUT = 60.0  # Seconds. Only a failing test waits this long.


class Display:
    """An Xvfb server, for a `with` block. The test is skipped where Xvfb or xdotool is missing."""

    def __enter__(self) -> Display:
        if not shutil.which("Xvfb") or not shutil.which("xdotool"):
            print("skipped: Xvfb and xdotool are needed")
            sys.exit(77)
        # The server picks a free number, and prints it when it is ready.
        command = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "640x480x24"]
        self._server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        assert self._server.stdout
        number = self._server.stdout.readline().strip()
        assert number, "Xvfb did not start"
        self.environment = {**os.environ, "DISPLAY": f":{number}", "XDG_SESSION_TYPE": "x11"}
        self.environment.pop("WAYLAND_DISPLAY", None)
        # Mesa leaves blocks behind in a driver that is unloaded before a leak checker can name it.
        self.environment["ASAN_OPTIONS"] = os.environ.get("ASAN_OPTIONS", "") + ":detect_leaks=0"
        return self

    def __exit__(self, *_: object) -> None:
        self._server.terminate()
        self._server.communicate()

    def xdotool(self, *words: object) -> str:
        return subprocess.run(["xdotool", *map(str, words)], env=self.environment, check=True, text=True,
                              stdout=subprocess.PIPE, timeout=TIMEOUT).stdout

    def close_window(self, window: str) -> None:
        """Sends what a window manager sends for the close button."""
        x11 = ctypes.CDLL("libX11.so.6")
        x11.XOpenDisplay.restype = ctypes.c_void_p
        connection = ctypes.c_void_p(x11.XOpenDisplay(self.environment["DISPLAY"].encode()))
        protocols, delete = (x11.XInternAtom(connection, name, 0)
                             for name in (b"WM_PROTOCOLS", b"WM_DELETE_WINDOW"))
        client_message = struct.pack("iLiPLLil", 33, 0, 1, 0, int(window), protocols, 32, delete)
        x11.XSendEvent(connection, ctypes.c_ulong(int(window)), 0, ctypes.c_long(0),
                       client_message.ljust(192, b"\0"))
        x11.XCloseDisplay(connection)

    def run(self, program: str | Path, *arguments: object, status: int = 0, cwd: Path | None = None) -> str:
        """Runs an example to its end in a small window, and returns all that it printed."""
        result = subprocess.run(_command(program, arguments), env=self.environment, cwd=cwd, errors="replace",
                                stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=4 * TIMEOUT)
        assert result.returncode == status, f"exited with {result.returncode}:\n{result.stdout}"
        return result.stdout

    def start(self, program: str | Path, *arguments: object) -> Window:
        """Starts an example in a small window that has the keyboard, for a `with` block."""
        return Window(self, _command(program, arguments))


class Window:
    """A running example. It must flush the lines that a test waits for."""

    def __init__(self, display: Display, command: list[str]) -> None:
        self.xdotool = display.xdotool
        self.output = ""
        self._lines: queue.Queue[str] = queue.Queue()
        self._name = Path(command[0]).name
        self._process = subprocess.Popen(command, env=display.environment, errors="replace",
                                         stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        threading.Thread(target=self._read, args=(self._process.stdout,), daemon=True).start()

    def _read(self, stream: IO[str]) -> None:
        with stream:
            for line in stream:
                self._lines.put(line)
        self._lines.put("")

    def __enter__(self) -> Window:
        try:
            self.id = self.xdotool("search", "--sync", "--onlyvisible", "--name", self._name).split()[0]
            self.xdotool("mousemove", "--window", self.id, "--polar", 0, 0, "windowfocus", self.id)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.wait()

    def tap(self, *keys: str) -> None:
        self.xdotool("key", *keys)

    def press(self, *keys: str) -> None:
        self.xdotool("keydown", *keys)

    def release(self, *keys: str) -> None:
        self.xdotool("keyup", *keys)

    def _next_line(self, deadline: float) -> str:
        try:
            line = self._lines.get(timeout=max(deadline - time.monotonic(), 0))
        except queue.Empty:
            raise AssertionError(f"gave up waiting; it printed:\n{self.output}") from None
        self.output += line
        return line

    def wait_for(self, pattern: str) -> re.Match[str]:
        """Reads on to the next line in which a regular expression is found."""
        deadline = time.monotonic() + TIMEOUT
        while line := self._next_line(deadline):
            if match := re.search(pattern, line):
                return match
        raise AssertionError(f"it ended without printing {pattern!r}:\n{self.output}")

    def quit(self, key: str = "Escape") -> str:
        """Ends the example with a key, checks its status, and returns all that it printed."""
        self.tap(key)
        return self.wait_for_end(0)

    def send_signal(self, number: int) -> None:
        self._process.send_signal(number)

    def wait_for_end(self, status: int) -> str:
        deadline = time.monotonic() + TIMEOUT
        while self._next_line(deadline):
            pass
        assert self._process.wait(TIMEOUT) == status, self.output
        return self.output


def png_pixel(path: Path, x: int, y: int) -> tuple[int, ...]:
    """A pixel of a screenshot, which is 8-bit RGB in one chunk."""
    data = path.read_bytes()
    size = 3 * struct.unpack_from(">I", data, 16)[0]
    filtered = zlib.decompressobj().decompress(data[data.index(b"IDAT") + 4:])
    row = [0] * (3 + size)
    for start in range(0, (y + 1) * (size + 1), size + 1):
        above, row = row, [0, 0, 0]
        for i, byte in enumerate(filtered[start + 1:start + 1 + size]):
            left, up, corner = row[i], above[i + 3], above[i]
            paeth = min(left, up, corner, key=lambda near: abs(left + up - corner - near))
            row.append((byte + (0, left, up, (left + up) // 2, paeth)[filtered[start]]) % 256)
    return tuple(row[3 * x + 3:3 * x + 6])


def _command(program: str | Path, arguments: tuple[object, ...]) -> list[str]:
    return [str(program), "--size", f"{WIDTH}x{HEIGHT}", *map(str, arguments)]
