"""Reads an amount of chips as people type it: 10,000, 10 000, ₩10,000, 10k or 1만."""

import re
import unicodedata
from fractions import Fraction

UNITS = {"": 1, "k": 1_000, "m": 1_000_000, "백": 100, "천": 1_000, "만": 10_000, "억": 100_000_000}
UNITS |= {f"{prefix}만": factor * UNITS["만"] for prefix, factor in (("십", 10), ("백", 100), ("천", 1_000))}

_CURRENCY = re.compile(r"^[₩$]\s*|\s*(?:원|칩|chips?)$")
_TERM = re.compile(
    r"(?P<whole>[1-9][0-9]{0,2}(?:[, ][0-9]{3})+|[0-9]+)"
    r"(?P<decimals>\.[0-9]{1,2})?\s*(?P<unit>[십백천]만|[km백천만억])?\s*"
)
_LONGEST = 40


def parse_amount(text: str) -> int | None:
    """The whole number that `text` means, or None if it could mean several things or nothing."""
    text = _CURRENCY.sub("", unicodedata.normalize("NFKC", text).strip().lower())
    if not 0 < len(text) <= _LONGEST:
        return None
    total, position = Fraction(0), 0
    room: int | None = None  # in "1만 5천", each term must be smaller than the unit before it
    while position < len(text):
        term = _TERM.match(text, position)
        if term is None:
            return None
        unit = UNITS[term["unit"] or ""]
        value = Fraction(re.sub("[, ]", "", term["whole"]) + (term["decimals"] or "")) * unit
        if room is not None and value >= room:
            return None
        total, position = total + value, term.end()
        # "1k5" is 1,500 to some and 1,005 to others, so only Korean units chain.
        room = 0 if term["unit"] in (None, "k", "m") else unit
    return int(total) if total.denominator == 1 else None
