"""Which results are wanted, as the address gives it, and the form for a season."""

from dataclasses import dataclass
from datetime import date
from urllib.parse import urlencode

from django import forms
from django.http import QueryDict
from django.utils import timezone

from scoring.models import Club, Season, Status
from scoring.models.matches import MatchQuerySet

from .base import TapForm
from .filters import PeriodForm, _day

_NO_SEASON = "That season is not in this club. It may have been removed."


@dataclass(frozen=True)
class Span:
    """An evening, a period or a season. Both ends are included, and either may be open."""

    since: date | None = None
    until: date | None = None
    season: Season | None = None

    @property
    def evening(self) -> date | None:
        return self.since if self.since == self.until and not self.season else None

    @property
    def dates(self) -> str:
        since, until = (day and f"{day.day} {day:%B %Y}" for day in (self.since, self.until))
        if since and until:
            return f"{self.since:%A} {since}" if since == until else f"{since} to {until}"
        return f"Since {since}" if since else f"Up to {until}" if until else "All time"

    @property
    def title(self) -> str:
        return self.season.name if self.season else self.dates

    @property
    def query(self) -> dict[str, object]:
        if self.season:
            return {"season": self.season.uuid}
        if self.evening:
            return {"day": self.evening}
        return {"since": self.since or "", "until": self.until or ""}

    def of(self, matches: MatchQuerySet) -> MatchQuerySet:
        return matches.filter(day__range=(self.since or date.min, self.until or date.max))


class ResultsForm(PeriodForm):
    day = _day("evening’s")
    match = forms.UUIDField(required=False, error_messages={"invalid": "That is not a match."})
    season = forms.UUIDField(required=False, error_messages={"invalid": _NO_SEASON})
    everyone = forms.BooleanField(required=False)
    history = forms.CharField(required=False)

    def __init__(self, data: QueryDict, club: Club) -> None:
        super().__init__(data)
        self.club = club

    def clean_season(self) -> Season | None:
        if not (wanted := self.cleaned_data["season"]):
            return None
        if season := self.club.seasons.filter(uuid=wanted).first():
            return season
        raise forms.ValidationError(_NO_SEASON)

    def matches(self) -> MatchQuerySet:
        matches, game = self.club.matches.visible(), self.chosen("game")
        return matches.filter(game=game) if game else matches

    def finished(self) -> MatchQuerySet:
        return self.matches().filter(status=Status.FINISHED).newest_first()

    def span(self) -> Span:
        """Dates left blank mean all time. With none named, it is the latest evening."""
        if season := self.chosen("season"):
            return Span(season.first_day, season.last_day, season)
        if not self.chosen("day") and {"since", "until"} & self.data.keys():
            return Span(*self.period)
        latest = self.finished().values_list("day", flat=True)
        day = self.chosen("day") or latest.first() or timezone.localdate()
        return Span(day, day)

    @property
    def kept(self) -> dict[str, str]:
        """What stays as other dates are chosen. `match` and `history` are the way back."""
        names = ("game", "everyone", "match", "history")
        return {name: self.data[name] for name in names if self.chosen(name)}

    def address(self, span: Span, **changes: object) -> str:
        kept = self.kept | changes
        return f"?{urlencode(span.query | {key: value for key, value in kept.items() if value})}"


class SeasonForm(TapForm):
    """The action judges the name, and whether the dates are there and in order."""

    name = forms.Field(required=False)
    since = _day("first")
    until = _day("last")
