"""Random rules and random play. A failure names its seed."""

import random
from collections import Counter
from copy import deepcopy
from typing import get_args

import pytest

from tables.engine import autoplay, commands, deadlines, legality, replay, rules, transitions, view
from tables.engine.cards import DECK
from tables.engine.commands import OPERATOR
from tables.engine.events import RoundSettled
from tables.engine.hands import BLACKJACKS, dealer_rank
from tables.engine.option_types import Choice
from tables.engine.refusal import Refusal
from tables.engine.situation import Action
from tables.history.replay_scenes import scenes_of
from tests.engine.game import IDLE_MS, Game

SEEDS = range(30)
MOST_DECISIONS_IN_A_ROUND = 7 * (1 + 3 + 4 * 21)


def random_options(chance):
    options = {
        name: chance.random() < 0.6 for name in rules.OPTIONS if type(getattr(rules.Rules(), name)) is bool
    }
    options |= {
        name: chance.choice(option.values)
        for name, option in rules.OPTIONS.items()
        if isinstance(option, Choice)
    }
    options |= {name: chance.choice(rules.OPTIONS[name].values) for name in ("penetration", "max_hands")}
    decks = chance.choice([4, 8] if options["side_bets"] else [1, 1, 2, 8])
    return options | {"decks": decks, "starting_stack": chance.choice([9, 30, 1000])}


def random_game(seed):
    chance = random.Random(seed)
    # Few ranks make for many splits, Charlies and blackjacks.
    ranks = chance.choice(["", "A2", "A8J", "A23J"])
    cards = " ".join(chance.choice(ranks) + chance.choice("SHDC") for _ in range(200 if ranks else 0))
    return Game(cards, players=chance.randint(1, 7), seed=seed, **random_options(chance)), chance


def open_questions(game):
    return [seat for seat in game.frame["seats"] if seat["prompt"]]


def play_rounds(game, chance, rounds=6):
    """Yields before each decision."""
    for _ in range(rounds):
        for seat in game.frame["seats"]:
            if seat["stack"] < 7:
                game.do(commands.TopUp(seat["seat"]), seat["player"])
        game.bet(*(chance.randint(1, 7) for _ in game.frame["seats"]))
        for _ in range(MOST_DECISIONS_IN_A_ROUND):
            if game.frame["phase"] == "betting":
                break
            seat = chance.choice(open_questions(game))
            yield seat
            game.do(game.act(seat["seat"], chance.choice(seat["actions"])), seat["player"])
        assert game.frame["phase"] == "betting", "every round ends"


def assert_chips_are_conserved(game):
    ledger = Counter()
    for record in game.records:
        for movement in record.movements:
            ledger[movement.sitting] += movement.amount_tenths
    assert ledger == Counter(
        {seat.sitting: seat.stack_tenths + seat.staked_tenths for seat in game.table.seats}
    )
    assert all(seat.stack_tenths >= 0 for seat in game.table.seats)
    assert game.table.dealer_tally.net_tenths == -sum(line.tally.net_tenths for line in game.table.standings)


@pytest.mark.parametrize("seed", SEEDS)
def test_exactly_the_offered_actions_are_accepted_and_trying_changes_nothing(seed):
    game, chance = random_game(seed)
    for seat in play_rounds(game, chance):
        before, accepted = deepcopy(game.table), set()
        for action in get_args(Action):
            try:
                transitions.apply(
                    game.table, game.act(seat["seat"], action), seat["player"], game.now, game.new_seed
                )
            except Refusal:
                continue
            accepted.add(action)
        assert accepted == set(seat["actions"])
        assert game.table == before
        assert_chips_are_conserved(game)
    assert_chips_are_conserved(game)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_frame_or_hint_depends_on_the_hole_card_or_the_cards_to_come(seed):
    game, chance = random_game(seed)
    for seat in play_rounds(game, chance):
        twin = deepcopy(game.table)
        if twin.rules.hole_card:
            twin.deal.dealer_cards[0] = chance.choice(DECK)
        twin.deal.cards = []
        twin.shoe.seed = b""
        twin.shoe.order.reverse()
        twin.practice_cards = []
        assert view.table_frame(twin, [], 0) == view.table_frame(game.table, [], 0)
        hints = [
            legality.situation(each, each.seat(seat["seat"]), seat["actions"]) for each in (twin, game.table)
        ]
        assert hints[0] == hints[1]
        twin.shoe.order.reverse()
        assert legality.seen_since_shuffle(twin) == legality.seen_since_shuffle(game.table)


