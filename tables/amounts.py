"""Reads an amount of chips as people type it: 10,000, 10 000, ₩10,000, 10k or 1만.

static/js/common/amounts.js does the same in the browser, and tests/amount_cases.py holds both to one list.
"""

import math
import re
import unicodedata
from fractions import Fraction

UNITS = {"": 1, "k": 10**3, "m": 10**6, "십": 10, "백": 100, "천": 10**3, "만": 10**4, "억": 10**8}

_CURRENCY = re.compile(r"^[₩$\\]\s*|\s*(?:원|칩|chips?|won)$")
_NUMBER = r"(?:[1-9][0-9]{0,2}(?:[, '’_][0-9]{3})+|[0-9]+)(?:\.[0-9]+)?"
_WESTERN = re.compile(rf"({_NUMBER}) ?([km]?)")
_KOREAN_TERM = re.compile(rf"({_NUMBER})? ?([십백천만억]|$) ?")
_KOREAN_DIGITS = str.maketrans("일이삼사오육칠팔구", "123456789")
# "10.000" is ten to some and ten thousand to others.
_UNCLEAR_DOT = re.compile(r"[0-9]\.[0-9]{3}(?![0-9])")
_LONGEST = 40


def parse_amount(typed: str) -> int | None:
    """The whole number that `typed` means, or None if it could mean several things or nothing."""
    visible = (each for each in unicodedata.normalize("NFKC", typed) if unicodedata.category(each) != "Cf")
    text = _CURRENCY.sub("", " ".join("".join(visible).lower().split())).translate(_KOREAN_DIGITS)
    if not 0 < len(text) <= _LONGEST or _UNCLEAR_DOT.search(text):
        return None
    western = _WESTERN.fullmatch(text)
    value = _number(western[1]) * UNITS[western[2]] if western else _read_korean(text)
    return int(value) if value is not None and value.denominator == 1 else None


def _read_korean(text: str) -> Fraction | None:
    """As in "1만 5천" or "2천5백만".

    만 and 억 multiply the group before them, and each unit must be smaller than the last.
    """
    total, group, position = Fraction(0), Fraction(0), 0
    total_room = group_room = math.inf
    while position < len(text):
        term = _KOREAN_TERM.match(text, position)
        if term is None:
            return None
        position, unit = term.end(), UNITS[term[2]]
        ends_group = unit >= UNITS["만"]
        count = _number(term[1]) if term[1] else Fraction(0 if ends_group and group else 1)
        value = count if ends_group else count * unit
        if value >= group_room:
            return None
        group, group_room = group + value, unit
        if ends_group:
            if group * unit >= total_room:
                return None
            total, total_room, group = total + group * unit, unit, Fraction(0)
    return total + group if group < total_room else None


def _number(digits: str) -> Fraction:
    return Fraction(re.sub(r"[^0-9.]", "", digits))
