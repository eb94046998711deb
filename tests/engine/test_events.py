"""The JSON of every event, exactly as clients receive it. docs/protocol.md promises these fields."""

from typing import get_args

import pytest
from msgspec import Struct, json

from tables.engine import commands, events, transitions, view
from tables.engine.events import DealerHand, OpeningBet, PlayerHand
from tables.engine.records import RetiredShoe
from tables.engine.results import ShoeProof
from tables.engine.rules import Rules
from tests.engine.game import HOST, Game

PROOF = ShoeProof(scheme=1, commitment="5d41", decks=6, entropy=["9f2c"], seed="c3ab")
EIGHT = PlayerHand(("8S",), "total", 50, doubled=False)
WIRE_JSON = [
    (events.Sat(2, "pobi"), '{"type":"sat","seat":2,"name":"pobi"}'),
    (
        events.Left(2, "pobi", "p7", "removed"),
        '{"type":"left","seat":2,"name":"pobi","player":"p7","reason":"removed"}',
    ),
    (events.WentAway(2, "pobi"), '{"type":"away","seat":2,"name":"pobi"}'),
    (events.CameBack(2, "pobi"), '{"type":"back","seat":2,"name":"pobi"}'),
    (events.SeatChanged(2, "pobi", 6), '{"type":"seat_changed","seat":2,"name":"pobi","previous":6}'),
    (events.CalledClock(2, "pobi"), '{"type":"called_clock","seat":2,"name":"pobi"}'),
    (events.BetChanged(2, "pobi", 50), '{"type":"bet","seat":2,"name":"pobi","amount":5}'),
    (events.ToppedUp(2, "pobi", 75), '{"type":"topped_up","seat":2,"name":"pobi","amount":7.5}'),
    (events.StackAdjusted(2, "pobi", -30), '{"type":"adjusted","seat":2,"name":"pobi","amount":-3}'),
    (
        events.CardDealt(2, "pobi", 1, PlayerHand(("AS", "2H", "5D"), "total", 100, doubled=True)),
        (
            '{"type":"card","seat":2,"name":"pobi","hand":1,"card":"5D","cards":["AS","2H","5D"],'
            '"total":18,"soft":true,"rank":"total","stake":10,"doubled":true}'
        ),
    ),
    (
        events.Decided(2, "pobi", 1, "stand", "timeout"),
        '{"type":"decision","seat":2,"name":"pobi","hand":1,"action":"stand","by":"timeout"}',
    ),
    (
        events.HandSplit(2, "pobi", 0, (EIGHT, EIGHT)),
        (
            '{"type":"split","seat":2,"name":"pobi","hand":0,"hands":['
            '{"cards":["8S"],"total":8,"soft":false,"rank":"total","stake":5,"doubled":false},'
            '{"cards":["8S"],"total":8,"soft":false,"rank":"total","stake":5,"doubled":false}]}'
        ),
    ),
    (
        events.DealStarted(4, (OpeningBet(2, "pobi", 50),)),
        '{"type":"deal","round":4,"bets":[{"seat":2,"name":"pobi","amount":5}]}',
    ),
    (
        events.DealerCardDealt(DealerHand.with_hole_hidden(["KS"], Rules())),
        '{"type":"dealer_card","card":null,"rank":"total","reason":null,"cards":[null],"total":0,"soft":false}',
    ),
    (
        events.DealerCardDealt(DealerHand.with_hole_hidden(["KS", "AH"], Rules())),
        (
            '{"type":"dealer_card","card":"AH","rank":"total","reason":null,"cards":[null,"AH"],'
            '"total":11,"soft":true}'
        ),
    ),
    (events.DealerPeeked(blackjack=True), '{"type":"peek","blackjack":true}'),
    (
        events.HoleCardRevealed(DealerHand(("KS", "AH"), "blackjack")),
        '{"type":"reveal","card":"KS","cards":["KS","AH"],"total":21,"soft":true,"rank":"blackjack"}',
    ),
    (
        events.DealerDrew(DealerHand(("KS", "6H", "9C"), "bust"), "sixteen_or_less"),
        (
            '{"type":"dealer_card","card":"9C","reason":"sixteen_or_less","cards":["KS","6H","9C"],'
            '"total":25,"soft":false,"rank":"bust"}'
        ),
    ),
    (events.RoundSettled(4), '{"type":"settled","round":4}'),
    (events.RoundVoided(4, "operator"), '{"type":"voided","round":4,"reason":"operator"}'),
    (
        events.ShoeRetired(RetiredShoe(round=4, proof=PROOF)),
        (
            '{"type":"shoe_retired","scheme":1,"commitment":"5d41","decks":6,"entropy":["9f2c"],'
            '"seed":"c3ab","round":4}'
        ),
    ),
    (events.HostChanged("p7"), '{"type":"host_changed","player":"p7"}'),
    (events.SeatsMoved(player="p7", to="p8"), '{"type":"seats_moved","player":"p7","to":"p8"}'),
    (
        events.RulesChanged(Rules(), Rules(min_bet=5, charlie=False)),
        '{"type":"rules_changed","changes":{"min_bet":5,"charlie":false}}',
    ),
    (events.Renamed(2, "pobi", "Rookie"), '{"type":"renamed","seat":2,"name":"pobi","previous":"Rookie"}'),
    (events.Started(), '{"type":"started"}'),
    (events.EndCalled(3), '{"type":"end_called","rounds_left":3}'),
    (events.BetSealed(0, "pobi"), '{"type":"sealed","seat":0,"name":"pobi"}'),
    (events.PlayingAgain("CODE"), '{"type":"playing_again","code":"CODE"}'),
    (events.Paused(), '{"type":"paused"}'),
    (events.Resumed(), '{"type":"resumed"}'),
    (events.Closed(), '{"type":"closed"}'),
]


@pytest.mark.parametrize(("event", "text"), WIRE_JSON, ids=[type(event).__name__ for event, _ in WIRE_JSON])
def test_an_events_json(event, text):
    assert json.encode(view.event(event)).decode() == text


def test_every_event_is_in_the_union_and_has_its_json_listed_here():
    declared = {
        each
        for name, each in vars(events).items()
        if isinstance(each, type) and issubclass(each, Struct) and each.__module__ == events.__name__
        if not name.startswith("_")
    }
    parts_of_events = {PlayerHand, DealerHand, OpeningBet}
    assert (
        declared - parts_of_events == set(get_args(events.Event)) == {type(event) for event, _ in WIRE_JSON}
    )


def test_the_deals_events_hold_each_hand_as_it_then_was_and_no_hole_card():
    game = Game("8S KD 3H 6C")
    bet = commands.Bet(seat=0, round=1, amount=5)
    assert transitions.apply(game.table, bet, HOST, game.now, game.new_seed).events == [
        events.BetChanged(0, "pobi", 50),
        events.DealStarted(1, (OpeningBet(0, "pobi", 50),)),
        events.CardDealt(0, "pobi", 0, EIGHT),
        events.DealerCardDealt(DealerHand((None,), "total")),
        events.CardDealt(0, "pobi", 0, PlayerHand(("8S", "3H"), "total", 50, doubled=False)),
        events.DealerCardDealt(DealerHand((None, "6C"), "total")),
    ]
