from hypothesis import given, settings
from hypothesis import strategies as st

from tables.amounts import parse_amount, parse_percent, parse_seconds
from tests.amount_cases import AMOUNTS, PERCENTS, SECONDS, UNCLEAR


def test_an_amount_is_read_however_it_is_typed():
    assert {text: parse_amount(text) for text in AMOUNTS} == AMOUNTS


def test_an_unclear_amount_is_not_guessed():
    assert {text: parse_amount(text) for text in UNCLEAR} == dict.fromkeys(UNCLEAR)


def test_timers_and_percentages_may_be_typed_with_their_units():
    assert {text: parse_seconds(text) for text in SECONDS} == SECONDS
    assert {text: parse_percent(text) for text in PERCENTS} == PERCENTS


@settings(derandomize=True, deadline=None)
@given(st.text("0123456789,. km만천억원₩-\0", max_size=12))
def test_any_text_gives_a_count_or_nothing(text):
    amount = parse_amount(text)
    assert amount is None or amount >= 0
