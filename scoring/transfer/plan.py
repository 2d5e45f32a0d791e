"""What importing a file would do to a club. Working it out stores nothing."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from uuid import UUID
from zoneinfo import ZoneInfo

from scoring.actions.bulk import PastMatch
from scoring.drives._past import Person
from scoring.models import Club, MatchState, Season
from scoring.rules.reading import Refusal, name_key
from scoring.rules.table import in_sides
from scoring.rules.words import counted, listed

from . import limits
from ._people import people_in
from ._placing import DayRow, moments_of_new
from ._unseen_letters import folded_names
from .former_names import keeping_apart, names_now
from .incoming import Contents, Source, latest_state
from .lookalikes import Lookalikes
from .remarks import Findings
from .repeats import Held, Holdings, marks_of

SHOWN = 20


@dataclass(frozen=True, slots=True)
class _Seen:
    """The little that is kept of each match in a file."""

    marks: list[UUID]
    names: tuple[str, ...]
    day: date
    # Of the finished games.
    totals: tuple[tuple[int, ...], ...]
    source: Source | None
    marks_on_other_days: tuple[UUID, ...]
    played_at: datetime
    # `names` began the match. These have its stand-ins and any who sat out as well.
    members: tuple[str, ...]
    guests: tuple[str, ...]

    @property
    def keys(self) -> list[str]:
        return list(dict.fromkeys(map(name_key, self.names)))


@dataclass(frozen=True, slots=True)
class _SeenDrive:
    name: str
    day: date
    cards: int
    members: tuple[str, ...]
    guests: tuple[str, ...]


@dataclass
class Plan:
    """Matches and drives are given by their position in the file."""

    contents: Contents
    new: set[int] = field(default_factory=set)
    # The club's match that each of these carries on.
    longer: dict[int, int] = field(default_factory=dict)
    repeats: int = 0
    games: int = 0
    days: list[date] = field(default_factory=list)
    # How many of the club's matches on each day are not in the file. New ones follow them.
    others: Counter[date] = field(default_factory=Counter)
    new_players: list[str] = field(default_factory=list)
    # The club's spelling for each of the file's.
    known_players: dict[str, str] = field(default_factory=dict)
    takes_club: bool = False
    first_states: dict[int, MatchState] = field(default_factory=dict)
    findings: Findings = field(default_factory=Findings)
    guests: list[str] = field(default_factory=list)
    new_seasons: list[Season] = field(default_factory=list)
    # When each new row of a spreadsheet is taken to have been played, which orders its day.
    moments: dict[int, datetime] = field(default_factory=dict)
    new_drives: dict[int, _SeenDrive] = field(default_factory=dict)
    repeated_drives: int = 0

    @property
    def remarks(self) -> list[str]:
        return [*self.findings.remarks(), *self.contents.remarks]

    @property
    def adds_anything(self) -> bool:
        return bool(
            self.new or self.longer or self.new_players or self.new_seasons or self.new_drives
        )

    @property
    def additions(self) -> str:
        parts = []
        if self.new:
            games = f" ({counted(self.games, 'game')})" if self.games else ""
            parts.append(_matches(len(self.new)) + games)
        if self.longer:
            parts.append(f"further games for {_matches(len(self.longer))}")
        if self.new_drives:
            parts.append(counted(len(self.new_drives), "drive"))
        if self.new_players:
            parts.append(counted(len(self.new_players), "new player"))
        if self.new_seasons:
            parts.append(counted(len(self.new_seasons), "season"))
        return listed(parts)

    @property
    def already_here(self) -> str:
        parts = [_matches(self.repeats)] if self.repeats else []
        parts += [counted(self.repeated_drives, "drive")] if self.repeated_drives else []
        verb = "is" if self.repeats + self.repeated_drives == 1 else "are"
        return f"{listed(parts)} in this file {verb} already here." if parts else ""

    def told(self, verb: str = "Imported") -> str:
        if self.adds_anything:
            return f"{verb} {self.additions}. {self.already_here}".strip()
        return f"Nothing was added. {self.already_here or 'This file holds no matches.'}"


def _matches(count: int) -> str:
    return counted(count, "match", "matches")


def plan_import(club: Club, contents: Contents) -> Plan:
    plan, holdings = Plan(contents), Holdings(club, with_marks=contents.told_by_games)
    zone = contents.zone(club)
    seen, claims = [], []
    spellings: dict[str, str] = {}
    for position, match in enumerate(contents.matches):
        seen.append(_see(match, position, contents, zone, spellings))
        claims.append(holdings.claim_by_id(match.source_id))
        if contents.told_by_sheet and holdings.has_sheet(latest_state(match).sheet):
            plan.repeats = 1
            return plan
        if not claims[-1] and len(plan.first_states) < SHOWN:
            plan.first_states[position] = latest_state(match)
    _claim_by_games(seen, claims, holdings)
    _sort_out(plan, seen, claims)
    in_drives = _sort_out_drives(plan, club, spellings)
    _match_names(plan, club, seen, claims, in_drives)
    plan.findings = _findings(seen, claims, holdings)
    plan.findings.mended_rows = _mended_rows(seen, claims, holdings, plan.known_players)
    plan.others = Counter(held.day for held in holdings.unclaimed.values())
    plan.takes_club = bool(contents.club_name) and not (
        club.matches.published().exists() or club.drives.published().exists()
    )
    plan.guests = list(dict.fromkeys(name for each in _added(plan, seen) for name in each.guests))
    plan.new_seasons = _new_seasons(club, contents)
    if contents.told_by_games:
        _place_rows(plan, seen, claims)
    return plan


def _sort_out_drives(plan: Plan, club: Club, spellings: dict[str, str]) -> set[str]:
    """A drive is known by its id. Gives the members of them all, new or not."""
    ids = club.drives.published().values_list("uuid", "source_id")
    held = {str(each) for pair in ids for each in pair}
    everyone: set[str] = set()
    for position, drive in enumerate(plan.contents.drives):
        members, guests = _members_and_guests(drive.people(), spellings)
        everyone.update(members)
        if drive.fields["source_id"] in held:
            plan.repeated_drives += 1
        else:
            name, day = drive.fields["name"], drive.fields["day"]
            plan.new_drives[position] = _SeenDrive(name, day, len(drive.cards), members, guests)
    days = sorted({*plan.days, *(each.day for each in plan.new_drives.values())})
    plan.days = sorted({*days[:1], *days[-1:]})
    return everyone


def _added(plan: Plan, seen: list[_Seen]) -> list[_Seen | _SeenDrive]:
    return [*(seen[at] for at in sorted(plan.new)), *plan.new_drives.values()]


def _members_and_guests(
    people: Iterable[Person], spellings: dict[str, str]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    each = [(spellings.setdefault(name, name), guest) for name, guest in dict.fromkeys(people)]
    if len(spellings) > limits.PLAYERS:
        raise Refusal(f"A file can name {limits.PLAYERS:,} players at most.")
    members = tuple(name for name, guest in each if not guest)
    return members, tuple(name for name, guest in each if guest)


def _new_seasons(club: Club, contents: Contents) -> list[Season]:
    """One that the club has since renamed is known by its dates, and one moved by its name."""
    held = list(club.seasons.all())
    keys, spans = {each.key for each in held}, {(each.first_day, each.last_day) for each in held}
    return [
        each
        for each in contents.seasons
        if each.key not in keys and (each.first_day, each.last_day) not in spans
    ]


def _place_rows(plan: Plan, seen: list[_Seen], claims: list[Held | None]) -> None:
    days: defaultdict[date, list[DayRow]] = defaultdict(list)
    for position, (match, held) in enumerate(zip(seen, claims, strict=True)):
        if held is None:
            moment = match.played_at + timedelta(seconds=plan.others[match.day])
            days[match.day].append(DayRow(position, moment, held=False))
        elif held.day == match.day and held.played_at:
            days[match.day].append(DayRow(position, held.played_at, held=True))
    for rows in days.values():
        plan.moments.update(moments_of_new(rows))


def _see(
    match: PastMatch, position: int, contents: Contents, zone: ZoneInfo, spellings: dict[str, str]
) -> _Seen:
    state = latest_state(match)
    seated = dict.fromkeys(
        name for step in match.revisions for name in step.state.sheet.table.names
    )
    # One copy of each spelling, however many matches there are.
    names = tuple(spellings.setdefault(name, name) for name in seated)
    members, guests = _members_and_guests(people_in(match), spellings)
    marks = marks_of(state) if contents.told_by_games else []
    totals = tuple(game.totals for game in state.score.games if game.winners)
    source = contents.sources.get(position)
    other_days = source.other_days if source else ()
    other_marks = tuple(marks_of(replace(state, played_on=day))[-1] for day in other_days)
    return _Seen(
        marks, names, state.day(zone), totals, source, other_marks, state.played_at, members, guests
    )


def _claim_by_games(seen: list[_Seen], claims: list[Held | None], holdings: Holdings) -> None:
    """Whole matches claim first, so that none is mistaken for the beginning of a longer one."""
    for position, match in enumerate(seen):
        if match.marks and not claims[position]:
            claims[position] = holdings.claim_by_mark(match.marks[-1])
    for position, match in enumerate(seen):
        for mark in reversed(match.marks[:-1]):
            claims[position] = claims[position] or holdings.claim_by_mark(mark, to_grow=True)


def _sort_out(plan: Plan, seen: list[_Seen], claims: list[Held | None]) -> None:
    for position, (match, held) in enumerate(zip(seen, claims, strict=True)):
        if held is None:
            plan.new.add(position)
            plan.games += len(match.totals)
        elif held.can_grow and held.mark in match.marks[:-1]:
            plan.longer[position] = held.pk
        else:
            plan.repeats += 1
    if len(plan.longer) > limits.LENGTHENED:
        raise Refusal(
            f"This file adds games to {_matches(len(plan.longer))} imported before, and"
            f" {limits.LENGTHENED} is the most at a time. Check that its Match column is as it was."
        )
    days = sorted({seen[position].day for position in plan.new})
    plan.days = sorted({*days[:1], *days[-1:]})
    plan.first_states = {at: state for at, state in plan.first_states.items() if at in plan.new}


def _findings(seen: list[_Seen], claims: list[Held | None], holdings: Holdings) -> Findings:
    found = Findings()
    for match, held in zip(seen, claims, strict=True):
        if held is None:
            found.doubts += match.source.doubts if match.source else ()
            found.here_on_other_days += any(map(holdings.has_unclaimed, match.marks_on_other_days))
        elif held.deleted:
            found.deleted += 1
        elif match.source and match.source.has_own_id and held.mark not in match.marks:
            found.edited_rows.append(match.source.row)
    return found


def _mended_rows(
    seen: list[_Seen], claims: list[Held | None], holdings: Holdings, known: dict[str, str]
) -> list[int]:
    new = [match for match, held in zip(seen, claims, strict=True) if not held]
    days = {match.day for match in new if match.source}
    others = [held for held in holdings.unclaimed.values() if held.day in days and not held.deleted]
    if not others:
        return []
    lookalikes, rows = Lookalikes(others), []
    for match in new:
        keys = dict.fromkeys(name_key(known.get(name, name)) for name in match.names)
        sides = in_sides(keys, len(match.totals[0]))
        if match.source and lookalikes.include(match.day, sides, match.totals):
            rows.append(match.source.row)
    return rows


def _match_names(
    plan: Plan, club: Club, seen: list[_Seen], claims: list[Held | None], in_drives: set[str]
) -> None:
    names = dict.fromkeys(name for each in _added(plan, seen) for name in each.members)
    # A file seen before must not bring back a name that has since been changed.
    if plan.new or plan.new_drives or not (seen or plan.repeated_drives):
        seated = in_drives | {name for match in seen for name in match.members}
        names |= dict.fromkeys(name for name in plan.contents.roll if name not in seated)
    known = dict(club.players.visible().values_list("key", "name"))
    now = _former_names(club, set(map(name_key, names)) - known.keys(), seen, claims)
    rooms = (set(map(name_key, each.members)) for each in plan.new_drives.values())
    now = keeping_apart(now, rooms)
    known |= {old: known[key] for old, key in now.items() if key in known}
    if plan.contents.told_by_games:
        known |= folded_names(names, known, (match.members for match in seen))
    new: dict[str, str] = {}
    for name in names:
        if (key := name_key(name)) in known:
            plan.known_players[name] = known[key]
        # "Ann" is a better spelling to keep than "ann" or "ANN".
        elif key not in new or (_one_case(new[key]) and not _one_case(name)):
            new[key] = name
    plan.new_players = list(new.values())


def _former_names(
    club: Club, unknown: set[str], seen: list[_Seen], claims: list[Held | None]
) -> dict[str, str]:
    if not unknown:
        return {}
    # A row with an id of its own may have been edited, so its names prove nothing.
    imported = {
        held.pk: match.keys
        for match, held in zip(seen, claims, strict=True)
        if held and match.source and not match.source.has_own_id and unknown & set(match.keys)
    }
    tables = (match.keys for match, held in zip(seen, claims, strict=True) if not held)
    return keeping_apart(names_now(club, unknown, imported), tables)


def _one_case(name: str) -> bool:
    return name.islower() or name.isupper()
