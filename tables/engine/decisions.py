"""Carrying out a seat's decision: hit, stand, double, split, surrender, or insurance."""

from tables.engine import commands, events, legality, payouts
from tables.engine.change import Change
from tables.engine.dealing import give_card
from tables.engine.hands import Hand
from tables.engine.refusal import Refusal, gettext_noop
from tables.engine.results import Decider, Decision
from tables.engine.situation import Action
from tables.engine.state import Seat


def act(change: Change, command: commands.Act) -> None:
    seat = legality.own_seat(change.table, change.player, command.seat)
    legality.require_prompt(seat, command.prompt)
    legality.require_running(change.table)
    seat.autoplaying = False
    seat.answered_prompt, seat.answer = command.prompt, command.action
    change.set_away(seat, seat.sitting_out)
    decide(change, seat, command.action, "player", hinted=command.hinted)


def decide(change: Change, seat: Seat, action: Action, by: Decider, *, hinted: bool = False) -> None:
    table, index = change.table, seat.hand_index
    offered = legality.actions(table, seat)
    if action not in offered:
        raise Refusal("not_allowed", gettext_noop("You can't do that with this hand."))
    table.deal.decisions.append(
        Decision(seat=seat.number, hand=index, action=action, by=by, offered=offered, hinted=hinted)
    )
    hand = seat.hands[index]
    even_money = table.phase == "insurance" and payouts.is_even_money(hand, table.rules)
    change.emit(events.Decided(seat.number, seat.name, index, action, by, even_money))
    seat.close_prompt()

    match action:
        case "hit":
            give_card(change, seat, index)
        case "stand":
            hand.stood = True
        case "double":
            seat.stack_tenths -= hand.stake_tenths
            hand.stake_tenths *= 2
            hand.doubled = True
            give_card(change, seat, index)
        case "split":
            _split(change, seat, index)
        case "surrender":
            hand.surrendered = True
        case "insure":
            seat.insurance_tenths = legality.insurance_cost_tenths(seat)
            seat.stack_tenths -= seat.insurance_tenths


def pass_turn(change: Change, seat: Seat, by: Decider) -> None:
    """Answer for a seat that won't: decline its insurance, or stand all its remaining hands."""
    if change.table.phase == "insurance":
        decide(change, seat, "decline", by)
        return
    while (index := legality.first_unfinished_hand(change.table, seat)) is not None:
        ask(change, seat, index)
        decide(change, seat, "stand", by)


def ask(change: Change, seat: Seat, hand_index: int) -> None:
    seat.prompt = change.table.new_id()
    seat.hand_index = hand_index
    if change.table.turns == "together":
        # Friends draw while this seat thinks. Its hint and its grade must not depend on how long it took.
        seat.others_at_prompt = legality.other_face_up_cards(change.table, seat)


def _split(change: Change, seat: Seat, index: int) -> None:
    rules, hand = change.table.rules, seat.hands[index]
    seat.stack_tenths -= hand.stake_tenths
    second = Hand(cards=[hand.cards.pop()], stake_tenths=hand.stake_tenths, split=True)
    hand.split = True
    seat.hands.insert(index + 1, second)
    hands = tuple(events.PlayerHand.of(each, rules) for each in seat.hands)
    change.emit(events.HandSplit(seat.number, seat.name, index, hands))
    give_card(change, seat, index)
    give_card(change, seat, index + 1)
