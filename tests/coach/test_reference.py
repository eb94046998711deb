"""Figures computed outside this project, for one player at a fresh shoe.

The `casino`, `one_deck_h17` and `simple` figures come from Eric Farmer's Blackjack 7.6
(github.com/possibly-wrong/blackjack). The `house` rows come from a separate brute-force enumeration and have
no outside confirmation.
"""

import csv
from pathlib import Path

import pytest

from tables.coach import advise, analyse
from tests.coach.situations import rules_of, situation

GAMES = {
    "house": rules_of("house"),
    "casino": rules_of("casino"),
    "one_deck_h17": rules_of("casino", decks=1, dealer_hits_soft_17=True),
}
TOLERANCES = {"stand": 1e-6, "hit": 1e-6, "double": 1e-6, "split": 0.004}
HANDS = list(csv.DictReader(Path(__file__).with_name("reference_hands.csv").read_text().splitlines()))


@pytest.mark.parametrize("row", HANDS, ids=lambda row: f"{row['game']}-{row['hand']}-v-{row['up']}")
def test_hand(row):
    expected = {
        action: pytest.approx(float(row[action]), abs=tolerance)
        for action, tolerance in TOLERANCES.items()
        if row[action]
    }
    asked = situation(GAMES[row["game"]], " ".join(row["hand"]), row["up"], " ".join(expected))
    assert advise(asked).values == expected


@pytest.mark.parametrize(
    ("rules", "edge"),
    [
        (rules_of("simple"), -0.019284),
        (rules_of("casino"), -0.003303),
        (rules_of("casino", decks=1, dealer_hits_soft_17=True), 0.000293),
        (rules_of("casino", dealer_hits_soft_17=True, surrender=False), -0.006154),
        (rules_of("casino", decks=8, surrender=False), -0.004306),
        (rules_of("casino", decks=8, surrender=False, blackjack_pays="6:5"), -0.017886),
    ],
)
def test_whole_game(rules, edge):
    assert analyse(rules).player_edge == pytest.approx(edge, abs=0.00002)
