"""Text as a search compares it."""

import re
import unicodedata

from .reading import name_key

# The accents of European alphabets. In other scripts a mark can be a vowel, and is kept.
_ACCENTS = re.compile("[\u0300-\u036f]")
# Unicode does not count a stroke as an accent.
_STROKED = str.maketrans("øłđħı", "oldhi")


def search_key(text: str) -> str:
    """Text without its case or accents, so that "cafe" finds "Café"."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", name_key(text)))
    return unicodedata.normalize("NFC", bare).translate(_STROKED)
