"""`whist score` for a drive's file."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from scoring.rules._drives.drive import Drive, Round
from scoring.rules._drives.moving import next_round
from scoring.rules._drives.totals import scores_of
from scoring.rules.reading import Json, Refusal
from scoring.rules.words import counted, listed


def drive_json(drive: Drive) -> Json:
    coming, hitch = _coming(drive)
    return {
        "cards": [asdict(score) for score in scores_of(drive)],
        "deals_finished": drive.deals_finished,
        "next": coming
        and {"tables": [table.seats for table in coming.tables], "resting": coming.resting},
    } | ({"hitch": hitch} if hitch else {})


def drive_lines(path: Path, drive: Drive) -> Iterator[str]:
    coming, hitch = _coming(drive)
    names, width = drive.cards, max(map(len, drive.cards))
    deals = counted(drive.rules.deals, "deal")
    yield f"{path}: Whist drive, after {drive.deals_finished} of {deals}"
    scores = zip(names, scores_of(drive), strict=True)
    for name, score in sorted(scores, key=lambda row: (row[1].place is None, -row[1].total)):
        remark = "" if score.place else "  withdrawn"
        yield f"{score.place or '':>3}  {name:<{width}}  {score.total:>5}{remark}"
    if coming:
        yield f"Round {len(drive.rounds) + 1}:"
        for number, table in enumerate(coming.tables, 1):
            a, b, c, d = (names[card] for card in table.seats)
            yield f"  Table {number}: {a} & {c} against {b} & {d}"
        if coming.resting:
            yield f"  Resting: {listed(names[card] for card in coming.resting)}"
    yield f"{hitch}\n" if hitch else ""


def _coming(drive: Drive) -> tuple[Round | None, str]:
    """A drive that cannot go on still has its totals. One that cannot begin is refused."""
    try:
        return next_round(drive), ""
    except Refusal as fault:
        if not drive.rounds:
            raise
        return None, str(fault)
