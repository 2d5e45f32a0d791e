"""Whether a word looks like Western European writing, or like text in the wrong encoding."""

import re
from itertools import pairwise

_ACCENTS = {
    "French": "àâçéèêëîïôùûüÿœ",
    "German": "äöüßé",
    "Spanish and Irish": "áéíóúüñ",
    "Portuguese": "áàâãçéêíóôõú",
    "Italian": "àèéìòù",
    "Danish and Norwegian": "æøåé",
    "Swedish and Finnish": "åäöé",
}
_PUNCTUATION = "‘’“”–—…\xa0"
# Mostly what č, ě, ů, ň, ő, ć and ř turn into.
_OUT_OF_PLACE = re.compile(r"[ìùò][a-z]|[aeo]è|è[aeiouáí]|õ(?!e)|iæ$|[aeiou]ø|[^\0-\x7f]{3}")
_SPLIT_BY_PUNCTUATION = re.compile(r"[a-z](?:[‘“”\xa0]|’(?!s$|t$|ll$|re$|ve$|d$))[a-z]")
_ELISION = re.compile(r"^(?:[cdjlmnst]|qu)’")


def reads_well(word: str) -> bool:
    if len(word) == 1:
        return word != "\ufffd"
    if _SPLIT_BY_PUNCTUATION.search(_ELISION.sub("", word)):
        return False
    return all(map(_is_spelt_well, re.split(f"[{_PUNCTUATION}]", word)))


def _is_spelt_well(word: str) -> bool:
    accents = {letter for letter in word.lower() if not letter.isascii()}
    return (
        any(accents <= set(alphabet) for alphabet in _ACCENTS.values())
        and not _OUT_OF_PLACE.search(word.lower())
        and not _has_stray_capital(word)
    )


def _has_stray_capital(word: str) -> bool:
    """McDonald is a name, and so is MÜLLER, but MÅller and RenŽe are not."""
    if word.replace("ß", "").isupper():
        return False
    return any(b.isupper() and not (a + b).isascii() for a, b in pairwise(word))
