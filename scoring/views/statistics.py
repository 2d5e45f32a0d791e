"""The standings, the partnerships and each player's figures."""

from collections.abc import Sequence
from urllib.parse import urlencode
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from scoring.access import Request, require_member
from scoring.display.charts import Chart, rating_chart
from scoring.forms.filters import GAME_CHOICES, PeriodForm
from scoring.models import Club, Role
from scoring.models.matches import MatchQuerySet
from scoring.rules import reading
from scoring.rules.games import GAMES
from scoring.rules.reading import Json, Refusal
from scoring.rules.table import Table
from scoring.stats import ratings
from scoring.stats.pairing import most_even
from scoring.stats.tables import ORDERS, Standing, Statistics, ranked

from .players import require_player

_ROWS_A_PAGE = 40
_PARTNERSHIPS_SHOWN = 6
_LEADERS_CHARTED = 4


@require_safe
def standings(request: Request) -> HttpResponse:
    club = require_member(request, Role.WATCH).club
    stats, context = _chosen(request, club, club.matches.visible())
    order = request.GET.get("order", "")
    if order not in ORDERS:
        order = "won" if stats.since or stats.until else "rating"
    rows = stats.standings(order)
    leaders = sorted(rows, key=ORDERS["rating"])[:_LEADERS_CHARTED]
    partnerships = stats.partnerships()
    has_rubbers = any(row.tally.rubbers for row in rows)
    context |= {
        "order": order,
        "page": Paginator(ranked(rows, order), _ROWS_A_PAGE).get_page(request.GET.get("page")),
        "has_deals": any(row.tally.deals for row in rows),
        "has_rubbers": has_rubbers,
        "deal_columns": 1 + len(stats.feats) + has_rubbers,
        "partnerships": partnerships[:_PARTNERSHIPS_SHOWN],
        "more_partnerships": len(partnerships) > _PARTNERSHIPS_SHOWN,
        "chart": _chart(leaders),
    }
    return render(request, "players/standings.html", context)


@require_safe
def partnerships(request: Request) -> HttpResponse:
    club = require_member(request, Role.WATCH).club
    stats, context = _chosen(request, club, club.matches.visible())
    page = Paginator(stats.partnerships(), _ROWS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "players/partnerships.html", context | {"page": page})


@require_safe
def player(request: Request, player_id: UUID) -> HttpResponse:
    found = require_player(request, player_id, Role.WATCH)
    if found.merged_into:
        return redirect(found.merged_into)
    stats, context = _chosen(request, found.club, found.club.matches.visible().seating(found))
    row = stats.standing(found)
    context |= {
        "player": found,
        "row": row,
        "partnerships": stats.partnerships(found),
        "rivals": stats.rivals(found),
        "chart": _chart([row] if row else []),
    }
    return render(request, "players/player.html", context)


@require_safe
def even_sides(request: Request, game: str) -> HttpResponse:
    """The offer under the new-match form. It is empty until the form holds a whole table."""
    club = require_member(request, Role.SCORE).club
    try:
        names = tuple(reading.name(name) for name in request.GET.getlist("player"))
        ways = {str(layout.sides): layout.sides for layout in GAMES[game].layouts}
        layout = GAMES[game].layout_for(len(names), ways.get(request.GET.get("sides", ""), 0))
    except Refusal:
        return HttpResponse()
    different = len({reading.name_key(name) for name in names}) == len(names)
    pairing = most_even(club, game, Table(layout, names)) if different else None
    return render(request, "players/even.html#offer", {"pairing": pairing})


def _chosen(request: Request, club: Club, matches: MatchQuerySet) -> tuple[Statistics, Json]:
    """The game and period in the address. With no game, that of the latest of these results."""
    form = PeriodForm(request.GET)
    played = matches.filter(outcome__isnull=False).newest_first().values_list("game", flat=True)
    game = form.chosen("game") or played.first() or next(iter(GAMES))
    stats = Statistics(club, game, *form.period)
    scope = {"game": game, "since": stats.since, "until": stats.until}
    return stats, {
        "form": form,
        "stats": stats,
        "games": GAME_CHOICES,
        "scope": urlencode({key: value for key, value in scope.items() if value}),
        "start": ratings.START,
        "provisional_under": ratings.PROVISIONAL_UNDER,
    }


def _chart(rows: Sequence[Standing]) -> Chart | None:
    """None until there are two evenings to draw a line between."""
    histories = [(row.player.name, row.rating.history()) for row in rows if row.rating.matches]
    drawable = any(len(history) > 1 for _, history in histories)
    return rating_chart(histories, ratings.START) if drawable else None
