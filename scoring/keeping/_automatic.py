"""The backups that Whist takes as it serves: one as each day's use begins, and the latest."""

import logging
import re
from contextlib import closing, suppress
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path

from django.conf import settings
from django.db import connection

from scoring._activity import activity
from scoring.models import Club, Player
from scoring.rules.reading import Refusal

from . import backups, files

logger = logging.getLogger(__name__)

DAYS_KEPT = 14
RENEWED_AFTER = 10 * 60

# Only these very names are ever removed, so a copy or a renamed one is safe.
_DAILY = re.compile(r"daily-\d{4}-\d\d-\d\d\.sqlite3")
_LATEST = "latest.sqlite3"
_ABANDONED_AFTER = 24 * 60 * 60


class AutomaticBackups:
    def __init__(self, now: float) -> None:
        self._looked_at = self._day_ends = self._retry_at = 0.0
        self._copied_at = now
        # Starting counts as use, so the day's backup comes before the day's first mistake.
        activity.visited_at = now

    def tick(self, now: float) -> None:
        new_day = activity.visited_at >= max(self._looked_at, self._day_ends)
        stale = activity.entered_at >= self._copied_at and now >= self._copied_at + RENEWED_AFTER
        if now < self._retry_at or not (new_day or stale):
            return
        try:
            with closing(connection), backups.refusing("No backup was taken"):
                if new_day:
                    self._begin_day(now)
                else:
                    backups.back_up(files.own_folder() / _LATEST)
                    self._copied_at = now
        except Refusal as fault:
            logger.warning("%s", fault)
            activity.backup_fault, self._retry_at = str(fault), now + RENEWED_AFTER
        else:
            activity.backup_fault = ""

    def _begin_day(self, now: float) -> None:
        # Empty backups must not push out those of a database that has been lost.
        if Player.objects.exists():
            home = Club.objects.filter(is_home=True).first()
            zone = home.zone if home else UTC
            today = datetime.fromtimestamp(now, zone).date()
            _take_daily(today, now)
            self._day_ends = datetime.combine(today + timedelta(days=1), time(), zone).timestamp()
        self._looked_at = now


def last_taken() -> datetime | None:
    with suppress(OSError):
        folder = settings.DATA_DIR / "backups"
        if times := [path.stat().st_mtime for path in (*_dailies(folder), *folder.glob(_LATEST))]:
            return datetime.fromtimestamp(max(times), UTC)
    return None


def _take_daily(today: date, now: float) -> None:
    folder = files.own_folder()
    path = folder / f"daily-{today}.sqlite3"
    if path.exists():
        return
    backups.back_up(path)
    # Whatever the clock has done, the one just taken stays.
    for old in [each for each in _dailies(folder) if each != path][: 1 - DAYS_KEPT]:
        old.unlink(missing_ok=True)
    # Whist stops at once when it is told to, even halfway through a copy.
    for scrap in folder.glob(".whist-*.part*"):
        if now - scrap.stat().st_mtime > _ABANDONED_AFTER:
            scrap.unlink(missing_ok=True)


def _dailies(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if _DAILY.fullmatch(path.name))
