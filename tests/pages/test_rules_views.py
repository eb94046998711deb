import html
import re

import pytest

from tables import coach, limits
from tables.engine.rules import OPTIONS, PRESETS, Rules, with_options
from tables.live import gateway
from tables.live.errors import Unavailable
from tables.views.strategy_chart import two_card_charts
from tests.option_cases import rules_differing_in

pytestmark = pytest.mark.django_db

SETTINGS_LIST = re.compile(r'<details[^>]* id="settings">.*?</details>', re.DOTALL)


@pytest.fixture
def coach_in_process(monkeypatch):
    """The real coach, run in this process, because starting its child process takes a second."""
    monkeypatch.setattr(gateway, "strategy", coach.analyse)


@pytest.fixture
def busy_coach(monkeypatch):
    def refuse(rules):
        raise Unavailable

    monkeypatch.setattr(gateway, "strategy", refuse)


@pytest.fixture
def rules_html(client):
    def read(rules):
        response = client.get(f"/t/{gateway.create_table(host=None, rules=rules).code}/rules/")
        assert response.status_code == 200
        return response.text.partition("<main")[2]

    return read


@pytest.fixture
def rules_text(rules_html):
    """The page's text, apart from the list of settings."""
    return lambda rules: text_of(SETTINGS_LIST.sub("", rules_html(rules)))


@pytest.fixture
def settings_text(rules_html):
    return lambda rules: text_of(SETTINGS_LIST.search(rules_html(rules))[0])


def text_of(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


# For each option, a value and the words that it adds to the page.
CHANGES = {
    "decks": (4, "Decks 4"),
    "penetration": (60, "once 60 percent"),
    "dealer_hits_soft_17": (False, "stands on every 17"),
    "blackjack_pays": ("6:5", "Blackjack pays 6:5"),
    "double_after_split": (False, "may not double after a split"),
    "max_hands": (3, "up to 3 hands"),
    "split_by": ("rank", "same rank"),
    "split_aces_one_card": (True, "Split aces get one card each"),
    "insurance": (True, "side bet pays 2:1"),
    "stand_on_soft_21": (True, "Any 21 stands by itself"),
    "five_card_charlie_pays": ("2:1", "can still bust it. 2:1"),
    "six_card_charlie_pays": ("3:1", "The hand ends there. 3:1"),
    "one_eyed_jack_pays": ("3:1", "plain blackjack. 3:1"),
    "seats": (1, "has 1 seat."),
    "min_bet": (2_500, "2,500–1,000,000"),
    "max_bet": (9_000, "1–9,000"),
    "starting_stack": (50_000, "50,000 play chips"),
    "bet_seconds": (0, "when the host deals"),
    "turn_seconds": (45, "45 seconds for each decision"),
    "seats_per_player": (2, "can hold 2 of them"),
    "hints": (False, "Hints are off"),
}
# For each switch, the words that go when it is turned off.
REMOVALS = {
    "double": "double your stake",
    "surrender": "half your bet back",
    "charlie": "Charlie",
    "dealer_charlie_busts": "hold five cards is bust",
    "one_eyed_jack": "One-eyed jack",
}


@pytest.mark.parametrize("option", [*CHANGES, *REMOVALS])
def test_the_explanations_follow_the_options(rules_text, busy_coach, option):
    value, words = CHANGES.get(option) or (False, REMOVALS[option])
    before, after = rules_text(Rules()), rules_text(with_options(Rules(), {option: value}))
    assert (words in before, words in after) == (option in REMOVALS, option in CHANGES)


@pytest.mark.parametrize("name", OPTIONS)
def test_the_list_of_settings_shows_every_option(settings_text, busy_coach, name):
    before, after = (settings_text(rules) for rules in rules_differing_in(name))
    assert OPTIONS[name].label in before
    assert before != after


def test_the_list_of_settings_is_in_words_and_omits_what_has_no_effect(settings_text, busy_coach):
    text = settings_text(Rules(charlie=False, bet_seconds=0, max_bet=5000))
    for words in ("Maximum bet 5,000", "to bet no timer", "split Same value", "Charlies no", "hints yes"):
        assert words in text
    assert "Charlie pays" not in text


def test_the_page_loads_while_the_coach_is_busy(rules_text, busy_coach):
    text = rules_text(Rules())
    assert "The coach is busy" in text
    assert "Your moves" in text


def test_the_page_says_whom_the_rules_favour(rules_text, coach_in_process):
    house, casino = PRESETS["house"], PRESETS["casino"]
    assert f"Players’ edge, with perfect play {coach.analyse(house).player_edge:.2%}" in rules_text(house)
    assert f"House edge, with perfect play {-coach.analyse(casino).player_edge:.2%}" in rules_text(casino)


def test_charts_appear_only_for_moves_that_the_table_has(rules_text, coach_in_process):
    house, simple = rules_text(PRESETS["house"]), rules_text(PRESETS["simple"])
    for words in ("Pairs", "On the way to a Charlie", "Double, or else hit"):
        assert (words in house, words in simple) == (True, False)


def test_the_casino_chart_reads_like_the_familiar_one():
    hard, soft, pairs = (
        {label: " ".join(mark.letters for mark in marks) for label, marks in chart.rows}
        for chart in two_card_charts(coach.analyse(PRESETS["casino"]))
    )
    assert hard["13–14"] == "S S S S S H H H H H"
    assert hard["16"] == "S S S S S H H Rh Rh Rh"
    assert soft["18"] == "S Ds Ds Ds Ds S S H H H"
    assert pairs["9,9"] == "P P P P P S P P S S"


def test_the_edge_route_lays_options_over_a_preset(client, coach_in_process, redis_url):
    rules = with_options(PRESETS["simple"], {"decks": 2, "surrender": True, "blackjack_pays": "6:5"})
    response = client.get("/api/edge/?preset=simple&decks=2&surrender=true&blackjack_pays=6:5")
    assert response.json() == {"house_edge": -coach.analyse(rules).player_edge}


@pytest.mark.parametrize(
    "query", ["decks=9", "decks=²", "decks=" + "9" * 5000, "double=1", "preset=x", "jokers=2"]
)
def test_the_edge_route_refuses_bad_options(client, query):
    response = client.get(f"/api/edge/?{query}")
    assert (response.status_code, response.json()["error"]) == (400, "bad_request")


def test_the_edge_route_limits_custom_rules_but_not_presets(
    client, coach_in_process, redis_url, settings, monkeypatch
):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "ANALYSES_PER_ADDRESS", limits.ANALYSES_PER_ADDRESS._replace(allowed=1))
    queries = ["preset=simple&decks=2", "preset=simple&decks=2", "preset=simple"]
    assert [client.get(f"/api/edge/?{query}").status_code for query in queries] == [200, 429, 200]


def test_the_edge_route_says_when_the_coach_is_busy(client, busy_coach):
    response = client.get("/api/edge/")
    assert (response.status_code, response.json()["error"]) == (503, "unavailable")