@pytest.mark.parametrize("seed", SEEDS)
def test_rounds_that_differ_in_the_hole_card_give_the_same_frames_and_events_until_it_is_shown(seed):
    chance = random.Random(seed)
    options, players, cards = random_options(chance), chance.randint(1, 7), chance.choices(DECK, k=200)
    options["hole_card"] = True
    up_card = cards[2 * players + 1]
    holes = [card for card in DECK if dealer_rank([card, up_card], rules.Rules()) not in BLACKJACKS]
    histories = []
    for hole in chance.sample(holes, 2):
        cards[players] = hole
        game = Game(" ".join(cards), players=players, seed=seed, **options)
        list(play_rounds(game, random.Random(seed), rounds=1))
        histories.append(game.frames[:-1])
    assert histories[0] == histories[1]


def random_command(game, chance):
    table, player = game.table, f"p{chance.randrange(9)}"
    seat = chance.choice(table.seats) if table.seats else None
    if asked := open_questions(game):
        if chance.random() < 0.6:
            return game.act(asked[0]["seat"], chance.choice(asked[0]["actions"])), asked[0]["player"]
    elif seat and chance.random() < 0.6:
        side = (
            commands.SideAmounts(chance.randint(0, 2), chance.randint(0, 1))
            if table.rules.side_bets
            else None
        )
        return commands.Bet(seat.number, table.round, chance.randint(1, 9), side=side), seat.player
    choices = [
        (commands.Sit(f"name{chance.randrange(12)}"), player),
        (commands.Watch(f"name{chance.randrange(12)}", queue=chance.random() < 0.7), player),
        (commands.CallClock(table.round), player),
        (
            commands.SetRules(rules={"seats": chance.randint(1, 7), "turn_seconds": chance.choice([0, 30])}),
            OPERATOR,
        ),
        (commands.SetSockets("worker", {player: 1, "p0": 1}), OPERATOR),
        (commands.MoveSeats(player, f"p{chance.randrange(9)}"), OPERATOR),
        (commands.ScheduleRules(rules.with_options(rules.Rules(), random_options(chance))), OPERATOR),
        *[
            (each, OPERATOR)
            for each in (commands.AddBot(), commands.Pause(), commands.Resume(), commands.Resume())
        ],
        *[(kind(table.round), OPERATOR) for kind in (commands.DealNow, commands.VoidRound)],
    ]
    if seat:
        choices += [
            (kind(seat.number), seat.player) for kind in (commands.Leave, commands.TopUp, commands.SitOut)
        ]
        choices += [
            (commands.ClearBet(seat.number, table.round), seat.player),
            (commands.SetAutoplay(seat.number, enabled=True), seat.player),
            (commands.Remove(seat.player), OPERATOR),
            (commands.SetProfile(seat.number, f"name{chance.randrange(12)}"), seat.player),
            (commands.ForceStand(seat.number, seat.prompt or 0), OPERATOR),
            (commands.AdjustStack(seat.sitting, chance.randint(-90, 90), "chance"), OPERATOR),
        ]
    return chance.choice(choices)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_mix_of_controls_timeouts_and_rebuilds_loses_a_chip_or_sticks(seed):
    game, chance = random_game(seed)
    for _ in range(300):
        game.now += 50
        if chance.random() < 0.01:
            game.wake(game.records[-1].checkpoint)
        elif chance.random() < 0.1:
            game.wait(chance.choice([1, 45, 45, 2000]))
            waiting_on_the_strategy = autoplay.due_seats(game.table, game.now)
            due_ms = deadlines.next_deadline_ms(game.table, IDLE_MS)
            assert due_ms is None or due_ms > game.now or waiting_on_the_strategy or game.table.resting
        else:
            try:
                game.do(*random_command(game, chance))
            except Refusal:
                continue
        assert_chips_are_conserved(game)
        assert all(seat.number < game.table.rules.seats for seat in game.table.seats)
        assert game.frame["phase"] == "betting" or game.frame["paused_by"] or open_questions(game)

    for record in filter(None, (each.round for each in game.records)):
        steps = list(replay.steps(record))
        assert [step.decision for step in steps[1:]] == record.decisions
        last = scenes_of(record)[-1]
        assert last.event == steps[-1].events[-1] == RoundSettled(record.result.round)
        assert list(last.dealer.cards) == record.result.dealer_cards
        for seat in record.result.seats:
            assert [list(hand.cards) for hand in last.hands[seat.seat]] == [hand.cards for hand in seat.hands]
