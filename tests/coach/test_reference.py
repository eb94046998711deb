"""Figures computed outside this project, for one player at a fresh shoe.

The `casino`, `one_deck_h17` and `simple` figures come from Eric Farmer's Blackjack 7.6
(github.com/possibly-wrong/blackjack). The `house` rows come from a separate brute-force enumeration and have
no outside confirmation. reference_variants.csv comes from the same analyser, which assumes a peek. Its
`european` rows weigh the values with the chance of a dealer's blackjack, and `shoe` counts the aces to tens
that are left before the deal.
"""

import csv
from pathlib import Path

import pytest

from tables.coach import advise, analyse, side_bet_edge
from tests.coach.situations import rules_of, situation

GAMES = {
    "house": rules_of("house"),
    "casino": rules_of("casino"),
    "one_deck_h17": rules_of("casino", decks=1, dealer_hits_soft_17=True),
    "european": rules_of("european"),
    "european_surrender": rules_of("european", surrender=True, surrender_against_ace=False),
}
TOLERANCES = {"stand": 1e-6, "hit": 1e-6, "double": 1e-6, "split": 5e-5, "surrender": 1e-6}
HANDS = [
    row
    for name in ("reference_hands.csv", "reference_variants.csv")
    for row in csv.DictReader(Path(__file__).with_name(name).read_text().splitlines())
]


@pytest.mark.parametrize("row", HANDS, ids=lambda row: f"{row['game']}-{row['hand']}-v-{row['up']}")
def test_hand(row):
    expected = {
        action: pytest.approx(float(row[action]), abs=tolerance)
        for action, tolerance in TOLERANCES.items()
        if row.get(action)
    }
    left = zip("A23456789T", [24] * 9 + [96], row.get("shoe", "").split(), strict=False)
    seen = " ".join(rank for rank, full, count in left for _ in range(full - int(count)))
    asked = situation(GAMES[row["game"]], " ".join(row["hand"]), row["up"], " ".join(expected), seen)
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
        (rules_of("casino", double_on="9-11"), -0.004264),
        (rules_of("casino", double_on="10-11"), -0.005223),
        (rules_of("casino", resplit_aces=True), -0.002614),
        (GAMES["european"], -0.006612),
        (GAMES["european_surrender"], -0.004106),
    ],
)
def test_whole_game(rules, edge):
    assert analyse(rules).player_edge == pytest.approx(edge, abs=2e-6)


def test_nines_split_against_an_ace_at_one_deck():
    values = advise(situation(GAMES["one_deck_h17"], "9 9", "A", "stand split")).values
    assert values == pytest.approx({"stand": -0.1861, "split": -0.1839}, abs=5e-5)
    assert analyse(GAMES["one_deck_h17"]).pairs[7].cells[-1].best == "split"


@pytest.mark.parametrize(("decks", "edges"), [(6, [-0.061093, -0.04621]), (8, [-0.040964, -0.037039])])
def test_side_bets(decks, edges):
    """These are the published 6.11%, 4.62%, 4.10% and 3.70%."""
    assert [side_bet_edge(kind, decks) for kind in ("pair", "poker")] == pytest.approx(edges, abs=1e-6)
