from hypothesis import given, settings
from hypothesis import strategies as st

from tables.amounts import parse_amount
from tests.amount_cases import AMOUNTS, UNCLEAR


def test_an_amount_is_read_however_it_is_typed():
    assert {text: parse_amount(text) for text in AMOUNTS} == AMOUNTS


def test_an_unclear_amount_is_not_guessed():
    assert {text: parse_amount(text) for text in UNCLEAR} == dict.fromkeys(UNCLEAR)


@settings(derandomize=True, deadline=None)
@given(st.text("0123456789,. km만천억원₩-\0", max_size=12))
def test_any_text_gives_a_count_or_nothing(text):
    amount = parse_amount(text)
    assert amount is None or amount >= 0
