"""An evening's play may run past midnight."""

from datetime import date, datetime, time, timedelta

from django.db.models import Q

from scoring.models import Club, Match, Revision

MORNING = time(4)
_DAY = timedelta(days=1)


def evening_of(match: Match) -> date:
    return match.day - _DAY if match.pk in _carried_over(match.club, match.day) else match.day


def evening_for(club: Club, day: date) -> date:
    """That day, unless all its matches belong to the evening before."""
    late = _carried_over(club, day)
    only_late = late and not club.matches.visible().filter(day=day).exclude(pk__in=late).exists()
    return day - _DAY if only_late else day


def on_evening(club: Club, day: date) -> Q:
    late = _carried_over(club, day + _DAY) if day < date.max else []
    return Q(day=day) & ~Q(pk__in=_carried_over(club, day)) | Q(pk__in=late)


def _carried_over(club: Club, day: date) -> list[int]:
    """The matches of this day's small hours, if there was play on the evening before."""
    if not (early := _small_hours(club, day)):
        return []
    before = club.matches.visible().filter(day=day - _DAY)
    return early if before.exclude(pk__in=_small_hours(club, day - _DAY)).exists() else []


def _small_hours(club: Club, day: date) -> list[int]:
    """A date that somebody stated is taken at its word."""
    if day in (date.min, date.max):
        return []
    early = club.matches.visible().filter(
        day=day, played_at__lt=datetime.combine(day, MORNING, club.zone)
    )
    undated = Revision.objects.latest_in(club).filter(match__in=early, played_on=None)
    return list(undated.values_list("match", flat=True))
