"""Names as they look, for judging a new one.

`reading.name` and `name_key` stay more lenient, since stored players and sheets rest on them.
"""

import re

from .reading import Refusal, name_key

# Unicode's default-ignorable characters that `name_key` keeps, such as variation selectors.
_UNSEEN = re.compile(
    "[\u034f\u17b4\u17b5\u180b-\u180f\u2065\ufe00-\ufe0f\ufff0-\ufff8\U000e0000-\U000e0fff]"
)
# Hangul's fillers, Braille's blank cell, and the marks for a missing object and a missing note.
_GAPS = re.compile("[\u115f\u1160\u3164\uffa0\u2800\ufffc\U0001d159]")


def look_of(name: str) -> str:
    """What two names share if they differ only in case, spacing and what cannot be seen."""
    return name_key(_GAPS.sub(" ", _UNSEEN.sub("", name)))


def check_visible(name: str, what: str = "A name") -> None:
    if not look_of(name):
        raise Refusal(f"{what} cannot be blank.")
