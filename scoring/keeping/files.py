"""Backup files: private to their owner, and either whole or absent."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from django.conf import settings
from django.utils import timezone


def own_folder() -> Path:
    """Where the backups go that Whist takes by itself."""
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(0o700, parents=True, exist_ok=True)
    return folder


def dated_name(folder: Path, label: str) -> Path:
    stem = f"{label}-{timezone.now():%Y-%m-%d-%H%M%S}"
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(path for name in names if not (path := folder / f"{name}.sqlite3").exists())


@contextmanager
def scratch_file(folder: Path) -> Iterator[Path]:
    handle, name = tempfile.mkstemp(dir=folder, prefix=".whist-", suffix=".part")
    os.close(handle)
    try:
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)
        Path(f"{name}-journal").unlink(missing_ok=True)


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """A scratch file that takes this name once it is complete and on the disk."""
    with scratch_file(path.parent) as scratch:
        yield scratch
        _flush(scratch, os.O_RDWR)
        scratch.replace(path)
    # Not every system can flush a folder.
    with suppress(OSError):
        _flush(path.parent, os.O_RDONLY)


def _flush(path: Path, mode: int) -> None:
    handle = os.open(path, mode)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
