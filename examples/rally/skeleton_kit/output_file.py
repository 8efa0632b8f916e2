"""Writes a file without risk to the one that it replaces. The project's other Python programs use it too."""

import os
import re
import shutil
import tempfile
from pathlib import Path

START_SIZE = 65536


def save(path: Path, content: bytes, kind: str, signature: bytes) -> None:
    """Writes a temporary file beside the target and renames it, so a failure leaves the old file whole.

    An existing file must be empty, or have a match for the regular expression `signature` near its start.
    `kind` names such a file in the error, as in "a skeleton file". A symbolic link is followed. A pipe or a
    device is written directly. Every failure is an OSError that names the path.
    """
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(content)
            return
        if path.exists():
            with path.open("r+b") as old:
                start = old.read(START_SIZE)
            if start and not re.search(signature, start):
                raise FileExistsError(f"it exists and is not {kind}")
        _replace(Path(os.path.realpath(path)), content)
    except OSError as error:
        raise OSError(f"cannot write {path}: {error.strerror or error}") from None


def _replace(target: Path, content: bytes) -> None:
    with tempfile.TemporaryDirectory(prefix=".saving-", dir=target.parent) as folder:
        temporary = Path(folder, "new")
        with temporary.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, temporary)
        temporary.replace(target)
