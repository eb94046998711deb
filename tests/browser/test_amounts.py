"""The browser reads a typed amount as the server does."""

import random

import pytest

from tables.amounts import parse_amount
from tests.amount_cases import AMOUNTS, PERCENTS, SECONDS, UNCLEAR

PARSE_ALL = """async (texts) => {
    const { parseAmount } = await import("/static/js/common/amounts.js");
    return texts.map(parseAmount);
}"""
PIECES = [*"0125,. '-km십백천만억오원₩$+٣!~万", "000", "10", "mil"]


@pytest.fixture
def parse(site, page):
    page.goto(site.url)
    return lambda texts: dict(zip(texts, page.evaluate(PARSE_ALL, list(texts)), strict=True))


def test_typed_amounts_are_parsed_and_unclear_ones_are_refused_with_a_reason(parse):
    assert parse(AMOUNTS) == {text: {"amount": amount} for text, amount in AMOUNTS.items()}
    for text, answer in parse(UNCLEAR).items():
        assert UNCLEAR[text] in answer.get("problem", ""), text


def test_the_browser_and_the_server_agree_on_any_short_text(parse):
    chance = random.Random(0)
    texts = sorted({"".join(chance.choices(PIECES, k=chance.randint(1, 5))) for _ in range(5000)})
    read = {text: answer.get("amount") for text, answer in parse(texts).items()}
    assert read == {text: parse_amount(text) for text in texts}
    assert sum(amount is not None for amount in read.values()) > 500


def test_timers_and_percentages_are_read_as_on_the_server(site, page):
    page.goto(site.url)
    read = """async ([name, texts]) => {
        const amounts = await import("/static/js/common/amounts.js");
        return Object.fromEntries(texts.map((text) => [text, amounts[name](text) ?? null]));
    }"""
    assert page.evaluate(read, ["parseSeconds", list(SECONDS)]) == SECONDS
    assert page.evaluate(read, ["parsePercent", list(PERCENTS)]) == PERCENTS


def test_words_for_the_most_and_the_least_are_read_as_people_exclaim_them(site, page):
    page.goto(site.url)
    read = """async (texts) => {
        const { parseBet } = await import("/static/js/common/amounts.js");
        return texts.map((text) => parseBet(text, {least: 5, most: 900}).amount);
    }"""
    assert page.evaluate(read, ["All-in!", "올인~", "올인이요!!", "min.", "최소~"]) == [900, 900, 900, 5, 5]
