"""Short ways to score and refuse sheets."""

import pytest

from scoring.rules.reading import Refusal
from scoring.rules.sheet import read_sheet
from tests.helpers import score_of, written_sheet


def standing(*totals):
    return {"adjust": list(totals)}


def whist_deal(tricks, honours=None, *revokes, **more):
    """Tricks and honours are Ann and Cal's. Each revoke is its side and its penalty."""
    deal = {"tricks": [tricks, 13 - tricks]} | more
    if honours is not None:
        deal["honours"] = [honours, 4 - honours]
    if revokes:
        deal["revokes"] = [{"side": side, "penalty": penalty} for side, penalty in revokes]
    return deal


def last_game(*entries, **options):
    return score_of(*entries, **options).games[-1]


def scotch(*entries, **options):
    return score_of(*entries, game="scotch_whist", **options)


def refusal_of_json(value):
    with pytest.raises(Refusal) as refused:
        read_sheet(value)
    return str(refused.value)


def refusal(*entries, **options):
    return refusal_of_json(written_sheet(*entries, **options))
