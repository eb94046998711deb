"""Reads chips as people type it (10,000, 10 000, ₩10,000, 10k, 1만), or a timer or a percentage.

static/js/common/amounts.js does the same in the browser, and tests/amount_cases.py holds both to one list.
"""

import math
import re
import unicodedata
from fractions import Fraction

UNITS = {"": 1, "k": 10**3, "m": 10**6, "십": 10, "백": 100, "천": 10**3, "만": 10**4, "억": 10**8}

_CURRENCY = re.compile(r" ?(?:[₩$€£¥₹]|원(?:이?요)?|칩|chips?|won)$|^\+?[₩$€£¥₹\\]? ?")
_UNIT_SPELLINGS = {"thousand": "k", "million": "m", "mil": "m", "千": "천", "万": "만", "萬": "만"}
_UNIT_SPELLING = re.compile("|".join(_UNIT_SPELLINGS))
_SENTENCE_END = re.compile(r"([^.!~])(?:[.!]|~+)$")
# Groups of three digits, or India's 1,00,000.
_GROUPED = r"[1-9][0-9]{0,2}(?:[, '’_][0-9]{3})+|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}"
_NUMBER = rf"(?:(?:{_GROUPED}|[0-9]+)(?:\.[0-9]+)?|\.[0-9]+)"
_WESTERN = re.compile(rf"({_NUMBER}) ?([km]?)")
_KOREAN_TERM = re.compile(rf"({_NUMBER})? ?([십백천만억]|$) ?")
_KOREAN_DIGITS = str.maketrans("일이삼사오육칠팔구", "123456789")
_ARABIC_SEPARATORS = str.maketrans("٬،٫", ",,.")
# Several dots can only mark thousands.
_DOTTED_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:\.[0-9]{3}){2,}")
# In 1,5k a comma cannot mark thousands.
_DECIMAL_COMMA = re.compile(r"^([0-9]{1,3}),(?=[0-9]{1,2} ?[km]$)")
# In speech, 1만5 is short for 1만 5천 and 1억5천 for 1억 5천만. As written, they are 10,005 and 100,005,000.
_UNCLEAR_SHORTHAND = re.compile(r"[백천만억] ?[1-9]$|억[^만]*[십백천]$|억 ?(?:[0-9],?)?[0-9]{1,3}$")
# 이삼만 is "twenty or thirty thousand".
_KOREAN_RANGE = re.compile(r"[일이삼사오육칠팔구]{2}")
_SECONDS = re.compile(r"(?:([0-9]+) ?(?:m|mins?|minutes?|분|:))? ?(?:([0-9]+) ?(?:s|secs?|seconds?|초)?)?\.?")
_NO_TIMER = re.compile(r"none|off|no (?:limit|timer)|unlimited|∞|없음|무제한|제한 ?없음|끄기")
_PERCENT = re.compile(r"^[%٪] ?| ?(?:[%٪]|percent|퍼센트|프로)$")
# "10.000" is ten to some and ten thousand to others.
_UNCLEAR_DOT = re.compile(r"[0-9]\.[0-9]{3}(?![0-9])")
_LONGEST = 40


def parse_amount(typed: str) -> int | None:
    """The whole number that `typed` means, or None if it could mean several things or nothing."""
    if _KOREAN_RANGE.search(_plain(typed)):
        return None
    text = _CURRENCY.sub("", _SENTENCE_END.sub(r"\1", _plain(typed))).translate(_KOREAN_DIGITS)
    text = _UNIT_SPELLING.sub(lambda unit: _UNIT_SPELLINGS[unit[0]], text)
    if _DOTTED_THOUSANDS.fullmatch(text):
        text = text.replace(".", ",")
    text = _DECIMAL_COMMA.sub(r"\1.", text)
    if not 0 < len(text) <= _LONGEST or _UNCLEAR_DOT.search(text) or _UNCLEAR_SHORTHAND.search(text):
        return None
    western = _WESTERN.fullmatch(text)
    value = _number(western[1]) * UNITS[western[2]] if western else _read_korean(text)
    return int(value) if value is not None and value.denominator == 1 else None


def parse_seconds(typed: str) -> int | None:
    """Reads 30, 30s, 30초, 2 min, 1m 30s or 1:30. A word for no timer is 0."""
    text = _plain(typed)
    if _NO_TIMER.fullmatch(text):
        return 0
    found = _SECONDS.fullmatch(text) if 0 < len(text) <= _LONGEST else None
    return int(found[1] or 0) * 60 + int(found[2] or 0) if found and any(found.groups()) else None


def parse_percent(typed: str) -> int | None:
    return parse_amount(_PERCENT.sub("", _plain(typed)))


def _plain(typed: str) -> str:
    """In lower case, with single spaces, no hidden marks, and every script's digits as 0 to 9."""
    typed = re.sub("[²³¹⁰⁴-⁹]", r"^\g<0>", typed)  # or 5² would become 52
    visible = (each for each in unicodedata.normalize("NFKC", typed) if unicodedata.category(each) != "Cf")
    text = "".join(str(unicodedata.decimal(each, each)) for each in visible)
    return " ".join(text.lower().translate(_ARABIC_SEPARATORS).split())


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
