"""Keeping an uploaded file between its preview and its import, where any process can find it."""

import json
import re
import secrets
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from django.conf import settings

from scoring.actions._progress import reported
from scoring.models import Club
from scoring.rules.reading import Refusal

KEPT_SECONDS = 60 * 60
KEPT_A_CLUB = 3


def keep(club: Club, chunks: Iterable[bytes]) -> str:
    """Returns the token that finds the file again, in this club only."""
    token = secrets.token_hex(16)
    try:
        _folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        sweep()
        _make_room(club)
        with _path(club, token).open("xb") as file:
            file.writelines(chunks)
    except OSError:
        forget(club, token)
        raise
    return token


def reopen(club: Club, token: str) -> IO[bytes]:
    with suppress(OSError):
        return _path(club, token).open("rb")
    raise Refusal(
        "That file is no longer waiting here. Choose it again: nothing is ever imported twice."
    )


def forget(club: Club, token: str) -> None:
    with suppress(OSError):
        _path(club, token).unlink()


def sweep() -> None:
    # Another process may be sweeping too.
    with suppress(OSError):
        for path in _folder().iterdir():
            if time.time() - path.stat().st_mtime > KEPT_SECONDS:
                path.unlink()


@contextmanager
def _watched(club: Club) -> Iterator[None]:
    """Leave word of how far the work has come, for `_progress` to find in any process."""
    path = _folder() / f"progress-{club.uuid}"

    def tell(words: str, percent: int | None) -> None:
        with suppress(OSError):
            path.write_text(json.dumps([words, percent]))

    try:
        with reported(tell, every=0.3):
            yield
    finally:
        with suppress(OSError):
            path.unlink()


def _progress(club: Club) -> tuple[str, int | None]:
    with suppress(OSError, ValueError):
        words, percent = json.loads((_folder() / f"progress-{club.uuid}").read_text())
        return words, percent
    return "", None


def _make_room(club: Club) -> None:
    with suppress(OSError):
        theirs = sorted(_folder().glob(f"{club.uuid}-*"), key=lambda path: -path.stat().st_mtime)
        for path in theirs[KEPT_A_CLUB - 1 :]:
            path.unlink()


def _folder() -> Path:
    return Path(settings.DATA_DIR) / "uploads"


def _path(club: Club, token: str) -> Path:
    if not re.fullmatch(r"[0-9a-f]{32}", token):
        raise FileNotFoundError
    return _folder() / f"{club.uuid}-{token}"
