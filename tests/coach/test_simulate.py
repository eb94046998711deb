from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tables.coach import analyse
from tables.coach.simulation import Sample, computed_edge, play_rounds, summarise
from tests.coach.situations import rules_of


def simulate(*arguments):
    output = StringIO()
    call_command("simulate", *arguments, stdout=output)
    return output.getvalue()


def test_a_sample_has_its_mean_and_standard_error():
    assert summarise([1, -1, 2, -2, 5]) == pytest.approx(Sample(5, 1, (7.5 / 5) ** 0.5))


def test_agreement_is_three_standard_errors_either_way():
    sample = Sample(100, 0.5, 0.1)
    assert [sample.agrees_with(edge) for edge in (0.19, 0.21, 0.79, 0.81)] == [False, True, True, False]


def test_the_seed_fixes_every_round():
    first, again, other = (list(play_rounds(rules_of(), 50, seed)) for seed in (1, 1, 2))
    assert first == again != other


def test_stakes_and_stacks_do_not_limit_the_play():
    tight = rules_of(min_bet=50, max_bet=50, starting_stack=50)
    assert list(play_rounds(tight, 100, 1)) == list(play_rounds(rules_of(), 100, 1))


def test_the_engine_pays_what_the_coach_computes_under_rules_far_from_the_usual():
    rules = rules_of(five_card_charlie_pays="3:1", six_card_charlie_pays="3:1", one_eyed_jack_pays="3:1")
    sample = summarise(play_rounds(rules, 6000, seed=0))
    assert sample.agrees_with(analyse(rules).player_edge)
    assert not sample.agrees_with(analyse(rules_of()).player_edge)


def test_side_bets_are_played_and_added_to_the_edge():
    plain, with_side = (rules_of("european", side_bets=wanted) for wanted in (False, True))
    assert computed_edge(with_side) - computed_edge(plain) == pytest.approx(-0.061093 - 0.04621, abs=2e-6)
    pairs = zip(play_rounds(plain, 200, seed=0), play_rounds(with_side, 200, seed=0), strict=True)
    assert {-2, 4, 5} < {after - before for before, after in pairs}


def test_the_command_reports_on_the_rules_it_was_given(capsys):
    output = simulate(
        "--preset=simple", "--rounds=200", "--seed=3", "--rule=blackjack_pays=6:5", "--rule=charlie=True"
    )
    rules = rules_of("simple", blackjack_pays="6:5", charlie=True)
    sample = summarise(play_rounds(rules, 200, seed=3))
    assert output.splitlines() == [
        "Rounds          200",
        f"Mean profit     {sample.mean:+.5f} per chip bet",
        f"Standard error   {sample.standard_error:.5f}",
        f"Computed edge   {analyse(rules).player_edge:+.5f}",
        "They agree within 3 standard errors.",
    ]
    assert "100%" in capsys.readouterr().err


def test_the_command_says_when_the_shoe_is_not_fresh():
    assert "penetration=0" in simulate("--rounds=100", "--rule=penetration=25")


def test_the_command_fails_when_they_disagree(monkeypatch):
    monkeypatch.setattr("tables.management.commands.simulate.computed_edge", lambda rules: 0.9)
    with pytest.raises(CommandError, match="differ by more than 3 standard errors"):
        simulate("--rounds=100")


@pytest.mark.parametrize(
    ("argument", "message"),
    [
        ("--rounds=1", "at least 100"),
        ("--preset=vegas", "invalid choice"),
        ("--rule=decks", "write OPTION=VALUE"),
        ("--rule=decks=9", "decks must be a whole number from 1 to 8"),
        ("--rule=double=maybe", "double must be true or false"),
        ("--rule=jokers=2", "no rule called 'jokers'"),
    ],
)
def test_bad_arguments_are_explained(argument, message):
    with pytest.raises(CommandError, match=message):
        simulate(argument)
