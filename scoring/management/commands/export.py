from typing import Any

from django.core.management import CommandParser
from django.db.models import Q

from scoring.management.base import WhistCommand
from scoring.models import Club, Match
from scoring.models._drives import Drive, DriveQuerySet
from scoring.models.matches import MatchQuerySet
from scoring.rules.reading import Refusal
from scoring.transfer.choosing import choose_among, club_called
from scoring.transfer.exports import FORMATS


class Command(WhistCommand):
    help = "Write a club's history to standard output."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--format",
            choices=FORMATS,
            default="json",
            help="json is the whole archive (the default); games, deals and drives are CSV",
        )
        parser.add_argument("--club", help="its name or id, if several clubs have matches")

    def handle(self, *args: Any, **options: Any) -> None:
        club = club_called(options["club"]) if options["club"] else _only_club()
        if hasattr(self.stdout, "reconfigure"):
            # The file must be the same whatever the terminal's encoding and line ends.
            self.stdout.reconfigure(encoding="utf-8", newline="", line_buffering=False)
        try:
            for piece in FORMATS[options["format"]].write(club):
                self.stdout.write(piece, ending="")
            self.stdout.flush()
        except BrokenPipeError:
            raise
        except OSError as fault:
            raise Refusal(f"The export is not complete: {fault.strerror}.") from None


def _only_club() -> Club:
    every = Club.objects.order_by("created_at")

    def having(matches: MatchQuerySet, drives: DriveQuerySet) -> list[Club]:
        return list(
            every.filter(Q(pk__in=matches.values("club")) | Q(pk__in=drives.values("club")))
        )

    clubs = (
        having(Match.objects.visible(), Drive.objects.visible())
        or having(Match.objects.published(), Drive.objects.published())
        or list(every.filter(is_home=True))
        or list(every)
    )
    if not clubs:
        raise Refusal("There is nothing to export: no club has been made yet.")
    if len(clubs) > 1:
        raise choose_among("There are several clubs to export.", clubs)
    return clubs[0]
