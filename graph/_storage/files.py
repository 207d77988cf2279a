"""Writes that a crash leaves either done or undone."""

import hashlib
import os
from pathlib import Path

PARTIAL = ".partial"


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def write_whole(file: Path, data: bytes) -> None:
    """Replace `file`. The caller holds the exclusive lock, so one scratch name is enough."""
    scratch = file.with_name(PARTIAL)
    try:
        with scratch.open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        scratch.replace(file)
    finally:
        scratch.unlink(missing_ok=True)
    _sync_folder(file.parent)


def _sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
