"""Each game's forms, by its name in a sheet."""

from dataclasses import replace
from functools import lru_cache

from django.http import QueryDict

from scoring.rules.entries import Entry
from scoring.rules.replay import Score, replay
from scoring.rules.scotch_whist import ScotchWhist
from scoring.rules.sheet import Sheet
from scoring.rules.whist import Whist

from .entries import EntryForm
from .scotch_whist import ScotchEntryForm, ScotchSetupForm
from .setup import SetupForm
from .whist import WhistEntryForm, WhistSetupForm

ENTRY_FORMS: dict[str, type[EntryForm]] = {
    Whist.game: WhistEntryForm,
    ScotchWhist.game: ScotchEntryForm,
}
SETUP_FORMS: dict[str, type[SetupForm]] = {
    Whist.game: WhistSetupForm,
    ScotchWhist.game: ScotchSetupForm,
}


def entry_form(
    before: Score, data: QueryDict | None = None, correcting: Entry | None = None
) -> EntryForm:
    """The pad for an entry that would follow this score."""
    form = ENTRY_FORMS[before.sheet.rules.game]
    return form(before.sheet, before.standing, data, correcting)


def blank_pad(sheet: Sheet) -> EntryForm:
    """The same object for the same rules and seats, so that its drawing can be remembered."""
    now = tuple(replace(each, after=0) for each in sheet.stand_ins)
    return _blank_pad(replace(sheet, entries=(), stand_ins=now))


@lru_cache(maxsize=200)
def _blank_pad(setup: Sheet) -> EntryForm:
    return entry_form(replay(setup))
