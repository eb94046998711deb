import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tables.amounts import parse_amount


@pytest.mark.parametrize(
    "text",
    [
        "10000",
        "10,000",
        "10 000",
        " 10000 ",
        "１００００",
        "₩10,000",
        "￦10,000",
        "10000원",
        "10k",
        "10K",
        "1만",
    ],
)
def test_ten_thousand_is_read_however_it_is_typed(text):
    assert parse_amount(text) == 10_000


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("0", 0),
        ("2.5k", 2_500),
        ("1m", 1_000_000),
        ("1만 5천", 15_000),
        ("1만5000원", 15_000),
        ("1천만", 10_000_000),
        ("1억 2,000만", 120_000_000),
        ("1\N{NO-BREAK SPACE}000 chips", 1_000),
    ],
)
def test_units_multiply_and_korean_units_add_up(text, amount):
    assert parse_amount(text) == amount


@pytest.mark.parametrize(
    "text",
    [
        "",
        "원",
        "10.000",
        "1,00",
        "1,0000",
        "0,500",
        "1.5",
        "10 00",
        "1k5",
        "5천 1만",
        "-1",
        "1e3",
        "abc",
        "9" * 5000,
    ],
)
def test_an_unclear_amount_is_not_guessed(text):
    assert parse_amount(text) is None


@settings(derandomize=True, deadline=None)
@given(st.text("0123456789,. km만천억원₩-\0", max_size=12))
def test_any_text_gives_a_count_or_nothing(text):
    amount = parse_amount(text)
    assert amount is None or amount >= 0
