"""The organiser's single taps: pausing, hiding the leaders, closing and deleting."""

from django.utils import timezone

from scoring.actions.revisions import Ticket
from scoring.models._drives import Drive

from ._writing import Done, write

# Each sets one field, so a second tap, or one from a second phone, changes nothing.
SWITCHES = {
    "pause": ("paused", True),
    "resume": ("paused", False),
    "hide_leaders": ("leaders_hidden", True),
    "show_leaders": ("leaders_hidden", False),
    "close": ("closed", True),
    "reopen": ("closed", False),
    "delete": ("deleted_at", True),
    "restore": ("deleted_at", False),
}


def switch(drive: Drive, ticket: Ticket, name: str) -> None:
    field, on = SWITCHES[name]

    def act() -> Done | None:
        if bool(getattr(drive, field)) == on:
            return None
        setattr(drive, field, (timezone.now() if on else None) if field == "deleted_at" else on)
        return Done(name)

    write(drive, ticket, act, restoring=field == "deleted_at")
