"""Kept for callers of release 1.0.0. Importing does not use it."""

import re


def reads_well(word: str) -> bool:
    """Whether a word has only Western European letters, and no accented capital astray."""
    stray_capital = re.search("[a-zà-ÿ][À-Ý]|[A-Z][À-Ý][a-z]", word)
    return not stray_capital and not re.search("[^\0-\x7fÀ-ÏÑ-ÖØ-Üß-ïñ-öø-üÿŒœ‘’“”–—…\xa0]", word)
