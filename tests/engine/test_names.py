import unicodedata

import pytest

from tables.engine import names
from tables.engine.refusal import Refusal

FAMILY = "\N{MAN}\u200d\N{WOMAN}\u200d\N{GIRL}\u200d\N{BOY}"
SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  a   b\n", "a b"),
        ("a\u00a0\u3000b", "a b"),
        (unicodedata.normalize("NFD", "김철수"), "김철수"),
        ("Zoe\u0308", "Zoë"),
        ("가나다라마바사아자차", "가나다라마바사아자차"),
        ("<b>x</b>", "<b>x</b>"),
        *[(f"a{space}b", "a b") for space in "\t\n\u2028"],
        *[(f"{mark}a{mark}b{mark}", "ab") for mark in "\x00\u200b\u200c\u200d\u202e\u2068\u00ad\ufe0f\ufeff"],
        ("e\u200b\u0308z", "ëz"),
        ("علی\u200cرضا", "علی\u200cرضا"),
        ("ශ්\u200dරී", "ශ්\u200dරී"),
        *[(emoji * 10, emoji * 10) for emoji in (FAMILY, SCOTLAND, "🇰🇷", "👍🏽", "❤\ufe0f", "1\ufe0f\u20e3")],
    ],
)
def test_good_names(typed, name):
    assert names.player_name(typed) == name


@pytest.mark.parametrize(
    "typed",
    [
        *["", "   ", "a", FAMILY, "a" * 11, "a,b", "a，b", " DEALER ", "딜러"],
        *["a،b", "a、b", "a\ud800b", "a\ue000b", "a\u200b"],
        *["Ｄｅａｌｅｒ", "DeaIer", "Dеаlеr", "dea\u200bler", "DEΑLER", "딜 러"],
        *["\u3164\u3164", "\u2800\u2800", "ab" + "\u0353" * 127],
    ],
    ids=ascii,
)
def test_bad_names(typed):
    with pytest.raises(Refusal) as raised:
        names.player_name(typed)
    assert raised.value.error == "bad_name"


def test_names_compare_by_casefold():
    assert names.fold("Straße") == names.fold("STRASSE")


@pytest.mark.parametrize(
    ("one", "other"),
    [("pobi", "ｐｏｂｉ"), ("pobi", "роbі"), ("POBI", "ΡΟΒΙ"), ("lee", "Iee"), ("علی\u200cرضا", "عليرضا")],
)
def test_names_that_look_alike(one, other):
    assert names.look_alike(one, other)


@pytest.mark.parametrize(
    ("one", "other"), [("Amie", "Arnie"), ("Ian", "Lan"), ("Zoe", "Zoë"), ("김철수", "김철소"), ("p1", "p2")]
)
def test_names_that_differ(one, other):
    assert not names.look_alike(one, other)


def test_a_table_name_may_be_empty_or_have_commas_but_has_a_limit():
    assert [names.table_name(" "), names.table_name("Friday, late")] == ["", "Friday, late"]
    with pytest.raises(Refusal):
        names.table_name("x" * 41)


def test_chat_is_one_line_of_up_to_300_characters():
    assert names.chat_message(" one\r\ntwo\u202e\x00 ") == "one two"
    assert names.chat_message("👍🏽" * 300) == "👍🏽" * 300
    for typed in ("x" * 301, " \n "):
        with pytest.raises(Refusal):
            names.chat_message(typed)
