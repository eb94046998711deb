import hashlib
import json
from pathlib import Path

import pytest

from tables.engine import shoe
from tables.engine.commands import Bet, SetRules
from tests.engine.game import Game

VECTORS = json.loads((Path(__file__).parent / "shuffle_vectors.json").read_text())


def finish(game):
    while game.frame["phase"] != "betting":
        game.play("stand" if game.frame["phase"] == "playing" else "decline")
    return game.result


@pytest.mark.parametrize("vector", VECTORS)
def test_vectors(vector):
    seed = bytes.fromhex(vector["seed"])
    order = shoe.shuffled(seed, vector["entropy"], vector["decks"], vector["pass"])
    assert shoe.commitment_of(seed) == vector["commitment"]
    assert [shoe.card_of(number) for number in order[:52]] == vector["first_52"].split()


def test_a_round_follows_from_the_commitment_and_the_last_bets_entropy_in_seat_order():
    game = Game(players=3)
    commitment = game.frame["commitment"]
    game.do(Bet(2, 1, 10, "ff"), "p2")
    game.do(Bet(2, 1, 10, "cc"), "p2")
    game.do(Bet(1, 1, 10), "p1")
    game.do(Bet(0, 1, 10, "aa"), "p0")
    result = finish(game)
    seed = bytes.fromhex(result["shoe"]["seed"])
    assert hashlib.sha256(seed).hexdigest() == commitment != game.frame["commitment"]
    assert result["shoe"]["entropy"] == ["aa", "cc"]
    assert (
        result["cards"]
        == [shoe.card_of(n) for n in shoe.shuffled(seed, ["aa", "cc"], 1)][: len(result["cards"])]
    )


@pytest.mark.parametrize(
    ("options", "retired_at"), [({"penetration": 50}, 52), ({"penetration": 85}, 104 - 39)]
)
def test_a_shoe_lasts_until_its_penetration_or_its_reserve(options, retired_at):
    game, dealt = Game(decks=2, **options), []
    while len(dealt) < retired_at:
        result = finish(game.bet(10))
        assert result["shoe"]["offset"] == len(dealt)
        dealt += result["cards"]
        assert (result["shoe"]["seed"] is not None) == (len(dealt) >= retired_at)
    order = shoe.shuffled(bytes.fromhex(result["shoe"]["seed"]), [], 2)
    assert dealt == [shoe.card_of(number) for number in order[: len(dealt)]]


def test_no_record_holds_a_live_seed():
    game = Game(preset="casino")
    finish(game.bet(10))
    seed = game.table.shoe.seed
    assert seed.hex() not in repr(game.records)
    assert repr(seed) not in repr(game.records)
    game.do(SetRules(rules={"decks": 2}))
    assert game.records[-1].shoes[0].proof.seed == seed.hex()


def test_running_out_goes_on_without_this_rounds_cards_and_then_with_a_new_pack():
    seed = bytes(32)
    live = shoe.Shoe.new(seed, decks=1)
    live.begin_round([])
    for _ in range(42):
        live.draw()
    live.begin_round([])
    drawn = [live.draw() for _ in range(53)]
    first, second, third = (shoe.shuffled(seed, [], 1, number) for number in range(3))
    expected = first[42:] + [number for number in second if number not in first[42:]] + third[:1]
    assert drawn == [shoe.card_of(number) for number in expected]


def test_seven_splitting_seats_outlast_one_deck():
    for seed in range(400):
        game = Game(players=7, seed=seed, charlie=False).bet(*[10] * 7)
        while asked := [seat for seat in game.frame["seats"] if seat["prompt"]]:
            game.play("split" if "split" in asked[0]["actions"] else "hit")
        if len(cards := game.result["cards"]) > 52:
            break
    new_pack = shoe.shuffled(bytes.fromhex(game.result["shoe"]["seed"]), [], 1, pass_number=1)
    assert len(set(cards[:52])) == 52
    assert cards[52:] == [shoe.card_of(number) for number in new_pack[: len(cards) - 52]] != []


def test_practice_cards_come_first_across_rounds_and_do_not_advance_the_shoe():
    game = Game("KC KC KC KC AS", "casino").bet(10).play("stand")
    assert (game.result["shoe"]["practice_cards"], game.frame["cards_left"]) == (4, 312)
    result = finish(game.bet(10))
    assert (result["cards"][0], result["shoe"]["offset"], result["shoe"]["practice_cards"]) == ("AS", 0, 1)
