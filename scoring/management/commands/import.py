import shlex
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.management import CommandParser

from scoring.actions.clubs import home_club
from scoring.management.base import WhistCommand
from scoring.models import Club
from scoring.rules.reading import Refusal
from scoring.rules.words import listed
from scoring.transfer import dates, limits
from scoring.transfer.choosing import choose_among, club_called
from scoring.transfer.importing import import_contents, read_file
from scoring.transfer.incoming import Answers, Question
from scoring.transfer.plan import Plan, plan_import

_NAMES_SHOWN = 30


class Command(WhistCommand):
    help = "Bring in an archive, a sheet, or a spreadsheet of games (CSV, TSV or xlsx)."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--club", help="its name or id (default: the home club)")
        parser.add_argument("--dry-run", action="store_true", help="say what would be imported")
        parser.add_argument(
            "--dates", choices=dates.ORDERS, help="the order of day, month and year, if unclear"
        )
        parser.add_argument("--encoding", help="that of a CSV or TSV file; `ask` lists the choices")
        parser.add_argument("--worksheet", help="the worksheet to read, if several hold games")

    def handle(self, *args: Any, **options: Any) -> None:
        answers = Answers(*(options[name] or "" for name in ("dates", "encoding", "worksheet")))
        act = plan_import if options["dry_run"] else import_contents
        try:
            with _opened(options["file"]) as file:
                club = club_called(options["club"]) if options["club"] else _default_club()
                plan = act(club, read_file(file, answers, club.zone))
        except Question as question:
            raise Refusal(_asked(question)) from None
        self._report(plan, "Would import" if options["dry_run"] else "Imported")

    def _report(self, plan: Plan, verb: str) -> None:
        self.stdout.write(plan.told(verb))
        if 0 < len(plan.new_players) <= _NAMES_SHOWN:
            self.stdout.write(f"New players: {listed(plan.new_players)}.")
        for remark in plan.remarks:
            self.stdout.write(remark)


def _default_club() -> Club:
    if settings.WHIST_URL:
        clubs = list(Club.objects.order_by("created_at"))
        raise choose_among("On a hosted copy, --club is needed.", clubs)
    return home_club()


@contextmanager
def _opened(path: Path) -> Iterator[IO[bytes]]:
    with ExitStack() as stack:
        try:
            file: IO[bytes] = stack.enter_context(path.open("rb"))
            if not path.is_file():
                # An archive is read more than once, which a pipe does not allow.
                piped, file = file, stack.enter_context(tempfile.TemporaryFile())
                while file.tell() <= limits.ARCHIVE_BYTES and (chunk := piped.read(limits.MB)):
                    file.write(chunk)
        except OSError as fault:
            raise Refusal(f"{path} cannot be read: {fault.strerror}.") from None
        yield file


def _asked(question: Question) -> str:
    options = [
        f"--{question.answer} {shlex.quote(value)}" + ("" if words == value else f"  for {words}")
        for value, words in question.options
    ]
    return "\n  ".join([f"{question} Nothing was imported. Run it again with one of:", *options])
