import io
import json

import pytest
from django.core.management import CommandError, call_command

from tables.engine import commands
from tables.engine.commands import OPERATOR
from tables.engine.shoe import commitment_of
from tables.models import Round, Shoe, Table
from tests.engine.game import Game
from tests.history.cheats import burn_a_card, run_out_of_cards, swap_next_cards
from tests.history.evenings import play_at_random, record

pytestmark = pytest.mark.django_db


def verify(*arguments):
    output = io.StringIO()
    call_command("verify_shoes", *arguments, stdout=output)
    return output.getvalue()


def complaint():
    output = io.StringIO()
    with pytest.raises(CommandError, match="1 mismatched"):
        call_command("verify_shoes", stdout=output)
    return output.getvalue()


def test_honest_shoes_of_every_kind_pass():
    record(play_at_random(Game(players=7), 5))
    record(play_at_random(Game(preset="casino", decks=2, players=4), 20))
    record(play_at_random(Game("8S 8H 9C 8D 8C 7D 2S", penetration=50, players=2), 12))
    record(run_out_of_cards())
    interrupted = play_at_random(Game(preset="casino", players=3), 2).bet(10, 10, 10)
    interrupted.do(commands.VoidRound(3), OPERATOR)
    interrupted.do(commands.SetRules(preset="simple"))
    record(play_at_random(interrupted, 2))

    assert verify() == f"Shoes: {Shoe.objects.count()} verified, 0 lost, 0 mismatched.\n"


def test_a_lost_seed_is_reported_but_is_no_failure():
    game = play_at_random(Game(), 1)
    game.wake(game.records[-1].checkpoint)
    code = record(game).code
    record(play_at_random(Game(), 3))

    lost, summary = verify(code.lower()).splitlines()
    assert lost == f"{code} round 2 shoe {Shoe.objects.get(seed='')}: lost"
    assert summary == "Shoes: 1 verified, 1 lost, 0 mismatched."


def test_a_missing_record_raises_no_alarm():
    game = play_at_random(Game(penetration=50, players=2), 14)
    retiring = next(each.round.result.round for each in game.records if each.shoes)
    record(game, leaving_out={retiring, retiring + 2})
    assert verify() == f"Shoes: {Shoe.objects.count()} verified, 0 lost, 0 mismatched.\n"


@pytest.mark.parametrize(
    ("cheat", "problem"),
    [
        (swap_next_cards, "the cards of round 2 are not the shoe's"),
        (burn_a_card, "round 2 does not begin where"),
    ],
)
def test_a_shoe_tampered_with_during_play_is_caught(cheat, problem):
    game = play_at_random(Game(penetration=50), 1)
    cheat(game)
    record(play_at_random(game, 8))
    assert problem in complaint()


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"seed": "00" * 32}, "the seed does not match the commitment"),
        ({"seed": "00" * 32, "commitment": commitment_of(bytes(32))}, "under another commitment"),
        ({"entropy": ["ff"]}, "other entropy"),
        ({"decks": 2}, "are not the shoe's"),
        ({"seed": "not hex"}, "cannot be read"),
    ],
)
def test_a_shoe_altered_in_the_database_is_caught(change, problem):
    record(play_at_random(Game(), 3))
    Shoe.objects.filter(round_number=2).update(**change)
    assert problem in complaint()


def test_a_hand_that_was_not_dealt_from_the_rounds_cards_is_caught():
    record(play_at_random(Game(), 1))
    stored = json.loads(Round.objects.get().record_json)
    stored["result"]["dealer_cards"].reverse()
    Round.objects.update(record_json=json.dumps(stored))
    assert "do not follow from its cards" in complaint()


def test_chosen_cards_are_excused_only_at_a_practice_table():
    record(Game("AS 9C KH 7D").bet(10))
    assert "1 verified" in verify()
    Table.objects.update(practice=False)
    assert "not a practice table" in complaint()


def test_an_unknown_table_is_an_error():
    with pytest.raises(CommandError, match="There is no table 'nope'"):
        verify("nope")
