from typing import Any

from django.conf import settings
from django.core.management import CommandParser

from scoring import addresses
from scoring.management.base import WhistCommand
from scoring.management.commands.serve import DEFAULT_PORT
from scoring.models import Club
from scoring.rules.words import counted


class Command(WhistCommand):
    help = "Show each club's links again."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--port", type=int, default=DEFAULT_PORT, help="Whist's port (default: %(default)s)"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        origin = settings.WHIST_URL or addresses.home_origin(options["port"])
        clubs = Club.objects.order_by("-is_home", "created_at")
        if not clubs:
            self.stdout.write("There are no clubs yet. Run `whist` to make one.")
        for club in clubs:
            home = "the home club, " if club.is_home else ""
            matches = counted(club.matches.visible().count(), "match", "matches")
            self.stdout.write(f"{club.name} ({home}{matches}, id {club.uuid})")
            for link in club.links.filter(revoked_at=None).order_by("role"):
                self.stdout.write(f"  {link!s:<11} {origin}{link.get_absolute_url()}")
