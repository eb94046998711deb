import pickle
import random

import pytest

from tables.coach import advise, cost
from tables.engine.cards import DECK, VALUES, total
from tables.engine.option_types import Choice
from tables.engine.rules import OPTIONS, Rules
from tables.engine.situation import Situation
from tests.coach.situations import rules_of, situation

HOUSE = rules_of()


def split_of(rules, hand, up, **rest):
    return advise(situation(rules, hand, up, "split", **rest)).values["split"]


def test_only_offered_actions_are_valued_and_advised():
    assert advise(situation(HOUSE, "5 6", "6", "hit stand double")).best == "double"
    advice = advise(situation(HOUSE, "5 6", "6", "hit stand"))
    assert (advice.best, list(advice.values)) == ("hit", ["hit", "stand"])


def test_cost_is_the_gap_to_the_best_action():
    advice = advise(situation(rules_of("casino"), "T 6", "T", "hit stand surrender"))
    assert (advice.best, advice.values["surrender"], cost(advice, "surrender")) == ("surrender", -0.5, 0)
    assert cost(advice, "stand") == pytest.approx(-0.5 - advice.values["stand"])


def test_a_charlie_that_cannot_bust_draws_only_for_better_odds():
    even = advise(situation(HOUSE, "A A 2 2 3", "9"))
    assert (even.best, even.values, cost(even, "hit")) == ("stand", {"hit": 1, "stand": 1}, 0)
    richer = advise(situation(rules_of(six_card_charlie_pays="2:1"), "A A 2 2 3", "9"))
    assert (richer.best, richer.values) == ("hit", {"hit": 2, "stand": 1})


def test_other_players_cards_change_the_advice():
    rules = rules_of("simple")
    assert advise(situation(rules, "T 6", "T")).best == "hit"
    assert advise(situation(rules, "T 6", "T", others="5 5 4 4")).best == "stand"


def test_hands_already_held_use_up_resplits():
    by_hands_held = [split_of(HOUSE, "8 8", "6", hands_held=held) for held in (1, 2, 3)]
    assert by_hands_held == [split_of(rules_of(max_hands=most), "8 8", "6") for most in (4, 3, 2)]
    assert by_hands_held[0] > by_hands_held[1] > by_hands_held[2]


def test_tens_pair_again_less_often_by_rank():
    by_rank, once = rules_of(split_by="rank"), rules_of(max_hands=2)
    assert split_of(HOUSE, "K K", "6") < split_of(by_rank, "K K", "6") < split_of(once, "K K", "6")
    assert split_of(by_rank, "K K", "6", others="K K") == split_of(once, "K K", "6", others="K K")
    assert split_of(by_rank, "8 8", "6") == split_of(HOUSE, "8 8", "6")


def test_aces_that_get_one_card_are_not_split_again():
    assert split_of(rules_of("casino"), "A A", "6") == split_of(rules_of("casino", max_hands=2), "A A", "6")


def test_advice_crosses_a_process_boundary_and_is_the_callers_own():
    asked = situation(HOUSE, "T 2", "4")
    advice = advise(pickle.loads(pickle.dumps(asked)))
    copy = pickle.loads(pickle.dumps(advice))
    advice.values.clear()
    assert advise(asked) == copy


def test_repeated_practice_cards_empty_their_value_and_no_more():
    assert advise(situation(HOUSE, "T 6", "9", others="5 " * 30)) == advise(
        situation(HOUSE, "T 6", "9", others="5 " * 4)
    )


def all_but(shown, left):
    """One deck's other cards, when `shown` are the hand and up card and only `left` are unseen."""
    return " ".join(card for card in DECK if card not in f"{shown} {left}".split())


def test_the_last_cards_of_the_shoe_decide_the_next_draw():
    advice = advise(situation(HOUSE, "TS 6S", "9S", others=all_but("TS 6S 9S", "5S 5H")))
    assert advice.values == {"hit": 1, "stand": -1}


@pytest.mark.parametrize("left", ["", "5S", "KS KH"])
def test_a_new_shoe_stands_in_when_nothing_can_be_drawn_or_be_in_the_hole(left):
    advice = advise(situation(HOUSE, "TS 6S", "AS", others=all_but("TS 6S AS", left)))
    assert advice.values == pytest.approx(advise(situation(HOUSE, "T 6", "A")).values, abs=0.1)


def random_rules(rng):
    switches = {option: rng.random() < 0.5 for option in OPTIONS if type(getattr(HOUSE, option)) is bool}
    choices = {
        name: rng.choice(option.values) for name, option in OPTIONS.items() if isinstance(option, Choice)
    }
    return Rules(decks=rng.choice([1, 1, 1, 2, 8]), max_hands=rng.randint(2, 4), **switches, **choices)


def random_situation(rng):
    """Anything from a fresh shoe to an empty one, half the time with a practice table's repeats."""
    rules = random_rules(rng)
    dealt = rng.sample(DECK, 52) if rng.random() < 0.5 else rng.choices(rng.sample(DECK, 30), k=200)
    if rng.random() < 0.3:
        dealt.sort(key=VALUES.get, reverse=rng.random() < 0.5)
    up_card, *hand = (dealt.pop(rng.randrange(len(dealt))) for _ in range(3))
    if rng.random() < 0.4:
        hand[1] = hand[0]
    actions = ("hit", "stand", "double", "surrender", *(["split"] if hand[0] == hand[1] else []))
    if VALUES[up_card] == 1 and rng.random() < 0.5:
        actions = ("insure", "decline")
    elif rng.random() < 0.3 and total([*hand, dealt[-1]]).points < 21:
        hand, actions = [*hand, dealt.pop()], ("hit", "stand")
    return Situation(
        rules=rules,
        hand=tuple(hand),
        up_card=up_card,
        other_cards=tuple(dealt[: rng.choice([rng.randrange(50), rng.randrange(42, 50), 200])]),
        hands_held=rng.randrange(1, rules.max_hands),
        actions=actions,
    )


@pytest.mark.filterwarnings("error")
def test_every_situation_gets_values_within_what_can_be_won_and_lost():
    rng = random.Random(1)
    most_staked = {"double": 2, "split": 8, "insure": 8.5, "decline": 8}
    for _ in range(2500):
        asked = random_situation(rng)
        advice = advise(asked)
        assert tuple(advice.values) == asked.actions
        assert advice.values[advice.best] == max(advice.values.values())
        for action, value in advice.values.items():
            staked = most_staked.get(action, 1)
            assert -staked <= value <= 3 * staked, (asked, advice)
